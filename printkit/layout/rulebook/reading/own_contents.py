"""Finds a table of contents that the author typed, so that the book does not print two."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from printkit.base.names import slugify
from printkit.layout.rulebook.reading import document as doc
from printkit.layout.rulebook.reading.passage import Passage

_TITLE = re.compile(
    r"(?:\d+-)?(?:(?:table-of-)?contents?|toc|index|inhalt(?:sverzeichnis)?|sommaire|table-des-matieres|indice"
    r"|(?:tabla-de-)?contenidos?|sumario|inhoud(?:sopgave)?|spis-tresci|содержание|оглавление|目次|目录|목차)"
)
_NUMBERING = re.compile(r"^(?:\d+|[IVX]+)[.)][\d.]*\s")
_MOST_OF = 0.7
_MOST_HEADINGS_BEFORE = 2


class OwnContents(NamedTuple):
    blocks: doc.Blocks
    """The book without the contents, unless they are kept."""
    anchors: tuple[str, ...] = ()
    """Of the headings that went with them."""
    is_kept: bool = False
    """Contents that describe their chapters print in place of the generated ones."""


def without_own_contents(blocks: doc.Blocks, resolve: Callable[[str], str | None]) -> OwnContents:
    """`resolve` gives the anchor of the heading that a link's name means."""
    by_words = {_words(block.passage): block.anchor for block in blocks if isinstance(block, doc.Heading)}
    headings_passed = 0
    for index, block in enumerate(blocks):
        before = blocks[index - 1] if index else None
        has_title = isinstance(before, doc.Heading | doc.Paragraph) and _is_title(before.passage)
        headings_passed += isinstance(block, doc.Heading)
        if isinstance(block, doc.ItemList | doc.Callout | doc.Paragraph):
            box_title = block.title if isinstance(block, doc.Callout) else None
            is_named = has_title or _is_title(box_title)
            if not is_named and headings_passed > _MOST_HEADINGS_BEFORE:
                continue
            entries = [
                part for part in doc.walk([block]) if isinstance(part, Passage) and part is not box_title
            ]
            if not _are_contents(entries, is_named, by_words, resolve, blocks[index:]):
                continue
            if not all(entry.is_only_links or _words(entry) in by_words for entry in entries):
                if isinstance(block, doc.Paragraph) and not is_named:
                    continue  # a sentence with several links
                return OwnContents(blocks, is_kept=True)
        elif not isinstance(block, doc.ContentsMark):
            continue
        start = index - 1 if has_title else index
        gone = tuple(each.anchor for each in blocks[start:index] if isinstance(each, doc.Heading))
        return OwnContents((*blocks[:start], *blocks[index + 1 :]), gone)
    return OwnContents(blocks)


def _are_contents(
    entries: list[Passage],
    is_named: bool,
    by_words: Mapping[str, str],
    resolve: Callable[[str], str | None],
    rest: doc.Blocks,
) -> bool:
    """Links under a title such as "Contents" are enough. That word may also head the contents of the box, so
    plain words, like links without a title, must name most of the chapters that follow."""
    links = [resolve(name) for entry in entries for name in entry.page_links.values()]
    unlinked = [_words(entry) for entry in entries if not entry.page_links]
    named = [by_words[words] for words in unlinked if is_named and words in by_words]
    if len(links) + len(named) < (2 if is_named else 3):
        return False
    if len(entries) - len(unlinked) + len(named) < _MOST_OF * len(entries):
        return False
    if is_named and len(links) > 1:
        return True
    headings = [block for block in rest if isinstance(block, doc.Heading)]
    top, listed = min((heading.level for heading in headings), default=0), {*links, *named}
    is_listed = [heading.anchor in listed for heading in headings if heading.level == top]
    return bool(is_listed) and sum(is_listed) >= _MOST_OF * len(is_listed)


def _is_title(passage: Passage | None) -> bool:
    return passage is not None and _TITLE.fullmatch(slugify(passage.text)) is not None


def _words(passage: Passage) -> str:
    """Without a chapter's number, such as "2.1". A count, as in "40 cards", stays."""
    return slugify(_NUMBERING.sub("", passage.text))
