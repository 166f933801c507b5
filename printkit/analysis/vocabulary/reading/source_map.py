"""The way back from printed characters to the place where they were typed."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property

from printkit.base.positions import Position
from printkit.base.richtext import RichText
from printkit.layout.rulebook.reading.passage import NOT_PROSE

Locate = Callable[[str | None, int], Position]
"""Gives the place of some words, from the words and how often they came earlier."""

_TOKEN = re.compile(r"[^\W_]+|\S")
_REFERENCE = re.compile(r"\[\[\s*([^\[\]]+?)\s*]]")
_BRACES = re.compile(r"(\{[^{}]+})")

_FARTHEST_MARK = 8


class SourceMap:
    """Lines a printed text up with its source, word by word, when a place is first asked for."""

    def __init__(self, printed: RichText, source: str, locate: Locate, in_rulebook: bool = False) -> None:
        self._printed, self._source, self._locate, self._in_rulebook = printed, source, locate, in_rulebook

    @cached_property
    def _visible(self) -> str:
        """The source with the rulebook's tags, comments and addresses blanked."""
        return (
            NOT_PROSE.sub(lambda match: " " * len(match[0]), self._source)
            if self._in_rulebook
            else self._source
        )

    @cached_property
    def _pairs(self) -> list[tuple[int, int, int, int]]:
        """The start and end of each word or mark in print, and then in the source."""
        source = self._visible
        pairs, printed_at, at = [], 0, 0
        for span in self._printed.spans:
            if span.typed is not None and not span.value:
                if span.typed and (found := source.find(span.typed, at)) >= 0:
                    at = found + len(span.typed)
                    pairs.append((printed_at, printed_at + len(span.text), found, at))
                printed_at += len(span.text)
                continue
            markup = _REFERENCE if span.reference else _BRACES if span.value or span.icon else None
            if markup and (match := markup.search(source, at)):
                pairs.append((printed_at, printed_at + len(span.text), *match.span(1)))
                at = match.end()
            for token in (
                () if markup or (span.line == "through" and self._in_rulebook) else _TOKEN.finditer(span.text)
            ):
                found = source.find(token[0], at)
                if found >= 0 and (token[0].isalnum() or found - at <= _FARTHEST_MARK):
                    at = found + len(token[0])
                    pairs.append((printed_at + token.start(), printed_at + token.end(), found, at))
            printed_at += len(span.text)
        return pairs

    def _range(self, start: int, end: int) -> tuple[int, int]:
        if self._source == self._printed:
            return start, end
        first = bisect_right(self._pairs, start, key=lambda pair: pair[1])
        last = bisect_right(self._pairs, end - 1, key=lambda pair: pair[0]) - 1
        if first > last:
            return 0, 0
        (printed_start, printed_end, typed_start, typed_end), final = self._pairs[first], self._pairs[last]
        if self._printed[printed_start:printed_end] == self._source[typed_start:typed_end]:
            typed_start += max(0, start - printed_start)  # the 5 of 'x5'
        return typed_start, final[3]

    def typed(self, start: int, end: int) -> str:
        return self._source[slice(*self._range(start, end))]

    def position(self, start: int, end: int) -> Position:
        first, last = self._range(start, end)
        words = self._source[first:last].strip().partition("\n")[0].strip()
        if not words:
            return self._locate(None, 0)
        pattern = re.escape(words)
        if self._in_rulebook:  # the rulebook counts whole words only
            pattern = r"(?<![^\W_])" * words[0].isalnum() + pattern + r"(?![^\W_])" * words[-1].isalnum()
        return self._locate(words, len(re.compile(pattern).findall(self._visible, 0, first)))

    @property
    def typed_whole(self) -> str:
        return self._source
