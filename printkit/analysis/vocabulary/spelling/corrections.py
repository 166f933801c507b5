"""The word that a misspelling most likely stands for, and the slip that leads from one to the other."""

import re
from collections import Counter
from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

from printkit.analysis.vocabulary.language import lexicon
from printkit.analysis.vocabulary.language.english import FUNCTION_WORDS, NUMBER_WORDS, stem

_LIKELIHOOD = {
    "swapped letters": 3.0,
    "letter not doubled": 3.25,
    "no apostrophe": 3.0,
    "letter doubled": 2.5,
    "letter left out": 2.0,
    "like sound": 1.5,
    "letter added": 1.0,
    "no space": 1.0,
    "neighbouring key": 0.5,
    "other letter": 0.0,
    "two slips": 0.0,
}
"""Only ranks the corrections of one word."""
_LIKE_SOUNDS = ("aeiouy", "cs", "ck", "sz", "mn", "gj", "dt")
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_NO_MISSPELLING = re.compile(r"(.)\1\1\1|'(?:ll|d|ve|re|em)$|^[ivx]+$")
_LONGEST_WORD = 30
_SHORTEST_WITH_TWO_SLIPS = 7


class Correction(NamedTuple):
    meant: str
    slip: str


def correction(word: str, uses: Counter[str]) -> Correction | None:
    """`word` is in lower case; `uses` counts the game's texts that have each stem."""
    word = word.removesuffix("'s")
    if not (2 < len(word) <= _LONGEST_WORD and word.isascii() and word.replace("'", "").isalpha()):
        return None
    if lexicon.is_usual(word) or _NO_MISSPELLING.search(word):
        return None

    def likelihood(found: Correction) -> float:
        meant = found.meant
        is_used = stem(meant) != stem(word) and uses[stem(meant)] > 0
        familiarity = (
            2 * is_used + 2 * lexicon.is_usual(meant) + lexicon.is_common(meant) + 2 * (" " in meant)
        )
        return _LIKELIHOOD[found.slip] + familiarity + (meant[0] == word[0]) + (meant[-1] == word[-1]) / 2

    words = lexicon.words_among(set(_one_slip_away(word)), with_rare=len(word) >= _SHORTEST_WITH_TWO_SLIPS)
    near = [Correction(meant, _slip(word, meant)) for meant in sorted(words)]
    near += [Correction(apart, "no space") for apart in _run_together(word)]
    if not near and len(word) >= _SHORTEST_WITH_TWO_SLIPS:
        near = [Correction(meant, "two slips") for meant in lexicon.two_edits_away(word)]
    return max(near, key=likelihood, default=None)


def _one_slip_away(word: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        left, rest, later = word[:at], word[at:], word[at + 1 :]
        yield from [left + letter + rest for letter in ascii_lowercase + "'"]
        if rest:
            yield from [left + letter + later for letter in ascii_lowercase if letter != rest[0]]
            yield left + later
        if later and later[0] != rest[0]:
            yield left + later[0] + rest[0] + later[1:]


def _slip(word: str, meant: str) -> str:
    at = next((at for at, (a, b) in enumerate(zip(word, meant, strict=False)) if a != b), None)
    at = min(len(word), len(meant)) if at is None else at
    if len(meant) > len(word):
        is_double = at > 0 and meant[at] == meant[at - 1]
        return (
            "no apostrophe" if meant[at] == "'" else "letter not doubled" if is_double else "letter left out"
        )
    if len(meant) < len(word):
        return "letter doubled" if at > 0 and word[at] == word[at - 1] else "letter added"
    if word[at + 1 :] != meant[at + 1 :]:
        return "swapped letters"
    pair = word[at] + meant[at]
    if any(set(pair) <= set(letters) for letters in _LIKE_SOUNDS):
        return "like sound"
    return "neighbouring key" if pair in _KEYBOARD or pair[::-1] in _KEYBOARD else "other letter"


def _run_together(word: str) -> Iterator[str]:
    for cut in range(1, len(word) - 1):
        left, right = word[:cut], word[cut:]
        is_small = any(part in FUNCTION_WORDS or part in NUMBER_WORDS for part in (left, right))
        is_affix = left in ("in", "un", "up", "off", "over", "under", "i", "be")
        is_affix = is_affix or right in ("up", "off", "over", "in")
        if lexicon.is_common(left) and lexicon.is_common(right) and is_small and not is_affix:
            yield f"{left} {right}"


def cased_like(typed: str, meant: str) -> str:
    return meant[0].upper() + meant[1:] if typed[0].isupper() else meant
