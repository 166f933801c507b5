"""Writes a deck's PDFs together, and removes or flags stale ones."""

import contextlib
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from printkit.base.files.output import Contents, would_overwrite, write_files
from printkit.base.findings import Findings, PrintkitError, Problem
from printkit.base.positions import Position
from printkit.deck.model import Deck

_OUR_MARK = b"/Producer(printkit "
_TRAILER = re.compile(rb"\ntrailer\n<<(?:(?!/Prev|%%EOF).)*>>\nstartxref\n(\d+)\n%%EOF\n\Z", re.DOTALL)
_LONGEST_TRAILER, _LONGEST_INFO = 500, 1_000_000


def is_ours(path: Path) -> bool:
    """Whether this is a PDF as printkit wrote it. A viewer that saves notes rewrites it or adds to it."""
    try:
        if not path.is_file():
            return False
        # The producer is named in the last object, just before the table that the trailer points to.
        with path.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _LONGEST_TRAILER))
            trailer = _TRAILER.search(file.read())
            table = int(trailer[1]) if trailer else 0
            start = file.seek(max(0, table - _LONGEST_INFO))
            return _OUR_MARK in file.read(table - start)
    except (OSError, ValueError, OverflowError):
        return False


def write_together(
    pdfs: Mapping[Path, Contents], others: Mapping[Path, bytes], force: bool, findings: Findings
) -> None:
    for path in pdfs:
        if not force and os.path.lexists(path) and not path.is_dir() and not is_ours(path):
            findings.problem(would_overwrite(path))
    findings.raise_errors()
    try:
        write_files({**pdfs, **others})
    except Problem as problem:
        raise PrintkitError([*findings, *problem.findings]) from None


def warn_of_other_sheet(paths: Iterable[Path], deck: Deck, findings: Findings) -> None:
    """All sheets of a workbook share their file names. A PDF's title tells which sheet it holds."""
    for path in filter(is_ours, paths if deck.sheet else ()):
        import pypdfium2

        with (
            contextlib.suppress(pypdfium2.PdfiumError),
            contextlib.closing(pypdfium2.PdfDocument(path)) as pdf,
        ):
            earlier = re.search(r": [\w, ]+ \(sheet (.*)\)$", pdf.get_metadata_value("Title"))
            if earlier and earlier[1] != deck.sheet:
                message = f"{path.name} held the sheet '{earlier[1]}', and is replaced by '{deck.sheet}'"
                hint = "To keep both, give each sheet its own --out folder, or join them with --sheet all."
                findings.warning("sheet-replaced", message, Position(path), hint)


def remove_superseded(paths: Iterable[Path], findings: Findings) -> None:
    for path in filter(is_ours, paths):
        with contextlib.suppress(OSError):
            path.unlink()
        if path.exists():
            message = f"{path.name} is left from an earlier build, and could not be removed"
            findings.warning("stale-file", message, Position(path), "Close it and delete it.")
        else:
            findings.notice("stale-file", f"removed {path.name}, which an earlier build had left")


def note_kept(paths: Iterable[Path], findings: Findings) -> None:
    for path in filter(is_ours, paths):
        findings.notice("stale-file", f"{path.name} was left as it is: it holds an earlier build's changes")


def note_outdated(paths: Iterable[Path], sources: Iterable[Path], findings: Findings) -> None:
    """Name the PDFs that were left alone although the deck has been saved since they were made."""
    kept = list(filter(is_ours, paths))
    newest = max(map(_saved_at, sources), default=0.0) if kept else 0.0
    for path in kept:
        if _saved_at(path) < newest:
            findings.notice("stale-file", f"{path.name} was not rebuilt, and is older than the deck")


def _saved_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0
