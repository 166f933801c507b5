"""How much room boxes ask for."""

from collections.abc import Callable, Sequence
from itertools import cycle
from math import inf

from printkit.layout.boxes.attributes import Share
from printkit.layout.boxes.boxes import Box
from printkit.layout.boxes.flex import flex_grow, flex_shrink, shrink_largest_first
from printkit.layout.boxes.spec import Length
from printkit.layout.boxes.text_fit import FULL, SLACK, FittedText, zoomed


def resolve(length: Length, whole: float | None) -> float | None:
    """A length in points. A share of an unknown whole is unknown."""
    if isinstance(length, Share):
        return None if whole is None or whole == inf else length.of * whole
    return length


def _within(size: float, least: Length, most: Length, whole: float | None) -> float:
    if most is not None and (limit := resolve(most, whole)) is not None:
        size = min(size, limit)
    floor = (least and resolve(least, whole)) or 0.0
    return size if size > floor else floor


class Ruler:
    """`text_of` shapes a text box; `aspect_of` gives the proportions of an image or an icon."""

    def __init__(self, text_of: Callable[[Box], FittedText], aspect_of: Callable[[Box], float]) -> None:
        self.text_of, self._aspect_of = text_of, aspect_of
        self._rows: dict[tuple[object, ...], list[float]] = {}
        self.flowed_heights: dict[Box, float] = {}
        """For texts that have to run round an obstacle, at full size."""
        self.has_measured = False
        """Set whenever an answer may have depended on what a box holds."""

    def own_width(self, box: Box, room: float | None, height: float | None) -> float | None:
        """The width that the template fixes, given the parent's inner size; else None."""
        spec = box.spec
        width = None if spec.width is None else resolve(spec.width, room)
        if width is None and spec.aspect and (own := resolve(spec.height, height)) is not None:
            width = own * spec.aspect
        return width if width is None else _within(width, spec.min_width, spec.max_width, room)

    def width_in(self, box: Box, room: float, height: float | None, zoom: int, stretch: bool) -> float:
        spec = box.spec
        if stretch and spec.has_free_width and room > spec.margin_x:
            return room - spec.margin_x
        width = self.own_width(box, room, height)
        if width is not None:
            return width
        width = room - spec.margin_x
        if not stretch and (spec.tag != "space" or spec.at is None or not spec.fill):
            width = min(width, self.wanted_width(box, zoom, height=height))
        return _within(width, spec.min_width, spec.max_width, room)

    def height_in(self, box: Box, width: float, room: float | None, zoom: int, tight: bool = False) -> float:
        """The height at this width. If `tight`, boxes that may give way have done so."""
        spec = box.spec
        height = None if spec.height is None else resolve(spec.height, room)
        if height is None and spec.aspect:
            height = width / spec.aspect
        if height is None:
            self.has_measured = True
            key = width, zoom, tight
            height = box.heights.get(key)
            if height is None:
                height = box.heights[key] = (
                    self._upright_width(box, zoom, tight)
                    if spec.is_sideways
                    else self._upright_height(box, width, zoom, tight)
                )
            if self.flowed_heights and not tight:
                height = self.flowed_heights.get(box, height)
        elif tight and spec.min_height is not None:
            height = 0.0
        if spec.min_height is None and spec.max_height is None:
            return height
        return _within(height, spec.min_height, spec.max_height, room)

    def wanted_width(self, box: Box, zoom: int, least: bool = False, height: float | None = None) -> float:
        """The width with no line wrapped or, if `least`, with every line wrapped."""
        spec, self.has_measured = box.spec, True
        if spec.has_free_width and spec.tag == "text" and spec.height is None and not spec.is_sideways:
            return self._upright_width(box, zoom, least)
        width = self.own_width(box, None, height)
        if width is not None:
            return width
        own_height = resolve(spec.height, height)
        if spec.is_sideways:
            width = self._upright_height(box, inf if own_height is None else own_height, zoom, False)
        elif spec.tag in ("icon", "image") and own_height is not None:
            width = (own_height - spec.padding_y) * self._aspect_of(box) + spec.padding_x
        else:
            width = self._upright_width(box, zoom if own_height is None else FULL, least)
        return _within(width, spec.min_width, spec.max_width, None)

    def _upright_width(self, box: Box, zoom: int, least: bool) -> float:
        if (zoom, least) in box.widths:
            return box.widths[zoom, least]
        spec = box.spec
        if spec.tag == "text":
            paragraph = self.text_of(box).paragraph
            width = (paragraph.widest if least else paragraph.width) * zoomed(spec.style.size, zoom)
        elif spec.tag == "icon":
            width = zoomed(spec.style.size, zoom) * self._aspect_of(box)
        elif spec.tag == "image":
            width = 0.0 if least else (resolve(spec.min_height, None) or 0.0) * self._aspect_of(box)
        else:
            height = resolve(spec.height, None)
            inner = None if height is None else height - spec.padding_y
            widths = [
                self.wanted_width(child, zoom, least, inner) + child.spec.margin_x for child in box.flow
            ]
            if spec.tag == "row" and not (least and spec.wrap):
                width = sum(widths) + spec.gap * max(len(widths) - 1, 0)
            elif spec.tag == "table" and widths:
                columns = min(spec.columns, len(widths))
                width = sum([max(widths[n :: spec.columns]) for n in range(columns)]) + spec.gap * (
                    columns - 1
                )
            elif spec.tag == "grid":
                width = (max(widths, default=0.0) + spec.gap) * spec.columns - spec.gap
            else:
                width = max(widths, default=0.0)
        box.widths[zoom, least] = width + spec.padding_x
        return width + spec.padding_x

    def _upright_height(self, box: Box, width: float, zoom: int, tight: bool) -> float:
        spec = box.spec
        tag, flow = spec.tag, box.flow
        room = max(0.0, (self._upright_width(box, zoom, False) if width == inf else width) - spec.padding_x)
        if tag == "text":
            height = (box.text or self.text_of(box)).height(room, zoom)
        elif tag == "icon":
            height = zoomed(spec.style.size, zoom) if spec.width is None else room / self._aspect_of(box)
        elif tag == "image":
            height = 0.0 if tight or spec.grow_down else room / self._aspect_of(box)
        elif not flow:
            height = 0.0
        elif tag == "table":
            heights = self.table_heights(box, self.table_widths(box, room, zoom), zoom, tight)
            height = sum(heights) + spec.gap * (len(heights) - 1)
        elif tag == "row":
            lines = self.row_lines(box, room, zoom)
            height = sum([self.row_height(line, spec.gap, room, zoom, tight) for line in lines])
            height += spec.gap * (len(lines) - 1)
        else:
            if tag == "grid":
                room = max(0.0, (room + spec.gap) / spec.columns - spec.gap)
            heights = []
            for child in flow:
                stretch = (child.spec.own_align or spec.align) == "stretch"
                child_width = self.width_in(child, room, None, zoom, stretch)
                heights.append(self.height_in(child, child_width, None, zoom, tight) + child.spec.margin_y)
            if tag == "grid":
                height = (max(heights) + spec.gap) * -(-len(flow) // spec.columns) - spec.gap
            else:
                height = max(heights) if tag == "stack" else sum(heights) + spec.gap * (len(flow) - 1)
        return height + spec.padding_y

    def table_widths(self, table: Box, room: float, zoom: int) -> list[float]:
        """Each column is as wide as its cells want. Spare room goes to those that grow, or else to all."""
        spec = table.spec
        columns = [table.flow[n :: spec.columns] for n in range(min(spec.columns, len(table.flow)))]
        least, wanted = (
            [max([self.wanted_width(c, zoom, tight) + c.spec.margin_x for c in cells]) for cells in columns]
            for tight in (True, False)
        )
        room = max(0.0, room - spec.gap * (len(columns) - 1))
        if sum(least) > room:
            return flex_shrink(least, [0.0] * len(least), room)
        if sum(wanted) > room:
            return shrink_largest_first(wanted, least, room)
        weights = [max([cell.spec.grow_across for cell in cells]) for cells in columns]
        weights = weights if any(weights) else [1.0] * len(columns)
        spare = (room - sum(wanted)) / sum(weights)
        return [width + spare * weight for width, weight in zip(wanted, weights, strict=True)]

    def table_heights(self, table: Box, widths: Sequence[float], zoom: int, tight: bool) -> list[float]:
        needs = [
            self.height_in(cell, self.width_in(cell, width, None, zoom, True), None, zoom, tight)
            + cell.spec.margin_y
            for cell, width in zip(table.flow, cycle(widths))
        ]
        return [max(needs[start : start + len(widths)]) for start in range(0, len(needs), len(widths))]

    def row_lines(self, row: Box, room: float, zoom: int) -> list[Sequence[Box]]:
        if not row.spec.wrap:
            return [row.flow]
        lines: list[list[Box]] = []
        used = inf
        for child in row.flow:
            width = self.width_in(child, room, None, zoom, False) + child.spec.margin_x
            used += row.spec.gap + width
            if used > room + SLACK:
                lines.append([])
                used = width
            lines[-1].append(child)
        return list(lines)

    def row_height(self, line: Sequence[Box], gap: float, room: float, zoom: int, tight: bool) -> float:
        widths = self.row_widths(line, gap, room, None, zoom)
        return max(
            [
                self.height_in(child, width, None, zoom, tight) + child.spec.margin_y
                for child, width in zip(line, widths, strict=True)
            ]
        )

    def row_widths(
        self, line: Sequence[Box], gap: float, room: float, height: float | None, zoom: int
    ) -> list[float]:
        key = gap, room, zoom, *line
        if (
            height is None or True not in [child.spec.needs_row_height for child in line]
        ) and key in self._rows:
            self.has_measured = True
            return self._rows[key]
        widths = self._row_widths(line, gap, room, height, zoom)
        if height is None:
            self._rows[key] = widths
        return widths

    def _row_widths(
        self, line: Sequence[Box], gap: float, room: float, height: float | None, zoom: int
    ) -> list[float]:
        free = room - gap * (len(line) - 1)
        wanted, fixed, weights = [], [], []
        for child in line:
            spec = child.spec
            own = self.own_width(child, room, height)
            if own is None and spec.aspect and height is not None and not spec.grow_across:
                own = (height - spec.margin_y) * spec.aspect
            if own is None:
                width = self.wanted_width(child, zoom, bool(spec.grow_across), height)
                wanted.append(_within(width, spec.min_width, spec.max_width, room))
            else:
                wanted.append(own)
            fixed.append(own is not None)
            weights.append(spec.grow_across)
            free -= spec.margin_x
        if sum(wanted) <= free + SLACK:
            if not any(weights):
                return wanted
            return flex_grow(
                wanted, weights, [resolve(child.spec.max_width, room) or inf for child in line], free
            )
        least = [
            width if is_fixed else min(width, self.wanted_width(child, zoom, True, height))
            for child, width, is_fixed in zip(line, wanted, fixed, strict=True)
        ]
        if sum(least) <= free:
            return shrink_largest_first(wanted, least, free)
        floor = [width if is_fixed else 0.0 for width, is_fixed in zip(least, fixed, strict=True)]
        return flex_shrink(least, floor, free)
