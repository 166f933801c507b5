"""Keeps the last good deck, and tells waiting pages when there is news."""

import os
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from printkit.analysis.checks.run import check_deck
from printkit.app.preview.describe import deck_json, findings_json
from printkit.app.preview.snapshot import Snapshot
from printkit.base.findings import Finding, PrintkitError, errors_in
from printkit.base.sources import ReadOptions

# Checking waits this long, so that the faces on show are drawn first.
_SECONDS_BEFORE_A_CHECK = 0.25
_LONGEST_WAIT = 20


class _Superseded(Exception):
    pass


class Studio:
    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path, self._options = path, options
        self.snapshot: Snapshot | None = None
        self._files = {path}
        self.closed = threading.Event()
        self._is_sound = False
        self._loading = threading.Lock()
        self._news = threading.Condition()
        # A page that outlives the server must not take a new one's news for old.
        self._edition = int.from_bytes(os.urandom(4)) * 1_000_000
        self._parts: dict[str, tuple[int, Any]] = {}
        self.reload()

    @property
    def files(self) -> set[Path]:
        """Those that the deck is known to use. Art joins them as its cards are drawn."""
        return self._files | set(self.snapshot.files if self.snapshot else ())

    def reload(self) -> None:
        """Read the deck again. A broken one leaves the last good one on show."""
        with self._loading:
            try:
                snapshot = Snapshot(self.path, self._options)
                faults = snapshot.faults()
                self._files = self._files | set(snapshot.files)
            except PrintkitError as error:
                snapshot, faults = None, errors_in(error.findings)
            if snapshot is None or (faults and self._is_sound):
                self._publish(broken=self.describe(faults), stale=self.snapshot is not None)
                return
            self.snapshot, self._is_sound = snapshot, not faults
            self._publish(deck=deck_json(snapshot), broken=self.describe(faults), stale=False, checking=True)
            checker = threading.Timer(_SECONDS_BEFORE_A_CHECK, self._check, [snapshot])
            checker.daemon = True
            checker.start()

    def describe(self, findings: Iterable[Finding]) -> list[dict[str, Any]]:
        return findings_json(findings, self.path if self.path.is_dir() else self.path.parent)

    def news(self, since: int) -> dict[str, Any]:
        """The parts that changed after the edition `since`, as soon as there are any."""
        with self._news:
            self._news.wait_for(lambda: since != self._edition or self.closed.is_set(), _LONGEST_WAIT)
            since = since if 0 <= self._edition - since < 1_000_000 else -1
            parts = {name: value for name, (edition, value) in self._parts.items() if edition > since}
            return {"edition": self._edition, **parts}

    def close(self) -> None:
        self.closed.set()
        with self._news:
            self._news.notify_all()

    def _publish(self, **parts: Any) -> None:
        with self._news:
            self._edition += 1
            self._parts |= {name: (self._edition, value) for name, value in parts.items()}
            self._news.notify_all()

    def _check(self, snapshot: Snapshot) -> None:
        def stop_if_superseded(*_: object) -> None:
            if snapshot is not self.snapshot or self.closed.is_set():
                raise _Superseded

        try:
            stop_if_superseded()
            result = check_deck(snapshot.deck, progress=stop_if_superseded)
            with self._loading:
                stop_if_superseded()
                self._publish(findings=self.describe(result.findings), checking=False)
        except _Superseded:
            pass
