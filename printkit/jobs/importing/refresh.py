"""`refresh_deck`: downloads the Google Sheets that a deck file names, and tells what changed."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from printkit.analysis.changes.diff import DeckDiff, diff_decks
from printkit.base.files.output import write_files
from printkit.base.findings import Finding, Findings, PrintkitError, Problem, errors_in
from printkit.base.positions import Position
from printkit.base.sources import ReadOptions
from printkit.deck.loading.load import read_deck
from printkit.deck.model import Deck, LinkedSheet
from printkit.readers.links.download import download_sheet
from printkit.readers.links.sheet_link import is_link, parse_link
from printkit.readers.lists import read_list


@dataclass(frozen=True)
class RefreshResult:
    deck: Deck
    """As it is now."""
    files: tuple[Path, ...]
    """The kept copies."""
    diff: DeckDiff | None
    """None after a first download, or where the deck has errors, before or after."""
    findings: tuple[Finding, ...]


def refresh_deck(deck: Deck | str | Path, *, options: ReadOptions | None = None) -> RefreshResult:
    """Download every [[source]] that is a link. If one fails, PrintkitError is raised and no copy changes."""
    if is_link(deck):
        hint = "Other commands download a link each time. To keep a copy: printkit new DIR --from LINK"
        raise Problem("no-link", "refresh takes a deck file that names a link, not the link itself", hint)
    before = read_deck(deck.path if isinstance(deck, Deck) else deck, options)
    if not before.links:
        before.findings.raise_errors()
        hint = 'Name one in a deck file: a line [[source]], and under it file = "LINK".'
        raise Problem("no-link", f"{before.name} names no Google Sheet", hint, Position(before.path))
    copies = downloaded_copies(before.links)
    write_files(copies)
    after = read_deck(before.path, options)
    errors = errors_in(after.findings)
    diff = None if errors or before.findings.has_errors else diff_decks(before, after)
    # The download has worked, and the sheet's mistakes are for the next build to refuse.
    findings = [replace(error, severity="warning") for error in errors]
    return RefreshResult(after, tuple(copies), diff, (*findings, *(diff.findings if diff else ())))


def downloaded_copies(sheets: list[LinkedSheet]) -> dict[Path, bytes]:
    copies: dict[Path, bytes] = {}
    findings = Findings()
    for sheet in sheets:
        try:
            if sheet.copy not in copies:
                copies[sheet.copy] = download_sheet(parse_link(sheet.link, sheet.options.sheet)).data
            _try_reading(sheet, copies[sheet.copy])
        except PrintkitError as error:
            kept = " The copy from the last download is kept." if sheet.copy.exists() else ""
            for cause in errors_in(error.findings):
                findings.error(cause.code, cause.message, sheet.origin, f"{cause.hint or ''}{kept}".strip())
    findings.raise_errors()
    return copies


def _try_reading(sheet: LinkedSheet, data: bytes) -> None:
    """A sheet that has been emptied, or has lost its tab, must not replace a copy that works."""
    with tempfile.TemporaryDirectory(prefix="printkit-") as folder:
        path = Path(folder, sheet.copy.name)
        path.write_bytes(data)
        read_list(path, sheet.options, Findings())
