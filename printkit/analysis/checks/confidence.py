"""How often each rule was right when it was measured."""

import json
from functools import cache

from printkit.base.bundled.resources import ASSETS

MEASURED = ASSETS / "check_confidence.json"
"""Written by the proofreading benchmark: for each rule and each set of games, findings right and wrong."""
_NEEDED = 0.9


@cache
def _shares() -> dict[str, float]:
    figures: dict[str, dict[str, list[int]]] = json.loads(MEASURED.read_text(encoding="utf-8"))
    return {
        rule: sum(right for right, _ in sets.values()) / sum(map(sum, sets.values()))
        for rule, sets in figures.items()
    }


def passes_the_benchmark(rule: str) -> bool:
    return _shares().get(rule, 0) >= _NEEDED


def confidence_of(rule: str) -> float | None:
    """The share of its findings that were right; None for a rule that never found anything."""
    return round(_shares()[rule], 2) if rule in _shares() else None
