"""Each ruling of the rulebook, on a small tower of invented rooms."""

import pytest

from printkit.analysis.playtest.tower.game import Game
from printkit.analysis.playtest.tower.layout import Tower, square
from printkit.analysis.playtest.tower.rooms import Room
from printkit.analysis.playtest.tower.setup import Numbers

NUMBERS = Numbers(full_health=10, first_attack=0, top_attack=9, luck_cost=3, climbs=3)
HARMLESS_BOSS = Room(name="Boss", power=1, gold=10)


def tower_of(**special):
    """Three by three. Each room is named after its square, and is empty unless described."""
    names = [square(place, 3) for place in range(9)]
    return Tower([Room(name=n, **{"arrows": (-1, 0, 1), **special.get(n, {})}) for n in names], 3)


class Walker:
    """Takes the squares given, then always the leftmost; notes what it was offered."""

    def __init__(self, route, lucky):
        self.route, self.lucky, self.offers = route.split(), lucky, []

    def choose_room(self, game, places):
        names = [square(place, 3) for place in places]
        self.offers.append(" ".join(names))
        return places[names.index(self.route.pop(0))] if self.route else places[0]

    def wants_luck(self, game, fight, roll):
        return self.lucky


def play(route, rolls=(), lucky=False, boss=HARMLESS_BOSS, **special):
    walker, dice = Walker(route, lucky), iter(rolls)
    game = Game(NUMBERS, walker, lambda: next(dice, 6))
    game.won, game.offers = game.clear(tower_of(**special), boss), walker.offers
    game.story = " ".join(game.encountered)
    return game


@pytest.mark.parametrize(
    ("room", "arrows", "exits"),
    [
        ("a1", (-1, 0, 1), "a2 b2"),
        ("c1", (-1, 0, 1), "b2 c2"),
        ("b1", (-1, 1), "a2 c2"),
        ("a1", (-1,), "a2"),
        ("b1", (), "b2"),
        ("c1", (-1, 1), "b2"),
        ("b3", (-1,), "a4"),  # The boss's door.
    ],
)
def test_arrows(room, arrows, exits):
    tower = tower_of(**{room: {"arrows": arrows}})
    place = [each.name for each in tower.rooms].index(room)
    assert " ".join(square(way, 3) for way in tower.exits(place, 0)) == exits


def test_a_fight_costs_the_shortfall_and_still_pays():
    game = play("a1", [2], a1={"attack": 1}, a2={"power": 7, "gold": 5})
    assert (game.won, game.health, game.gold, game.score) == (True, 6, 15, 21)


@pytest.mark.parametrize(("roll", "health", "attack"), [(4, 10, 2), (3, 9, 1)])
def test_only_a_fight_that_hurts_drains(roll, health, attack):
    game = play("a1", [roll], a1={"attack": 2}, a2={"power": 6, "drain": 1})
    assert (game.health, game.attack) == (health, attack)


def test_a_boss_drains_in_every_round_but_not_below_0():
    game = play("a1", [3, 3, 3], boss=Room(name="Boss", power=5, rounds=3, drain=1), a1={"attack": 1})
    assert (game.health, game.attack) == (10 - 1 - 2 - 2, 0)


def test_fury_grows_with_each_round():
    assert play("a1", boss=Room(name="Boss", power=6, rounds=4, fury=1)).health == 10 - 0 - 1 - 2 - 3


@pytest.mark.parametrize(("gold", "left", "attack"), [(5, 5, 0), (6, 0, 2)])
def test_a_bargain_is_struck_if_it_can_be_paid(gold, left, attack):
    game = play("a1", a1={"gold": gold}, a2={"price": 6, "attack": 2})
    assert (game.gold - HARMLESS_BOSS.gold, game.attack) == (left, attack)


def test_height_counts_floors_from_1():
    game = play("a1", a1={"hoard": 2}, a2={"hoard": 3}, a3={"power": 6, "soar": 1})
    assert (game.health, game.gold - HARMLESS_BOSS.gold) == (10 - 3, 2 + 6)


def test_luck_needs_gold_in_hand_and_the_second_roll_stands():
    game = play("a1", [4, 5, 1], lucky=True, a1={"power": 5, "gold": 4}, a2={"power": 5})
    assert (game.health, game.gold) == (10 - 1 - 4, 4 - 3 + 10)


def test_death_comes_before_the_reward():
    game = play("a1", a1={"gold": 4}, a2={"damage": 10, "heal": 5})
    assert (game.won, game.score, game.story) == (False, 0, "a1 a2")


def test_health_and_attack_have_tops():
    game = play("a1", a1={"damage": 1, "attack": 8}, a2={"heal": 5, "attack": 8})
    assert (game.health, game.attack) == (10, 9)


def test_a_boss_is_fought_once_a_round():
    assert play("a1", [6, 5, 4], boss=Room(name="Boss", power=7, rounds=3)).health == 10 - 1 - 2 - 3


@pytest.mark.parametrize(
    ("route", "special", "story"),
    [
        ("b1", {"b1": {"push": "right"}}, "b1 c1 b2 a3"),
        ("c1", {"c1": {"push": "right"}}, "c1 b2 a3"),
        ("a1 a2", {"a2": {"push": "left"}}, "a1 a2 a3"),
        ("a1", {"a1": {"push": "right"}, "b1": {"push": "left"}}, "a1 b1 a2 a3"),
        ("b1", {"b1": {"swap": "right", "arrows": (0,)}}, "b1 c2 b3"),
        ("a1", {"a1": {"swap": "up"}}, "a1 a3"),
        ("a1", {"a1": {"swap": "left"}, "a3": {"swap": "up"}}, "a1 a2 a3"),
        ("b1", {"b1": {"ladder": 2}}, "b1 b3"),
        ("b1", {"b1": {"ladder": 5}}, "b1"),
        ("b1 c2 c3 c2 c3", {"c3": {"chute": 5}}, "b1 c2 c3 c1"),
        ("b1", {"b1": {"chute": 2}}, "b1 a2 a3"),
        ("a1", {"a1": {"ladder": 2}, "a3": {"chute": 2}}, "a1 a3 a2"),
    ],
)
def test_rooms_that_move_the_hero(route, special, story):
    assert play(route, **special).story == f"{story} Boss"


def test_a_swap_moves_the_beaten_mark_and_makes_new_neighbours():
    tower = tower_of(a1={"swap": "right"}, b1={"rally": 2}, a2={"power": 3}, b2={"power": 3})
    after, place, beaten = tower.move_on(0, 0b1)
    assert (after.rooms[0].name, place, beaten) == ("b1", 1, 0b10)
    assert [each.power for each in tower.encounters[3:5]] == [3, 5]
    assert [each.power for each in after.encounters[3:5]] == [5, 3]


def test_neighbours_share_a_side_and_floors_do_not_wrap():
    tower = tower_of(**{square(place, 3): {"power": 3} for place in range(8)} | {"c2": {"rally": 1}})
    assert [each.power for each in tower.encounters] == [3, 3, 4, 3, 4, 0, 3, 3, 0]


def test_a_beaten_room_still_changes_its_neighbours():
    assert play("a1", a1={"enrich": 4}).gold == 14
    assert play("a1", a1={"damage": 5}, a2={"loves": "a1", "tasty": 4}).health == 9
    assert play("a1", [1], a2={"power": 7, "hates": "a1", "weaken": 3}).health == 7


@pytest.mark.parametrize(
    ("above", "beaten", "exits"),
    [
        ({"a2": {"power": 3}, "c2": {"power": 4, "gold": 9}, "b2": {"damage": 9}}, 0, "c2"),
        ({"a2": {"power": 3}, "c2": {"power": 4}}, 1 << 5, "a2"),
        ({"a2": {"damage": 1, "gold": 5}}, 0, "a2"),
        ({"a2": {"gold": 1}}, 0, "b2 c2"),
    ],
)
def test_the_worst_room(above, beaten, exits):
    tower = tower_of(b1={"points_to": "worst"}, **above)
    assert " ".join(square(way, 3) for way in tower.exits(1, beaten)) == exits


def test_a_missing_key_means_a_new_climb_from_another_column():
    game = play("a1 a2 a3 b1 a2 a3 a1 b2 c3", a1={"key": "Tin Key"}, c3={"key": "Oak Key"})
    assert (game.won, game.story) == (True, "a1 a2 a3 b1 b2 c3 Boss")
    assert game.offers[::3] == ["a1 b1 c1", "b1 c1", "a1 c1"]


def test_a_key_that_no_path_reaches_brings_the_tower_down():
    game = play("", a1={"gold": 5}, b1={"arrows": (-1,)}, c1={"arrows": (-1,)}, c2={"key": "Tin Key"})
    assert (game.won, game.fell, game.climb, game.score) == (False, True, 3, 0)
