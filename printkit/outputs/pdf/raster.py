"""Faces and pages as pixels. They go through the PDF writer, so a picture cannot differ from the print."""

import ctypes
import io
import itertools
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar

from printkit.base.limits import MAX_IMAGE_PIXELS, over_limit
from printkit.base.pictures.pdf_pages import PDFIUM
from printkit.base.threads import map_in_threads
from printkit.base.units import INCH, Size
from printkit.outputs.pdf.png import Rows, flat_png
from printkit.outputs.pdf.writer import write_pdf
from printkit.scene.geometry import translation
from printkit.scene.items import Drawing, Page, Placed

if TYPE_CHECKING:
    from PIL.Image import Image

Result = TypeVar("Result")
_PAGES_PER_PDF = 100


def pixel_size(size: Size, dpi: float) -> tuple[int, int]:
    return max(1, round(size.width * dpi / INCH)), max(1, round(size.height * dpi / INCH))


def rasterize(drawing: Drawing | Page, dpi: float) -> "Image":
    """An RGB picture of a drawing, with any bleed that it has, on white."""
    (image,) = _rendered([drawing], dpi, Rows.image)
    return image


def rasterize_many(
    drawings: Iterable[Drawing | Page], dpi: float, finish: Callable[["Image"], Result]
) -> Iterator[Result]:
    """`finish` of each drawing's picture, in order. Only a few pictures are in memory at once.

    One core draws a picture while the others `finish` earlier ones.
    """
    return _rendered(drawings, dpi, lambda rows: finish(rows.image()))


def image_files(
    drawings: Iterable[Drawing | Page], dpi: float, kind: Literal["png", "jpeg"]
) -> Iterator[bytes]:
    """`image_file` of each drawing's picture, without the copies that making an image would take."""

    def encode(rows: Rows) -> bytes:
        return (kind == "png" and flat_png(rows, dpi)) or _saved(rows.image(), kind, dpi)

    return _rendered(drawings, dpi, encode)


def image_file(image: "Image", kind: Literal["png", "jpeg"] = "png", dpi: float | None = None) -> bytes:
    """The bytes of a PNG or JPEG file, which says its resolution if given one."""
    flat = kind == "png" and image.mode == "RGB" and flat_png(Rows.of(image), dpi)
    return flat or _saved(image, kind, dpi)


def _saved(image: "Image", kind: str, dpi: float | None) -> bytes:
    file = io.BytesIO()
    options = {"compress_level": 2} if kind == "png" else {"quality": 92, "subsampling": 0}
    image.save(file, kind, **options, **({"dpi": (dpi, dpi)} if dpi else {}))
    return file.getvalue()


def pdf_page_sizes(file: Path) -> list[Size]:
    import pypdfium2

    with PDFIUM, closing(pypdfium2.PdfDocument(file)) as document:
        return [Size(*document.get_page_size(index)) for index in range(len(document))]


def pdf_page_picture(file: Path, index: int, most_pixels: tuple[int, int]) -> "Image":
    """One page of a PDF that printkit wrote, as large as fits."""
    import pypdfium2

    with PDFIUM, closing(pypdfium2.PdfDocument(file)) as document:
        if not 0 <= index < len(document):
            raise IndexError(index)
        scale = min(
            most / side for most, side in zip(most_pixels, document.get_page_size(index), strict=True)
        )
        with closing(document[index]) as page, closing(page.render(scale)) as bitmap:
            image: Image = bitmap.to_pil().convert("RGB")
            return image


def _page(drawing: Drawing | Page) -> Page:
    if isinstance(drawing, Page):
        return Page(drawing.size, drawing.items)  # Its links lead to pages that are not here.
    bleed, (width, height) = drawing.bleed, drawing.size
    return Page(Size(width + 2 * bleed, height + 2 * bleed), [Placed(drawing, translation(bleed, bleed))])


def _rendered(
    drawings: Iterable[Drawing | Page], dpi: float, finish: Callable[[Rows], Result]
) -> Iterator[Result]:
    pages = map(_page, drawings)
    while batch := list(itertools.islice(pages, _PAGES_PER_PDF)):
        sizes = [pixel_size(page.size, dpi) for page in batch]
        for width, height in sizes:
            if width * height > MAX_IMAGE_PIXELS:
                what = f"a picture at {dpi:g} dpi would have {width:,} x {height:,} pixels"
                raise over_limit(what, f"{MAX_IMAGE_PIXELS // 1_000_000} megapixels", "Lower the resolution.")
        yield from _pdf_pages(write_pdf(batch, title="", dpi=max(1, round(dpi))), sizes, finish)


def _pdf_pages(
    pdf: bytes, sizes: list[tuple[int, int]], finish: Callable[[Rows], Result]
) -> Iterator[Result]:
    import pypdfium2
    from pypdfium2 import raw

    def finished(index: int) -> Result:
        size = sizes[index]
        stride = 3 * size[0] + 1
        data = bytearray(b"\xff") * (stride * size[1] + 1)
        data[::stride] = bytes(size[1] + 1)
        pixels = (ctypes.c_ubyte * (len(data) - 1)).from_buffer(data, 1)
        # The page's own `render` rounds the size up, which leaves a pale line along two edges.
        with PDFIUM, closing(document[index]) as page:
            bitmap = raw.FPDFBitmap_CreateEx(*size, raw.FPDFBitmap_BGR, pixels, stride)
            if not bitmap:
                raise MemoryError
            raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, raw.FPDF_REVERSE_BYTE_ORDER)
            raw.FPDFBitmap_Destroy(bitmap)
        return finish(Rows(size, data))

    with PDFIUM:
        document = pypdfium2.PdfDocument(pdf)
    try:
        if len(sizes) == 1:
            yield finished(0)
        else:
            yield from map_in_threads(finished, range(len(sizes)))
    finally:
        with PDFIUM:
            document.close()
