"""Proofreads an expansion as part of the whole game, against its own rulebook and its base's."""

from collections.abc import Iterator
from dataclasses import replace

from printkit.analysis.checks.catalogue import proofread
from printkit.analysis.checks.rules import requirement
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Findings
from printkit.deck.model import Deck
from printkit.layout.rulebook.reading.document import Rulebook
from printkit.layout.rulebook.reading.parse import parse_rules
from printkit.layout.rulebook.reading.passage import Passage

_ABOUT_AMOUNTS = ("wrong-count", "short-deal", "short-supply")


def proofread_expansion(game: Game) -> Iterator[Finding]:
    """What is wrong in the base alone is left to the base's own check."""
    deck = game.deck
    whole, alone = deck.whole or deck, deck.alone or deck
    books = [parse_rules(base, Findings()) for base in reversed(whole.bases)]
    blocks = tuple(block for book in (*books, game.rulebook) for block in book.blocks)
    theirs = {file for base in whole.bases for file in base.files}
    together = list(proofread(Vocabulary(Game(whole, replace(game.rulebook, blocks=blocks)))))
    # 'There are 12 cards' may speak of the expansion or of the whole game, so it must be wrong for both.
    wrong_alone = {
        finding.position
        for finding in (
            proofread(Vocabulary(Game(alone, game.rulebook)))
            if any(_is_about_amounts(finding) for finding in together)
            else ()
        )
    }
    for finding in together:
        own = [place for place in finding.places if place.position.file not in theirs]
        if _is_about_amounts(finding):
            yield from [finding] * (finding.position in wrong_alone)
        elif own:
            yield replace(finding, position=own[0].position, card=own[0].card, repeats=tuple(own[1:]))
        elif finding.code == "number-mismatch" and any(
            r.position.file not in theirs for r in finding.related
        ):
            yield replace(finding, fix=None)
    yield from requirement.check(Game(whole, game.rulebook))
    yield from _removed_in_rules(whole, [*books, game.rulebook])


def _is_about_amounts(finding: Finding) -> bool:
    return (finding.rule or "").partition("/")[0] in _ABOUT_AMOUNTS


def _removed_in_rules(whole: Deck, books: list[Rulebook]) -> Iterator[Finding]:
    """An expansion's own rulebook may name such a card, to say that it goes; then the players know."""
    removed = {card.id: card for card in (*whole.cards, *whole.pieces) if card.is_removed}
    for book in reversed(books) if removed else ():
        for passage in (part for part in book.walk() if isinstance(part, Passage)):
            for span in passage.text.spans:
                if (card := removed.pop(span.reference or "", None)) and book is not books[-1]:
                    message = f"the base's rules name '{card.label}', which the expansion removes"
                    hint = f"Tell the players in the expansion's rulebook, with [[{card.label}]]."
                    yield Finding("removed-card", "warning", message, passage.where(span.text), hint=hint)
