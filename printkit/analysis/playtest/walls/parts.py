"""The cards, the numbers and the shape of the board."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from string import ascii_lowercase
from typing import NamedTuple

Space = tuple[int, int]
"""A column and a row, counted from 0 at the board's top left."""

WALLS = ("bottom", "left", "top", "right")
"""In clockwise order. A wall goes by its index here."""
DOWN = ((0, 1), (-1, 0), (0, -1), (1, 0))
"""The way that Things fall when each wall is the floor."""
DIE = 6


class Kind(StrEnum):
    """What a card does. Each value is the id of a card in the bundled deck that does it."""

    TURN_RIGHT = "turn-right"
    TURN_LEFT = "turn-left"
    TURN_OVER = "turn-over"
    BUBBLEGUM = "bazooka-bubblegum"
    FRYING_PAN = "give-the-gift-of-frying-pan"
    SNOOZE = "snooze"
    WALKER = "aragog"
    BIRDY = "birdy"
    SLUG = "the-terrible-turbo-slug"
    CRATE = "crate"
    MOTION_BOMB = "motion-bomb"
    SUPER_BOMB = "super-motion-bomb"
    SENSITIVE_BOMB = "sensitive-motion-bomb"
    TRIGGER_BOMB = "trigger-bomb"
    TRIGGER = "trigger"
    BAZOOKA = "bazooka"
    SLEEP = "sleep"
    NOTHING = "nothing"


TURNS = {Kind.TURN_LEFT: 1, Kind.TURN_OVER: 2, Kind.TURN_RIGHT: 3}
"""How many walls clockwise each card moves gravity."""
GIVES = {Kind.BUBBLEGUM: Kind.BAZOOKA, Kind.FRYING_PAN: Kind.SLEEP, Kind.TRIGGER_BOMB: Kind.TRIGGER}
LIVING = frozenset({Kind.WALKER, Kind.BIRDY, Kind.SLUG})
BOMBS = frozenset({Kind.MOTION_BOMB, Kind.SUPER_BOMB, Kind.SENSITIVE_BOMB, Kind.TRIGGER_BOMB})
OBJECTS = BOMBS | {Kind.CRATE}
THINGS = LIVING | OBJECTS
EXTRAS = frozenset({Kind.TRIGGER, Kind.BAZOOKA, Kind.SLEEP, Kind.NOTHING})


class Card(NamedTuple):
    name: str
    kind: Kind


class Thing(NamedTuple):
    """A token on the board."""

    name: str
    kind: Kind
    number: int
    """Tells it from every other token of the game."""
    owner: int
    """The seat that played it."""
    played: int
    """The turn in which it was played."""
    asleep: bool = False

    @property
    def flies(self) -> bool:
        return self.kind is Kind.BIRDY and not self.asleep


@dataclass(frozen=True)
class Rules:
    """The deck's [values], under their own names."""

    long_wall: int
    short_wall: int
    hand_size: int
    actions: int
    splat_fall: int
    shatter_fall: int
    sensitive_fall: int
    blast_range: int
    super_blast_range: int
    ammo: int

    @cached_property
    def spaces(self) -> dict[Space, None]:
        """In reading order."""
        return {(x, y): None for y in range(self.short_wall) for x in range(self.long_wall)}

    @cached_property
    def homes(self) -> tuple[Space, ...]:
        """Each wall's home corner."""
        right, bottom = self.long_wall - 1, self.short_wall - 1
        return (0, bottom), (0, 0), (right, 0), (right, bottom)

    @cached_property
    def columns(self) -> tuple[tuple[tuple[Space, ...], ...], ...]:
        """For each wall as the floor, the lines of spaces that run from it to the top."""
        across = [tuple((x, y) for x in range(self.long_wall)) for y in range(self.short_wall)]
        down = [tuple((x, y) for y in range(self.short_wall)) for x in range(self.long_wall)]
        return (
            tuple(line[::-1] for line in down),
            tuple(across),
            tuple(down),
            tuple(line[::-1] for line in across),
        )


def plus(space: Space, way: Space) -> Space:
    return space[0] + way[0], space[1] + way[1]


def distance(one: Space, other: Space) -> int:
    """Steps along rows and columns, so that a diagonal is two."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def space_name(space: Space) -> str:
    return f"{ascii_lowercase[space[0]]}{space[1] + 1}"
