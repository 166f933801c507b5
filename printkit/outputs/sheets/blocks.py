"""Grids of equal cells, and the places that they give to faces."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from printkit.base.units import Size
from printkit.deck.model import Card
from printkit.outputs.sheets.paper_use import PaperUse
from printkit.scene.cut_shape import CutShape
from printkit.scene.geometry import Point, Rect, Transform, translation
from printkit.scene.items import Item

TOLERANCE = 1e-6


class CutCell(NamedTuple):
    """What is cut out as one: a card, or a card's front and back with a fold between them."""

    cut: CutShape
    gap: float
    bleed: float
    back_bleed: float
    border: float
    """The room that a grid needs on each side, for bleed and marks."""
    hinge: Literal["bottom", "right"] | None = None
    stagger: Literal["shifted", "indented"] | None = None
    """Every other line of hexagons starts half a step in. If indented, it also holds one fewer.

    A line is a row, unless the hexagons have their points at the sides; it then runs down the page.
    """

    @property
    def card_size(self) -> Size:
        return self.cut.size

    @property
    def size(self) -> Size:
        width, height = self.card_size
        return Size(width * (1 + (self.hinge == "right")), height * (1 + (self.hinge == "bottom")))

    def grid_in(self, width: float, height: float) -> tuple[int, int]:
        """The columns and rows that fit: the cells in a full line, and the lines."""
        along, across = self._as_lines(width - 2 * self.border, height - 2 * self.border)
        (length, breadth), (step, pitch) = self._as_lines(*self.size), self._steps
        along -= step / 2 if self.stagger == "shifted" else 0
        columns = max(0, int((along - length + TOLERANCE) // step) + 1)
        rows = max(0, int((across - breadth + TOLERANCE) // pitch) + 1)
        return (0, 0) if self.stagger == "indented" and columns < 2 else (columns, rows)

    def capacity(self, columns: int, rows: int) -> int:
        return columns * rows - (rows // 2 if self.stagger == "indented" else 0)

    def footprint(self, columns: int, rows: int) -> Size:
        """The room that a grid takes, with its border."""
        (length, breadth), (step, pitch) = self._as_lines(*self.size), self._steps
        along = length + (columns - 1) * step + (step / 2 if self.stagger == "shifted" and rows > 1 else 0)
        across = breadth + (rows - 1) * pitch
        return Size(*self._as_lines(along + 2 * self.border, across + 2 * self.border))

    def place(self, index: int, columns: int) -> tuple[int, int]:
        """The row and column of a grid's cell."""
        if self.stagger != "indented":
            return divmod(index, columns)
        pair, column = divmod(index, 2 * columns - 1)
        return (2 * pair, column) if column < columns else (2 * pair + 1, column - columns)

    def rect(self, index: int, columns: int) -> Rect:
        (row, column), (step, pitch) = self.place(index, columns), self._steps
        shift = step / 2 if self.stagger and row % 2 else 0
        return Rect(*self._as_lines(column * step + shift, row * pitch), *self.size)

    def _as_lines(self, x: float, y: float) -> Point:
        """Swaps the two if the lines run down the page."""
        return (y, x) if self.stagger and self.size.width > self.size.height else (x, y)

    @property
    def _steps(self) -> Point:
        """From one cell to the next in its line, and from one line to the next."""
        length, breadth = self._as_lines(*self.size)
        if not self.stagger:
            return length + self.gap, breadth + self.gap
        slanted_side = math.hypot(length / 2, breadth / 4)
        return length + self.gap, 0.75 * breadth + self.gap * (slanted_side - breadth / 8) / (length / 2)


class Spot(NamedTuple):
    """One copy's place on a sheet. Both windows are the part to print, as seen from the card's front."""

    card: Card
    cell: CutCell
    transform: Transform
    window: Rect
    back_window: Rect


class Sheet(NamedTuple):
    paper_use: PaperUse
    spots: Sequence[Spot]
    marks: Sequence[Item]
    note: str = ""
    """For the footer."""
    back_marks: Sequence[Item] = ()
    """Those of the marks that may be mirrored onto the back: none that has words."""


@dataclass(frozen=True)
class CardBlock:
    """Cards in rows. Its own coordinates start at the first card's corner."""

    cell: CutCell
    cards: Sequence[Card]
    columns: int
    transform: Transform
    reach: Rect
    """How far marks may go, in the block's coordinates."""

    def rect(self, index: int) -> Rect:
        return self.cell.rect(index, self.columns)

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
        if not cell.cut.has_straight_cuts:
            left = top = right = bottom = shared
        if cell.hinge == "right":
            left, right = shared, 0
        elif cell.hinge == "bottom":
            top, bottom = shared, 0
        return Rect(-left, -top, trim.width + left + right, trim.height + top + bottom)
