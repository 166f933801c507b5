"""Makes the [fields.NAME] tables of a list: each column's label, and what is done with it."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from printkit.base.bundled.icon_set import icon_hint, icon_named
from printkit.base.colors import color_code
from printkit.base.findings import Findings, Problem
from printkit.base.names import did_you_mean, listed
from printkit.base.positions import Position
from printkit.base.sources import ReadOptions
from printkit.readers.tables.columns import Columns
from printkit.readers.tables.header import HeadedTable
from printkit.readers.tables.header_words import CONTENT_KEYS, FIELD_PREFIX, SETTING_KEYS, field_key, fold
from printkit.readers.tables.roles import FieldColumn, role_of

_RESERVED = (*CONTENT_KEYS, *SETTING_KEYS)
Specs = dict[str, dict[str, Any]]


class ReadTable(NamedTuple):
    table: HeadedTable
    columns: Columns


def field_specs(
    tables: Sequence[ReadTable], options: ReadOptions, findings: Findings, unprinted: Iterable[str] = ()
) -> Specs:
    """A field is judged once, by its cells in all the tables. Those in `unprinted` are still exported."""
    gathered, specs = _gather(tables)
    shown, hidden = (
        _named(typed, tables, flag) for typed, flag in ((options.show, "show"), (options.hide, "hide"))
    )
    translations = _translations(tables)
    for key, column in gathered.items():
        if key in translations and key not in shown:
            specs[key] |= {"role": "working", **translations[key]}
            continue
        role = role_of(column)
        if key in options.columns and role == "working" and not column.is_aside:
            role = ""  # a column that the user has named as a field is wanted
        if key in options.columns and key in ("color", "colour") and not role and column.mostly(color_code):
            specs[key] |= {"role": "color", "show": True}
        elif role in ("color", "icon") and any(spec.get("role") == role for spec in specs.values()):
            role = "working"
        if key in hidden:
            specs[key] = {**specs[key], "role": "working"}
            specs[key].pop("show", None)
        elif key in shown:
            continue
        elif key in unprinted:
            specs[key]["show"] = False
        elif role:
            specs[key]["role"] = role
            if role == "icon":
                _warn_of_unknown_icons(key, tables, findings)
    return {key: spec for key, spec in specs.items() if spec}


def _translations(tables: Sequence[ReadTable]) -> Specs:
    specs: Specs = {}
    for _, columns in tables:
        keys = {
            column: f"fields.{key}" if key in _RESERVED else key for key, column in columns.fields.items()
        }
        keys |= {column: key for key, column in columns.keys.items()}
        for key, column in columns.fields.items():
            if (of := columns.translations.get(column)) and of.column in keys:
                specs[key] = {"translates": keys[of.column], "language": of.language}
    return specs


def _gather(tables: Sequence[ReadTable]) -> tuple[dict[str, FieldColumn], Specs]:
    gathered: dict[str, FieldColumn] = {}
    specs: Specs = {}
    has_text = any("text" in c.keys and table.values(c.keys["text"]) for table, c in tables)
    for table, columns in tables:
        name = columns.keys.get("name")
        for key, index in columns.fields.items():
            heading, cells = table.heading(index), table.values(index)
            column = gathered.setdefault(
                key, FieldColumn(heading.removeprefix(FIELD_PREFIX), is_beside_text=has_text)
            )
            column.cells += cells
            column.cards += len(table.rows)
            column.names += ["" if name is None else row.cell(name) for row in table.rows if row.cell(index)]
            column.has_formulas |= index in table.grid.formula_columns
            column.is_aside |= any(index in hidden for hidden in table.grid.hidden_columns)
            column.is_aside |= _is_scribble(table, index, cells)
            is_own_label = heading.lower() != heading or heading.replace(" ", "_") != key
            has_label = not heading or (is_own_label and not heading.startswith(FIELD_PREFIX))
            specs.setdefault(key, {"label": _label(table.title(index))} if has_label else {})
    return gathered, specs


def _label(heading: str) -> str:
    """'Hit_points' gives 'Hit points', and 'shieldStrength' 'Shield strength'."""
    if re.fullmatch(r"[A-Za-z][a-z]+(?:[A-Z][a-z]+)+", heading):
        return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).capitalize()
    return heading.replace("_", " ")


def _is_scribble(table: HeadedTable, column: int, cells: list[str]) -> bool:
    """Whether a column that was left without a heading holds side notes, or just numbers the rows."""
    if table.header is None or table.heading(column):
        return False
    if table.grid.finder and column >= table.header.width:
        return False  # what spilled out of a row may be the end of a card's text
    is_index = column == 0 and cells in ([str(n + first) for n in range(len(cells))] for first in (0, 1))
    return is_index or len(cells) * 4 < len(table.rows) or (len(cells) > 5 and len(set(cells)) == 1)


def _named(typed: Sequence[str], tables: Sequence[ReadTable], flag: str) -> set[str]:
    """The fields that --show or --hide names, by heading or key; several may be joined by commas."""
    fields: dict[str, set[str]] = {}
    others: set[str] = set()
    for table, columns in tables if typed else ():
        others.update(_loose(table.title(column)) for column in table.columns())
        for key, column in columns.fields.items():
            for name in (key, table.title(column), "all"):
                fields.setdefault(_loose(name), set()).add(key)
    named: set[str] = set()
    for whole in typed:
        for name in [whole] if _loose(whole) in fields else whole.split(","):
            named |= fields.get(_loose(name), set())
            if _loose(name) not in {*fields, "all"} and (
                _loose(name) not in others or _is_key(name, tables, flag)
            ):
                raise _no_such_field(name.strip(), tables, flag)
    return named


def _is_key(name: str, tables: Sequence[ReadTable], flag: str) -> bool:
    titles = (table.title(column) for table, columns in tables for column in columns.keys.values())
    return flag == "hide" and _loose(name) in map(_loose, titles)


def _no_such_field(name: str, tables: Sequence[ReadTable], flag: str) -> Problem:
    file = tables[0].table.grid.file
    for table, columns in tables:
        for key, column in columns.keys.items():
            if _loose(table.title(column)) == _loose(name):
                message = f"the column {name} is the cards' {key}, so it cannot be hidden"
                return Problem(
                    "unknown-column", message, f"Make it a field too, with --map {key}=.", Position(file)
                )
    titles = list(
        dict.fromkeys(t.title(column) for t, columns in tables for column in columns.fields.values())
    )
    hint = did_you_mean(name, titles) or (f"Its fields are {listed(titles, 30)}." if titles else None)
    return Problem("unknown-column", f"{file.name} has no column '{name}' to {flag}", hint, Position(file))


def _loose(name: str) -> str:
    return field_key(fold(name.strip()))


def _warn_of_unknown_icons(key: str, tables: Sequence[ReadTable], findings: Findings) -> None:
    unknown = [
        (table, row, column)
        for table, columns in tables
        if (column := columns.fields.get(key)) is not None
        for row in table.rows
        if row.cell(column) and not icon_named(row.cell(column))
    ]
    if unknown:
        names = list(dict.fromkeys(row.cell(column) for _, row, column in unknown))
        table, row, column = unknown[0]
        message = f"there is no icon called {listed(names, last='or')}; such cards have no art"
        findings.warning("unknown-icon", message, table.position(row, column), icon_hint(names[0]))
