"""Puts the leaves of a small booklet, or the strip of a leaflet, on sheets from which they are cut."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from printkit.base.richtext import Span
from printkit.base.units import MM, Size
from printkit.layout.rulebook.theme import GREY, INK
from printkit.layout.text.style import TextStyle
from printkit.layout.text.typesetter import Typesetter
from printkit.scene.geometry import IDENTITY, line, rotation, translation
from printkit.scene.items import Group, Item, Page, Shape, Stroke

_PRINTER_MARGIN = 5 * MM
_TICK = 3 * MM
_ROOM_FOR_WORDS = 6 * MM
_CUT, _FOLD = Stroke(INK, 0.3), Stroke(GREY, 0.3, (1.2, 1.2))


class Leaf(NamedTuple):
    """One piece of paper. Each side lists its pages from left to right."""

    front: Sequence[Page]
    back: Sequence[Page]

    @property
    def size(self) -> Size:
        return Size(len(self.front) * self.front[0].size.width, self.front[0].size.height)


def in_a_row(pages: Sequence[Page], x: float = 0, y: float = 0) -> list[Item]:
    return [Group(page.items, translation(x + n * page.size.width, y)) for n, page in enumerate(pages)]


def turned_over(items: Sequence[Item], sheet: Size, flip: Literal["long", "short"]) -> Page:
    """A sheet's back, drawn as if it turned like a book's page, and stood on its head if it does not."""
    turns_like_a_book = (sheet.height >= sheet.width) == (flip == "long")
    turn = IDENTITY if turns_like_a_book else rotation(180, sheet.width / 2, sheet.height / 2)
    return Page(sheet, [Group(items, turn)])


def best_grid(leaf: Size, paper: Size) -> tuple[Size, int, int]:
    """The way to hold the paper that fits most leaves, and their columns and rows. Either may be 0."""
    edge = 2 * (_PRINTER_MARGIN + _TICK)
    grids = [
        (
            sheet,
            int((sheet.width - edge) // leaf.width),
            int((sheet.height - edge - 2 * _ROOM_FOR_WORDS) // leaf.height),
        )
        for sheet in (paper, paper.turned())
    ]
    return max(grids, key=lambda grid: max(0, grid[1]) * max(0, grid[2]))


def cut_out_sheets(
    leaves: Sequence[Leaf], paper: Size, flip: Literal["long", "short"], words: str, typesetter: Typesetter
) -> list[Page]:
    """Fronts and backs by turns. The leaves touch, so that one cut parts two. `words` go below them."""
    size = leaves[0].size
    sheet, columns, rows = best_grid(size, paper)
    columns = min(columns, len(leaves))
    rows = min(rows, -(-len(leaves) // columns))
    left, top = (sheet.width - columns * size.width) / 2, (sheet.height - rows * size.height) / 2
    style = TextStyle(font="sans", size=6.5, color=GREY, align="center", leading=1.1)
    block = typesetter.paragraph([Span(words)], style, sheet.width - 4 * _PRINTER_MARGIN)
    furniture = [
        *_marks(left, top, size, columns, rows, len(leaves[0].front)),
        *block.draw(2 * _PRINTER_MARGIN, sheet.height - top + _TICK + 0.5 * MM),
    ]
    pages = []
    for start in range(0, len(leaves), columns * rows):
        fronts: list[Item] = []
        backs: list[Item] = []
        for index, leaf in enumerate(leaves[start : start + columns * rows]):
            x, y = left + index % columns * size.width, top + index // columns * size.height
            fronts += in_a_row(leaf.front, x, y)
            backs += in_a_row(leaf.back, sheet.width - x - size.width, y)
        pages += [Page(sheet, [*fronts, *furniture]), turned_over(backs, sheet, flip)]
    return pages


def _marks(left: float, top: float, leaf: Size, columns: int, rows: int, panels: int) -> list[Item]:
    """Solid ticks for cuts and dashed ones for folds, all outside the leaves."""
    right, bottom, gap = left + columns * leaf.width, top + rows * leaf.height, 0.5 * MM
    marks: list[Item] = []
    for step in range(columns * panels + 1):
        x, stroke = left + step * leaf.width / panels, _FOLD if step % panels else _CUT
        marks += [
            Shape(line(x, a, x, b), stroke=stroke)
            for a, b in ((top - _TICK, top - gap), (bottom + gap, bottom + _TICK))
        ]
    for step in range(rows + 1):
        y = top + step * leaf.height
        marks += [
            Shape(line(a, y, b, y), stroke=_CUT)
            for a, b in ((left - _TICK, left - gap), (right + gap, right + _TICK))
        ]
    return marks
