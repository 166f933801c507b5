"""A stretch of the rulebook's prose, and the way back from its words to the file."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from printkit.base.files.textfile import line_and_column
from printkit.base.positions import Position
from printkit.base.richtext import RichText, Span
from printkit.base.sources import Rules

PassageKind = Literal["heading", "paragraph", "item", "cell", "caption"]
# What is typed and not printed as prose: tags, comments, the addresses of links, pictures and struck words.
NOT_PROSE = re.compile(
    r"<(?:s|del|strike)>[^<]*|</?[a-zA-Z][a-zA-Z1-6]*(?:\s[^<>=]*=[^<>]*)?>|<!--.{0,20000}?-->|!\[[^\[\]]*\]"
    r"|(?<=\])\([^()\s]*\)|\[\^[^\[\]\s]+\]|~~[^~]+~~",
    re.DOTALL,
)


class RulesFile:
    """The rulebook's file, by lines."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.lines = rules.text.split("\n")


@dataclass(frozen=True)
class Extent:
    """Some lines of the file, counted from 1, from a column of the first."""

    source: RulesFile
    first: int
    last: int
    column: int = 0
    _found: dict[str, list[re.Match[str]]] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )

    @cached_property
    def text(self) -> str:
        return "\n".join(self.source.lines[self.first - 1 : self.last])

    def where(self, words: str | None = None, occurrence: int = 0) -> Position:
        """The place of `words` as typed; where they were not typed like that, of the first line."""
        rules = self.source.rules
        match = self._find(words, occurrence) if words and words.strip() else None
        if match is None:
            return rules.position(self.first)
        line, column = line_and_column(self.text, match.start())
        if rules.source_lines:  # converted from another notation, so its columns are not the file's
            return rules.position(self.first + line - 1)
        return rules.position(self.first + line - 1, column, len(match[0].partition("\n")[0]))

    def from_offset(self, offset: int) -> "Extent":
        line, column = line_and_column(self.text, offset)
        return Extent(self.source, self.first + line - 1, self.last, column - 1)

    def _find(self, words: str, occurrence: int) -> re.Match[str] | None:
        if words not in self._found:
            self._found[words] = self._matches(words)
        matches = self._found[words]
        return matches[min(occurrence, len(matches) - 1)] if matches else None

    def _matches(self, words: str) -> list[re.Match[str]]:
        # Between two printed words there may be a line break, a quotation's mark or emphasis.
        pattern = r"(?:[*_]|</?\w{1,6}>)*\s(?:[\s>*_]|</?\w{1,6}>)*".join(map(re.escape, words.split()))
        before = r"(?<![^\W_])" if words[0].isalnum() else ""
        after = r"(?![^\W_])" if words[-1].isalnum() else ""
        for attempt in (before + pattern + after, pattern):
            if matches := list(re.compile(attempt).finditer(self.text, self.column)):
                return [match for match in matches if not self._is_hidden(match)] or matches
        return []

    @cached_property
    def _hidden(self) -> list[tuple[int, int]]:
        return [match.span() for match in NOT_PROSE.finditer(self.text)]

    def _is_hidden(self, match: re.Match[str]) -> bool:
        index = bisect_right(self._hidden, (match.start(), len(self.text))) - 1
        return index >= 0 and match.end() <= self._hidden[index][1]


class LinePicture(NamedTuple):
    """A small picture that stands in a line of text. Its span's `scale` is its height in ems."""

    src: str
    position: Position


@dataclass(frozen=True)
class Passage:
    text: RichText
    """As printed. Code and addresses are the spans whose font is "mono"."""
    extent: Extent
    kind: PassageKind = "paragraph"
    page_links: Mapping[int, str] = field(default_factory=dict)
    """The anchors whose page numbers are printed, each after that many spans."""
    pictures: Mapping[str, LinePicture] = field(default_factory=dict)
    """By the name that their spans give as `icon`."""
    is_only_links: bool = False
    """Whether it has links to headings, and no other words."""

    def where(self, words: str | None = None, occurrence: int = 0) -> Position:
        return self.extent.where(words, occurrence)


def joined(passages: Iterable[Passage], extent: Extent, kind: PassageKind) -> Passage:
    """The passages as one, with a space between them."""
    spans: list[Span] = []
    links: dict[int, str] = {}
    pictures: dict[str, LinePicture] = {}
    for passage in passages:
        spans += [Span(" ")] if spans else []
        links |= {len(spans) + after: anchor for after, anchor in passage.page_links.items()}
        pictures |= passage.pictures
        spans += passage.text.spans
    return Passage(RichText(spans), extent, kind, links, pictures)
