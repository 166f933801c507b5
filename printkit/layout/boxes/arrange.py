"""Gives each box inside another its place, and the zoom of its text."""

import math
from collections.abc import Sequence
from itertools import accumulate
from math import inf

from printkit.layout.boxes.attributes import PLACES
from printkit.layout.boxes.boxes import Box
from printkit.layout.boxes.flex import SHARE_BEFORE, flex_grow, flex_shrink, spacing
from printkit.layout.boxes.measure import Ruler, resolve
from printkit.layout.boxes.text_fit import FULL, LEAST, SLACK, largest

Slot = tuple[float, float, float, float, int]
"""x, y, width, height and zoom."""
# Growing boxes shrink their text this far before the rest of their column follows.
_ALONE_UNTIL = 0.7


def arrange(ruler: Ruler, box: Box, x: float, y: float, width: float, height: float, zoom: int) -> list[Slot]:
    """A slot for each box in the flow of `box`, whose inner area is given."""
    tag = box.spec.tag
    if tag == "row":
        return _rows(ruler, box, x, y, width, height, zoom)
    if tag == "stack":
        return [_in_cell(ruler, child, box.spec.align, x, y, width, height, zoom) for child in box.flow]
    if tag == "table":
        return table_rows(ruler, box, x, y, width, height, zoom)[1]
    if tag == "grid":
        return _grid(ruler, box, x, y, width, height, zoom)
    return _column(ruler, box, x, y, width, height, zoom)


def positioned_slot(ruler: Ruler, box: Box, x: float, y: float, width: float, height: float) -> Slot:
    """The slot of a box with `at`, in its parent's whole area."""
    spec = box.spec
    down, across = divmod(PLACES.index(spec.at or "top-left"), 3)
    inwards_x, inwards_y = resolve(spec.x, width) or 0.0, resolve(spec.y, height) or 0.0
    room = width if spec.width is not None or spec.tag == "icon" else width - max(inwards_x, 0.0)
    own_width = ruler.width_in(box, room, height, FULL, spec.tag == "image" and spec.height is None)
    own_height = ruler.height_in(box, own_width, height, FULL)
    if spec.height is None and not spec.aspect and spec.tag != "icon":
        most = height - max(inwards_y, 0.0) - spec.margin_y
        own_height = most if spec.tag in ("image", "space") else min(own_height, most)
    x += (width - own_width - spec.margin_x) * across / 2 + (-inwards_x if across == 2 else inwards_x)
    y += (height - own_height - spec.margin_y) * down / 2 + (-inwards_y if down == 2 else inwards_y)
    return x + spec.margin[3], y + spec.margin[0], own_width, max(own_height, 0.0), FULL


def _column(ruler: Ruler, box: Box, x: float, y: float, width: float, height: float, zoom: int) -> list[Slot]:
    spec, flow = box.spec, box.flow
    room = height - spec.gap * (len(flow) - 1)
    widths, heights, weights = [], [], []
    filler = _filler(flow)
    for child in flow:
        own = child.spec
        child_width = ruler.width_in(child, width, height, zoom, (own.own_align or spec.align) == "stretch")
        widths.append(child_width)
        heights.append(0.0 if child is filler else ruler.height_in(child, child_width, height, zoom))
        weights.append(own.grow_down)
        room -= own.margin_y
    if sum(heights) > room + SLACK:
        heights, zoom = _crowded(ruler, flow, widths, heights, height, room, zoom)
    if any(weights) and sum(heights) < room:
        heights = flex_grow(heights, weights, [resolve(c.spec.max_height, height) or inf for c in flow], room)
    before, between = spacing(spec.justify, room - sum(heights), len(flow))
    y += before
    slots = []
    for child, child_width, child_height in zip(flow, widths, heights, strict=True):
        own = child.spec
        left = x + own.margin[3] + (width - own.margin_x - child_width) * _share(child, spec.align)
        slots.append((left, y + own.margin[0], child_width, child_height, zoom))
        y += child_height + own.margin_y + spec.gap + between
    return slots


def _filler(flow: Sequence[Box]) -> Box | None:
    """The one box that takes the rest of a column whose other boxes are rigid. It need not be measured."""
    pliant = [child for child in flow if not child.spec.is_rigid]
    return pliant[0] if len(pliant) == 1 and pliant[0].spec.only_grows else None


def _crowded(
    ruler: Ruler,
    flow: Sequence[Box],
    widths: list[float],
    loose: list[float],
    height: float,
    room: float,
    zoom: int,
) -> tuple[list[float], int]:
    """Heights for a column that wants more than it has, and the zoom of the boxes that do not grow."""

    def following(leading: int) -> int:
        return min(zoom, math.ceil(leading / _ALONE_UNTIL))

    def tight(leading: int) -> list[float]:
        others = following(leading)
        return [
            ruler.height_in(child, width, height, leading if child.spec.grow_down else others, True)
            for child, width in zip(flow, widths, strict=True)
        ]

    least = tight(zoom)
    if sum(least) <= room + SLACK:
        return flex_shrink(loose, least, room), zoom
    leading = math.floor(zoom * _ALONE_UNTIL)
    # A lone growing box takes what the others leave, and finds its own zoom inside.
    if sum(1 for child in flow if child.spec.grow_down) != 1 or sum(tight(leading)) > room + SLACK:
        leading = largest(min(LEAST, zoom), zoom - 1, lambda tried: sum(tight(tried)) <= room + SLACK)
    least = tight(leading)
    if sum(least) > room + SLACK:
        # Nothing helps. Squeezed boxes report their own overflow, and so name the text at fault.
        cap = max(least)
        floor = [
            0.0 if child.spec.height is None and (size == cap or size > room / 2) else size
            for child, size in zip(flow, least, strict=True)
        ]
        if sum(floor) > room:
            floor = [0.0 if c.spec.height is None else size for c, size in zip(flow, least, strict=True)]
        least = flex_shrink(least, floor, room)
    return least, following(leading)


def _rows(ruler: Ruler, box: Box, x: float, y: float, width: float, height: float, zoom: int) -> list[Slot]:
    gap = box.spec.gap
    if not box.spec.wrap:
        return _row(ruler, box, box.flow, x, y, width, height, zoom)

    def heights_at(zoom: int) -> list[float]:
        return [ruler.row_height(line, gap, width, zoom, False) for line in ruler.row_lines(box, width, zoom)]

    def excess(heights: list[float]) -> float:
        return sum(heights) + gap * (len(heights) - 1) - height

    heights = heights_at(zoom)
    if excess(heights) > SLACK:
        zoom = largest(min(LEAST, zoom), zoom, lambda tried: excess(heights_at(tried)) <= SLACK)
        heights = heights_at(zoom)
        heights = flex_shrink(heights, [0.0] * len(heights), sum(heights) - excess(heights))
    slots = []
    for line, line_height in zip(ruler.row_lines(box, width, zoom), heights, strict=True):
        slots += _row(ruler, box, line, x, y, width, line_height, zoom)
        y += line_height + gap
    return slots


def _row(
    ruler: Ruler, box: Box, line: Sequence[Box], x: float, y: float, width: float, height: float, zoom: int
) -> list[Slot]:
    spec = box.spec
    widths = ruler.row_widths(line, spec.gap, width, height, zoom)
    spare = width - sum(widths) - spec.gap * (len(line) - 1) - sum([child.spec.margin_x for child in line])
    before, between = spacing(spec.justify, spare, len(line))
    x += before
    slots = []
    for child, child_width in zip(line, widths, strict=True):
        own = child.spec
        stretch = (own.own_align or spec.align) == "stretch" or own.tag == "image"
        child_height = _height_across(ruler, child, child_width, height, zoom, stretch)
        top = y + own.margin[0] + (height - own.margin_y - child_height) * _share(child, spec.align)
        slots.append((x + own.margin[3], top, child_width, child_height, zoom))
        x += child_width + own.margin_x + spec.gap + between
    return slots


def _grid(ruler: Ruler, box: Box, x: float, y: float, width: float, height: float, zoom: int) -> list[Slot]:
    spec = box.spec
    step_x, step_y = (
        (width + spec.gap) / spec.columns,
        (height + spec.gap) / -(-len(box.flow) // spec.columns),
    )
    cell = max(0.0, step_x - spec.gap), max(0.0, step_y - spec.gap)
    places = (divmod(index, spec.columns) for index in range(len(box.flow)))
    return [
        _in_cell(ruler, child, spec.align, x + column * step_x, y + row * step_y, *cell, zoom)
        for child, (row, column) in zip(box.flow, places, strict=True)
    ]


def table_rows(
    ruler: Ruler, box: Box, x: float, y: float, width: float, height: float, zoom: int
) -> tuple[list[tuple[float, float]], list[Slot]]:
    """The top and the height of each row, and the slots of the cells."""
    if not box.flow:
        return [], []
    gap = box.spec.gap

    def measured(tried: int) -> tuple[list[float], list[float], float]:
        widths = ruler.table_widths(box, width, tried)
        heights = ruler.table_heights(box, widths, tried, False)
        return widths, heights, height - gap * (len(heights) - 1) - sum(heights)

    if measured(zoom)[2] < -SLACK:
        zoom = largest(min(LEAST, zoom), zoom, lambda tried: measured(tried)[2] >= -SLACK)
    widths, heights, spare = measured(zoom)
    heights = [max(0.0, own + spare / len(heights)) for own in heights]
    lefts = list(accumulate((own + gap for own in widths), initial=x))
    rows = list(zip(accumulate((own + gap for own in heights), initial=y), heights, strict=False))
    slots = []
    for index, cell in enumerate(box.flow):
        row, column = divmod(index, len(widths))
        top, row_height = rows[row]
        slots.append(
            _in_cell(ruler, cell, box.spec.align, lefts[column], top, widths[column], row_height, zoom)
        )
    return rows, slots


def _in_cell(
    ruler: Ruler, box: Box, align: str, x: float, y: float, width: float, height: float, zoom: int
) -> Slot:
    """A box that fills its cell, in each direction in which it has no size of its own."""
    spec = box.spec
    fills = (spec.tag != "icon" or spec.grows) and spec.own_align in (None, "stretch")
    own_width = ruler.width_in(box, width, height, zoom, fills)
    if spec.aspect and spec.width is None and spec.height is None:
        own_width = min(own_width, (height - spec.margin_y) * spec.aspect)
    own_height = _height_across(ruler, box, own_width, height, zoom, fills)
    align = spec.own_align or align
    share = 0.5 if align == "stretch" else SHARE_BEFORE[align]
    x += spec.margin[3] + (width - spec.margin_x - own_width) * share
    y += spec.margin[0] + (height - spec.margin_y - own_height) * share
    return x, y, own_width, own_height, zoom


def _height_across(ruler: Ruler, box: Box, width: float, room: float, zoom: int, stretch: bool) -> float:
    spec = box.spec
    most = max(0.0, room - spec.margin_y)
    if spec.height is not None or spec.aspect:
        height = ruler.height_in(box, width, room, zoom)
        return height if height <= most else max(most, ruler.height_in(box, width, room, zoom, True))
    if stretch:
        return min(most, resolve(spec.max_height, room) or inf)
    return min(most, ruler.height_in(box, width, room, zoom))


def _share(box: Box, align: str) -> float:
    align = box.spec.own_align or align
    return 0.5 if align == "stretch" and box.spec.tag == "icon" else SHARE_BEFORE[align]
