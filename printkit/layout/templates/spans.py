"""Finds where each box is written in a template's source, and numbers its opening tag."""

import re
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from printkit.base.positions import Position

PLACE = "_"
"""The attribute that holds the number of a box's span. It survives whatever Jinja does with the tag."""
_TAG_PART = re.compile(r"<(?P<opening>[A-Za-z][\w-]*)(?=[\s/>])|</(?P<closing>[\w-]+)\s*>|/?>|[\"']")
_UNNUMBERED = ("b", "i", "br", "hr", "td")


@dataclass(slots=True)
class SourceSpan:
    """Where an element is written. Offsets count characters of the file, read with one for each line end."""

    tag: str
    position: Position
    start: int
    """At the < of the opening tag."""
    end: int | None = None
    """After the closing tag. None where Jinja writes that tag, or chooses between several opening ones."""


class SpanFinder:
    """Is given the literal stretches of one template, in the order in which they are written."""

    def __init__(self, source: str, path: Path, first_number: int) -> None:
        self._source, self._path, self._first_number = source, path, first_number
        self._line_starts = list(accumulate((len(line) + 1 for line in source.split("\n")), initial=0))
        self._offset = 0
        self._unclosed: list[SourceSpan] = []
        self._in_tag: SourceSpan | None = None
        self._quote = ""
        self.spans: list[SourceSpan] = []

    def numbered(self, literal: str, line: int) -> str:
        """The literal, which starts on `line`, with a number in each opening tag."""
        earliest = max(self._offset, self._line_starts[min(line, len(self._line_starts)) - 1])
        start = max(self._source.find(literal, earliest), earliest)
        self._offset = start + len(literal)
        counted = 0

        def visit(part: re.Match[str]) -> str:
            nonlocal line, counted
            tag = part["opening"]
            if not tag:
                self._follow(part, start + part.end())
            elif tag not in _UNNUMBERED:
                line, counted = line + literal.count("\n", counted, part.start()), part.start()
                span = SourceSpan(tag, Position(self._path, line), start + part.start())
                self._in_tag, self._quote = span, ""
                self.spans.append(span)
                return f'{part[0]} {PLACE}="{self._first_number + len(self.spans) - 1}"'
            return part[0]

        return _TAG_PART.sub(visit, literal)

    def _follow(self, part: re.Match[str], end: int) -> None:
        """Take note of a quote, the end of an opening tag, or a closing tag."""
        span, mark = self._in_tag, part[0]
        if part["closing"]:
            self._in_tag = None
            if self._unclosed and self._unclosed[-1].tag == part["closing"]:
                self._unclosed.pop().end = end
            elif part["closing"] not in _UNNUMBERED:
                self._unclosed.clear()  # Tags that do not pair up in the source have no certain end.
        elif span and mark in "\"'":
            self._quote = "" if mark == self._quote else self._quote or mark
        elif span and not self._quote:
            self._in_tag = None
            if mark == "/>":
                span.end = end
            else:
                self._unclosed.append(span)
