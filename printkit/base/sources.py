"""What the readers and the deck loader exchange."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from printkit.base.positions import Origin, Position

RULES_FILE = "rules.md"
ALL_SHEETS = "all"
GIVEN_PILE = "extras"
IMAGE_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".gif", ".bmp", ".avif")
"""In order of preference."""


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read a deck. All but `root`, `rules` and `template` apply to card lists only."""

    root: Path | None = None
    """A folder wider than the deck's own, inside which its paths may lead."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """Card keys to the columns that hold them, such as {"name": "Titre"}."""
    sheet: str | None = None
    encoding: str | None = None
    markup: bool = False
    show: Sequence[str] = ()
    """Columns to print although they look like the designer's working columns; "all" for every one."""
    hide: Sequence[str] = ()
    """Columns to treat as working columns, whatever they look like."""
    rules: str | Path | None = None
    """A Markdown rulebook, named from the current folder. It replaces any that the deck has."""
    language: str | None = None
    """The tag of a translation to read in place of the deck's own words."""
    with_base: bool = False
    """For an expansion: whether the cards of the deck that it extends come with it."""
    template: str | None = None
    """A bundled look's name or a .j2 file of the deck's, for every card in place of its own."""


@dataclass(frozen=True)
class Rules:
    """A rulebook's Markdown, and where it came from."""

    text: str
    file: Path
    source_lines: tuple[int, ...] = ()
    """For rules lifted out of another file, that file's line for each line of `text`."""
    is_paired: bool = False
    """Whether the user named it with --rules. It may then show pictures from its own folder."""

    def position(self, line: int, column: int | None = None, length: int = 0) -> Position:
        if self.source_lines:
            line = self.source_lines[min(line, len(self.source_lines)) - 1]
        return Position(self.file, line, column, length)


@dataclass
class CardList:
    """A spreadsheet, wiki page or other list, in the shape of a deck file's data."""

    data: dict[str, Any]
    """As tomllib would give it: "deck", "types", "terms" and "card", whose own columns are in "fields"."""
    origin: Origin
    """Locates paths into `data`, such as ("card", 3, "text") or ("card", 3, "fields", "cost")."""
    markup: bool = False
    """Whether its strings use card markup. If not, they print exactly as they are."""
    rules: Rules | None = None
    folder: Path | None = None
    """Where its images are looked for, if not beside the file."""
    files: list[Path] = field(default_factory=list)
    """Every file that was read."""
    sheet: str | None = None
    """The sheet that was read, if it is a workbook."""
