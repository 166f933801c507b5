"""Adds what is new to the frozen files, and drops nothing: python -m tests.compatibility.freeze"""

import tempfile
from pathlib import Path

from tests.compatibility.printed import DECKS, Printed, expected
from tests.compatibility.promises import FROZEN, LISTS, frozen


def extend(name, lines):
    whole = dict.fromkeys([*frozen(name), *lines])
    (FROZEN / f"{name}.txt").write_text("".join(f"{line}\n" for line in whole), "utf-8", newline="\n")


def main():
    for name, lines in LISTS.items():
        extend(name, lines())
    for deck in DECKS:
        with tempfile.TemporaryDirectory() as out:
            printed = Printed(deck, Path(out))
            extend(deck.name, printed.lines())
            for face in expected(deck)["pictures"]:
                if not (path := FROZEN / f"{deck.name}-{face}.png").exists():
                    printed.picture(face).save(path, optimize=True)


if __name__ == "__main__":
    main()
