"""The rules of play: the drop and the climb. Every choice is a builder's or a climber's."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from printkit.analysis.playtest.engine import Tell
from printkit.analysis.playtest.tower.layout import Encounter, Tower, square
from printkit.analysis.playtest.tower.rooms import Room
from printkit.analysis.playtest.tower.setup import Numbers, Zone
from printkit.base.names import counted

DIE = range(1, 7)


class Fight(NamedTuple):
    """One roll of the die, in a room or in a boss's round."""

    power: int
    drain: int
    rounds_left: int
    """The boss's rounds that are still to come after it."""

    def after(self, roll: int, health: int, attack: int) -> tuple[int, int]:
        """The hero's health and attack after that roll."""
        wounds = self.power - attack - roll
        return (max(0, health - wounds), max(0, attack - self.drain)) if wounds > 0 else (health, attack)


class Builder(Protocol):
    """Sees each room as it is turned up, and never the pile."""

    def choose_place(self, room: Room, places: Sequence[int]) -> int:
        """One of `places`: the lowest free one of each column that is not full."""


class Climber(Protocol):
    """Sees the whole table, where every card is face up by now."""

    def choose_room(self, game: "Game", places: Sequence[int]) -> int: ...

    def wants_luck(self, game: "Game", fight: Fight, roll: int) -> bool:
        """Whether to pay for a second roll."""


def build(zone: Zone, pile: Sequence[Room], builder: Builder, tell: Tell | None = None) -> Tower:
    free = list(range(zone.width))
    placed: dict[int, Room] = {}
    for room in pile:
        place = builder.choose_place(room, free)
        column = free.index(place)
        placed[place] = room
        if place + zone.width < len(pile):
            free[column] += zone.width
        else:
            del free[column]
        if tell:
            tell(f"Drop {room.name} on {square(place, zone.width)}.")
    return Tower([placed[place] for place in range(len(pile))], zone.width)


class Game:
    """The hero, who goes through one zone after another."""

    tower: Tower
    boss: Room

    def __init__(
        self, numbers: Numbers, climber: Climber, roll: Callable[[], int], tell: Tell | None = None
    ) -> None:
        self.numbers, self._climber, self._roll, self._tell = numbers, climber, roll, tell
        self.health, self.attack, self.gold = numbers.full_health, numbers.first_attack, 0
        self.beaten = 0
        self.climb = 0
        self.fell = False
        """Whether the tower fell, with a key still missing."""
        self.encountered: list[str] = []
        self.chosen: list[str] = []
        self.declined: list[str] = []

    @property
    def score(self) -> int:
        return self.gold + self.health if self.health and not self.fell else 0

    def clear(self, tower: Tower, boss: Room) -> bool:
        """Play one zone from its entrance. True if its boss is beaten."""
        self.tower, self.boss, self.beaten = tower, boss, 0
        self.health = self.numbers.full_health
        entrance = None
        for climb in range(1, self.numbers.climbs + 1):
            self.climb = climb
            entrance = self._choose([place for place in range(tower.width) if place != entrance])
            self._climb_from(entrance)
            if not self.health:
                return False
            missing = (self.tower.key_places & ~self.beaten).bit_count()
            if not missing:
                return self._fight_boss()
            if self._tell:
                self._tell(f"Climb {climb} ends at a locked door, {counted(missing, 'key')} short.")
        self.fell = True
        if self._tell:
            self._tell("The tower falls.")
        return False

    def _climb_from(self, place: int) -> None:
        # This ends: a room moves the hero only as it is beaten, and every other move is upwards.
        while place != self.tower.door:
            room = self.tower.rooms[place]
            fresh = not self.beaten >> place & 1
            if self._tell:
                where = square(place, self.tower.width)
                self._tell(f"Enter {room.name} on {where}" + ("." if fresh else ", already beaten."))
            if fresh:
                self._face(room, self.tower.encounters[place])
                if not self.health:
                    return
                self.beaten |= 1 << place
                if room.moves_the_hero:
                    start = place
                    self.tower, place, self.beaten = self.tower.move_on(place, self.beaten)
                    if self._tell:
                        self._tell(f"  {_describe_move(room, start, place, self.tower)}")
                    if place != start and not room.swap:
                        continue
            place = self._choose(self.tower.exits(place, self.beaten))

    def _choose(self, places: Sequence[int]) -> int:
        if len(places) == 1:
            return places[0]
        choice = self._climber.choose_room(self, places)
        for place in places:
            if not self.beaten >> place & 1:
                (self.chosen if place == choice else self.declined).append(self.tower.rooms[place].name)
        return choice

    def _face(self, room: Room, encounter: Encounter) -> None:
        self.encountered.append(room.name)
        if encounter.power:
            self._fight(Fight(encounter.power, room.drain, self.boss.rounds))
        self.health = max(0, self.health - encounter.damage)
        if self.health:
            self.health = min(self.health + encounter.heal, self.numbers.full_health)
            if self.gold >= room.price:
                self.gold -= room.price
                self.attack = min(self.attack + encounter.attack, self.numbers.top_attack)
            self.gold += encounter.gold
        self._tell_state(room.key)

    def _fight_boss(self) -> bool:
        self.encountered.append(self.boss.name)
        if self._tell:
            self._tell(f"Face {self.boss.name}.")
        for rounds_left in reversed(range(self.boss.rounds)):
            self._fight(Fight(self.boss.power_in_round(rounds_left), self.boss.drain, rounds_left))
            if not self.health:
                break
        else:
            self.gold += self.boss.gold
        self._tell_state()
        return self.health > 0

    def _fight(self, fight: Fight) -> None:
        first = roll = self._roll()
        cost = self.numbers.luck_cost
        lucky = self.gold >= cost and self._climber.wants_luck(self, fight, roll)
        if lucky:
            self.gold -= cost
            roll = self._roll()
        attack, wounds = self.attack, max(0, fight.power - self.attack - roll)
        self.health, self.attack = fight.after(roll, self.health, attack)
        if self._tell:
            rolled = f"roll {first}, pay {cost} gold, roll {roll}" if lucky else f"roll {roll}"
            lost = f"{wounds} health" + (
                f" and {attack - self.attack} attack" if self.attack < attack else ""
            )
            self._tell(f"  Power {fight.power} against attack {attack}: {rolled}, lose {lost}.")

    def _tell_state(self, key: str = "") -> None:
        if self._tell:
            state = f"Health {self.health}, attack {self.attack}, gold {self.gold}."
            state += f" Take the {key}." if key else ""
            self._tell(f"  {state}" if self.health else "  The hero dies.")


def _describe_move(room: Room, start: int, end: int, tower: Tower) -> str:
    if end == start:
        return "There is nowhere to be moved to."
    how = "Pushed" if room.push else "Carried" if room.swap else "Up" if room.ladder else "Down"
    return f"{how} to {'the boss' if end == tower.door else square(end, tower.width)}."
