"""The terms that the deck file declares as symbols and keywords."""

from collections.abc import Iterator

from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.text import GameText
from printkit.analysis.vocabulary.terms import Kind
from printkit.base.positions import Origin


def declared_terms(game: Game) -> Iterator[tuple[Kind, tuple[str, ...], Origin, GameText | None]]:
    """Each one's kind, its name and other forms, where it is declared, and what it means."""
    for symbol in game.deck.symbols.values():
        names = symbol.name, symbol.plural, symbol.id
        yield "resource", names, symbol.origin, game.declared.get(symbol.name)
    for keyword in game.deck.keywords.values():
        yield "keyword", (keyword.name, *keyword.forms), keyword.origin, game.declared.get(keyword.name)
