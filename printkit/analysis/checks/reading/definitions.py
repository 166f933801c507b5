"""The terms that the glossary and the rulebook define."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from printkit.analysis.checks.reading.english import fold
from printkit.analysis.checks.reading.game import Game
from printkit.analysis.checks.reading.phrases import bold_words, labels
from printkit.analysis.checks.reading.prose import Prose
from printkit.base.positions import Origin, Position

_DEFINING = re.compile(
    r"[\"“']([\w -]{2,30})[\"”'] (?:means|refers to|is when)\b|(?:^|(?<=[.!?] ))([\w -]{2,30}?) means\b"
    r"|\b(?:is|are) (?:called|known as|considered) (?:the |an? |your )?[\"“]?([\w -]{2,30}?)[\"”.,;]"
)


class Definition(NamedTuple):
    prose: Prose
    start: int = 0
    end: int = 0
    declared: Origin | None = None
    """For a term of the glossary, whose whole text is the definition."""

    def where(self) -> Position:
        return self.declared.position() if self.declared else self.prose.where(self.start, self.end)

    def covers(self, prose: Prose, offset: int) -> bool:
        if prose is not self.prose:
            return False
        return self.declared is not None or prose.sentence_at(offset) == prose.sentence_at(self.start)


def definitions(game: Game) -> dict[tuple[str, ...], Definition]:
    """By the folded term. The glossary comes before the rulebook."""
    found = {
        fold(term.name): Definition(prose, declared=term.origin)
        for term, prose in zip(game.deck.terms.values(), game.glossary, strict=True)
    }
    for prose in game.explanations:
        for start, end in _defined_in(prose) if prose.key != "term" else ():
            found.setdefault(fold(prose.text[start:end]), Definition(prose, start, end))
    return found


def _defined_in(prose: Prose) -> Iterator[tuple[int, int]]:
    yield from labels(prose)
    yield from bold_words(prose)
    yield from (match.span(match.lastindex or 1) for match in _DEFINING.finditer(prose.text))


def any_form_of(words: str) -> str:
    """A pattern for the words, each in any of its forms: 'draw piles', 'removed from play'."""
    return r"(?<![^\W_])" + r"[\s-]+".join(map(_forms, words.split() or [" "])) + r"(?![^\W_])"


def _forms(word: str) -> str:
    word = re.escape(word)
    doubled = f"{word[-1]}?" if word[-1].isalpha() else ""
    forms = rf"{word}(?:s|es|d|{doubled}ed|{doubled}ing)?"
    if word.endswith(("e", "y")):
        forms += rf"|{word[:-1]}(?:ing|ies|ied)"
    return f"(?:{forms})"
