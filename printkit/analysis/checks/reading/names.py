"""Finds the names of cards in a text, and the names that a phrase nearly is."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from printkit.analysis.checks.reading.english import ARTICLES, FUNCTION_WORDS, GAME_STEMS, fold
from printkit.analysis.checks.reading.lexicon import is_usual
from printkit.analysis.checks.reading.prose import Prose, Word
from printkit.deck.model import Card

_LONGEST_NAME = 12
_MOST_COMPARED = 300


class Mention(NamedTuple):
    prose: Prose
    start: int
    end: int
    cards: tuple[Card, ...]
    is_plain: bool
    """True where the words may be meant in their everyday sense, as in 'nothing happens'."""


class NearMisses:
    """Looks up what a phrase is a slip for, among few enough names that a big deck stays quick."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {self._key(name): name for name in names}
        self._buckets: dict[tuple[int, str], list[str]] = defaultdict(list)
        for key in self._names:
            for bucket in self._buckets_of(key):
                self._buckets[bucket].append(key)

    @staticmethod
    def _key(name: str) -> str:
        words = "".join(c if c.isalnum() or c in "'’" else " " for c in name.casefold()).split()
        return "".join(words[1:] if len(words) > 1 and words[0] in ARTICLES else words)

    @staticmethod
    def _buckets_of(key: str) -> list[tuple[int, str]]:
        return [(0, key[:2]), (0, key[:5]), (1, key[-2:]), (1, key[-5:])]

    def of(self, phrase: str, other_than: bool = False) -> str | None:
        """The nearest name, if any is near; with `other_than`, never the phrase itself."""
        from rapidfuzz import distance, process

        typed = self._key(phrase)
        for key in dict.fromkeys((typed, typed.removesuffix("s").rstrip("'’"))):
            if len(key) < 4:
                continue
            buckets = [self._buckets.get(bucket, []) for bucket in self._buckets_of(key)]
            choices = [other for bucket in buckets if len(bucket) <= _MOST_COMPARED for other in bucket]
            if other_than:
                choices = [other for other in choices if other != typed]
            allowed = 1 if len(key) < 8 else 2
            best = process.extractOne(key, choices, scorer=distance.OSA.distance, score_cutoff=allowed)
            # 'Level 2' is no slip for 'Level 3'.
            if best and [c for c in key if c.isdigit()] == [c for c in best[0] if c.isdigit()]:
                return self._names[best[0]]
        return None


class CardNames:
    def __init__(self, cards: list[Card]) -> None:
        self._by_id = {card.id: card for card in cards}
        named: dict[tuple[str, ...], list[Card]] = defaultdict(list)
        for card in cards:
            named[fold(card.name)].append(card)
        named.pop((), None)
        self._named = {key: tuple(same) for key, same in named.items()}
        self._parts = {
            key[first:last]
            for key in named
            for first in range(min(len(key), _LONGEST_NAME))
            for last in range(first + 1, min(len(key), _LONGEST_NAME) + 1)
        }
        self.near = NearMisses(same[0].name for same in named.values())

    def called(self, phrase: str) -> tuple[Card, ...]:
        return self._named.get(fold(phrase), ())

    def is_part(self, phrase: str) -> bool:
        """Whether the phrase is a card's name or some words of one."""
        return fold(phrase) in self._parts

    def mentions_in(self, prose: Prose) -> list[Mention]:
        """Left to right, the longest name at each place: 'Trigger Bomb' does not name Trigger."""
        referred = [
            Mention(prose, start, end, (self._by_id[span.reference],), is_plain=False)
            for start, end, span in prose.spans
            if span.reference is not None and span.reference in self._by_id
        ]
        found, words, index = list(referred), prose.words, 0
        while index < len(words):
            length, cards = self._longest_at(prose, index)
            if cards:
                name = words[index : index + length]
                start, end = name[0].start, name[-1].end
                if not any(other.start < end and start < other.end for other in referred):
                    found.append(Mention(prose, start, end, cards, _is_plain(prose, name)))
            index += length
        return sorted(found, key=lambda mention: mention.start)

    def _longest_at(self, prose: Prose, index: int) -> tuple[int, tuple[Card, ...]]:
        best: tuple[int, tuple[Card, ...]] = (1, ())
        key: tuple[str, ...] = ()
        end = prose.words[index].start
        for length, word in enumerate(prose.words[index : index + _LONGEST_NAME], 1):
            key += ("and", word.stem) if "&" in prose.text[end : word.start] else (word.stem,)
            end = word.end
            if key not in self._parts:
                break
            if key in self._named:
                best = (length, self._named[key])
        return best


def _is_plain(prose: Prose, name: list[Word]) -> bool:
    first = name[0]
    if prose.text[first.start - 1 : first.start] in ('"', "“", "'", "‘"):
        return False
    if not first.is_capitalised:
        return all(is_usual(word.lower) or word.text.isdigit() for word in name)
    everyday = first.lower in FUNCTION_WORDS or first.stem in GAME_STEMS
    return len(name) == 1 and everyday and prose.starts_clause(first.start)
