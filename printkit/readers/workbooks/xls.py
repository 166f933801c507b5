"""Reads XLS, the workbook format of Excel before 2007."""

import io
from itertools import pairwise
from pathlib import Path
from typing import Any

import xlrd

from printkit.base.richtext import RichText, Span
from printkit.readers.grid import ERROR_VALUE, Grid
from printkit.readers.workbooks.sheet import SheetBuilder, SheetName
from printkit.readers.workbooks.xlsx import BUILT_IN_FORMATS, number_cell

_BOLD_WEIGHT = 600


class Xls:
    def __init__(self, path: Path, data: bytes) -> None:
        self._path = path
        try:
            self._book = xlrd.open_workbook(
                file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
            )
        except Exception as error:  # xlrd raises anything from struct.error to AssertionError
            raise ValueError(str(error)) from None
        self.sheets = [SheetName(sheet.name, bool(sheet.visibility)) for sheet in self._book.sheets()]

    def grid(self, index: int) -> Grid:
        source = self._book.sheet_by_index(index)
        sheet = SheetBuilder(self._path, source.name)
        for row in range(source.nrows):
            for column, cell in enumerate(source.row(row)):
                text, doubt = self._content(cell)
                if cell.ctype == xlrd.XL_CELL_NUMBER:
                    sheet.note_number(row + 1, column, text, cell.value)
                runs = source.rich_text_runlist_map.get((row, column), [])
                sheet.put(row + 1, column, self._styled(text, cell, runs), doubt)
            if row in source.rowinfo_map and source.rowinfo_map[row].hidden:
                sheet.hide(row + 1)
        for column, info in source.colinfo_map.items():
            if info.hidden:
                sheet.hide_columns(column, 1)
        for top, past_bottom, left, past_right in source.merged_cells:
            sheet.merge(top + 1, past_bottom, left, past_right - 1)
        return sheet.finish()

    def _styled(self, text: str, cell: Any, runs: list[tuple[int, int]]) -> str:
        """`runs` are the offsets at which the font changes, each with the new font."""
        runs = [(0, self._book.xf_list[cell.xf_index].font_index), *runs]
        spans = []
        for (start, index), (end, _) in pairwise([*runs, (len(text), 0)]):
            font = self._book.font_list[index]
            spans.append(Span(text[start:end], font.weight >= _BOLD_WEIGHT, bool(font.italic)))
        return RichText(spans) if any(span.bold or span.italic for span in spans) else text

    def _content(self, cell: Any) -> tuple[str, tuple[str, str] | None]:
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return "TRUE" if cell.value else "FALSE", None
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value], ERROR_VALUE
        if isinstance(cell.value, str):
            return cell.value, None
        key = self._book.xf_list[cell.xf_index].format_key
        code = BUILT_IN_FORMATS.get(key) or self._book.format_map[key].format_str or ""
        return number_cell(cell.value, code, bool(self._book.datemode))
