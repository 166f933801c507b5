"""How often each rule was right when it was measured, which decides whether it warns by default."""

import json
from functools import cache

from printkit.base.resources import ASSETS

MEASURED = ASSETS / "check_confidence.json"
"""Written by the proofreading benchmark: for each rule and each set of games, findings right and wrong."""
NEEDED = 0.9


@cache
def _measured() -> dict[str, dict[str, list[int]]]:
    figures: dict[str, dict[str, list[int]]] = json.loads(MEASURED.read_text(encoding="utf-8"))
    return figures


def confidence_of(rule: str) -> float | None:
    """The lowest share of right findings in any set of games; None for a rule that never found anything."""
    shares = [right / (right + wrong) for right, wrong in _measured().get(rule, {}).values() if right + wrong]
    return round(min(shares), 2) if shares else None
