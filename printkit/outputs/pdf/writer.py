"""Pages in, a PDF file out. Equal pages give equal bytes."""

from collections.abc import Iterable, Sized
from typing import Literal

from printkit.base.findings import Progress
from printkit.base.units import Size
from printkit.base.version import VERSION
from printkit.outputs.pdf.content import Content, Stream
from printkit.outputs.pdf.navigation import PageEntry, add_bookmarks, box, link_annotation
from printkit.outputs.pdf.objects import Objects, text_string
from printkit.scene.items import Bookmark, Link, Page

_DUPLEX = {None: "", "long": "/Duplex/DuplexFlipLongEdge", "short": "/Duplex/DuplexFlipShortEdge"}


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
    objects = Objects()
    content = Content(objects)
    tree = objects.reserve()
    written: list[PageEntry] = []
    bookmarks: list[tuple[PageEntry, Bookmark]] = []
    links: list[tuple[str, float, list[Link]]] = []
    image_sizes: dict[str, Size] = {}
    for page in pages:
        width, height = page.size
        stream = Stream([f"1 0 0 -1 0 {height:.4f} cm\n"], image_sizes=image_sizes)
        content.write(page.items, stream)
        entries = f"/Type/Page/Parent {tree}/MediaBox[0 0 {width:.4f} {height:.4f}]"
        entries += f"{content.resources(stream)}/Contents {objects.add_stream('', stream.data())}"
        for name, rect in (("TrimBox", page.trim_box), ("BleedBox", page.bleed_box)):
            entries += f"/{name}{box(rect, height)}" if rect else ""
        if page.links:
            links.append((objects.reserve(), height, list(page.links)))
            entries += f"/Annots {links[-1][0]}"
        written.append((objects.add(f"<<{entries}>>"), height))
        bookmarks += [(written[-1], bookmark) for bookmark in page.bookmarks]
        if progress and isinstance(pages, Sized):
            progress("Writing pages", len(written), len(pages))
    content.images.embed(image_sizes, dpi, progress)
    content.finish()
    for reference, height, on_page in links:
        objects.add(f"[{''.join(link_annotation(link, height, written) for link in on_page)}]", reference)
    objects.add(f"<</Type/Pages/Count {len(written)}/Kids[{' '.join(page for page, _ in written)}]>>", tree)

    catalog = f"/Type/Catalog/Pages {tree}"
    catalog += f"/ViewerPreferences<</PrintScaling/None/DisplayDocTitle true{_DUPLEX[duplex]}>>"
    catalog += f"/Lang{text_string(language)}" if language else ""
    catalog += f"/Outlines {add_bookmarks(objects, bookmarks)}" if bookmarks else ""
    info = f"/Producer(printkit {VERSION})/Title{text_string(title)}"
    info += f"/Author{text_string(author)}" if author else ""
    return objects.file(objects.add(f"<<{catalog} >>"), objects.add(f"<<{info} >>"))
