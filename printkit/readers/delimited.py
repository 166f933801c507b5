"""Reads CSV and TSV.

The csv module is of no use here: it eats the quotes of `"Extra" Life`, lets one unclosed quote swallow the
rows below it, and cannot say where a cell was.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from printkit.base.findings import Findings
from printkit.base.positions import Position
from printkit.readers.grid import (
    ERROR_VALUE,
    MADE_A_DATE,
    MAX_CELLS,
    MAX_ROWS,
    Grid,
    Row,
    clean,
    too_many_cells,
    too_many_rows,
)
from printkit.readers.text_places import TextLines
from printkit.readers.vocabulary import header_weight

_SEPARATORS = {
    ",": "commas",
    ";": "semicolons",
    "\t": "tabs",
    "|": "bars",
    "，": "commas",
    "\0": "one column",
}
_ONE_COLUMN = "\0"  # never in a text file
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 40, 100_000
_OPENING = re.compile(r'(?:```\w*\n)?(?:"?sep=(.)"?[,;\t]*\n)?', re.IGNORECASE)
_BLANK_LINES = re.compile("\n+")
_RULE = re.compile(r":?-{2,}:?|```")
_SPOILT = re.compile(
    r"#(?:REF!|NAME\?|N/A|DIV/0!|VALUE!|NUM!|ERROR!)|\d\d?-(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
)
_SPOILT_SIGN = re.compile(r"#[A-Z]|-[ADFJMNOS]")
_EXCEL_TEXT = re.compile(r'="([^"]*)"')


class _Field(NamedTuple):
    text: str
    start: int
    end: int
    is_quoted: bool = False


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
class _Text(TextLines):
    """A file's text under one separator."""

    separator: str
    start: int = 0
    has_quoting: bool = True

    def fields(self, offset: int) -> Iterator[_Field]:
        """The cells of the row that starts at `offset`."""
        quoted, sloppy, bare = _patterns(self.separator)
        is_tabs = self.separator == "\t"
        while True:
            match = quoted.match(self.text, offset) if self.has_quoting else None
            # A cell has tabs or several lines; with both, it is rows between two unrelated quotes.
            if match and not (is_tabs and "\t" in match[1] and "\n" in match[1]):
                yield _Field(match[1].replace('""', '"'), *match.span(1), True)
            elif self.has_quoting and not is_tabs and (match := sloppy.match(self.text, offset)):
                yield _Field(match[1].replace('\\"', '"'), *match.span(1), True)
            else:
                match = bare.match(self.text, offset)
                assert match
                yield _Field(match[0], *match.span())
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


def read_delimited(path: Path, text: str, encoding: str, findings: Findings, *, quoting: bool = True) -> Grid:
    """The grid of `text`. Without `quoting`, every quote in it is part of a cell."""
    opening = _OPENING.match(text)
    assert opening
    separator = opening[1] or _separator(text[opening.end() :][:_SAMPLE_CHARACTERS], path)
    source = _Text(text, separator, opening.end(), quoting)
    if separator == "\t" and quoting and '"' in text and not _tabs_are_quoted(source):
        source = replace(source, has_quoting=False)
    grid = Grid(path, [], f"{encoding}, {_SEPARATORS.get(separator, repr(separator))}", finder=source)
    size = 0
    for row in source.rows():
        size += len(row.cells)
        if size > MAX_CELLS or len(grid.rows) >= MAX_ROWS:
            raise too_many_cells(path) if size > MAX_CELLS else too_many_rows(path)
        grid.rows.append(row)
    grid.rows = [tidy for row in grid.rows if (tidy := _tidied(row, separator))]
    if _SPOILT_SIGN.search(text):
        _note_spoilt_cells(grid)
    if separator != "\t" and '"' in text:
        _warn_of_open_quotes(grid, source, findings)
    return grid


def _tidied(row: Row, separator: str) -> Row | None:
    """The row with clean cells; None for the rules and fences around a table pasted from Markdown."""
    cells = [clean(_unwrapped(cell) if cell[:2] == '="' else cell) for cell in row.cells]
    is_rule = (separator == "|" or cells == ["```"]) and all(map(_RULE.fullmatch, filter(None, cells)))
    if is_rule or not any(cells):
        return None
    return Row(row.number, cells, row.offset, row.width)


def _note_spoilt_cells(grid: Grid) -> None:
    for row in grid.rows:
        for column, cell in enumerate(row.cells):
            if _SPOILT.fullmatch(cell):
                grid.doubts[row.number, column] = ERROR_VALUE if cell[0] == "#" else MADE_A_DATE


def _unwrapped(cell: str) -> str:
    match = _EXCEL_TEXT.fullmatch(cell)
    return match[1] if match else cell


def _separator(sample: str, path: Path) -> str:
    """The one that gives a header of known words, or else the most even rows."""
    scores = {}
    for separator in _SEPARATORS:
        rows = list(islice(_Text(sample, separator).rows(), _SAMPLE_ROWS))
        if not rows:
            continue
        weights = [sum(header_weight(cell.strip()) for cell in row.cells[:200]) for row in rows]
        header = rows[weights.index(max(weights))]
        widths = Counter(row.width for row in rows)
        width, even_rows = widths.most_common(1)[0]
        evenness = even_rows / len(rows)
        if separator == _ONE_COLUMN:
            # Commas in a plain list of phrases separate nothing, even where most lines have one.
            scores[separator] = (min(weights[0], 1) * 1.5, 0.6, 1)
        elif max(weights) > 1 and len(header.cells) > 1:
            scores[separator] = (max(weights), evenness, width)
        elif width > 1 or (separator == "\t" and len(rows[0].cells) > 1):
            is_titled = weights[0] and len(rows[0].cells) == 1 and width > 2 and evenness > 0.7
            # Tabs and semicolons are rarer than commas inside a cell.
            rarity = {"\t": 0.4, ";": 0.1}.get(separator, 0)
            scores[separator] = (1.5 if is_titled else 0, evenness + rarity, width)
    return max(scores, key=scores.__getitem__, default="," if path.suffix.lower() == ".csv" else "\t")


def _tabs_are_quoted(source: _Text) -> bool:
    """Whether quotes around a cell are wrapping, as Excel writes them, or typed, as Google Sheets does."""
    fields = [field for row in islice(source.rows(), 5000) for field in source.fields(row.offset)]
    wrapped = [field.text for field in fields if field.is_quoted]
    if fields[0].is_quoted or any(mark in text for text in wrapped for mark in '"\n\t'):
        return True
    bare = [field.text for field in fields if not field.is_quoted]
    if any('"' in text for text in bare):
        return False
    return all("," in text or ";" in text for text in wrapped) or len(wrapped) >= len(bare)


def _warn_of_open_quotes(grid: Grid, source: _Text, findings: Findings) -> None:
    for row in grid.rows:
        for column, cell in enumerate(row.cells):
            if cell[:1] == '"' and cell.count('"') % 2:
                if not next(islice(source.fields(row.offset), column, None)).is_quoted:
                    message = (
                        "this cell opens a quote and does not close it, so it ends at the next separator"
                    )
                    hint = 'Close the quote, and write a quote inside a quoted cell as "".'
                    findings.warning("open-quote", message, grid.position(row, column), hint)
                break
