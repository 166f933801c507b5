"""A large deck is drawn on two cores where that can be done, and nothing may show it."""

import os
import subprocess
import sys

import pytest

from printkit.layout.faces.ahead import FEWEST_FRONTS

pytestmark = pytest.mark.skipif(
    not hasattr(os, "sched_getaffinity") or len(os.sched_getaffinity(0)) < 2,
    reason="needs Linux and two cores",
)

SCRIPT = """
import os, sys
from printkit import build_deck, check_deck
from printkit.layout.faces import ahead, renderer

if sys.argv[1] == "one":
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
if sys.argv[1] == "failing":
    ahead._packed = lambda *_: os._exit(3)
drawn, draw = [], renderer.FaceRenderer._draw
renderer.FaceRenderer._draw = lambda *given: drawn.append(1) or draw(*given)
findings = build_deck("deck.toml", out=sys.argv[1]).findings
print(len(drawn), file=sys.stderr)
print(*(finding.as_json() for finding in (*findings, *check_deck("deck.toml").findings)), sep="\\n")
"""
ODD_ONES = {
    -3: 'text = "' + "Far too long. " * 190 + '"',
    -5: 'image = "absent.png"',
    -7: 'text = "A {icon:skull} and ***both***"',
    -9: 'text = "\\U000f0000"',
    -13: 'text = "Pay the the toll."',
    -11: 'template = "dvorak"',
}


def test_the_files_and_the_findings_are_those_of_one_core(write, tmp_path):
    count = FEWEST_FRONTS + 20
    cards = [f'name = "Rat {n}"\ntext = "Pay **{n}** {{icon:coin}}."' for n in range(count)]
    for index, keys in ODD_ONES.items():
        cards[index] = f'name = "Odd {index}"\n{keys}'
    cards[-1] = cards[0] + '\nid = "twin"'
    write("deck.toml", '[deck]\nname = "D"\n' + "".join(f"[[card]]\n{card}\n" for card in cards))
    runs = {
        mode: subprocess.run(
            [sys.executable, "-c", SCRIPT, mode], cwd=tmp_path, capture_output=True, check=True
        )
        for mode in ("one", "two", "failing")
    }
    assert (
        int(runs["two"].stderr) < 0.7 * count
        and int(runs["one"].stderr) == int(runs["failing"].stderr) == count
    )
    assert all(
        code in runs["one"].stdout
        for code in (b"text-too-small", b"missing-art", b"missing-glyph", b"spelling")
    )
    assert len({run.stdout for run in runs.values()}) == 1
    assert len({next(tmp_path.glob(f"{mode}/*/*.pdf")).read_bytes() for mode in runs}) == 1
