"""Finds the columns that the user names with --map."""

import re
from collections.abc import Mapping, Sequence

from printkit.base.findings import Problem
from printkit.base.names import did_you_mean, listed
from printkit.base.positions import Position
from printkit.readers.grid import column_number
from printkit.readers.tables.header import HeadedTable
from printkit.readers.tables.header_words import field_key, fold


def map_flag(key: str, column: str) -> str:
    return f"--map {key}={column}" if re.fullmatch(r"[\w.-]*", column) else f'--map "{key}={column}"'


def find_column(table: HeadedTable, key: str, wanted: str) -> int:
    """The column with that heading, else that letter or number."""
    if (column := _column(table, wanted)) is not None:
        return column
    names = [table.title(column) for column in table.columns()]
    hint = did_you_mean(wanted, names) or f"Its columns are {listed(names, 30)}."
    message = f"{table.grid.file.name} has no column '{wanted}' to use as {key}"
    raise Problem("unknown-column", message, hint, Position(table.grid.file))


def maps_for(tables: Sequence[HeadedTable], mapped: Mapping[str, str]) -> list[dict[str, str]]:
    """The part of `mapped` for each table: a column that only some of them have is no mistake."""
    maps = [dict(mapped) for _ in tables]
    for key, wanted in mapped.items():
        lacking = [own for own, table in zip(maps, tables, strict=True) if _column(table, wanted) is None]
        for own in lacking if wanted and len(lacking) < len(tables) else ():
            del own[key]
    return maps


def _column(table: HeadedTable, wanted: str) -> int | None:
    titles = {column: table.title(column) for column in table.columns()}
    for same in (str, fold, lambda text: field_key(fold(text))):
        for column, title in titles.items():
            if table.heading(column) and same(title) == same(wanted):
                return column
    if re.fullmatch("[A-Za-z]{1,2}", wanted) and column_number(wanted) in titles:
        return column_number(wanted)
    if re.fullmatch("[0-9]{1,4}", wanted) and int(wanted) - 1 in titles:
        return int(wanted) - 1
    return None
