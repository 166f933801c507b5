"""The numbered objects of a PDF file. ReportLab lays them out; their bodies are written here as text."""

import hashlib
import zlib

from reportlab.pdfbase import pdfdoc

_QUICK_COMPRESSION = 3
_SMALL_WINDOW_BITS = 13


def text_string(text: str) -> str:
    """Any text as a PDF string. In hexadecimal, nothing in it can be read as syntax."""
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"


class _Body(pdfdoc.PDFObject):  # type: ignore[misc]  # ReportLab has no types
    def __init__(self) -> None:
        self.data = b"null"

    def format(self, document: object) -> bytes:
        return self.data


class Objects:
    """Each method takes or returns a reference as it is written in the file, such as '12 0 R'."""

    def __init__(self) -> None:
        self._document = pdfdoc.PDFDocument(invariant=1, pdfVersion=(1, 7))
        self._bodies: dict[str, _Body] = {}

    def reserve(self) -> str:
        """A reference whose body comes later."""
        body = _Body()
        self._document.Reference(body)
        reference = f"{self._document.objectcounter} 0 R"
        self._bodies[reference] = body
        return reference

    def add(self, body: str, reference: str | None = None) -> str:
        reference = reference or self.reserve()
        self._bodies[reference].data = body.encode("ascii")
        return reference

    def add_stream(self, entries: str, data: bytes, reference: str | None = None) -> str:
        # Clearing zlib's usual tables takes longer than packing one card.
        small = len(data) < 2**_SMALL_WINDOW_BITS
        packer = zlib.compressobj(
            _QUICK_COMPRESSION, wbits=_SMALL_WINDOW_BITS if small else 15, memLevel=5 if small else 8
        )
        packed = packer.compress(data) + packer.flush()
        return self.add_encoded_stream(f"{entries}/Filter/FlateDecode", packed, reference)

    def add_encoded_stream(self, entries: str, data: bytes, reference: str | None = None) -> str:
        reference = reference or self.reserve()
        body = b"<<%s/Length %d>>\nstream\n%s\nendstream" % (entries.encode("ascii"), len(data), data)
        self._bodies[reference].data = body
        return reference

    def file(self, catalog: str, info: str) -> bytes:
        document = self._document
        document.Catalog, document.info = self._bodies[catalog], self._bodies[info]
        # ReportLab's own file identifier depends on the clock; this one depends on the contents alone.
        document.signature = hashlib.md5(usedforsecurity=False)
        for body in self._bodies.values():
            document.signature.update(zlib.crc32(body.data).to_bytes(4))
        return bytes(document.format())
