"""Strings, matrices, names and compression, as a PDF file has them."""

import hashlib

from zlib_ng import zlib_ng

from printkit.scene.geometry import Transform

EVERYWHERE = "[-15000 -15000 15000 15000]"
_QUICK_COMPRESSION = 2


def text_string(text: str) -> str:
    """Any text as a PDF string. In hexadecimal, nothing in it can be read as syntax."""
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"


def matrix(transform: Transform) -> str:
    return ("%.6f %.6f %.6f %.6f %.3f %.3f cm" % transform).replace(".000000", "")  # noqa: UP031 (faster)


def name_for(content: bytes, length: int = 20) -> str:
    """A resource's name, which depends on its content and not on the order in which things are drawn."""
    return "/R" + hashlib.sha1(content, usedforsecurity=False).hexdigest()[:length]


def deflated(data: bytes) -> bytes:
    return zlib_ng.compress(data, _QUICK_COMPRESSION)
