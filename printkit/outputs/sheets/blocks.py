"""Grids of equal cells, and the places that they give to faces."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from printkit.base.units import Size
from printkit.deck.model import Card
from printkit.outputs.sheets.frames import Frame
from printkit.scene.geometry import Rect, Transform, translation
from printkit.scene.items import Item

TOLERANCE = 1e-6


class Cell(NamedTuple):
    """What is cut out as one: a card, or a card's front and back with a fold between them."""

    card_size: Size
    is_round: bool
    gap: float
    bleed: float
    back_bleed: float
    border: float
    """The room that a grid needs on each side, for bleed and marks."""
    hinge: Literal["bottom", "right"] | None = None

    @property
    def size(self) -> Size:
        width, height = self.card_size
        return Size(width * (1 + (self.hinge == "right")), height * (1 + (self.hinge == "bottom")))

    def grid_in(self, width: float, height: float) -> tuple[int, int]:
        """The columns and rows that fit."""
        columns, rows = (
            max(0, int((room - 2 * self.border + self.gap + TOLERANCE) // (side + self.gap)))
            for room, side in zip((width, height), self.size, strict=True)
        )
        return columns, rows

    def footprint(self, columns: int, rows: int) -> Size:
        """The room that a grid takes, with its border."""
        width, height = self.size
        extra = 2 * self.border - self.gap
        return Size(columns * (width + self.gap) + extra, rows * (height + self.gap) + extra)


class Spot(NamedTuple):
    """One copy's place on a sheet. Both windows are the part to print, as seen from the card's front."""

    card: Card
    cell: Cell
    transform: Transform
    window: Rect
    back_window: Rect


class Sheet(NamedTuple):
    frame: Frame
    spots: Sequence[Spot]
    marks: Sequence[Item]
    note: str = ""
    """For the footer."""


@dataclass(frozen=True)
class Block:
    """Cards in rows. Its own coordinates start at the first card's corner."""

    cell: Cell
    cards: Sequence[Card]
    columns: int
    transform: Transform
    reach: Rect
    """How far marks may go, in the block's coordinates."""

    @property
    def rows(self) -> int:
        return -(-len(self.cards) // self.columns)

    def rect(self, index: int) -> Rect:
        row, column = divmod(index, self.columns)
        width, height = self.cell.size
        return Rect(column * (width + self.cell.gap), row * (height + self.cell.gap), width, height)

    def spots(self) -> list[Spot]:
        return [
            Spot(
                card,
                self.cell,
                translation(*self.rect(index)[:2]).then(self.transform),
                self._window(index, self.cell.bleed),
                self._window(index, self.cell.back_bleed),
            )
            for index, card in enumerate(self.cards)
        ]

    def _window(self, index: int, bleed: float) -> Rect:
        """A card with as much bleed as stops halfway to each neighbour, and none across a fold."""
        cell, columns, count = self.cell, self.columns, len(self.cards)
        trim = Rect(0, 0, *cell.card_size)
        shared = min(bleed, cell.gap / 2)
        if not bleed:
            return trim
        left = shared if index % columns else bleed
        top = shared if index >= columns else bleed
        right = shared if (index + 1) % columns and index + 1 < count else bleed
        bottom = shared if index + columns < count else bleed
        if cell.is_round:
            left = top = right = bottom = shared
        if cell.hinge == "right":
            left, right = shared, 0
        elif cell.hinge == "bottom":
            top, bottom = shared, 0
        return Rect(-left, -top, trim.width + left + right, trim.height + top + bottom)
