"""What lies on a diagram's grid, and the names of its squares."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from string import ascii_lowercase

from printkit.base.colors import Color
from printkit.base.findings import Problem
from printkit.deck.model import Card

MAX_COLUMNS = len(ascii_lowercase)
MAX_ROWS = 50


@dataclass(frozen=True, kw_only=True)
class BoardCell:
    """A card, an icon or a few words. Face down, it need not say which card."""

    card: Card | None = None
    face_down: bool = False
    icon: str = ""
    text: str = ""
    color: Color | None = None
    turn: float = 0
    faded: bool = False


@dataclass(frozen=True, kw_only=True)
class Board:
    columns: int
    rows: int
    from_bottom: bool = False
    cells: Mapping[str, BoardCell] = field(default_factory=dict)
    """By square, such as "b3". Empty squares are left out."""
    piles: Mapping[str, tuple[BoardCell, ...]] = field(default_factory=dict)

    @property
    def squares(self) -> list[str]:
        return [self.square(x, y) for y in range(self.rows) for x in range(self.columns)]

    def square(self, column: int, row: int) -> str:
        """The name of a square, counted from 0 at the top left."""
        return f"{ascii_lowercase[column]}{self.rows - row if self.from_bottom else row + 1}"

    def locate(self, square: str) -> tuple[int, int]:
        """A square's column and row, counted from 0 at the top left."""
        match = re.fullmatch(r"([a-z])([0-9]{1,3})", square.strip().lower())
        column, number = (ascii_lowercase.index(match[1]), int(match[2])) if match else (0, 0)
        if column >= self.columns or not 1 <= number <= self.rows:
            hint = f"Its squares run from a1 to {ascii_lowercase[self.columns - 1]}{self.rows}."
            raise Problem("bad-directive", f"the diagram has no square '{square}'", hint)
        return column, self.rows - number if self.from_bottom else number - 1

    def block(self, typed: str) -> list[str]:
        """The squares of "b2" or "a1:c3"."""
        first, _, last = typed.partition(":")
        (left, right), (top, bottom) = map(
            sorted, zip(self.locate(first), self.locate(last or first), strict=True)
        )
        return [self.square(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


@dataclass(frozen=True, kw_only=True)
class Backdrop:
    """A printed board, on which a diagram's grid lies."""

    piece: Card
    rim: tuple[float, float, float, float] = (0, 0, 0, 0)
    """The room between the piece's edge and its squares: top, right, bottom and left."""
    marker: Card | None = None
    """A piece that lies on the rim at the diagram's `edge`."""


@dataclass(frozen=True, kw_only=True)
class Overlay:
    """What is drawn over a board to explain it."""

    path: tuple[str, ...] = ()
    arrows: tuple[tuple[str, ...], ...] = ()
    shade: Mapping[str, Color | None] = field(default_factory=dict)
    marks: Mapping[str, str] = field(default_factory=dict)
