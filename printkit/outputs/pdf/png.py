"""Writes PNG files of flat artwork in a third of Pillow's time, which goes on trying each row filter."""

import struct
import zlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_INCHES_IN_A_METRE = 1 / 0.0254
_LEAST_COMPRESSION = 4


def flat_png(image: "Image", dpi: float | None) -> bytes | None:
    """None for a picture such as a photograph, which row filters would make much smaller."""
    if image.mode != "RGB":
        return None
    # Each row is padded with a zero, which serves as the next one's mark for "no filter".
    rows = image.tobytes("raw", "RGB", 3 * image.width + 1)
    packer = zlib.compressobj(1)
    packed = packer.compress(b"\0") + packer.compress(memoryview(rows)[:-1]) + packer.flush()
    if len(packed) * _LEAST_COMPRESSION > len(rows):
        return None
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", *image.size, 8, 2, 0, 0, 0)]
    if dpi:
        chunks.append(b"pHYs" + struct.pack(">IIB", *[round(dpi * _INCHES_IN_A_METRE)] * 2, 1))
    chunks += [b"IDAT" + packed, b"IEND"]
    framed = ((len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
