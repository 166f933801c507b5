"""Shaped text of no size yet, and its division into lines. Measures are in ems."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from operator import add, attrgetter

from printkit.layout.text.chunks import Chunk, split_to_fit
from printkit.layout.text.hyphenation import hyphenated_rows, widest_part
from printkit.layout.text.style import TextStyle

_BLANK_LINE = 0.5
_SLACK = 1e-6
_advance, _width = attrgetter("advance"), attrgetter("width")


class TypedLine:
    """The text between two typed line breaks."""

    __slots__ = ("chunks", "ends", "is_mixed", "right_to_left", "starts", "widest")

    def __init__(self, chunks: list[Chunk], right_to_left: bool = False, is_mixed: bool = False) -> None:
        self.chunks, self.right_to_left = chunks, right_to_left
        self.is_mixed = is_mixed
        """Whether any of it runs right to left."""
        widths: list[float] = list(map(_width, chunks))
        self.starts: list[float] = list(accumulate(map(_advance, chunks), initial=0.0))
        self.ends: list[float] = list(map(add, self.starts, widths))
        self.widest = max(widths) if widths else 0.0


class Line:
    __slots__ = (
        "after",
        "align",
        "end",
        "height",
        "insets",
        "is_cell",
        "is_last",
        "rule",
        "start",
        "typed_line",
        "width",
    )

    def __init__(
        self,
        typed_line: TypedLine,
        start: int,
        end: int,
        width: float,
        height: float,
        after: float,
        is_last: bool,
    ) -> None:
        self.typed_line = typed_line
        self.start = start
        self.end = end
        self.width = width
        self.height = height
        self.after = after
        """Room between this line and the next."""
        self.is_last = is_last
        """Whether a typed line break or the end of the text follows it."""
        self.insets = 0.0, 0.0
        """How much narrower than the text's box it is, on the left and on the right."""
        self.align = ""
        """Overrides the paragraph's."""
        self.rule = 0.0
        """The weight of a rule across its middle."""
        self.is_cell = False


class Paragraph:
    __slots__ = (
        "_dictionary",
        "_has_scales",
        "_shaped_lines",
        "cap_height",
        "style",
        "typed_lines",
        "widest",
        "width",
    )

    def __init__(
        self,
        shaped_lines: list[TypedLine],
        style: TextStyle,
        cap_height: float,
        has_scales: bool,
        dictionary: str | None = None,
    ) -> None:
        self._shaped_lines, self.style, self.cap_height = shaped_lines, style, cap_height
        self._has_scales, self._dictionary = has_scales, dictionary
        self.typed_lines = len(shaped_lines)
        self.width = self.widest = 0.0
        """With no line wrapped; and of the widest word."""
        for typed_line in shaped_lines:
            if typed_line.ends:
                self.width = typed_line.ends[-1] if typed_line.ends[-1] > self.width else self.width
                self.widest = typed_line.widest if typed_line.widest > self.widest else self.widest
        if dictionary:
            self.widest = widest_part(
                [chunk for typed_line in shaped_lines for chunk in typed_line.chunks], dictionary
            )

    def wrap(self, limit: float) -> list[Line]:
        """Lines no wider than `limit`, unless a single letter is."""
        if len(self._shaped_lines) == 1:
            return self.lines_of(self._shaped_lines[0], limit)
        return [line for typed_line in self._shaped_lines for line in self.lines_of(typed_line, limit)]

    def lines_of(self, typed_line: TypedLine, limit: float) -> list[Line]:
        limit += _SLACK
        leading, spacing = self.style.leading, self.style.spacing
        if not typed_line.chunks:
            return [Line(typed_line, 0, 0, 0.0, max(0.0, leading * _BLANK_LINE - spacing), 0.0, True)]
        if self._dictionary and typed_line.ends[-1] > limit and not typed_line.is_mixed:
            return self._hyphenated(typed_line, limit, self._dictionary)
        if typed_line.widest > limit:
            parts = [
                split_to_fit(chunk, limit) if chunk.width > limit else [chunk] for chunk in typed_line.chunks
            ]
            typed_line = TypedLine(
                [chunk for part in parts for chunk in part], typed_line.right_to_left, typed_line.is_mixed
            )
        starts, ends, start, lines = typed_line.starts, typed_line.ends, 0, []
        count = len(ends)
        while start < count:
            end = bisect_right(ends, starts[start] + limit, start + 1)
            height = leading * scale_of(typed_line.chunks[start:end]) if self._has_scales else leading
            after = spacing if end == count else 0.0
            lines.append(
                Line(typed_line, start, end, ends[end - 1] - starts[start], height, after, end == count)
            )
            start = end
        return lines

    def _hyphenated(self, typed_line: TypedLine, limit: float, dictionary: str) -> list[Line]:
        rows, lines = hyphenated_rows(typed_line.chunks, limit, dictionary), []
        for chunks in rows:
            row, is_last = TypedLine(chunks), chunks is rows[-1]
            height = self.style.leading * scale_of(chunks)
            after = self.style.spacing if is_last else 0.0
            lines.append(Line(row, 0, len(chunks), row.ends[-1], height, after, is_last))
        return lines


def scale_of(chunks: Sequence[Chunk]) -> float:
    return max((atom.run.scale for chunk in chunks for atom in chunk.atoms), default=1.0)


def height_of(lines: Sequence[Line]) -> float:
    height = after = 0.0
    for line in lines:
        height += after + line.height
        after = line.after
    return height
