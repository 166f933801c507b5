"""Reads OpenDocument spreadsheets, which store each cell as it is shown."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from printkit.base.findings import Problem
from printkit.base.limits import MAX_NESTING, over_limit
from printkit.base.positions import Position
from printkit.base.richtext import Span
from printkit.readers.grid import (
    ERROR_VALUE,
    MADE_A_DATE,
    MAX_CELLS,
    NOT_CALCULATED,
    Grid,
    styled,
    too_many_cells,
)
from printkit.readers.workbooks.number_format import general
from printkit.readers.workbooks.sheet import (
    SheetBuilder,
    SheetName,
    attribute,
    elements,
    local_name,
)

_ERROR = re.compile(r"#[A-Z/0]+[!?]?|Err:\d+")
# As a program shows what it took for a date. One with its month in full was meant.
_SHORT_DATE = re.compile(r"\d{1,4}(?:[-./] ?\d{1,4}){1,2}\.?|\d\d?[-. ]+\w{3}\.?|\w{3}[-. ]+\d\d")
_CHARACTERS = {"tab": "\t", "line-break": "\n", "annotation": ""}
_MOST_SPACES = 1000


class _Run(NamedTuple):
    """Equal rows or columns, which the file holds once."""

    repeats: int
    is_hidden: bool
    cells: list[Element]


class Ods:
    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        self._path = path
        self.sheets: list[SheetName] = []
        self._grids: list[Grid | Problem] = []
        self._fonts: dict[str, dict[str, bool]] = {}
        """By style: what it says of bold and italic."""
        hidden_styles = set()
        columns: list[_Run] = []
        rows: list[_Run] = []
        for tag, element in elements(archive, "content.xml", "style", "table-column", "table-row", "table"):
            if tag == "style":
                self._fonts[attribute(element, "name")] = _font_of(element)
                if any(attribute(part, "display") == "false" for part in element):
                    hidden_styles.add(attribute(element, "name"))
            elif tag in ("table-column", "table-row"):
                kind = tag.removeprefix("table-")
                repeats = int(attribute(element, f"number-{kind}s-repeated", "1"))
                is_hidden = attribute(element, "visibility", "visible") != "visible"
                (rows if kind == "row" else columns).append(_Run(repeats, is_hidden, list(element)))
            elif tag == "table":
                name = attribute(element, "name")
                self.sheets.append(SheetName(name, attribute(element, "style-name") in hidden_styles))
                try:
                    self._grids.append(self._read(name, columns, rows))
                except Problem as problem:  # it matters only if this is the sheet that is wanted
                    self._grids.append(problem)
                columns, rows = [], []

    def grid(self, index: int) -> Grid:
        if isinstance(grid := self._grids[index], Problem):
            raise grid
        return grid

    def _read(self, name: str, columns: list[_Run], rows: list[_Run]) -> Grid:
        sheet = SheetBuilder(self._path, name)
        left = 0
        for repeats, is_hidden, _ in columns:
            if is_hidden:
                sheet.hide_columns(left, repeats)
            left += repeats
        merges = []
        first = 1
        for repeats, is_hidden, cells in rows:
            left = 0
            for cell in cells:
                width = max(1, int(attribute(cell, "number-columns-repeated", "1")))
                text, doubt = self._content(cell)
                value = attribute(cell, "value") if attribute(cell, "value-type") == "float" else ""
                if text.strip() and repeats * width > MAX_CELLS:
                    raise too_many_cells(self._path)
                for number in range(first, first + repeats) if text.strip() else ():
                    for column in range(left, left + width):
                        sheet.put(number, column, text, doubt)
                        if value:
                            sheet.note_number(number, column, text, float(value))
                if attribute(cell, "formula"):
                    sheet.note_formula(left)
                down, across = (
                    int(attribute(cell, f"number-{way}-spanned", "1")) for way in ("rows", "columns")
                )
                if down > 1 or across > 1:
                    merges.append((first, first + down - 1, left, left + across - 1))
                left += width
            if is_hidden:
                sheet.hide(first)
            first += repeats
        for merge in merges:
            sheet.merge(*merge)
        return sheet.finish()

    def _content(self, cell: Element) -> tuple[str, tuple[str, str] | None]:
        font = self._in_style(cell, Span(""))
        paragraphs = [list(self._spans(child, font)) for child in cell if local_name(child.tag) == "p"]
        text = styled(span for spans in paragraphs for span in (font._replace(text="\n"), *spans))
        formula = attribute(cell, "formula")
        if paragraphs and text.strip("#"):
            if attribute(cell, "value-type") == "date" and _SHORT_DATE.fullmatch(text):
                return text, MADE_A_DATE
            return text, ERROR_VALUE if formula and _ERROR.fullmatch(text) else None
        if value := attribute(cell, "value"):
            return general(float(value)), None
        if formula and not paragraphs and not attribute(cell, "value-type"):
            return formula.removeprefix("of:"), NOT_CALCULATED
        return text or attribute(cell, "string-value") or attribute(cell, "date-value"), None

    def _spans(self, element: Element, font: Span, depth: int = 0) -> Iterator[Span]:
        if depth > MAX_NESTING:
            what = f"a cell of {self._path.name} is nested too deeply"
            raise over_limit(what, f"{MAX_NESTING} levels", where=Position(self._path))
        tag = local_name(element.tag)
        if tag == "s":
            yield font._replace(text=" " * min(int(attribute(element, "c", "1")), _MOST_SPACES))
        elif tag in _CHARACTERS:
            yield font._replace(text=_CHARACTERS[tag])
        else:
            font = self._in_style(element, font)
            yield font._replace(text=element.text or "")
            for child in element:
                yield from self._spans(child, font, depth + 1)
                yield font._replace(text=child.tail or "")

    def _in_style(self, element: Element, around: Span) -> Span:
        own = self._fonts.get(attribute(element, "style-name"), {})
        return Span("", own.get("bold", around.bold), own.get("italic", around.italic))


def _font_of(style: Element) -> dict[str, bool]:
    font = {}
    for part in style:
        if weight := attribute(part, "font-weight"):
            font["bold"] = weight in ("bold", "600", "700", "800", "900")
        if slant := attribute(part, "font-style"):
            font["italic"] = slant != "normal"
    return font
