"""Stops a template that runs or grows without bound."""

import re
import time
from collections.abc import ItemsView, Iterable, KeysView, Sized, ValuesView
from typing import Any, TypeVar

from printkit.base.findings import Problem
from printkit.base.limits import over_limit

MAX_STEPS = 100_000
MAX_CHARACTERS = 1_000_000
"""Of one value, or of the face."""
_MAX_HANDLED = 10 * MAX_CHARACTERS
_MAX_SECONDS, _UNTIMED_SECONDS = 1, 0.02
_STEPS_BETWEEN_TIMINGS = 50
_MAX_DIGITS = 1000
_PER_ITEM = 8
_SEQUENCES = (list, tuple, KeysView, ValuesView, ItemsView)
# A key that holds a bracket or a % could hide a width, so it counts as one.
_WIDE_FORMAT = re.compile(r"%(\([^%()]*\))?[-+ #0-9.]*?(\*|[1-9]\d{3})|%\([^%()]*[%(]")
_HINT = "Look for a loop, a macro or a multiplication that does not end."
T = TypeVar("T")


def too_large() -> Problem:
    return over_limit("the template makes too much text", f"{MAX_CHARACTERS:,} characters a face", _HINT)


class Budget:
    """What the face being drawn may still spend."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._steps, self._handled = MAX_STEPS, _MAX_HANDLED
        self._untimed_until = time.perf_counter() + _UNTIMED_SECONDS
        self._deadline, self._timed_at = 0.0, MAX_STEPS - _STEPS_BETWEEN_TIMINGS

    def step(self, cost: int = 1) -> None:
        self._steps -= cost
        if self._steps >= self._timed_at:
            return
        self._timed_at = max(0, self._steps - _STEPS_BETWEEN_TIMINGS)
        # One step can be slow, such as a test of a huge value, so a long run is timed too.
        # The processor's clock is slow to read, so a face that has only just begun is spared it.
        if self._steps >= 0 and time.perf_counter() < self._untimed_until:
            return
        now = time.thread_time()
        self._deadline = self._deadline or now + _MAX_SECONDS
        if self._steps < 0 or now > self._deadline:
            limit = f"{MAX_STEPS:,} steps or {_MAX_SECONDS} s a face"
            raise over_limit("the template runs too long", limit, _HINT)

    def spend(self, size: int) -> None:
        self._handled -= size
        if size > MAX_CHARACTERS or self._handled < 0:
            raise too_large()

    def weighed(self, value: T) -> T:
        """`value`, with its size taken from the budget. A list that holds another twice counts it twice."""
        if type(value) is not float:
            self.spend(len(value) if isinstance(value, str) else size_of(value))
        return value

    def joined(self, parts: Iterable[str]) -> str:
        parts = list(parts)
        self.spend(sum(map(len, parts)))
        return "".join(parts)

    def check_operation(self, operator: str, left: Any, right: Any) -> None:
        """Refuse arithmetic whose result would be too large, before it is worked out."""
        if isinstance(left, int) and isinstance(right, int):
            bits = left.bit_length()
            bits = bits * right if operator == "**" and abs(left) > 1 else bits + right.bit_length()
            if bits > _MAX_DIGITS * 10 // 3:
                raise over_limit("the template makes too large a number", f"{_MAX_DIGITS:,} digits", _HINT)
        elif operator == "*" and (isinstance(left, int) or isinstance(right, int)):
            times, repeated = (left, right) if isinstance(left, int) else (right, left)
            if isinstance(repeated, Sized):
                self.spend(max(times, 0) * max(size_of(repeated), 1))
        elif operator == "%" and isinstance(left, str):
            if _WIDE_FORMAT.search(left):
                raise too_large()
            self.spend(len(left) + left.count("%") * (size_of(right) + 1000))
        elif operator == "+" and not isinstance(left, int | float):
            self.spend(size_of(left) + size_of(right))


def size_of(value: object) -> int:
    """About the length of the value's text, counted no further than the limit."""
    if type(value) is tuple and set(map(type, value)) == {str}:
        return sum(map(len, value)) + len(value) * _PER_ITEM
    size = 0
    pending = [value]
    while pending and size <= MAX_CHARACTERS:
        item = pending.pop()
        if isinstance(item, str):
            size += len(item)
        elif isinstance(item, int):
            size += item.bit_length() // 3
        elif isinstance(item, range):
            size += len(item) * _PER_ITEM
        elif isinstance(item, _SEQUENCES):
            size += len(item) * _PER_ITEM
            pending += item
        elif isinstance(item, dict):
            pending.append(item.items())
    return size
