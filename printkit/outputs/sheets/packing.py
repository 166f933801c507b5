"""Shares copies out over sheets: whole grids first, and then what is left of each size together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from printkit.base.units import MM, Size
from printkit.deck.model import Card
from printkit.outputs.sheets.blocks import CardBlock, CutCell
from printkit.outputs.sheets.options import BACK_BLEED
from printkit.outputs.sheets.paper_use import PaperUse
from printkit.scene.geometry import Rect, Transform, translation

_BETWEEN_BLOCKS = 2 * BACK_BLEED + 2 * MM
_HEADROOM = 8 * MM


class SheetGrid(NamedTuple):
    """A sheet full of one kind of cell."""

    cell: CutCell
    paper_use: PaperUse
    columns: int
    rows: int

    @property
    def capacity(self) -> int:
        return self.cell.capacity(self.columns, self.rows)

    @property
    def folds(self) -> int:
        return {"bottom": self.rows, "right": self.columns, None: 0}[self.cell.hinge]


class Batch(NamedTuple):
    """At most a sheet of copies."""

    grid: SheetGrid
    cards: Sequence[Card]


def best_grid(cells: Iterable[CutCell], uses: Sequence[PaperUse]) -> SheetGrid:
    """The grid that holds most, with the fewest folds. Its capacity is 0 if nothing fits."""
    grids = (
        SheetGrid(cell, paper_use, *cell.grid_in(*paper_use.area[2:])) for cell in cells for paper_use in uses
    )
    return max(grids, key=lambda grid: (grid.capacity, -grid.folds))


def pack(batches: Sequence[Batch]) -> list[tuple[PaperUse, list[CardBlock]]]:
    sheets = [_alone(batch) for batch in batches if len(batch.cards) == batch.grid.capacity]
    remainders = [batch for batch in batches if len(batch.cards) < batch.grid.capacity]
    shared: list[_SharedSheet] = []
    for batch in sorted(remainders, key=lambda b: -b.grid.cell.size.width * b.grid.cell.size.height):
        if not any(sheet.take(batch) for sheet in shared):
            shared.append(_SharedSheet(batch.grid.paper_use, [batch.grid.paper_use.area]))
            shared[-1].take(batch)
    return sheets + [sheet.finished() for sheet in shared]


def _alone(batch: Batch) -> tuple[PaperUse, list[CardBlock]]:
    """A part-filled sheet keeps the places of a full one, so that a stack can be cut at once."""
    cell, paper_use, columns, rows = batch.grid
    x, y, _, _ = paper_use.centred(cell.footprint(columns, rows)).grown(-cell.border)
    reach = translation(-x, -y).bounds_of(paper_use.area)
    return paper_use, [CardBlock(cell, batch.cards, columns, translation(x, y), reach)]


class _Placing(NamedTuple):
    batch: Batch
    columns: int
    turned: bool
    footprint: Rect


@dataclass
class _SharedSheet:
    """Free room is only ever split by straight cuts from edge to edge, so a guillotine can follow."""

    paper_use: PaperUse
    free: list[Rect]
    placings: list[_Placing] = field(default_factory=list)

    def take(self, batch: Batch) -> bool:
        cell, count = batch.grid.cell, len(batch.cards)
        for turned in (False, True):
            for room in self.free:
                columns, rows = cell.grid_in(*(room[:1:-1] if turned else room[2:]))
                if cell.capacity(columns, rows) >= count:
                    columns = min(columns, count)
                    size = cell.footprint(columns, cell.place(count - 1, columns)[0] + 1)
                    size = size.turned() if turned else size
                    self.placings.append(_Placing(batch, columns, turned, Rect(room.x, room.y, *size)))
                    self._use(room, size)
                    return True
        return False

    def _use(self, room: Rect, size: Size) -> None:
        across, down = size.width + _BETWEEN_BLOCKS, size.height + _BETWEEN_BLOCKS
        beside = Rect(room.x + across, room.y, room.width - across, size.height)
        below = Rect(room.x, room.y + down, room.width, room.height - down)
        index = self.free.index(room)
        self.free[index : index + 1] = [rest for rest in (beside, below) if min(rest[2:]) > 0]

    def finished(self) -> tuple[PaperUse, list[CardBlock]]:
        if len(self.placings) == 1:
            return _alone(self.placings[0].batch)
        area = self.paper_use.area
        across = (area.right - max(placing.footprint.right for placing in self.placings)) / 2
        down = min(_HEADROOM, (area.bottom - max(placing.footprint.bottom for placing in self.placings)) / 2)
        return self.paper_use, [self._block(placing, across, down) for placing in self.placings]

    def _block(self, placing: _Placing, across: float, down: float) -> CardBlock:
        cell = placing.batch.grid.cell
        footprint = translation(across, down).bounds_of(placing.footprint)
        room = footprint.grown(_BETWEEN_BLOCKS / 4).within(self.paper_use.area)
        cards = footprint.grown(-cell.border)
        if placing.turned:
            transform = Transform(0, -1, 1, 0, cards.x, cards.bottom)
            back = Transform(0, 1, -1, 0, cards.bottom, -cards.x)
        else:
            transform, back = translation(cards.x, cards.y), translation(-cards.x, -cards.y)
        return CardBlock(cell, placing.batch.cards, placing.columns, transform, back.bounds_of(room))
