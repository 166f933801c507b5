"""Reads XLSX workbooks. The fast libraries drop number formats, and with them the zeros of 007."""

import posixpath
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import Element

from printkit.base.limits import MEGABYTE
from printkit.base.richtext import RichText, Span
from printkit.readers.grid import (
    ERROR_VALUE,
    MADE_A_DATE,
    MAX_ROWS,
    NOT_CALCULATED,
    Grid,
    column_number,
    too_many_rows,
)
from printkit.readers.workbooks.number_format import shown
from printkit.readers.workbooks.sheet import (
    SheetBuilder,
    SheetName,
    attribute,
    elements,
    in_style,
    local_name,
)

_REGIONAL_DATE = "yyyy-mm-dd;@"  # shown in each user's own order, so we choose the one that all can read
BUILT_IN_FORMATS = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    5: '"$"#,##0;("$"#,##0)',
    6: '"$"#,##0;("$"#,##0)',
    7: '"$"#,##0.00;("$"#,##0.00)',
    8: '"$"#,##0.00;("$"#,##0.00)',
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: "yyyy-mm-dd h:mm",
    37: "#,##0;(#,##0)",
    38: "#,##0;(#,##0)",
    39: "#,##0.00;(#,##0.00)",
    40: "#,##0.00;(#,##0.00)",
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss",
    48: "##0.0E+0",
} | dict.fromkeys((14, *range(27, 32), 36, *range(50, 59)), _REGIONAL_DATE)
# The formats that Excel gives to what it takes for a date.
_ACCIDENTAL_DATES = (_REGIONAL_DATE, "d-mmm", "mmm-yy", "dd-mmm", "d\\-mmm", "dd\\-mmm", "mmm\\-yy")
_CELL = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,9})")
_FILLED = re.compile(rb"<[vt]>[^<\s]")
_ESCAPE = re.compile(r"_x([0-9A-Ca-c][0-9A-Fa-f]{3})_")


class Xlsx:
    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        self._path, self._archive = path, archive
        self._part_names = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        book = next(part for kind, part in self._links("").values() if kind == "officeDocument")
        links = self._links(book)
        self.sheets: list[SheetName] = []
        self._sheet_parts: list[str] = []
        self._from_1904 = False
        for tag, element in elements(archive, book, "sheet", "workbookPr"):
            if tag == "workbookPr":
                self._from_1904 |= element.get("date1904") in ("1", "true")
            elif (link := links.get(attribute(element, "id"))) and link[0] == "worksheet":
                self.sheets.append(
                    SheetName(element.get("name", ""), element.get("state", "visible") != "visible")
                )
                self._sheet_parts.append(link[1])
        parts = dict(links.values())
        strings = elements(archive, parts["sharedStrings"], "si") if "sharedStrings" in parts else ()
        self._strings = [_string(item) for _, item in strings]
        self._fonts: dict[int, tuple[bool, bool]] = {}
        """By cell style: whether it is bold, and italic."""
        self._formats = self._read_formats(parts["styles"]) if "styles" in parts else []

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """By id, the kind and the name of each part that `part` refers to."""
        folder, name = posixpath.split(part.replace("\\", "/"))
        listing = self._part_names[posixpath.join(folder, "_rels", f"{name}.rels").lower()]
        links = {}
        for _, link in elements(self._archive, listing, "Relationship"):
            target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/").lower()
            kind = link.get("Type", "").rpartition("/")[2]
            if target in self._part_names or kind == "worksheet":
                links[link.get("Id", "")] = (kind, self._part_names[target])
        return links

    def _read_formats(self, part: str) -> list[str]:
        codes, styles = dict(BUILT_IN_FORMATS), []
        fonts: dict[int, tuple[bool, bool]] = {}
        for tag, element in elements(self._archive, part, "numFmts", "fonts", "cellXfs"):
            if tag == "fonts":
                fonts = dict(enumerate(map(_bold_and_italic, element)))
            elif tag == "numFmts":
                codes |= {int(code.get("numFmtId", 0)): code.get("formatCode", "") for code in element}
            else:
                styles = [int(style.get("numFmtId", 0)) for style in element]
                used = (fonts.get(int(style.get("fontId", 0)), (False, False)) for style in element)
                self._fonts = dict(enumerate(used))
        return [codes.get(style, "") for style in styles]

    def grid(self, index: int) -> Grid:
        self._refuse_many_rows(self._sheet_parts[index])
        sheet = SheetBuilder(self._path, self.sheets[index].name)
        number = 0
        for tag, element in elements(self._archive, self._sheet_parts[index], "row", "mergeCell", "col"):
            if tag == "col":
                if element.get("hidden") in ("1", "true"):
                    first = int(element.get("min", 1))
                    sheet.hide_columns(first - 1, int(element.get("max", first)) - first + 1)
                continue
            if tag == "mergeCell":
                if len(corners := _CELL.findall(element.get("ref", ""))) == 2:
                    (left, top), (right, bottom) = corners
                    sheet.merge(int(top), int(bottom), column_number(left), column_number(right))
                continue
            number, column = int(element.get("r") or number + 1), -1
            for cell in element:
                if not len(cell) and "r" in cell.attrib and "r" in element[-1].attrib:
                    continue
                place = _CELL.match(cell.get("r", ""))
                column = column_number(place[1]) if place else column + 1
                text, doubt = self._content(cell)
                style = int(cell.get("s") or 0)
                sheet.put(number, column, in_style(text, *self._fonts.get(style, (False, False))), doubt)
                if (
                    len(cell)
                    and cell.get("t", "n") == "n"
                    and local_name(cell[-1].tag) == "v"
                    and cell[-1].text
                ):
                    sheet.note_number(number, column, text, float(cell[-1].text))
                if len(cell) > 1 and local_name(cell[0].tag) == "f":
                    sheet.note_formula(column)
            if element.get("hidden") in ("1", "true"):
                sheet.hide(number)
        return sheet.finish()

    def _refuse_many_rows(self, part: str) -> None:
        """Count the filled rows without parsing them, which would take many seconds."""
        rows, rest = 0, b""
        with self._archive.open(part) as file:
            while chunk := file.read(MEGABYTE):
                *whole, rest = (rest[-MEGABYTE:] + chunk).split(b"</row>")
                rows += sum(1 for row in whole if _FILLED.search(row))
                if rows > MAX_ROWS:
                    raise too_many_rows(self._path)

    def _content(self, cell: Element) -> tuple[str, tuple[str, str] | None]:
        """What a cell shows, and any doubt about it."""
        parts = {local_name(child.tag): child for child in cell}
        kind = cell.get("t", "n")
        if "is" in parts:
            return _string(parts["is"]), None
        value = parts["v"].text if "v" in parts else None
        if not value:
            is_pending = "f" in parts and not (kind == "str" and "v" in parts)
            return (f"={parts['f'].text or '?'}", NOT_CALCULATED) if is_pending else ("", None)
        if kind == "s":
            return self._strings[int(value)], None
        if kind == "b":
            return "TRUE" if value in ("1", "true") else "FALSE", None
        if kind == "d":
            return value.removesuffix("Z").removesuffix("T00:00:00"), None
        if kind != "n":
            return _unescaped(value), ERROR_VALUE if kind == "e" else None
        style = int(cell.get("s") or 0)
        code = self._formats[style] if 0 <= style < len(self._formats) else ""
        return number_cell(float(value), code, self._from_1904)


def number_cell(number: float, code: str, from_1904: bool) -> tuple[str, tuple[str, str] | None]:
    return shown(number, code, from_1904), MADE_A_DATE if code.lower() in _ACCIDENTAL_DATES else None


def _string(item: Element) -> str:
    """The text of a string's runs, without the reading aids that Japanese Excel adds."""
    spans = []
    for run in (child for child in item if local_name(child.tag) in ("t", "r")):
        text = _unescaped("".join(t.text or "" for t in run.iter() if local_name(t.tag) == "t"))
        font = next((part for part in run if local_name(part.tag) == "rPr"), ())
        spans.append(Span(text, *_bold_and_italic(font)))
    is_styled = any(span.bold or span.italic for span in spans)
    return RichText(spans) if is_styled else "".join(span.text for span in spans)


def _bold_and_italic(font: Iterable[Element]) -> tuple[bool, bool]:
    on = {local_name(part.tag) for part in font if part.get("val") not in ("0", "false")}
    return "b" in on, "i" in on


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text
