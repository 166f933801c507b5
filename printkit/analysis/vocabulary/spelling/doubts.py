"""The words of a game that the dictionary lacks, and that are near one that it has."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from printkit.analysis.vocabulary.language import lexicon
from printkit.analysis.vocabulary.language.english import stem
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.text import Excerpt, GameText, WrittenWord
from printkit.analysis.vocabulary.spelling.corrections import Correction, correction

_FREQUENT = 3
_LONGEST_FIRST_NAME = 6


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
        if is_rare and (len(places) > 1 or not places[0].plain.islower() or places[0].text.role == "flavor"):
            continue
        if all(place.text.role == "flavor" for place in places) and _is_dialect(word):
            continue
        if not is_rare and (lexicon.is_inflected(word) or all(map(_may_name_a_player, places))):
            continue
        if (found := correction(word, uses)) and (not is_rare or _is_near_a_frequent_word(word, found, uses)):
            doubts.append(Doubt(word, places, found))
    return doubts


def _is_dialect(word: str) -> bool:
    """'Travelin', 'seemeth' and 'comest'."""
    verb = word[:-3] if word.endswith(("eth", "est")) else None
    is_archaic = verb is not None and (lexicon.is_usual(verb) or lexicon.is_usual(verb + "e"))
    return is_archaic or (word.endswith("in") and lexicon.is_word(word + "g"))


def _may_name_a_player(place: Excerpt) -> bool:
    return place.text.is_example and place.plain.istitle() and len(place.plain) <= _LONGEST_FIRST_NAME


def _is_near_a_frequent_word(word: str, found: Correction, uses: Counter[str]) -> bool:
    """A rare word, such as 'tun', that is nearly one which the game keeps using."""
    return stem(found.meant) != stem(word) and uses[stem(found.meant)] >= _FREQUENT


def _is_whole_word(text: GameText, word: WrittenWord) -> bool:
    """Not an abbreviation, a piece of dialect, or a part of a hyphenated word."""
    if not word.text[1:].islower():
        return False
    if text.role == "paragraph" and word.start == 0 and word.text.islower():
        return False  # the rest of a word that was broken at the end of a page's line
    left, right = text.plain[word.start - 1 : word.start], text.plain[word.end : word.end + 1]
    if left == "." and text.plain[word.start - 2 : word.start - 1].islower():
        return False  # a file's ending
    if left != "(" and any(mark in left + right for mark in "'’("):
        return False
    place = text.excerpt([word])
    if place.is_generated or (right == "-" and len(word.text) <= 6):
        return False
    earlier = text.words_in(max(word.start - 30, 0), word.start)[-1:]
    before = [first for first in earlier if "-" in text.plain[first.end : word.start]]
    return not any(lexicon.is_word(first.lower + word.lower) for first in before)
