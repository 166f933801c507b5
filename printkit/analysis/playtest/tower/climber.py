"""A sensible climber, who looks a few rooms ahead and plays for the best score on average."""

from collections.abc import Sequence
from functools import cache

from printkit.analysis.playtest.tower.game import DIE, Fight, Game
from printkit.analysis.playtest.tower.layout import Tower
from printkit.analysis.playtest.tower.rooms import Room
from printkit.analysis.playtest.tower.setup import Numbers

_LOOK_AHEAD = 5
_WORTH_OF_A_WIN = 20
"""In points of score, so that the climber is not reckless for gold."""
_WORTH_OF_ATTACK = 8
"""Likewise, for each point that is carried to the next zone."""
_HOPE_PER_MISSING_KEY = 0.3
_RISK_TAKEN_FOR_SAFE = 0.4
"""A smaller chance of being drained is left to luck."""


@cache
def mean_wounds(shortfall: int) -> float:
    """What a fight costs on average, when its power is `shortfall` above the hero's attack."""
    return sum(max(0, shortfall - roll) for roll in DIE) / len(DIE)


def chance_of_wounds(shortfall: int) -> float:
    return min(max(shortfall - 1, 0), len(DIE)) / len(DIE)


class BossOdds:
    """The exact worth of facing one boss, with the best use of luck."""

    def __init__(self, boss: Room, numbers: Numbers, is_last: bool) -> None:
        self._boss, self._cost, self._is_last = boss, numbers.luck_cost, is_last
        self.worth = cache(self._worth)

    def _worth(self, rounds: int, health: int, attack: int, gold: int) -> float:
        if health <= 0:
            return 0.0
        if not rounds:
            kept = health if self._is_last else attack * _WORTH_OF_ATTACK
            return _WORTH_OF_A_WIN + gold + self._boss.gold + kept
        fight = Fight(self._boss.power_in_round(rounds - 1), self._boss.drain, rounds - 1)
        first, second = self.by_roll(fight, health, attack, gold), self.with_luck(fight, health, attack, gold)
        return sum(max(worth, second) for worth in first) / len(DIE)

    def by_roll(self, fight: Fight, health: int, attack: int, gold: int) -> list[float]:
        """The worth after each roll of one fight."""
        return [self.worth(fight.rounds_left, *fight.after(roll, health, attack), gold) for roll in DIE]

    def with_luck(self, fight: Fight, health: int, attack: int, gold: int) -> float:
        if gold < self._cost:
            return 0.0
        return sum(self.by_roll(fight, health, attack, gold - self._cost)) / len(DIE)


class SensibleClimber:
    """Keeps nothing from game to game but its tables of odds."""

    def __init__(self, bosses: Sequence[Room], numbers: Numbers) -> None:
        self._odds = {boss: BossOdds(boss, numbers, boss is bosses[-1]) for boss in bosses}

    def wants_luck(self, game: Game, fight: Fight, roll: int) -> bool:
        wounds = fight.power - game.attack - roll
        if wounds <= 0:
            return False
        if wounds >= game.health:
            return True
        odds = self._odds[game.boss]
        kept = odds.worth(fight.rounds_left, *fight.after(roll, game.health, game.attack), game.gold)
        return odds.with_luck(fight, game.health, game.attack, game.gold) > kept

    def choose_room(self, game: Game, places: Sequence[int]) -> int:
        worth, rounds = self._odds[game.boss].worth, game.boss.rounds
        full_health, _, top_attack, luck_cost, climbs = game.numbers
        hope = _HOPE_PER_MISSING_KEY if game.climb < climbs else _HOPE_PER_MISSING_KEY**4

        def best(
            tower: Tower, place: int, beaten: int, health: float, attack: int, gold: int, depth: int
        ) -> float:
            """The worth of entering `place` and going on as well as can be, if every roll is average."""
            if place == tower.door or not depth:
                whole = int(health)
                low, high = worth(rounds, whole, attack, gold), worth(rounds, whole + 1, attack, gold)
                # The small constant keeps a hopeless hero looking for keys and health.
                result = low + (high - low) * (health - whole) + health / 1000
                missing = tower.key_places & ~beaten
                return result * hope ** missing.bit_count() if missing else result
            alive = 1.0
            ways: Sequence[int] = ()
            if not beaten >> place & 1:
                power, damage, heal, stronger, loot = tower.encounters[place]
                room, start = tower.rooms[place], place
                if damage >= health:
                    return 0.0
                health -= damage
                if power > attack:
                    fatal_rolls = power - attack - health
                    if fatal_rolls > 0:
                        alive -= min(fatal_rolls / len(DIE), 1) ** (2 if gold >= luck_cost else 1)
                    health = max(1.0, health - mean_wounds(power - attack))
                    if room.drain and chance_of_wounds(power - attack) > _RISK_TAKEN_FOR_SAFE:
                        attack = max(0, attack - room.drain)
                if heal:
                    health = min(health + heal, full_health)
                if stronger and gold >= room.price:
                    gold -= room.price
                    attack = min(attack + stronger, top_attack)
                gold += loot
                beaten |= 1 << place
                if room.moves_the_hero:
                    tower, place, beaten = tower.move_on(place, beaten)
                    if place != start and not room.swap:
                        ways, depth = (place,), depth + 1
            most = 0.0
            for way in ways or tower.exits(place, beaten):
                result = best(tower, way, beaten, health, attack, gold, depth - 1)
                if result > most:
                    most = result
            return alive * most

        state = (game.beaten, game.health, game.attack, game.gold, _LOOK_AHEAD)
        return max(places, key=lambda place: best(game.tower, place, *state))
