"""The bounds that a requirement sets on a number: 15, ">=3", "2-4", "<10%"."""

import re
from fractions import Fraction
from typing import NamedTuple

_NUMBER = r"(\d{1,9}(?:\.\d{1,9})?)"
_WORDS = {"": "", "=": "", ">=": "at least ", "<=": "at most ", ">": "more than ", "<": "under "}


class Bounds(NamedTuple):
    sign: str
    """A comparison with `low`, or '-' for from `low` to `high`."""
    low: Fraction
    high: Fraction
    words: str

    def hold(self, number: Fraction | int) -> bool:
        beyond = {
            ">=": number >= self.low,
            "<=": number <= self.low,
            ">": number > self.low,
            "<": number < self.low,
        }
        return beyond.get(self.sign, self.low <= number <= self.high)


def parse_bounds(typed: str | int, unit: str = "") -> Bounds | None:
    text = str(typed).replace(" ", "")
    if not text.endswith(unit):
        return None
    text = text.replace(unit, "")
    if match := re.fullmatch(rf"(>=|<=|>|<|=|){_NUMBER}", text):
        return Bounds(match[1], Fraction(match[2]), Fraction(match[2]), f"{_WORDS[match[1]]}{match[2]}{unit}")
    match = re.fullmatch(rf"{_NUMBER}[-–]{_NUMBER}", text)
    if match and Fraction(match[1]) <= Fraction(match[2]):
        return Bounds("-", Fraction(match[1]), Fraction(match[2]), f"{match[1]} to {match[2]}{unit}")
    return None
