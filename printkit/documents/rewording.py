"""Replaces words wherever they stand in a file, with the quotes and escapes that its format needs."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from printkit.base.positions import Position
from printkit.documents.document import Document, Splice
from printkit.documents.edit import Draft
from printkit.documents.toml_places import TomlPlaces
from printkit.documents.writers.strings import String, json_strings, toml_strings, yaml_strings


class Words(NamedTuple):
    """Some characters of a string in a file."""

    file: Path
    string: String
    start: int
    end: int

    def __str__(self) -> str:
        return self.string.text[self.start : self.end]


def strings_in(document: Document) -> list[String]:
    """By the file's ending. Markdown and any other text is one string."""
    suffix = document.path.suffix.lower()
    if suffix == ".toml":
        return list(toml_strings(TomlPlaces(document.path, document.text)))
    if suffix in (".json", ".jsonl", ".ndjson", ".jsonc"):
        return list(json_strings(document.text))
    if suffix in (".yaml", ".yml"):
        return list(yaml_strings(document.text))
    return [String(0, document.text, document.text)]


class Rewording:
    """Collects replacements, and makes them all at once."""

    def __init__(self, draft: Draft, strings_of: Callable[[Document], list[String]] = strings_in) -> None:
        self._draft, self._strings_of = draft, strings_of
        self._strings: dict[Path, list[String]] = {}
        self._splices: dict[tuple[Path, String], list[Splice]] = {}

    def strings(self, file: Path) -> list[String]:
        if file not in self._strings:
            self._strings[file] = sorted(self._strings_of(self._draft.open(file)), key=lambda s: s.start)
        return self._strings[file]

    def at(self, position: Position, words: str) -> Words | None:
        """`words`, if they still stand at this exact place."""
        if not (position.file and position.line and position.column and words):
            return None
        starts, strings = self._draft.open(position.file).lines.starts, self.strings(position.file)
        if position.line > len(starts):
            return None
        offset = starts[position.line - 1] + position.column - 1
        if (index := bisect_right(strings, offset, key=lambda string: string.start) - 1) < 0:
            return None
        start = _in_text(strings[index], offset - strings[index].start, words)
        return None if start is None else Words(position.file, strings[index], start, start + len(words))

    def position(self, words: Words) -> Position:
        offset = words.string.start + (words.string.offset_of(words.start, words.end) or 0)
        place = self._draft.open(words.file).lines.place(offset)
        return Position(words.file, *place, len(str(words).partition("\n")[0]))

    def replace(self, words: Words, new: str) -> bool:
        """False if some of these characters are being replaced already."""
        splices = self._splices.setdefault((words.file, words.string), [])
        if any(splice.start < words.end and words.start < splice.end for splice in splices):
            return False
        splices.append(Splice(words.start, words.end, new))
        return True

    def finish(self, *others: tuple[Path, Iterable[Splice]]) -> None:
        """`others` are further splices of the files, outside their strings."""
        by_file: dict[Path, list[Splice]] = {file: list(splices) for file, splices in others}
        for (file, string), splices in self._splices.items():
            by_file.setdefault(file, []).extend(string.replaced(splices))
        for file, splices in by_file.items():
            self._draft.splice(file, splices)
        self._strings.clear()
        self._splices.clear()


def _in_text(string: String, offset: int, words: str) -> int | None:
    """Where the words at this offset of the typed string stand in its text."""
    if string.typed == string.text:
        return offset if string.text.startswith(words, offset) else None
    found = [match.start() for match in re.finditer(re.escape(words), string.text)]
    if string.typed.startswith(words, offset):
        earlier = string.typed.count(words, 0, offset)
        return found[earlier] if earlier < len(found) else None
    # Escapes or a folded line hide them.
    is_there = offset < len(string.typed) and string.typed[offset] in (words[0], "\\")
    return min(found, key=lambda start: abs(start - offset)) if found and is_there else None
