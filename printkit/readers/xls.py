"""Reads Excel's binary workbooks, XLS and XLSB, whose number formats are out of our reach."""

import io
from datetime import date
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from printkit.readers.grid import MADE_A_DATE, Grid
from printkit.readers.number_format import general
from printkit.readers.sheet import SheetBuilder, SheetName


class Xls:
    def __init__(self, path: Path, data: bytes) -> None:
        self._path = path
        try:
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        except BaseException as error:
            raise _as_damage(error) from None
        self.sheets = [
            SheetName(sheet.name, sheet.visible != SheetVisibleEnum.Visible)
            for sheet in self._book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        ]

    def grid(self, index: int) -> Grid:
        name = self.sheets[index].name
        try:
            source = self._book.get_sheet_by_name(name)
            rows = source.to_python(skip_empty_area=False)
        except BaseException as error:
            raise _as_damage(error) from None
        sheet = SheetBuilder(self._path, name)
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row):
                text = general(value) if isinstance(value, float) else str(value)
                doubt = MADE_A_DATE if isinstance(value, date) else None
                sheet.put(number, column, text.upper() if isinstance(value, bool) else text, doubt)
        for (top, left), (bottom, _) in source.merged_cell_ranges or ():
            sheet.merge_down(top + 1, bottom + 1, left)
        grid = sheet.finish()
        grid.form += ", numbers without their formats"
        return grid


def _as_damage(error: BaseException) -> BaseException:
    # A panic in the library's Rust code arrives as a BaseException whose class cannot be imported.
    is_damage = isinstance(error, CalamineError) or type(error).__name__ == "PanicException"
    return ValueError(str(error)) if is_damage else error
