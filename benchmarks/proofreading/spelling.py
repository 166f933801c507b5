"""Fits the weights by which `check` tells a misspelling from an invented word."""

import argparse
import csv
import hashlib
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from math import exp
from pathlib import Path
from typing import NamedTuple

from benchmarks.proofreading.faults import Fault, mistyped, planted, written_faults
from benchmarks.proofreading.measure import GAMES, games_in
from printkit.analysis.vocabulary.spelling.chance import LIKELY, WEIGHTS, chance_of
from printkit.analysis.vocabulary.spelling.clues import Speller
from printkit.analysis.vocabulary.vocabulary import learn_vocabulary
from printkit.deck.loading.load import read_deck

LABELS = Path(__file__).with_name("words.tsv")
TYPOS_IN_A_GAME = 12
SPACES_IN_A_GAME = 1
WEIGHT_OF_A_PLANTED_TYPO = 0.25
FOLDS = 10
SWEEPS = 60


class Example(NamedTuple):
    game: str
    clues: dict[str, float]
    is_misspelt: bool
    source: str
    """ "published", "invented" or "planted"."""


def clues_in(game: Path) -> dict[str, dict[str, float]]:
    read = learn_vocabulary(read_deck(game)).game
    speller = Speller(read)
    return {doubt.word: speller.clues(doubt) for doubt in speller.doubts if read.is_english}


def key_of(game: Path, word: str) -> str:
    """Names a word in the list of labels, without quoting the game."""
    return f"{game.name} {hashlib.sha256(word.encode()).hexdigest()[:6]}"


def published_examples(games: list[Path]) -> Iterator[Example]:
    with LABELS.open(encoding="utf-8", newline="") as file:
        labels = {row["word"]: row["label"] for row in csv.DictReader(file, delimiter="\t")}
    for game in games:
        for word, clues in clues_in(game).items():
            if (label := labels.get(key := key_of(game, word))) is None:
                print(f"not labelled: {key}\t{word}")
            elif label != "unsure":
                yield Example(game.name, clues, label == "misspelt", "published")


def typos_for(game: Path) -> Iterator[Fault]:
    yield from (fault for fault in written_faults(game) if "typo" in fault.kind)
    rng = random.Random(game.name)
    _, *lines = (game / "cards.csv").read_text(encoding="utf-8").splitlines()
    places = [(line, match) for line in lines for match in re.finditer(r"\b[A-Za-z][a-z]{2,}\b", line)]
    # Most are in any of its words, and some in those that it has most often.
    distinct = list({match[0]: (line, match) for line, match in places}.values())
    for line, match in rng.sample(distinct, TYPOS_IN_A_GAME) + rng.sample(places, TYPOS_IN_A_GAME // 3):
        changed = line[: match.start()] + mistyped(match[0], rng) + line[match.end() :]
        yield Fault("typo", "cards.csv", f"\n{line}\n", f"\n{changed}\n", [])
    gaps = [(line, match.start()) for line in lines for match in re.finditer(r"(?<=[a-z]) (?=[a-z])", line)]
    for line, at in rng.sample(gaps, SPACES_IN_A_GAME):
        yield Fault("typo", "cards.csv", f"\n{line}\n", f"\n{line[:at]}{line[at + 1 :]}\n", [])


def invented_examples(games: list[Path]) -> Iterator[Example]:
    for game in games:
        sound = clues_in(game)
        yield from (Example(game.name, clues, False, "invented") for clues in sound.values())
        for fault in typos_for(game):
            with planted(game, fault) as copy:
                new = [clues for word, clues in clues_in(copy).items() if word not in sound]
            yield from (Example(game.name, clues, True, "planted") for clues in new)


def fit(examples: list[Example]) -> dict[str, float]:
    """Logistic regression with a unit L2 penalty, by Newton's method on one weight at a time."""
    having = defaultdict(list)
    for index, example in enumerate(examples):
        for name, value in example.clues.items():
            having[name].append((index, value))
    counts = [WEIGHT_OF_A_PLANTED_TYPO if example.source == "planted" else 1 for example in examples]
    weights, sums = dict.fromkeys(sorted(having), 0.0), [0.0] * len(examples)
    for _ in range(SWEEPS):
        for name in weights:
            slope, curve = weights[name], 1.0
            for index, value in having[name]:
                chance = 1 / (1 + exp(-sums[index]))
                slope += counts[index] * value * (chance - examples[index].is_misspelt)
                curve += counts[index] * value * value * chance * (1 - chance)
            step = max(-1, min(1, slope / curve))
            weights[name] -= step
            for index, value in having[name]:
                sums[index] -= step * value
    return weights


def cross_validate(examples: list[Example]) -> None:
    """Each game is judged by weights that were fitted without it."""
    games = sorted({example.game for example in examples})
    reported = []
    for fold in range(FOLDS):
        left_out = set(games[fold::FOLDS])
        weights = fit([example for example in examples if example.game not in left_out])
        reported += [e for e in examples if e.game in left_out and chance_of(e.clues, weights) >= LIKELY]
    for source in ("published", "invented", "planted"):
        ours = [example.is_misspelt for example in reported if example.source == source]
        every = sum(example.is_misspelt for example in examples if example.source == source)
        print(f"{source}: {sum(ours)} of {every} misspellings reported, and {ours.count(False)} sound words")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.proofreading.spelling", description=__doc__)
    parser.add_argument("published", type=Path, nargs="+", help="folders of the games in origins.tsv")
    parser.add_argument("--save", action="store_true", help="make these the weights that `check` uses")
    options = parser.parse_args()
    examples = [
        *published_examples([game for folder in options.published for game in games_in(folder)]),
        *invented_examples(games_in(GAMES)),
    ]
    cross_validate(examples)
    if options.save:
        weights = {name: round(weight, 2) for name, weight in fit(examples).items()}
        WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
