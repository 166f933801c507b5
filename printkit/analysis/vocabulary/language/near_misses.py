"""Looks up the name that a phrase may be a misspelling of."""

from collections import defaultdict
from collections.abc import Iterable

from printkit.analysis.vocabulary.language.english import ARTICLES

_MOST_COMPARED = 300


def edits_between(one: str, other: str) -> int:
    from rapidfuzz.distance import OSA

    return OSA.distance(one.casefold(), other.casefold())


class NearMisses:
    """Compares only names that begin or end alike, so that a big deck stays quick."""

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
            if len(self._names) <= _MOST_COMPARED:
                choices = list(self._names)
            if other_than:
                choices = [other for other in choices if other != typed]
            allowed = 1 if len(key) < 8 else 2
            best = process.extractOne(key, choices, scorer=distance.OSA.distance, score_cutoff=allowed)
            # 'Level 2' is no misspelling of 'Level 3'.
            if best and [c for c in key if c.isdigit()] == [c for c in best[0] if c.isdigit()]:
                return self._names[best[0]]
        return None
