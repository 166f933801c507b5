"""A JSON or YAML document whose values are as typed, and know where they stand."""

from dataclasses import dataclass, field
from pathlib import Path

from printkit.base.findings import Problem
from printkit.base.limits import MAX_NESTING, over_limit
from printkit.base.positions import Position


@dataclass(slots=True)
class TreeScalar:
    text: str
    """Empty for null."""
    start: int
    end: int
    truth: bool | None = None
    """JSON's true or false."""


@dataclass(slots=True)
class Items:
    start: int
    end: int = 0
    items: list["Node"] = field(default_factory=list)


@dataclass(slots=True)
class Pairs:
    """A mapping. A key that was typed twice is here twice."""

    start: int
    end: int = 0
    pairs: list[tuple[TreeScalar, "Node"]] = field(default_factory=list)


Node = TreeScalar | Items | Pairs


def too_deep(where: Position) -> Problem:
    name = (where.file or Path()).name
    return over_limit(f"{name} is nested too deeply", f"{MAX_NESTING} levels", where=where)
