"""A large deck is drawn on two cores where that can be done, and nothing may show it."""

import subprocess
import sys

import pytest

from printkit.base.worker import core_count
from printkit.layout.faces.ahead import FEWEST_FRONTS

pytestmark = pytest.mark.skipif(core_count() < 2, reason="needs two cores")

# Waiting for the worker makes sure that its results are used, however busy the machine is.
SCRIPT = """
import os, sys
from printkit import build_deck, check_deck
from printkit.base import worker
from printkit.layout.faces import ahead, renderer

mode, layout = sys.argv[1:]
take = worker.Worker.take
worker.Worker.take = lambda self, number, wait=False: take(self, number, wait=True)
if mode == "one":
    worker.core_count = lambda: 1
if mode == "spawned":
    worker.can_fork, ahead.FEWEST_TO_SPAWN = lambda: False, 0
if mode == "failing":
    worker._serve = lambda *_: os._exit(3)
drawn, draw = [], renderer.FaceRenderer.draw_front
renderer.FaceRenderer.draw_front = lambda *given: drawn.append(1) or draw(*given)
findings = build_deck("deck.toml", out=mode, layout=layout, ink_saver=layout == "duplex").findings
print(len(drawn), file=sys.stderr)
print(*(ascii(finding.as_json()) for finding in (*findings, *check_deck("deck.toml").findings)), sep="\\n")
"""
ODD_ONES = {
    -3: 'text = "' + "Far too long. " * 190 + '"',
    -5: 'image = "absent.png"',
    -45: 'image = "absent.png"',
    -7: 'text = "A {icon:skull} and ***both***"',
    -9: 'text = "\\U000f0000"',
    -13: 'text = "Pay the the toll."',
    -11: 'template = "dvorak"',
}


@pytest.mark.parametrize("layout", ["grid", "duplex"])
def test_the_files_and_the_findings_are_those_of_one_core(write, tmp_path, layout):
    count = FEWEST_FRONTS + 20
    cards = [f'name = "Rat {n}"\ntext = "Pay **{n}** {{icon:coin}}."' for n in range(count)]
    for index, keys in ODD_ONES.items():
        cards[index] = f'name = "Odd {index}"\n{keys}'
    cards[-1] = cards[0] + '\nid = "twin"'
    write("deck.toml", '[deck]\nname = "D"\n' + "".join(f"[[card]]\n{card}\n" for card in cards))
    runs = {
        mode: subprocess.run(
            [sys.executable, "-c", SCRIPT, mode, layout], cwd=tmp_path, capture_output=True, check=True
        )
        for mode in ("one", "forked", "spawned", "failing")
    }
    drawn_here = {mode: int(run.stderr) for mode, run in runs.items()}
    assert drawn_here["one"] == count and drawn_here["spawned"] < 20
    assert sys.platform != "linux" or (drawn_here["forked"] < 20 and drawn_here["failing"] == count)
    assert all(
        code in runs["one"].stdout
        for code in (b"text-too-small", b"missing-art", b"missing-glyph", b"spelling")
    )
    assert len({run.stdout for run in runs.values()}) == 1
    assert len({next(tmp_path.glob(f"{mode}/*/*.pdf")).read_bytes() for mode in runs}) == 1
