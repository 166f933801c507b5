"""Which copies a build prints."""

from collections.abc import Iterable, Sequence

from printkit.base.findings import Findings, Problem
from printkit.base.names import did_you_mean, listed
from printkit.base.positions import Position
from printkit.deck.model import Card, Deck


def all_copies(cards: Iterable[Card]) -> dict[Card, int]:
    return {card: card.count for card in cards if card.count}


def chosen(deck: Deck, cards: Sequence[Card], only: Sequence[str], findings: Findings) -> set[Card]:
    """The cards that any of the filters picks. A filter that picks nothing to print is an error."""
    from printkit.deck.filters import parse_filter, warn_of_absent_values

    picked: set[Card] = set()
    for text in only:
        try:
            matches = list(filter(parse_filter(text, deck), cards))
        except Problem as problem:
            findings.problem(problem, Position(deck.path))
            continue
        warn_of_absent_values(text, deck, findings, Position(deck.path))
        if not matches:
            hint = did_you_mean(text, (card.name for card in cards))
            hint = hint or "`printkit cards` lists the names and fields."
            findings.error("nothing-selected", f"--only '{text}' picks no card", Position(deck.path), hint)
        elif not any(card.count for card in matches):
            message = f"--only '{text}' picks {listed([card.label for card in matches])}, with a count of 0"
            findings.error("nothing-selected", message, matches[0].where("count"), "Raise the count.")
        picked.update(matches)
    return picked
