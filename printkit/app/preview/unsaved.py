"""Keeps what was typed and not yet saved, in a hidden file that is there only while there is some."""

import json
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from printkit.base.bundled.resources import is_installed
from printkit.base.files.output import write_file
from printkit.base.files.textfile import read_bytes
from printkit.base.findings import Problem

FILE = ".printkit-unsaved.json"


class Unsaved:
    def __init__(self, folder: Path, deck: str) -> None:
        """`deck` tells apart the decks of one folder."""
        self._path, self._deck = folder / FILE, deck
        self._lock = threading.Lock()

    def entries(self) -> dict[str, Any]:
        return self._read().get(self._deck, {})

    def update(self, changes: dict[str, Any]) -> None:
        """None forgets an entry."""
        with self._lock:
            whole = self._read()
            whole[self._deck] = {name: e for name, e in (whole.get(self._deck, {}) | changes).items() if e}
            if not (whole := {deck: entries for deck, entries in whole.items() if entries}):
                with suppress(OSError):
                    self._path.unlink()
            elif not is_installed(self._path):
                write_file(self._path, json.dumps(whole).encode())

    def _read(self) -> dict[str, dict[str, Any]]:
        with suppress(Problem, ValueError, AttributeError, RecursionError):
            whole = {} if self._path.is_symlink() else json.loads(read_bytes(self._path))
            return {deck: entries for deck, entries in whole.items() if isinstance(entries, dict)}
        return {}
