"""The numbered objects of a PDF file, each written through ReportLab as soon as it is finished."""

import hashlib
import zlib
from typing import IO

from reportlab.pdfbase import pdfdoc

from printkit.outputs.pdf.syntax import deflated


class _Numbering:
    """The part of ReportLab's document that its objects ask for. The whole would keep them all to the end."""

    encrypt = pdfdoc.NoEncryption()

    def __init__(self) -> None:
        self.idToObjectNumberAndVersion: dict[str, tuple[int, int]] = {}
        self.idToOffset: dict[str, int] = {}


class Objects:
    """Each method takes or returns a reference as it is written in the file, such as '12 0 R'."""

    def __init__(self, file: IO[bytes], version: tuple[int, int] = (1, 7)) -> None:
        self._numbering = _Numbering()
        self._file = pdfdoc.PDFFile(version)
        file.writelines(self._file.strings)
        self._file.write = file.write
        self._checksums = hashlib.md5(usedforsecurity=False)

    def reserve(self) -> str:
        """A reference whose body comes later."""
        numbers = self._numbering.idToObjectNumberAndVersion
        reference = f"{len(numbers) + 1} 0 R"
        numbers[reference] = len(numbers) + 1, 0
        return reference

    def add(self, body: str, reference: str | None = None) -> str:
        return self._write(body.encode("ascii"), reference)

    def add_stream(self, entries: str, data: bytes, reference: str | None = None) -> str:
        return self.add_encoded_stream(f"{entries}/Filter/FlateDecode", deflated(data), reference)

    def add_encoded_stream(self, entries: str, data: bytes, reference: str | None = None) -> str:
        body = b"<<%s/Length %d>>\nstream\n%s\nendstream\n" % (entries.encode("ascii"), len(data), data)
        return self._write(body, reference)

    def close(self, catalog: str, info: str) -> None:
        references = list(self._numbering.idToObjectNumberAndVersion)
        table = pdfdoc.PDFCrossReferenceTable()
        table.addsection(0, references)
        start = self._file.add(table.format(self._numbering))
        # ReportLab's own file identifier depends on the clock; this one depends on the contents alone.
        identifier = "[<{0}><{0}>]".format(self._checksums.hexdigest())
        trailer = pdfdoc.PDFTrailer(start, Size=len(references) + 1, Root=catalog, Info=info, ID=identifier)
        self._file.add(trailer.format(self._numbering))

    def _write(self, body: bytes, reference: str | None) -> str:
        reference = reference or self.reserve()
        self._checksums.update(zlib.crc32(body).to_bytes(4))
        written = pdfdoc.PDFIndirectObject(reference, body).format(self._numbering)
        self._numbering.idToOffset[reference] = self._file.add(written)
        return reference
