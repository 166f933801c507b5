"""The rulings of 4 Walls leave no position undefined.

Whatever is done, play comes to rest in one position, which depends neither on the order in which tokens are
handled nor on the way the board is held; and the player on turn can always go on.
"""

from collections import Counter
from itertools import product
from random import Random

import pytest

from printkit.analysis.playtest.walls import game as game_module
from printkit.analysis.playtest.walls.actions import abilities, act, plays, steps, take_step
from printkit.analysis.playtest.walls.game import Game
from printkit.analysis.playtest.walls.parts import DOWN, LIVING, THINGS, Kind, Thing
from printkit.analysis.playtest.walls.players import RandomPlayer
from tests.playtest.walls_table import engine, position

RANGES = {Kind.MOTION_BOMB: 3, Kind.SUPER_BOMB: 5, Kind.SENSITIVE_BOMB: 3}


def by_the_book(things, floor, turn, rng):
    """The booklet's 'fall, break, blast', written apart from the engine: a space at a time, in any order."""
    things, (dx, dy) = dict(things), DOWN[floor]
    while True:
        fell = Counter()
        while loose := [
            (x, y)
            for (x, y), thing in things.items()
            if 0 <= x + dx < 6 and 0 <= y + dy < 5 and (x + dx, y + dy) not in things
            if thing.kind != "birdy" or thing.asleep
        ]:
            x, y = rng.choice(loose)
            things[x + dx, y + dy] = thing = things.pop((x, y))
            fell[thing] += 1
        broken = {}
        for (x, y), thing in things.items():
            hit = fell[things.get((x - dx, y - dy))]
            touched = any(abs(x - a) + abs(y - b) == 1 for a, b in things)
            if thing.kind in LIVING:
                assert hit < 5, "the booklet says that this needs a taller box"
                breaks = fell[thing] >= 5
            elif thing.kind == "crate" or (thing.kind in RANGES and thing.played == turn):
                breaks = False
            else:
                breaks = max(fell[thing], hit) >= 3 or (
                    thing.kind == Kind.SENSITIVE_BOMB and (fell[thing] or touched)
                )
            if breaks:
                broken[x, y] = RANGES.get(thing.kind, 0)
        if not broken:
            return things
        things = {
            (x, y): thing
            for (x, y), thing in things.items()
            if all(abs(x - a) + abs(y - b) > reach for (a, b), reach in broken.items())
        }


def scattered(rng):
    """Any of the deck's Things anywhere, in mid-air too, old or new, awake or asleep."""
    box = position("", turn=2)
    cards = [card for card in engine().pack if card.kind in THINGS]
    cards = rng.sample(cards, rng.randint(1, len(cards)))
    for number, (space, card) in enumerate(
        zip(rng.sample(list(box.rules.spaces), len(cards)), cards, strict=True)
    ):
        asleep = card.kind in LIVING and rng.random() < 0.2
        box.things[space] = Thing(*card, number, rng.randrange(2), rng.choice([0, 0, 2]), asleep)
    box.floor, box.played = rng.randrange(4), len(cards)
    return box


def assert_at_rest(box):
    assert by_the_book(box.things, box.floor, box.turn, Random(0)) == box.things
    assert all(space in box.rules.spaces for space in box.things)
    living = {thing.number for _, thing in box.living()}
    assert set(box.holders.values()) <= living
    assert Kind.TRIGGER not in box.holders or box.find(Kind.TRIGGER_BOMB)
    assert Kind.BAZOOKA not in box.holders or 1 <= box.ammo <= 5


def test_every_row_of_the_board_falls_as_the_booklet_says():
    rng = Random(0)
    for row in product(".AB#*!", repeat=6):
        if max(map(row.count, "B!")) > 1:
            continue
        box = position("".join(row), "right")
        expected = by_the_book(box.things, box.floor, box.turn, rng)
        box.settle()
        assert box.things == expected, row


def test_any_position_comes_to_the_same_rest_in_any_order_and_any_way_up():
    rng = Random(1)
    for _ in range(2000):
        box = scattered(rng)
        expected = by_the_book(box.things, box.floor, box.turn, rng)
        turned = box.copy()
        turned.things = {(5 - x, 4 - y): thing for (x, y), thing in reversed(box.things.items())}
        turned.floor = (box.floor + 2) % 4
        box.settle()
        turned.settle()
        assert box.things == expected == {(5 - x, 4 - y): thing for (x, y), thing in turned.things.items()}
        assert box.winner == turned.winner


def test_every_card_can_always_be_played_and_every_action_comes_to_rest():
    rng, tried = Random(2), Counter()
    for _ in range(120):
        box = scattered(rng)
        box.settle()
        if living := box.living():
            extras = [Kind.BAZOOKA, Kind.SLEEP, *[Kind.TRIGGER] * bool(box.find(Kind.TRIGGER_BOMB))]
            box.holders, box.ammo = (
                {extra: rng.choice(living)[1].number for extra in extras},
                rng.randint(1, 5),
            )
        on_board = Counter(thing.name for thing in box.things.values())
        actions = list(abilities(box))
        for card, copies in Counter(engine().pack).items():
            if copies > on_board[card.name]:
                ways = plays(box, card)
                assert ways
                actions += rng.sample(ways, min(6, len(ways)))
        for action in actions:
            verb = getattr(action, "verb", "play")
            tried[verb] += 1
            for step in steps(box, action.space, 2) if verb == "move" else [None]:
                after = box.copy()
                take_step(after, action.space, step) if step else act(after, action)
                assert_at_rest(after)
    assert set(tried) == {"play", "move", "push", "pull", "wake", "knock out", "shoot", "set off"}


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_whole_games_play_every_card_and_lose_none(seats, monkeypatch):
    def checked(box, action):
        played.add(action.card.name if hasattr(action, "card") else action.verb)
        act(box, action)
        assert_at_rest(box)

    played, pack = set(), Counter(card.name for card in engine().pack)
    monkeypatch.setattr(game_module, "act", checked)
    for seed in range(40):
        rng = Random(seed)
        game = Game(engine().rules, engine().pack, seats, rng, None)
        while game.box.winner is None:
            game.take_turn(RandomPlayer(rng))
            places = (*game.hands, game.draw_pile, game.discards, game.box.things.values())
            assert Counter(card.name for place in places for card in place) == pack
            assert {len(hand) for hand in game.hands} <= set(range(6)), "nobody ever has too many cards"
            assert game.box.turn < 1000
    assert played == {*pack, "push", "pull", "wake", "knock out", "shoot", "set off"}
