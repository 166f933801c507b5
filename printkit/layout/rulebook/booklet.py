"""Puts a rulebook's pages two to a side, in the order for folding and stapling."""

from collections.abc import Sequence
from typing import Literal

from printkit.base.names import counted
from printkit.base.richtext import Span
from printkit.base.units import MM, Size
from printkit.layout.rulebook.theme import GREY, HAIRLINE
from printkit.layout.text.style import TextStyle
from printkit.layout.text.typesetter import Typesetter
from printkit.scene.geometry import IDENTITY, line, rotation, translation
from printkit.scene.items import Group, Item, Page, Shape, Stroke

_PRINTER_MARGIN = 5 * MM


def booklet_pages(
    pages: Sequence[Page],
    paper: Size,
    typesetter: Typesetter,
    flip: Literal["long", "short"] = "long",
) -> list[Page]:
    """The landscape sides of the sheets, each front before its back."""
    spread, count = Size(max(paper), min(paper)), -(-len(pages) // 4) * 4
    leaves: list[Sequence[Item]] = [*(page.items for page in pages), *[()] * (count - len(pages))]
    if leaves:
        leaves[-1] = [*leaves[-1], *_instructions(spread, count // 4, flip, typesetter)]
    sides = []
    for index in range(count // 2):
        is_back = index % 2 == 1
        left, right = (index, count - 1 - index) if is_back else (count - 1 - index, index)
        items = [Group(leaves[left]), Group(leaves[right], translation(spread.width / 2, 0))]
        # A page turns about the fold, which is parallel to the sheet's short edge.
        turn = rotation(180, spread.width / 2, spread.height / 2) if is_back and flip == "long" else IDENTITY
        marks = _fold_marks(spread) if index == 0 else []
        sides.append(Page(spread, [Group([*items, *marks], turn)]))
    return sides


def _instructions(spread: Size, sheets: int, flip: str, typesetter: Typesetter) -> list[Item]:
    """The line at the foot of the back page."""
    finish = "Fold in half, cover outside."
    if sheets > 1:
        finish = "Stack in order, fold in half, cover outside, and staple."
    words = f"Print {counted(sheets, 'sheet')} two-sided at 100%, flipping on the {flip} edge. {finish}"
    style = TextStyle(font="sans", size=6.5, color=GREY, align="center", leading=1.05)
    block = typesetter.paragraph([Span(words)], style, spread.width / 2 - 2 * _PRINTER_MARGIN)
    return block.draw(_PRINTER_MARGIN, spread.height - _PRINTER_MARGIN - block.height)


def _fold_marks(spread: Size) -> list[Item]:
    x, length = spread.width / 2, 4 * MM
    tops = (_PRINTER_MARGIN, spread.height - _PRINTER_MARGIN - length)
    return [Shape(line(x, y, x, y + length), stroke=Stroke(HAIRLINE, 0.4)) for y in tops]
