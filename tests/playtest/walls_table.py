"""Positions of 4 Walls, typed as pictures."""

from functools import cache

from printkit.analysis.playtest.walls.box import Box
from printkit.analysis.playtest.walls.engine import WallsEngine
from printkit.analysis.playtest.walls.parts import WALLS, Card, Kind, Thing
from printkit.base.findings import Findings
from printkit.deck.loading.load import load_deck

# A living thing is seat 1's in capitals, and seat 2's in small letters.
LETTERS = {
    "A": Kind.WALKER,
    "B": Kind.BIRDY,
    "L": Kind.SLUG,
    "#": Kind.CRATE,
    "*": Kind.MOTION_BOMB,
    "@": Kind.SUPER_BOMB,
    "!": Kind.SENSITIVE_BOMB,
    "?": Kind.TRIGGER_BOMB,
}


@cache
def engine(seats=2):
    return WallsEngine(load_deck("4-walls"), f"{seats}-players", Findings())


def at(square):
    return ord(square[0]) - ord("a"), int(square[1:]) - 1


def card(kind):
    return Card(kind.value, kind)


def position(rows, floor="bottom", turn=2):
    """The lowest rows of the board, with spaces between them. All was played in turn 0."""
    box = Box(engine().rules, (0, 2), floor=WALLS.index(floor), turn=turn)
    rows = rows.split()
    for y, row in enumerate(rows, 5 - len(rows)):
        for x, letter in enumerate(row):
            if letter != ".":
                box.played += 1
                box.things[x, y] = Thing(letter, LETTERS[letter.upper()], box.played, letter.islower(), 0)
    return box


def picture(box):
    letters = {kind: letter for letter, kind in LETTERS.items()}

    def letter(thing):
        return "." if thing is None else letters[thing.kind].lower() if thing.owner else letters[thing.kind]

    rows = ["".join(letter(box.things.get((x, y))) for x in range(6)) for y in range(5)]
    while rows and rows[0] == "......":
        del rows[0]
    return " ".join(rows)
