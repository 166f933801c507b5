"""One text of a card or of the rulebook, split into words and sentences."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from printkit.analysis.vocabulary.language.card_games import EVERYDAY_NOUNS, INSTRUCTIONS, QUALIFIERS
from printkit.analysis.vocabulary.language.english import PHRASE_ENDS, WORD, forms_of
from printkit.analysis.vocabulary.reading.source_map import SourceMap
from printkit.base.positions import Position
from printkit.base.richtext import RichText, Span
from printkit.deck.model import Card

BLANK = "\ufffc"
"""Stands for each character of an icon, a tag, code or an address."""

_MAY_BE_CODE = re.compile(r"[{<\[&\\/_@=%*]|\.\w|:\w")
_LINE_BREAK = re.compile(r"<br ?/?>|\\n|%n")
_TYPED_EMPHASIS = re.compile(r"(\*\*?|<[bi]>)([\w(“\"][^*<>\n]{0,200})(\1|</[bi]>)")
_BRACKETED_KEYWORD = re.compile(
    r"(?:^|(?<=[.)\]] ))\[([A-Z][a-z]{2,20}(?: [A-Za-z]{2,20})?(?: \d)?)\](?= \(| [A-Z][a-z]| \[[A-Z][a-z]|$)"
)
_MARKUP = re.compile(
    r"\{+[^{}\n]{0,60}\}+|</?\w[^<>\n]{0,60}>|&\w{1,10};|\\\w|:[a-z_]{2,20}:"
    # A sentence in square brackets is no markup.
    r"|@?\[+(?!\+?\w+(?: [^\s\[\]=:|]+){3,}\]|\w+(?: \w+){1,2}\.\])[^\[\]\n]{0,60}\]+"
)
_MAY_BE_AN_ADDRESS = re.compile(r"[/_@=]|\.\w")
_MARKUP_OR_ADDRESS = re.compile(
    _MARKUP.pattern
    + r"|(?<!\S)(?=\S{0,200}?(?:://|\w[_@=]\w|\w\.(?:com|org|net|png|jpe?g|svg|html|md|toml|pdf|txt)\b))\S+"
)
_PLAIN_WORDS = re.compile(r"[A-Za-z]{3,}(?: [A-Za-z]+){0,3}")
_SENTENCE_END = re.compile(
    r"(?=[.!?])(?<!\b[A-WYZ])(?<!\b(?:Mr|Dr|St|Ms|vs))(?<!\b(?:Mrs|e\.g|i\.e|etc))"
    r"[.!?]+[\"”’)]*(?:\s+|$)|\n\s*"
)


MOST_OF_A_KIND = 100
"""Only so many numbers, labels, symbols or quotations are read in one text, which keeps the rules quick."""
_LONGEST_SENTENCE = 1000


class WrittenWord(NamedTuple):
    text: str
    start: int
    end: int
    stem: str
    lower: str
    root: str
    is_capitalised: bool

    @property
    def is_everyday(self) -> bool:
        """Whether a card may have it although the rules never do: 'shuffle', 'player', 'highest'."""
        return self.root in INSTRUCTIONS or self.stem in EVERYDAY_NOUNS or self.stem in QUALIFIERS


@lru_cache(maxsize=4096)
def _split(plain: str) -> list[WrittenWord]:
    """Cards share many of their cells and texts, which are split only once."""
    make = tuple.__new__  # twice as quick as Word(...)
    return [make(WrittenWord, (m[0], *m.span(), *forms_of(m[0]))) for m in WORD.finditer(plain)]


@dataclass(eq=False)
class GameText:
    rich: RichText
    source: SourceMap
    role: str
    """On a card "name", "type", "text", "flavor", "field" (sentences) or "value" (a short cell); "term"
    for an entry of the glossary; in the rulebook "heading", "paragraph", "item", "cell" or "caption"."""
    card: Card | None = None
    column: str = ""
    """The field that a card's text stands in."""
    headings: tuple[str, ...] = ()
    """Those that it stands under, the outermost first."""
    is_example: bool = False
    block: list["GameText"] = field(default_factory=list, repr=False)
    """All the texts of its list or table, or itself alone."""
    lead_in: str = ""
    """The sentence before its list or table."""

    @cached_property
    def spans(self) -> list[tuple[int, int, Span]]:
        found, at = [], 0
        for span in self.rich.spans:
            found.append((at, at + len(span.text), span))
            at += len(span.text)
        return found

    @cached_property
    def plain(self) -> str:
        """The printed text, of the same length, with all that is not language blanked."""
        text = "".join(BLANK * len(span.text) if _is_code(span) else span.text for span in self.rich.spans)
        if _MAY_BE_CODE.search(text):
            text = _LINE_BREAK.sub(lambda match: "\n".ljust(len(match[0])), text)
            text = _TYPED_EMPHASIS.sub(lambda m: " " * len(m[1]) + m[2] + " " * len(m[3]), text)
            text = _BRACKETED_KEYWORD.sub(_as_a_label, text) if self.role == "text" and "[" in text else text
            not_language = _MARKUP_OR_ADDRESS if _MAY_BE_AN_ADDRESS.search(text) else _MARKUP
            text = not_language.sub(lambda match: BLANK * len(match[0]), text)
        return text.replace("\xa0", " ")

    @cached_property
    def emphasised(self) -> list[tuple[int, int, bool]]:
        """The start and end of each bold or italic stretch, and whether it is bold."""
        found = [
            (start, end, span.bold)
            for start, end, span in self.spans
            if (span.bold or span.italic) and not (span.reference or span.value or span.icon)
        ]
        typed = _TYPED_EMPHASIS.finditer(self.rich) if "*" in self.rich or "<" in self.rich else ()
        return sorted([*found, *((*match.span(2), match[1] in ("**", "<b>")) for match in typed)])[
            :MOST_OF_A_KIND
        ]

    @cached_property
    def words(self) -> list[WrittenWord]:
        return _split(self.plain)

    @cached_property
    def lowers(self) -> frozenset[str]:
        """Its words in lower case. A rule looks here first, as that is quicker than searching the text."""
        return frozenset([word.lower for word in self.words])

    @cached_property
    def _word_starts(self) -> list[int]:
        return [word.start for word in self.words]

    @cached_property
    def _sentence_starts(self) -> list[int]:
        cuts = sorted({0, len(self.plain), *(match.end() for match in _SENTENCE_END.finditer(self.plain))})
        return [at for start, end in pairwise(cuts) for at in range(start, end, _LONGEST_SENTENCE)] or [0]

    @cached_property
    def sentences(self) -> list["Excerpt"]:
        """Together they cover the text."""
        return [Excerpt(self, *ends) for ends in pairwise([*self._sentence_starts, len(self.plain)])]

    @property
    def whole(self) -> "Excerpt":
        return Excerpt(self, 0, len(self.plain))

    def sentence_at(self, offset: int) -> "Excerpt":
        return self.sentences[bisect_right(self._sentence_starts, offset) - 1]

    def words_in(self, start: int, end: int) -> list[WrittenWord]:
        return self.words[bisect_left(self._word_starts, start) : bisect_left(self._word_starts, end)]

    def excerpt(self, words: list[WrittenWord]) -> "Excerpt":
        return Excerpt(self, words[0].start, words[-1].end)

    def are_joined(self, first: WrittenWord, second: WrittenWord) -> bool:
        """Whether only spaces or a hyphen stand between two words."""
        return _joins(self.plain[first.end : second.start])

    def noun_phrase_at(self, offset: int, most: int = 3) -> list[WrittenWord]:
        """The words from `offset` up to a small word, a number or a punctuation mark."""
        found: list[WrittenWord] = []
        for word in self.words_in(offset, offset + 20 * most)[:most]:
            is_apart = not _joins(self.plain[offset : word.start])
            if is_apart or word.lower in PHRASE_ENDS or word.text[0].isdigit():
                break
            found.append(word)
            offset = word.end
        return found

    def starts_clause(self, offset: int) -> bool:
        """Whether a capital at `offset` could be there for grammar's sake."""
        lead = self.plain[max(self.sentence_at(offset).start, offset - 12) : offset].rstrip(" *\"“'‘")
        return not lead or not (lead[-1].isalnum() or lead[-1] in ",’”")


def _as_a_label(keyword: re.Match[str]) -> str:
    """'[Swarm]' is read as 'Swarm.', with as many characters; before its reminder, as 'Swarm'."""
    return f" {keyword[1]}" + (" " if keyword.string.startswith(" (", keyword.end()) else ".")


def _joins(gap: str) -> bool:
    return gap == "-" or not gap.strip(" ")


def _is_code(span: Span) -> bool:
    # Some rulebooks put their terms in backticks.
    return (
        bool((span.icon and span.typed is None) or span.rise)
        or span.line == "through"
        or (span.font == "mono" and not _PLAIN_WORDS.fullmatch(span.text))
    )


@dataclass(slots=True, unsafe_hash=True)
class Excerpt:
    """Some characters of a text. As a string it is those characters, as printed.

    It is never changed, but is not frozen, which would make the thousands of them slow to create.
    """

    text: GameText
    start: int
    end: int

    def __str__(self) -> str:
        return " ".join(self.text.rich[self.start : self.end].split())

    @property
    def plain(self) -> str:
        return self.text.plain[self.start : self.end]

    @property
    def card(self) -> Card | None:
        return self.text.card

    @property
    def words(self) -> list[WrittenWord]:
        return self.text.words_in(self.start, self.end)

    @property
    def sentence(self) -> "Excerpt":
        return self.text.sentence_at(self.start)

    @property
    def before(self) -> str:
        """The end of its sentence so far, in lower case."""
        return self.text.plain[max(self.sentence.start, self.start - 300) : self.start].lower()

    @property
    def after(self) -> str:
        """The start of the rest of its sentence, in lower case."""
        return self.text.plain[self.end : min(self.sentence.end, self.end + 200)].lower()

    def words_before(self, most: int) -> list[WrittenWord]:
        return self.text.words_in(max(self.sentence.start, self.start - 20 * most), self.start)[-most:]

    def overlaps(self, other: "Excerpt") -> bool:
        return self.text is other.text and self.start < other.end and other.start < self.end

    @property
    def is_generated(self) -> bool:
        """Whether a [[reference]], a {value} or a keyword's reminder put any of these characters here."""
        return any(
            a < self.end
            and self.start < b
            and (span.reference or span.value or (span.typed == "" and (span.italic or span.bold)))
            for a, b, span in self.text.spans
        )

    @property
    def is_code(self) -> bool:
        return any(a < self.end and self.start < b and span.font == "mono" for a, b, span in self.text.spans)

    @property
    def typed(self) -> str:
        """These characters as they stand in the file, with any markup among them."""
        return self.text.source.typed(self.start, self.end)

    def position(self) -> Position:
        """Where `typed` stands. In a text file, the line, column and length are exact."""
        return self.text.source.position(self.start, self.end)
