"""Files that are dropped on the page. They wait in a temporary folder until an edit takes them."""

import re
from collections.abc import AsyncIterator
from pathlib import Path

from printkit.base.findings import Problem
from printkit.base.limits import MEGABYTE, over_limit

MOST_BYTES = 100 * MEGABYTE
_MOST_BYTES_IN_ALL = 2000 * MEGABYTE
_MOST_FILES = 10_000
_DEEPEST = 6
_UNSAFE = re.compile(
    r'[\x00-\x1f<>:"|?*\\]|^[. ]+|[. ]+$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))', re.IGNORECASE
)


def batch_folder(scratch: Path, batch: str) -> Path:
    if not re.fullmatch(r"[a-z0-9]{1,40}", batch):
        raise LookupError(batch)
    return scratch / "uploads" / batch


def files_of(scratch: Path, batch: str) -> list[Path]:
    files = sorted(file for file in batch_folder(scratch, batch).rglob("*") if file.is_file())
    if not files:
        raise Problem("missing-file", "the dropped files are no longer here", "Drop them again.")
    return files


class Uploads:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._bytes = self._files = 0

    async def receive(self, batch: str, name: str, body: AsyncIterator[bytes]) -> None:
        parts = [_UNSAFE.sub("_", part[-120:]) for part in name.split("/") if part][-_DEEPEST:]
        file = batch_folder(self._scratch, batch).joinpath(*parts[:-1], parts[-1])
        self._files += 1
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("wb") as opened:
                async for chunk in body:
                    self._bytes += opened.write(chunk)
                    self._refuse_excess(file.name, opened.tell())
        except OSError as error:
            raise Problem("cannot-write", f"cannot take {file.name}: {error.strerror}") from None
        except Problem:
            self._bytes -= file.stat().st_size
            file.unlink()
            raise

    def _refuse_excess(self, name: str, size: int) -> None:
        hint = "Put it in the game's folder yourself."
        if size > MOST_BYTES:
            raise over_limit(f"{name} is too large to drop", f"{MOST_BYTES // MEGABYTE} MB", hint)
        if self._bytes > _MOST_BYTES_IN_ALL or self._files > _MOST_FILES:
            limit = f"{_MOST_FILES:,} files and {_MOST_BYTES_IN_ALL // MEGABYTE:,} MB while the preview runs"
            raise over_limit(f"{name} is one file too many", limit, hint)
