"""Locates a card's values in the text of its file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from printkit.base.positions import KeyPath, Position
from printkit.base.textfile import line_and_column


@dataclass(frozen=True, slots=True)
class TextPlaces:
    file: Path
    text: str
    start: int
    stretches: Mapping[str, tuple[int, int]]
    """By key or field, where its value starts and ends."""

    def locate(self, path: KeyPath, words: str | None, occurrence: int) -> Position:
        start, end = self.stretches.get(str(path[-1]) if path else "name", (self.start, self.start))
        return Position(self.file, *locate_words(self.text, start, end, words, occurrence))


def locate_words(text: str, start: int, end: int, words: str | None, occurrence: int) -> tuple[int, int, int]:
    """The line, column and length of `words` in a stretch of text, or else of the stretch's first line."""
    typed = text[start:end]
    offset, length = len(typed) - len(typed.lstrip()), len(typed.strip().partition("\n")[0])
    if words and (found := next(islice(re.finditer(re.escape(words), typed), occurrence, None), None)):
        offset, length = found.start(), len(words)
    return *line_and_column(text, start + offset), length
