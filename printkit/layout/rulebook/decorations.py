"""Boxes, quotations, rules and the markers of lists."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace

from printkit.base.colors import Color
from printkit.layout.rulebook.figures.pictures import badge, badge_width
from printkit.layout.rulebook.flow import (
    Background,
    Strip,
    Strips,
    indented,
    keep_with_next,
    overlaid,
    with_space_above,
)
from printkit.layout.rulebook.reading.document import ItemList, walk
from printkit.layout.rulebook.reading.passage import Passage
from printkit.layout.rulebook.setter import SetBlocks, Setter
from printkit.layout.rulebook.theme import HAIRLINE, Theme
from printkit.layout.text.style import TextStyle
from printkit.scene.geometry import line, rectangle
from printkit.scene.items import Item, Shape, Stroke

Content = Callable[[float], Strips]
"""Sets something in the given width."""
# In ems. Nested content is not indented further once only this much width is left.
_NARROWEST = 8


def rule(x: float, width: float, y: float, color: Color, weight: float) -> list[Item]:
    return [Shape(line(x, y, x + width, y), stroke=Stroke(color, weight))]


def boxed(theme: Theme, width: float, fill: Color, bar: Color | None, content: Content) -> Strips:
    if width < _NARROWEST * theme.size:
        return content(width)
    side, end = 0.9 * theme.size, 0.55 * theme.size

    def paint(top: float, height: float) -> list[Item]:
        background = Shape(rectangle(0, top, width, height, (0, 3, 3, 0) if bar else 3), fill)
        return [background, Shape(rectangle(0, top, 2.2, height), bar)] if bar else [background]

    inside = content(width - 2 * side)
    if inside:
        inside[0] = replace(inside[0], space=0)
    strips = [Strip(end, keep=True), *inside[:-1], *keep_with_next(inside[-1:]), Strip(end)]
    return indented(strips, side, Background(paint))


def quoted(theme: Theme, width: float, content: Content) -> Strips:
    if width < _NARROWEST * theme.size:
        return content(width)
    background = Background(lambda top, height: [Shape(rectangle(0, top, 1.5, height), HAIRLINE)])
    return indented(content(width - theme.size), theme.size, background)


def listed_items(
    setter: Setter,
    block: ItemList,
    style: TextStyle,
    width: float,
    set_blocks: SetBlocks,
) -> Strips:
    items, start = block.items, block.start
    contents = [lambda inner, item=item: set_blocks(item, style, inner) for item in items]
    markers = ["•" if start is None else f"{start + index}." for index in range(len(items))]
    for index, is_ticked in block.ticks.items():
        markers[index] = ("" if start is None else f"{markers[index]} ") + ("☑" if is_ticked else "☐")
    opening = next((part.text for part in walk(items[0]) if isinstance(part, Passage)), "")
    mirrored = (
        next((kind for kind in map(unicodedata.bidirectional, opening) if kind in ("L", "R", "AL")), "L")
        != "L"
    )
    return with_markers(setter, list(zip(markers, contents, strict=True)), style, width, mirrored)


def with_markers(
    setter: Setter,
    items: Sequence[tuple[str, Content]],
    style: TextStyle,
    width: float,
    mirrored: bool = False,
) -> Strips:
    """Each content after its bullet or number; `mirrored` puts those on the right, for right-to-left text."""
    own = style._replace(bold=True, italic=False, color=setter.theme.accent, align="right")
    indent = max((setter.measure(marker, own) for marker, _ in items), default=0) + 0.75 * style.size
    (blank,) = setter.lines(" ", style, width) or [Strip(style.size * style.leading, baseline=style.size)]
    strips: Strips = []
    for marker, content in items:
        fits = width - indent >= _NARROWEST * style.size
        lines = (
            indented(content(width - indent), 0 if mirrored else indent)
            if fits
            else [*keep_with_next([blank]), *content(width)]
        )
        first, *rest = lines or [blank]
        drawn = setter.at(
            marker, own, width if mirrored else indent - 0.5 * style.size, first.baseline or style.size
        )
        strips += [replace(overlaid(first, drawn), space=0.25 * style.size), *rest]
    return strips


def badge_indent(setter: Setter, count: int) -> float:
    return badge_width(setter, str(count), 1.2 * setter.theme.size) + 0.5 * setter.theme.size


def with_badge(setter: Setter, number: int, count: int, strips: Strips) -> Strips:
    """Strips, already narrowed by `badge_indent`, after the badge that a figure has for them."""
    size, indent = setter.theme.size, badge_indent(setter, count)
    first, *rest = indented(strips, indent) or [Strip(1.32 * size)]
    drawn = badge(setter, str(number), (indent - 0.5 * size) / 2, 0.66 * size, 1.2 * size)
    return with_space_above([overlaid(first, drawn), *rest], 0.4 * size)
