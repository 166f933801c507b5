"""A draft of a deck's files, which knows how each was read and can read the deck as it would be."""

from collections.abc import Mapping
from copy import copy
from pathlib import Path
from typing import Any

from printkit.base.bundled.resources import is_installed
from printkit.base.files.textfile import read_bytes, unsaved
from printkit.base.findings import Findings, Problem
from printkit.base.positions import KeyPath, Locator, Origin
from printkit.deck.loading.load import read_deck
from printkit.deck.model import Card, Deck
from printkit.documents.document import Document
from printkit.documents.edit import Draft, changed_on_disk
from printkit.documents.rewording import Rewording, strings_in
from printkit.documents.toml_places import TomlPlaces
from printkit.documents.toml_syntax import toml_data
from printkit.documents.writers.strings import String, row_strings
from printkit.documents.writers.table import TableWriter
from printkit.documents.writers.toml import TomlWriter, set_values
from printkit.readers.decoding import decode_list
from printkit.readers.entries import ListLocator
from printkit.readers.links.sheet_link import downloads_folder
from printkit.readers.tables.separated_text import SeparatedText
from printkit.readers.tables.table_cards import RowLocator

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def entries_of(card: Card) -> list[Locator]:
    """The rows or entries of lists that make this card."""
    found: list[Locator] = []
    for origin in (card.origin, *card.repeats):
        if isinstance(origin.locator, ListLocator):
            entry = origin.locator.cards[int(origin.path[1])]
            found += [entry.locator, *entry.repeats]
    return found


def rows_of(card: Card) -> list[RowLocator]:
    """Those of its entries that are rows of a CSV or TSV file."""
    return [
        entry
        for entry in entries_of(card)
        if isinstance(entry, RowLocator) and isinstance(entry.table.grid.finder, SeparatedText)
    ]


class DeckDraft(Draft):
    def __init__(self, deck: Deck) -> None:
        super().__init__(deck.root)
        self.deck = deck
        """As it was last read."""
        self._read_from: dict[Path, bytes] = {}
        self._encodings: dict[Path, str | None] = {}

    def read(self) -> Deck:
        """The deck with the changes so far. Raises PrintkitError if nothing could be read."""
        if (contents := self.contents) != self._read_from:
            with unsaved(contents):
                self.deck = read_deck(self.deck.path, self.deck.options)
            self._read_from = contents
        return self.deck

    def for_base(self, base: Deck) -> "DeckDraft":
        """The same files, for changing a deck that this one extends as part of the same edit."""
        other = copy(self)
        other.deck, other._read_from = base, {}
        return other

    def why_fixed(self, file: Path) -> str | None:
        """Why a file cannot be changed, as the end of a sentence about it."""
        if is_installed(file):
            return "ships with printkit"
        if any(link.copy == file for link in self.deck.links) or file.parent.parent == downloads_folder():
            return "is a copy of a Google Sheet"
        if file.is_dir():
            return "is a folder of pictures"
        if not self.deck.root.holds(file):
            return "lies outside the deck's folder"
        return "is a workbook" if _is_workbook(file) else None

    def put(self, path: Path, data: bytes | None) -> None:
        if is_installed(path):
            hint = f"To edit a copy, run: printkit new my-game --from {self.deck.slug}"
            raise Problem("cannot-edit", "this game ships with printkit", hint)
        super().put(path, data)

    def open(self, path: Path, encoding: str | None = None) -> Document:
        if path not in self._encodings:
            self._encodings[path] = self.encoding_of(path)
        return super().open(path, encoding or self._encodings[path])

    @property
    def lists(self) -> list[Path]:
        """The files that cards are read from, other than the deck file."""
        locators = {id(card.origin.locator): card.origin.locator for card in self.deck.cards}
        files = (getattr(locator, "file", None) for locator in locators.values())
        return [file for file in dict.fromkeys(files) if file and file.suffix.lower() != ".toml"]

    @property
    def text_files(self) -> list[Path]:
        """Those with the deck's words that can be changed: the deck file, text lists and the rulebook."""
        own = [self.deck.path] if self.has_deck_file else []
        files = [*own, *self.lists, *([self.deck.rules.file] if self.deck.rules else [])]
        return [file for file in dict.fromkeys(files) if not self.why_fixed(file)]

    @property
    def has_deck_file(self) -> bool:
        return isinstance(self.deck.origin.locator, TomlPlaces)

    def places(self, origin: Origin | None = None) -> TomlPlaces:
        """Those of the deck file, or of the file that `origin` is in, as it is in this draft."""
        known = (origin or self.deck.origin).locator
        if not isinstance(known, TomlPlaces) or known.file is None:
            hint = "Make a deck file for it first, which keeps such settings."
            raise Problem("no-deck-file", f"{self.deck.path.name} is a bare card list", hint)
        text = self.open(known.file).text
        return known if known.text == text else TomlPlaces(known.file, text)

    def toml(self) -> TomlWriter:
        return TomlWriter(self.places())

    def data(self) -> dict[str, Any]:
        """The deck file's values, as typed. Only for reading."""
        return toml_data(self.open(self.deck.path).text) if self.has_deck_file else {}

    def set_values(self, changes: Mapping[KeyPath, Any]) -> None:
        places = self.places()
        self.rewrite(self.deck.path, set_values(places.text, changes, places))

    def table(self, row: RowLocator) -> TableWriter:
        file, source = row.table.grid.file, row.table.grid.finder
        assert isinstance(source, SeparatedText)
        if source.text != self.open(file).text:
            raise changed_on_disk(file)
        return TableWriter(source)

    def rewording(self) -> Rewording:
        return Rewording(self, self._strings_in)

    def _strings_in(self, document: Document) -> list[String]:
        rows = [r for card in self.deck.cards for r in rows_of(card) if r.table.grid.file == document.path]
        if not rows:
            return strings_in(document)
        writer = self.table(rows[0])
        return [
            string
            for row in rows
            for string in row_strings(
                writer, row.row.offset, {n: key for key, n in (row.columns.fields | row.columns.keys).items()}
            )
        ]

    def encoding_of(self, path: Path) -> str | None:
        """The one that the list was read in, if that is not what any text file is tried in."""
        if path not in self.lists:
            return None
        told = self.deck.options.encoding
        locator = self.deck.origin.locator
        for source in toml_data(locator.text).get("source", ()) if isinstance(locator, TomlPlaces) else ():
            if isinstance(source, dict) and self.deck.root.folder / str(source.get("file")) == path:
                told = source.get("encoding")
        form = decode_list(path, read_bytes(path), told, Findings())
        return told or (form.encoding if form.guessed and form.encoding != "cp1252" else None)


def _is_workbook(file: Path) -> bool:
    try:
        with file.open("rb") as opened:
            return opened.read(4).startswith(_WORKBOOK_MARKS)
    except OSError:
        return False
