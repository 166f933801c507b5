"""Plays whole games of Falling Tower."""

from collections.abc import Iterator, Mapping
from functools import cache
from random import Random
from typing import ClassVar

from printkit.analysis.playtest.engine import Engine, Outcome, Tell
from printkit.analysis.playtest.tower.builder import SensibleBuilder, Weights
from printkit.analysis.playtest.tower.climber import SensibleClimber
from printkit.analysis.playtest.tower.game import DIE, Builder, Game, build
from printkit.analysis.playtest.tower.layout import Tower
from printkit.analysis.playtest.tower.random_player import RandomPlayer
from printkit.analysis.playtest.tower.rooms import Room
from printkit.analysis.playtest.tower.setup import VARIANTS, read_numbers, read_zones
from printkit.base.findings import Findings
from printkit.deck.model import Deck


class TowerEngine(Engine):
    """The `builder` only builds sensibly and the `climber` only climbs so: they show what each is worth."""

    variants: ClassVar[Mapping[str, str]] = {name: variant.about for name, variant in VARIANTS.items()}
    strategies = ("random", "builder", "climber", "sensible")
    turn_unit = "rooms"
    card_role = "entered"

    def __init__(self, deck: Deck, variant: str, findings: Findings) -> None:
        self.numbers = read_numbers(deck, findings)
        self.zones = read_zones(deck, VARIANTS[variant], findings)
        self._climber = SensibleClimber([zone.boss for zone in self.zones], self.numbers)
        self._bosses = {zone.boss.name for zone in self.zones}
        self._weights = cache(Weights)

    def play(self, strategy: str, rng: Random, tell: Tell | None = None) -> Outcome:
        piles = [zone.deal(rng) for zone in self.zones]
        careless = RandomPlayer(rng)
        climber = self._climber if strategy in ("climber", "sensible") else careless
        game = Game(self.numbers, climber, lambda: rng.choice(DIE), tell)
        milestones = []
        for zone, pile in zip(self.zones, piles, strict=True):
            builder: Builder = careless
            if strategy in ("builder", "sensible"):
                builder = SensibleBuilder(self._weights(zone, game.attack))
            tower = build(zone, pile, builder, tell)
            if tell:
                for line in _picture(tower, zone.boss):
                    tell(line)
            won = game.clear(tower, zone.boss)
            if game.climb > 1:
                milestones.append("climbed again for keys")
            if not won:
                at_boss = game.encountered[-1] == zone.boss.name
                end = "the tower fell" if game.fell else "died at a boss" if at_boss else "died in a room"
                milestones.append(end)
                break
            if len(self.zones) > 1:
                milestones.append(f"cleared zone {zone.boss.zone}")
        if tell:
            tell(f"Won, with a score of {game.score}." if won else "Lost.")
        entered = [name for name in game.encountered if name not in self._bosses]
        return Outcome(
            won, len(game.encountered), game.score, entered, game.chosen, game.declined, milestones
        )


def _picture(tower: Tower, boss: Room) -> Iterator[str]:
    """The tower from the top, with each room's open arrows above its name."""
    span = max(len(room.name) for room in tower.rooms) + 2
    yield ""
    yield "   " + boss.name.center(span * tower.width).rstrip()
    for start in reversed(range(0, tower.door, tower.width)):
        floor = tower.rooms[start : start + tower.width]
        arrows = (
            " ".join("\\|/"[step + 1] if step in room.arrows else "." for step in (-1, 0, 1))
            for room in floor
        )
        yield "   " + "".join(each.center(span) for each in arrows).rstrip()
        yield f"{start // tower.width + 1:2} " + "".join(room.name.center(span) for room in floor).rstrip()
    yield "   " + "".join(chr(ord("a") + column).center(span) for column in range(tower.width)).rstrip()
    yield ""
