"""Measures the precision and recall of each rule of `check`."""

import argparse
import json
from pathlib import Path

from benchmarks.proofreading.measure import (
    GAMES,
    Score,
    games_in,
    score_invented,
    score_published,
)
from printkit.analysis.checks.catalogue import warns_by_default
from printkit.analysis.checks.confidence import MEASURED

LABELS = Path(__file__).with_name("labels.tsv")


def show(title: str, score: Score, in_detail: bool) -> None:
    right, wrong = score.by_default()
    caught, planted = score.recall()
    result = (
        f"caught {caught} of {planted}, with {wrong} false alarms"
        if planted
        else f"{right} of {right + wrong} are real"
    )
    print(f"{title}: by default, {result}", *score.notes, sep="\n  ")
    if in_detail:
        for kind, results in sorted(score.caught.items()):
            print(f"  {kind:24} caught {sum(results)} of {len(results)}")
        for rule in sorted(filter(None, score.right | score.wrong)):
            shown = "" if warns_by_default(rule) else " (--all)"
            print(f"  {rule + shown:32} {score.right[rule]} right, {score.wrong[rule]} wrong")


def save(scores: dict[str, list[Score]]) -> None:
    """Replaces the figures of the sets that were measured, and keeps those of the others."""
    figures = {
        rule: kept
        for rule, sets in json.loads(MEASURED.read_text(encoding="utf-8")).items()
        if (kept := {name: pair for name, pair in sets.items() if name not in scores})
    }
    for name, parts in scores.items():
        for score in parts:
            for rule in filter(None, score.right | score.wrong):
                pair = figures.setdefault(rule, {}).setdefault(name, [0, 0])
                pair[:] = pair[0] + score.right[rule], pair[1] + score.wrong[rule]
    lines = [f"  {json.dumps(rule)}: {json.dumps(figures[rule], sort_keys=True)}" for rule in sorted(figures)]
    MEASURED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.proofreading", description=__doc__)
    parser.add_argument(
        "--invented", type=Path, default=GAMES, help="a game with a faults.json, or a folder of them"
    )
    parser.add_argument(
        "--published", type=Path, nargs="+", default=[], help="a folder of games for each set"
    )
    parser.add_argument("--seeds", type=int, nargs="*", default=[1], help="one run of the mutator for each")
    parser.add_argument("--rules", action="store_true", help="show each rule and each kind of fault")
    parser.add_argument("--save", action="store_true", help="make these figures the rules' confidence")
    options = parser.parse_args()
    if options.save and options.invented != GAMES:
        parser.error("--save needs all of the invented games, so leave out --invented")
    scores = {"invented": []}
    for seed in (None, *options.seeds):
        scores["invented"].append(score := score_invented(games_in(options.invented), seed))
        show("Written faults" if seed is None else f"Mutator, seed {seed}", score, options.rules)
    for folder in options.published:
        scores[folder.name] = [score := score_published(games_in(folder), LABELS)]
        show(f"Published games in {folder.name}", score, options.rules)
    if options.save:
        save(scores)


if __name__ == "__main__":
    main()
