"""Changes, adds, copies, removes and moves cards: tables of the deck file, and rows of a CSV or TSV."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from printkit.base.files.csv_guard import unguard_cell
from printkit.base.findings import Problem
from printkit.base.positions import KeyPath, Origin
from printkit.deck.markup import printed
from printkit.deck.model import RESERVED_KEYS, Card, key_of_field
from printkit.documents.document import Splice
from printkit.documents.edit import changed_on_disk
from printkit.documents.toml_places import TomlPlaces
from printkit.documents.writers.table import TableWriter
from printkit.jobs.editing.deck_draft import DeckDraft, rows_of
from printkit.readers.grid import clean
from printkit.readers.tables.columns import FOCUS_HEADING
from printkit.readers.tables.header_words import field_key, header_for_field
from printkit.readers.tables.table_cards import RowLocator

Changes = Mapping[str, Any]
"""By key: `text`, a field's name, `fields.size` for a field named like a key, or `printkit.focus`.

None removes a key."""


def why_not_editable(draft: DeckDraft, card: Card) -> str | None:
    if (file := _file_of(card)) is None:
        return "This card has no place of its own in a file."
    if reason := draft.why_fixed(file):
        return f"This card is in {file.name}, which {reason}."
    if card.made_by == "combination":
        return f"This card comes from a combination in {file.name}."
    if card.made_by == "table" and card.origin.locator is not draft.deck.origin.locator:
        return f"This card belongs to another deck, in {file.parent.name}."
    is_editable = card.made_by == "table" or rows_of(card)
    return None if is_editable else f"This card is in {file.name}, which is not a CSV or TSV file."


def set_cards(draft: DeckDraft, changes: Mapping[Card, Changes]) -> None:
    """A value that a card inherits is overridden on the card."""
    _require_editable(draft, changes)
    values: dict[KeyPath, Any] = {}
    cells = _Cells(draft)
    for card, own in changes.items():
        places: list[Origin | RowLocator] = [*_tables_of(card), *rows_of(card)]
        for index, place in enumerate(places):
            # The copies of a card that stands in several places are counted in the first.
            here = {key: 0 if key == "count" and index else value for key, value in own.items()}
            if isinstance(place, Origin):
                values |= {path_of(key, place): value for key, value in here.items()}
            else:
                cells.set(place, here)
    cells.finish()
    if values:
        draft.set_values(values)


def add_cards(
    draft: DeckDraft, cards: Sequence[Changes], after: Card | None = None, as_pieces: bool = False
) -> None:
    """In the file of `after`, right below it; else as the last tables of the deck file."""
    if after and not why_not_editable(draft, after) and (rows := rows_of(after)):
        cells = _Cells(draft)
        for card in cards:
            cells.add(rows[0], card)
        cells.finish()
        return
    kind = "piece" if as_pieces or (after and after.is_piece) else "card"
    path = after.origin.path if after and not why_not_editable(draft, after) else None
    writer = draft.toml()
    tables = ({_typed_key(key): value for key, value in card.items() if value is not None} for card in cards)
    draft.splice(draft.deck.path, [writer.append(kind, table, path) for table in tables])


def duplicate_cards(draft: DeckDraft, names: Mapping[Card, str]) -> None:
    """Each copy stands right after its card, under the name given."""
    _require_editable(draft, names)
    splices: dict[Path, list[Splice]] = defaultdict(list)
    for row, name in ((rows[0], name) for card, name in names.items() if (rows := rows_of(card))):
        writer, keys = draft.table(row), row.columns.keys
        own = dict(enumerate(unguard_cell(cell.text) for cell in writer.source.fields(row.row.offset)))
        own |= {keys[key]: value for key, value in (("name", name), ("id", "")) if key in keys}
        splices[row.table.grid.file].append(writer.add_row(row.row.offset, own))
    for file, rows_added in splices.items():
        draft.splice(file, rows_added)
    if tables := sorted((card.origin.path, name) for card, name in names.items() if card.made_by == "table"):
        toml, copies = draft.toml(), Counter[str | int]()
        draft.splice(draft.deck.path, [toml.copy(path) for path, _ in tables])
        values: dict[KeyPath, Any] = {}
        for (kind, index), name in tables:
            copies[kind] += 1
            copy = kind, int(index) + copies[kind]
            values |= {(*copy, "name"): name, (*copy, "id"): None}
        draft.set_values(values)


def delete_cards(draft: DeckDraft, cards: Sequence[Card]) -> None:
    _require_editable(draft, cards)
    splices: dict[Path, list[Splice]] = defaultdict(list)
    for row in (row for card in cards for row in rows_of(card)):
        splices[row.table.grid.file].append(draft.table(row).remove_row(row.row.offset))
    for file, own in splices.items():
        draft.splice(file, own)
    if tables := [origin.path for card in cards for origin in _tables_of(card)]:
        draft.set_values(dict.fromkeys(tables))


def reorder_cards(draft: DeckDraft, cards: Sequence[Card]) -> None:
    """These cards, in this order, in the places that they have now."""
    _require_editable(draft, cards)
    rows = [own[0] for card in cards if (own := rows_of(card))]
    homes = {id(row.table) for row in rows} | {c.origin.path[0] for c in cards if c.made_by == "table"}
    if len(homes) > 1:
        hint = "Move a card among those of its own list."
        raise Problem("cannot-edit", "these cards are in different lists, which keep their own order", hint)
    if rows:
        draft.splice(rows[0].table.grid.file, draft.table(rows[0]).reorder([row.row.offset for row in rows]))
    else:
        draft.splice(draft.deck.path, draft.toml().reorder([card.origin.path for card in cards]))


def add_column(draft: DeckDraft, key: str) -> None:
    """An empty column in each CSV or TSV list."""
    cells = _Cells(draft)
    for row in {id(row.table): row for card in draft.deck.cards for row in rows_of(card)}.values():
        if row.table.header and not draft.why_fixed(row.table.grid.file):
            cells.column(row, key)
    cells.finish()


def path_of(key: str, card: Origin) -> KeyPath:
    if key.startswith("printkit."):
        return (*card.path, *key.split(".", 1))
    name = key.removeprefix("fields.")
    nested = (*card.path, "fields", name)
    is_nested = isinstance(card.locator, TomlPlaces) and nested in card.locator.places
    if key not in RESERVED_KEYS and (is_nested or name in RESERVED_KEYS):
        return nested
    return (*card.path, name)


def columns_of(row: RowLocator) -> dict[str, int]:
    """By key, with the columns that have a heading and no value yet."""
    columns, header = row.columns, row.table.header
    known = {key_of_field(name): column for name, column in columns.fields.items()} | columns.keys
    known |= {} if columns.focus is None else {FOCUS_HEADING: columns.focus}
    taken = {*known.values(), *columns.translations}
    for column, heading in enumerate(header.cells if header else ()):
        if heading and column not in taken:
            is_key = heading.lower() in RESERVED_KEYS
            known.setdefault(heading.lower() if is_key else key_of_field(field_key(heading)), column)
    return known


def _typed_key(key: str) -> KeyPath:
    return tuple(key.split(".", 1)) if key.startswith(("fields.", "printkit.")) else (key,)


def _file_of(card: Card) -> Path | None:
    file: Path | None = getattr(card.origin.locator, "file", None)
    return file or card.origin.position().file


def _tables_of(card: Card) -> list[Origin]:
    return [origin for origin in (card.origin, *card.repeats) if isinstance(origin.locator, TomlPlaces)]


def _require_editable(draft: DeckDraft, cards: Iterable[Card]) -> None:
    for card in {(id(card.origin.locator), card.made_by): card for card in cards}.values():
        if reason := why_not_editable(draft, card):
            raise Problem("cannot-edit", reason, "Change it there.", card.origin)
        if card.made_by == "table" and draft.places() is not card.origin.locator:
            raise changed_on_disk(draft.deck.path)


class _Cells:
    """Changes of cells and new rows, with the columns that they need."""

    def __init__(self, draft: DeckDraft) -> None:
        self._draft = draft
        self._splices: dict[Path, list[Splice]] = defaultdict(list)
        self._added: dict[int, tuple[RowLocator, dict[str, int]]] = {}

    def set(self, row: RowLocator, changes: Changes) -> None:
        writer = self._writer(row)
        if values := self._values(row, changes):
            self._splices[row.table.grid.file] += writer.set_cells(row.row.offset, values)

    def add(self, after: RowLocator, changes: Changes) -> None:
        splice = self._draft.table(after).add_row(after.row.offset, self._values(after, changes))
        self._splices[after.table.grid.file].append(splice)

    def column(self, row: RowLocator, key: str) -> int:
        if (column := columns_of(row).get(key)) is not None:
            return column
        table = row.table
        if (
            table.header is None
            or table.has_subheadings
            or (key.startswith("printkit.") and key != FOCUS_HEADING)
        ):
            hint = "Move the cards into the deck file, where they can have any setting."
            raise Problem("cannot-edit", f"{table.grid.file.name} has no column for '{key}'", hint)
        added = self._added.setdefault(id(table), (row, {}))[1]
        if key not in added:
            added[key] = max(table.header.width, max(table.columns()) + 1) + len(added)
        return added[key]

    def finish(self) -> None:
        for row, added in self._added.values():
            assert row.table.header
            headings = {column: _heading(key) for key, column in added.items()}
            splices = self._draft.table(row).set_cells(row.table.header.offset, headings)
            self._splices[row.table.grid.file] += splices
        for file, splices in self._splices.items():
            self._draft.splice(file, splices)

    def _values(self, row: RowLocator, changes: Changes) -> dict[int, str]:
        wanted = {k: v for k, v in changes.items() if v is not None or k in columns_of(row)}
        return {self.column(row, key): printed(value) for key, value in wanted.items()}

    def _writer(self, row: RowLocator) -> TableWriter:
        writer = self._draft.table(row)
        typed = [clean(cell.text) for cell in writer.source.fields(row.row.offset)]
        if len(list(filter(None, typed))) != len(row.row.filled):
            message = f"row {row.row.number} had to be mended when it was read, so its cells are not certain"
            hint = "Put its quotes right in the file first."
            raise Problem("cannot-edit", message, hint, row.table.position(row.row, 0))
        return writer


def _heading(key: str) -> str:
    if key == FOCUS_HEADING:
        return key
    return key.capitalize() if key in RESERVED_KEYS else header_for_field(key.removeprefix("fields."))
