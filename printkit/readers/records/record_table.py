"""Lays entries out as a table, so that their keys are understood as a spreadsheet's headings are."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from printkit.base.limits import MAX_COPIES
from printkit.base.positions import Position
from printkit.documents.text_places import TextLines
from printkit.readers.grid import MAX_CELLS, MAX_COLUMNS, Grid, Row, too_many_cells, too_many_rows
from printkit.readers.tables.groups import is_generic_name
from printkit.readers.tables.header import HeadedTable
from printkit.readers.tables.header_words import Match, field_key, fold, meanings
from printkit.readers.values import is_nested, is_numeric, is_prose


class RecordCell(NamedTuple):
    text: str
    start: int
    end: int


@dataclass
class CardRecord:
    """One card as it was written."""

    start: int
    group: str = ""
    """The key or heading that it stands under."""
    cells: dict[str, RecordCell] = field(default_factory=dict)

    def put(self, heading: str, cell: RecordCell) -> None:
        """Add a cell. A heading that is there already gets a number, so that nothing is lost."""
        free, number = heading, 1
        while free in self.cells and number <= MAX_COLUMNS:
            number += 1
            free = f"{heading} {number}"
        if cell.text:
            self.cells[free] = cell

    def has(self, key: str, least: Match = Match.LOOSE) -> bool:
        """Whether it has a cell for one of a card's keys, such as "name"."""
        return any(heading_means(heading, key, cell.text, least) for heading, cell in self.cells.items())


def heading_means(heading: str, key: str, cell: str, least: Match = Match.LOOSE) -> bool:
    match = meanings(heading).get(key, 0)
    if match < least or is_nested(cell):
        return False
    if key == "text" and fold(heading) in ("power", "pouvoir", "action"):
        return is_prose(cell)
    return key == "count" or match == Match.EXACT or not is_numeric(cell)


@dataclass(kw_only=True)
class _RecordGrid(Grid):
    lines: TextLines
    records: Sequence[CardRecord]
    headings: list[str]

    def position(
        self, row: Row, column: int, header: str = "", words: str | None = None, occurrence: int = 0
    ) -> Position:
        heading = self.headings[column]
        if row.number:
            record = self.records[row.number - 1]
        else:  # the header is wherever its key first stands
            record = next(record for record in self.records if heading in record.cells)
        _, start, end = record.cells.get(heading) or RecordCell("", record.start, record.start)
        return Position(self.file, *self.lines.find_words(start, end, words, occurrence))


def record_table(
    path: Path, form: str, lines: TextLines, records: Sequence[CardRecord], named: Collection[str]
) -> HeadedTable:
    """`named` are the headings that the user has named with --map."""
    if len(records) > MAX_COPIES:
        raise too_many_rows(path, "cards")
    width = len({heading for record in records for heading in record.cells})
    if width > MAX_COLUMNS or width * len(records) > MAX_CELLS:
        raise too_many_cells(path)
    _join_synonyms(records, {fold(name) for name in named})
    _add_groups(records)
    headings = list(dict.fromkeys(heading for record in records for heading in record.cells))
    rows = [
        Row(number, [record.cells[heading].text if heading in record.cells else "" for heading in headings])
        for number, record in enumerate(records, 1)
    ]
    grid = _RecordGrid(path, rows, form, lines=lines, records=records, headings=headings)
    return HeadedTable(grid, Row(0, headings), rows, is_records=True)


def _join_synonyms(records: Sequence[CardRecord], named: set[str]) -> None:
    """Where some cards have an Effect and the others a Text, or Cost and cost, that is one column."""
    users: dict[str, set[int]] = {}
    for index, record in enumerate(records):
        for heading in record.cells:
            users.setdefault(heading, set()).add(index)
    kinds: dict[str, list[str]] = {}
    for heading, indexes in users.items():
        cells = [records[index].cells[heading].text for index in indexes]
        key = _key_for(heading, cells) if fold(heading) not in named else None
        kinds.setdefault(key or f"field {field_key(heading)}", []).append(heading)
    for key, headings in kinds.items():
        first, *others = sorted(
            headings, key=lambda h: (-min(meanings(h).get(key, 0), Match.USUAL), -len(users[h]))
        )
        for other in others:
            if users[first].isdisjoint(users[other]):
                users[first] |= users[other]
                for record in (records[index] for index in users[other]):
                    record.cells = {first if h == other else h: cell for h, cell in record.cells.items()}


def _key_for(heading: str, cells: list[str]) -> str | None:
    for key in ("name", "count", "text", "flavor", "type"):
        least = Match.LOOSE if key in ("name", "text") else Match.USUAL
        if sum(heading_means(heading, key, cell, least) for cell in cells) * 2 > len(cells):
            return key
    return None


def _add_groups(records: Sequence[CardRecord]) -> None:
    """Where there are several groups, a card's group is its type, or a field if it has a type."""
    if len({record.group for record in records}) < 2:
        return
    typed = (
        h for r in records for h, cell in r.cells.items() if heading_means(h, "type", cell.text, Match.USUAL)
    )
    heading = next(typed, "Type")
    for record in records:
        if is_generic_name(record.group):
            continue
        group, own = RecordCell(record.group, record.start, record.start), record.cells.get(heading)
        if own is None:
            record.cells[heading] = group
        elif not any(_is_alike(record.group, cell.text) for cell in record.cells.values()):
            record.put("Group", group)


def _is_alike(group: str, cell: str) -> bool:
    """Whether a cell says what the group does, as 'spell' under 'Spell cards'."""
    return 2 < len(cell) < 60 and fold(group).startswith(fold(cell).removesuffix("y"))
