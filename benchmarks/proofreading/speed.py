"""Times `printkit check` on 1,000 different cards. Run `python -m benchmarks.proofreading.speed`."""

import compileall
import csv
import itertools
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import printkit
from benchmarks.proofreading.measure import GAMES

CARDS = 1000
RUNS = 5
_FIRST = "Amber Ashen Bitter Bright Crooked Dusty Faded Gilded Hollow Iron Jolly Lonely Misty Northern Pale"
_SECOND = "Anchor Beacon Compass Dolphin Ensign Falcon Gannet Heron Lantern Mermaid Otter Petrel Raven Tern"
_THIRD = "Bay Cove Point Reef Sound"


def write_large_game(folder: Path) -> None:
    """An invented game, with its cards' sentences dealt out anew under 1,000 names."""
    shutil.copytree(GAMES / "salt-and-sail", folder)
    with (folder / "cards.csv").open(encoding="utf-8", newline="") as file:
        cards = list(csv.DictReader(file))
    rng = random.Random(1)
    names = itertools.product(_FIRST.split(), _SECOND.split(), _THIRD.split())
    for number, (first, second, third) in zip(range(len(cards), CARDS), names, strict=False):
        model, other = rng.sample(cards[:13], 2)
        text = f"{model['Rules Text']} {other['Rules Text']} Deal {number} damage to a Ship."
        name = f"{first} {second} of the {third}"
        cards.append(model | {"ID": f"SS-{101 + number}", "Name": name, "Rules Text": text})
    with (folder / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(cards[0]))
        writer.writeheader()
        writer.writerows(cards)


def seconds(*arguments: object) -> tuple[float, float]:
    """The time on the clock and the processor time of one new process, with its workers."""
    before, start = os.times(), time.perf_counter()
    subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, check=True)
    clock, after = time.perf_counter() - start, os.times()
    return clock, after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    compileall.compile_dir(Path(printkit.__file__).parent, quiet=1)  # as an install does
    with tempfile.TemporaryDirectory() as temporary:
        write_large_game(game := Path(temporary, "game"))
        commands = {
            "printkit check": ("-m", "printkit", "check", game),
            "without the layout": (
                "-c",
                "import sys, printkit; printkit.check_deck(sys.argv[1], draw=False)",
                game,
            ),
        }
        for title, arguments in commands.items():
            clock, processor = map(
                statistics.median, zip(*(seconds(*arguments) for _ in range(RUNS)), strict=True)
            )
            print(f"{title}: {clock:.2f} s, {processor:.2f} s of processor time (median of {RUNS})")


if __name__ == "__main__":
    main()
