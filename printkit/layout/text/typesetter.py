"""Turns styled spans into paragraphs. Cards, rulebooks and sheet labels all set their text here."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, groupby
from math import inf
from operator import attrgetter
from typing import TYPE_CHECKING

from printkit.base.bundled.wording import own_words
from printkit.base.colors import Color
from printkit.base.findings import Findings, Where
from printkit.base.names import listed
from printkit.base.richtext import Span
from printkit.deck.model import Deck
from printkit.layout.text.badges import draw_symbol, for_a_line
from printkit.layout.text.block import ICON_BEARING, ICON_HEIGHT, TextBlock
from printkit.layout.text.chunks import Atom, Chunk, Run
from printkit.layout.text.direction import RIGHT_TO_LEFT, embedding_levels
from printkit.layout.text.families import Families
from printkit.layout.text.hyphenation import dictionary_for
from printkit.layout.text.line_breaks import ICON, unbreakable_parts
from printkit.layout.text.paragraph import Paragraph, TypedLine
from printkit.layout.text.shaper import Shaper, SpanStyle
from printkit.layout.text.structure import BlockParagraph, marked_lines_of
from printkit.layout.text.style import TextStyle
from printkit.scene.items import Drawing

if TYPE_CHECKING:
    from printkit.layout.art.library import ArtLibrary

Locate = Callable[[str], Where]
"""Finds where some words of a paragraph were typed."""
_LINE_BREAK = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_PLAIN = Span("")
_scale, _mark = attrgetter("scale"), attrgetter("mark")


class Typesetter:
    def __init__(self, deck: Deck | None, findings: Findings, art: "ArtLibrary | None" = None) -> None:
        self._findings, self._art = findings, art
        self.families = Families(deck, findings)
        self._shapers: dict[tuple[object, ...], Shaper] = {}
        self._hyphenates = bool(deck and deck.hyphenate)
        self.wording = deck.wording if deck else _in_english
        """Gives the words that printkit prints by itself, in the deck's language."""
        self.pictures: dict[str, Drawing] = {}
        """More pictures that a span may name as its icon."""
        self._symbols = deck.symbols if deck else {}
        self._badges: dict[Drawing, Drawing] = {}
        """The symbols that have a badge or a number, each with its larger form for a line of text."""
        if art and self._symbols:
            art.draw_symbol = self._symbol

    def paragraph(
        self, spans: Sequence[Span], style: TextStyle, width: float | None = None, where: Where = None
    ) -> TextBlock:
        """The spans in lines of at most `width`."""
        shaped = self.shape(spans, style, lambda words: where)
        return TextBlock(shaped, shaped.wrap(inf if width is None else width / style.size), style.size, width)

    def shape(
        self, spans: Sequence[Span], style: TextStyle, locate: Locate, card: str | None = None
    ) -> Paragraph:
        blocks = None
        if any(map(_mark, spans)):
            blocks = marked_lines_of(
                _typed_lines(spans), lambda part: self._typed_line(part, style, locate, card)
            )
            shaped_lines = [typed_line for block in blocks for typed_line in block.parts]
        else:
            shaped_lines = [self._typed_line(line, style, locate, card) for line in _typed_lines(spans)]
        has_scales = set(map(_scale, spans)) != {1}
        dictionary = self._dictionary(style) if style.hyphenate or self._hyphenates else None
        cap_height = self._shaper(_PLAIN, style).main.font.cap_height
        paragraph = Paragraph(shaped_lines, style, cap_height, has_scales, dictionary)
        return BlockParagraph(paragraph, blocks) if blocks else paragraph

    def _dictionary(self, style: TextStyle) -> str | None:
        """The hyphenation patterns, if this style is hyphenated."""
        if not (style.font == "body" and not style.bold if style.hyphenate is None else style.hyphenate):
            return None
        language = self.families.language
        dictionary = dictionary_for(language)
        if dictionary is None:
            cause = f"there are no patterns for '{language}'" if language else "the deck names no language"
            hint = (
                "Type a soft hyphen (U+00AD) in long words."
                if language
                else 'Add language = "en", or another, to [deck].'
            )
            self._findings.notice("no-hyphenation", f"no word is hyphenated: {cause}", hint=hint)
        return dictionary

    def _shaper(self, span: Span, style: TextStyle) -> Shaper:
        # Emphasis inside italic text is upright.
        bold, italic = span.bold or style.bold, span.italic != style.italic
        key = (
            span.font or style.font,
            bold,
            italic,
            style.tracking,
            style.case,
            span.color,
            span.scale,
            span.rise,
            span.line,
        )
        shaper = self._shapers.get(key)
        if shaper is None:
            shaper = self._shapers[key] = Shaper(self.families, SpanStyle(*key))
        return shaper

    def _typed_line(
        self, spans: Sequence[Span], style: TextStyle, locate: Locate, card: str | None
    ) -> TypedLine:
        if len(spans) == 1 and not (only := spans[0]).icon and only.text.isascii():
            return TypedLine(list(map(self._shaper(only, style).__getitem__, unbreakable_parts(only.text))))
        text = "".join([ICON if span.icon else span.text for span in spans])
        is_ascii = text.isascii()
        base, levels = embedding_levels(text) if not is_ascii and RIGHT_TO_LEFT.search(text) else (0, [])
        chunks: list[Chunk] = []
        parts = unbreakable_parts(text)
        ends = list(accumulate(map(len, parts)))
        start = 0
        for span in spans:
            end = start + (1 if span.icon else len(span.text))
            first, last = bisect_right(ends, start), bisect_left(ends, end)
            inside = start - (ends[first - 1] if first else 0)
            if span.icon:
                added = [self._icon(span, style, levels[start] if levels else 0, locate, card)]
            else:
                # The span may begin and end in the middle of a word.
                words = parts[first : last + 1]
                words[-1] = words[-1][: len(words[-1]) - (ends[last] - end)]
                words[0] = words[0][inside:]
                shaper = self._shaper(span, style)
                added = (
                    _with_levels(words, levels[start:end], shaper)
                    if levels
                    else list(map(shaper.__getitem__, words))
                )
            if inside:
                chunks[-1] += added.pop(0)
            chunks += added
            start = end
        if not is_ascii and (missing := [char for chunk in chunks for char in chunk.missing]):
            self._report_missing(list(dict.fromkeys(missing)), locate, card)
        return TypedLine(chunks, base == 1, bool(levels))

    def _icon(self, span: Span, style: TextStyle, level: int, locate: Locate, card: str | None) -> Chunk:
        name, color = span.icon or "", span.color or style.color
        icon = self.pictures.get(name) or (self._art.icon(name, color, None, card) if self._art else None)
        if icon is None:
            hint = "`printkit icons WORD` searches the bundled icons; add your own under [icons]."
            self._findings.warning("unknown-icon", f"there is no icon '{name}'", locate(name), hint, card)
            return self._shaper(span, style).shape(span.text or f"[{name}]", level + level % 2)
        icon = self._badges.get(icon) or icon
        advance = (ICON_HEIGHT * icon.size.width / icon.size.height + 2 * ICON_BEARING) * span.scale
        return Chunk((Atom(icon, Run(None, span.scale), advance, 0.0, level),))

    def _symbol(self, name: str, ink: Color) -> Drawing | None:
        """The symbol of a name such as 'wood', or 'gold:3' with a number inside."""
        key, _, amount = name.partition(":")
        symbol, art = self._symbols.get(key), self._art
        if symbol is None or art is None:
            return None
        drawing = draw_symbol(
            symbol,
            amount,
            lambda color: art.icon(symbol.icon, color, symbol.origin / "icon"),
            ink,
            lambda letters, style: self.paragraph([Span(letters)], style, None, symbol.origin),
        )
        if drawing and (amount or symbol.badge != "none"):
            self._badges[drawing] = for_a_line(drawing)
        return drawing

    def _report_missing(self, missing: list[str], locate: Locate, card: str | None) -> None:
        names = [
            f"'{char}' ({f'U+{ord(char[0]):04X} {unicodedata.name(char[0], str())}'.strip()})"
            for char in missing
        ]
        self._findings.warning(
            "missing-glyph",
            f"no font has {listed(names, last='or')}, so a box is printed instead",
            locate(missing[0]),
            'Put a font that has it in the deck\'s folder, and add [fonts] fallback = ["FILE.ttf"].',
            card,
        )


def _in_english(english: str, **values: object) -> str:
    return own_words(english, "", **values)


def _typed_lines(spans: Sequence[Span]) -> list[list[Span]]:
    """The spans between line breaks, none of them empty, and without characters that have no printed form."""
    lines: list[list[Span]] = [[]]
    for span in spans:
        if span.icon or (span.text and span.text.isprintable()):
            lines[-1].append(span)
            continue
        look = span[1:]
        for index, part in enumerate(_LINE_BREAK.split(span.text)):
            if index:
                lines.append([])
            if not part.isprintable():
                part = _CONTROL.sub("", part.replace("\t", " "))
            if part:
                lines[-1].append(Span(part, *look))
    while lines and not lines[-1]:
        lines.pop()
    return lines


def _with_levels(words: Iterable[str], levels: Iterable[int], shaper: Shaper) -> list[Chunk]:
    """Chunks whose atoms each have one direction. Spaces stand alone, so that a line can drop its last."""
    remaining = iter(levels)
    chunks = []
    for word in words:
        chunk = Chunk(())
        pairs = zip(word, remaining, strict=False)
        for (level, _), group in groupby(pairs, key=lambda pair: (pair[1], pair[0] == " ")):
            chunk += shaper.shape("".join(char for char, _ in group), level)
        chunks.append(chunk)
    return chunks
