"""Reads a directive's TOML, key by key, and reports each mistake at its line."""

import math
import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from printkit.base.findings import Findings, Problem
from printkit.base.names import did_you_mean, listed
from printkit.base.positions import Position
from printkit.documents.toml_syntax import first_too_deep, too_deep
from printkit.layout.rulebook.reading.passage import Extent

T = TypeVar("T")
_KINDS: dict[type, str] = {
    str: "text in quotes",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    list: "a list in [ ]",
    dict: "a table",
}


class DirectiveSettings:
    """One TOML table. A wrong value is recorded, and reads as if it were absent."""

    def __init__(self, table: Mapping[str, Any], extent: Extent, findings: Findings) -> None:
        self.table, self.extent, self.findings = table, extent, findings

    @classmethod
    def read(cls, text: str, extent: Extent, findings: Findings) -> "DirectiveSettings | None":
        """`extent` starts at the fence, one line above `text`."""
        if deep := first_too_deep(text):
            findings.problem(too_deep(extent.source.rules.position(extent.first + deep[0])))
            return None
        try:
            return cls(tomllib.loads(text), extent, findings)
        except (ValueError, RecursionError) as error:
            cause, _, place = str(error).partition(" (at ")
            line = re.match(r"line (\d+)", place)
            where = extent.source.rules.position(
                min(extent.last, extent.first + int(line[1]) if line else extent.last)
            )
            hint = 'Write each setting as key = "value". Text needs quotes, and a list needs [ ] and commas.'
            message = f"the directive is not valid TOML: {cause[:1].lower()}{cause[1:]}"
            findings.error("bad-directive", message, where, hint)
            return None

    def at(self, key: str) -> Extent:
        """The text from where `key` is set."""
        name = re.escape(key)
        setting = re.compile(rf"""(?<![\w-])["']?{name}["']?\s*[=.]|\[{name}\]""")
        match = setting.search(self.extent.text, self.extent.column)
        return self.extent.from_offset(match.start()) if match else self.extent

    def where(self, key: str, words: str | None = None) -> Position:
        return self.at(key).where(words or key)

    def error(self, key: str, message: str, hint: str | None = None, words: str | None = None) -> None:
        self.findings.error("bad-directive", message, self.where(key, words), hint)

    def allow(self, what: str, keys: Sequence[str]) -> None:
        for key in self.table:
            if key not in keys:
                known = f"Its keys are {listed(keys, most=30)}." if keys else "It takes no settings."
                self.error(key, f"{what} has no key '{key}'", did_you_mean(key, keys) or known)

    def get(self, key: str, kind: type[T], default: T) -> T:
        value = self.table.get(key, default)
        if kind is float and type(value) is int and abs(value) < 1e9:
            value = float(value)
        if type(value) is kind and not (isinstance(value, float) and not math.isfinite(value)):
            return value
        self.error(key, f"'{key}' must be {_KINDS[kind]}")
        return default

    def choice(self, key: str, choices: Sequence[str]) -> str | None:
        value = self.get(key, str, "")
        if value and value not in choices:
            self.error(key, f"'{key}' cannot be '{value}'", f"Use {listed(choices, last='or')}.", value)
        return value if value in choices else None

    def strings(self, key: str, value: object = None) -> list[str]:
        """A list of texts, for which one text will do. `value` is a part of the key's value."""
        value = self.table.get(key, []) if value is None else value
        values: list[Any] = value if isinstance(value, list) else [value]
        if all(isinstance(each, str) for each in values):
            return values
        self.error(key, f"'{key}' must list texts in quotes")
        return []

    def attempt(self, key: str, typed: str, convert: Callable[[str], T]) -> T | None:
        """`convert(typed)`, or None with its problem recorded where that was typed."""
        try:
            return convert(typed)
        except Problem as problem:
            self.findings.problem(problem, self.where(key, typed))
            return None

    def inner(self, key: str, table: Mapping[str, Any]) -> "DirectiveSettings":
        return DirectiveSettings(table, self.at(key), self.findings)

    def tables(self, key: str) -> list["DirectiveSettings"]:
        """Each [[key]], knowing its own lines."""
        tables = self.get(key, list, [])
        if not all(isinstance(table, dict) for table in tables):
            self.error(key, f"each '{key}' must be a table", f"Begin each with [[{key}]].")
            return []
        headers = list(re.finditer(rf"(?m)^[ \t>]*\[\[ *{key} *\]\]", self.extent.text))
        if len(headers) != len(tables):
            return [self.inner(key, table) for table in tables]
        return [
            DirectiveSettings(table, self.extent.from_offset(header.start()), self.findings)
            for table, header in zip(tables, headers, strict=True)
        ]
