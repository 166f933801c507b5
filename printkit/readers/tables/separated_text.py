"""Cuts a text into rows and cells.

The csv module is of no use here: it eats the quotes of `"Extra" Life`, lets one unclosed quote swallow the
rows below it, and cannot say where a cell was.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from printkit.base.positions import Position
from printkit.documents.text_places import TextLines
from printkit.documents.writers.table import CellSpan
from printkit.readers.grid import Row, clean

_BLANK_LINES = re.compile("\n+")


@cache
def _patterns(separator: str) -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    """A well quoted cell, one whose inner quotes are not doubled, and a bare one."""
    mark = re.escape(separator)
    end = rf" *(?={mark}|\n|\Z)"
    inner = rf'(?:[^"\n{mark}]|{mark}(?! *"))*+'
    return (
        re.compile(rf' *"((?:[^"]++|"")*+)"{end}'),
        re.compile(rf' *"({inner}(?:"{inner}"{inner}){{1,20}}?)"{end}'),
        re.compile(rf"[^{mark}\n]*"),
    )


@dataclass(frozen=True)
class SeparatedText(TextLines):
    """A file's text under one separator."""

    separator: str
    start: int = 0
    has_quoting: bool = True

    def fields(self, offset: int) -> Iterator[CellSpan]:
        """The cells of the row that starts at `offset`."""
        quoted, sloppy, bare = _patterns(self.separator)
        is_tabs = self.separator == "\t"
        while True:
            match = quoted.match(self.text, offset) if self.has_quoting else None
            # A cell has tabs or several lines; with both, it is rows between two unrelated quotes.
            if match and not (is_tabs and "\t" in match[1] and "\n" in match[1]):
                yield CellSpan(match[1].replace('""', '"'), *match.span(1), True)
            elif self.has_quoting and not is_tabs and (match := sloppy.match(self.text, offset)):
                yield CellSpan(match[1].replace('\\"', '"'), *match.span(1), True)
            else:
                match = bare.match(self.text, offset)
                assert match
                yield CellSpan(match[0], *match.span())
            offset = match.end() + 1
            if self.text[offset - 1 : offset] != self.separator:
                return

    def rows(self) -> Iterator[Row]:
        """The rows that hold something, with their cells as typed."""
        text, offset, number = self.text, self.start, 0
        while offset < len(text):
            if blank := _BLANK_LINES.match(text, offset):
                number, offset = number + len(blank[0]), blank.end()
            end = _line_end(text, offset)
            line = text[offset:end]
            if self.has_quoting and '"' in line:
                cells, width, end = self._quoted_row(offset, line)
            else:
                cells, width = (
                    line.rstrip(self.separator).split(self.separator),
                    line.count(self.separator) + 1,
                )
            number += 1
            if "".join(cells).strip():
                yield Row(number, cells, offset, width)
            offset = end + 1

    def _quoted_row(self, offset: int, line: str) -> tuple[list[str], int, int]:
        """A row's cells, its width and its end."""
        last, end = offset + len(line.rstrip(self.separator)), offset + len(line)
        cells = []
        for field in self.fields(offset):
            cells.append(field.text)
            if last <= field.end + field.is_quoted and field.end <= end:
                return cells, len(cells) + end - last, end
        return cells, len(cells), _line_end(self.text, field.end)

    def rest(self, row: Row, column: int) -> str:
        cells = [field.text for field in self.fields(row.offset)][column:]
        return clean(self.separator.join(cells).rstrip(self.separator))

    def find(self, row: Row, column: int, words: str | None, occurrence: int) -> Position:
        field = next(islice(self.fields(row.offset), column, None), None)
        if field is None:
            return Position(None, self.place(row.offset)[0])
        return Position(None, *self.find_words(field.start, field.end, words, occurrence))


def _line_end(text: str, offset: int) -> int:
    end = text.find("\n", offset)
    return len(text) if end < 0 else end
