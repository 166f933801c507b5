"""Checks games, and counts what each rule gets right and wrong."""

import csv
import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.proofreading.faults import Fault, mutated_faults, planted, written_faults
from printkit import check_deck
from printkit.analysis.checks.catalogue import warns_by_default

GAMES = Path(__file__).with_name("games")


@dataclass
class Score:
    right: Counter = field(default_factory=Counter)
    wrong: Counter = field(default_factory=Counter)
    """Findings, by rule."""
    caught: dict = field(default_factory=lambda: defaultdict(list))
    """By kind of fault, whether each was caught by default."""
    notes: list = field(default_factory=list)
    """Each miss and false alarm, in words."""

    def by_default(self) -> tuple[int, int]:
        """The right and the wrong findings of the rules that warn without --all."""
        return tuple(
            sum(n for rule, n in side.items() if warns_by_default(rule)) for side in (self.right, self.wrong)
        )

    def recall(self) -> tuple[int, int]:
        return sum(map(sum, self.caught.values())), sum(map(len, self.caught.values()))


def games_in(folder: Path) -> list[Path]:
    """A game is a folder with a deck file, or a card list that holds its own rules."""
    return (
        [folder]
        if (folder / "deck.toml").exists()
        else sorted(p for p in folder.iterdir() if (p / "deck.toml").exists() or p.suffix in (".txt", ".csv"))
    )


def findings_of(game: Path, fault: Fault | None = None) -> list:
    """What the proofreading rules find, with `--all`, in a copy of the game that has this fault."""
    if fault is None:
        return [
            f
            for f in check_deck(game, draw=False, all_rules=True).findings
            if f.rule or f.code == "unknown-heading"
        ]
    with planted(game, fault) as copy:
        return findings_of(copy)


def score_invented(games: list[Path], seed: int | None) -> Score:
    """Plants the mutator's faults, or with no seed the written ones. A clean game's findings are wrong."""
    score = Score()
    for game in games:
        clean = findings_of(game)
        for finding in clean if seed is None else ():
            score.wrong[finding.rule] += 1
            if warns_by_default(finding.rule):
                score.notes.append(f"false alarm in {game.name}: [{finding.rule}] {finding.message}")
        known = {finding.message.partition(" (")[0] for finding in clean}
        for fault in written_faults(game) if seed is None else mutated_faults(game, seed):
            new = [f for f in findings_of(game, fault) if f.message.partition(" (")[0] not in known]
            hits = [
                f
                for f in new
                if any(m.casefold() in f"{f.message}\n{f.hint}".casefold() for m in fault.mention)
            ]
            score.right.update({finding.rule for finding in hits})
            is_caught = any(warns_by_default(finding.rule) for finding in hits)
            score.caught[fault.kind.partition(" in ")[0]].append(is_caught)
            if not is_caught:
                seen = "".join(f" [{finding.rule}]" for finding in hits or new)
                score.notes.append(
                    f"missed in {game.name}: {fault.kind}: {fault.new.strip()!r} {fault.mention}{seen}"
                )
    return score


def key_of(game: Path, finding) -> str:
    """Names a finding in the list of labels, without quoting the game."""
    place = finding.position
    words = finding.message.partition("'")[2].partition("'")[0]
    where = f"{place.file.name}:{place.line}:{place.column or 0}" if place.file else ""
    return f"{game.name} {where} {hashlib.sha256((finding.code + words).encode()).hexdigest()[:6]}"


def score_published(games: list[Path], labels_file: Path) -> Score:
    """A finding counts once it is labelled `real` or `false`; the others are listed, to be labelled."""
    with labels_file.open(encoding="utf-8", newline="") as file:
        labels = {row["finding"]: row["label"] for row in csv.DictReader(file, delimiter="\t")}
    score = Score()
    for game in games:
        for finding in findings_of(game):
            if label := labels.get(key := key_of(game, finding)):
                (score.right if label == "real" else score.wrong)[finding.rule] += 1
            elif warns_by_default(finding.rule):
                score.notes.append(f"not labelled: {key}\t[{finding.rule}] {finding.message}")
    return score
