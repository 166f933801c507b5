"""Packs faces onto the sheets that Tabletop Simulator cuts its cards from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from printkit.base.units import INCH, Size
from printkit.outputs.exports.pictures import Pixels, Sides
from printkit.scene.geometry import Transform
from printkit.scene.items import Drawing, Placed

DPI = 300
LONGEST_SIDE = 4096
_MOST_COLUMNS, _MOST_ROWS = 10, 7


class TtsSheet(NamedTuple):
    cards: Sequence[Sides]
    columns: int
    rows: int
    faces: Drawing
    back: Drawing
    unique_backs: bool
    """Whether `back` is a sheet too, with each card's back in that card's cell."""


def pack(sides: Sequence[Sides]) -> Iterator[TtsSheet]:
    """Sheets for cards of one size. A sheet has one back, except that cards with their own share sheets."""
    by_back: dict[Drawing, list[Sides]] = {}
    for side in sides:
        by_back.setdefault(side.back, []).append(side)
    groups = [group for group in by_back.values() if len(group) > 1]
    alone: dict[str, list[Sides]] = {}
    for (side,) in (group for group in by_back.values() if len(group) == 1):
        alone.setdefault(side.card.shape, []).append(side)
    groups += alone.values()
    capacity = _MOST_COLUMNS * _MOST_ROWS
    for group in groups:
        for start in range(0, len(group), capacity):
            yield _sheet(group[start : start + capacity])


def single(face: Drawing) -> Drawing:
    """One face as a picture of its own."""
    return _grid([face], 1, 1)


def _sheet(cards: Sequence[Sides]) -> TtsSheet:
    size = cards[0].card.size
    # The game misreads grids thinner than two by two.
    grids = [
        (c, r) for c in range(2, _MOST_COLUMNS + 1) for r in range(2, _MOST_ROWS + 1) if c * r >= len(cards)
    ]
    columns, rows = min(grids, key=lambda grid: (-_cell(size, *grid).width, grid[0] * grid[1]))
    unique = any(side.back is not cards[0].back for side in cards)
    back = _grid([side.back for side in cards], columns, rows) if unique else single(cards[0].back)
    return TtsSheet(cards, columns, rows, _grid([side.front for side in cards], columns, rows), back, unique)


def _cell(size: Size, columns: int, rows: int) -> Pixels:
    scale = min(DPI / INCH, LONGEST_SIDE // columns / size.width, LONGEST_SIDE // rows / size.height)
    return Pixels(max(1, round(size.width * scale)), max(1, round(size.height * scale)))


def _grid(faces: Sequence[Drawing], columns: int, rows: int) -> Drawing:
    size = faces[0].size
    width, height = _cell(size, columns, rows).size(DPI)
    scale = (width / size.width, 0, 0, height / size.height)
    items = [
        Placed(face, Transform(*scale, index % columns * width, index // columns * height))
        for index, face in enumerate(faces)
    ]
    return Drawing(Size(columns * width, rows * height), items)
