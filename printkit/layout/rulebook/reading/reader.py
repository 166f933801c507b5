"""Turns Markdown into blocks."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from printkit.base.findings import Findings
from printkit.base.limits import MAX_NESTING, over_limit
from printkit.base.names import slugify
from printkit.layout.rulebook.reading import document as doc
from printkit.layout.rulebook.reading.deck_names import DeckNames
from printkit.layout.rulebook.reading.html_blocks import html_block
from printkit.layout.rulebook.reading.images import ImageSizes
from printkit.layout.rulebook.reading.inline import Context, InlineReader
from printkit.layout.rulebook.reading.markdown import hide_bars, parser, show_bars
from printkit.layout.rulebook.reading.passage import Extent, Passage, PassageKind, joined
from printkit.layout.rulebook.reading.translator import RulesTranslator, unwrapped
from printkit.layout.rulebook.reading.tree import Node, paragraph_of, tree, with_html_nested

_BOX_LABEL = re.compile(r"\[!([^\W\d_][\w -]*)\][ \t]*")
_TASK_BOX = re.compile(r"\[([ xX])\](?:\s|$)")


@dataclass(frozen=True)
class _Text:
    """Markdown being read: the whole file, or a text inside a directive."""

    lines: Sequence[str]
    extent: Extent
    data: Mapping[str, Any]
    env: dict[str, Any]
    """What the parser remembers across the book, such as its footnotes and named links."""
    whole_file: bool
    kind: PassageKind = "paragraph"

    def extent_of(self, token: Token) -> Extent:
        if self.whole_file and token.map:
            line, rest = self.lines[token.map[0]].rstrip(), token.meta.get("rest_of_line", "").rstrip()
            column = max(0, line.rfind(rest)) if rest else 0
            return Extent(self.extent.source, token.map[0] + 1, token.map[1], column)
        return self.extent


class MarkdownReader:
    def __init__(
        self,
        names: DeckNames,
        findings: Findings,
        read_directive: Callable[["MarkdownReader", str, str, Extent], doc.Block | None],
    ) -> None:
        self.names, self.findings, self._read_directive = names, findings, read_directive
        self.diagram_ids: set[str] = set()
        self._anchors: Counter[str] = Counter()
        self._env: dict[str, Any] = {"reads_html": names.deck.rules_html}
        self._depth = self._html_depth = 0
        self._context = Context(names, findings, ImageSizes(names.deck))
        self.html_anchors = self._context.html_anchors
        self.translator = RulesTranslator(names.deck.translation) if names.deck.translation else None
        if translator := self.translator:
            names.words = lambda typed, where: translator.words(typed, where, "word")
        source, unheard = names.deck.original, Findings()
        self._source_context = (
            Context(DeckNames(source, unheard), unheard, ImageSizes(source)) if source else None
        )
        self._footnotes: list[tuple[str, doc.Blocks]] = []

    def footnotes(self) -> doc.Blocks:
        """The notes that were read, as a list in the order of their marks. Unmarked ones come last."""
        numbers = self._env.get("footnotes", {}).get("refs", {})
        by_label: dict[str, doc.Blocks] = {}
        for label, blocks in self._footnotes:
            by_label[label] = by_label.get(label, ()) + blocks
        order = sorted(by_label, key=lambda label: (numbers[f":{label}"] < 0, numbers[f":{label}"]))
        items = tuple(by_label[label] for label in order)
        first = next((item[0] for item in items if item), None)
        return (
            (doc.ItemList(position=first.position, items=items, start=1, is_footnotes=True),) if first else ()
        )

    def blocks(
        self, typed: str, extent: Extent, data: Mapping[str, Any], whole_file: bool = False
    ) -> doc.Blocks:
        hidden = hide_bars(typed)
        text = _Text(hidden.split("\n"), extent, data, self._env, whole_file)
        tokens = parser().parse(hidden, text.env)
        deepest = max(tokens, key=lambda token: token.level, default=None)
        depth = deepest.level + 1 if deepest else 0
        if deepest and self._depth + depth > MAX_NESTING:
            what, where = "the rulebook's lists and boxes nest too deeply", text.extent_of(deepest).where()
            self.findings.problem(over_limit(what, f"{MAX_NESTING} levels", where=where))
            return ()
        self._depth += depth
        blocks = self._blocks(tree(tokens), text)
        self._depth -= depth
        return blocks

    def passage(self, typed: str, extent: Extent, data: Mapping[str, Any] | None = None) -> Passage:
        """One line of Markdown, such as a caption."""
        if self.translator:
            typed, extent = self.translator.paragraph(" ".join(typed.split()), extent, "caption") or (
                typed,
                extent,
            )
        tokens = parser().parseInline(" ".join(typed.split()), self._env)[0].children or []
        parts = InlineReader(self._context, extent, "caption", data or {}).read(tokens)
        for image in (part for part in parts if isinstance(part, doc.Image)):
            self.findings.error(
                "bad-directive", "an image cannot go here", image.position, "Use {icon:NAME}."
            )
        return _joined(parts, extent, "caption")

    def words(self, typed: str, extent: Extent, kind: str) -> str:
        """Words that print as they are typed, or their translation."""
        return self.translator.words(typed, extent, kind) if self.translator else typed

    def _blocks(self, nodes: Sequence[Node], text: _Text) -> doc.Blocks:
        return tuple(
            block for node in with_html_nested(nodes, self._html_depth) for block in self._block(*node, text)
        )

    def _block(self, token: Token, children: list[Node], text: _Text) -> Sequence[doc.Block]:
        extent = text.extent_of(token)
        position = extent.where()
        match token.type:
            case "paragraph_open":
                return _as_blocks(self._inline(children[0][0], extent, text))
            case "heading_open":
                parts = self._inline(children[0][0], extent, replace(text, kind="heading"))
                passage = _joined(parts, extent, "heading")
                if any(isinstance(part, Passage) and part.is_only_links for part in parts):
                    # '## [Board](#layout)' gives the heading a name, and leads nowhere else.
                    for name in passage.page_links.values():
                        self.html_anchors.setdefault(name, extent.first)
                    passage = replace(passage, page_links={})
                anchor = self._anchor(self._untranslated(children[0][0], extent) or passage)
                heading = doc.Heading(
                    position=position, passage=passage, level=int(token.tag[1]), anchor=anchor
                )
                images = [part for part in parts if isinstance(part, doc.Image)]
                return [heading, *images] if passage.text else images
            case "bullet_list_open" | "ordered_list_open":
                ticks = {
                    n: tick for n, (_, item) in enumerate(children) if (tick := _take_tick(item)) is not None
                }
                items = tuple(self._blocks(inside, replace(text, kind="item")) for _, inside in children)
                start = int(token.attrs.get("start", 1)) if token.tag == "ol" else None
                return [doc.ItemList(position=position, items=items, start=start, ticks=ticks)]
            case "blockquote_open":
                return [self._box(children, extent, text)]
            case "table_open":
                return [self._table(children, extent, replace(text, kind="cell"))]
            case "tag":
                return self._html(token, children, extent, text)
            case "left_out":
                self._context.note_left_out(token, extent)
                return []
            case "footnote_reference_open":
                self._footnotes.append(
                    (token.meta["label"], self._blocks(children, replace(text, kind="item")))
                )
                return []
            case "contents_mark":
                return [doc.ContentsMark(position=position)]
            case "hr":
                return [doc.Divider(position=position)]
            case _:
                words, content = token.info.split(), show_bars(token.content)
                if words[:1] != ["printkit"]:
                    code = self.words(content.removesuffix("\n"), extent, "code block")
                    return [doc.Code(position=position, text=code.expandtabs(4))]
                block = self._read_directive(self, " ".join(words[1:]), content, extent)
                return [block] if block else []

    def _html(self, tag: Token, children: list[Node], extent: Extent, text: _Text) -> doc.Blocks:
        def read(nodes: Sequence[Node], kind: PassageKind | None) -> doc.Blocks:
            return self._blocks(nodes, replace(text, kind=kind or text.kind))

        self._context.note_anchor(tag, extent)
        self._html_depth += 1
        blocks = html_block(tag, children, extent.where(), read, self._anchor)
        self._html_depth -= 1
        return blocks

    def _inline(self, token: Token, extent: Extent, text: _Text) -> list[Passage | doc.Image]:
        if self.translator and (said := self.translator.paragraph(unwrapped(token), extent, text.kind)):
            for tag in token.children or []:
                self._context.note_anchor(tag, extent)
            token, extent = parser().parseInline(said[0], text.env)[0], said[1]
        return InlineReader(self._context, extent, text.kind, text.data).read(token.children or [])

    def _untranslated(self, heading: Token, extent: Extent) -> Passage | None:
        """In a translation, a heading in the deck's own language, by which links name it."""
        if self.translator is None or self._source_context is None:
            return None
        parts = InlineReader(self._source_context, extent, "heading", {}).read(heading.children or [])
        passage = _joined(parts, extent, "heading")
        self.translator.section = str(passage.text)
        return passage

    def _reparsed(self, typed: str, extent: Extent, text: _Text) -> list[Passage | doc.Image]:
        return self._inline(parser().parseInline(typed.strip(), text.env)[0], extent, text)

    def _anchor(self, passage: Passage) -> str:
        """As on GitHub, the second heading of a name ends in -1."""
        slug = slugify("".join(span.text for span in passage.text.spans if span.icon not in passage.pictures))
        self._anchors[slug] += 1
        return slug if self._anchors[slug] == 1 else f"{slug}-{self._anchors[slug] - 1}"

    def _box(self, children: list[Node], extent: Extent, text: _Text) -> doc.Callout:
        first = children[0][1][0][0] if children and children[0][0].type == "paragraph_open" else None
        label = _BOX_LABEL.match(first.content) if first else None
        if not first or not label:
            return doc.Callout(position=extent.where(), blocks=self._blocks(children, text))
        title, _, rest = first.content[label.end() :].partition("\n")
        lines = text.extent_of(first)
        below = replace(lines, first=min(lines.first + 1, lines.last)) if text.whole_file else lines
        parts = self._reparsed(title, lines, replace(text, kind="heading"))
        opening = [
            *(part for part in parts if isinstance(part, doc.Image)),
            *self._reparsed(rest, below, text),
        ]
        return doc.Callout(
            position=extent.where(),
            label=label[1].strip().capitalize(),
            printed_label=self.words(label[1].strip().capitalize(), lines, "label of a box"),
            title=_joined(parts, lines, "heading") if title.strip() else None,
            blocks=(*_as_blocks(opening), *self._blocks(children[1:], text)),
        )

    def _table(self, sections: list[Node], extent: Extent, text: _Text) -> doc.Table:
        rows = [row for _, section in sections for row in section]
        aligns = [str(cell.attrs.get("style", "")).partition(":")[2] or "start" for cell, _ in rows[0][1]]
        cells = [self._row(*row, text, is_header=row is rows[0]) for row in rows]
        columns = max(map(len, cells))
        return doc.Table(
            position=extent.where(),
            rows=tuple((*row, *[()] * (columns - len(row))) for row in cells),
            aligns=(*aligns, *["start"] * (columns - len(aligns))),
        )

    def _row(self, row: Token, cells: list[Node], text: _Text, is_header: bool) -> list[doc.Blocks]:
        extent = text.extent_of(row)
        found, searched = [], 0
        for _, ((inline, _),) in cells:
            # Each cell starts at its own column, so that a word which several cells have is found in each.
            typed = text.lines[row.map[0]] if row.map else ""
            if inline.content and (column := typed.find(inline.content, searched)) >= 0:
                inline.meta["rest_of_line"], searched = typed[column:], column + len(inline.content)
            found.append(self._blocks([paragraph_of(inline)], text))
        # The library drops the cells that the header has no column for.
        line = text.lines[row.map[0]].lstrip("> \t").rstrip() if row.map and not is_header else ""
        extra = escapedSplit(line.removeprefix("|"))[len(cells) :]
        while extra and not extra[-1].strip():
            extra.pop()
        if extra:
            hint = r"They are printed in columns of their own. To print a bar, write \|."
            message = "this row has more cells than the table's header"
            self.findings.warning("ragged-table", message, extent.where(), hint)
        return found + [_as_blocks(self._reparsed(cell, extent, text)) for cell in extra]


def _as_blocks(parts: Sequence[Passage | doc.Image]) -> doc.Blocks:
    return tuple(
        doc.Paragraph(position=part.where(), passage=part) if isinstance(part, Passage) else part
        for part in parts
    )


def _joined(parts: Sequence[Passage | doc.Image], extent: Extent, kind: PassageKind) -> Passage:
    """The text around any images, as one passage."""
    return joined([part for part in parts if isinstance(part, Passage)], extent, kind)


def _take_tick(item: Sequence[Node]) -> bool | None:
    """Whether the item of a task list is ticked, with its box taken off its text; None for another item."""
    inline = item[0][1][0][0] if item and item[0][0].type == "paragraph_open" else None
    box = _TASK_BOX.match(inline.content) if inline else None
    if not inline or not box or not inline.children or not _TASK_BOX.match(inline.children[0].content):
        return None
    inline.children[0].content = inline.children[0].content[3:]
    inline.content = inline.content[3:]
    return box[1] != " "
