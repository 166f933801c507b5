"""The statistics and the command, whatever the engine."""

import json
import subprocess
import sys
from math import comb
from random import Random

import pytest

from printkit.analysis.playtest.engine import Outcome
from printkit.analysis.playtest.simulate import playtest_deck
from printkit.analysis.playtest.statistics import Tally, difference_interval, wilson_interval


def test_the_interval_matches_textbook_values():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson_interval(20, 20) == pytest.approx((0.8389, 1), abs=1e-4)


@pytest.mark.parametrize("rate", [0.05, 0.3, 0.7])
def test_the_interval_holds_the_true_rate_95_times_in_100(rate):
    games = 300
    covering = [
        w for w in range(games + 1) if wilson_interval(w, games)[0] <= rate <= wilson_interval(w, games)[1]
    ]
    chance = sum(comb(games, w) * rate**w * (1 - rate) ** (games - w) for w in covering)
    assert chance == pytest.approx(0.95, abs=0.012)


def test_a_tally_finds_the_card_that_decides():
    tally = Tally()
    for game in range(200):
        won = game % 4 == 0
        cards = ["Charm", "Charm"] * won + ["Pebble"] * (game < 100) + ["Comet"] * (game == 0)
        chosen, declined = (["Charm"], []) if won else ([], ["Charm"])
        tally.add(Outcome(won, 3 + game % 2, 10 * won, cards, chosen, declined, ["woke", "woke"] * won))
    result = tally.result("sensible")
    assert (result.games, result.wins, result.win_rate) == (200, 50, 0.25)
    assert (result.turns.mean, result.turns.least, result.turns.most) == (3.5, 3, 4)
    assert (result.score.median, result.score.counts) == (0, {0: 150, 10: 50})
    assert result.milestones == {"woke": 0.25}
    assert [(card.name, card.games, card.swing, card.chosen) for card in result.cards] == [
        ("Charm", 50, 1.0, 0.25),
        ("Pebble", 100, 0.0, None),
        ("Comet", 1, None, None),
    ]


def test_the_interval_of_a_difference_matches_newcombes_example():
    assert difference_interval(56, 70, 48, 80, 1.959964) == pytest.approx((0.0524, 0.3339), abs=1e-4)


def _idle_cards(seed, rate, lucky=0.0):
    rng, tally, names = Random(seed), Tally(), [f"card {number}" for number in range(40)]
    for _ in range(400):
        hand = rng.sample(names, 5)
        tally.add(Outcome(rng.random() < rate + lucky * ("card 0" in hand), 1, 0, hand))
    return [effect.name for effect in tally.result("any").effects if effect.stands_out]


@pytest.mark.parametrize("rate", [0.02, 0.5, 0.85])
def test_cards_that_do_nothing_seldom_stand_out(rate):
    assert sum(bool(_idle_cards(seed, rate)) for seed in range(100)) <= 9


def test_a_card_that_matters_stands_out_first():
    assert sum(_idle_cards(seed, 0.4, lucky=0.4)[:1] == ["card 0"] for seed in range(20)) >= 18


def test_cards_that_play_alike_are_judged_as_one(run):
    (result,) = playtest_deck("solitaire-roguelike", games=1000, strategies=["sensible"]).results
    assert (len(result.cards), len(result.effects)) == (52, 13)
    sure = {int(effect.name.split()[-1]): effect.swing for effect in result.effects if effect.stands_out}
    assert sure
    assert all((swing > 0) == (value > 8) for value, swing in sure.items())
    assert "None stands out" in run("playtest", "solitaire-roguelike", "--games", 30).stdout


def test_json_is_one_object_per_strategy_and_follows_the_seed(run):
    call = ("playtest", "falling-tower", "--games", 40, "--format", "json", "--show", "--seed")
    first = run(*call, 7, env={"PYTHONHASHSEED": "1"})
    results = json.loads(first.stdout)
    assert [(each["strategy"], each["games"]) for each in results] == [("random", 40), ("sensible", 40)]
    assert all(each["interval"][0] <= each["win_rate"] <= each["interval"][1] for each in results)
    assert "Drop " in first.stderr
    assert run(*call, 7, env={"PYTHONHASHSEED": "2"}).stdout == first.stdout
    assert json.loads(run(*call, 8).stdout)[1]["score"] != results[1]["score"]


def test_the_text_tells_a_game_and_calls_itself_a_simulation(run):
    text = run("playtest", "falling-tower", "--games", 300, "--show", "--strategy", "climber").stdout
    assert text.count("Drop ") == 15
    for words in ("One game (climber)", "Simulation of 300 games", "95% interval", "most decide", "####"):
        assert words in text


@pytest.mark.parametrize(
    ("flags", "words"),
    [(("--variant", "key"), "'keys'"), (("--strategy", "bold"), "sensible"), (("--games", 0), "--games")],
)
def test_a_wrong_call_exits_with_2(run, flags, words):
    assert words in run("playtest", "falling-tower", *flags, status=2).stderr


@pytest.mark.parametrize(
    ("table", "words"), [("", "names no rule engine"), ('[playtest]\nengine = "chess"', "deck.toml:6")]
)
def test_a_deck_without_an_engine_is_refused(run, write, table, words):
    write("deck.toml", f'[deck]\nname = "Rats"\n[[card]]\nname = "Rat"\n{table}\n')
    assert words in run("playtest", status=1).stderr


def test_importing_printkit_loads_no_engine():
    code = (
        "import sys, printkit.app.cli.playtest_command; print([m for m in sys.modules if '.playtest.' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
