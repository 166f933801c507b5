"""The three ways to name a version of a deck: another deck, git:REVISION and mark:NAME."""

import os
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from printkit.analysis.changes.git import check_out
from printkit.analysis.changes.marks import read_mark
from printkit.analysis.changes.snapshot import DeckSnapshot, take_snapshot
from printkit.base.findings import Finding, Findings, PrintkitError, Problem, errors_in
from printkit.base.languages import language_tag
from printkit.base.positions import Position
from printkit.base.sources import ReadOptions
from printkit.deck.loading.load import read_deck
from printkit.deck.model import Deck

Version = Deck | str | Path
# These leave every card readable, so they do not spoil a comparison.
_HARMLESS = ("broken-reference", "ambiguous-reference", "no-translation")


def is_history(version: Version) -> bool:
    return isinstance(version, str) and version.startswith(("git:", "mark:"))


def snapshot_of(
    version: Version,
    deck_path: Path,
    options: ReadOptions | None,
    findings: Findings,
    like: DeckSnapshot | None = None,
    keep: ExitStack | None = None,
) -> DeckSnapshot:
    """The snapshot that `version` names. A revision or a mark is one of the deck at `deck_path`.

    `like` is the snapshot that it will be compared with, which tells the sheet of a workbook.
    With `keep`, a revision's files last until that closes, and its cards can be drawn.
    """
    if not is_history(version):
        return _of_deck(read_deck(version, options), findings)
    kind, _, name = str(version).partition(":")
    if kind == "git":
        return _of_revision(name, deck_path, options or ReadOptions(), findings, keep)
    options = options or ReadOptions()
    return read_mark(
        deck_path, name, like, options.sheet, language_tag(options.language) if options.language else ""
    )


def _of_deck(deck: Deck, findings: Findings) -> DeckSnapshot:
    errors = errors_in(deck.findings)
    if any(error.code not in _HARMLESS for error in errors):
        raise PrintkitError(errors)
    findings.extend(replace(error, severity="warning") for error in errors)
    return take_snapshot(deck, findings)


def _of_revision(
    revision: str, deck_path: Path, options: ReadOptions, findings: Findings, keep: ExitStack | None
) -> DeckSnapshot:
    deck_path = Path(os.path.realpath(deck_path))
    folder = deck_path if deck_path.is_dir() else deck_path.parent
    if options.root and deck_path.is_relative_to(options.root.resolve()):
        folder = options.root.resolve()
    with ExitStack() as own:
        temporary = (keep or own).enter_context(tempfile.TemporaryDirectory(prefix="printkit-"))
        # The folder keeps its name, which a deck may take for its own.
        copy = Path(temporary).resolve() / (folder.name or "deck")
        check_out(revision, folder, copy)
        old_path = copy / deck_path.relative_to(folder)
        if not old_path.exists():
            hint = "Choose a later revision, or commit the deck first."
            raise Problem(
                "no-revision", f"{deck_path.name} is not in git at '{revision}'", hint, Position(deck_path)
            )
        found = Findings()
        try:
            snapshot = _of_deck(read_deck(old_path, replace(options, root=copy)), found)
        except PrintkitError as error:
            raise PrintkitError(_as_of(revision, copy, error.findings)) from None
    findings.extend(_as_of(revision, copy, found))
    return snapshot if keep else replace(snapshot, source=None)  # Its files are gone.


def _as_of(revision: str, copy: Path, findings: Iterable[Finding]) -> list[Finding]:
    """Findings that name the revision instead of the folder that is about to go."""

    def moved(place: Position) -> Position:
        if place.file is None or not place.file.is_relative_to(copy):
            return place
        return replace(place, file=Path(f"git:{revision}") / place.file.relative_to(copy))

    return [replace(finding, position=moved(finding.position), related=(), fix=None) for finding in findings]
