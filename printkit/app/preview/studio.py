"""Holds the deck that is being worked on: reads it again when its files change, and applies edits to it."""

import os
import tempfile
import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from printkit.app.preview.card_keys import CardKeys
from printkit.app.preview.checking import checked
from printkit.app.preview.describe import findings_json, relative
from printkit.app.preview.game import cards_json, game_json
from printkit.app.preview.helper import Helper, Superseded
from printkit.app.preview.history import History
from printkit.app.preview.news import News
from printkit.app.preview.released import deck_json
from printkit.app.preview.snapshot import Snapshot
from printkit.base.files.textfile import read_bytes, unsaved
from printkit.base.findings import Finding, PrintkitError, Problem, errors_in
from printkit.base.sources import ReadOptions
from printkit.deck.loading.load import read_deck
from printkit.deck.loading.locate import DECK_FILE
from printkit.readers.links.sheet_link import home_of

# Checking waits this long, so that the faces on show are drawn first.
_SECONDS_BEFORE_A_CHECK = 0.25


class Studio:
    def __init__(self, folder: Path, path: Path | None, options: ReadOptions) -> None:
        """Without a `path`, it waits for a deck to be started in `folder`."""
        self.folder = home_of(path) if path and not path.is_dir() else folder
        self._first = path, options
        self.prefers_deck_file = path is None
        """Whether a deck.toml in the folder takes the place of what was opened first."""
        self.snapshot: Snapshot | None = None
        """The last deck that could be read."""
        self.unreadable: list[Finding] = []
        """Why the files cannot be read as they are now."""
        self.all_rules = False
        self.lock = threading.RLock()
        self.closed = threading.Event()
        self.news, self.history, self.keys = News(), History(), CardKeys()
        self.helpers = {name: Helper() for name in ("check", "draft", "pages")} | {"files": Helper(False)}
        self._scratch = tempfile.TemporaryDirectory(prefix="printkit-", ignore_cleanup_errors=True)
        self.scratch = Path(self._scratch.name)
        self._files: set[Path] = {path} if path else set()
        self._seen: dict[Path, bytes | None] = {}
        self._changes = 0
        self.reload()

    @property
    def source(self) -> tuple[Path | None, ReadOptions]:
        path, options = self._first
        if self.prefers_deck_file and (self.folder / DECK_FILE).is_file():
            return self.folder / DECK_FILE, ReadOptions(
                root=options.root, rules=options.rules, template=options.template
            )
        return path, options

    @property
    def files(self) -> set[Path]:
        """Those that the deck is known to use. Art joins them as its cards are drawn."""
        return self._files | set(self.snapshot.files if self.snapshot else ())

    def current(self) -> Snapshot:
        """The deck as its files are at this moment. Call it under the lock."""
        if not self.has_seen(self._seen):
            self.reload()
        if self.snapshot is None or self.unreadable:
            hint = "Mend that first. What you typed is kept."
            note = Problem("cannot-edit", "the deck cannot be read as it is now", hint)
            raise PrintkitError([*note.findings, *self.unreadable])
        return self.snapshot

    def has_seen(self, files: Iterable[Path]) -> bool:
        """Whether the deck on show was read from these files as they are now."""
        with self.lock:
            real = (Path(os.path.realpath(file)) for file in files)
            return all(file in self._seen and self._seen[file] == _contents(file) for file in real)

    def reload(self) -> None:
        """Read the deck again. If it cannot be read, the last cards stay on show."""
        with self.lock:
            path, options = self.source
            if path is None:
                self.snapshot, self.unreadable, self._seen = None, [], {}
                self._publish({}, game=None, broken=[], stale=False, findings=[], checking=False)
                return
            known = [path, *(self.snapshot.deck.files if self.snapshot else ())]
            self._seen = {Path(os.path.realpath(file)): _contents(file) for file in known}
            try:
                with unsaved({file: data for file, data in self._seen.items() if data is not None}):
                    snapshot = readable(Snapshot(read_deck(path, options)))
            except PrintkitError as error:
                self.unreadable = errors_in(error.findings)
                broken = self.describe(self.unreadable)
                self._publish(broken=broken, findings=broken, stale=self.snapshot is not None, checking=False)
                return
            self.keys.give(snapshot, self.snapshot)
            self.adopt(snapshot)

    def adopt(self, snapshot: Snapshot, written: Mapping[Path, bytes | None] | None = None) -> None:
        """Show this deck, which is what the files hold now."""
        self.keys.remember(snapshot)
        self.snapshot, self.unreadable = snapshot, []
        self._seen |= written or {}
        for file in snapshot.deck.files:
            if (real := Path(os.path.realpath(file))) not in self._seen:
                self._seen[real] = _contents(file)
        broken = self.describe(snapshot.faults)
        self._files = self._files | set(snapshot.files)
        cards, game = cards_json(snapshot), game_json(snapshot, self.folder)
        released = cache(partial(deck_json, snapshot))
        self._publish(cards, game=game, deck=released, broken=broken, stale=False, checking=True)
        self.check_soon()

    def check_soon(self) -> None:
        checker = threading.Timer(_SECONDS_BEFORE_A_CHECK, self._check, [self._changes])
        checker.daemon = True
        checker.start()

    def describe(self, findings: Iterable[Finding]) -> list[dict[str, Any]]:
        return findings_json(findings, self.folder)

    def name_of(self, file: Path) -> str:
        return relative(file, self.folder)

    def close(self) -> None:
        self.closed.set()
        self.news.close()
        for helper in self.helpers.values():
            helper.close()
        self._scratch.cleanup()

    def _publish(self, cards: Mapping[str, Any] | None = None, **parts: Any) -> None:
        self._changes += 1
        self.news.publish(cards, changes=self._changes, history=self.history.labels(), **parts)

    def _check(self, changes: int) -> None:
        if changes != self._changes:
            return
        with suppress(Superseded):
            try:
                found = self.helpers["check"].call(checked, *self.source, self.folder, self.all_rules)
            except PrintkitError as error:
                found = self.describe(error.findings)
            with self.lock:
                if changes == self._changes:
                    self.news.publish(findings=self.keys.attach(found), checking=False)


def readable(snapshot: Snapshot) -> Snapshot:
    """Raises PrintkitError for a deck that was read only in part, which no edit could be trusted on."""
    errors = errors_in(snapshot.deck.findings)
    if any(error.code == "syntax" for error in errors) or (errors and not snapshot.every_card):
        raise PrintkitError(errors)
    return snapshot


def _contents(file: Path) -> bytes | None:
    try:
        return read_bytes(file)
    except Problem:
        return None
