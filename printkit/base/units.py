"""Lengths and sizes. Inside printkit every length is in points."""

import re
from typing import NamedTuple

from printkit.base.findings import Problem
from printkit.base.names import did_you_mean

INCH = 72.0
MM = INCH / 25.4
UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, '"': INCH, "pt": 1.0}
SMALLEST_SIDE = 3 * MM
LARGEST_SIDE = 5000 * MM  # PDF viewers stop at 200 inches

_NUMBER = r"(\d{1,9}(?:[.,]\d*)?|\.\d+)"
_UNIT = r'(mm|cm|in|"|pt)'
_LENGTH = re.compile(rf"([-+]?){_NUMBER}\s*{_UNIT}?")
_SIZE = re.compile(rf"{_NUMBER}\s*{_UNIT}?\s*[x×]\s*{_NUMBER}\s*{_UNIT}")


class Size(NamedTuple):
    """A width and a height, in points."""

    width: float
    height: float

    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def __str__(self) -> str:
        return f"{millimetres(self.width)} x {millimetres(self.height)} mm"


def _sizes(unit: float, **sizes: tuple[float, float]) -> dict[str, Size]:
    return {name.replace("_", "-"): Size(w * unit, h * unit) for name, (w, h) in sizes.items()}


CARD_SIZES = _sizes(
    INCH,
    poker=(2.5, 3.5),
    bridge=(2.25, 3.5),
    tarot=(2.75, 4.75),
    mini=(1.75, 2.5),
    square=(2.5, 2.5),
    large_square=(3.5, 3.5),
    jumbo=(3.5, 5.5),
    business=(2, 3.5),
) | _sizes(MM, euro=(59, 92), mini_euro=(44, 68), mini_american=(41, 63), japanese=(59, 86))
PAPERS = _sizes(MM, a3=(297, 420), a4=(210, 297), a5=(148, 210), a6=(105, 148), b4=(250, 353), b5=(176, 250))
PAPERS |= _sizes(INCH, letter=(8.5, 11), legal=(8.5, 14), tabloid=(11, 17))


def millimetres(points: float) -> str:
    """A length as a person would write it, without the unit."""
    return f"{round(points / MM, 1) + 0:g}"


def parse_length(typed: str | float, unit: str = "mm") -> float:
    """Points, from "3mm", "0.125in", "9pt", or a bare number in `unit`."""
    match = _LENGTH.fullmatch(str(typed).strip().lower())
    if not match:
        raise Problem("bad-value", f"'{typed}' is not a length", "Write it like 3mm, 0.125in or 9pt.")
    return float(match[1] + match[2].replace(",", ".")) * UNITS[match[3] or unit]


def parse_size(typed: str, named: dict[str, Size] = CARD_SIZES) -> Size:
    """A size from its name, with "landscape" after it if wanted, or from a measure such as "63x88mm"."""
    text = typed.strip().lower()
    name = re.sub(r"[\s_]+", "-", text)
    if name in named:
        return named[name]
    if name.removesuffix("-landscape") in named:
        return named[name.removesuffix("-landscape")].turned()
    match = _SIZE.fullmatch(text)
    if not match:
        hint = did_you_mean(name, named) or f"Use a measure such as 63x88mm, or one of: {', '.join(named)}."
        raise Problem("bad-size", f"'{typed}' is not a size", hint)
    size = Size(parse_length(match[1], match[2] or match[4]), parse_length(match[3], match[4]))
    if min(size) < SMALLEST_SIDE - 1e-6 or max(size) > LARGEST_SIDE + 1e-6:
        hint = f"Each side must be from {millimetres(SMALLEST_SIDE)} to {millimetres(LARGEST_SIDE)} mm."
        raise Problem("bad-size", f"{size} cannot be printed", hint)
    return size


def parse_place(typed: str) -> tuple[float, float] | None:
    """Shares across and down, from "50% 20%"; None for anything else."""
    match = re.fullmatch(r"\s*(\d+(?:\.\d+)?)%[\s,]+(\d+(?:\.\d+)?)%\s*", typed)
    if not match or max(float(match[1]), float(match[2])) > 100:
        return None
    return float(match[1]) / 100, float(match[2]) / 100


def parse_rules_size(typed: str) -> Size | str:
    """The size of a rulebook's page, or "cards" for that of the deck's cards."""
    return "cards" if typed.strip().lower() in ("card", "cards") else parse_size(typed, CARD_SIZES | PAPERS)
