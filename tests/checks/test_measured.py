"""The rules are held to their targets, by the benchmark's own scoring."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from benchmarks.proofreading.faults import written_faults
from benchmarks.proofreading.measure import GAMES, games_in, score_invented
from printkit.analysis.checks.catalogue import DECLARED, RULES, name_of, warns_by_default
from printkit.analysis.checks.confidence import MEASURED, confidence_of
from printkit.analysis.checks.run import check_deck

RECALL = 26 / 32
SHARES = 8


def assert_on_target(score, false_alarms, recall=RECALL):
    caught, planted = score.recall()
    assert planted and caught >= recall * planted, score.notes
    assert score.by_default()[1] <= false_alarms, score.notes


@pytest.mark.parametrize("share", range(SHARES))
def test_written_faults_are_caught(share):
    """The rules were tuned on these games, so more is asked than of a new one."""
    games = games_in(GAMES)[share::SHARES]
    assert_on_target(score_invented(games, seed=None), len(games) // 2, recall=0.86)


def test_faults_of_a_seed_that_the_benchmark_does_not_use_are_caught():
    assert_on_target(score_invented([GAMES / "deep-delve", GAMES / "hedge-witch"], seed=2024), false_alarms=2)


def test_other_peoples_planted_faults_are_caught(shared):
    games = games_in(shared / "proofs")
    assert_on_target(score_invented(games, seed=None), len(games))


def test_a_rule_warns_by_default_only_if_it_was_right_nine_times_in_ten():
    measured = json.loads(MEASURED.read_text(encoding="utf-8"))
    assert {name.removesuffix("/guess") for name in measured} <= set(map(name_of, RULES))
    for name in (name_of(rule) for rule in RULES if rule not in DECLARED):
        if warns_by_default(name):
            right, wrong = map(sum, zip(*measured[name].values(), strict=True))
            assert right and right >= 9 * wrong
            assert confidence_of(name) == pytest.approx(right / (right + wrong), abs=0.005)


def test_the_original_4_walls_has_its_known_faults_and_no_others(shared):
    findings = check_deck(shared / "sources" / "4-walls.txt", draw=False).findings
    assert {(f.code, f.card) for f in findings if f.code != "spelling" and f.severity != "notice"} == {
        ("undefined-term", "Sensitive Motion Bomb"),
        ("odd-one-out", "Trigger Bomb"),
        ("missing-component", "Bazooka"),
        ("short-supply", "Sleep"),
        ("term-drift", "Sleep"),
        ("never-given", "Nothing"),
    }
    misspelt = {f.message.split()[0].strip("'") for f in findings if f.code == "spelling"}
    assert len(misspelt) >= 2 and misspelt <= {"effected", "f", "it's", "tun"}


def test_the_findings_are_the_same_in_every_process(tmp_path):
    game = shutil.copytree(GAMES / "night-shift", tmp_path / "game")
    for fault in written_faults(game):
        text = (game / fault.file).read_text(encoding="utf-8")
        (game / fault.file).write_text(text.replace(fault.old, fault.new), encoding="utf-8")
    script = (
        "import sys, printkit; print(ascii(printkit.check_deck(sys.argv[1], draw=False, all_rules=True)))"
    )
    first, *others = (
        subprocess.run(
            [sys.executable, "-c", script, game],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in "123"
    )
    assert first.count(b"Finding(") > 15 and others == [first, first]
