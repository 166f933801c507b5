"""The terms that the card list gives: cards, types, fields and their values."""

import re
from collections import defaultdict
from collections.abc import Iterator

from printkit.analysis.vocabulary.language.english import fold
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.text import Excerpt, GameText
from printkit.analysis.vocabulary.terms import GameTerm, Key

_TYPE_PARTS = re.compile(r"\s*[-–—+/,:&()|]\s*")
_LISTED_VALUE = re.compile(r"\b[^\W\d_]{2,}+(?!-?\d)[^\d,;/|+.()\n]*")
_MOST_VALUES_OF_SINGLE_CARDS = 12


def type_parts(name: str) -> list[str]:
    """'Thing - Weapon' is a Thing and a Weapon."""
    return [part for part in _TYPE_PARTS.split(name) if part]


def values_in(cell: GameText) -> list[Excerpt]:
    """'Flying, Armour 2' holds the values Flying and Armour."""
    matches = _LISTED_VALUE.finditer(cell.plain)
    return [Excerpt(cell, match.start(), match.start() + len(match[0].rstrip(" -"))) for match in matches]


def column_terms(game: Game) -> Iterator[tuple[Key, GameTerm]]:
    yield from _cards(game)
    yield from _types(game)
    for column, cells in game.columns_by_card.items():
        label = game.deck.label_of(column)
        term = GameTerm("field", label, cards=list(cells), column=column)
        yield from ((key, term) for key in dict.fromkeys((fold(label), fold(column))))
    yield from _values(game)


def _cards(game: Game) -> Iterator[tuple[Key, GameTerm]]:
    found: dict[Key, GameTerm] = {}
    for card in game.deck.cards + game.deck.pieces:
        found.setdefault(fold(card.name), GameTerm("card", card.label)).cards.append(card)
    yield from found.items()


def _types(game: Game) -> Iterator[tuple[Key, GameTerm]]:
    found: dict[Key, GameTerm] = {}
    names: dict[str, dict[Key, str]] = {}
    for card in game.printed:
        if (kind := game.type_of(card)) not in names:
            parts = type_parts(kind)
            leading = ["-".join(parts[:length]) for length in range(2, len(parts))]
            turned = [f"{part} {parts[0]}" for part in parts[1:]]  # a Thing-Living is a 'living thing'
            names[kind] = {fold(name): name for name in (*turned, *leading, *parts, kind)}
        for key, name in names[kind].items():
            found.setdefault(key, GameTerm("type", name)).cards.append(card)
    for key, term in found.items():  # a Legendary Unit is a Unit, where the game has both
        for wider in filter(None, (found.get(key[at:]) for at in range(1, len(key)))):
            wider.cards[:] = dict.fromkeys([*wider.cards, *term.cards])
    for name in game.deck.types:
        found.setdefault(fold(name), GameTerm("type", name))
    yield from found.items()


def _values(game: Game) -> Iterator[tuple[Key, GameTerm]]:
    by_column: dict[str, dict[Key, GameTerm]] = defaultdict(dict)
    for cell in game.cells:
        for value in values_in(cell) if cell.role == "value" and cell.card else ():
            term = GameTerm("value", str(value), column=cell.column)
            cards = by_column[cell.column].setdefault(fold(term.name), term).cards
            if cell.card and cell.card not in cards[-1:]:
                cards.append(cell.card)
    for values in by_column.values():
        # A column in which every card differs holds captions or codes, and no terms.
        repeats = sum(len(term.cards) for term in values.values()) >= 1.5 * len(values)
        if repeats or len(values) <= _MOST_VALUES_OF_SINGLE_CARDS:
            yield from values.items()
