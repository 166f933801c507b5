"""A sensible builder, who keeps good rooms on open paths and bad ones out of the way.

Each room gets a weight that grows with how much a hero would want it on that floor, and each free place the
weight of an average room. A path weighs the product of its rooms. The builder drops each room where the
paths through the tower then weigh most in all.
"""

from collections.abc import Sequence
from functools import cache
from math import exp

from printkit.analysis.playtest.tower.climber import chance_of_wounds, mean_wounds
from printkit.analysis.playtest.tower.layout import Encounter, encounter_alone, encounter_at, ways_up
from printkit.analysis.playtest.tower.rooms import SIDEWAYS, Room
from printkit.analysis.playtest.tower.setup import Zone

# Worth, in points of health.
_GOLD = 0.2
_ATTACK = 4.0
_KEY = 7.0
_ATTACK_GAINED_ON_THE_WAY = 2
_FUSSINESS = 0.6
_ALL_OPEN = tuple(SIDEWAYS.values())


class Weights:
    """What the builder thinks of one zone's rooms, for a hero who enters it with `attack`."""

    def __init__(self, zone: Zone, attack: int) -> None:
        self.zone, self._attack = zone, attack
        self.of = cache(self._weigh)
        rooms = zone.plain + zone.special
        places = range(zone.width * zone.floors)
        self.any_heeds_neighbours = any(room.heeds_neighbours for room in rooms)
        self.printed = {
            room: [self.of(encounter_alone(room, place // zone.width + 1), room, place) for place in places]
            for room in rooms
        }
        self.average = [sum(self.printed[room][place] for room in rooms) / len(rooms) for place in places]
        self.open_ways = [ways_up(_ALL_OPEN, place, zone.width, len(places)) for place in places]

    def _weigh(self, encounter: Encounter, room: Room, place: int) -> float:
        height = place // self.zone.width / max(1, self.zone.floors - 1)
        attack = self._attack + round(height * _ATTACK_GAINED_ON_THE_WAY)
        worth = (
            (encounter.gold - room.price) * _GOLD
            + encounter.attack * (_ATTACK + 1 - height)
            + encounter.heal * min(1, height * 1.25)  # Health starts full, so early healing is wasted.
            + bool(room.key) * _KEY
            - encounter.damage
            - mean_wounds(encounter.power - attack)
            - room.drain * _ATTACK * chance_of_wounds(encounter.power - attack)
        )
        return exp(max(-20, min(worth * _FUSSINESS, 20)))


class SensibleBuilder:
    """Builds one tower."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._weight_at = list(weights.average)
        self._ways_from = list(weights.open_ways)
        self._rooms: list[Room | None] = [None] * len(weights.average)

    def choose_place(self, room: Room, places: Sequence[int]) -> int:
        weights, width, door = self._weights, self._weights.zone.width, len(self._rooms)
        below, above = self._paths_below(max(places)), self._paths_above(min(places))
        choices = []
        for place in places:
            if weights.any_heeds_neighbours:
                weight = weights.of(encounter_at(room, place, self._rooms, width), room, place)
            else:
                weight = weights.printed[room][place]
            ways = ways_up(room.arrows, place, width, door)
            onward = 0.0
            for way in ways:
                onward += above[way]
            choices.append((below[place] * (weight * onward - above[place]), place, weight, ways))
        _, place, self._weight_at[place], self._ways_from[place] = max(choices)
        self._rooms[place] = room
        return place

    def _paths_below(self, highest: int) -> list[float]:
        """For each place up to `highest`, the weight of all the paths that lead to it."""
        width = self._weights.zone.width
        total = [1.0] * width + [0.0] * len(self._rooms)
        for place in range(highest - highest % width):
            onward = total[place] * self._weight_at[place]
            for way in self._ways_from[place]:
                total[way] += onward
        return total

    def _paths_above(self, lowest: int) -> list[float]:
        """For each place from `lowest`, the weight of all the paths that start in it."""
        total = [0.0] * len(self._rooms) + [1.0]
        for place in range(len(self._rooms) - 1, lowest - 1, -1):
            onward = 0.0
            for way in self._ways_from[place]:
                onward += total[way]
            total[place] = onward * self._weight_at[place]
        return total
