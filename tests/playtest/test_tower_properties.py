"""What must hold in every game, with the printed rooms and with far wilder ones."""

from collections import Counter
from random import Random

import pytest

from printkit.analysis.playtest.tower.builder import SensibleBuilder, Weights
from printkit.analysis.playtest.tower.climber import SensibleClimber
from printkit.analysis.playtest.tower.engine import TowerEngine
from printkit.analysis.playtest.tower.game import Game, build
from printkit.analysis.playtest.tower.random_player import RandomPlayer
from printkit.analysis.playtest.tower.rooms import Room
from printkit.analysis.playtest.tower.setup import VARIANTS, Numbers, Zone
from printkit.base.bundled.resources import DECKS
from printkit.base.findings import Findings
from printkit.deck.loading.load import load_deck


@pytest.fixture(scope="module")
def deck():
    return load_deck(DECKS / "falling-tower" / "deck.toml")


def wild_zone(rng):
    """Nearly every room moves the hero."""
    width, floors = rng.randint(2, 4), rng.randint(1, 4)
    moves = [("push", "left"), ("push", "right"), ("swap", "left"), ("swap", "up"), ("swap", "right")]
    moves += [("ladder", 1), ("ladder", 5), ("chute", 1), ("chute", 5), ("points_to", "worst")]
    rooms = tuple(
        Room(
            name=f"Room {number}",
            arrows=tuple(step for step in (-1, 0, 1) if rng.random() < 0.5),
            power=rng.choice([0, 0, 3]),
            rally=rng.choice([0, 1]),
            key="Key" * (rng.random() < 0.2),
            **dict([rng.choice(moves)]),
        )
        for number in range(width * floors)
    )
    return Zone(width, floors, rooms, (), Room(name="Boss", power=2))


def play_and_audit(zone, numbers, rng, sensible):
    pile = zone.deal(rng)
    assert len(pile) == len(set(pile)) == zone.width * zone.floors
    assert set(zone.special) <= set(pile) <= set(zone.plain + zone.special)
    builder = SensibleBuilder(Weights(zone, 0)) if sensible else RandomPlayer(rng)
    climber = SensibleClimber([zone.boss], numbers) if sensible else RandomPlayer(rng)
    entries = []

    def watch(line):
        assert Counter(game.tower.rooms) == Counter(pile)
        assert 0 <= game.health <= numbers.full_health
        assert game.gold >= 0
        entries.extend([line] * line.startswith("Enter"))
        # Each climb, and each room's one move, can start at most one walk to the top.
        assert len(entries) <= (numbers.climbs + len(pile)) * zone.floors

    game = Game(numbers, climber, lambda: rng.randint(1, 6), watch)
    won = game.clear(build(zone, pile, builder), zone.boss)
    beaten = {room for place, room in enumerate(game.tower.rooms) if game.beaten >> place & 1}
    assert len(game.encountered) == len(set(game.encountered))
    assert {room.name for room in beaten} == set(game.encountered if game.fell else game.encountered[:-1])
    assert won == (game.score > 0)
    assert not won or all(room in beaten for room in pile if room.key)
    return "won" if won else "fell" if game.fell else "died"


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_game_ends_with_no_room_made_or_lost(deck, variant):
    engine = TowerEngine(deck, variant, Findings())
    assert engine.zones
    for seed in range(100):
        for zone in engine.zones:
            play_and_audit(zone, engine.numbers, Random(seed), sensible=seed < 5)


def test_even_wild_towers_end():
    numbers = Numbers(full_health=5, first_attack=0, top_attack=9, luck_cost=0, climbs=3)
    ends = {play_and_audit(wild_zone(Random(s)), numbers, Random(s), s % 10 == 0) for s in range(1500)}
    assert ends == {"won", "fell", "died"}


def test_the_builder_is_blind_to_the_face_down_pile(deck):
    zone = TowerEngine(deck, "neighbours", Findings()).zones[0]
    weights = Weights(zone, 0)
    for seed in range(30):
        pile, one, other = zone.deal(Random(seed)), [], []
        build(zone, pile, SensibleBuilder(weights), one.append)
        build(zone, pile[:7] + pile[:6:-1], SensibleBuilder(weights), other.append)
        assert one[:7] == other[:7]
        assert one != other


@pytest.mark.parametrize("strategy", TowerEngine.strategies)
def test_telling_a_game_does_not_change_it(deck, strategy):
    engine = TowerEngine(deck, "grand", Findings())
    for seed in range(5):
        assert engine.play(strategy, Random(seed), [].append) == engine.play(strategy, Random(seed))
