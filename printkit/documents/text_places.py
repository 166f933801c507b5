"""Locates a card's values in the text of its file."""

import re
from bisect import bisect
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from printkit.base.positions import KeyPath, Position


@dataclass(frozen=True)
class TextLines:
    """A text whose lines are counted once, since a long list may have a finding in every row."""

    text: str

    @cached_property
    def starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def place(self, offset: int) -> tuple[int, int]:
        line = bisect(self.starts, offset)
        return line, offset - self.starts[line - 1] + 1

    def find_words(self, start: int, end: int, words: str | None, occurrence: int) -> tuple[int, int, int]:
        """The line, column and length of `words` in a stretch, or else of the stretch's first line."""
        typed = self.text[start:end]
        offset, length = len(typed) - len(typed.lstrip()), len(typed.strip().partition("\n")[0])
        if words and (found := next(islice(re.finditer(re.escape(words), typed), occurrence, None), None)):
            offset, length = found.start(), len(words)
        return *self.place(start + offset), length


@dataclass(frozen=True, slots=True)
class TextPlaces:
    file: Path
    lines: TextLines
    start: int
    stretches: Mapping[str, tuple[int, int]]
    """By key or field, where its value starts and ends."""

    def locate(self, path: KeyPath, words: str | None, occurrence: int) -> Position:
        start, end = self.stretches.get(str(path[-1]) if path else "name", (self.start, self.start))
        return Position(self.file, *self.lines.find_words(start, end, words, occurrence))
