"""A player who makes every choice by chance."""

from collections.abc import Sequence
from random import Random

from printkit.analysis.playtest.tower.game import Fight, Game
from printkit.analysis.playtest.tower.rooms import Room


class RandomPlayer:
    """Both a builder and a climber."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose_place(self, room: Room, places: Sequence[int]) -> int:
        return self._rng.choice(places)

    def choose_room(self, game: Game, places: Sequence[int]) -> int:
        return self._rng.choice(places)

    def wants_luck(self, game: Game, fight: Fight, roll: int) -> bool:
        # Not even this player pays to undo a roll that did no harm.
        return roll + game.attack < fight.power and self._rng.random() < 0.5
