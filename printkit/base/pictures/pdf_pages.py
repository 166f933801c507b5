"""The pages of somebody's PDF, as pictures. A deck names one like cards.pdf#page=3."""

import ctypes
import hashlib
import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from printkit.base.files.textfile import read_bytes
from printkit.base.findings import Problem
from printkit.base.limits import MAX_UNPACKED_BYTES, over_limit
from printkit.base.pictures.picture_shapes import CardShape, bleed_in
from printkit.base.positions import Position
from printkit.base.units import CARD_SIZES, INCH, LARGEST_SIDE, MM, SMALLEST_SIDE, Size

if TYPE_CHECKING:
    from PIL.Image import Image

PDFIUM = threading.RLock()
"""PDFium must never be entered by two threads at once, whichever documents they hold."""
MAX_PAGES = 5000
_PAGE = re.compile(r"(.*\.pdf)#page=(\d{1,9})", re.IGNORECASE)
_USUAL_BLEED = INCH / 8
_KNOWN_SIZES = (*CARD_SIZES.values(), Size(63 * MM, 88 * MM))
_STANDARD_FONTS = ("Helvetica", "Times", "Courier", "Symbol", "ZapfDingbats", "Arial")


def split_page(typed: str) -> tuple[str, int | None]:
    """The file, and the number of its page if one is named."""
    found = _PAGE.fullmatch(typed.strip())
    return (found[1], int(found[2])) if found else (typed, None)


class PageShape(NamedTuple):
    size: Size
    """Of its picture: the trimmed page with its bleed, and without any marks beyond that."""
    bleed: float | None
    """None if the page does not say where it is trimmed."""

    @property
    def card(self) -> CardShape:
        """A page that states no trim has bleed only if it is a usual card with a usual bleed."""
        known = [size.turned() if self.size.width > self.size.height else size for size in _KNOWN_SIZES]
        if self.bleed is None:
            found = [
                CardShape(size, b) for size in known if (b := bleed_in(self.size, size, [INCH])) is not None
            ]
            return min(found, key=lambda shape: shape.bleed, default=CardShape(self.size))
        trim = Size(*(side - 2 * self.bleed for side in self.size))
        return CardShape(next((size for size in known if math.dist(size, trim) < 0.1), trim), self.bleed)


class PdfPages:
    """Pages count from 1. Anything that cannot be read raises Problem."""

    def __init__(self, path: Path) -> None:
        import pypdfium2

        self._path, data = path, read_bytes(path, limit=MAX_UNPACKED_BYTES)
        self.digest = hashlib.sha256(data).hexdigest()
        self._shapes: dict[int, PageShape] = {}
        with self._reading():
            self._document = pypdfium2.PdfDocument(data)
            self.count = len(self._document)
            self.is_two_sided = pypdfium2.raw.FPDF_VIEWERREF_GetDuplex(self._document) > pypdfium2.raw.Simplex
        if self.count > MAX_PAGES:
            raise over_limit(
                f"{path.name} has {self.count:,} pages", f"{MAX_PAGES:,} pages", None, Position(path)
            )

    def shape(self, number: int) -> PageShape:
        with self._page(number):
            return self._shapes[number]

    def picture(self, number: int, across: int, down: int) -> "Image":
        import pypdfium2
        from pypdfium2 import raw

        with (
            self._page(number) as page,
            closing(pypdfium2.PdfBitmap.new_native(across, down, raw.FPDFBitmap_BGR)) as bitmap,
        ):
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, across, down)
            raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, across, down, 0, raw.FPDF_ANNOT | raw.FPDF_PRINTING)
            picture: Image = bitmap.to_pil().copy()
            return picture

    def absent_fonts(self, number: int) -> set[str]:
        """Those that the page uses and the file does not hold, but for the few that every reader has."""
        from pypdfium2 import raw

        names, name = set(), ctypes.create_string_buffer(128)
        with self._page(number) as page:
            for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
                font = raw.FPDFTextObj_GetFont(text)
                if not raw.FPDFFont_GetIsEmbedded(font) and raw.FPDFFont_GetBaseFontName(
                    font, name, len(name)
                ):
                    names.add(name.value.decode("latin-1"))
        return {name for name in names if name and not name.startswith(_STANDARD_FONTS)}

    @contextmanager
    def _page(self, number: int) -> Iterator[Any]:
        if not 1 <= number <= self.count:
            raise Problem("bad-image", f"{self._path.name} has no page {number}", f"It has {self.count}.")
        with self._reading(), closing(self._document[number - 1]) as page:
            if number not in self._shapes:
                shape = _cropped(page)
                if not SMALLEST_SIDE <= min(shape.size) <= max(shape.size) <= LARGEST_SIDE:
                    message = f"page {number} of {self._path.name} measures {shape.size}"
                    raise Problem(
                        "bad-size", message, "A card's sides are from 3 mm to 5 m.", Position(self._path)
                    )
                self._shapes[number] = shape
            yield page

    @contextmanager
    def _reading(self) -> Iterator[None]:
        import pypdfium2

        try:
            with PDFIUM:
                yield
        except pypdfium2.PdfiumError as error:
            is_locked = "password" in str(error).lower()
            fault = "is locked with a password" if is_locked else "is damaged, or is not a PDF"
            hint = (
                "Open it, and save or print a copy without one."
                if is_locked
                else "Download or export it again."
            )
            raise Problem("bad-pdf", f"{self._path.name} {fault}", hint, Position(self._path)) from None


def _cropped(page: Any) -> PageShape:
    """Crops the page, in memory, to its trim and an even bleed."""
    whole, trim = page.get_bbox(), page.get_trimbox(fallback_ok=False)
    if (
        trim is None
        or not 0 <= _margin(whole, trim) < math.inf
        or min(trim[2] - trim[0], trim[3] - trim[1]) <= 0
    ):
        return PageShape(Size(*page.get_size()), None)
    if max(abs(a - b) for a, b in zip(whole, trim, strict=True)) < 0.1:
        return PageShape(
            Size(*page.get_size()), None
        )  # Many programs write a trim box whether it is one or not.
    stated = page.get_bleedbox(fallback_ok=False)
    bleed = max(0, min(_margin(whole, trim), _margin(stated, trim) if stated else _USUAL_BLEED))
    page.set_cropbox(trim[0] - bleed, trim[1] - bleed, trim[2] + bleed, trim[3] + bleed)
    size = Size(trim[2] - trim[0] + 2 * bleed, trim[3] - trim[1] + 2 * bleed)
    return PageShape(size.turned() if page.get_rotation() % 180 else size, bleed)


def _margin(outer: tuple[float, ...], inner: tuple[float, ...]) -> float:
    return round(min(inner[0] - outer[0], inner[1] - outer[1], outer[2] - inner[2], outer[3] - inner[3]), 3)
