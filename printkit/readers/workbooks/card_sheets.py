"""Tells a workbook's sheets of cards from those of notes and sums, for `--sheet all`."""

from pathlib import Path

from printkit.base.findings import Findings, Problem
from printkit.base.names import counted, listed
from printkit.base.positions import Position
from printkit.readers.grid import MAX_ROWS, Grid, too_many_rows
from printkit.readers.tables.columns import choose_columns
from printkit.readers.tables.groups import is_named_as_notes
from printkit.readers.tables.header import HeadedTable, find_tables
from printkit.readers.tables.header_words import fold, header_meanings
from printkit.readers.values import is_numeric, share
from printkit.readers.workbooks.sheet import Workbook


def card_sheets(path: Path, book: Workbook, findings: Findings) -> list[Grid]:
    """The visible sheets that hold cards. The note names the others."""
    tables: list[HeadedTable] = []
    rows = 0
    for index, sheet in enumerate(book.sheets):
        if not sheet.is_hidden and not is_named_as_notes(sheet.name):
            grid = book.grid(index)
            if (rows := rows + len(grid.rows) - 1) >= MAX_ROWS:
                raise too_many_rows(path)
            if found := [table for table in find_tables(grid) if table.header]:
                found[0].grid.group = sheet.name
                tables.append(found[0])
    sure = [table for table in tables if _holds_cards(table)]
    grids = [table.grid for table in tables if any(table is t or _is_alike(table, t) for t in sure)]
    if not grids:
        message = f"no sheet of {path.name} looks like a list of cards"
        hint = f"Name one with --sheet NAME. Its sheets are {listed([s.name for s in book.sheets], 30)}."
        raise Problem("no-cards", message, hint, Position(path))
    names = [grid.group for grid in grids]
    message = f"joined {counted(len(names), 'sheet')} of {path.name}: {listed(names, 30)}"
    others = [sheet.name + " (hidden)" * sheet.is_hidden for sheet in book.sheets if sheet.name not in names]
    if others:
        message += f"; passed over, as holding no cards to print: {listed(others, 30)}"
    hint = "To choose the sheets yourself, give each a [[source]] in a deck file."
    findings.notice("other-sheets", message, Position(path), hint if others else None)
    return grids


def _holds_cards(table: HeadedTable) -> bool:
    """Whether it has names under a name's heading and more than sums beside them, or names and rules."""
    columns = choose_columns(table, {}, Findings())
    meanings = header_meanings({column: table.heading(column) for column in table.columns()})
    headed = {key for key, column in columns.keys.items() if key in meanings[column] and table.values(column)}
    if "text" in headed or {"name", "text"} <= columns.keys.keys():
        return True
    if "name" not in headed:
        return {"type", "count"} <= headed and len(columns.fields) > 1 and not table.grid.formula_columns
    others = set(table.columns()) - {columns.keys["name"]}
    is_sums = bool(others) and others <= table.grid.formula_columns
    return not is_sums and share(table.values(columns.keys["name"]), is_numeric) < 0.5


def _is_alike(table: HeadedTable, other: HeadedTable) -> bool:
    own, theirs = ({fold(t.heading(column)) for column in t.columns()} - {""} for t in (table, other))
    return len(own & theirs) * 4 >= len(own | theirs) * 3
