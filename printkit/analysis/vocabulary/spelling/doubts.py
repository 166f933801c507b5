"""The words of a game that the dictionary lacks, and that are near one that it has."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from printkit.analysis.vocabulary.language import lexicon
from printkit.analysis.vocabulary.language.english import stem
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.text import Excerpt, GameText, WrittenWord
from printkit.analysis.vocabulary.spelling.corrections import Correction, correction

_USES_OF_A_WORN_WORD = 3


@dataclass(frozen=True)
class Doubt:
    word: str
    places: list[Excerpt]
    correction: Correction

    @property
    def is_a_name(self) -> bool:
        return all(map(stands_as_a_name, self.places))


def stands_as_a_name(place: Excerpt) -> bool:
    if place.text.role in ("name", "type", "value"):
        return True
    return place.plain[0].isupper() and not place.text.starts_clause(place.start)


def unusual_words(game: Game) -> dict[str, list[Excerpt]]:
    """Each in lower case, with its places. CAPITALS, codes and texts in other languages are left out."""
    found: dict[str, list[Excerpt]] = defaultdict(list)
    for text in game.rules_text + game.flavor + game.names + game.cells:
        words = [word for word in text.words if not lexicon.is_usual(word.lower.removesuffix("'s"))]
        if len(words) <= 2 or game.reads_as_english([text]):
            for word in words:
                if _is_whole_word(text, word):
                    found[word.lower.removesuffix("'s")].append(text.excerpt([word]))
    return found


def doubts_among(words: dict[str, list[Excerpt]], game: Game) -> list[Doubt]:
    uses = game.uses + game.name_words
    doubts = []
    for word, places in words.items():
        is_rare = lexicon.is_word(word)
        if (len(places) > 1 or not places[0].plain.islower()) if is_rare else lexicon.is_inflected(word):
            continue
        if (found := correction(word, uses)) and (not is_rare or _may_be_a_worn_word(word, found, uses)):
            doubts.append(Doubt(word, places, found))
    return doubts


def _may_be_a_worn_word(word: str, found: Correction, uses: Counter[str]) -> bool:
    """A rare word, such as 'tun', that is nearly one which the game keeps using."""
    return stem(found.meant) != stem(word) and uses[stem(found.meant)] >= _USES_OF_A_WORN_WORD


def _is_whole_word(text: GameText, word: WrittenWord) -> bool:
    """Not an abbreviation, a piece of dialect, or a part of a hyphenated word."""
    if not word.text[1:].islower():
        return False
    left, right = text.plain[word.start - 1 : word.start], text.plain[word.end : word.end + 1]
    if left == "." and text.plain[word.start - 2 : word.start - 1].islower():
        return False  # a file's ending
    if left != "(" and any(mark in left + right for mark in "'’("):
        return False
    place = text.excerpt([word])
    if place.is_generated or (right == "-" and len(word.text) <= 6):
        return False
    before = [w for w in text.words_in(max(word.start - 30, 0), word.start)[-1:] if "-" in text.plain[w.end : word.start]]
    return not any(lexicon.is_word(first.lower + word.lower) for first in before)
