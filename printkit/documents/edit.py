"""An edit of the user's files: put together in memory, written whole or not at all, and invertible."""

import contextlib
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from printkit.base.files.output import cannot_write, write_files
from printkit.base.files.root import Root
from printkit.base.files.textfile import read_bytes
from printkit.base.findings import Problem
from printkit.base.positions import Position
from printkit.documents.document import Document, Splice
from printkit.documents.merge import carried_over, differences

_LARGEST_FILE = 2_000_000_000


class FileChange(NamedTuple):
    """None stands for a file that does not exist."""

    before: bytes | None
    after: bytes | None
    encoding: str | None = None


@dataclass(frozen=True)
class Edit:
    files: Mapping[Path, FileChange]

    def inverse(self) -> "Edit":
        return Edit(
            {path: FileChange(new, old, encoding) for path, (old, new, encoding) in self.files.items()}
        )

    def apply(self) -> "Edit":
        """Write the files, and give the edit as it turned out.

        What was changed elsewhere meanwhile is kept. Where the two meet, nothing is written.
        """
        done = {path: _as_of_now(path, change) for path, change in self.files.items()}
        write_files({path: change.after for path, change in done.items() if change.after is not None})
        for path in (path for path, change in done.items() if change.after is None):
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise cannot_write(path, error) from None
        return Edit(done)


def _contents(path: Path) -> bytes | None:
    return read_bytes(path, _LARGEST_FILE) if os.path.lexists(path) else None


def _as_of_now(path: Path, change: FileChange) -> FileChange:
    now = _contents(path)
    if now in (change.before, change.after):
        return change._replace(before=now)
    if now is not None and change.before is not None and change.after is not None:
        with contextlib.suppress(Problem):
            before, after, current = (
                Document(path, data, change.encoding) for data in (change.before, change.after, now)
            )
            if (splices := carried_over(before.text, after.text, current.text)) is not None:
                return FileChange(now, current.edited(splices).data, change.encoding)
    raise changed_on_disk(path)


def changed_on_disk(path: Path) -> Problem:
    message = f"{path.name} has changed on disk in the same place, so nothing was written"
    return Problem(
        "changed-on-disk", message, "Look at the file as it is now, and try again.", Position(path)
    )


class Draft:
    """Files as they would be after the changes so far. With a `root`, none outside it can be changed."""

    def __init__(self, root: Root | None = None) -> None:
        self._root = root
        self._files: dict[Path, FileChange] = {}
        self._documents: dict[Path, Document] = {}

    def holds(self, path: Path) -> bool:
        return self._root is None or self._root.holds(path)

    def open(self, path: Path, encoding: str | None = None) -> Document:
        real = Path(os.path.realpath(path))
        if real not in self._documents or (encoding and encoding != self._files[real].encoding):
            change = self._files[real] = self._change(real)._replace(encoding=encoding)
            if change.after is None:
                raise Problem("missing-file", f"there is no file {path.name}", None, Position(path))
            self._documents[real] = Document(path, change.after, encoding)
        return self._documents[real]

    def splice(self, path: Path, splices: Iterable[Splice]) -> None:
        if splices := list(splices):
            document = self.open(path).edited(splices)
            self.put(path, document.data)
            self._documents[Path(os.path.realpath(path))] = document

    def rewrite(self, path: Path, text: str) -> None:
        """Give a file this text. The lines that stay keep their bytes."""
        self.splice(path, differences(self.open(path).text, text))

    def put(self, path: Path, data: bytes | None) -> None:
        """Make or replace a whole file; None removes it."""
        if not self.holds(path):
            message = f"{path.name} lies outside the deck's folder, so it is not changed"
            raise Problem("outside-root", message, "Allow a wider folder with --root DIR.", Position(path))
        real = Path(os.path.realpath(path))
        self._files[real] = self._change(real)._replace(after=data)
        self._documents.pop(real, None)

    def _change(self, real: Path) -> FileChange:
        if real not in self._files:
            data = _contents(real)
            self._files[real] = FileChange(data, data)
        return self._files[real]

    @property
    def edit(self) -> Edit:
        return Edit({path: change for path, change in self._files.items() if change.before != change.after})

    @property
    def contents(self) -> dict[Path, bytes]:
        """For `unsaved`, under which a deck can be read as it would be."""
        return {path: change.after for path, change in self.edit.files.items() if change.after is not None}
