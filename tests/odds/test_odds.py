import json
from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from printkit.analysis.odds.draw import draw_odds
from printkit.base.findings import PrintkitError

DECK = """
card = [
    {name = "Rat", type = "Animal", count = 3, cost = 1, tags = ["small", "grey"]},
    {name = "Gull", type = "Animal", cost = 3, tags = ["grey"]},
    {name = "Rope", type = "Tool", count = 6, cost = 2},
    {name = "Whistle", type = "Tool", count = 2, pile = "extras"},
    {name = "Retired", type = "Animal", count = 0},
]
[deck]
name = "Harbour"
[values]
hand_size = 3
"""


@pytest.fixture
def deck(write):
    return write("harbour.toml", DECK)


@pytest.mark.parametrize("seed", range(40))
def test_the_odds_agree_with_dealing_every_hand(write, seed):
    rng = Random(seed)
    kinds = [(rng.randint(0, 3), rng.randint(1, 3)) for _ in range(rng.randint(1, 4))]
    tables = [f'[[card]]\nname = "c{i}"\ncost = {cost}\ncount = {n}\n' for i, (cost, n) in enumerate(kinds)]
    path = write("small.toml", '[deck]\nname = "Small"\n' + "".join(tables))
    pile = [cost >= 2 for cost, count in kinds for _ in range(count)]
    hand, wanted, per_turn = rng.randint(0, 6), rng.randint(0, 3), rng.randint(1, 2)
    (odds,) = draw_odds(path, where="cost>=2", hand=hand, at_least=wanted, turns=3, per_turn=per_turn).matches

    def share(drawn, test):
        hands = [sum(cards) for cards in combinations(pile, min(drawn, len(pile)))]
        return Fraction(sum(map(test, hands)), len(hands))

    assert [odds.chance, *odds.by_turn] == [share(hand + t * per_turn, wanted.__le__) for t in range(4)]
    assert list(odds.exactly) == [share(hand, n.__eq__) for n in range(len(odds.exactly))]
    assert sum(odds.exactly) == 1
    assert odds.average == share(hand, int)


def test_the_make_up_is_of_one_pile(deck):
    result = draw_odds(deck)
    assert (result.copies, result.hand, result.other_piles) == (10, 3, (("extras", 2),))
    assert [(g.label, g.copies, g.chance) for g in result.groups] == [
        ("Tool", 6, Fraction(29, 30)),
        ("Animal", 4, Fraction(5, 6)),
    ]
    assert {g.label: g.copies for g in draw_odds(deck, by="tags").groups} == {
        "(none)": 6,
        "grey": 4,
        "small": 3,
    }
    assert [(g.label, g.chance) for g in draw_odds(deck, pile="Extras").groups] == [("Whistle", 1)]


def test_sample_hands_are_seeded_and_fair(deck):
    hands = draw_odds(deck, samples=3000, seed=4).hands
    assert hands[:5] == draw_odds(deck, samples=5, seed=4).hands != draw_odds(deck, samples=5, seed=5).hands
    assert all(len(hand) == 3 and Counter(hand) <= Counter(Rat=3, Gull=1, Rope=6) for hand in hands)
    assert sum("Gull" in hand for hand in hands) / 3000 == pytest.approx(0.3, abs=0.03)


def test_a_filter_that_matches_only_elsewhere_says_where(deck):
    result = draw_odds(deck, where="Whistle")
    assert result.matches[0].chance == 0
    assert "--pile extras" in next(f.hint for f in result.findings if f.code == "no-match")


@pytest.mark.parametrize("options", [{"pile": "spare"}, {"by": "cots"}, {"where": "cots>1"}, {"hand": -1}])
def test_mistakes(deck, options):
    with pytest.raises(PrintkitError):
        draw_odds(deck, **options)


def test_the_command(deck, run):
    text = run("odds", deck, "--where", "type=Animal", "--turns", 2).stdout
    assert "At least 1 in a hand of 3: 83.3% (exactly 5/6)" in text
    data = json.loads(run("odds", deck, "--where", "Gull", "--turns", 2, "--format", "json").stdout)
    assert (data["matches"][0]["chance"], data["matches"][0]["by_turn"]) == (0.3, [0.4, 0.5])


@pytest.mark.parametrize(
    ("table", "flags", "seen"),
    [
        ("", (), [4, 5, 6]),
        ("first_turn = 0", (), [3, 4, 5]),
        ("per_turn = 2", (), [5, 7, 9]),
        ("per_turn = 2", ("--per-turn", 1), [4, 5, 6]),
        ("hand = 1\nfirst_turn = 3", (), [4, 5, 6]),
        ("refill = true", ("--per-turn", 3), [3, 6, 9]),
        ("hand = 1\nfirst_turn = 3", ("--hand", 2, "--first-turn", 0), [2, 3, 4]),
    ],
)
def test_a_deck_says_how_it_draws_and_a_flag_beats_it(write, run, table, flags, seen):
    deck = write("harbour.toml", f"{DECK}[draw]\n{table}\n")
    data = json.loads(run("odds", deck, "--where", "Gull", "--turns", 3, "--format", "json", *flags).stdout)
    assert data["seen"] == seen
    assert data["matches"][0]["by_turn"] == [cards / 10 for cards in seen]


def test_a_deck_says_which_cards_a_game_uses(write):
    deck = write("harbour.toml", f'{DECK}[draw]\ncards = "type=Animal"\n')
    result = draw_odds(deck, where="Rope", samples=9)
    assert (result.copies, result.left_out) == (4, 6)
    assert {name for hand in result.hands for name in hand} == {"Rat", "Gull"}
    assert "--among all" in next(f.hint for f in result.findings if f.code == "no-match")
    assert [draw_odds(deck, among=among).copies for among in ("all", "cost<3")] == [10, 9]
    assert draw_odds(deck, pile="extras").copies == 2


@pytest.mark.parametrize("cards", ["cots=1", "cost=9"])
def test_a_wrong_filter_in_the_deck_is_shown_where_it_stands(write, run, cards):
    deck = write("harbour.toml", f'{DECK}[draw]\ncards = "{cards}"\n')
    assert "harbour.toml:14" in run("odds", deck, status=1).stderr


def test_the_bundled_games_are_dealt_as_their_rules_say(run):
    (living,) = draw_odds("4-walls", where="type=Thing-Living", turns=1).matches
    assert living.by_turn == (living.chance,)
    text = run("odds", "falling-tower", "--where", "type=Refuge", "--turns", 3).stdout
    assert "2 of 15 cards" in text
    assert "hand" not in text


def test_how_often_a_4_walls_hand_has_no_living_thing():
    (living,) = draw_odds("4-walls", where="type=Thing-Living").matches
    assert living.exactly[0] == Fraction(27 * 26 * 25 * 24 * 23, 34 * 33 * 32 * 31 * 30)
