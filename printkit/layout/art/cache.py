"""Keeps resized pictures on disk between builds. Losing the cache costs time and changes no output."""

import contextlib
import hashlib
import json
import os
import threading
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from printkit.base.files.output import write_file
from printkit.base.files.user_folders import cache_folder
from printkit.base.findings import Problem
from printkit.base.limits import MEGABYTE
from printkit.base.version import VERSION
from printkit.scene.items import EncodedImage

MOST_BYTES = 1000 * MEGABYTE
_LAYOUT = 2


class ImageCache:
    """May be used from several threads and processes at once."""

    def __init__(self) -> None:
        import PIL

        self._folder = cache_folder() / "images"
        self._versions = (_LAYOUT, VERSION, PIL.__version__)
        self._not_yet_pruned = threading.Lock()

    def facts(self, key: tuple[object, ...], find: Callable[[], list[Any]]) -> list[Any]:
        """What `find` gave for this key before, or gives now."""
        if stored := self._read(key):
            return list(json.loads(stored))
        found = find()
        self._write(key, json.dumps(found).encode())
        return found

    def image(self, key: tuple[object, ...], make: Callable[[], EncodedImage]) -> EncodedImage:
        """What `make` gave for this key before, or gives now."""
        if stored := self._read(key):
            head, _, body = stored.partition(b"\n")
            width, height, length, is_jpeg, mode = json.loads(head)
            return EncodedImage(width, height, body[:length], is_jpeg, mode, body[length:] or None)
        made = make()
        head = json.dumps([made.width, made.height, len(made.data), made.is_jpeg, made.mode]).encode()
        self._write(key, head + b"\n" + made.data + (made.alpha or b""))
        return made

    def _path(self, key: tuple[object, ...]) -> Path:
        return self._folder / hashlib.sha256(ascii((self._versions, key)).encode()).hexdigest()[:40]

    def _read(self, key: tuple[object, ...]) -> bytes | None:
        path = self._path(key)
        try:
            stored = path.read_bytes()
        except OSError:
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        return stored[4:] if stored[:4] == _checksum(stored[4:]) else None

    def _write(self, key: tuple[object, ...], data: bytes) -> None:
        with contextlib.suppress(OSError):
            if self._not_yet_pruned.acquire(blocking=False):
                self._prune()
        with contextlib.suppress(Problem):
            write_file(self._path(key), _checksum(data) + data)

    def _prune(self) -> None:
        """Drop what was used longest ago, down to the cache's size."""
        entries = [(entry.stat(), entry.path) for entry in os.scandir(self._folder)]
        kept = 0
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            kept += status.st_size
            if kept > MOST_BYTES:
                Path(path).unlink()


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)
