"""How often each rule was right when it was measured."""

import json
from functools import cache

from printkit.base.bundled.resources import ASSETS

MEASURED = ASSETS / "check_confidence.json"
"""Written by the proofreading benchmark: for each rule and each set of games, findings right and wrong."""
FIRST_RUNS = "first runs"
"""The set of findings on published games that the rules had not met."""
_NEEDED = 0.9
_WEIGHT_OF_THE_BENCHMARK = 5
"""The rules were tuned on the benchmark's games, so all of those count as only so many first findings."""


@cache
def _measured() -> dict[str, dict[str, list[int]]]:
    figures: dict[str, dict[str, list[int]]] = json.loads(MEASURED.read_text(encoding="utf-8"))
    return figures


def _in_the_benchmark(rule: str) -> tuple[int, int]:
    """How many findings were right, and how many there were."""
    sets = [pair for name, pair in _measured().get(rule, {}).items() if name != FIRST_RUNS]
    return sum(right for right, _ in sets), sum(map(sum, sets))


def passes_the_benchmark(rule: str) -> bool:
    right, found = _in_the_benchmark(rule)
    return found > 0 and right / found >= _NEEDED


def _share_in_first_runs() -> float:
    """Over all rules. One that has made no finding on a new game can be expected to lose as much."""
    pairs = [sets[FIRST_RUNS] for sets in _measured().values() if FIRST_RUNS in sets]
    return sum(real for real, _ in pairs) / sum(map(sum, pairs))


@cache
def confidence_of(rule: str) -> float | None:
    """The chance that a finding on a new game is real; None for a rule that never found anything."""
    right, found = _in_the_benchmark(rule)
    if not found:
        return None
    # One right and one wrong are added, so that a few findings never give certainty.
    share = (right + 1) / (found + 2) * _share_in_first_runs()
    real, false = _measured()[rule].get(FIRST_RUNS, (0, 0))
    return round((real + share * _WEIGHT_OF_THE_BENCHMARK) / (real + false + _WEIGHT_OF_THE_BENCHMARK), 2)
