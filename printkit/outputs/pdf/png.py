"""Writes PNG files of flat artwork in a fraction of Pillow's time, which goes on trying each row filter."""

import struct
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

_INCHES_IN_A_METRE = 1 / 0.0254
_LEAST_COMPRESSION = 4


class Rows(NamedTuple):
    """RGB pixels as a PNG file has them: each row follows a zero, which is the mark for "no filter"."""

    size: tuple[int, int]
    data: bytes | bytearray

    @classmethod
    def of(cls, image: "Image") -> "Rows":
        return cls(image.size, b"\0" + image.tobytes("raw", "RGB", 3 * image.width + 1))

    def image(self) -> "Image":
        from PIL import Image

        return Image.frombytes(
            "RGB", self.size, memoryview(self.data)[1:], "raw", "RGB", 3 * self.size[0] + 1
        )


def flat_png(rows: Rows, dpi: float | None) -> bytes | None:
    """None for a picture such as a photograph, which row filters would make much smaller."""
    from zlib_ng import zlib_ng

    # The last byte only pads the last row.
    packed = zlib_ng.compress(memoryview(rows.data)[:-1], 2)
    if len(packed) * _LEAST_COMPRESSION > len(rows.data):
        return None
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", *rows.size, 8, 2, 0, 0, 0)]
    if dpi:
        chunks.append(b"pHYs" + struct.pack(">IIB", *[round(dpi * _INCHES_IN_A_METRE)] * 2, 1))
    chunks += [b"IDAT" + packed, b"IEND"]
    framed = ((len(chunk) - 4).to_bytes(4) + chunk + zlib_ng.crc32(chunk).to_bytes(4) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
