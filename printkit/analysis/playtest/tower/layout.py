"""A built tower: what each room holds where it stands, and where it leads.

A place is a number that counts along the bottom floor from the left, then along the next. The number after
the last room is the boss's door. A set of beaten rooms is an integer with a bit for each place.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from printkit.analysis.playtest.tower.rooms import SIDEWAYS, Room


class Encounter(NamedTuple):
    """A room's numbers, after its floor and its neighbours have changed them."""

    power: int = 0
    damage: int = 0
    heal: int = 0
    attack: int = 0
    gold: int = 0


def encounter_alone(room: Room, floor: int) -> Encounter:
    """What `room` holds on a floor, counted from 1, whatever its neighbours are."""
    power, gold = room.power + room.soar * floor, room.gold + room.hoard * floor
    return Encounter(power, room.damage, room.heal, room.attack, gold)


def encounter_at(room: Room, place: int, rooms: Sequence[Room | None], width: int) -> Encounter:
    """What `room` holds at `place`, among `rooms`, some of which may not have been dropped yet."""
    power, damage, heal, attack, gold = encounter_alone(room, place // width + 1)
    for near in neighbours(place, width, len(rooms)):
        other = rooms[near]
        if other is None:
            continue
        if room.power:
            power += other.rally - (room.weaken if other.name == room.hates else 0)
        if other.name == room.loves:
            heal += room.tasty
        if near == place - width:
            gold += other.enrich
    return Encounter(max(power, 0), damage, heal, attack, gold)


@cache
def neighbours(place: int, width: int, door: int) -> tuple[int, ...]:
    beside = [place + step for step in (-1, 1) if 0 <= place % width + step < width]
    return (*beside, *(near for near in (place - width, place + width) if 0 <= near < door))


@cache
def ways_up(arrows: tuple[int, ...], place: int, width: int, door: int) -> tuple[int, ...]:
    """Where open arrows lead: never off the edge, straight up if nowhere, and from the top to the door."""
    above = place + width
    if above >= door:
        return (door,)
    return tuple(above + step for step in arrows if 0 <= place % width + step < width) or (above,)


def square(place: int, width: int) -> str:
    """A place as the rulebook writes it: a1 is the bottom left."""
    return f"{chr(ord('a') + place % width)}{place // width + 1}"


class Tower:
    """Rooms in their places. It never changes: a swap makes another."""

    def __init__(self, rooms: Sequence[Room], width: int) -> None:
        self.rooms, self.width, self.door = tuple(rooms), width, len(rooms)
        if any(room.heeds_neighbours for room in rooms):
            self.encounters = [encounter_at(room, place, rooms, width) for place, room in enumerate(rooms)]
        else:
            self.encounters = [encounter_alone(room, place // width + 1) for place, room in enumerate(rooms)]
        self.key_places = sum(1 << place for place, room in enumerate(rooms) if room.key)
        self._ways = [ways_up(room.arrows, place, width, self.door) for place, room in enumerate(rooms)]
        self._swapped: dict[tuple[int, int], Tower] = {}

    def exits(self, place: int, beaten: int) -> tuple[int, ...]:
        ways = self._ways[place]
        if len(ways) == 1 or not self.rooms[place].points_to:
            return ways
        worst = max(self._badness(way, beaten) for way in ways)
        return tuple(way for way in ways if self._badness(way, beaten) == worst)

    def _badness(self, place: int, beaten: int) -> tuple[int, int, int]:
        encounter = Encounter() if beaten >> place & 1 else self.encounters[place]
        return encounter.power, encounter.damage, -encounter.gold

    def move_on(self, place: int, beaten: int) -> tuple["Tower", int, int]:
        """The tower, the hero's place and the beaten rooms, once the room just beaten has moved the hero."""
        room, width = self.rooms[place], self.width
        if room.ladder:
            return self, min(place + room.ladder * width, self.door), beaten
        if room.chute:
            return self, max(place - room.chute * width, place % width), beaten
        there = place + (SIDEWAYS[room.push or room.swap] or width)
        if there not in neighbours(place, width, self.door):
            return self, place, beaten
        if room.push:
            return self, there, beaten
        if not beaten >> there & 1:
            beaten ^= 1 << place | 1 << there
        return self._swap(place, there), there, beaten

    def _swap(self, one: int, other: int) -> "Tower":
        if (one, other) not in self._swapped:
            rooms = list(self.rooms)
            rooms[one], rooms[other] = rooms[other], rooms[one]
            self._swapped[one, other] = Tower(rooms, self.width)
        return self._swapped[one, other]
