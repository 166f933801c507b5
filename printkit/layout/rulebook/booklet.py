"""Puts a rulebook's pages two to a side, in the order for folding and stapling."""

from collections.abc import Sequence
from typing import Literal

from printkit.base.richtext import Span
from printkit.base.units import MM, Size
from printkit.layout.rulebook.cut_out import Leaf, in_a_row, turned_over
from printkit.layout.rulebook.theme import GREY, HAIRLINE
from printkit.layout.text.style import TextStyle
from printkit.layout.text.typesetter import Typesetter
from printkit.scene.geometry import line
from printkit.scene.items import Item, Page, Shape, Stroke

_PRINTER_MARGIN = 5 * MM


def booklet_pages(
    pages: Sequence[Page],
    paper: Size,
    typesetter: Typesetter,
    flip: Literal["long", "short"] = "long",
) -> list[Page]:
    """The landscape sides of the sheets, each front before its back."""
    spread, leaves = Size(max(paper), min(paper)), booklet_leaves(pages)
    if not leaves:
        return []
    finish = (
        "Stack in order, fold in half, cover outside, and staple."
        if leaves[1:]
        else "Fold in half, cover outside."
    )
    words = how_to_print(len(leaves), flip, finish, typesetter)
    return whole_sheets(leaves, spread, flip, words, typesetter)


def booklet_leaves(pages: Sequence[Page]) -> list[Leaf]:
    """From the outermost leaf inwards, with blank pages added to make a multiple of four."""
    padded = [*pages, *(Page(pages[0].size, []) for _ in range(-len(pages) % 4))]
    return [
        Leaf((padded[-1 - index], padded[index]), (padded[index + 1], padded[-2 - index]))
        for index in range(0, len(padded) // 2, 2)
    ]


def how_to_print(sheets: int, flip: str, finish: str, typesetter: Typesetter) -> str:
    say, paper = typesetter.wording, "1 sheet" if sheets == 1 else "{count} sheets"
    printing = f"Print {paper} two-sided at 100%, flipping on the {{edge}}."
    return f"{say(printing, count=sheets, edge=say(f'{flip} edge'))} {say(finish)}"


def whole_sheets(
    leaves: Sequence[Leaf],
    sheet: Size,
    flip: Literal["long", "short"],
    words: str,
    typesetter: Typesetter,
    words_panel: int = 0,
) -> list[Page]:
    """Leaves that are each a whole sheet. The first has the fold marks, and `words` below a panel."""
    width = leaves[0].front[0].size.width
    style = TextStyle(font="sans", size=6.5, color=GREY, align="center", leading=1.05)
    block = typesetter.paragraph([Span(words)], style, width - 2 * _PRINTER_MARGIN)
    extras = block.draw(words_panel * width + _PRINTER_MARGIN, sheet.height - _PRINTER_MARGIN - block.height)
    for panel in range(1, len(leaves[0].front)):
        extras += _fold_marks(panel * width, sheet.height)
    pages = []
    for leaf in leaves:
        pages += [
            Page(sheet, [*in_a_row(leaf.front), *extras]),
            turned_over(in_a_row(leaf.back), sheet, flip),
        ]
        extras = []
    return pages


def _fold_marks(x: float, height: float) -> list[Item]:
    length = 4 * MM
    tops = (_PRINTER_MARGIN, height - _PRINTER_MARGIN - length)
    return [Shape(line(x, y, x, y + length), stroke=Stroke(HAIRLINE, 0.4)) for y in tops]
