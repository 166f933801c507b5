"""Turns the rows of a grid into cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from printkit.base.findings import Findings
from printkit.base.positions import KeyPath, Position
from printkit.base.richtext import RichText
from printkit.base.sources import CardList, ReadOptions
from printkit.readers.entries import ListEntry, card_list
from printkit.readers.grid import DataCell, Grid, Row
from printkit.readers.tables.cell_markup import as_markup, is_styled_throughout, mention_markup
from printkit.readers.tables.columns import Columns, choose_columns
from printkit.readers.tables.counts import copies_and_name
from printkit.readers.tables.explain import explain
from printkit.readers.tables.field_specs import ReadTable, field_specs
from printkit.readers.tables.groups import is_generic_name
from printkit.readers.tables.header import HeadedTable, find_tables
from printkit.readers.tables.mapping import maps_for
from printkit.readers.tables.odd_rows import (
    mend_long_rows,
    set_aside_non_cards,
    set_aside_unwritten_cards,
    warn_of_headings,
    warn_of_leftovers,
    warn_of_lone_header,
)
from printkit.readers.values import number_or_text, parse_count

_NO_IMAGE = frozenset(("-", "–", "—", "n/a", "none", "?", "tbd", "todo"))


@dataclass
class TableCards:
    entries: list[ListEntry] = field(default_factory=list)
    fields: dict[str, dict[str, Any]] = field(default_factory=dict)
    """As [fields.NAME] tables: each column's heading, and whether it is printed."""


@dataclass(frozen=True, slots=True)
class RowLocator:
    table: HeadedTable
    columns: Columns
    row: Row

    def locate(self, path: KeyPath, words: str | None, occurrence: int) -> Position:
        keys, fields = self.columns.keys, self.columns.fields
        key = str(path[0]) if path else "name"
        column = fields.get(str(path[1])) if key == "fields" and path[1:] else keys.get(key, fields.get(key))
        if column is None:
            return self.table.position(self.row, keys.get("name", 0))
        return self.table.position(self.row, column, words, occurrence)


def grids_as_list(grids: Sequence[Grid], options: ReadOptions, findings: Findings) -> CardList:
    result = tables_as_list(grids[0].file, tables_of(grids, options), options, findings)
    result.sheet = grids[0].sheet
    return result


def tables_of(grids: Sequence[Grid], options: ReadOptions) -> list[HeadedTable]:
    named = [name for name in options.columns.values() if name]
    return [table for grid in grids for table in find_tables(grid, named)]


def tables_as_list(
    path: Path, tables: Sequence[HeadedTable], options: ReadOptions, findings: Findings
) -> CardList:
    cards = read_cards(tables, options, findings)
    result = card_list(path, cards.entries, markup=options.markup)
    result.data["fields"] = cards.fields
    if options.markup:
        result.data["deck"]["block_markup"] = True
    return result


def read_cards(
    tables: Sequence[HeadedTable], options: ReadOptions, findings: Findings, unprinted: tuple[str, ...] = ()
) -> TableCards:
    """A card for each row. The fields in `unprinted` are kept, and not printed."""
    cards, doubts = TableCards(), Findings()
    read = [
        ReadTable(table, _columns_of(table, mapped, doubts))
        for table, mapped in zip(tables, maps_for(tables, options.columns), strict=True)
    ]
    has_groups = len({table.grid.group for table in tables}) > 1
    set_aside_unwritten_cards([each for each in read if each.table.grid.group], doubts)
    for table, columns in read:
        if not table.is_records:
            warn_of_headings(table, columns, doubts)
            warn_of_leftovers(table, columns, doubts)
            if not options.columns:
                warn_of_lone_header(table, doubts)
        plain = {column for column in table.columns() if is_styled_throughout(table.values(column))}
        made = [
            _card(table, columns, row, _CellReader(row, plain, options.markup), doubts) for row in table.rows
        ]
        if "count" not in {*columns.keys, *options.columns}:
            _take_copies_from_names(table, made, doubts)
        if has_groups and not is_generic_name(table.grid.group):
            _add_group(table, columns, made, options)
        rows = zip(made, table.rows, strict=True)
        cards.entries += [ListEntry(card, RowLocator(table, columns, row)) for card, row in rows]
        _warn_of_doubtful_cells(table, doubts)
    cards.fields = field_specs(read, options, doubts, unprinted)
    explain(read, cards.fields, findings)
    findings.extend(doubts)
    if not options.markup:
        mention_markup(read, {key for key, spec in cards.fields.items() if spec.keys() - {"label"}}, findings)
    return cards


def _columns_of(table: HeadedTable, mapped: Mapping[str, str], doubts: Findings) -> Columns:
    if not table.is_records:
        mend_long_rows(table, doubts)
        set_aside_non_cards(table, doubts)
    return choose_columns(table, mapped, doubts)


class _CellReader(NamedTuple):
    row: Row
    plain_columns: set[int]
    has_markup: bool

    def text(self, column: int) -> str:
        cell = self.row.cell(column)
        cell = cell if isinstance(cell, RichText) and column not in self.plain_columns else str(cell)
        return as_markup(cell) if self.has_markup else cell

    def value(self, column: int) -> object:
        cell = self.row.cell(column)
        return cell.value if isinstance(cell, DataCell) else number_or_text(self.text(column))


def _card(
    table: HeadedTable, columns: Columns, row: Row, read: _CellReader, findings: Findings
) -> dict[str, Any]:
    card: dict[str, Any] = {"name": ""}
    for key, column in columns.keys.items():
        if cell := row.cell(column):
            card[key] = read.text(column) if key in ("text", "flavor") else str(cell)
    if hidden := table.grid.hidden_numbers.get((row.number, columns.keys.get("count", -1))):
        card["count"] = hidden
    if "type" in card:
        card["type"] = " ".join(card["type"].split())
    count = parse_count(card["count"]) if "count" in card else 1
    if count is None:
        message = f"'{card['count']}' is not a number of copies, so 1 is printed"
        hint = "Write a whole number; 0 leaves the card out of the print."
        findings.warning("bad-count", message, table.position(row, columns.keys["count"]), hint, card["name"])
    card["count"] = 1 if count is None else count
    if card.get("image", "").lower() in _NO_IMAGE:
        del card["image"]
    if fields := {key: read.value(column) for key, column in columns.fields.items() if row.cell(column)}:
        card["fields"] = fields
    if columns.focus is not None and row.cell(columns.focus):
        card["printkit"] = {"focus": str(row.cell(columns.focus))}
    return card


def _add_group(
    table: HeadedTable, columns: Columns, cards: list[dict[str, Any]], options: ReadOptions
) -> None:
    """Cards from several sheets have to be sorted apart again, so each says where it is from."""
    group = table.grid.group
    for card in cards:
        if "type" not in {*columns.keys, *options.columns}:
            card["type"] = group
        elif "sheet" not in options.columns:
            card.setdefault("fields", {}).setdefault("sheet", group)


def _take_copies_from_names(table: HeadedTable, cards: list[dict[str, Any]], findings: Findings) -> None:
    """Only where every name starts with a count: a single '2x Damage' is a name."""
    lines = [line for card in cards if (line := copies_and_name(card["name"]))]
    if len(lines) == len(cards) > 1:
        message = f"took the copies from the start of each name, as in '{cards[0]['name']}'"
        findings.notice(
            "list-read", message, Position(table.grid.file), "--map count= keeps the names whole."
        )
        for card, line in zip(cards, lines, strict=True):
            card["count"], card["name"] = line


def _warn_of_doubtful_cells(table: HeadedTable, findings: Findings) -> None:
    """One warning for each kind of doubt in each column."""
    rows = {row.number: row for row in table.rows}
    kinds: dict[tuple[int, tuple[str, str]], list[Row]] = {}
    for (number, column), doubt in table.grid.doubts.items():
        if number in rows:
            kinds.setdefault((column, doubt), []).append(rows[number])
    for (column, (message, hint)), found in kinds.items():
        more = f" (and {len(found) - 1:,} more in this column)" if found[1:] else ""
        findings.warning("doubtful-cell", message + more, table.position(found[0], column), hint)
