"""A word of a sentence that the dictionary lacks, and that is near one it has."""

import re
from collections.abc import Iterator

from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.language.english import FUNCTION_WORDS
from printkit.analysis.vocabulary.reading.text import Excerpt, GameText
from printkit.analysis.vocabulary.spelling.chance import LIKELY, misspellings
from printkit.analysis.vocabulary.spelling.corrections import cased_like
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding

CODE = "spelling"
_LONE_LETTERS = {"f": "if", "t": "it", "s": "is", "o": "to", "r": "or", "h": "he", "u": "you"}
_SPACED_OUT = re.compile(r"\b(?:[a-zA-Z] ){3}")


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    yield from misspelt_words(vocabulary, are_names=False)
    for text in game.rules_text if game.is_english else ():
        yield from _lone_letters(text)


def misspelt_words(vocabulary: Vocabulary, are_names: bool) -> Iterator[Finding]:
    for doubt, chance in misspellings(vocabulary.game):
        for place in doubt.places if doubt.is_a_name == are_names else ():
            yield _misspelt(place, doubt.correction.meant, is_guess=chance < LIKELY)


def _misspelt(word: Excerpt, meant: str, is_guess: bool = False) -> Finding:
    hint = f"Did you mean '{cased_like(str(word), meant)}'?"
    return warning(CODE, word, f"'{word}' may be misspelled", hint, is_guess=is_guess)


def _lone_letters(text: GameText) -> Iterator[Finding]:
    # Several are the letters of a spaced-out word, or of a code.
    if not 0 < sum(word.text in _LONE_LETTERS for word in text.words) <= 2 or _SPACED_OUT.search(text.plain):
        return
    for match in re.finditer(r"(?:^|(?<=[a-z.,] ))([ftsorhu]) (?=([a-z]+))", text.plain):
        letter = Excerpt(text, *match.span(1))
        is_named = re.search(r"\b(?:letter|the|an?|and|or|of|with) $", letter.before)
        if match[2] in FUNCTION_WORDS and not is_named:
            meant = _LONE_LETTERS[match[1]]
            yield _misspelt(letter, meant.title() if text.starts_clause(letter.start) else meant)
