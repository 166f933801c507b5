"""Reads HTML's blocks as the rulebook's own: headings, lists, boxes, tables and centred text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from markdown_it.token import Token

from printkit.base.positions import Position
from printkit.base.richtext import RichText
from printkit.layout.rulebook.reading import document as doc
from printkit.layout.rulebook.reading.html_tags import HEADINGS, style_of
from printkit.layout.rulebook.reading.passage import Passage, PassageKind, joined
from printkit.layout.rulebook.reading.tree import Node

ReadNodes = Callable[[Sequence[Node], PassageKind | None], doc.Blocks]
"""Reads nodes as blocks. With None, their passages are of the kind around them."""
_MOST_COLUMNS = 60
_PAGE_BREAK = re.compile(r"break-(?:before|after)\s*:\s*(?:always|page)|\bpage-?break$")


def html_block(
    tag: Token,
    children: Sequence[Node],
    position: Position,
    read: ReadNodes,
    anchor: Callable[[Passage], str],
) -> doc.Blocks:
    name, classes = tag.tag, str(tag.attrs.get("class", "")).lower()
    if name == "hr":
        return (doc.Divider(position=position),)
    if name in ("ul", "ol"):
        return _list(tag, children, position, read)
    if name == "table":
        return _table(children, position, read)
    if name == "blockquote":
        return (doc.Callout(position=position, blocks=read(children, None)),)
    if name == "details":
        summary = read([node for node in children if node[0].tag == "summary"], None)
        inside = read([node for node in children if node[0].tag != "summary"], None)
        title, others = _as_one_passage(summary, "heading")
        return (doc.Callout(position=position, title=title, blocks=(*others, *inside)),)
    if name in HEADINGS or classes == "title":
        words, others = _as_one_passage(read(children, "heading"), "heading")
        level = int(name[1]) if name in HEADINGS else 1
        is_title = classes == "title"
        if words is None:
            return others
        heading = doc.Heading(
            position=position, passage=words, level=level, anchor=anchor(words), is_title=is_title
        )
        return (heading, *others)
    blocks = read(children, None)
    if name in ("dt", "legend", "caption") or re.search(r"title|head|eyebrow", classes):
        blocks = _in_bold(blocks) if len(blocks) == 1 else blocks
    blocks = _aligned(blocks, "center" if name == "figcaption" else _alignment(tag))
    style = str(tag.attrs.get("style", "")).lower()
    if _PAGE_BREAK.search(style) or _PAGE_BREAK.search(classes):
        page_break = doc.PageBreak(position=position)
        return (page_break, *blocks) if "before" in style else (*blocks, page_break)
    return blocks


def _alignment(tag: Token) -> str:
    is_centred = tag.tag == "center" or re.search(r"\bcent(er|re)", str(tag.attrs.get("class", "")))
    align = "center" if is_centred else style_of(tag, "align")
    return align if align in ("left", "center", "right") else ""


def _aligned(blocks: doc.Blocks, align: str) -> doc.Blocks:
    return tuple(
        replace(block, align=align) if isinstance(block, doc.Paragraph) and not block.align else block
        for block in blocks
    )


def _in_bold(blocks: doc.Blocks) -> doc.Blocks:
    def bold(passage: Passage) -> Passage:
        return replace(passage, text=RichText(span._replace(bold=True) for span in passage.text.spans))

    return tuple(
        replace(block, passage=bold(block.passage)) if isinstance(block, doc.Paragraph) else block
        for block in blocks
    )


def _as_one_passage(blocks: doc.Blocks, kind: PassageKind) -> tuple[Passage | None, doc.Blocks]:
    """The words of the paragraphs and headings, and the other blocks."""
    words = [block.passage for block in blocks if isinstance(block, doc.Paragraph | doc.Heading)]
    others = tuple(block for block in blocks if not isinstance(block, doc.Paragraph | doc.Heading))
    if not words:
        return None, others
    return joined(words, replace(words[0].extent, last=words[-1].extent.last), kind), others


def _list(tag: Token, children: Sequence[Node], position: Position, read: ReadNodes) -> doc.Blocks:
    items: list[doc.Blocks] = []
    for node in children:
        blocks = read([node], "item")
        if blocks and (node[0].tag == "li" or not items):
            items.append(blocks)
        elif blocks:
            items[-1] += blocks
    start = _whole_number(tag, "start") if tag.tag == "ol" else None
    return (doc.ItemList(position=position, items=tuple(items), start=start),) if items else ()


def _whole_number(tag: Token, name: str) -> int:
    typed = str(tag.attrs.get(name, "")).strip()
    return int(typed) if re.fullmatch(r"[0-9]{1,6}", typed) else 1


def _rows_and_rest(nodes: Sequence[Node]) -> Iterator[Node]:
    for token, children in nodes:
        if token.tag in ("thead", "tbody", "tfoot") and token.type == "tag":
            yield from _rows_and_rest(children)
        else:
            yield token, children


def _table(children: Sequence[Node], position: Position, read: ReadNodes) -> doc.Blocks:
    """A cell that spans columns or rows is printed in the first, and leaves the others empty."""
    nodes = list(_rows_and_rest(children))
    typed_rows = [cells for token, cells in nodes if token.tag == "tr" and cells]
    caption = read([node for node in nodes if node[0].tag != "tr"], None)
    rows: list[list[doc.Blocks]] = []
    taken_until: dict[int, int] = {}
    for number, cells in enumerate(typed_rows):
        row: list[doc.Blocks] = []
        for cell in cells:
            while taken_until.get(len(row), 0) > number:
                row.append(())
            blocks = read([cell], "cell")
            span = max(1, min(_whole_number(cell[0], "colspan"), _MOST_COLUMNS - len(row)))
            for column in range(len(row), min(len(row) + span, _MOST_COLUMNS)):
                taken_until[column] = number + _whole_number(cell[0], "rowspan")
            if len(row) < _MOST_COLUMNS:
                row += [_in_bold(blocks) if cell[0].tag == "th" else blocks, *[()] * (span - 1)]
            else:
                row[-1] += blocks
        rows.append(row)
    if not rows:
        return caption
    if any(cell.tag != "th" and inside for cell, inside in typed_rows[0]):
        rows.insert(0, [])
    columns = max(map(len, rows))
    padded = tuple((*row, *[()] * (columns - len(row))) for row in rows)
    return (*caption, doc.Table(position=position, rows=padded, aligns=("start",) * columns))
