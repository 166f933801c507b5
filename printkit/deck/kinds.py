"""The kinds of value that a key can hold. Each both reads a value and describes itself as JSON Schema."""

import datetime
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from printkit.base.findings import Findings, Problem
from printkit.base.limits import MAX_NESTING
from printkit.base.names import did_you_mean, listed
from printkit.base.positions import Origin
from printkit.documents.toml_syntax import too_deep

Schema = dict[str, Any]
_JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}
_LONGEST_NUMBER_BITS = 1000


class Reading(NamedTuple):
    """Where mistakes go, and the card that they are in."""

    findings: Findings
    card: str | None = None

    def read(self, kind: "Kind", value: Any, origin: Origin) -> Any:
        """The value as the model holds it; None, and a finding, if it is not of its kind."""
        try:
            return kind.read(value, origin, self)
        except Problem as problem:
            self.findings.problem(problem, origin, self.card)
            return None


class Kind(Protocol):
    def read(self, value: Any, origin: Origin, reading: Reading) -> Any: ...

    def schema(self) -> Schema: ...


def shown(value: Any) -> str:
    """A value as a message quotes it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return f'"{value[:40]}..."' if len(value) > 40 else f'"{value}"'
    if isinstance(value, int) and value.bit_length() > _LONGEST_NUMBER_BITS:
        return "a number of hundreds of digits"
    return "a list" if isinstance(value, list) else "a table" if isinstance(value, dict) else str(value)


def mismatch(origin: Origin, expected: str, value: Any, hint: str | None) -> Problem:
    key = next((part for part in reversed(origin.path) if isinstance(part, str)), "this")
    subject = f"each item of '{key}'" if origin.path and isinstance(origin.path[-1], int) else f"'{key}'"
    return Problem("bad-value", f"{subject} must be {expected}, not {shown(value)}", hint)


@dataclass(frozen=True)
class Scalar:
    types: tuple[type, ...]
    expected: str
    hint: str
    parse: Callable[[Any], Any] | None = None
    """Converts the value. It raises a Problem, or returns None for the usual message."""
    constraints: Schema = field(default_factory=dict)

    def read(self, value: Any, origin: Origin, reading: Reading) -> Any:
        if type(value) in self.types and (type(value) is str or is_finite(value)):
            parsed = self.parse(value) if self.parse else value
            if parsed is not None:
                return parsed
        raise mismatch(origin, self.expected, value, self.hint)

    def schema(self) -> Schema:
        names = [_JSON_TYPES[kind] for kind in self.types]
        return {"type": names[0] if len(names) == 1 else names, **self.constraints}


def is_finite(number: float) -> bool:
    return number.bit_length() <= _LONGEST_NUMBER_BITS if isinstance(number, int) else math.isfinite(number)


@dataclass(frozen=True)
class Choice:
    choices: tuple[str, ...]

    def read(self, value: Any, origin: Origin, reading: Reading) -> Any:
        if value in self.choices:
            return value
        hint = did_you_mean(value, self.choices) if isinstance(value, str) else None
        expected = listed([f'"{choice}"' for choice in self.choices], 10, "or")
        raise mismatch(origin, expected, value, hint or "Choose one of these.")

    def schema(self) -> Schema:
        return {"enum": list(self.choices)}


class Anything:
    """A designer's own value. Dates become text, so that every export can hold them."""

    def read(self, value: Any, origin: Origin, reading: Reading) -> Any:
        return self._plain(value, origin, 0)

    def _plain(self, value: Any, origin: Origin, depth: int) -> Any:
        if depth > MAX_NESTING:
            raise too_deep(None)
        if isinstance(value, list):
            return [self._plain(item, origin, depth + 1) for item in value]
        if isinstance(value, dict):
            return {key: self._plain(item, origin, depth + 1) for key, item in value.items()}
        if isinstance(value, int | float) and not is_finite(value):
            raise mismatch(origin, "a number that can be printed", value, "To print it, put it in quotes.")
        return str(value) if isinstance(value, datetime.date | datetime.time) else value

    def schema(self) -> Schema:
        return {}


@dataclass(frozen=True)
class ListOf:
    """A list. A faulty item reads as None, so that the others keep their places."""

    item: Kind
    hint: str
    or_one: bool = False

    def read(self, value: Any, origin: Origin, reading: Reading) -> Any:
        if isinstance(value, list):
            return [reading.read(self.item, item, origin / index) for index, item in enumerate(value)]
        if self.or_one:
            return [self.item.read(value, origin, reading)]
        raise mismatch(origin, "a list", value, self.hint)

    def schema(self) -> Schema:
        many = {"type": "array", "items": self.item.schema()}
        return {"anyOf": [many, self.item.schema()]} if self.or_one else many


@dataclass(frozen=True)
class TableOr:
    """A table, or a plain value in its place."""

    table: Kind
    plain: Kind

    def read(self, value: Any, origin: Origin, reading: Reading) -> Any:
        return (self.table if isinstance(value, dict) else self.plain).read(value, origin, reading)

    def schema(self) -> Schema:
        return {"anyOf": [self.table.schema(), self.plain.schema()]}


class Key(NamedTuple):
    kind: Kind
    description: str
    required: bool = False


@dataclass(frozen=True)
class Table:
    """A table of known `keys`. Any other key is of the kind `others`, or else a mistake."""

    keys: Mapping[str, Key] = field(default_factory=dict)
    others: Kind | None = None
    is_card: bool = False
    unknown_hint: str | None = None
    wrong_keys: Mapping[str, str] = field(default_factory=dict)
    """Keys that people expect it to have, each with a hint."""

    def read(self, value: Any, origin: Origin, reading: Reading) -> Any:
        if not isinstance(value, dict):
            hint = "Write it like { key = value }, or as keys under a heading in one pair of [brackets]."
            raise mismatch(origin, "a table", value, hint)
        if self.is_card and isinstance(value.get("name"), str):
            reading = Reading(reading.findings, value["name"].strip() or None)
        table = {}
        for name, typed in value.items():
            kind = self.keys[name].kind if name in self.keys else self.others
            if kind is None:
                self._report_unknown(name, origin, reading)
            elif (read := reading.read(kind, typed, origin / name)) is not None:
                table[name] = read
        for name in () if self.is_card else self.keys:
            if self.keys[name].required and name not in value:
                hint = f"Add it: {self.keys[name].description[0].lower()}{self.keys[name].description[1:]}"
                message = f"{_heading(origin)} has no '{name}'"
                reading.findings.error("missing-key", message, origin, hint, reading.card)
        return table

    def _report_unknown(self, name: str, origin: Origin, reading: Reading) -> None:
        hint = self.wrong_keys.get(name) or did_you_mean(name, self.keys) or self.unknown_hint
        hint = hint or f"It takes: {', '.join(self.keys)}."
        message = f"{_heading(origin)} has no key '{name}'"
        reading.findings.error("unknown-key", message, origin / name, hint, reading.card)

    def schema(self) -> Schema:
        schema: Schema = {"type": "object"}
        if self.keys:
            schema["properties"] = {
                name: {"description": key.description, **key.kind.schema()} for name, key in self.keys.items()
            }
        if required := [name for name, key in self.keys.items() if key.required]:
            schema["required"] = required
        return schema | {"additionalProperties": (self.others.schema() or True) if self.others else False}


def _heading(origin: Origin) -> str:
    name = ".".join(part for part in origin.path if isinstance(part, str))
    if not name:
        return "a deck file"
    return f"[[{name}]]" if isinstance(origin.path[-1], int) else f"[{name}]"
