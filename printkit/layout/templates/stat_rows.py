"""Shares a card's short fields out over rows of cells, as evenly as their lengths allow."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

# Estimates, in millimetres on a poker card.
_ROW, _LABEL_LETTER, _VALUE_LETTER, _MARGINS, _NARROWEST = 50.0, 1.4, 1.9, 2.5, 11.0


def stat_rows(stats: Sequence[tuple[str, Any, int]]) -> list[list[tuple[str, Any, float]]]:
    """From each stat's label, value and length: rows of label, value and share of the row's width."""
    widths = tuple(
        min(max(_LABEL_LETTER * len(label), _VALUE_LETTER * length, _NARROWEST - _MARGINS) + _MARGINS, _ROW)
        for label, _, length in stats
    )
    rest = iter(stats)
    return [[(*next(rest)[:2], share) for share in row] for row in _shares(widths)]


@lru_cache(maxsize=1024)
def _shares(widths: tuple[float, ...]) -> list[list[float]]:
    rows = _filled(widths, _ROW)
    for room in range(int(_ROW), int(max(widths, default=_ROW)), -1):
        if len(tighter := _filled(widths, room)) > len(rows):
            break
        rows = tighter
    return [
        [1.0] * len(row) if max(row) * len(row) <= _ROW else [round(width, 1) for width in row]
        for row in rows
    ]


def _filled(widths: tuple[float, ...], room: float) -> list[list[float]]:
    rows: list[list[float]] = []
    for width in widths:
        if not rows or sum(rows[-1]) + width > room:
            rows.append([])
        rows[-1].append(width)
    return rows
