"""The faults that are planted in an invented game: those written for it, and those of a seeded mutator."""

import csv
import json
import random
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Fault(NamedTuple):
    kind: str
    file: str
    old: str
    new: str
    mention: list[str]
    """It is caught if the message or hint of a new finding holds one of these."""


STRANGERS = {
    "keyword": "Vigilant Rampage Elusive Stalwart Venomous Echo Overrun",
    "zone": "Vault Archive Stockpile Locker Cellar Graveyard",
    "resource": "mana rubies stamina doubloons influence",
    "phase": "Cleanup Upkeep Harvest Twilight",
    "type": "Artifact Vehicle Enchantment Structure Sorcery",
    "name": "Crimson Sentinel Ancient Wanderer Harbinger",
}
PLACEHOLDERS = ("TODO", "TBD", "???", "FIXME", "[insert effect]")
EACH_KIND = 3


def written_faults(game: Path) -> list[Fault]:
    return [Fault(**fault) for fault in json.loads((game / "faults.json").read_text(encoding="utf-8"))]


@contextmanager
def planted(game: Path, fault: Fault) -> Iterator[Path]:
    """A copy of the game that has this fault."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(game, Path(folder, "game")))
        text = (copy / fault.file).read_text(encoding="utf-8")
        assert text.count(fault.old) == 1, f"{game.name}: {fault.old!r} is not there just once"
        (copy / fault.file).write_text(text.replace(fault.old, fault.new), encoding="utf-8")
        yield copy


def mistyped(word: str, rng: random.Random) -> str:
    """With two letters swapped, one left out or doubled, or a vowel mistaken. It may come out unchanged."""
    at = rng.randrange(1, max(2, len(word) - 2))
    vowels = [index for index in range(1, len(word) - 1) if word[index] in "aeio"]
    vowel = rng.choice(vowels) if vowels else at
    mistaken = word[vowel].translate(str.maketrans("aeio", "eiea"))
    return rng.choice([
        word[:at] + word[at + 1] + word[at] + word[at + 2 :],
        word[:at] + word[at + 1 :],
        word[:at] + word[at] + word[at:],
        word[:vowel] + mistaken + word[vowel + 1 :],
    ])  # fmt: skip


def mutated_faults(game: Path, seed: int) -> list[Fault]:
    """The mutator reads the files as plain text and CSV, so it shares no blind spot with the rules."""
    if not (game / "terms.json").exists():
        return []
    mutator = Mutator(game, random.Random(f"{game.name} {seed}"))
    faults = []
    for mutate in (
        mutator.other_term, mutator.old_name, mutator.typos, mutator.missing_stat, mutator.repeated_number,
        mutator.unfinished, mutator.count, mutator.reminder, mutator.copied_name,
    ):  # fmt: skip
        by_kind = {}
        for fault in mutate():
            by_kind.setdefault(fault.kind, []).append(fault)
        for possible in by_kind.values():
            faults += mutator.rng.sample(possible, min(EACH_KIND, len(possible)))
    return faults


class Mutator:
    """Each method yields every fault of its kind that could be planted in the card list."""

    def __init__(self, game: Path, rng: random.Random) -> None:
        self.rng = rng
        self.rules = (game / "rules.md").read_text(encoding="utf-8")
        self.terms = json.loads((game / "terms.json").read_text(encoding="utf-8"))
        header, *self.lines = (game / "cards.csv").read_text(encoding="utf-8").splitlines()
        self.header = next(csv.reader([header]))
        self.rows = list(csv.reader(self.lines))
        self.name = self.column("name|title|card")
        self.type = self.column("type|kind")
        self.text = self.column("text|rules|ability|effect")
        self.copies = self.column("count|copies|quantity|qty")

    def column(self, pattern):
        return next(
            (at for at, title in enumerate(self.header) if re.fullmatch(f"(?i){pattern}", title)), None
        )

    def edit(self, kind, row, column, cell, *mention):
        cells = [cell if at == column else old for at, old in enumerate(row)]
        line = ",".join('"' + new.replace('"', '""') + '"' for new in cells)
        return Fault(kind, "cards.csv", "\n" + self.lines[self.rows.index(row)], "\n" + line, list(mention))

    def stranger(self, kind):
        return self.rng.choice(
            [word for word in STRANGERS[kind].split() if word.lower() not in self.rules.lower()]
        )

    def other_term(self):
        for kind, names in self.terms.items():
            for row in self.rows:
                for match in re.finditer(rf"\b(?:{'|'.join(names)})s?\b", text := row[self.text]):
                    word = self.stranger(kind)
                    word = word.title() if match[0][0].isupper() else word.lower()
                    changed = text[: match.start()] + word + text[match.end() :]
                    yield self.edit(
                        "keyword-renamed" if kind == "keyword" else f"unknown-{kind}",
                        row,
                        self.text,
                        changed,
                        word,
                    )

    def old_name(self):
        for row in self.rows:
            name, words = row[self.name], row[self.name].split()
            if name in self.rules or any(name in other[self.text] for other in self.rows if other is not row):
                words[self.rng.randrange(words[0] == "The", len(words))] = self.stranger("name")
                yield self.edit("old-name", row, self.name, " ".join(words), name.removeprefix("The "))

    def typos(self):
        columns = (
            self.name,
            self.text,
            self.column("flavou?r.*|quote"),
            self.column("faction|maker|colour|clan"),
        )
        for column in (column for column in columns if column is not None):
            for row in self.rows:
                for match in re.finditer(r"[A-Za-z]{6,}", cell := row[column]):
                    word, typo = match[0], mistyped(match[0], self.rng)
                    if typo != word:
                        changed = cell[: match.start()] + typo + cell[match.end() :]
                        yield self.edit(f"typo in {self.header[column]}", row, column, changed, typo)

    def missing_stat(self):
        for row in self.rows:
            fellows = [other for other in self.rows if other[self.type] == row[self.type]]
            for column in range(1, len(self.header)):
                if (
                    column != self.copies
                    and len(fellows) > 2
                    and all(other[column].isdigit() for other in fellows)
                ):
                    yield self.edit("missing-stat", row, column, "", self.header[column])

    def repeated_number(self):
        for row, following in zip(self.rows, self.rows[1:], strict=False) if self.name else ():
            yield self.edit("repeated-number", following, 0, row[0], row[0])

    def copied_name(self):
        """A row was copied to make a new card, and kept its name."""
        for row, following in zip(self.rows, self.rows[1:], strict=False):
            if row[self.type] == following[self.type] and row[self.text] != following[self.text]:
                yield self.edit("copied-name", following, self.name, row[self.name], row[self.name])

    def unfinished(self):
        for row in self.rows:
            mark = self.rng.choice(PLACEHOLDERS)
            yield self.edit("unfinished", row, self.text, f"{row[self.text]} {mark}".strip(), mark)

    def count(self):
        for row in self.rows:
            yield self.edit("count", row, self.copies, str(int(row[self.copies]) + 1), "the deck has")

    def reminder(self):
        for row in self.rows:
            for match in re.finditer(r"(\w+)\W*(?: \d)? \([^()\d]*(\d)", text := row[self.text]):
                changed = text[: match.start(2)] + str(int(match[2]) + 2) + text[match.end(2) :]
                yield self.edit("reminder", row, self.text, changed, match[1])
