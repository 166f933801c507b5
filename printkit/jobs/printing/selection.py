"""Which copies a build prints."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from printkit.base.findings import Findings, Problem
from printkit.base.names import did_you_mean, listed
from printkit.base.positions import Position
from printkit.deck.model import Card, Deck
from printkit.jobs.printing.choices import BadOption
from printkit.jobs.printing.options import BuildOptions


class Selection(NamedTuple):
    copies: dict[str, dict[Card, int]]
    """By the name of each document of sheets."""
    pull: tuple[tuple[str, int], ...] = ()
    """The old cards that they replace."""


def select_copies(deck: Deck, options: BuildOptions, findings: Findings) -> Selection:
    parts = {"cards": deck.cards, "pieces": deck.pieces}
    by_part = {part: cards for part, cards in parts.items() if part in options.parts}
    if not options.only and options.changed_since is None:
        return Selection({part: all_copies(cards) for part, cards in by_part.items()})
    cards = [card for part in by_part.values() for card in part]
    if options.only:
        picked = chosen(deck, cards, options.only, findings)
        cards = [card for card in cards if card in picked]
    if options.changed_since is None:
        return Selection({"selection": all_copies(cards)})

    from printkit.analysis.changes.reprint import plan_reprint

    reprint = plan_reprint(deck, options.changed_since, options.reading)
    findings.extend(reprint.findings)
    copies = {card: reprint.copies[card] for card in cards if reprint.copies.get(card)}
    if left_out := sum(reprint.copies.values()) - sum(copies.values()):
        message = f"--only or --parts leaves out {left_out:,} of the changed copies"
        findings.warning("changes-left-out", message, hint="The list of cards to pull covers the whole deck.")
    return Selection({"changes": copies}, tuple(reprint.pull))


def refuse_partial_mark(deck: Deck, parts: Sequence[str]) -> None:
    """Cards that a mark records and that were not printed would never be reprinted."""
    by_part = {"cards": deck.cards, "pieces": deck.pieces}
    if left_out := [part for part, cards in by_part.items() if part not in parts and all_copies(cards)]:
        message = f"a mark stands for the whole deck, and --parts leaves out the {' and '.join(left_out)}"
        raise BadOption("--mark", message, f"Add {','.join(left_out)} to --parts, or leave --mark out.")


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
