"""Reads the options of `build` and `calibrate`, as typed on the command line or passed from Python."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from printkit.base.findings import Problem
from printkit.base.names import did_you_mean, listed
from printkit.base.units import MM, PAPERS, Size, millimetres, parse_length, parse_rules_size, parse_size
from printkit.scene.geometry import Point

Length = float | str
"""Millimetres, or text with a unit, such as "0.125in"."""
Offset = tuple[float, float] | str
"""Millimetres right and down, or text such as "1.5,-0.5"."""

_LARGEST_OFFSET = 25 * MM
_SMALLEST_PAPER = 50 * MM
_Choice = TypeVar("_Choice", bound=str)


class BadOption(Problem):
    """A wrong call, as opposed to a mistake in the deck."""

    def __init__(self, flag: str, message: str, hint: str | None = None) -> None:
        super().__init__("bad-option", message, hint)
        self.flag = flag

    def __reduce__(self) -> tuple[object, ...]:
        return BadOption, (self.flag, self.message, self.hint)


@contextmanager
def _blaming(flag: str) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise BadOption(flag, problem.message, problem.hint) from None


def one_of(flag: str, typed: str, choices: Sequence[_Choice]) -> _Choice:
    for choice in choices:
        if choice == str(typed).strip().lower():
            return choice
    message = f"'{typed}' is not {listed(choices, last='or')}"
    raise BadOption(flag, message, did_you_mean(str(typed), choices))


def read_paper(typed: str) -> Size:
    with _blaming("--paper"):
        paper = parse_size(typed, PAPERS)
    if min(paper) < _SMALLEST_PAPER:
        hint = f"Each side must be at least {millimetres(_SMALLEST_PAPER)} mm."
        raise BadOption("--paper", f"{paper} is too small for paper", hint)
    return paper


def read_rules_size(typed: str | None) -> Size | str | None:
    with _blaming("--rules-size"):
        return None if typed is None else parse_rules_size(typed)


def read_spacing(flag: str, typed: Length | None, most_millimetres: float = 100) -> float | None:
    if typed is None:
        return None
    with _blaming(flag):
        length = parse_length(typed)
    if not 0 <= length <= most_millimetres * MM:
        raise BadOption(flag, f"'{typed}' is not from 0 to {most_millimetres:g} mm")
    return length


def read_offset(typed: Offset) -> Point:
    parts = typed.split(",") if isinstance(typed, str) else [f"{part:f}" for part in typed]
    if len(parts) != 2:
        hint = "Write millimetres right and down, with a point for decimals: 1.5,-0.5."
        raise BadOption("--back-offset", f"'{typed}' is not two numbers", hint)
    with _blaming("--back-offset"):
        x, y = (parse_length(part.replace("−", "-")) for part in parts)
    if max(abs(x), abs(y)) > _LARGEST_OFFSET:
        hint = "A printer that is out by more is scaling the page, or has other paper. Print at actual size."
        raise BadOption("--back-offset", f"'{typed}' is more than {millimetres(_LARGEST_OFFSET)} mm", hint)
    return x, y


def offset_text(offset: Point) -> str:
    """An offset as it is typed after --back-offset."""
    return ",".join(f"{round(part / MM, 3) + 0:g}" for part in offset)
