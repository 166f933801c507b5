"""Pages in, a PDF file out. Equal pages give equal bytes."""

import io
from collections.abc import Iterable, Sized
from typing import IO, Literal

from printkit.base.findings import Progress
from printkit.base.units import Size
from printkit.base.version import VERSION
from printkit.outputs.pdf.about import PdfMetadata
from printkit.outputs.pdf.content import Encoder
from printkit.outputs.pdf.fonts import embed_font
from printkit.outputs.pdf.images import embed_images
from printkit.outputs.pdf.navigation import PageEntry, add_bookmarks, box, link_annotation
from printkit.outputs.pdf.objects import Objects
from printkit.outputs.pdf.resources import Form, ImageResource, PaintResource, Resource, Stream
from printkit.outputs.pdf.syntax import text_string
from printkit.scene.items import Bookmark, Link, Page

_DUPLEX = {None: "", "long": "/Duplex/DuplexFlipLongEdge", "short": "/Duplex/DuplexFlipShortEdge"}


class PdfWriter:
    """Writes each page, with the forms that are new on it, straight to the file, and keeps none of them.

    Pictures and fonts follow at the end, when it is known how large and how much of each is needed.
    """

    def __init__(self, file: IO[bytes], encoder: Encoder | None = None) -> None:
        self._objects, self._encoder = Objects(file), encoder or Encoder()
        self._tree, self._fonts = self._objects.reserve(), self._objects.reserve()
        self._only_fonts = self._objects.add(f"<</Font {self._fonts}>>")
        self._references: dict[str, str] = {}
        self._images: list[tuple[ImageResource, str]] = []
        self._image_sizes: dict[str, Size] = {}
        self._pages: list[PageEntry] = []
        self._bookmarks: list[tuple[PageEntry, Bookmark]] = []
        self._links: list[tuple[str, float, list[Link]]] = []

    def add_pages(self, pages: Iterable[Page], progress: Progress | None = None) -> None:
        for done, page in enumerate(pages, 1):
            self._add_page(page)
            if progress and isinstance(pages, Sized):
                progress("Writing pages", done, len(pages))

    def finish(self, about: PdfMetadata, dpi: float = 300, progress: Progress | None = None) -> None:
        objects, pages = self._objects, self._pages
        images = [(image.bitmap, self._image_sizes[image.name], place) for image, place in self._images]
        embed_images(objects, images, dpi, progress)
        fonts = sorted(self._encoder.fonts.items())
        embedded = "".join(f"{name} {embed_font(objects, codes)}" for name, codes in fonts)
        objects.add(f"<<{embedded}>>", self._fonts)
        for reference, height, links in self._links:
            objects.add(f"[{''.join(link_annotation(link, height, pages) for link in links)}]", reference)
        kids = " ".join(page for page, _ in pages)
        objects.add(f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>", self._tree)

        catalog = f"/Type/Catalog/Pages {self._tree}"
        catalog += f"/ViewerPreferences<</PrintScaling/None/DisplayDocTitle true{_DUPLEX[about.duplex]}>>"
        catalog += f"/Lang{text_string(about.language)}" if about.language else ""
        catalog += f"/Outlines {add_bookmarks(objects, self._bookmarks)}" if self._bookmarks else ""
        info = f"/Producer(printkit {VERSION})/Title{text_string(about.title)}"
        info += f"/Author{text_string(about.author)}" if about.author else ""
        objects.close(objects.add(f"<<{catalog} >>"), objects.add(f"<<{info} >>"))

    def _add_page(self, page: Page) -> None:
        objects, (width, height) = self._objects, page.size
        stream = Stream([f"1 0 0 -1 0 {height:.4f} cm\n"], image_sizes=self._image_sizes)
        self._encoder.write(page.items, stream)
        entries = f"/Type/Page/Parent {self._tree}/MediaBox[0 0 {width:.4f} {height:.4f}]"
        entries += self._resources(stream.resources.values())
        entries += f"/Contents {objects.add_stream('', stream.data())}"
        for name, rect in (("TrimBox", page.trim_box), ("BleedBox", page.bleed_box)):
            entries += f"/{name}{box(rect, height)}" if rect else ""
        if page.links:
            self._links.append((objects.reserve(), height, list(page.links)))
            entries += f"/Annots {self._links[-1][0]}"
        self._pages.append((objects.add(f"<<{entries}>>"), height))
        self._bookmarks += [(self._pages[-1], bookmark) for bookmark in page.bookmarks]

    def _resources(self, resources: Iterable[Resource]) -> str:
        by_kind: dict[str, list[str]] = {}
        for resource in resources:
            kind = resource.kind if type(resource) is PaintResource else "XObject"
            by_kind.setdefault(kind, []).append(f"{resource.name} {self._reference(resource)}")
        if not by_kind:
            return f"/Resources {self._only_fonts}"
        named = "".join([f"/{kind}<<{''.join(entries)}>>" for kind, entries in by_kind.items()])
        return f"/Resources<</Font {self._fonts}{named} >>"

    def _reference(self, resource: Resource) -> str:
        reference = self._references.get(resource.name)
        if reference is None:
            if isinstance(resource, Form):
                entries = f"/Type/XObject/Subtype/Form{resource.entries}{self._resources(resource.resources)}"
                reference = self._objects.add_encoded_stream(f"{entries}/Filter/FlateDecode", resource.data)
            elif isinstance(resource, ImageResource):
                reference = self._objects.reserve()
                self._images.append((resource, reference))
            else:
                mask = resource.mask
                reference = self._objects.add(
                    resource.body % self._reference(mask) if mask else resource.body
                )
            self._references[resource.name] = reference
        return reference


def write_pdf(
    pages: Iterable[Page],
    *,
    title: str,
    author: str = "",
    dpi: float = 300,
    duplex: Literal["long", "short"] | None = None,
    language: str = "",
    progress: Progress | None = None,
) -> bytes:
    """A whole PDF in memory, for a few pages."""
    file = io.BytesIO()
    writer = PdfWriter(file)
    writer.add_pages(pages, progress)
    writer.finish(PdfMetadata(title, author, duplex, language), dpi, progress)
    return file.getvalue()
