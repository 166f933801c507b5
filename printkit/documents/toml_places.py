"""Finds where each key and value of a TOML document stands. tomllib keeps no positions."""

import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from printkit.base.positions import KeyPath, Position
from printkit.documents.text_places import TextLines

ONE_LINE_STRING = r""""(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+'"""
LONG_STRING = r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{3,5}' + r"|'''(?:[^']++|'(?!''))*+'{3,5}"
_KEY_PART = re.compile(rf"[ \t]*([\w-]+|{ONE_LINE_STRING})[ \t]*(\.?)")
_SCALAR = re.compile(rf"{LONG_STRING}|{ONE_LINE_STRING}|[^\s,\]}}#]+(?: \d\d:[^\s,\]}}#]+)?")
_PLAIN_PAIR = re.compile(rf"([\w-]++)[ \t]*+=[ \t]*+(?![\[{{])({_SCALAR.pattern})\s*+")
_BETWEEN = re.compile(r"(?:[\s,=]++|#[^\n]*+)*+")
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[ \t]*\n\s*|.)")
_ESCAPED = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", '"': '"', "\\": "\\"}


class TomlSpan(NamedTuple):
    """Offsets of a key (or a table's header) and of its value. A table that no `=` makes has no value."""

    key_start: int
    key_end: int
    start: int = 0
    end: int = 0


class TomlPlaces:
    """The locator for a valid TOML text. It reads the text only when first asked."""

    def __init__(self, file: Path | None, text: str) -> None:
        self.file, self.text = file, text
        self._lines = TextLines(text)

    @cached_property
    def places(self) -> dict[KeyPath, TomlSpan]:
        return _Scanner(self.text).scan()

    def locate(self, path: KeyPath, words: str | None, occurrence: int) -> Position:
        if words and path in self.places and (found := self._find(self.places[path], words, occurrence)):
            return self.position(*found)
        while path and path not in self.places:
            path = path[:-1]
        return self.position(*self.places[path][:2]) if path else Position(self.file, 1)

    def position(self, start: int, end: int) -> Position:
        length = len(self.text[start:end].partition("\n")[0])
        return Position(self.file, *self._lines.place(start), length)

    def _find(self, place: TomlSpan, words: str, occurrence: int) -> tuple[int, int] | None:
        value, offsets = _unquote(self.text[place.start : place.end])
        index = value.find(words)
        for _ in range(occurrence):
            if (following := value.find(words, index + len(words))) < 0:
                break
            index = following
        if index < 0:
            return None
        last = place.start + offsets[index + len(words) - 1]
        escape = _ESCAPE.match(self.text, last) if self.text[place.start] == '"' else None
        return place.start + offsets[index], escape.end() if escape else last + 1


def _unquote(raw: str) -> tuple[str, "list[int] | range"]:
    """A value's text, and for each of its characters the offset in `raw`."""
    quotes = 3 if raw[:3] in ('"""', "'''") else 1 if raw[:1] in ('"', "'") else 0
    start, end = quotes + (quotes == 3 and raw[3] == "\n"), len(raw) - quotes
    if not raw.startswith('"') or "\\" not in raw:
        return raw[start:end], range(start, end)
    parts: list[str] = []
    offsets: list[int] = []
    for escape in _ESCAPE.finditer(raw, start, end):
        code = escape[0][1:]
        character = chr(int(code[1:], 16)) if code[0] in "uU" else _ESCAPED.get(code, "")
        parts += raw[start : escape.start()], character
        offsets += range(start, escape.start() + len(character))
        start = escape.end()
    return "".join(parts) + raw[start:end], [*offsets, *range(start, end)]


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self.places: dict[KeyPath, TomlSpan] = {}
        self.last_index: dict[KeyPath, int] = {}

    def scan(self) -> dict[KeyPath, TomlSpan]:
        table: KeyPath = ()
        while following := self._skip():
            if following == "[":
                table = self._header()
            elif not self._plain_pairs(table):
                self._pair(table)
        return self.places

    def _plain_pairs(self, table: KeyPath) -> bool:
        """Takes the lines like `key = value` that follow, in one match each. Most lines are such."""
        at = start = self.at
        while pair := _PLAIN_PAIR.match(self.text, at):
            self.places[(*table, pair[1])] = TomlSpan(at, pair.end(1), *pair.span(2))
            at = pair.end()
        self.at = at
        return at > start

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        match = pattern.match(self.text, self.at)
        assert match, "only text that tomllib has accepted is scanned"
        self.at = match.end()
        return match

    def _skip(self) -> str:
        self._take(_BETWEEN)
        return self.text[self.at : self.at + 1]

    def _key(self) -> tuple[list[str], int]:
        """The parts of a dotted key, and its end."""
        parts = []
        while True:
            match = self._take(_KEY_PART)
            parts.append(_unquote(match[1])[0])
            if not match[2]:
                return parts, match.end(1)

    def _header(self) -> KeyPath:
        start = self.at
        brackets = 2 if self.text.startswith("[[", start) else 1
        self.at += brackets
        parts, _ = self._key()
        self.at += brackets
        place = TomlSpan(start, self.at)
        path: KeyPath = ()
        for number, part in enumerate(parts, 1):
            path = (*path, part)
            self.places.setdefault(path, place)
            if number == len(parts) and brackets == 2:
                self.last_index[path] = self.last_index.get(path, -1) + 1
            if path in self.last_index:
                path = (*path, self.last_index[path])
        self.places[path] = place
        return path

    def _pair(self, table: KeyPath) -> None:
        start = self.at
        parts, end = self._key()
        for length in range(1, len(parts)):
            self.places.setdefault((*table, *parts[:length]), TomlSpan(start, end))
        self._skip()
        self._value((*table, *parts), (start, end))

    def _value(self, path: KeyPath, key: tuple[int, int] | None) -> None:
        start = self.at
        if self.text[start] in "[{":
            self.at += 1
            index = 0
            while self._skip() not in "]}":
                if self.text[start] == "{":
                    self._pair(path)
                else:
                    self._value((*path, index), None)
                index += 1
            self.at += 1
        else:
            self._take(_SCALAR)
        self.places[path] = TomlSpan(*(key or (start, self.at)), start, self.at)
