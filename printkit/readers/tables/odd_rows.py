"""Rows that may be no cards: totals, unticked boxes, headings, and rows longer than their header."""

import re
from collections.abc import Iterable

from printkit.base.findings import Findings
from printkit.base.names import counted
from printkit.readers.grid import Row
from printkit.readers.tables.columns import Columns
from printkit.readers.tables.header import HeadedTable
from printkit.readers.tables.header_words import Match, header_weight, meanings, words_of
from printkit.readers.values import is_numeric, parse_count

_TOTAL = re.compile(
    r"(?:grand |deck |cards? |sub-?)?(?:total[est]?|totaal|sum|gesamt|summe|suma|razem|celkem|somme|yhteensä"
    r"|összesen|toplam|итого|всего|разом|合計|合计|总计|합계)"
    r"(?: (?:cards?|count|qty|copies|in|deck|size|of|number|des?|cartes|cartas|karten|kart|карт))*\W*",
    re.IGNORECASE,
)
_MOST_SUMS = 50
_UNTICKED = frozenset(("", "FALSE", "FALSCH", "FAUX", "FALSO"))


def set_aside_non_cards(table: HeadedTable, findings: Findings) -> None:
    """Take sums and rows of unticked boxes out of the table, and say so."""
    if table.header is None:
        return
    unticked = [row for row in table.rows if _UNTICKED.issuperset(row.cells)]
    if 0 < len(unticked) < len(table.rows):
        table.rows = [row for row in table.rows if not _UNTICKED.issuperset(row.cells)]
        message = f"passed over {counted(len(unticked), 'row')} with nothing but unticked boxes"
        findings.notice("row-skipped", message, table.position(unticked[0], 0))
    cards: list[Row] = []
    section = 0
    labelled = {row.number for row in table.rows if any(map(_TOTAL.fullmatch, row.cells[:4]))}
    candidates = {*sorted(labelled)[-_MOST_SUMS:], *(row.number for row in table.rows[-1:])}
    for row in table.rows:
        column = _sum_column(row, cards, section) if row.number in candidates else None
        if column is None:
            cards.append(row)
            continue
        section = len(cards)
        message = f"row {row.number} adds up the rows above it, so it is not a card"
        hint = "If it is one, give it a text, or move it above the others."
        findings.warning("row-skipped", message, table.position(row, column), hint)
    table.rows = cards


def set_aside_unwritten_cards(tables: Iterable[tuple[HeadedTable, Columns]], findings: Findings) -> None:
    """Take out the rows that were laid out for cards still to be written: no name, text or count."""
    places = []
    for table, columns in tables:
        if {"name", "text"} <= columns.keys.keys():
            own = [column for key, column in columns.keys.items() if key != "type"]
            width = len(table.columns())
            blank = {
                r.number: r for r in table.rows if not any(map(r.cell, own)) and len(r.filled) * 2 <= width
            }
            places += [table.position(row, columns.keys["name"]) for row in blank.values()]
            table.rows = [row for row in table.rows if row.number not in blank]
    if places:
        message = f"passed over {counted(len(places), 'row')} with no name and no text"
        findings.notice("row-skipped", message, places[0])


def _sum_column(row: Row, above: list[Row], section: int) -> int | None:
    """The column in which `row`, labelled Total or not at all, is the sum of its section or the table."""
    if len(above) < 2:
        return None
    labels = [cell for cell in row.filled if not is_numeric(cell)]
    if len(labels) > 1 or not all(map(is_total, labels)):
        return None
    if not labels and (len(above) < 3 or len(row.filled) >= min(len(other.filled) for other in above)):
        return None
    for column, cell in enumerate(row.cells):
        total = parse_count(cell)
        for rows in (above[section:], above) if total else ():
            numbers = [parse_count(other.cell(column)) for other in rows]
            plain = sum(filter(None, numbers))
            if total in (plain, plain + numbers.count(None)):
                return column
    return None


def is_total(cell: str) -> bool:
    return 0 < len(cell) < 25 and _TOTAL.fullmatch(cell) is not None


def mend_long_rows(table: HeadedTable, findings: Findings) -> None:
    """Warn of rows with more cells than the header. A last column of text gets its commas back."""
    if table.header is None or table.grid.finder is None:
        return
    width = table.header.width or len(table.header.cells)
    last = meanings(table.header.cell(width - 1))
    separator = table.grid.finder.separator
    is_text = separator in ",;" and max(last.get("text", 0), last.get("flavor", 0)) >= Match.LOOSE
    for row in table.rows:
        if len(row.cells) > width and any(row.cells[width:]):
            message = f"row {row.number} has {len(row.cells)} cells and the header has {width}"
            place = table.position(row, width)
            if is_text:
                row.cells[width - 1 :] = [table.grid.finder.rest(row, width - 1)]
                message += f", so the rest was read as part of {table.title(width - 1)}"
            else:
                message += ", so its values may be in the wrong columns"
            hint = (
                "Remove the stray tab."
                if separator == "\t"
                else f"Put quotes around a cell with a '{separator}'."
            )
            findings.warning("long-row", message, place, hint)


def warn_of_headings(table: HeadedTable, columns: Columns, findings: Findings) -> None:
    """Warn where a row with one cell, or a 'Total' that adds nothing up, stands among full rows."""
    count = columns.keys.get("count")
    lone = [row for row in table.rows if len(row.filled) == 1 and not is_numeric(row.filled[0])]
    full = sum(len(row.filled) > 2 for row in table.rows)
    is_full = full >= len(lone) and full > (len(table.rows) - len(lone)) / 2
    totals = [
        row for row in table.rows[-1:] if is_total(row.filled[0]) and all(map(is_numeric, row.filled[1:]))
    ]
    for row in (lone if is_full else []) + totals:
        if count is None or parse_count(row.cell(count)) != 0:
            message = f"row {row.number} looks like a heading or a note, and was read as a card"
            hint = "If it is not one, delete the row or give it a count of 0."
            findings.warning("odd-row", message, table.position(row, row.cells.index(row.filled[0])), hint)


def warn_of_leftovers(table: HeadedTable, columns: Columns, findings: Findings) -> None:
    """Warn of rows that hold only a row number, or sums beside the table, where other cards have names."""
    keys = [column for key, column in columns.keys.items() if key != "id"]
    bare = [row for row in table.rows if not any(map(row.cell, keys))] if "name" in columns.keys else []
    if 0 < len(bare) < len(table.rows):
        more = f", like {counted(len(bare) - 1, 'other')}," if bare[1:] else ""
        message = f"row {bare[0].number}{more} has no name, type, count or text, and was read as a card"
        hint = "If it is not one, delete the row or give it a count of 0."
        findings.warning("odd-row", message, table.position(bare[0], columns.keys["name"]), hint)


def warn_of_lone_header(table: HeadedTable, findings: Findings) -> None:
    """Above a plain list of names, 'Hero' could be the header or the first card."""
    cells = table.header.filled if table.header else []
    if (
        len(cells) == 1
        and header_weight(cells[0]) < 2
        and words_of(cells[0])[:1] not in (["card"], ["cards"])
    ):
        message = f"'{cells[0]}' was taken for the header, and not for a card"
        hint = "If it is a card, put the line Name above it."
        findings.warning("row-skipped", message, table.top_of(table.columns()[0]), hint)
