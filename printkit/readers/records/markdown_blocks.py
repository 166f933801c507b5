"""A Markdown file as sections of lines, bullets and tables, each knowing where it stands."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from printkit.base.limits import MAX_COPIES, MAX_NESTING
from printkit.base.positions import Position
from printkit.base.richtext import Span
from printkit.readers.grid import spans_of, styled, too_many_rows
from printkit.readers.records.record_table import RecordCell
from printkit.readers.records.tree import too_deep

_FRONT_MATTER = re.compile(r"---\n(?:[^\n]*\n){0,200}?---\n")
# In a row, by their first character. A table has two lines above its cards.
_MOST_LINES = {"|": MAX_COPIES + 2, "-": MAX_COPIES, "*": MAX_COPIES}
_TAG = re.compile(r"</?(\w+)")
_STYLES = {"strong": "bold", "b": "bold", "em": "italic", "i": "italic", "s": "struck", "del": "struck"}
_UNPRINTED_TAGS = frozenset("a span font u sub sup small kbd mark center div p details summary".split())
_TYPED_BULLET = re.compile(r"[•◦▪‣]\s+|[⸻─━—]+$")
_TYPED_NUMBER = re.compile(r"#?(\d{1,4})(?: ?[-–—]|:) +(?=\S)")
_MOST_FACES = 20
_TASK_BOX = re.compile(r"\[[ xX]\] +")


@dataclass
class MarkdownLine:
    """A line of a paragraph, or a bullet with what is indented under it."""

    cell: RecordCell
    bullet: str = ""
    """Its mark, if it is an item of a list."""
    runs_on: bool = False
    """Whether it goes on from the line before, in the same paragraph."""
    is_quoted: bool = False
    card_number: str = ""
    """The 12 of '12 - Fog', in a file that numbers its cards so."""
    image: str = ""
    below: list["MarkdownLine"] = field(default_factory=list)


@dataclass
class Section:
    title: RecordCell
    level: int
    lines: list[MarkdownLine] = field(default_factory=list)
    tables: list[list[list[RecordCell]]] = field(default_factory=list)
    """Each as rows of cells, the header first."""
    sections: list["Section"] = field(default_factory=list)

    def walk(self) -> Iterator["Section"]:
        yield self
        for section in self.sections:
            yield from section.walk()


def parse_sections(path: Path, text: str) -> Section:
    return _Reader(path, text).read()


def sliced(text: str, start: int, end: int | None = None) -> str:
    """A part of a cell, with its bold and italics."""
    spans, at, end = [], 0, len(text) if end is None else end
    for span in spans_of(text):
        spans.append(span._replace(text=span.text[max(0, start - at) : max(0, end - at)]))
        at += len(span.text)
    return styled(spans)


class _Reader:
    def __init__(self, path: Path, text: str) -> None:
        self.path, self.text = path, text
        self.starts = [0, *(match.end() for match in re.finditer("\n", text)), len(text) + 1]

    def read(self) -> Section:
        front = _FRONT_MATTER.match(self.text)
        body = "\n" * front[0].count("\n") + self.text[front.end() :] if front else self.text
        # Parsing a table or a list of that length would take many seconds.
        for mark, lines in groupby(body.split("\n"), lambda line: line[:1]):
            if mark in _MOST_LINES and len(list(lines)) > _MOST_LINES[mark]:
                raise too_many_rows(self.path)
        parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 2}).enable(["table", "strikethrough"])
        tokens = parser.parse(body)
        if deep := next((token for token in tokens if token.level >= MAX_NESTING), None):
            raise too_deep(Position(self.path, deep.map[0] + 1 if deep.map else None))
        # The tree is made of the blocks alone: emphasis may be nested without limit.
        self.inlines = {id(token): token.children or [] for token in tokens}
        for token in tokens:
            token.children = None
        open_sections = [Section(RecordCell("", 0, 0), 0)]
        for node in SyntaxTreeNode(tokens).children:
            if node.type == "heading":
                section = Section(self.cell(node.children[0]), int(node.tag[1]))
                while open_sections[-1].level >= section.level:
                    open_sections.pop()
                open_sections[-1].sections.append(section)
                open_sections.append(section)
            elif node.type == "table":
                open_sections[-1].tables.append(
                    [self.row(row) for part in node.children for row in part.children]
                )
            else:
                open_sections[-1].lines += self.lines(node)
        _mark_numbered_cards(open_sections[0])
        return open_sections[0]

    def stretch(self, first: int, past: int) -> tuple[int, int]:
        last = len(self.starts) - 1
        return self.starts[min(first, last - 1)], self.starts[min(past, last)] - 1

    def cell(self, inline: SyntaxTreeNode, after: int = 0) -> RecordCell:
        start, end = self.stretch(*(inline.map or (0, 0)))
        if (found := self.text.find(inline.content, max(start, after), end)) >= 0:
            start, end = found, found + len(inline.content)
        parts = list(_inline_lines(self.inlines[id(inline.token)]))
        text = styled(span for spans, _, _ in parts for span in (Span("\n"), *spans))
        return RecordCell(text or next((image for _, _, image in parts if image), ""), start, end)

    def row(self, row: SyntaxTreeNode) -> list[RecordCell]:
        cells: list[RecordCell] = []
        for cell in row.children:
            cells.append(self.cell(cell.children[0], cells[-1].end if cells else 0))
        return cells

    def lines(self, node: SyntaxTreeNode, is_quoted: bool = False) -> list[MarkdownLine]:
        first, past = node.map or (0, 0)
        if node.type == "paragraph":
            parts = _inline_lines(self.inlines[id(node.children[0].token)])
            places = (
                self.stretch(min(first + n, past - 1), min(first + n + 1, past))
                for n in range(len(self.text))
            )
            return [
                _with_typed_bullet(
                    MarkdownLine(RecordCell(styled(spans), *place), "", runs_on, is_quoted, image=image)
                )
                for (spans, runs_on, image), place in zip(parts, places, strict=False)
            ]
        if node.type in ("fence", "code_block"):
            rows = enumerate(node.content.splitlines(), first + (node.type == "fence"))
            return [
                MarkdownLine(RecordCell(row.strip(), *self.stretch(n, n + 1)))
                for n, row in rows
                if row.strip()
            ]
        if node.type == "table":
            cells = (self.row(row) for part in node.children for row in part.children)
            return [
                MarkdownLine(row[0]._replace(text=": ".join(c.text for c in row if c.text))) for row in cells
            ]
        lines = [
            line
            for child in node.children
            for line in self.lines(child, is_quoted or node.type == "blockquote")
        ]
        if node.type != "list_item" or not lines:
            return lines
        item, *item.below = lines
        item.bullet = f"{node.info}." if node.info else "•"
        if box := _TASK_BOX.match(item.cell.text):
            item.cell = item.cell._replace(text=sliced(item.cell.text, box.end()))
        return [item]


def _mark_numbered_cards(top: Section) -> None:
    """Lines such as '12 - Fog' are cards if most lines are so, and the numbers rise through the file.

    The results of a die under a card's heading start again on the next card, or stand under one alone.
    """
    filled = [section.lines for section in top.walk() if section.lines]
    lines = [line for own in filled for line in own]
    numbered = [(line, n) for line in lines if not line.bullet and (n := _TYPED_NUMBER.match(line.cell.text))]
    holders = sum(any(_TYPED_NUMBER.match(line.cell.text) for line in own) for own in filled)
    leaves = sum(bool(section.lines) and not section.sections for section in top.walk())
    is_no_die = holders * 2 > leaves or len(numbered) > _MOST_FACES
    is_rising = all(int(a[1]) < int(b[1]) for (_, a), (_, b) in pairwise(numbered))
    if is_rising and is_no_die and len(numbered) * 2 > max(len(lines), holders * 2):
        for line, number in numbered:
            line.cell = line.cell._replace(text=sliced(line.cell.text, number.end()))
            line.bullet, line.runs_on, line.card_number = "•", False, number[1]
        for own in filled:
            _indent_under_cards(own)


def _indent_under_cards(lines: list[MarkdownLine]) -> None:
    kept: list[MarkdownLine] = []
    for line in lines:
        if kept and kept[-1].card_number and not line.card_number:
            line.runs_on &= bool(kept[-1].below) or line.cell.text[:1].islower()
            kept[-1].below.append(line)
        else:
            kept.append(line)
    lines[:] = kept


def _with_typed_bullet(line: MarkdownLine) -> MarkdownLine:
    """Text pasted from a notes app has • for its bullets, and ⸻ for a rule."""
    if mark := _TYPED_BULLET.match(line.cell.text):
        return MarkdownLine(line.cell._replace(text=sliced(line.cell.text, mark.end())), "•")
    return line


def _inline_lines(tokens: Sequence[Token]) -> Iterator[tuple[list[Span], bool, str]]:
    """Each line's spans, whether it runs on from the last, and its picture. Struck-out words are left out."""
    on = dict.fromkeys(_STYLES.values(), 0)
    spans: list[Span] = []
    runs_on, image = False, ""
    for token in tokens:
        html = _TAG.match(token.content) if token.type == "html_inline" else None
        tag = html[1].lower() if html else token.tag
        if tag in _STYLES:
            step = token.nesting or (-1 if token.content.startswith("</") else 1)
            on[_STYLES[tag]] = max(0, on[_STYLES[tag]] + step)
        elif tag in ("br", "hr"):
            yield spans, runs_on, image
            spans, runs_on, image = [], token.type == "softbreak", ""
        elif token.type == "image" and not any(span.text.strip() for span in spans):
            image = str(token.attrs.get("src", "")).replace("%20", " ")
        elif not (on["struck"] or tag in _UNPRINTED_TAGS or token.content.startswith("<!--")):
            spans.append(Span(token.content, on["bold"] > 0, on["italic"] > 0))
    yield spans, runs_on, image
