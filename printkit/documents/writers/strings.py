"""The strings of a file in any format, and the replacing of words inside one."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import tomli

from printkit.base.positions import KeyPath
from printkit.documents.document import Splice, spliced
from printkit.documents.toml_places import TomlPlaces
from printkit.documents.toml_text import toml_value
from printkit.documents.writers.table import TableWriter

_JSON_TOKEN = re.compile(r'//.*|/\*[\s\S]*?\*/|("(?:[^"\\\n]|\\.)*")(\s*:)?')


class String(NamedTuple):
    start: int
    typed: str
    """As it stands in the file, with its quotes and escapes."""
    text: str
    path: KeyPath = ()
    """In TOML its whole path; in a list, the key or column that it stands under."""
    holds: Callable[[str, str], bool] = str.__eq__
    """Whether a typed form reads as a text."""
    write: Callable[[str], str] = str

    def offset_of(self, start: int, end: int) -> int | None:
        """Where some characters of `text` stand in `typed`, unless escapes hide them."""
        if self.typed == self.text:
            return start
        words, at = self.text[start:end], -1
        for _ in range(self.text.count(words, 0, start) + 1):
            if (at := self.typed.find(words, at + 1)) < 0:
                return None
        return at

    def replaced(self, splices: Sequence[Splice]) -> list[Splice]:
        """Splices of the file for splices of `text`. The string is written anew only if it must be."""
        wanted = spliced(self.text, splices)
        offsets = [self.offset_of(start, end) for start, end, _ in splices]
        inside = [
            Splice(at, at + s.end - s.start, s.new)
            for at, s in zip(offsets, splices, strict=True)
            if at is not None
        ]
        with suppress(ValueError):
            if self.holds(spliced(self.typed, inside), wanted):
                return [Splice(self.start + start, self.start + end, new) for start, end, new in inside]
        return [Splice(self.start, self.start + len(self.typed), self.write(wanted))]


def toml_strings(places: TomlPlaces) -> Iterator[String]:
    def string(path: KeyPath, start: int, typed: str) -> String:
        is_simple = "\\" not in typed and typed[:3] not in ('"""', "'''")
        text = typed[1:-1] if is_simple else _toml_text(typed)
        return String(
            start, typed, text, path, lambda t, w: _toml_text(t) == w, lambda w: toml_value(w, typed)
        )

    for path, place in places.places.items():
        if place.end and places.text[place.start] in "\"'":
            yield string(path, place.start, places.text[place.start : place.end])


def _toml_text(typed: str) -> str:
    return str(tomli.loads(f"v={typed}")["v"])


def json_strings(text: str) -> Iterator[String]:
    def write(value: str) -> str:
        return json.dumps(value, ensure_ascii=text.isascii() and "\\u" in text)

    key = ""
    for token in _JSON_TOKEN.finditer(text):
        with suppress(ValueError):
            if token[1]:
                value = json.loads(token[1], strict=False)
                key, path = (value, ()) if token[2] else (key, (key,))
                yield String(token.start(), token[1], value, path, lambda t, w: json.loads(t) == w, write)


def yaml_strings(text: str) -> Iterator[String]:
    """Keys come with an empty path, as they do from JSON."""
    import yaml

    def string(token: yaml.ScalarToken, path: KeyPath) -> String:
        start, end = token.start_mark.index, token.end_mark.index

        def holds(typed: str, wanted: str) -> bool:
            if token.style in ("|", ">"):
                return typed.split()[1:] == wanted.split()
            # In brackets, a comma ends a plain value.
            if token.plain and any(wanted.count(mark) > token.value.count(mark) for mark in ",[]{}"):
                return False
            try:
                return bool(yaml.safe_load(typed) == wanted)
            except yaml.YAMLError:
                return False

        end_of_block = "\n" * (token.style in ("|", ">"))
        return String(
            start,
            text[start:end],
            token.value,
            path,
            holds,
            lambda w: json.dumps(w, ensure_ascii=False) + end_of_block,
        )

    key, is_key = "", False
    for token in yaml.scan(text):
        if isinstance(token, yaml.ScalarToken):
            key = token.value if is_key else key
            yield string(token, () if is_key else (key,))
        is_key = isinstance(token, yaml.KeyToken)


def row_strings(writer: TableWriter, row: int, keys: dict[int, str]) -> Iterator[String]:
    """The cells of one row. `keys` names its columns."""

    def string(start: int, end: int, text: str, key: str, in_quotes: bool) -> String:
        def holds(typed: str, wanted: str) -> bool:
            if in_quotes:
                return typed[1:-1] == wanted.replace('"', '""')
            return typed == wanted and not any(
                wanted.count(m) > text.count(m) for m in (writer.separator, "\n", '"')
            )

        return String(
            start, writer.text[start:end], text, (key,), holds, lambda w: writer.written(w, in_quotes)
        )

    for column, (text, start, end, in_quotes) in enumerate(writer.source.fields(row)):
        if text and column in keys:
            yield string(start - in_quotes, end + in_quotes, text, keys[column], in_quotes)
