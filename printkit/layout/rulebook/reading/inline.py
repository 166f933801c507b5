"""Turns the tokens of a paragraph, a heading or a cell into passages and images."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any
from urllib.parse import unquote

from markdown_it.token import Token

from printkit.base.colors import WHITE, Color, parse_color
from printkit.base.findings import Findings, Problem
from printkit.base.names import slugify
from printkit.base.richtext import RichText, Span
from printkit.deck.notation.reader import Notation
from printkit.layout.rulebook.reading.deck_names import DeckNames
from printkit.layout.rulebook.reading.document import Image
from printkit.layout.rulebook.reading.html_tags import style_of
from printkit.layout.rulebook.reading.images import ImageSizes
from printkit.layout.rulebook.reading.line_ends import mark_meant_breaks
from printkit.layout.rulebook.reading.markdown import show_bars
from printkit.layout.rulebook.reading.passage import Extent, LinePicture, Passage, PassageKind

_STRAY_HINTS = {
    "heading": "For a heading, put a space after the # signs.",
    "html": "To have HTML read as formatting, add rules_html = true to [deck].",
    "comment": "To leave a comment out, close it with --> at the end of a line.",
    "footnote": "For a footnote, add a line that starts with the same mark and a colon.",
}
_RAISED = {"scale": 0.7, "rise": 0.36}
_STYLES: dict[str, Mapping[str, Any]] = {
    **{tag: {"bold": True} for tag in ("b", "strong", "mark", "kbd")},
    **{tag: {"italic": True} for tag in ("i", "em", "cite", "var")},
    **{tag: {"line": "through"} for tag in ("s", "del", "strike")},
    **{tag: {"line": "under"} for tag in ("u", "ins")},
    **{tag: {"font": "mono", "scale": 0.9} for tag in ("code", "tt", "samp")},
    "sup": _RAISED,
    "sub": {"scale": 0.7, "rise": -0.15},
    "small": {"scale": 0.86},
    "font": {},
    "span": {},
}
_EMOJI_NAME = re.compile(r"(?<![^\W_]):(?:[a-z][a-z0-9_]{0,40}|[+-]1):")
# What an editor fills in for a picture's description says nothing to a reader.
_NO_CAPTION = re.compile(
    r"(?:image|img|alt[ -]?text|screenshot)[-_ \d]*|\S+\.(?:png|jpe?g|gif|svg|webp)", re.IGNORECASE
)


@dataclass
class Context:
    """What all the texts of one rulebook share."""

    names: DeckNames
    findings: Findings
    images: ImageSizes
    html_anchors: dict[str, int] = field(default_factory=dict)
    """The line of each name that an id or <a name> gives to a place."""

    def note_anchor(self, tag: Token, extent: Extent) -> None:
        if name := tag.attrs.get("id") or (tag.tag == "a" and tag.attrs.get("name")):
            self.html_anchors.setdefault(slugify(str(name)), extent.first)

    def note_left_out(self, token: Token, extent: Extent) -> None:
        message = f"the <{token.tag}> element cannot be printed, and is left out"
        hint = "Save it as a file, and show it with ![](picture.svg)." if token.tag.lower() == "svg" else None
        report = (
            self.findings.notice
            if token.tag.lower() in ("script", "style", "head")
            else self.findings.warning
        )
        report("html-left-out", message, extent.where(f"<{token.tag}"), hint)


class InlineReader:
    """Reads one run of inline tokens. A figure ends a passage; the text after it starts another."""

    def __init__(self, context: Context, extent: Extent, kind: PassageKind, data: Mapping[str, Any]) -> None:
        self.context, self.extent, self.kind, self.data = context, extent, kind, data
        self.parts: list[Passage | Image] = []
        self.spans: list[Span] = []
        self.page_links: dict[int, str] = {}
        self.pictures: dict[str, LinePicture] = {}
        self.styles: dict[str, list[Mapping[str, Any]]] = {}
        """What each open tag changes in a span."""
        self.seen: Counter[str] = Counter()
        self.links: list[tuple[str, int]] = []
        self.has_unlinked_words = False
        self.is_in_row = False
        """Whether only spaces have followed the last figure."""

    def read(self, tokens: Sequence[Token]) -> list[Passage | Image]:
        mark_meant_breaks(tokens)
        has_neighbours = sum(token.tag == "img" for token in tokens) > 1
        for index, token in enumerate(tokens):
            if token.tag == "img" and not token.info:
                self._image(token, _words_on_line(tokens, index), has_neighbours)
            else:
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
                self.context.findings.warning(
                    "stray-emphasis", message, self.extent.where(typed), r"Write × or \*."
                )

    def _warn_of_stray(self, kind: str, typed: str) -> None:
        if kind != "heading" or self.kind in ("paragraph", "item"):
            message = f"'{' '.join(typed.split())[:40]}' is not read as markup, and is printed"
            hint = f"{_STRAY_HINTS[kind]} If it is meant to print, put a backslash before it."
            self.context.findings.warning("stray-markup", message, self.extent.where(typed), hint)

    def _token(self, token: Token) -> None:
        content = show_bars(token.content)
        match token.type:
            case "tag" | "strong_open" | "strong_close" | "em_open" | "em_close" | "s_open" | "s_close":
                self._tag(token, closes=token.nesting < 0 or token.info == "/")
            case "softbreak":
                self._add(Span(" "))
            case "hardbreak":
                self._add(Span("\n"))
            case "code_inline":
                self._add(Span(content, font="mono", scale=0.9))
            case "link_open":
                self.links.append((show_bars(str(token.attrs["href"])), len(self.spans)))
            case "link_close":
                self._end_link()
            case "footnote_ref":
                self._add(Span(str(token.meta["id"] + 1), scale=_RAISED["scale"], rise=_RAISED["rise"]))
            case "left_out":
                self.context.note_left_out(token, self.extent)
            case "stray":
                self._warn_of_stray(token.info, show_bars(token.markup))
            case "reference" | "value":
                where = self.extent.where(content, self.seen[content])
                for span in self.context.names.resolve(content, self.data, where):
                    self._add(span)
                self.seen[content] += 1
            case _:
                self._add(Span(_with_emoji(content.replace("\t", " "), self.context.names.notation)))

    def _tag(self, tag: Token, closes: bool) -> None:
        self.context.note_anchor(tag, self.extent)
        if tag.tag == "br":
            self._add(Span("\n"))
        elif tag.tag == "q":
            self._add(Span("”" if closes else "“"))
        elif tag.tag == "input" and tag.attrs.get("type") in ("checkbox", "radio"):
            self._add(Span("☑ " if "checked" in tag.attrs else "☐ "))
        elif tag.tag == "a" and closes:
            self._end_link()
        elif tag.tag == "a" and "href" in tag.attrs:
            self.links.append((show_bars(str(tag.attrs["href"])), len(self.spans)))
        elif closes and self.styles.get(tag.tag):
            self.styles[tag.tag].pop()
        elif not closes and tag.tag in _STYLES:
            color = _legible_color(style_of(tag, "color"))
            self.styles.setdefault(tag.tag, []).append(
                {**_STYLES[tag.tag], **({"color": color} if color else {})}
            )

    def _add(self, span: Span) -> None:
        self.is_in_row &= not span.text.strip(" ")
        # As on a web page, spaces do not start a line or pile up between tags.
        if not span.icon and (not self.spans or self.spans[-1].text.endswith((" ", "\n"))):
            span = span._replace(text=span.text.lstrip(" " if self.spans else " \n"))
        if span.text or span.icon:
            for opened in filter(None, self.styles.values()):
                span = span._replace(**opened[-1])
            self.spans.append(span)
            self.has_unlinked_words |= not self.links and any(map(str.isalpha, span.text))

    def _end_link(self) -> None:
        """Paper cannot be clicked, so a link says where it leads."""
        address, start = self.links.pop() if self.links else ("", 0)
        words = "".join(span.text for span in self.spans[start:] if span.icon not in self.pictures)
        if address.startswith("#"):
            self.page_links[len(self.spans)] = slugify(unquote(address))
        elif address in (words, f"mailto:{words}"):
            self.spans[start:] = [span._replace(font="mono", scale=0.9) for span in self.spans[start:]]
        elif address and words.strip() and not address.lower().startswith("javascript:"):
            for span in (Span(" ("), Span(address, font="mono", scale=0.9), Span(")")):
                self._add(span)

    def _image(self, token: Token, words_on_line: tuple[str, str], has_neighbours: bool) -> None:
        src, sizes = show_bars(str(token.attrs.get("src", ""))), self.context.images
        width, height = style_of(token, "width"), style_of(token, "height")
        before, after = words_on_line
        is_heading = self.kind in ("heading", "caption")
        beside_text = bool(before or after) or self.kind != "paragraph"
        in_sentence = (is_heading and bool(before or after)) or bool(before and before[-1] not in ".:!?")
        where = self.extent.where(src)
        if ems := sizes.ems_in_line(src, width, height, beside_text, in_sentence):
            name = f"picture:{src}"
            self.pictures[name] = LinePicture(src, where)
            self._add(Span(f"[{token.content or token.attrs.get('alt') or 'picture'}]", icon=name, scale=ems))
        elif src:
            self._end_passage()
            joins_row, self.is_in_row = self.is_in_row, True
            figure_width = sizes.figure_width(src, width, height, has_neighbours)
            self.parts.append(
                Image(
                    position=where,
                    src=src,
                    caption=self._caption(token),
                    width=figure_width,
                    joins_row=joins_row,
                )
            )

    def _caption(self, image: Token) -> Passage | None:
        inner = InlineReader(self.context, self.extent, "caption", self.data)
        if not _NO_CAPTION.fullmatch(image.content):
            for child in _without_images(image.children or []):
                inner._token(child)
        title = show_bars(str(image.attrs.get("title", ""))) if image.type == "image" else ""
        if title and title != RichText(inner.spans):
            inner._add(Span(f" ({title})" if inner.spans else title))
        return next((part for part in inner.read([]) if isinstance(part, Passage)), None)

    def _with_notation(
        self, notation: Notation, spans: list[Span], links: Mapping[int, str]
    ) -> tuple[list[Span], dict[int, str]]:
        """Links are counted in spans, so the stretches between them are read one by one."""
        read: list[Span] = []
        moved = {}
        for start, end in pairwise([0, *sorted(links), None]):
            part = spans[start:end]
            read += (
                notation.symbols.in_text(part, False) if self.kind == "heading" else notation.in_prose(part)
            )
            if end is not None:
                moved[len(read)] = links[end]
        return read, moved

    def _end_passage(self) -> None:
        spans, links = self.spans, self.page_links
        while spans and not (spans[-1].text.strip() or spans[-1].icon) and len(spans) not in links:
            spans.pop()
        if spans:
            spans[-1] = spans[-1]._replace(text=spans[-1].text.rstrip(" ") or spans[-1].text)
            if notation := self.context.names.notation:
                spans, links = self._with_notation(notation, spans, links)
            is_only_links = bool(links) and not self.has_unlinked_words
            self.parts.append(
                Passage(RichText(spans), self.extent, self.kind, links, self.pictures, is_only_links)
            )
        self.spans, self.page_links, self.pictures = [], {}, {}
        self.links = [(address, 0) for address, _ in self.links]


def _words_on_line(tokens: Sequence[Token], index: int) -> tuple[str, str]:
    """The nearest words before and after a token. A sentence that is wrapped counts as one line."""

    def nearest(indexes: range) -> str:
        is_wrapped = False
        for token in map(tokens.__getitem__, indexes):
            if token.type == "hardbreak" or token.tag == "br":
                break
            is_wrapped |= token.type == "softbreak"
            if token.tag != "img" and (words := token.content.strip()):
                return (
                    ""
                    if is_wrapped and not (words[-1] if indexes.step < 0 else words[0]).islower()
                    else words
                )
        return ""

    reach = 40
    return nearest(range(index - 1, max(-1, index - reach), -1)), nearest(
        range(index + 1, min(len(tokens), index + reach))
    )


def _without_images(tokens: Sequence[Token]) -> list[Token]:
    """A caption is text: an image inside one gives its own words."""
    return [
        each
        for token in tokens
        for each in (_without_images(token.children or []) if token.type == "image" else [token])
    ]


def _with_emoji(text: str, notation: Notation | None) -> str:
    """GitHub's :game_die: and its like, as their characters."""
    if not _EMOJI_NAME.search(text):
        return text
    from emoji import emojize

    return _EMOJI_NAME.sub(
        lambda name: (
            name[0] if notation and notation.symbols.reads(name[0]) else emojize(name[0], language="alias")
        ),
        text,
    )


def _legible_color(typed: str) -> Color | None:
    with suppress(Problem):
        if typed and (color := parse_color(typed)._replace(alpha=1.0)).contrast(WHITE) >= 2:
            return color
    return None
