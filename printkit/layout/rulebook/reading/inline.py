"""Turns the tokens of a paragraph, a heading or a cell into passages and images."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import unquote

from markdown_it.token import Token

from printkit.base.findings import Findings
from printkit.base.names import slugify
from printkit.base.richtext import RichText, Span
from printkit.layout.rulebook.reading.deck_names import DeckNames
from printkit.layout.rulebook.reading.document import Image
from printkit.layout.rulebook.reading.markdown import show_bars
from printkit.layout.rulebook.reading.passage import Extent, Passage, PassageKind

_FOREIGN_HINTS = {
    "heading": "For a heading, put a space after the # signs.",
    "html": "HTML is not read. Write **bold**, *italic* or ![words](art.png), and a blank line for a break.",
    "comment": "To leave a comment out, close it with --> at the end of a line.",
    "strike": "Nothing is struck through. Delete the words, or put them in a <!-- comment -->.",
    "footnote": "There are no footnotes. Put the note in brackets, or in a box.",
}


class InlineReader:
    """Reads one run of inline tokens. An image ends a passage; the text after it starts another."""

    def __init__(
        self, names: DeckNames, findings: Findings, extent: Extent, kind: PassageKind, data: Mapping[str, Any]
    ) -> None:
        self.names, self.findings, self.extent, self.kind, self.data = names, findings, extent, kind, data
        self.parts: list[Passage | Image] = []
        self.spans: list[Span] = []
        self.page_links: dict[int, str] = {}
        self.open: Counter[str] = Counter()
        self.seen: Counter[str] = Counter()
        self.links: list[tuple[str, int]] = []

    def read(self, tokens: Sequence[Token]) -> list[Passage | Image]:
        for token in tokens:
            self._token(token)
        self._warn_of_products(tokens)
        self._end_passage()
        return self.parts

    def _warn_of_products(self, tokens: Sequence[Token]) -> None:
        """CommonMark reads 2*3*4 as 234 with an italic 3."""
        for before, mark, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
            typed = f"{before.content[-1:]}{mark.markup}{after.content[:1]}"
            if mark.type == "em_open" and re.fullmatch(r"\d\*\d", typed):
                message = f"the star in '{typed}' marks italics, and is not printed"
                self.findings.warning("stray-emphasis", message, self.extent.where(typed), r"Write × or \*.")

    def _warn_of_foreign(self, kind: str, typed: str) -> None:
        if not typed.startswith("</") and (kind != "heading" or self.kind in ("paragraph", "item")):
            message = f"'{' '.join(typed.split())[:40]}' is not read as markup, and is printed"
            hint = f"{_FOREIGN_HINTS[kind]} If it is meant to print, put a backslash before it."
            self.findings.warning("stray-markup", message, self.extent.where(typed), hint)

    def _token(self, token: Token) -> None:
        content = show_bars(token.content)
        match token.type:
            case "strong_open" | "strong_close" | "em_open" | "em_close":
                self.open[token.tag] += token.nesting
            case "softbreak":
                self._add(Span(" "))
            case "hardbreak":
                self._add(Span("\n"))
            case "code_inline":
                self._add(Span(content, font="mono", scale=0.9))
            case "link_open":
                self.links.append((show_bars(str(token.attrs["href"])), len(self.spans)))
            case "link_close":
                self._end_link(*self.links.pop())
            case "image":
                self._image(token)
            case "foreign":
                self._warn_of_foreign(token.info, show_bars(token.markup))
            case "reference" | "value":
                where = self.extent.where(content, self.seen[content])
                for span in self.names.resolve(content, self.data, where):
                    self._add(span)
                self.seen[content] += 1
            case _:
                self._add(Span(content.replace("\t", " ")))

    def _add(self, span: Span) -> None:
        if span.text:
            bold, italic = span.bold or self.open["strong"] > 0, span.italic or self.open["em"] > 0
            self.spans.append(span._replace(bold=bold, italic=italic))

    def _end_link(self, address: str, start: int) -> None:
        """Paper cannot be clicked, so a link says where it leads."""
        words = "".join(span.text for span in self.spans[start:])
        if address.startswith("#"):
            self.page_links[len(self.spans)] = slugify(unquote(address))
        elif address in (words, f"mailto:{words}"):
            self.spans[start:] = [span._replace(font="mono", scale=0.9) for span in self.spans[start:]]
        elif address:
            for span in (Span(" ("), Span(address, font="mono", scale=0.9), Span(")")):
                self._add(span)

    def _image(self, token: Token) -> None:
        self._end_passage()
        src = show_bars(str(token.attrs["src"]))
        inner = InlineReader(self.names, self.findings, self.extent, "caption", self.data)
        for child in _without_images(token.children or []):
            inner._token(child)
        title = show_bars(str(token.attrs.get("title", "")))
        if title and title != RichText(inner.spans):
            inner._add(Span(f" ({title})" if inner.spans else title))
        caption = next((part for part in inner.read([]) if isinstance(part, Passage)), None)
        self.parts.append(Image(position=self.extent.where(src), src=src, caption=caption))

    def _end_passage(self) -> None:
        spans, links, self.spans, self.page_links = self.spans, self.page_links, [], {}
        self.links = [(address, 0) for address, _ in self.links]
        if links or any(span.text.strip() for span in spans):
            if spans and self.parts:
                spans[0] = spans[0]._replace(text=spans[0].text.lstrip())
            self.parts.append(Passage(RichText(spans), self.extent, self.kind, links))


def _without_images(tokens: Sequence[Token]) -> list[Token]:
    """A caption is text: an image inside one gives its own words."""
    return [
        each
        for token in tokens
        for each in (_without_images(token.children or []) if token.type == "image" else [token])
    ]
