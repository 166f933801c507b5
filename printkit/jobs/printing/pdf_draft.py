"""A document's PDF while it is written. It reaches the output folder only if the whole build succeeds."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from printkit.base.findings import Problem, Progress
from printkit.deck.model import Deck
from printkit.jobs.printing.documents import Document

_MOST_IN_MEMORY = 4_000_000


class PdfDraft:
    def __init__(self, document: Document, progress: Progress | None) -> None:
        self.document, self._progress = document, progress
        self._file = tempfile.SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115 (see close)

    def write_pages(self) -> None:
        """This draws the fronts, and so can add to the findings."""
        fronts = self.document.late_fronts
        encoder = fronts.start() if fronts else None
        try:
            # Importing ReportLab takes a while, during which the second core is already at work.
            from printkit.outputs.pdf.writer import PdfWriter

            with _explaining_a_full_disk():
                self._writer = PdfWriter(self._file, encoder)
                self._writer.add_pages(self.document.pages, self._progress)
        finally:
            if fronts:
                fronts.stop()

    def finish(self, deck: Deck, dpi: float) -> IO[bytes]:
        """Add the pictures and the fonts, and give the whole file to be read."""
        with _explaining_a_full_disk():
            self._writer.finish(self.document.about(deck), dpi, self._progress)
            self._file.seek(0)
        return self._file

    def close(self) -> None:
        with suppress(OSError):
            self._file.close()


@contextmanager
def _explaining_a_full_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"cannot write to the folder for temporary files: {error.strerror}"
        hint = "Free some space on that disk, or set TMPDIR to a folder on another."
        raise Problem("cannot-write", message, hint) from None
