"""Users' copies of the games, as first released, still build and are played as they were."""

import json
import shutil
from pathlib import Path

import pytest

from printkit import playtest_deck

GAMES = Path(__file__).parent / "games"
PLAYED = json.loads((GAMES / "played.json").read_text("utf-8"))
"""The wins and the mean score that the first release gave, in 40 games for each strategy at seed 0."""


@pytest.mark.parametrize(("game", "variant"), [(game, each) for game in PLAYED for each in PLAYED[game]])
def test_a_copy_is_played_as_it_was(game, variant):
    results = playtest_deck(GAMES / game, variant=variant, games=40).results
    assert [[result.wins, result.score.mean] for result in results] == PLAYED[game][variant]


@pytest.mark.parametrize("game", PLAYED)
def test_a_copy_builds_in_silence(run, game):
    assert "warning" not in run("build", GAMES / game, "--out", "built").stderr


def test_a_users_own_field_does_not_become_a_newer_effect(tmp_path):
    path = shutil.copytree(GAMES / "falling-tower", tmp_path / "copy") / "deck.toml"
    text = path.read_text("utf-8") + "\n[fields.price]\nshow = false\ndefault = 50\n"
    path.write_text(text, "utf-8")
    assert playtest_deck(path, games=40).results[1].wins == PLAYED["falling-tower"]["basic"][1][0]


def test_a_level_that_a_copy_lacks_names_the_value_to_add(run):
    assert "hard_loss" in run("playtest", GAMES / "solitaire-roguelike", "--variant", "hard", status=1).stderr
