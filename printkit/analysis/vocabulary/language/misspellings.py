"""Judges whether a word that the dictionary lacks is a misspelling, and of what."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from printkit.analysis.vocabulary.language import lexicon
from printkit.analysis.vocabulary.language.english import FUNCTION_WORDS, NUMBER_WORDS, stem

WIDESPREAD = 3
"""A word that this many texts use is the game's own."""


class Correction(NamedTuple):
    meant: str
    is_typing_error: bool
    """Two letters swapped, one doubled or not, one left out or added, or a like sound."""


def correction(word: str, uses: Counter[str]) -> Correction | None:
    """`word` is in lower case; `uses` counts the game's texts that have each stem."""
    word = word.removesuffix("'s")
    if len(word) < 2 or len(word) > 30 or not (word.isascii() and word.replace("'", "").isalpha()):
        return None
    if lexicon.is_usual(word) or re.search(r"(.)\1\1\1|'(?:ll|d|ve|re|em)$|^[ivx]+$", word):
        return None

    def likeliest(words: Iterable[str]) -> str | None:
        fitting = [other for other in words if len(other) > 1 and lexicon.is_usual(other)]
        return max(
            fitting,
            key=lambda w: (uses[stem(w)] > 0, lexicon.is_common(w), len(w) > len(word), uses[stem(w)]),
            default=None,
        )

    if lexicon.is_word(word):
        # A rare word, such as 'tun', that is one letter short of a word that the deck keeps using.
        meant = (
            likeliest(lexicon.with_a_letter_more(word)) if uses[stem(word)] == 1 and len(word) > 2 else None
        )
        is_familiar = meant and uses[stem(meant)] >= WIDESPREAD and lexicon.is_common(meant)
        return (
            Correction(meant, False)
            if meant and is_familiar and (meant[0], meant[-1]) == (word[0], word[-1])
            else None
        )
    by_hand = likeliest(lexicon.typing_errors(word))
    if (
        by_hand
        and (len(word) > 5 or lexicon.is_common(by_hand))
        and (len(word) > 3 or by_hand in FUNCTION_WORDS)
    ) and (lexicon.is_common(by_hand) or not lexicon.is_coined(word)):
        return Correction(by_hand, True)
    if uses[stem(word)] >= WIDESPREAD:
        return None
    if (
        len(word) > 7
        and not lexicon.is_coined(word)
        and (rare := next(filter(lexicon.is_word, lexicon.typing_errors(word)), None))
    ):
        return Correction(rare, True)
    near = likeliest(lexicon.one_edit_away(word))
    is_used = near is not None and uses[stem(near)] > 0 and stem(near) != stem(word)
    if apart := _run_together(word):
        is_likelier = near is not None and (is_used or lexicon.is_common(near)) and near not in apart.split()
        if not (is_likelier and len(word) > 4):
            return Correction(apart, False)
    if lexicon.is_coined(word) and not (
        near and lexicon.is_common(near) and not _is_plainly_coined(word, near)
    ):
        return None
    if len(word) < 4 and not (is_used or near in FUNCTION_WORDS):
        return None
    near = near or (lexicon.two_edits_away(word) if len(word) > 7 else None)
    return Correction(near, _is_typing_error(word, near)) if near else None


def _is_typing_error(word: str, meant: str) -> bool:
    if len(word) < 5 or (word[0], word[-1]) != (meant[0], meant[-1]):
        return False
    if len(meant) == len(word) + 1:
        return meant in lexicon.with_a_letter_more(word) and (len(word) > 5 or lexicon.is_common(meant))
    if len(word) == len(meant) + 1:
        return len(meant) > 6 and word in lexicon.with_a_letter_more(meant) and not lexicon.is_coined(word)
    consonants = [re.sub(r"[aeiou]", "a", spelling).replace("c", "s") for spelling in (word, meant)]
    return len(word) > 6 and consonants[0] == consonants[1] and sum(map(str.__ne__, word, meant)) == 1


def _is_plainly_coined(word: str, near: str) -> bool:
    """'Redeal' is no misspelling of 'reveal', but 'discared' is one of 'discard'."""
    is_prefixed = word.startswith(("re", "un", "de")) and lexicon.is_common(word[2:])
    return is_prefixed or word[:-1] == near or (word[:-1] == near[:-1] and word.endswith("er"))


def _run_together(word: str) -> str | None:
    for cut in range(1, len(word) - 1):
        left, right = word[:cut], word[cut:]
        is_small = any(part in FUNCTION_WORDS or part in NUMBER_WORDS for part in (left, right))
        is_affix = left in ("in", "un", "up", "off", "over", "under", "i", "be") or right in (
            "up",
            "off",
            "over",
            "in",
        )
        if lexicon.is_common(left) and lexicon.is_common(right) and is_small and not is_affix:
            return f"{left} {right}"
    return None


def cased_like(typed: str, meant: str) -> str:
    return meant[0].upper() + meant[1:] if typed[0].isupper() else meant
