"""Changes the cells and rows of a CSV or TSV text. A row is named by the offset at which it starts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from printkit.base.files.csv_guard import guard_cell
from printkit.base.findings import Problem
from printkit.documents.document import Splice

_FORMULA = re.compile(r"(?![-+]?[\d.,]*$)'*\s*[-=+@]")


class CellSpan(NamedTuple):
    text: str
    start: int
    """Inside its quotes, if it has any."""
    end: int
    is_quoted: bool = False


class SeparatedSource(Protocol):
    """The text of a CSV or TSV file, and how a reader has cut it into cells."""

    @property
    def text(self) -> str: ...

    @property
    def separator(self) -> str: ...

    @property
    def has_quoting(self) -> bool: ...

    def fields(self, offset: int) -> Iterator[CellSpan]: ...


class TableWriter:
    def __init__(self, source: SeparatedSource) -> None:
        self.source, self.text = source, source.text
        self.separator = source.separator.replace("\0", ",")

    def written(self, value: str, in_quotes: bool = False) -> str:
        """A whole cell. It gets quotes if it had them or needs them."""
        needs_quotes = any(mark in value for mark in (self.separator, "\n"))
        if not self.source.has_quoting:
            if needs_quotes:
                message = (
                    "this file does not put cells in quotes, so a cell cannot hold a tab or a line break"
                )
                raise Problem("cannot-edit", message, "Write it on one line.")
            return value
        value = guard_cell(value) if _FORMULA.match(value) else value
        return '"' + value.replace('"', '""') + '"' if in_quotes or needs_quotes or '"' in value else value

    def set_cells(self, row: int, values: Mapping[int, str]) -> list[Splice]:
        """By column. A short row is filled up as far as is needed."""
        cells = list(self.source.fields(row))
        splices = []
        for column, cell in enumerate(cells):
            if column in values:
                start = cell.start - cell.is_quoted
                if not cell.is_quoted and cell.text.strip():
                    start += len(cell.text) - len(cell.text.lstrip(" "))
                splices.append(
                    Splice(start, cell.end + cell.is_quoted, self.written(values[column], cell.is_quoted))
                )
        if beyond := range(len(cells), max(values) + 1):
            in_quotes, end = all(cell.is_quoted for cell in cells), self.end_of(row)
            added = (self.separator + self.written(values.get(column, ""), in_quotes) for column in beyond)
            splices.append(Splice(end, end, "".join(added)))
        return splices

    def add_row(self, after: int, values: Mapping[int, str]) -> Splice:
        """A row as wide as the one before it, with the quotes that that one has without need."""
        cells, end = list(self.source.fields(after)), self.end_of(after)
        quoted = {
            n for n, cell in enumerate(cells) if cell.is_quoted and self.written(cell.text) == cell.text
        }
        columns = range(max(len(cells), max(values, default=0) + 1))
        return Splice(
            end,
            end,
            "\n" + self.separator.join(self.written(values.get(n, ""), n in quoted) for n in columns),
        )

    def remove_row(self, row: int) -> Splice:
        return (
            Splice(row - 1, self.end_of(row)) if row else Splice(0, min(self.end_of(row) + 1, len(self.text)))
        )

    def reorder(self, rows: Sequence[int]) -> list[Splice]:
        """These rows, in this order, in the places that they have now."""
        return [
            Splice(place, self.end_of(place), self.text[row : self.end_of(row)])
            for place, row in zip(sorted(rows), rows, strict=True)
        ]

    def end_of(self, row: int) -> int:
        *_, last = self.source.fields(row)
        end = self.text.find("\n", last.end)
        return len(self.text) if end < 0 else end
