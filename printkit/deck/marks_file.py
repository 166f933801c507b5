"""Where a deck's marks are, and the one thing that reading the deck takes from them."""

import json
import re
from contextlib import suppress
from pathlib import Path

from printkit.base.files.root import Root
from printkit.base.files.textfile import read_text
from printkit.base.findings import Problem
from printkit.readers.links.sheet_link import home_of


def marks_path(deck_path: Path, language: str = "") -> Path:
    """Each translation has marks of its own."""
    ending = f".{language}.marks.json" if language else ".marks.json"
    path = deck_path / f"deck{ending}" if deck_path.is_dir() else deck_path.with_suffix(ending)
    return Root(home_of(deck_path)).resolve(path.name)


def printed_colors(deck_path: Path) -> dict[str, str]:
    """The automatic colour that each type last had in a marked printing, the latest mark's first."""
    colors: dict[str, str] = {}
    # A damaged file is reported by the commands that need a mark.
    with suppress(Problem, OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        if (path := marks_path(deck_path)).is_file():
            for mark in reversed(json.loads(read_text(path).text)["marks"].values()):
                for name, color in mark.get("colors", {}).items():
                    if re.fullmatch("#[0-9a-f]{6}", color):
                        colors.setdefault(name, color)
    return colors
