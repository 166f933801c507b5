"""Text that is more than a run of paragraphs: list items, rules and tables, in columns or round obstacles.

All of it comes out as ordinary lines. Lines that stand side by side step back up with a negative `after`.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from printkit.base.richtext import Span
from printkit.layout.text.paragraph import Line, Paragraph, TypedLine, height_of, scale_of
from printkit.scene.geometry import Rect

_NO_WORDS = TypedLine([])
_MARKER_GAP, _LEAST_INDENT = 0.35, 0.8
_RULE_ROOM, _ROW_ROOM, _CELL_GAP = 0.8, 0.4, 1.0
_RULE_WEIGHT, _HAIRLINE = 0.06, 0.025
_NARROWEST_LINE = 3.0


class MarkedLine(NamedTuple):
    """One typed line. A list item's parts are its marker and its words; a table row's are its cells."""

    kind: str
    """A span's mark; empty for an ordinary line."""
    parts: Sequence[TypedLine]


def marked_lines_of(
    lines: Sequence[Sequence[Span]], shape: Callable[[Sequence[Span]], TypedLine]
) -> list[MarkedLine]:
    """An item or a rule starts a line of its own, also where none was typed."""
    blocks: list[MarkedLine] = []
    for spans in lines:
        parts: list[tuple[str, list[list[Span]]]] = [("", [[]])]
        for span in spans:
            if span.mark == "item":
                parts.append(("item", [[span._replace(text=span.text.strip(), mark="")], []]))
            elif span.mark == "rule":
                parts += [("rule", []), ("", [[]])]
            elif span.mark == "cell" and parts[-1][0] == "cell":
                parts[-1][1].append([])
            elif span.mark == "cell":
                parts.append(("cell", [[]]))
            elif parts[-1][1][-1] or (span := span if len(parts) == 1 else _without_lead(span)).text:
                parts[-1][1][-1].append(span)
        kept = [(kind, cells) for kind, cells in parts if kind or cells[0] or len(parts) == 1]
        blocks += [
            MarkedLine(kind, [shape(cell) if cell else _NO_WORDS for cell in cells]) for kind, cells in kept
        ]
    return blocks


def _without_lead(span: Span) -> Span:
    return span._replace(text=span.text.lstrip(" "))


def spacer(height: float, rule: float = 0.0) -> Line:
    line = Line(_NO_WORDS, 0, 0, 0.0, height, 0.0, True)
    line.rule = rule
    return line


class BlockParagraph(Paragraph):
    __slots__ = ("_blocks", "_indent")

    def __init__(self, paragraph: Paragraph, blocks: Sequence[MarkedLine] | None = None) -> None:
        """`paragraph` holds all the parts. Without `blocks`, each is an ordinary typed line."""
        for name in Paragraph.__slots__:
            setattr(self, name, getattr(paragraph, name))
        self._blocks = blocks or [MarkedLine("", [typed_line]) for typed_line in self._shaped_lines]
        self.typed_lines = len(self._blocks)
        markers = [_width(block.parts[0]) for block in self._blocks if block.kind == "item"]
        self._indent = max(_LEAST_INDENT, max(markers) + _MARKER_GAP) if markers else 0.0
        self.width, self.widest = self.width + self._indent, self.widest + self._indent
        for kind, rows in groupby(self._blocks, lambda block: block.kind):
            if kind == "cell":
                least, wanted = _column_widths(list(rows))
                gaps = _CELL_GAP * (len(least) - 1)
                self.width, self.widest = (
                    max(self.width, sum(wanted) + gaps),
                    max(self.widest, sum(least) + gaps),
                )

    def wrap(self, limit: float, obstacles: Sequence[Rect] = ()) -> list[Line]:
        """Lines no wider than `limit` that keep clear of the obstacles, measured from the top left."""
        lines: list[Line] = []
        for is_table, group in groupby(enumerate(self._blocks), self._is_in_table):
            blocks = [block for _, block in group]
            if is_table:
                lines += self._table(blocks, limit, obstacles, _end_of(lines))
                continue
            for block in blocks:
                top = _end_of(lines) if obstacles else 0.0
                if block.kind == "rule":
                    lines.append(_fitted(spacer(_RULE_ROOM, _RULE_WEIGHT), limit, obstacles, top))
                elif block.kind == "item":
                    lines += self._item(block, limit, obstacles, top)
                else:
                    lines += self._flowed(block.parts[0], limit, obstacles, top)
        return lines

    def _is_in_table(self, numbered: tuple[int, MarkedLine]) -> bool:
        """A rule between two rows belongs to their table, as under its header."""
        index, block = numbered
        around = [other.kind for other in self._blocks[max(0, index - 1) : index + 2]]
        return block.kind == "cell" or around == ["cell", "rule", "cell"]

    def _flowed(
        self, typed_line: TypedLine, limit: float, obstacles: Sequence[Rect], top: float, indent: float = 0.0
    ) -> list[Line]:
        """`indent` is on the side where the line starts."""
        before, after = (0.0, indent) if typed_line.right_to_left else (indent, 0.0)
        lines: list[Line] = []
        count, start = len(typed_line.chunks), 0
        while start < count and any(obstacle.bottom > top for obstacle in obstacles):
            height = self.style.leading * scale_of(typed_line.chunks[start:])
            left, right = _insets(limit, obstacles, top, height)
            room = limit - left - right - indent
            if (left or right) and room < max(
                typed_line.chunks[start].width, min(_NARROWEST_LINE, limit / 2)
            ):
                lines.append(spacer(height / 4))
            elif room < typed_line.chunks[start].width:
                parts = self.lines_of(TypedLine(typed_line.chunks[start : start + 1]), room)[
                    0
                ].typed_line.chunks
                if len(parts) == 1:
                    break
                chunks = [*parts, *typed_line.chunks[start + 1 :]]
                typed_line = TypedLine(chunks, typed_line.right_to_left, typed_line.is_mixed)
                count, start = len(chunks), 0
                continue
            else:
                end = bisect_right(typed_line.ends, typed_line.starts[start] + room, start + 1)
                width, is_last = typed_line.ends[end - 1] - typed_line.starts[start], end == count
                lines.append(
                    Line(typed_line, start, end, width, height, self.style.spacing * is_last, is_last)
                )
                lines[-1].insets, start = (left + before, right + after), end
            top += lines[-1].height
        if start < count or not count:
            rest = (
                TypedLine(typed_line.chunks[start:], typed_line.right_to_left, typed_line.is_mixed)
                if start
                else typed_line
            )
            for line in self.lines_of(rest, max(0.0, limit - indent)):
                line.insets = before, after
                lines.append(line)
        return lines

    def _item(self, block: MarkedLine, limit: float, obstacles: Sequence[Rect], top: float) -> list[Line]:
        marker, words = block.parts
        lines = self._flowed(words, limit, obstacles, top, self._indent)
        for line in lines:
            line.align = "start"
        index = next((index for index, line in enumerate(lines) if line.end), None)
        if index is not None:
            first, width = lines[index], _width(marker)
            mark = Line(marker, 0, len(marker.chunks), width, first.height, -first.height, True)
            left = (
                limit - first.insets[1] + _MARKER_GAP
                if words.right_to_left
                else first.insets[0] - _MARKER_GAP - width
            )
            mark.insets, mark.align = (left, limit - left - width), "left"
            lines.insert(index, mark)
        return lines

    def _table(
        self, blocks: Sequence[MarkedLine], limit: float, obstacles: Sequence[Rect], top: float
    ) -> Iterator[Line]:
        # A table keeps one width, so it stays clear of every obstacle that it could reach.
        left, right = _insets(limit, obstacles, top, len(blocks) * 2 * self.style.leading)
        least, wanted = _column_widths([block for block in blocks if block.kind == "cell"])
        widths = _shared(least, wanted, max(0.0, limit - left - right - _CELL_GAP * (len(least) - 1)))
        for before, block in zip((None, *blocks), blocks, strict=False):
            if block.kind == "rule" or (before and before.kind == "cell"):
                rule = spacer(_ROW_ROOM, _RULE_WEIGHT if block.kind == "rule" else _HAIRLINE)
                rule.insets = left, right
                yield rule
            cells, x = [], left
            for typed_line, width in zip(block.parts, widths, strict=False):
                cells.append(self.lines_of(typed_line, width))
                for line in cells[-1]:
                    line.insets, line.align, line.after = (x, limit - x - width), "start", 0.0
                    line.is_cell = True
                x += width + _CELL_GAP
            yield from side_by_side(cells)
        yield spacer(self.style.spacing)


def side_by_side(stacks: Sequence[Sequence[Line]]) -> list[Line]:
    """The stacks of lines, all starting at the same height."""
    lines: list[Line] = []
    for stack in filter(None, stacks):
        lines += [*stack, spacer(-height_of(stack) - stack[-1].after)]
    return [*lines, spacer(max(map(height_of, stacks)))] if lines else []


def in_columns(lines: list[Line], count: int, width: float, gap: float) -> list[Line]:
    """Lines that are `width` wide, shared as evenly as can be among columns."""
    # A column may end only where nothing stands beside the line: not inside a table's row, or after a marker.
    groups: list[list[Line]] = [[]]
    for index, line in enumerate(lines):
        groups[-1].append(line)
        is_in_row = line.is_cell or line.height < 0
        if line.after >= 0 and not is_in_row and index + 1 < len(lines):
            groups.append([])
    heights = [_end_of(group) for group in groups]
    columns: list[list[Line]] = [[] for _ in range(count)]
    index, filled, share = 0, 0.0, sum(heights) / count
    for group, height in zip(groups, heights, strict=True):
        if filled >= share * (index + 1) - 0.25 * height and index + 1 < count:
            index += 1
        for line in group:
            left, right = line.insets
            line.insets = left + index * (width + gap), right + (count - 1 - index) * (width + gap)
        columns[index] += group
        filled += height
    return side_by_side(columns)


def _end_of(lines: Sequence[Line]) -> float:
    return height_of(lines) + lines[-1].after if lines else 0.0


def _width(typed_line: TypedLine) -> float:
    return typed_line.ends[-1] if typed_line.ends else 0.0


def _insets(limit: float, obstacles: Sequence[Rect], top: float, height: float) -> tuple[float, float]:
    """How far a line at this height keeps from the left and the right. It takes an obstacle's wider side."""
    left = right = 0.0
    for box in obstacles:
        if box.y < top + height and top < box.bottom:
            if box.x < limit - box.right:
                left = max(left, box.right)
            else:
                right = max(right, limit - box.x)
    return left, right


def _fitted(line: Line, limit: float, obstacles: Sequence[Rect], top: float) -> Line:
    line.insets = _insets(limit, obstacles, top, line.height)
    return line


def _column_widths(rows: Sequence[MarkedLine]) -> tuple[list[float], list[float]]:
    """The least and the wanted width of each column."""
    columns = list(zip_longest(*(row.parts for row in rows), fillvalue=_NO_WORDS))
    return [max(cell.widest for cell in cells) for cells in columns], [
        max(map(_width, cells)) for cells in columns
    ]


def _shared(least: Sequence[float], wanted: Sequence[float], room: float) -> list[float]:
    if sum(least) >= room:
        return [width * room / (sum(least) or 1) for width in least]
    if sum(wanted) <= room:
        return [width + (room - sum(wanted)) / len(wanted) for width in wanted]
    share = (room - sum(least)) / (sum(wanted) - sum(least))
    return [low + (high - low) * share for low, high in zip(least, wanted, strict=True)]
