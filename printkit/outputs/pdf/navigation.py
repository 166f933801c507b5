"""Bookmarks and links."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from printkit.outputs.pdf.objects import Objects
from printkit.outputs.pdf.syntax import text_string
from printkit.scene.geometry import Rect
from printkit.scene.items import Bookmark, Link

PageEntry = tuple[str, float]
"""A page's reference and its height."""


@dataclass
class _Entry:
    reference: str
    level: int
    entries: str = ""
    children: list["_Entry"] = field(default_factory=list)


def box(rect: Rect, page_height: float) -> str:
    """A rectangle in the page's own coordinates, where y grows upwards."""
    return f"[{rect.x:.3f} {page_height - rect.bottom:.3f} {rect.right:.3f} {page_height - rect.y:.3f}]"


def link_annotation(link: Link, page_height: float, pages: Sequence[PageEntry]) -> str:
    destination = _destination(pages[link.page], link.y)
    return f"<</Type/Annot/Subtype/Link/Border[0 0 0]/Rect{box(link.rect, page_height)}{destination}>>"


def add_bookmarks(objects: Objects, bookmarks: Sequence[tuple[PageEntry, Bookmark]]) -> str:
    root = _Entry(objects.reserve(), -1, "/Type/Outlines")
    ancestors = [root]
    for page, (title, level, y) in bookmarks:
        while ancestors[-1].level >= level:
            ancestors.pop()
        entries = f"/Title{text_string(title)}/Parent {ancestors[-1].reference}{_destination(page, y)}"
        entry = _Entry(objects.reserve(), level, entries)
        ancestors[-1].children.append(entry)
        ancestors.append(entry)
    _add(objects, root)
    return root.reference


def _destination(page: PageEntry, y: float) -> str:
    return f"/Dest[{page[0]}/XYZ null {page[1] - y:.2f} null]"


def _add(objects: Objects, entry: _Entry) -> int:
    """Write an entry with all below it, and count them."""
    children = entry.children
    for index, child in enumerate(children):
        child.entries += f"/Prev {children[index - 1].reference}" if index else ""
        child.entries += f"/Next {children[index + 1].reference}" if index + 1 < len(children) else ""
    below = sum(_add(objects, child) for child in children)
    if children:
        entry.entries += f"/First {children[0].reference}/Last {children[-1].reference}/Count {below}"
    objects.add(f"<<{entry.entries}>>", entry.reference)
    return below + 1
