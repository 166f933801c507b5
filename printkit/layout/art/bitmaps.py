"""Bitmaps for the display list. Their pixels are decoded only when a PDF is written."""

import hashlib
import io
import math
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from printkit.base.findings import Problem, Where
from printkit.base.limits import MAX_UNPACKED_BYTES, MEGABYTE, over_limit
from printkit.base.pictures.pdf_pages import PdfPages
from printkit.base.units import INCH
from printkit.layout.art.cache import ImageCache
from printkit.scene.geometry import NO_SIDES, Sides
from printkit.scene.items import EncodedImage

_HUGE = 30_000_000
_FINEST_DPI = 1200
_SECONDS_TO_SETTLE = 2


class Decoder:
    """What the bitmaps of one deck share."""

    def __init__(self) -> None:
        self.cache = ImageCache()
        self.one_huge_at_a_time = threading.Lock()


@dataclass(frozen=True, slots=True)
class SourceBitmap:
    """A picture's pixels, with its edges perhaps extended."""

    name: str
    digest: str
    size: tuple[int, int]
    read: Callable[[int, int], bytes]
    """Gives an image file with at least this many pixels across and down."""
    decoder: Decoder
    where: Where = None
    margins: Sides = NO_SIDES
    """How far the edges are extended, as shares of the width and the height."""
    bleed_share: float | None = None
    """Its bleed as a share of its width, if the file itself tells."""

    @property
    def key(self) -> str:
        if not any(self.margins):
            return self.digest
        return hashlib.sha256(f"{self.digest}{self.margins}".encode()).hexdigest()[:32]

    @property
    def pixels(self) -> tuple[int, int]:
        left, top, right, bottom = self.margins
        return round(self.size[0] * (1 + left + right)), round(self.size[1] * (1 + top + bottom))

    def extended(self, margins: Sides) -> "SourceBitmap":
        left, top, right, bottom = (round(margin, 5) for margin in margins)
        return replace(self, margins=(left, top, right, bottom))

    def encode(self, width: int, height: int) -> EncodedImage:
        left, top, right, bottom = self.margins
        across = max(1, min(self.size[0], math.ceil(width / (1 + left + right))))
        down = max(1, min(self.size[1], math.ceil(height / (1 + top + bottom))))
        margins = round(left * across), round(top * down), round(right * across), round(bottom * down)

        def make() -> EncodedImage:
            from printkit.layout.art import pixels

            with self.decoder.one_huge_at_a_time if math.prod(self.size) > _HUGE else nullcontext():
                return pixels.encode(self.read(across, down), self.name, (across, down), margins)

        try:
            return self.decoder.cache.image((self.digest, across, down, margins), make)
        except Problem as problem:
            raise Problem(problem.code, problem.message, problem.hint, self.where) from None


def picture_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def read_picture(path: Path, name: str, most_bytes: int = MAX_UNPACKED_BYTES) -> bytes:
    try:
        if (size := path.stat().st_size) > most_bytes:
            what = f"the picture '{name}' is {size / MEGABYTE:,.0f} MB"
            raise over_limit(what, f"{most_bytes // MEGABYTE} MB", "Save a smaller copy.")
        if not path.is_file():  # Reading a pipe or a device might never end.
            raise Problem("bad-image", f"the picture '{name}' is not an ordinary file")
        return path.read_bytes()
    except OSError as error:
        raise _unreadable(name, error) from None


def _unreadable(name: str, error: OSError) -> Problem:
    message = f"cannot read the picture '{name}': {error.strerror}"
    return Problem("bad-image", message, "Check that the file is there, and that you may read it.")


def open_bitmap(path: Path, name: str, decoder: Decoder, where: Where) -> SourceBitmap:
    """Raises Problem for a file that is damaged, too large or no picture."""

    def inspect() -> list[Any]:
        from printkit.layout.art import pixels

        data = read_picture(path, name)
        return [*pixels.inspect(data, name), picture_digest(data)]

    def read(_across: int, _down: int) -> bytes:
        data = read_picture(path, name)
        # Otherwise the cache would keep the new pixels under the old file's digest.
        if picture_digest(data) != digest:
            raise Problem("bad-image", f"the picture '{name}' changed during the build", "Build again.")
        return data

    try:
        status = path.stat()
    except OSError as error:
        raise _unreadable(name, error) from None
    stamp = (str(path.absolute()), status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
    # Some disks keep time in steps of two seconds, so a newer file may yet change under the same stamp.
    settled = time.time() - status.st_mtime > _SECONDS_TO_SETTLE
    width, height, digest = decoder.cache.facts(stamp, inspect) if settled else inspect()
    return SourceBitmap(name, digest, (width, height), read, decoder, where)


def open_page(pdf: PdfPages, number: int, name: str, decoder: Decoder, where: Where) -> SourceBitmap:
    """A page of a PDF, which is drawn at whatever resolution is asked for."""

    def read(across: int, down: int) -> bytes:
        file = io.BytesIO()
        pdf.picture(number, across, down).save(file, "bmp")
        return file.getvalue()

    page = pdf.shape(number)
    scale = min(_FINEST_DPI / INCH, math.sqrt(_HUGE / math.prod(page.size)))
    size = round(page.size.width * scale), round(page.size.height * scale)
    digest = picture_digest(f"{pdf.digest}{number}".encode())
    return SourceBitmap(
        name, digest, size, read, decoder, where, bleed_share=page.card.bleed / page.size.width
    )
