"""Works out which decks the user means."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from printkit.base.bundled.resources import DECKS, bundled_games
from printkit.base.files.textfile import read_text
from printkit.base.findings import Findings, Problem
from printkit.base.limits import over_limit
from printkit.base.names import did_you_mean, listed
from printkit.base.positions import Position
from printkit.deck.model import Deck
from printkit.readers.links.sheet_link import is_link, parse_link

DECK_FILE = "deck.toml"
MOST_BASES = 10
_DECK_TABLE = re.compile(r"^[ \t]*(?:\[ *deck *\]|deck\.name *=|deck *= *\{)", re.MULTILINE)


def is_deck_file(path: Path) -> bool:
    return path.suffix.lower() == ".toml" and not path.is_dir()


def slug_of(path: Path) -> str:
    """The name of a deck's output folder and files."""
    whole = Path(os.path.abspath(path))
    if whole.name.lower() == DECK_FILE:
        return whole.parent.name or "deck"
    return (whole.name if whole.is_dir() else whole.stem).strip(". ") or "deck"


def find_decks(arguments: Sequence[str | Path], sheet: str | None = None) -> list[Path]:
    """The file of each deck named; with none, the deck here, else those in ./decks, else the bundled ones.

    A Google Sheet's link is downloaded: as a whole workbook, if a `sheet` is to be chosen from it.
    """
    findings = Findings()
    by_slug: dict[str, Path] = {}
    for argument in arguments or _default_decks():
        try:
            path = _downloaded(argument, sheet) if is_link(argument) else _named(argument)
        except Problem as problem:
            findings.problem(problem)
            continue
        first = by_slug.setdefault(slug_of(path).casefold(), path)
        if not first.samefile(path):
            message = f"{first} and {path} would both be written as '{slug_of(path)}'"
            findings.error("slug-clash", message, Position(path), "Rename one, or take them one at a time.")
    findings.raise_errors()
    return list(by_slug.values())


def find_deck(argument: str | Path | None, sheet: str | None = None) -> Path:
    """The file of one deck."""
    paths = find_decks([] if argument is None else [argument], sheet)
    if len(paths) > 1:
        hint = f"Name one: {listed([_as_argument(path) for path in paths], 8, 'or')}."
        raise Problem("no-deck", f"there is no {DECK_FILE} here, and several decks to choose from", hint)
    return paths[0]


def find_base(deck: Deck, typed: str, above: Sequence[Path]) -> Path:
    """The file of the deck that `deck` extends. `above` are the expansions that extend `deck`."""
    where = deck.origin / "deck" / "extends"
    try:
        path = deck.root.resolve(typed)
        path = deck.root.resolve(DECK_FILE, path) if os.path.isdir(path) else path
    except Problem as problem:
        hint = "Allow a folder that holds both decks with --root DIR, or put this file beside the base's."
        raise Problem(problem.code, problem.message, hint, where) from None
    if not os.path.isfile(path):
        hint = "Name the base's file, or the folder of its deck.toml, from this file's folder."
        if typed in bundled_games():
            hint = f"Copy the game with `printkit new DIR --from {typed}`, and extend the copy."
        raise Problem("missing-base", f"there is no deck '{typed}' to extend", hint, where)
    chain = [*above, deck.path]
    if circle := [index for index, other in enumerate(chain) if other.samefile(path)]:
        names = " extends ".join(map(slug_of, [*chain[circle[0] :], path]))
        raise Problem(
            "circular-base", f"the decks extend in a circle: {names}", "Remove one `extends`.", where
        )
    if len(chain) > MOST_BASES:
        raise over_limit("too many decks extend one another", f"{MOST_BASES} bases", None, where)
    return (
        Path(os.path.normpath(path))
        if os.path.realpath(os.path.normpath(path)) == os.path.realpath(path)
        else path
    )


def _downloaded(link: str | Path, sheet: str | None) -> Path:
    from printkit.readers.links.download import download_to_cache

    return download_to_cache(parse_link(link, sheet))


def _as_argument(path: Path) -> str:
    return (
        slug_of(path) if path.parent.parent == DECKS else str(path.parent if path.name == DECK_FILE else path)
    )


def _default_decks() -> list[Path]:
    if Path(DECK_FILE).is_file():
        return [Path(DECK_FILE)]
    if here := deck_files_in(Path()):
        return here
    own = sorted([*Path("decks").glob(f"*/{DECK_FILE}"), *Path("decks").glob("*.toml")])
    return own or [DECKS / name / DECK_FILE for name in bundled_games()]


def deck_files_in(folder: Path) -> list[Path]:
    """The TOML files that have a [deck] table, which a pyproject.toml has not."""
    found = []
    for path in sorted(folder.glob("*.toml")):
        with suppress(Problem, OSError):
            if path.is_file() and _DECK_TABLE.search(read_text(path).text):
                found.append(path)
    return found


def _named(argument: str | Path) -> Path:
    path = Path(argument)
    if os.path.isfile(path / DECK_FILE):
        return path / DECK_FILE
    is_folder = os.path.isdir(path)
    if not is_folder and os.path.exists(path):
        return path
    # A folder that is merely named like a game, such as its earlier output, does not hide the game.
    for folder in (Path("decks"), DECKS):
        if len(path.parts) == 1 and os.path.isfile(folder / path / DECK_FILE):
            return folder / path / DECK_FILE
    if is_folder:
        return _in_folder(path)
    try:
        beside = [str(path.with_name(other.name)) for other in path.parent.iterdir()]
    except (OSError, ValueError):
        beside = []
    games = bundled_games()
    hint = f"Name a deck's folder, a .toml file, a card list or a bundled game ({', '.join(games)})."
    hint = did_you_mean(str(path), [*sorted(beside), *games]) or hint
    raise Problem("no-deck", f"there is no deck '{argument}'", hint)


def _in_folder(folder: Path) -> Path:
    from printkit.readers.lists import is_list

    if len(decks := deck_files_in(folder)) == 1:
        return decks[0]
    if is_list(folder):
        return folder
    files = sorted(
        str(file)
        for ending in ("toml", "csv", "xlsx", "ods", "json", "yaml", "md", "toml.txt")
        for file in folder.glob(f"*.{ending}")
    )
    hint = (
        f"Name a file in it: {listed(files, last='or')}." if files else "Start one with `printkit new DIR`."
    )
    raise Problem("no-deck", f"the folder '{folder}' has no {DECK_FILE}", hint)
