"""Strings, matrices, names and compression, as a PDF file has them."""

import hashlib
import zlib

from printkit.scene.geometry import Transform

EVERYWHERE = "[-15000 -15000 15000 15000]"
_QUICK_COMPRESSION = 3
_SMALL_WINDOW_BITS = 13


def text_string(text: str) -> str:
    """Any text as a PDF string. In hexadecimal, nothing in it can be read as syntax."""
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"


def matrix(transform: Transform) -> str:
    return ("%.6f %.6f %.6f %.6f %.3f %.3f cm" % transform).replace(".000000", "")  # noqa: UP031 (faster)


def name_for(content: bytes, length: int = 20) -> str:
    """A resource's name, which depends on its content and not on the order in which things are drawn."""
    return "/R" + hashlib.sha1(content, usedforsecurity=False).hexdigest()[:length]


def deflated(data: bytes) -> bytes:
    # Clearing zlib's usual tables takes longer than packing one card.
    small = len(data) < 2**_SMALL_WINDOW_BITS
    packer = zlib.compressobj(
        _QUICK_COMPRESSION, wbits=_SMALL_WINDOW_BITS if small else 15, memLevel=5 if small else 8
    )
    return packer.compress(data) + packer.flush()
