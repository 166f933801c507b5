"""`printkit playtest 4-walls`, and what the engine makes of an edited copy."""

import json
import shutil

import pytest

from printkit import playtest_deck
from printkit.base.bundled.resources import DECKS


@pytest.fixture
def edited(tmp_path):
    def copy(old="", new="", more=""):
        file = shutil.copytree(DECKS / "4-walls", tmp_path / "copy") / "deck.toml"
        text = file.read_text("utf-8")
        assert old in text
        file.write_text(text.replace(old, new, 1) + more, "utf-8")
        return file.parent

    return copy


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_report_has_length_wins_by_seat_and_early_splats(run, seats):
    call = ("playtest", "4-walls", "--variant", f"{seats}-players", "--games", 60, "--strategy", "random")
    (result,) = json.loads(run(*call, "--format", "json").stdout)
    shares = [result["milestones"][f"won by seat {seat + 1}"] for seat in range(seats)]
    assert sum(shares) == pytest.approx(1) and shares[0] == result["win_rate"]
    assert result["turns"]["least"] > 1 and 0 < result["milestones"]["a splat in the first round"] < 1
    text = run(*call).stdout
    assert all(words in text for words in ("Simulation of 60 games", "Seat 1 wins", "Lives lost (random)"))


def test_sense_beats_chance():
    (result,) = playtest_deck("4-walls", games=30, strategies=["mixed"]).results
    assert result.interval[0] > 0.6


def test_telling_a_game_does_not_change_it():
    playtest = playtest_deck("4-walls", games=1, seed=3, strategies=["sensible"])
    (result,) = playtest.results
    assert sum(line.startswith("Turn ") for line in playtest.story) == result.turns.most
    assert playtest.story[-1] == f"Seat {2 - result.wins} wins."


def test_the_values_change_the_game(edited):
    (result,) = playtest_deck(
        edited("splat_fall = 5", "splat_fall = 6"), games=60, strategies=["random"]
    ).results
    assert "a splat in the first round" not in result.milestones


@pytest.mark.parametrize("keys", ['type = "Thing-Living"', 'type = "Thing-Object"\nplays_as = "Motion Bomb"'])
def test_a_new_card_can_play_as_an_old_one(edited, keys):
    deck = edited(more=f'\n[[card]]\nname = "Kipper"\ncount = 9\n{keys}\n')
    assert any("Plays Kipper" in line for line in playtest_deck(deck, games=1, strategies=["random"]).story)


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ({"more": '\n[[card]]\nname = "Magnet"\ntype = "Action"\n'}, "plays_as"),
        ({"more": '\n[[card]]\nname = "Bat"\ntype = "Thing-Living"\ntext = "It hangs."\n'}, "unknown-effect"),
        ({"more": '\n[[card]]\nname = "Bat"\nplays_as = "Birdie"\n'}, "birdy"),
        ({"old": 'name = "Trigger Bomb"\n', "new": 'name = "Trigger Bomb"\ncount = 2\n'}, "one copy"),
        ({"old": 'name = "Bazooka"\n', "new": 'name = "Bazooka"\ncount = 0\n'}, "the deck lacks"),
        ({"old": "long_wall = 6", "new": "long_wall = 600"}, "values.long_wall"),
    ],
)
def test_what_cannot_be_played_is_an_error(run, edited, edit, words):
    result = run("playtest", edited(**edit), "--games", 1, status=1)
    assert words in result.stderr and "deck.toml:" in result.stderr


def test_a_board_that_fills_up_ends_at_the_limit_or_with_a_win(edited):
    deck = edited("long_wall = 6\nshort_wall = 5", "long_wall = 2\nshort_wall = 2")
    for result in playtest_deck(deck, games=20).results:
        endings = [
            share for name, share in result.milestones.items() if name.startswith(("won by", "no winner"))
        ]
        assert sum(endings) == pytest.approx(1)
