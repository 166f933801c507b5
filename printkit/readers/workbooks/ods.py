"""Reads OpenDocument spreadsheets, which store each cell as it is shown."""

import re
import zipfile
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from printkit.base.findings import Problem
from printkit.base.limits import MAX_NESTING, over_limit
from printkit.base.positions import Position
from printkit.readers.grid import ERROR_VALUE, MAX_CELLS, NOT_CALCULATED, Grid, too_many_cells
from printkit.readers.workbooks.number_format import general
from printkit.readers.workbooks.sheet import (
    SheetBuilder,
    SheetName,
    attribute,
    elements,
    local_name,
)

_ERROR = re.compile(r"#[A-Z/0]+[!?]?|Err:\d+")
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
        hidden_styles = set()
        columns: list[_Run] = []
        rows: list[_Run] = []
        for tag, element in elements(archive, "content.xml", "style", "table-column", "table-row", "table"):
            if tag == "style" and any(attribute(part, "display") == "false" for part in element):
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
                if text.strip() and repeats * width > MAX_CELLS:
                    raise too_many_cells(self._path)
                for number in range(first, first + repeats) if text.strip() else ():
                    for column in range(left, left + width):
                        sheet.put(number, column, text, doubt)
                if (span := int(attribute(cell, "number-rows-spanned", "1"))) > 1:
                    merges.append((first, first + span - 1, left))
                left += width
            if is_hidden:
                sheet.hide(first)
            first += repeats
        for merge in merges:
            sheet.merge_down(*merge)
        return sheet.finish()

    def _content(self, cell: Element) -> tuple[str, tuple[str, str] | None]:
        paragraphs = [self._text(child) for child in cell if local_name(child.tag) == "p"]
        text, formula = "\n".join(paragraphs), attribute(cell, "formula")
        if paragraphs and text.strip("#"):
            return text, ERROR_VALUE if formula and _ERROR.fullmatch(text) else None
        if value := attribute(cell, "value"):
            return general(float(value)), None
        if formula and not paragraphs and not attribute(cell, "value-type"):
            return formula.removeprefix("of:"), NOT_CALCULATED
        return text or attribute(cell, "string-value") or attribute(cell, "date-value"), None

    def _text(self, element: Element, depth: int = 0) -> str:
        if depth > MAX_NESTING:
            what = f"a cell of {self._path.name} is nested too deeply"
            raise over_limit(what, f"{MAX_NESTING} levels", where=Position(self._path))
        tag = local_name(element.tag)
        if tag == "s":
            return " " * min(int(attribute(element, "c", "1")), _MOST_SPACES)
        inner = "".join(self._text(child, depth + 1) + (child.tail or "") for child in element)
        return {"tab": "\t", "line-break": "\n", "annotation": ""}.get(tag, (element.text or "") + inner)
