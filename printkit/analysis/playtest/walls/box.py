"""What is in the box, and what happens there by itself: falls, splats, blasts and wins."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from printkit.analysis.playtest.engine import Tell
from printkit.analysis.playtest.walls.parts import (
    BOMBS,
    DOWN,
    LIVING,
    Kind,
    Rules,
    Space,
    Thing,
    distance,
    plus,
    space_name,
)

SPLAT = "goes splat"


@dataclass(slots=True)
class Box:
    """All that lies face up on the table, so a player may copy it to try an action."""

    rules: Rules
    walls: tuple[int, ...]
    """Each seat's wall, in the order of play."""
    things: dict[Space, Thing] = field(default_factory=dict)
    floor: int = 0
    turn: int = 0
    """Counts every seat's turns, from 0."""
    holders: dict[Kind, int] = field(default_factory=dict)
    """The number of the Thing that holds each Extra in play."""
    ammo: int = 0
    used: frozenset[tuple[Kind, int]] = frozenset()
    """The Extras used in this turn, each with its holder."""
    played: int = 0
    """How many Things have been played."""
    destroyed: tuple[tuple[Thing, str], ...] = ()
    """Each Thing that has left the board since the game last discarded them, and how."""
    winner: int | None = None
    tell: Tell | None = None

    def copy(self) -> "Box":
        """A copy that tells nothing."""
        things, holders = self.things.copy(), self.holders.copy()
        state = self.ammo, self.used, self.played, self.destroyed, self.winner
        return Box(self.rules, self.walls, things, self.floor, self.turn, holders, *state)

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        return self.turn % len(self.walls)

    def is_empty(self, space: Space) -> bool:
        return space not in self.things and space in self.rules.spaces

    def living(self) -> list[tuple[Space, Thing]]:
        return sorted(item for item in self.things.items() if item[1].kind in LIVING)

    def next_to(self, space: Space) -> Iterator[tuple[Space, Thing]]:
        for way in DOWN:
            if thing := self.things.get(other := plus(space, way)):
                yield other, thing

    def find(self, kind: Kind) -> Space | None:
        return next((space for space, thing in self.things.items() if thing.kind is kind), None)

    def space_of(self, number: int) -> Space | None:
        return next((space for space, thing in self.things.items() if thing.number == number), None)

    def start_turn(self) -> None:
        """Last turn's bombs are live now, and go off before a flier at the top can win."""
        self.used = frozenset()
        self.settle(turn_starts=True)

    def settle(self, newcomer: Thing | None = None, turn_starts: bool = False) -> None:
        """Fall, splat and shatter, blast; again while that removes anything; then look for a winner."""
        while self._break(self._fall(newcomer)):
            newcomer = None
        self._judge(turn_starts)

    def destroy(self, space: Space, how: str) -> None:
        thing = self.things.pop(space)
        self.destroyed += ((thing, how),)
        self.holders = {extra: holder for extra, holder in self.holders.items() if holder != thing.number}
        if thing.kind is Kind.TRIGGER_BOMB:
            self.holders.pop(Kind.TRIGGER, None)
        if self.tell:
            self.tell(f"    {thing.name} {how}.")

    def blast(self, centre: Space, reach: int) -> None:
        for space in sorted(space for space in self.things if distance(space, centre) <= reach):
            self.destroy(space, "is blown up")

    def _fall(self, newcomer: Thing | None) -> set[Space]:
        """Drop everything at once. Gives the spaces of the Things that this breaks."""
        things, broken = self.things, set[Space]()
        for column in self.rules.columns[self.floor]:
            free = 0
            for height, space in enumerate(column):
                if space not in things:
                    continue
                thing = things[space]
                fall = 0 if height == free or thing.flies else height - free
                if fall:
                    things[column[free]] = things.pop(space)
                    if self.tell:
                        self.tell(f"    {thing.name} falls {fall} to {space_name(column[free])}.")
                    gentle = thing is newcomer
                    if self._breaks(thing, fall, gentle, fell=True):
                        broken.add(column[free])
                    if free and self._breaks(things[column[free - 1]], fall, gentle, fell=False):
                        broken.add(column[free - 1])
                free = height - fall + 1
        return broken

    def _breaks(self, thing: Thing, fall: int, gentle: bool, fell: bool) -> bool:
        """Whether a fall of this length, by the Thing or onto it, destroys it."""
        if thing.kind in LIVING:
            return fall >= self.rules.splat_fall and not gentle
        if not self._can_shatter(thing):
            return False
        is_jolted = fell and thing.kind is Kind.SENSITIVE_BOMB and fall >= self.rules.sensitive_fall
        return is_jolted or fall >= self.rules.shatter_fall

    def _can_shatter(self, thing: Thing) -> bool:
        return thing.kind is Kind.TRIGGER_BOMB or (thing.kind in BOMBS and thing.played != self.turn)

    def _break(self, broken: set[Space]) -> bool:
        """Remove what broke, all at once, and then set off the bombs among it."""
        for space, thing in self.things.items():
            if thing.kind is Kind.SENSITIVE_BOMB and self._can_shatter(thing) and any(self.next_to(space)):
                broken.add(space)
        if not broken:
            return False
        kinds = {space: self.things[space].kind for space in sorted(broken)}
        for space, kind in kinds.items():
            self.destroy(space, SPLAT if kind in LIVING else "shatters")
        for space, kind in kinds.items():
            if kind is Kind.SUPER_BOMB:
                self.blast(space, self.rules.super_blast_range)
            elif kind in (Kind.MOTION_BOMB, Kind.SENSITIVE_BOMB):
                self.blast(space, self.rules.blast_range)
        return True

    def _judge(self, turn_starts: bool) -> None:
        things, seat = self.things, self.seat
        winners = [
            thing.owner
            for column in self.rules.columns[self.floor]
            if (thing := things.get(column[-1])) and thing.kind in LIVING
            if all(space in things for space in column) or (turn_starts and thing.owner == seat)
        ]
        if winners:
            self.winner = min(winners, key=lambda owner: (owner - seat) % len(self.walls))
