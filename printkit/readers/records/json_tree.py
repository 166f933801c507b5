"""Reads JSON, with the comments and trailing commas that people leave in it, or one object to a line.

The json module is of no use for the structure: it cannot say where a value was, and it makes 1.5 of 1.50.
"""

import json
import re
from pathlib import Path

from printkit.base.findings import Problem
from printkit.base.limits import MAX_NESTING
from printkit.base.positions import Position
from printkit.documents.text_places import TextLines
from printkit.readers.grid import MAX_ROWS, too_many_rows
from printkit.readers.records.tree import Items, Node, Pairs, TreeScalar, too_deep

_BLANKS = re.compile(r"(?:\s++|//[^\n]*+|/\*.*?\*/)*+", re.DOTALL)
_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"')
_BARE = re.compile(r"-?\d++(?:\.\d++)?(?:[eE][-+]?\d++)?|true|false|null|NaN|-?Infinity")
_TRUTHS = {"true": True, "false": False}


def parse_json(path: Path, lines: TextLines) -> Node:
    parser = _Parser(path, lines)
    values = [parser.value(0)]
    while parser.peek():
        if not isinstance(values[0], Pairs):
            raise parser.mistake("there is more after the end of the list", "Look for a stray bracket.")
        parser.skip(",")
        if parser.peek():
            values.append(parser.value(0))
    return values[0] if len(values) == 1 else Items(0, len(lines.text), values)


class _Parser:
    def __init__(self, path: Path, lines: TextLines) -> None:
        self.path, self.lines, self.text, self.at = path, lines, lines.text, 0

    def peek(self) -> str:
        blanks = _BLANKS.match(self.text, self.at)
        assert blanks
        self.at = blanks.end()
        return self.text[self.at : self.at + 1]

    def skip(self, mark: str) -> bool:
        is_there = self.peek() == mark
        self.at += is_there
        return is_there

    def here(self) -> Position:
        return Position(self.path, *self.lines.place(min(self.at, len(self.text.rstrip()))))

    def mistake(self, what: str, hint: str) -> Problem:
        if self.at >= len(self.text):
            what, hint = "it ends too soon", "Close every { and [, or download the file again."
        return Problem("bad-json", f"{self.path.name} is not valid JSON: {what}", hint, self.here())

    def value(self, depth: int) -> Node:
        mark = self.peek()
        if mark not in ("[", "{"):
            return self.scalar()
        if depth >= MAX_NESTING:
            raise too_deep(self.here())
        node, close = (Items(self.at), "]") if mark == "[" else (Pairs(self.at), "}")
        self.at += 1
        while not self.skip(close):
            if isinstance(node, Items):
                node.items.append(self.value(depth + 1))
                if len(node.items) > MAX_ROWS:
                    raise too_many_rows(self.path, "entries in one list")
            else:
                key = self.scalar()
                if not self.skip(":"):
                    raise self.mistake(
                        f"a colon is missing after '{key.text[:40]}'", 'Write it like "cost": 2.'
                    )
                node.pairs.append((key, self.value(depth + 1)))
            if not self.skip(",") and self.peek() != close:
                hint = 'Put a comma between entries, and write a quote inside a text as \\".'
                raise self.mistake(f"a comma or {close} is missing before this", hint)
        node.end = self.at
        return node

    def scalar(self) -> TreeScalar:
        mark, start = self.peek(), self.at
        match = (_STRING if mark == '"' else _BARE).match(self.text, start)
        if match is None and mark == '"':
            raise self.mistake("this quote is not closed on its line", "Write a line break as \\n.")
        if match is None:
            raise self.mistake(
                "a value was expected here", 'Keys and texts stand in double quotes, like "Rat".'
            )
        if mark != '"':
            self.at = match.end()
            # Programs write 3.0 for 3, and NaN for an empty cell.
            text = "" if match[0] in ("null", "NaN") else match[0].removesuffix(".0")
            return TreeScalar(text, start, self.at, _TRUTHS.get(match[0]))
        text = match[0][1:-1]
        if "\\" in text:
            try:
                # Half of a surrogate pair could not be written to any file.
                text = json.loads(match[0], strict=False).encode("utf-8", "replace").decode()
            except ValueError:
                raise self.mistake(
                    "this text has a backslash that starts no escape", "Write it twice."
                ) from None
        self.at = match.end()
        return TreeScalar(text, start + 1, self.at - 1)
