"""Places in the user's files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

KeyPath = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Position:
    """A place in a file. Lines and columns count from 1; in a workbook they are the row and the column."""

    file: Path | None = None
    line: int | None = None
    column: int | None = None
    length: int = 0
    """Characters to underline. Above 0 only where line and column are exact places in the file's text."""
    cell: str | None = None
    """For a spreadsheet, the place as its user knows it, such as 'row 7, column C (Text)'."""
    excerpt: str | None = None
    """Text to show where the file has no line to quote, such as a workbook's cell."""


class Locator(Protocol):
    """Finds where a value of a document was typed."""

    def locate(self, path: KeyPath, words: str | None, occurrence: int) -> Position:
        """The place of `words` in the value at `path`, else of its key, else of the nearest thing around."""


@dataclass(frozen=True, slots=True)
class WholeFile:
    """The locator for a file without positions, such as a picture."""

    file: Path | None

    def locate(self, path: KeyPath, words: str | None, occurrence: int) -> Position:
        return Position(self.file)


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a value came from. The line is looked up only when asked for, which a clean deck never does."""

    locator: Locator
    path: KeyPath = ()

    def __truediv__(self, key: str | int) -> "Origin":
        return Origin(self.locator, (*self.path, key))

    def position(self, words: str | None = None, occurrence: int = 0) -> Position:
        return self.locator.locate(self.path, words, occurrence)


NOWHERE = Origin(WholeFile(None))
