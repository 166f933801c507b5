"""Zip files whose bytes depend on their contents alone."""

import zipfile
import zlib
from pathlib import Path
from typing import IO, Self

_ALREADY_PACKED = (".png", ".jpg")


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        self._zip = zipfile.ZipFile(file, "w")
        self.names: list[str] = []

    def add(self, name: str, data: bytes) -> None:
        # A fixed date and system, so that the same files pack to the same bytes anywhere.
        entry = zipfile.ZipInfo(name, (1980, 1, 1, 0, 0, 0))
        entry.create_system, entry.external_attr = 3, 0o100644 << 16
        self._zip.writestr(
            entry, data, zipfile.ZIP_STORED if name.endswith(_ALREADY_PACKED) else zipfile.ZIP_DEFLATED
        )
        self.names.append(name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._zip.comment = _signature(self._zip)
        self._zip.close()


def is_our_archive(path: Path) -> bool:
    """Whether printkit wrote it, and nobody has added, removed or changed a file since."""
    try:
        if not path.is_file():
            return False
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _signature(archive)
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return False


def _signature(archive: zipfile.ZipFile) -> bytes:
    listing = repr([(entry.filename, entry.CRC) for entry in archive.infolist()])
    return b"printkit %08x" % zlib.crc32(listing.encode())
