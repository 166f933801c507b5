"""Finds where the glossary and the rulebook define a term."""

import re
from collections.abc import Iterator
from itertools import pairwise

from printkit.analysis.vocabulary.language.english import FUNCTION_WORDS, fold, stem_set
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.phrases import labels
from printkit.analysis.vocabulary.reading.quantities import NUMBERS
from printkit.analysis.vocabulary.reading.text import Excerpt, GameText
from printkit.analysis.vocabulary.terms import Definition, Key

PLAIN_LABELS = stem_set(
    "note example exception reminder hint tip warning optional option choose choice either otherwise else "
    "success failure fail odd even yes no reward penalty requires requirement require condition goal "
    "setup scoring ongoing passive permanent instant immediately reaction response first second last next "
    "always instead roll flip gain pay lose take destroy reveal played drawn discarded destroyed use "
    "duration timing usage limit restriction result outcome objective important remember never"
)
"""Labels that explain themselves, and are no terms of a game."""
_DEFINING = re.compile(
    r"[\"“']([\w -]{2,30})[\"”'] (?:means|refers to|is when)\b|(?:^|(?<=[.!?] ))([\w -]{2,30}?) means\b"
    r"|\b(?:is|are) (?:called|known as|considered) (?:the |an? |your )?[\"“]?([\w -]{2,30}?)[\"”.,;]"
    r"|(?:^|(?<=[.!?] ))To (\w{3,20}) (?:an? \w+|something),? (?:is|means)\b"
)
_POINTS_ELSEWHERE = re.compile(
    r"\b(?:see(?: also)?|refer to|(?:described|explained|covered|listed|detailed) (?:in|under)"
    r"|section on)(?: the)? \W?$"
)
_MOST_WORDS = 3


def definitions(game: Game) -> dict[Key, tuple[str, Definition]]:
    """Each term's name and best definition. The deck's glossary comes first, and entries before sentences."""
    found = {
        fold(term.name): (term.name, Definition(term.origin, text.whole))
        for term, text in zip(game.deck.terms.values(), game.glossary, strict=True)
    }
    in_rules = [definition for text in game.explanations for definition in _defined_in(text)]
    in_rules += [*_in_tables(game), *_under_headings(game)]
    styles = ("entry", "heading", "sentence")
    for definition in sorted(
        in_rules, key=lambda found: (styles.index(found.style), not found.meaning.words)
    ):
        name, words = (
            str(definition.name),
            definition.name.words if isinstance(definition.name, Excerpt) else [],
        )
        is_a_count = name.endswith(" cards") and NUMBERS.fullmatch(definition.meaning.plain.strip())
        if is_a_count or (NUMBERS.match(name) and len(words) > 1):
            continue
        if (
            not all(word.lower in FUNCTION_WORDS or word.stem in PLAIN_LABELS for word in words)
            or len(words) > 1
        ):
            found.setdefault(fold(name), (name, definition))
    return found


def _name_in(text: GameText, start: int, end: int) -> Excerpt | None:
    """The words of a short stretch, without a number before them or an amount after."""
    words = [w for w in text.words_in(start, end) if w.text[0].isalpha() and w.text not in ("X", "N")]
    is_one_name = all(text.are_joined(*pair) for pair in pairwise(words))
    return text.excerpt(words) if 1 <= len(words) <= _MOST_WORDS and is_one_name else None


def _defined_in(text: GameText) -> Iterator[Definition]:
    if text.role in ("term", "heading"):
        return
    for label in labels(text):
        if label.explanation and (label.style == "colon" or label.start == 0):
            yield Definition(label, label.explanation)
        elif (
            label.style == "alone" and label.start == 0 and label.plain.isupper() and not text.plain.isupper()
        ):
            yield from (
                Definition(label, Excerpt(text, rest.start, len(text.plain))) for rest in text.sentences[1:2]
            )
    for start, end, _ in text.emphasised:
        if name := _name_in(text, start, end):
            rest = re.compile(r"[\s:.=→–—-]*").match(text.plain, end)
            if start == 0 and rest and not text.plain[rest.end() : rest.end() + 1].islower():
                yield Definition(name, Excerpt(text, rest.end(), len(text.plain)))
            elif not _POINTS_ELSEWHERE.search(name.before):
                yield Definition(name, name.sentence, "sentence")
    for match in _DEFINING.finditer(text.plain):
        if name := _name_in(text, *match.span(match.lastindex or 1)):
            yield Definition(name, name.sentence, "sentence")


def _in_tables(game: Game) -> Iterator[Definition]:
    for _, *rows in game.tables:
        for row in rows:
            cells = [cell for cell in row if cell and any(word.text.isalpha() for word in cell.words)]
            if len(cells) > 1 and (name := _name_in(cells[0], 0, len(cells[0].plain))):
                yield Definition(name, max(cells[1:], key=lambda cell: len(cell.plain)).whole)


def _under_headings(game: Game) -> Iterator[Definition]:
    for heading, first in pairwise(game.rules):
        if heading.role == "heading" and first.role != "heading" and heading.headings:
            start = match.end() if (match := re.match(r"\w+ \d+\W+", heading.plain)) else 0
            if name := _name_in(heading, start, len(heading.plain.partition("(")[0])):
                yield Definition(name, first.whole, "heading")
