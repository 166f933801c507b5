"""Refuses a deck that is too large, as early as that can be known."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from printkit.base.findings import Problem
from printkit.base.limits import MAX_COPIES, MAX_FILE_BYTES, MEGABYTE, over_limit
from printkit.base.positions import Origin
from printkit.deck.loading.layers import Layer, LayeredCard
from printkit.documents.toml_syntax import too_many

# Past this many tables, finding the line would take longer than a refusal may.
_MOST_TABLES_SEARCHED = 10_000


def _too_large(origin: Origin) -> Problem:
    what = "with what its cards share written out on each, the deck is too large"
    return over_limit(what, f"{MAX_FILE_BYTES // MEGABYTE} MB", "Shorten the shared text.", origin)


def refuse_typed_counts(data: dict[str, Any], origin: Origin) -> None:
    """A first count, from data that has not been checked yet."""
    total = 0
    for kind in ("card", "piece"):
        for index, table in enumerate(data[kind] if isinstance(data.get(kind), list) else ()):
            count = table.get("count", 1) if isinstance(table, dict) else 1
            total += count if type(count) is int and count >= 0 and count.bit_length() < 100 else 1
            if total > MAX_COPIES:
                place = origin / kind / index / "count" if index < _MOST_TABLES_SEARCHED else origin
                raise too_many(f"the deck reaches {total:,} copies at {kind} {index + 1:,}", place)


def refuse_combinations(combinations: Iterable[Layer]) -> None:
    """A count of what combinations will make, before they make it."""
    total = characters = 0
    for table, origin, _ in combinations:
        axes = [axis for axis in table.get("each", {}).values() if axis]
        cards = math.prod(map(len, axes))
        varied = [*table.get("special", ()), *(choice for axis in axes for choice in axis)]
        is_even = not any(isinstance(one, dict) and "count" in one for one in varied)
        total += cards * max(
            1, table.get("count", 1) if is_even and "count" not in table.get("each", ()) else 1
        )
        if total > MAX_COPIES:
            raise too_many("this combination makes too many cards", origin)
        shared = {key: value for key, value in table.items() if key not in ("each", "special")}
        characters += cards * (len(repr(shared)) + sum(len(repr(axis)) // len(axis) for axis in axes))
        if characters > MAX_FILE_BYTES:
            raise _too_large(origin)


def refuse_entries(entries: Iterable[tuple[LayeredCard, Sequence[Layer]]]) -> None:
    """The final count, of each entry with the defaults that it takes."""
    total = characters = 0
    lengths: dict[int, int] = {}
    for number, (entry, defaults) in enumerate(entries, 1):
        total += entry.get("count", 1)
        if max(total, number) > MAX_COPIES:
            raise too_many(f"the deck reaches {max(total, number):,} copies here", entry.origin / "count")
        for table, _, _ in (*entry.layers, *defaults) if entry.made_by == "combination" else defaults:
            if id(table) not in lengths:
                lengths[id(table)] = len(repr(table))
            characters += lengths[id(table)]
        if characters > MAX_FILE_BYTES:
            raise _too_large(entry.origin)
