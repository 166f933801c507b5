"""Weighs a doubtful word's clues, by logistic regression."""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from math import exp

from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.spelling.clues import Clues, Speller
from printkit.analysis.vocabulary.spelling.doubts import Doubt
from printkit.base.bundled.resources import ASSETS

WEIGHTS = ASSETS / "words" / "weights.json"
"""Written by `python -m benchmarks.proofreading.spelling`."""
LIKELY = 0.8
"""From this chance on, a word is reported by default."""
POSSIBLE = 0.2


def chance_of(clues: Clues, weights: Mapping[str, float]) -> float:
    return 1 / (1 + exp(-sum(weights.get(name, 0) * value for name, value in clues.items())))


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights


@lru_cache(maxsize=1)
def misspellings(game: Game) -> list[tuple[Doubt, float]]:
    """The words that may be misspelled, each with the chance that it is."""
    if not game.is_english:
        return []
    speller = Speller(game)
    weighed = [(doubt, chance_of(speller.clues(doubt), _weights())) for doubt in speller.doubts]
    return [(doubt, chance) for doubt, chance in weighed if chance >= POSSIBLE]
