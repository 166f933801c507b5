"""The table of contents."""

from collections.abc import Sequence
from dataclasses import replace

from printkit.base.richtext import Span
from printkit.layout.rulebook.flow import (
    Anchor,
    Strip,
    Strips,
    height_of,
    keep_with_next,
    moved,
    stacked,
    tops_of,
    with_space_above,
)
from printkit.layout.rulebook.setter import Setter
from printkit.layout.rulebook.theme import GREY
from printkit.scene.geometry import Rect, line
from printkit.scene.items import Item, Shape, Stroke

_FEWEST = 2
_MOST_WITH_SUBHEADINGS = 26
_MOST_IN_ONE_COLUMN = 5
_NARROWEST_FOR_TWO = 27  # ems


def contents_strips(setter: Setter, anchors: Sequence[Anchor], width: float) -> Strips:
    """The top headings, with those below them if all are few; in two columns if they fit on a page."""
    theme = setter.theme
    listed = [anchor for anchor in anchors if anchor.level <= 1]
    tops = [anchor for anchor in listed if anchor.level == 0]
    if (theme.is_card_sized or len(listed) > _MOST_WITH_SUBHEADINGS) and len(tops) > _FEWEST:
        listed = tops
    if len(listed) < _FEWEST:
        return []
    title = keep_with_next(setter.lines(setter.words.contents, theme.label, width))
    gutter = 2 * theme.size
    narrow = [_entry(setter, anchor, (width - gutter) / 2) for anchor in listed]
    halves = _in_two_columns(narrow, (width + gutter) / 2)
    suits_two = (
        width > _NARROWEST_FOR_TWO * theme.size and sum(len(entry) > 1 for entry in narrow) < len(listed) / 3
    )
    if suits_two and len(listed) > _MOST_IN_ONE_COLUMN and halves.height <= theme.tallest_figure:
        return [*title, replace(halves, space=0.3 * theme.size)]
    return title + with_space_above(
        [strip for anchor in listed for strip in _entry(setter, anchor, width)], 0.3 * theme.size
    )


def _entry(setter: Setter, anchor: Anchor, width: float) -> Strips:
    style = setter.theme.body._replace(size=0.95 * setter.theme.size, bold=anchor.level == 0, hyphenate=False)
    indent, number = anchor.level * style.size, str(setter.page_numbers.get(anchor.name, ""))
    room = width - indent - 2 * style.size
    lines = setter.lines(anchor.title, style, room)
    strips = []
    for strip in lines:
        items: list[Item] = moved(strip.items, indent, 0)
        if strip is lines[-1]:
            baseline = strip.baseline or 0
            end = (
                setter.renderer.typesetter.paragraph([Span(anchor.title)], style, room)
                .split(len(lines) - 1)[1]
                .width
            )
            start, stop = indent + end + 0.5 * style.size, width - 1.4 * style.size
            items.append(
                Shape(line(stop, baseline, start, baseline), stroke=Stroke(GREY, 0.6, (0.01, 2.4), "round"))
            )
            items += setter.at(number, style._replace(align="right"), width, baseline)
        strips.append(replace(strip, items=items, links=((Rect(0, 0, width, strip.height), anchor.name),)))
    return strips


def _in_two_columns(entries: list[Strips], second_x: float) -> Strip:
    half = (len(entries) + 1) // 2
    columns = [
        (x, [strip for entry in part for strip in entry])
        for x, part in ((0, entries[:half]), (second_x, entries[half:]))
    ]
    return Strip(
        max(height_of(strips) for _, strips in columns),
        [item for x, strips in columns for item in moved(stacked(strips), x, 0)],
        links=tuple(
            (rect._replace(x=x, y=top), name)
            for x, strips in columns
            for strip, top in zip(strips, tops_of(strips), strict=True)
            for rect, name in strip.links
        ),
    )
