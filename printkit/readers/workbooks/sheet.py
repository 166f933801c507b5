"""What the readers of XLSX, ODS and XLS share."""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Protocol
from xml.etree.ElementTree import Element, iterparse

from printkit.base.files.csv_guard import unguard_cell
from printkit.base.limits import MAX_FILE_BYTES, MEGABYTE, over_limit
from printkit.base.positions import Position
from printkit.base.richtext import RichText, Span
from printkit.readers.grid import (
    HIDDEN_ROW,
    MAX_CELLS,
    MAX_ROWS,
    Grid,
    Row,
    clean,
    too_many_cells,
    too_many_rows,
)
from printkit.readers.workbooks.number_format import general

_MOST_ELEMENTS_HELD = 1_000_000


class SheetName(NamedTuple):
    name: str
    is_hidden: bool = False


class Workbook(Protocol):
    sheets: list[SheetName]

    def grid(self, index: int) -> Grid: ...


class SheetBuilder:
    """Collects a sheet's cells, however far apart they lie. Rows count from 1 and columns from 0."""

    def __init__(self, path: Path, name: str) -> None:
        self._grid = Grid(path, [], f"sheet {name}", name)
        self._rows: dict[int, list[str]] = {}
        self._hidden: list[int] = []
        self._size = self._characters = 0

    def put(self, row: int, column: int, text: str, doubt: tuple[str, str] | None = None) -> None:
        # A workbook stores a repeated text once, so a small file can hold any amount.
        self._characters += len(text)
        if self._characters > MAX_FILE_BYTES:
            what, hint = (
                f"the cells of {self._grid.file.name} hold too much text",
                "Split it into smaller files.",
            )
            raise over_limit(what, f"{MAX_FILE_BYTES // MEGABYTE} MB", hint, Position(self._grid.file))
        if not isinstance(text, RichText):
            text = unguard_cell(text).replace("\r\n", "\n").replace("\r", "\n")
        text = clean(text)
        if not text:
            return
        cells = self._rows.setdefault(row, [])
        missing = max(0, column + 1 - len(cells))
        self._spend(missing or 1)
        cells += [""] * missing
        cells[column] = text
        if doubt:
            self._grid.doubts[row, column] = doubt

    def hide(self, row: int) -> None:
        if row in self._rows:
            self._hidden.append(row)

    def hide_columns(self, first: int, count: int) -> None:
        self._grid.hidden_columns.append(range(first, first + count))

    def note_number(self, row: int, column: int, shown: str, number: float) -> None:
        """Many formats show a zero as a blank or a dash, and a count of 0 is neither."""
        if not any(map(str.isdigit, shown)):
            self._grid.hidden_numbers[row, column] = general(number)

    def note_formula(self, column: int) -> None:
        self._grid.formula_columns.add(column)

    def merge(self, first_row: int, last_row: int, column: int, last_column: int) -> None:
        """A merged cell belongs to each of its rows. What it covers cannot be seen, and is dropped."""
        top = self._rows.get(first_row, [])
        text = top[column] if column < len(top) else ""
        rows = range(first_row, min(last_row, first_row + MAX_ROWS) + 1)
        self._spend(len(rows))
        for row in filter(self._rows.__contains__, rows):
            cells = self._rows[row]
            covered = range(column + (row == first_row), min(last_column + 1, len(cells)))
            self._spend(len(covered))
            for index in covered:
                cells[index] = ""
                self._grid.doubts.pop((row, index), None)
            if row != first_row and any(cells):
                self.put(row, column, text)

    def _spend(self, cells: int) -> None:
        self._size += cells
        if len(self._rows) > MAX_ROWS:
            raise too_many_rows(self._grid.file)
        if self._size > MAX_CELLS:
            raise too_many_cells(self._grid.file)

    def finish(self) -> Grid:
        self._grid.rows = [Row(number, cells) for number, cells in sorted(self._rows.items()) if any(cells)]
        for row in self._hidden:
            self._grid.doubts.setdefault((row, 0), HIDDEN_ROW)
        return self._grid


def in_style(text: str, bold: bool, italic: bool) -> str:
    """A cell's text in the cell's own font. Runs that have a style of their own keep it."""
    if isinstance(text, RichText) or not (bold or italic):
        return text
    return RichText([Span(unguard_cell(text), bold, italic)])


def local_name(name: str) -> str:
    """A tag or attribute without its namespace, which differs between the standard's editions."""
    return name.rpartition("}")[2]


def attribute(element: Element, name: str, default: str = "") -> str:
    return next((value for key, value in element.items() if local_name(key) == name), default)


def elements(archive: zipfile.ZipFile, part: str, *tags: str) -> Iterator[tuple[str, Element]]:
    """Each element with one of `tags`, once it is whole. It is emptied afterwards, to bound memory."""
    with archive.open(part) as file:
        if b"<!ENTITY" in file.read(1 << 16).replace(b"\0", b""):
            raise ValueError("entities are not part of any workbook")
    with archive.open(part) as file:
        held = 0
        for _, element in iterparse(file):
            if (tag := local_name(element.tag)) in tags:
                yield tag, element
                element.clear()
                held = 0
            elif (held := held + 1) > _MOST_ELEMENTS_HELD:
                raise ValueError("no row, string or list of styles is so long")
