"""A text of a card or of the rulebook, split into words and sentences that know their places."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from printkit.analysis.checks.reading.english import WORD, forms_of
from printkit.base.findings import Finding, Fix, Related
from printkit.base.positions import Position
from printkit.base.richtext import RichText, Span
from printkit.deck.model import Card

Locate = Callable[[str | None, int], Position]
BLANK = "\ufffc"
"""Stands for each character of an icon, a tag, code or an address."""

_MAY_BE_CODE = re.compile(r"[{<\[&\\/_@=]|\.\w")
_NOT_LANGUAGE = re.compile(
    r"\{+[^{}\n]{0,60}\}+|</?\w[^<>\n]{0,60}>|@?\[+[^\[\]\n]{0,60}\]+|&\w{1,10};|\\\w"
    r"|(?<!\S)(?=\S{0,200}?(?:://|\w[_@=]\w|\w\.(?:com|org|net|png|jpe?g|svg|html|md|toml|pdf|txt)\b))\S+"
)
_SENTENCE_END = re.compile(
    r"(?=[.!?])(?<!\b[A-Z])(?<!\b(?:Mr|Dr|St|Ms|vs))(?<!\b(?:Mrs|e\.g|i\.e|etc))"
    r"[.!?]+[\"”’)]*(?:\s+|$)|\n\s*"
)


class Word(NamedTuple):
    text: str
    start: int
    end: int
    stem: str
    lower: str

    @property
    def is_capitalised(self) -> bool:
        return self.text[0].isupper()


class Prose:
    """`key` is "text", "flavor" or "field" on a card, "term", or the kind of a rulebook's passage."""

    def __init__(
        self,
        rich: RichText,
        locate: Locate,
        key: str,
        *,
        card: Card | None = None,
        headings: tuple[str, ...] = (),
        is_example: bool = False,
    ) -> None:
        self.rich, self.key, self.card, self._locate = rich, key, card, locate
        self.headings, self.is_example = headings, is_example
        self.spans: list[tuple[int, int, Span]] = []
        parts, at = [], 0
        for span in rich.spans:
            self.spans.append((at, at + len(span.text), span))
            at += len(span.text)
            is_prose = not (span.icon or span.font == "mono" or span.line == "through" or span.rise)
            parts.append(span.text if is_prose else BLANK * len(span.text))
        self.text = "".join(parts)
        if _MAY_BE_CODE.search(self.text):
            self.text = _NOT_LANGUAGE.sub(lambda match: BLANK * len(match[0]), self.text)

    @cached_property
    def words(self) -> list[Word]:
        return [Word(m[0], m.start(), m.end(), *forms_of(m[0])) for m in WORD.finditer(self.text)]

    @cached_property
    def sentences(self) -> list[tuple[int, int]]:
        """Each one's start and end; together they cover the text."""
        cuts = sorted({0, len(self.text), *(match.end() for match in _SENTENCE_END.finditer(self.text))})
        return list(pairwise(cuts)) or [(0, 0)]

    def sentence_at(self, offset: int) -> tuple[int, int]:
        return self.sentences[bisect_right(self.sentences, offset, key=lambda sentence: sentence[0]) - 1]

    def words_in(self, start: int, end: int) -> list[Word]:
        first, last = (bisect_right(self.words, at - 1, key=lambda word: word.start) for at in (start, end))
        return self.words[first:last]

    def before(self, offset: int, most: int = 30) -> list[Word]:
        """The last words of the sentence up to `offset`."""
        return self.words_in(max(self.sentence_at(offset)[0], offset - 20 * most), offset)[-most:]

    def after(self, offset: int) -> str:
        """What follows `offset`, in lower case and as far as a pattern needs it."""
        return self.text[offset : offset + 80].lower()

    def starts_clause(self, offset: int) -> bool:
        """Whether a capital at `offset` could be there for grammar's sake."""
        lead = self.text[max(self.sentence_at(offset)[0], offset - 12) : offset].rstrip(" *\"“'‘")
        return not lead or not (lead[-1].isalnum() or lead[-1] in ",’”")

    def is_generated(self, start: int, end: int) -> bool:
        """Whether a reference or a value put any of these characters here."""
        return any(a < end and start < b and (span.reference or span.value) for a, b, span in self.spans)

    def where(self, start: int, end: int) -> Position:
        for first, last, span in self.spans:
            if first <= start < last and span.value:
                return self._locate(f"{{{span.value}}}", 0)
            if first < end and start < last and first > start:
                end = first  # markup lies between, so the whole was not typed like this
        words = self.rich[start:end].strip().partition("\n")[0]
        pattern = re.escape(words)
        if self.card is None and self.key != "term":  # the rulebook counts whole words only
            pattern = r"(?<![^\W_])" * words[:1].isalnum() + pattern + r"(?![^\W_])" * words[-1:].isalnum()
        earlier = sum(match.start() < start for match in re.finditer(pattern, self.rich))
        return self._locate(words or None, earlier)

    def finding(
        self,
        code: str,
        start: int,
        end: int,
        message: str,
        hint: str,
        *related: Related,
        fix: str | None = None,
    ) -> Finding:
        """A warning about these characters. `fix` is what may safely take their place."""
        place, old = self.where(start, end), self.rich[start:end]
        edit = None
        # If markup hides or adds a like word, the place found may be that of the other.
        is_sure = not self.is_generated(start, end) and self.rich.source.count(old) == self.rich.count(old)
        if fix is not None and place.length == len(old) and is_sure:
            edit = Fix(place, old, fix)
        return Finding(
            code, "warning", message, place, self.card.label if self.card else None, hint, related, edit
        )
