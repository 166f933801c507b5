"""Times printkit against its targets, and prints Markdown tables. The method is in docs/benchmarks.md."""

import argparse
import compileall
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import start_up
import text_cards
from bench import Bench, BenchmarkError
from photos import finished_cards, photos
from playtests import playtests
from preview import preview

import printkit
from printkit.base.version import VERSION

WORKS = {
    "cards": text_cards.thousand,
    "cards-10000": text_cards.ten_thousand,
    "small-game": start_up.small_game,
    "photos": photos,
    "finished-cards": finished_cards,
    "png": text_cards.png,
    "check": text_cards.check,
    "preview": preview,
    "playtests": playtests,
    "help": start_up.help_and_version,
}


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("works", nargs="*", metavar="WORK", help=f"any of {', '.join(WORKS)}; by default, all")
    add("--runs", type=int, default=5, metavar="N", help="runs of each process (5)")
    add("--typst", metavar="PROGRAM", help="Typst, if it is not on the PATH")
    add("--keep", type=Path, metavar="DIR", help="leave the inputs and outputs in this folder")
    add("--scale", type=float, default=1, metavar="SHARE", help="a share of the cards and games, for a trial")
    options = parser.parse_args()
    if unknown := [work for work in options.works if work not in WORKS]:
        parser.error(f"no work is called {unknown[0]}; choose from {', '.join(WORKS)}")
    if options.runs < 1 or not options.scale > 0:
        parser.error("--runs and --scale must be above 0")
    typst = shutil.which(options.typst or "typst")
    if options.typst and not typst:
        parser.error(f"{options.typst} is not a program")
    options.typst = typst and str(Path(typst).absolute())
    return options


def setting(bench: Bench) -> str:
    programs = [f"printkit {VERSION}", f"Python {platform.python_version()}"]
    if bench.typst:
        programs.append("Typst " + subprocess.check_output([bench.typst, "--version"], text=True).split()[1])
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    trial = f" A trial at {bench.scale:g} of the size: the targets are for the full size." * (
        bench.scale != 1
    )
    return f"{', '.join(programs)}; {machine}. Runs of each: {bench.runs}.{trial}"


def main() -> int:
    options = read_options()
    # An install compiles the package; a checkout may never have been.
    compileall.compile_dir(Path(printkit.__file__).parent, quiet=1)
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch, "works")).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        bench = Bench(folder, Path(scratch), options.runs, options.typst, options.scale)
        for work in options.works or WORKS:
            print(f"{work}...", file=sys.stderr)
            try:
                WORKS[work](bench)
            except BenchmarkError as error:
                print(error, file=sys.stderr)
                bench.report.note(f"**`{work}` failed**, so its figures do not count.")
                failed = True
    print(setting(bench), bench.report.markdown(), sep="\n\n")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
