"""Finds a table of contents that the author typed, so that the book does not print two."""

import re
from collections.abc import Callable
from typing import NamedTuple

from printkit.base.names import slugify
from printkit.layout.rulebook.reading import document as doc
from printkit.layout.rulebook.reading.passage import Passage

_TITLE = re.compile(
    r"(?:\d+-)?(?:(?:table-of-)?contents?|toc|index|inhalt(?:sverzeichnis)?|sommaire|table-des-matieres|indice"
    r"|(?:tabla-de-)?contenidos?|sumario|inhoud(?:sopgave)?|spis-tresci|содержание|оглавление|目次|目录|목차)"
)
_NUMBERING = re.compile(r"^(?:\d+-|[ivx]+-)+")
_MOST_OF = 0.7


class OwnContents(NamedTuple):
    blocks: doc.Blocks
    """The book without the contents, unless they are kept."""
    anchors: tuple[str, ...] = ()
    """Of the headings that went with them."""
    is_kept: bool = False
    """Contents that describe their chapters print in place of the generated ones."""


def without_own_contents(blocks: doc.Blocks, resolve: Callable[[str], str | None]) -> OwnContents:
    """`resolve` gives the anchor of the heading that a link's name means."""
    headings = [block for block in blocks if isinstance(block, doc.Heading)]
    names = {_bare(heading.passage) for heading in headings}
    for index, block in enumerate(blocks):
        before = blocks[index - 1] if index else None
        title = before.passage if isinstance(before, doc.Heading | doc.Paragraph) else None
        has_title = _is_title(title)
        if not isinstance(block, doc.ContentsMark):
            if not isinstance(block, doc.ItemList | doc.Box | doc.Paragraph):
                continue
            own_title = block.title if isinstance(block, doc.Box) else None
            is_named = has_title or _is_title(own_title)
            entries = [
                part for part in doc.walk([block]) if isinstance(part, Passage) and part is not own_title
            ]
            links = [name for entry in entries for name in entry.page_links.values()]
            leading = [entry for entry in entries if entry.page_links or (is_named and _bare(entry) in names)]
            if max(len(links), len(leading)) < 2 or len(leading) < _MOST_OF * len(entries):
                continue
            is_described = any(entry.page_links and not entry.is_only_links for entry in entries)
            is_described |= any(_bare(entry) not in names for entry in entries if not entry.page_links)
            # Without a title, it must be a list near the start that leads to most of the chapters.
            if not is_named and not (
                len(links) > 2
                and not (is_described and isinstance(block, doc.Paragraph))
                and sum(isinstance(earlier, doc.Heading) for earlier in blocks[:index]) <= 2
                and _covers_chapters({resolve(name) for name in links}, blocks[index:])
            ):
                continue
            if is_described:
                return OwnContents(blocks, is_kept=True)
        start = index - 1 if has_title else index
        gone = tuple(each.anchor for each in blocks[start:index] if isinstance(each, doc.Heading))
        return OwnContents((*blocks[:start], *blocks[index + 1 :]), gone)
    return OwnContents(blocks)


def _is_title(passage: Passage | None) -> bool:
    return passage is not None and _TITLE.fullmatch(slugify(passage.text)) is not None


def _bare(passage: Passage) -> str:
    return _NUMBERING.sub("", slugify(passage.text))


def _covers_chapters(linked: set[str | None], blocks: doc.Blocks) -> bool:
    headings = [block for block in blocks if isinstance(block, doc.Heading)]
    top = min((heading.level for heading in headings), default=0)
    chapters = [heading.anchor for heading in headings if heading.level == top]
    return bool(chapters) and sum(anchor in linked for anchor in chapters) >= _MOST_OF * len(chapters)
