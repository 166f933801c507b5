"""Spreads a piece that is larger than the paper over several sheets."""

import math
from collections.abc import Iterator

from printkit.base.colors import BLACK, WHITE
from printkit.base.richtext import Span
from printkit.base.units import MM, Size
from printkit.deck.model import Card
from printkit.layout.text.style import TextStyle
from printkit.layout.text.typesetter import Typesetter
from printkit.outputs.sheets.blocks import TOLERANCE, CardBlock, CutCell, Sheet, Spot
from printkit.outputs.sheets.marks import HAIRLINE, block_marks, lines, on_any_background
from printkit.outputs.sheets.paper_use import PaperUse
from printkit.scene.cut_shape import CutShape
from printkit.scene.geometry import Rect, Transform, polygon, rectangle, translation
from printkit.scene.items import Group, Item, Shape

OVERLAP = 10 * MM
_ARROW = 2.5 * MM
_PART = "part {number} of {total} (row {row}, column {column})"
_LABEL = TextStyle(font="sans", size=8, leading=1.0)


def tile_sheets(piece: Card, cell: CutCell, uses: list[PaperUse], typesetter: Typesetter) -> list[Sheet]:
    """The fewest equal tiles, or none on tiny paper. Each repeats a strip of the next, which covers it."""
    border = cell.bleed + _ARROW + 0.5 * MM
    usable = [paper_use for paper_use in uses if min(paper_use.area[2:]) - 2 * border >= 3 * OVERLAP]
    if not usable:
        return []

    def counts(paper_use: PaperUse) -> list[int]:
        return [
            max(1, math.ceil((side - OVERLAP) / (room - 2 * border - OVERLAP) - TOLERANCE))
            for side, room in zip(piece.size, paper_use.area[2:], strict=True)
        ]

    paper_use = min(usable, key=lambda paper_use: math.prod(counts(paper_use)))
    columns, rows = counts(paper_use)
    across, down = (piece.size.width - OVERLAP) / columns, (piece.size.height - OVERLAP) / rows
    size = Size(across + OVERLAP, down + OVERLAP)
    x, y, _, _ = paper_use.centred(Size(size.width + 2 * border, size.height + 2 * border)).grown(-border)
    outer = CardBlock(
        cell._replace(cut=CutShape(size), stagger=None),
        [piece],
        1,
        translation(x, y),
        translation(-x, -y).bounds_of(paper_use.area),
    )
    sheets = []
    for row in range(rows):
        for column in range(columns):
            tile = Rect(column * across, row * down, *size)
            place = translation(x - tile.x, y - tile.y)
            number = row * columns + column + 1
            joins: list[Item] = []
            if column + 1 < columns:
                upright = Transform(0, 1, -1, 0, across, 0)
                joins.append(Group(list(_join(size.height, -1, cell, number + 1, typesetter)), upright))
            if row + 1 < rows:
                level = translation(0, down)
                joins.append(Group(list(_join(size.width, 1, cell, number + columns, typesetter)), level))
            marks = [*block_marks(outer, "margin"), Group(joins, translation(x, y))]
            if not cell.cut.is_plain:
                ring = on_any_background(cell.cut.grow(HAIRLINE / 2))
                marks.append(Group(ring, place, rectangle(*tile.grown(HAIRLINE))))
            spot = Spot(piece, cell, place, tile.grown(cell.bleed), tile.grown(cell.back_bleed))
            which = {"number": number, "total": rows * columns, "row": row + 1, "column": column + 1}
            note = f"{piece.label}, {typesetter.wording(_PART, **which)}"
            sheets.append(Sheet(paper_use, [spot], marks, note, block_marks(outer, "margin")))
    return sheets


def _join(length: float, side: int, cell: CutCell, neighbour: int, typesetter: Typesetter) -> Iterator[Item]:
    """Marks for a seam along the x axis. Those on the piece are all on the `side` that gets covered."""
    for tip, way in ((-cell.bleed - 0.3 * MM, -1), (length + cell.bleed + 0.3 * MM, 1)):
        base = tip + way * _ARROW
        yield Shape(polygon([(tip, 0), (base, -_ARROW / 2), (base, _ARROW / 2)]), BLACK)
    yield from on_any_background(lines([((0, side * HAIRLINE), (length, side * HAIRLINE))]))
    words = typesetter.wording("Glue part {number} over this strip, up to the line", number=neighbour)
    text = typesetter.paragraph([Span(words)], _LABEL)
    box = Rect((length - text.width) / 2, (side * OVERLAP - text.height) / 2, text.width, text.height)
    if text.width + 2 * MM < length:
        yield Shape(rectangle(*box.grown(1 * MM), 1 * MM), WHITE)
        yield from text.draw(box.x, box.y)
