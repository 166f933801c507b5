"""Opens a workbook of any kind, and chooses its sheet."""

import io
import zipfile
import zlib
from pathlib import Path
from xml.etree.ElementTree import ParseError

from printkit.base.findings import Findings, Problem
from printkit.base.limits import MAX_UNPACKED_BYTES, MEGABYTE, over_limit
from printkit.base.names import did_you_mean, listed
from printkit.base.positions import Position
from printkit.base.sources import ALL_SHEETS
from printkit.readers.grid import Grid
from printkit.readers.tables.header import has_known_header
from printkit.readers.workbooks.card_sheets import card_sheets
from printkit.readers.workbooks.ods import Ods
from printkit.readers.workbooks.sheet import Workbook
from printkit.readers.workbooks.xlsx import Xlsx

# What zipfile, the XML parser and our own look-ups raise for a file that is cut off or scrambled.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ParseError,
    EOFError,
    OSError,
    LookupError,
    ValueError,
    OverflowError,
    RuntimeError,
    StopIteration,
)
_MANIFEST = "META-INF/manifest.xml"
_PICTURE_FOLDERS = ("xl/media/", "Pictures/")


def read_workbook(path: Path, data: bytes, sheet: str | None, findings: Findings) -> list[Grid]:
    """The sheet of that name or number, or "all" that hold cards; by default, the first that holds any."""
    try:
        book = _open(path, data, findings)
        if sheet is None:
            return [_default_sheet(path, book, findings)]
        if sheet.strip().lower() == ALL_SHEETS and sheet not in (each.name for each in book.sheets):
            return card_sheets(path, book, findings)
        return [book.grid(_named_sheet(path, book, sheet))]
    except _DAMAGE:
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise _encrypted(path) from None
        message = f"{path.name} is cut off, damaged or not a workbook"
        hint = "Download or save it again, as XLSX, ODS or CSV."
        raise Problem("bad-workbook", message, hint, Position(path)) from None


def _encrypted(path: Path) -> Problem:
    message = f"{path.name} is encrypted: it is protected by a password"
    return Problem("bad-workbook", message, "Save a copy without one.", Position(path))


def _open(path: Path, data: bytes, findings: Findings) -> Workbook:
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        size = sum(part.file_size for part in archive.infolist())
        if size > MAX_UNPACKED_BYTES:
            what = f"{path.name} unpacks to {size / MEGABYTE:,.0f} MB"
            hint = "Save the sheet of cards by itself."
            raise over_limit(what, f"{MAX_UNPACKED_BYTES // MEGABYTE} MB", hint, Position(path))
        names = archive.namelist()
        if _MANIFEST in names and b"encryption-data" in archive.read(_MANIFEST):
            raise _encrypted(path)
        if any(name.endswith((".iwa", "xl/workbook.bin")) for name in names):
            message = f"{path.name} is a Numbers or XLSB file, which printkit cannot read"
            raise Problem("bad-workbook", message, "Save or export it as XLSX.", Position(path))
        if any(name.startswith(_PICTURE_FOLDERS) and not name.endswith("/") for name in names):
            message = f"the pictures inside {path.name} are not read"
            hint = "Save them in a folder called art, each under its card's name."
            findings.warning("pictures-in-workbook", message, Position(path), hint)
        return Ods(path, archive) if "content.xml" in names else Xlsx(path, archive)
    from printkit.readers.workbooks.xls import Xls

    return Xls(path, data)


def _named_sheet(path: Path, book: Workbook, wanted: str) -> int:
    names = [sheet.name for sheet in book.sheets]
    numbers = [str(number) for number in range(1, len(names) + 1)]
    loose = wanted.strip().casefold()
    for choices, typed in ((names, wanted), ([n.strip().casefold() for n in names], loose), (numbers, loose)):
        if typed in choices:
            return choices.index(typed)
    hint = f"{did_you_mean(wanted, names) or ''} Its sheets are {listed(names, 30)}.".strip()
    raise Problem("unknown-sheet", f"{path.name} has no sheet '{wanted}'", hint, Position(path))


def _default_sheet(path: Path, book: Workbook, findings: Findings) -> Grid:
    visible = [index for index, sheet in enumerate(book.sheets) if not sheet.is_hidden]
    grids = (grid for grid in map(book.grid, visible or range(len(book.sheets))) if grid.rows)
    chosen = first = next(grids, None) or book.grid(0)
    is_notes = sum(len(row.filled) > 1 for row in first.rows) * 2 <= len(first.rows) or len(first.rows) < 3
    if is_notes and not has_known_header(first):
        chosen = next(filter(has_known_header, grids), first)
    others = [sheet.name for sheet in book.sheets if sheet.name != chosen.sheet]
    hint = "Choose a sheet with --sheet NAME, or join all that hold cards with --sheet all."
    if chosen is not first:
        message = f"the first sheet, {first.sheet}, has no table of cards, so {chosen.sheet} was read"
        findings.warning("other-sheets", message, Position(path), hint)
        others = [name for name in others if name != first.sheet]
    if others:
        message = f"{path.name} has other sheets, which were not read: {listed(others, 12)}"
        findings.notice("other-sheets", message, Position(path), hint)
    return chosen
