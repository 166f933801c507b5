"""Rows of cells as a file holds them, before any has a meaning."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, Protocol

from printkit.base.findings import Problem
from printkit.base.limits import MAX_COPIES, over_limit
from printkit.base.positions import Position
from printkit.base.richtext import RichText, Span

MAX_ROWS = MAX_COPIES + 1  # with the header
MAX_CELLS = 10_000_000
MAX_COLUMNS = 2000

# Doubts about a cell, each with its hint.
ERROR_VALUE = (
    "this cell shows a formula's error, which is printed as it is",
    "Mend the formula; if it was text that starts with + or -, type an apostrophe before it.",
)
NOT_CALCULATED = (
    "this formula was saved without its value, so the formula itself is printed",
    "Open the workbook in a spreadsheet program, and save it again.",
)
MADE_A_DATE = (
    "this cell holds a date, which is what a spreadsheet makes of 1/2, 2-4 or 1.2",
    "If no date was meant, format the column as text and type it again.",
)
HIDDEN_ROW = (
    "this row is hidden in the workbook, and is printed all the same",
    "Give it a count of 0, or show it.",
)


class DataCell(str):
    """A cell from JSON or YAML that is more than its text: a list, true or false, or nested data."""

    value: object
    is_nested: bool

    def __new__(cls, text: str, value: object = None, is_nested: bool = False) -> "DataCell":
        cell = super().__new__(cls, text)
        cell.value, cell.is_nested = text if value is None else value, is_nested
        return cell


class Row(NamedTuple):
    number: int
    """As a spreadsheet would show it, from 1."""
    cells: list[str]
    offset: int = 0
    """In a text file, where the row starts."""
    width: int = 0
    """In a text file, how many cells it has, with the empty ones at its end that `cells` leaves off."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


class CellFinder(Protocol):
    """The text that a grid was cut from."""

    @property
    def separator(self) -> str: ...

    def rest(self, row: Row, column: int) -> str:
        """A row from this cell on, separators and all."""

    def find(self, row: Row, column: int, words: str | None, occurrence: int) -> Position:
        """The place of a cell, or of `words` in it, in the file's text."""


@dataclass
class Grid:
    file: Path
    rows: list[Row]
    """Only those that hold something."""
    form: str
    """How the file was read, such as 'UTF-8, semicolons'."""
    sheet: str | None = None
    finder: CellFinder | None = None
    """None for a workbook, which has no lines to quote."""
    doubts: dict[tuple[int, int], tuple[str, str]] = field(default_factory=dict)
    """By row number and column: what is doubtful about a cell, and a hint."""
    hidden_columns: list[range] = field(default_factory=list)
    hidden_numbers: dict[tuple[int, int], str] = field(default_factory=dict)
    """By row number and column: the numbers that a cell's format shows as a blank or a dash."""
    formula_columns: set[int] = field(default_factory=set)
    group: str = ""
    """The sheet, key or heading that sets these cards apart from the others that are read with them."""
    is_turned: bool = False
    """Whether its rows are the file's columns."""

    def turned(self) -> "Grid":
        """The grid of a sheet that has a card in each column."""
        columns = [[""] * self.rows[-1].number for _ in range(max(len(row.cells) for row in self.rows))]
        for row in self.rows:
            for column, cell in enumerate(row.cells):
                columns[column][row.number - 1] = cell
        rows = [Row(number, cells) for number, cells in enumerate(columns, 1) if any(cells)]
        doubts = {(column + 1, number - 1): doubt for (number, column), doubt in self.doubts.items()}
        form = f"{self.form}, a card per column"
        numbers = {(column + 1, number - 1): text for (number, column), text in self.hidden_numbers.items()}
        return Grid(
            self.file,
            rows,
            form,
            self.sheet,
            None,
            doubts,
            hidden_numbers=numbers,
            group=self.group,
            is_turned=True,
        )

    def position(
        self, row: Row, column: int, header: str = "", words: str | None = None, occurrence: int = 0
    ) -> Position:
        down, across = (column + 1, row.number - 1) if self.is_turned else (row.number, column)
        cell = f"row {down}, column {column_letters(across)}" + (f" ({header})" if header else "")
        if self.finder:
            place = self.finder.find(row, column, words, occurrence)
            return Position(self.file, place.line, place.column, place.length, cell)
        cell = f"sheet {self.sheet}, {cell}" if self.sheet else cell
        return Position(self.file, down, across + 1, cell=cell, excerpt=str(row.cell(column)))


def clean(cell: str) -> str:
    """A cell without the blanks around it, and with one spelling for each accent."""
    if not cell:
        return cell
    if isinstance(cell, RichText):
        return styled(cell.spans)
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).strip().strip("\ufeff\u200b")
    return cell.strip()


def styled(spans: Iterable[Span]) -> str:
    """A clean cell of these spans: a RichText if any is bold or italic, and else a plain string."""
    runs = [
        Span(unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", "".join(s.text for s in run))), *style)
        for style, run in groupby(spans, lambda span: (span.bold, span.italic))
    ]
    if not any((run.bold or run.italic) and run.text.strip() for run in runs):
        return clean("".join(run.text for run in runs))
    filled = [index for index, run in enumerate(runs) if run.text.strip()]
    runs = runs[filled[0] : filled[-1] + 1]
    runs[0] = runs[0]._replace(text=runs[0].text.lstrip())
    runs[-1] = runs[-1]._replace(text=runs[-1].text.rstrip())
    return RichText(runs)


def spans_of(cell: str) -> tuple[Span, ...]:
    return cell.spans if isinstance(cell, RichText) else (Span(str(cell)),)


def column_letters(column: int) -> str:
    """'A' for 0, 'AA' for 26."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def too_many_rows(path: Path, rows: str = "rows") -> Problem:
    what = f"{path.name} has more than {MAX_COPIES:,} {rows}"
    return over_limit(what, f"{MAX_COPIES:,} copies", "Split it into smaller files.", Position(path))


def too_many_cells(path: Path) -> Problem:
    what = f"{path.name} has too many cells"
    return over_limit(
        what,
        f"{MAX_COLUMNS:,} filled in a row, and {MAX_CELLS:,} in all",
        "Delete what lies beside the cards.",
        Position(path),
    )
