"""What every target is given, and what it gives back."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from printkit.base.findings import Findings, Progress
from printkit.base.names import counted, listed
from printkit.deck.csv_table import cell_text, field_names
from printkit.deck.model import DRAW_PILE, Card, Deck
from printkit.outputs.exports.options import ExportOptions


class Bundle(NamedTuple):
    files: Iterable[tuple[str, bytes]]
    """By path inside the target's folder, with forward slashes. May be made as they are asked for."""
    instructions: str
    """How to load the files, in a line or two."""


@dataclass(frozen=True)
class Job:
    """One export."""

    deck: Deck
    findings: Findings
    folder: Path
    options: ExportOptions
    zipped: bool = False
    progress: Progress | None = None

    @property
    def cards(self) -> list[Card]:
        return [card for card in self.deck.cards if card.count]

    @property
    def pieces(self) -> list[Card]:
        return [piece for piece in self.deck.pieces if piece.count]

    @property
    def piles(self) -> dict[str, list[Card]]:
        """The cards of each pile, the draw pile first."""
        piles: dict[str, list[Card]] = {DRAW_PILE: []}
        for card in self.cards:
            piles.setdefault(card.pile, []).append(card)
        return {pile: cards for pile, cards in piles.items() if cards}

    def report_pieces(self, place: str) -> None:
        if pieces := self.pieces:
            names = listed([piece.label for piece in pieces])
            hint = "The targets tts, vtt and cut include them, and so does png without a preset."
            self.findings.notice("pieces-left-out", f"{place} takes no pieces; left out: {names}", None, hint)

    def report_fields(self, place: str, carried: Iterable[str | None] = ()) -> None:
        """Warn of the printed fields that a format with no columns of its own leaves out."""
        lost = [name for name in self._printed_fields(field_names(self.cards)) if name not in carried]
        showing = [card for card in self.cards if any(cell_text(card.fields.get(name)) for name in lost)]
        if showing and not self.options.fields_in_text:
            self.findings.warning(
                "fields-left-out",
                f"{place} has no place for {listed(lost)}, on {counted(len(showing), 'card')}",
                showing[0].origin,
                "Add --fields-in-text to write them above each card's text.",
            )

    def fields_line(self, card: Card, carried: Iterable[str | None] = ()) -> str:
        """'cost: 2; range: 3', of the card's printed fields that are not blank."""
        specs, labels = self.deck.fields, self.deck.labels
        return "; ".join(
            f"{labels.get(name) or (specs[name].label if name in specs else name)}: {value}"
            for name in self._printed_fields(card.fields)
            if name not in carried and (value := cell_text(card.fields[name]))
        )

    def _printed_fields(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if name not in self.deck.fields or self.deck.fields[name].show]


def copies(cards: Iterable[Card]) -> list[Card]:
    """Each card, as often as the deck holds it."""
    return [card for card in cards for _ in range(card.count)]
