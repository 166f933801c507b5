"""Turns the rows of a grid into cards, and says how it read them."""

import re
from dataclasses import dataclass, field
from typing import Any

from printkit.base.findings import Findings
from printkit.base.names import counted, listed
from printkit.base.positions import KeyPath, Position
from printkit.base.sources import CardList, ReadOptions
from printkit.readers.entries import Entry, card_list
from printkit.readers.grid import Grid, Row
from printkit.readers.tables.columns import Columns, choose_columns
from printkit.readers.tables.counts import copies_and_name
from printkit.readers.tables.header import Table, find_tables
from printkit.readers.tables.odd_rows import (
    mend_long_rows,
    set_aside_non_cards,
    warn_of_headings,
    warn_of_leftovers,
    warn_of_lone_header,
)
from printkit.readers.tables.vocabulary import CONTENT_KEYS, FIELD_PREFIX, SETTING_KEYS
from printkit.readers.values import is_address, number_or_text, parse_count

_WORKING_NOTES = re.compile(
    r"(?:(?:design(?:er)?s?|dev|playtest(?:ing)?|balance|internal|art|image)_(?:s_)?"
    r"(?:notes?|comments?|prompt|brief|description|ideas?|status))|to_?do|changelog"
)
_OUR_MARKUP = re.compile(
    r"\*\*\w[^*\n]*\*\*|(?<![\w*])\*\w[^*\n]*\*(?![\w*])|\[\[\w[^\]\n]*\]\]|\{(?:icon:|card\.)"
)
_OTHER_MARKUP = re.compile(r"\\n|</?(?:br|b|i|em|strong) ?/?>|\{\{\w+\}\}", re.IGNORECASE)
_MARKUP_SIGN = re.compile(r"[*\[{\\<]")
_NO_IMAGE = frozenset(("-", "–", "—", "n/a", "none", "?", "tbd", "todo"))


@dataclass
class TableCards:
    entries: list[Entry] = field(default_factory=list)
    fields: dict[str, dict[str, Any]] = field(default_factory=dict)
    """As [fields.NAME] tables: each column's heading, and whether it is printed."""


@dataclass(frozen=True, slots=True)
class _RowLocator:
    table: Table
    columns: Columns
    row: Row

    def locate(self, path: KeyPath, words: str | None, occurrence: int) -> Position:
        keys, fields = self.columns.keys, self.columns.fields
        key = str(path[0]) if path else "name"
        column = fields.get(str(path[1])) if key == "fields" and path[1:] else keys.get(key, fields.get(key))
        if column is None:
            return self.table.position(self.row, keys.get("name", 0))
        return self.table.position(self.row, column, words, occurrence)


def grid_as_list(grid: Grid, options: ReadOptions, findings: Findings) -> CardList:
    cards = read_cards(grid, options, findings)
    result = card_list(grid.file, cards.entries, markup=options.markup)
    result.data["fields"] = cards.fields
    return result


def read_cards(
    grid: Grid, options: ReadOptions, findings: Findings, hide: tuple[str, ...] = ()
) -> TableCards:
    """A card for each row. The fields in `hide` are kept, and not printed."""
    cards = TableCards()
    for table in find_tables(grid, [name for name in options.columns.values() if name]):
        doubts = Findings()
        mend_long_rows(table, doubts)
        set_aside_non_cards(table, doubts)
        columns = choose_columns(table, options.columns, doubts)
        warn_of_headings(table, columns, doubts)
        warn_of_leftovers(table, columns, doubts)
        if not options.columns:
            warn_of_lone_header(table, doubts)
        read = [_card(table, columns, row, doubts) for row in table.rows]
        if "count" not in {*columns.keys, *options.columns}:
            _take_copies_from_names(table, read, doubts)
        rows = zip(read, table.rows, strict=True)
        cards.entries += [Entry(card, _RowLocator(table, columns, row)) for card, row in rows]
        specs = {key: _field_spec(table, key, column, hide) for key, column in columns.fields.items()}
        cards.fields |= {key: spec for key, spec in specs.items() if spec}
        hidden = [table.title(columns.fields[key]) for key, spec in specs.items() if "show" in spec]
        _explain(table, columns, hidden, findings)
        findings.extend(doubts)
        _warn_of_doubtful_cells(table, findings)
        if not options.markup:
            _mention_markup(table, columns, findings)
    return cards


def _card(table: Table, columns: Columns, row: Row, findings: Findings) -> dict[str, Any]:
    card: dict[str, Any] = {"name": ""}
    card |= {key: cell for key, column in columns.keys.items() if (cell := row.cell(column))}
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
    if fields := {key: number_or_text(cell) for key, c in columns.fields.items() if (cell := row.cell(c))}:
        card["fields"] = fields
    return card


def _take_copies_from_names(table: Table, cards: list[dict[str, Any]], findings: Findings) -> None:
    """Only where every name starts with a count: a single '2x Damage' is a name."""
    lines = [line for card in cards if (line := copies_and_name(card["name"]))]
    if len(lines) == len(cards) > 1:
        message = f"took the copies from the start of each name, as in '{cards[0]['name']}'"
        findings.notice(
            "list-read", message, Position(table.grid.file), "--map count= keeps the names whole."
        )
        for card, line in zip(cards, lines, strict=True):
            card["count"], card["name"] = line


def _field_spec(table: Table, key: str, column: int, hide: tuple[str, ...]) -> dict[str, Any]:
    heading, cells = table.heading(column), table.values(column)
    spec: dict[str, Any] = {}
    is_own_label = heading.lower() != heading or heading.replace(" ", "_") != key
    if heading and is_own_label and not heading.startswith(FIELD_PREFIX):
        spec["label"] = table.title(column).replace("_", " ")
    if not heading:
        spec["label"] = table.title(column)
    is_machinery = heading.startswith("@") or (bool(cells) and all(map(is_address, cells))) or key in hide
    is_hidden = any(column in hidden for hidden in table.grid.hidden_columns)
    if is_machinery or is_hidden or _is_scribble(table, column, cells) or _WORKING_NOTES.fullmatch(key):
        spec["show"] = False
    return spec


def _is_scribble(table: Table, column: int, cells: list[str]) -> bool:
    """Whether a column that was left without a heading holds side notes, or just numbers the rows."""
    if table.header is None or table.heading(column):
        return False
    if table.grid.finder and column >= table.header.width:
        return False  # what spilled out of a row may be the end of a card's text
    is_index = column == 0 and cells in ([str(n + first) for n in range(len(cells))] for first in (0, 1))
    return is_index or len(cells) * 4 < len(table.rows)


def _explain(table: Table, columns: Columns, hidden: list[str], findings: Findings) -> None:
    grid, header = table.grid, table.header
    form = f"{grid.form}, " + (f"header in row {header.number}" if header else "no header")
    if header and table.has_subheadings:
        form += f" and row {header.number + 1}"
    if table.repeats:
        form += f" and {counted(len(table.repeats), 'time')} more"
    keys = [key for key in (*CONTENT_KEYS, *SETTING_KEYS) if key in columns.keys]
    parts = [", ".join(f"{key} = {table.title(columns.keys[key])}" for key in keys)] if keys else []
    if shown := [table.title(c) for c in columns.fields.values() if table.title(c) not in hidden]:
        parts.append(f"fields: {listed(shown, 8)}")
    if hidden:
        parts.append(f"kept but not printed: {listed(hidden, 8)}")
    findings.notice("list-read", f"read {grid.file.name} ({form}): {'; '.join(parts)}", Position(grid.file))
    if header and table.above:
        first = table.above[0]
        message = f"passed over {counted(len(table.above), 'row')} above the header: {first.filled[0][:40]}"
        if any(len(row.filled) >= max(3, len(header.filled)) for row in table.above):
            hint = "If those are cards, move the header above them."
            findings.warning("row-skipped", message, table.position(first, 0), hint)
        else:
            findings.notice("row-skipped", message, table.position(first, 0))


def _warn_of_doubtful_cells(table: Table, findings: Findings) -> None:
    """One warning for each kind of doubt in each column."""
    rows = {row.number: row for row in table.rows}
    kinds: dict[tuple[int, tuple[str, str]], list[Row]] = {}
    for (number, column), doubt in table.grid.doubts.items():
        if number in rows:
            kinds.setdefault((column, doubt), []).append(rows[number])
    for (column, (message, hint)), found in kinds.items():
        more = f" (and {len(found) - 1:,} more in this column)" if found[1:] else ""
        findings.warning("doubtful-cell", message + more, table.position(found[0], column), hint)


def _mention_markup(table: Table, columns: Columns, findings: Findings) -> None:
    advice = {
        _OUR_MARKUP: "For bold, icons and references, add --markup.",
        _OTHER_MARKUP: "Break lines inside the cell; with --markup, write **bold** and {icon:heart}.",
    }
    printed = [columns.keys[key] for key in ("text", "flavor") if key in columns.keys]
    for pattern, hint in advice.items():
        for column in (*printed, *columns.fields.values()):
            if _MARKUP_SIGN.search(cells := "\0".join(table.values(column))) and pattern.search(cells):
                for row in table.rows:
                    if match := pattern.search(row.cell(column)):
                        message = (
                            f"'{match[0][:40]}' in row {row.number} looks like markup, and prints as typed"
                        )
                        findings.notice("unread-markup", message, table.position(row, column, match[0]), hint)
                        return
