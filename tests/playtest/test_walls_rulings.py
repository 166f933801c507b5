"""Each rule and ruling of 4 Walls, in a position of its own."""

from random import Random

import pytest

from printkit.analysis.playtest.walls.actions import (
    Ability,
    Play,
    Step,
    abilities,
    act,
    plays,
    steps,
    take_step,
)
from printkit.analysis.playtest.walls.game import Game
from printkit.analysis.playtest.walls.parts import LIVING, Kind
from printkit.analysis.playtest.walls.players import RandomPlayer, SensiblePlayer
from tests.playtest.walls_table import at, card, engine, picture, position

EMPTY = "...... "


def play(box, kind, square=None, holder=None):
    action = Play(card(kind), square and at(square), holder and at(holder))
    assert action in plays(box, action.card)
    act(box, action)
    return picture(box)


def use(box, verb, square, target):
    action = Ability(verb, at(square), at(target))
    assert action in abilities(box)
    act(box, action)
    return picture(box)


def targets(box, verb):
    return {ability.target for ability in abilities(box) if ability.verb == verb}


def next_turn(box, turns=1):
    for _ in range(turns):
        box.turn += 1
        box.start_turn()
    return picture(box)


@pytest.mark.parametrize(
    ("before", "floor", "kind", "after"),
    [
        ("A.....", "bottom", Kind.TURN_RIGHT, ""),
        ("A.....", "bottom", Kind.TURN_LEFT, "A....."),
        ("A...#.", "bottom", Kind.TURN_RIGHT, "....A#"),
        ("A.....", "bottom", Kind.TURN_OVER, "A..... " + (4 * EMPTY).strip()),
        ("A.....", "left", Kind.TURN_OVER, ""),
        ("A#....", "left", Kind.TURN_OVER, "....A#"),
        # Birdy stays, and catches what falls.
        ("A..B..", "bottom", Kind.TURN_RIGHT, "..AB.."),
        # A bomb stands a fall of 2, and not one of 4.
        ("..#*..", "bottom", Kind.TURN_RIGHT, "....#*"),
        ("#*....", "bottom", Kind.TURN_RIGHT, ""),
        # The crate hits with all of its 3, though the bomb fell too.
        (".#.*..", "bottom", Kind.TURN_RIGHT, ""),
        (".A##.*", "bottom", Kind.TURN_RIGHT, "..A##*"),
        ("*...#A", "bottom", Kind.TURN_LEFT, ""),
        ("....!.", "bottom", Kind.TURN_RIGHT, ""),
        # Trigger Bomb shatters without a blast, and what lay on it falls on.
        ("A?....", "bottom", Kind.TURN_RIGHT, ".....A"),
    ],
)
def test_turning_the_box(before, floor, kind, after):
    box = position(before, floor)
    assert play(box, kind) == after and box.winner is None


def test_falls_before_and_after_a_shatter_do_not_add_up():
    box, story = position("A?...."), []
    box.tell = story.append
    play(box, Kind.TURN_RIGHT)
    assert [line.strip() for line in story[2:]] == ["A falls 4 to e5.", "? shatters.", "A falls 1 to f5."]


def test_a_newcomer_drops_safely_from_the_top_and_does_not_win():
    box = position("", "right")
    assert play(box, Kind.WALKER) == ".....A" and box.winner is None


def test_a_newcomers_fall_still_shatters_a_bomb():
    assert play(position(".....*", "right"), Kind.WALKER) == ""


def test_a_crate_on_a_rivals_head_does_no_harm():
    assert play(position("a.....", "left"), Kind.CRATE, "f5") == "a#...."


def test_a_full_corner():
    assert {way.space for way in plays(position("a....."), card(Kind.WALKER))} == {at("a4"), at("b5")}
    assert play(position("a....."), Kind.WALKER, "b5") == "Aa...."
    assert play(position("#....."), Kind.WALKER, "a4") == "A..... #....."
    assert {way.space for way in plays(position("#..... a#...."), card(Kind.SLUG))} == set(
        map(at, ["a3", "b4", "c5"])
    )


@pytest.mark.parametrize(
    ("rows", "square", "left", "ways"),
    [
        (".A#...", "b5", 2, [("a5", 1), ("c4", 2)]),
        (".A#...", "b5", 1, [("a5", 1)]),
        ("..#... .A#...", "b5", 6, [("a5", 1)]),
        (".#.... .A#...", "b5", 6, [("a5", 1)]),
        ("Aa....", "a5", 6, []),
        ("B#....", "a5", 6, [("a4", 1)]),
    ],
)
def test_steps_and_climbs(rows, square, left, ways):
    assert sorted(steps(position(rows), at(square), left)) == [Step(at(to), cost) for to, cost in ways]


def test_a_step_off_an_edge_falls_and_carries_nothing():
    box = position("#..... A..... #.....")
    assert take_step(box, at("a4"), Step(at("b4"))) == at("b5")
    assert picture(box) == "#..... #A...."


def test_pushing_and_pulling():
    assert use(position(".*.... A#...."), "push", "a5", "b5") == ".*.... .A#..."
    assert use(position("A#...."), "pull", "a5", "b5") == "#A...."
    assert targets(position("A##..."), "push") == set()
    assert targets(position("#..... Aa...."), "pull") == set()


def test_a_motion_bomb_is_safe_in_its_own_turn_only():
    box = position("")
    assert play(box, Kind.MOTION_BOMB, "c1") == "..*..."
    assert play(box, Kind.CRATE, "c1") == "..#... ..*..."
    box = position("..*...")
    assert play(box, Kind.CRATE, "c1") == ""


def test_a_blast_counts_steps_and_sets_off_no_other_bomb():
    assert play(position("...#.. *..@A."), Kind.CRATE, "a1") == "...#A."
    assert play(position(".....A @....#"), Kind.CRATE, "a1") == ".....A"


def test_the_sensitive_bomb_waits_for_the_next_turn_and_beats_a_win():
    box = position(".....b " + 4 * EMPTY)
    box.things[at("f3")] = position("B").things[at("a5")]._replace(number=9)
    assert "!" in play(box, Kind.SENSITIVE_BOMB, "f2")
    assert next_turn(box) == "" and box.winner is None


def test_the_sensitive_bomb_shatters_when_a_thing_lands_next_to_it():
    box = position("..!...")
    assert play(box, Kind.CRATE, "e1") == "..!.#."
    assert play(box, Kind.CRATE, "d1") == ""


def test_the_trigger():
    box = position("A.....")
    play(box, Kind.TRIGGER_BOMB, "f5", "a5")
    assert targets(box, "set off") == set()
    play(box, Kind.CRATE, "c5")
    next_turn(box)
    assert targets(box, "set off") == set(), "it is not the rival's to use"
    next_turn(box)
    assert use(box, "set off", "a5", "f5") == "A....." and box.holders == {}


def test_the_trigger_bomb_shatters_as_it_is_played_without_a_blast():
    box = position("A.....")
    assert play(box, Kind.TRIGGER_BOMB, "b1", "a5") == "A....." and box.holders == {}


def test_a_card_with_nobody_to_give_to_is_played_without():
    box = position("")
    assert play(box, Kind.TRIGGER_BOMB, "b5") == ".?...."
    play(box, Kind.BUBBLEGUM)
    play(box, Kind.SNOOZE)
    assert box.holders == {}


def test_the_bazooka():
    box = position("..#... ..#... A.#*.a")
    play(box, Kind.BUBBLEGUM, holder="a5")
    assert targets(box, "shoot") == {at("c5"), at("c3")}
    for shot in range(5):
        assert use(box, "shoot", "a5", "c5").endswith("*.a") and targets(box, "shoot") == set()
        assert (Kind.BAZOOKA in box.holders) == (shot < 4)
        play(box, Kind.CRATE, "c1")
        next_turn(box, 2)
    play(box, Kind.BUBBLEGUM, holder="f5")
    next_turn(box)
    assert use(box, "shoot", "f5", "d5").endswith("A.#..a") and box.ammo == 4


def test_extras_are_returned_with_their_holder():
    box = position("A.....")
    play(box, Kind.BUBBLEGUM, holder="a5")
    play(box, Kind.FRYING_PAN, holder="a5")
    assert len(box.holders) == 2
    assert play(box, Kind.TURN_RIGHT) == "" and box.holders == {}


def test_sleep_is_once_a_turn_for_each_holder_and_can_be_woken():
    box = position("aALa..")
    play(box, Kind.FRYING_PAN, holder="b5")
    use(box, "knock out", "b5", "a5")
    assert targets(box, "knock out") == set()
    play(box, Kind.FRYING_PAN, holder="c5")
    use(box, "knock out", "c5", "d5")
    next_turn(box)
    assert list(abilities(box)) == []
    next_turn(box)
    use(box, "wake", "b5", "a5")
    assert [thing.asleep for _, thing in box.living()] == [False, False, False, True]


def test_snooze_only_borrows_sleep_and_a_sleeping_birdy_falls():
    box = position("Ab.... #....A")
    play(box, Kind.FRYING_PAN, holder="f5")
    holders = dict(box.holders)
    assert play(box, Kind.SNOOZE, "b4", "a4") == "A..... #b...A" and box.holders == holders


def test_a_tower_wins_at_once_for_whoever_is_on_it():
    box = position("a#A###")
    play(box, Kind.TURN_RIGHT)
    assert box.winner == 1


@pytest.mark.parametrize(("turn", "winner"), [(2, 0), (3, 1)])
def test_of_two_winners_the_one_on_turn_comes_first(turn, winner):
    box = position("Aa.... ##.... ##.... ##.... ##....", "left", turn)
    play(box, Kind.TURN_RIGHT)
    assert box.winner == winner


@pytest.mark.parametrize("rows", ["B..... " + 4 * EMPTY, "A..... b..... " + 3 * EMPTY])
def test_a_win_in_the_air_waits_for_its_owners_turn(rows):
    box = position(rows)
    box.settle()
    next_turn(box)
    assert box.winner is None
    next_turn(box)
    assert box.winner == 0


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_everyone_starts_with_a_living_thing_while_the_pile_has_one(seats):
    for seed in range(300):
        game = Game(engine().rules, engine().pack, seats, Random(seed), None)
        assert [len(hand) for hand in game.hands] == [5] * seats
        has = [any(card.kind in LIVING for card in cards) for cards in (*game.hands, game.draw_pile)]
        assert all(has[:-1]) or not has[-1]


def test_a_turn_without_a_card_costs_one():
    class Idle(RandomPlayer):
        def action(self, box, hand, left):
            return None

    game = Game(engine().rules, engine().pack, 2, Random(0), None)
    game.take_turn(Idle(Random(0)))
    assert (len(game.hands[0]), len(game.discards), len(game.draw_pile)) == (5, 1, 23)


def test_drawing_stops_when_both_piles_are_empty():
    game = Game(engine().rules, [card(Kind.CRATE)] * 10, 2, Random(0), None)
    game.take_turn(RandomPlayer(Random(0)))
    assert len(game.hands[0]) == 2


def test_the_sensible_player_finds_a_win_in_three_actions():
    game = Game(engine().rules, engine().pack, 2, Random(0), None)
    game.box = position("A#a..#")
    game.hands[0] = [
        *map(card, [Kind.TURN_LEFT, Kind.CRATE, Kind.TURN_OVER, Kind.MOTION_BOMB, Kind.TURN_RIGHT])
    ]
    game.take_turn(SensiblePlayer(Random(0)))
    assert game.box.winner == 0
