"""Finds the header in a grid, and the rows that belong to it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from printkit.base.positions import Position
from printkit.readers.grid import MAX_COLUMNS, Grid, Row, column_letters, too_many_cells
from printkit.readers.tables.header_words import Match, fold, header_weight, meanings
from printkit.readers.values import is_image_name, is_numeric, is_prose, mean_length, share

_HEADER_WITHIN = 30
_SAMPLE = 200


@dataclass
class HeadedTable:
    grid: Grid
    header: Row | None
    rows: list[Row]
    above: list[Row] = field(default_factory=list)
    """The titles and notes above the header."""
    repeats: list[Row] = field(default_factory=list)
    """The header again, further down."""
    has_subheadings: bool = False
    is_records: bool = False
    """Whether it was made from entries that name their keys, as JSON's do, so that every row is a card."""

    def columns(self) -> list[int]:
        """Those that have a heading or a value."""
        rows = [self.header, *self.rows] if self.header else self.rows
        return sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})

    def heading(self, column: int) -> str:
        return self.header.cell(column) if self.header else ""

    def title(self, column: int) -> str:
        """What to call a column in a message, and in --map."""
        return " ".join(self.heading(column).split()) or column_letters(column)

    def values(self, column: int) -> list[str]:
        return [cell for row in self.rows if (cell := row.cell(column))]

    def position(self, row: Row, column: int, words: str | None = None, occurrence: int = 0) -> Position:
        heading = self.title(column) if self.heading(column) and row is not self.header else ""
        return self.grid.position(row, column, heading, words, occurrence)

    def top_of(self, column: int) -> Position:
        return self.position(self.header or self.rows[0], column)


def find_tables(grid: Grid, named: Collection[str] = ()) -> list[HeadedTable]:
    """The tables of a grid: one, unless others stand below it. `named` are columns that the user named."""
    if any(len(row.cells) > MAX_COLUMNS and len(row.filled) > MAX_COLUMNS for row in grid.rows):
        raise too_many_cells(grid.file)
    if _has_cards_in_columns(grid):
        grid = grid.turned()
    rows = grid.rows
    if not rows:
        return []
    top = _known_header(rows, {fold(name) for name in named if not is_numeric(name)})
    if top is None:
        top = _likely_header(rows, is_told=bool(named))
    if top is None:
        return [HeadedTable(grid, None, rows)]
    tables = [HeadedTable(grid, rows[top], [], rows[:top])]
    headings = _headings(rows[top])
    if joined := _with_subheadings(rows[top], rows[top + 1 : top + _SAMPLE]):
        tables[0].header, tables[0].has_subheadings = joined, True
    for index in range(top + 1 + tables[0].has_subheadings, len(rows)):
        row, table = rows[index], tables[-1]
        if len(headings) > 1 and row.filled[0].casefold() == headings[0] and _headings(row) == headings:
            table.repeats.append(row)
        elif _follows_gap(rows, index) and _heads_another_table(row):
            titles = [table.rows.pop()] if table.rows and _is_title_of(table.rows[-1], row) else []
            tables.append(HeadedTable(grid, row, [], titles))
            headings = _headings(row)
        else:
            table.rows.append(row)
    return [table for table in tables if table.rows]


def has_known_header(grid: Grid) -> bool:
    return _known_header(grid.rows, set()) is not None or _has_cards_in_columns(grid)


def _with_subheadings(header: Row, below: list[Row]) -> Row | None:
    """One header from two rows, where 'Cost' spans the columns 'Gold' and 'Wood' of the second."""
    if len(below) < 2 or below[0].number != header.number + 1:
        return None
    own = {c: cell for c, cell in enumerate(below[0].cells) if cell and cell != header.cell(c)}
    named = [c for c, cell in enumerate(header.cells) if "name" in _keys([cell])]
    if not named or named[0] in own or all(map(header.cell, own)):
        return None
    if any(
        is_numeric(cell) or is_prose(cell) or cell in _column_below(c, below[1:]) for c, cell in own.items()
    ):
        return None
    if not any(share(_column_below(column, below[1:]), is_numeric) > 0.8 for column in own):
        return None
    cells, group = [], ""
    for column in range(max(len(header.cells), max(own) + 1)):
        group = header.cell(column) or (group if column - 1 in own else "")
        cells.append(f"{group} {own[column]}".strip() if column in own else header.cell(column))
    return header._replace(cells=cells, width=max(header.width, len(cells)))


def _headings(row: Row) -> list[str]:
    return [cell.casefold() for cell in row.filled]


def _keys(cells: list[str]) -> set[str]:
    short = (cell for cell in cells if len(cell) < 40)
    return {key for cell in short for key, match in meanings(cell).items() if match >= Match.USUAL}


def _has_cards_in_columns(grid: Grid) -> bool:
    rows = grid.rows
    if not 2 < len(rows) < 60 or rows[-1].number > _SAMPLE or max(len(row.filled) for row in rows) < 3:
        return False
    down = _keys([row.filled[0] for row in rows if len(row.filled) > 1])
    return len(down) > 2 and "name" in down and all(len(_keys(row.filled[:50])) < 2 for row in rows)


def _follows_gap(rows: list[Row], index: int) -> bool:
    return rows[index].number > rows[index - 1].number + 1 or len(rows[index - 1].filled) == 1


def _is_title_of(row: Row, header: Row) -> bool:
    return len(row.filled) == 1 and len(header.filled) > 2 and row.number == header.number - 1


def _heads_another_table(row: Row) -> bool:
    cells = row.filled
    if len(cells) < 2 or any(map(is_numeric, cells)):
        return False
    keys = _keys(cells)
    return "name" in keys and len(keys) > 1 and share(cells, header_weight) >= 0.5


def _known_header(rows: list[Row], named: set[str]) -> int | None:
    """The row with the most known headers. A card can be called Title, so one may not be enough."""
    best, best_score = None, (0, 0)
    first_full = _first_full(rows)
    for index, row in enumerate(rows[:_HEADER_WITHIN]):
        below = rows[index + 1 : index + _SAMPLE]
        weights = {}
        for column, cell in enumerate(row.cells):
            weight = 3 if cell and fold(" ".join(cell.split())) in named else header_weight(cell)
            if weight and not _recurs(row, column, below):
                weights[cell.casefold()] = weight
        numbers = _numbers_above_numbers(row, below)
        score = sum(weights.values()) - numbers
        has_prose = any(map(is_prose, row.filled))
        if index > first_full and (has_prose or len(weights) < 2 or "name" not in _keys(row.filled)):
            score = score if len(weights) > 2 or 3 in weights.values() else 0
        is_lone_title = index < first_full and len(row.filled) == 1
        is_card = score < 2 and (numbers or has_prose)
        if score > 0 and not is_lone_title and not is_card and (score, len(row.filled)) > best_score:
            best, best_score = index, (score, len(row.filled))
            if index >= first_full and score > 3 and "name" in _keys(row.filled) and len(row.filled) > 2:
                break
    return best


def _first_full(rows: list[Row]) -> int:
    """The first row that is more than a title."""
    widths = Counter(len(row.filled) for row in rows[:_SAMPLE])
    usual = max(widths, key=lambda width: (widths[width], width), default=0)
    enough = max(min(usual, 2), (usual + 1) // 2 + (usual > 2))
    return next((index for index, row in enumerate(rows) if len(row.filled) >= enough), 0)


def _recurs(row: Row, column: int, below: list[Row]) -> bool:
    """Whether a cell is a common value of its column, apart from in copies of its whole row."""
    same = sum(other.cell(column) == row.cells[column] and other.cells != row.cells for other in below)
    return same > 1 and meanings(row.cells[column]).get("name") != Match.EXACT


def _column_below(column: int, below: list[Row]) -> list[str]:
    return [cell for row in below if (cell := row.cell(column))]


def _numbers_above_numbers(row: Row, below: list[Row]) -> int:
    numeric = (column for column, cell in enumerate(row.cells) if is_numeric(cell))
    return min(2, sum(share(_column_below(column, below), is_numeric) > 0.5 for column in numeric))


def _likely_header(rows: list[Row], is_told: bool) -> int | None:
    """The first full row, if it is words above numbers or short labels above sentences."""
    index = _first_full(rows)
    row, below = rows[index], rows[index + 1 : index + _SAMPLE]
    cells = row.filled
    if not below or len(set(cells)) < len(cells) or _numbers_above_numbers(row, below):
        return None
    if any(is_prose(cell) or is_image_name(cell) for cell in cells):
        return None
    columns = [(cell, _column_below(column, below)) for column, cell in enumerate(row.cells) if cell]
    if any(cell in values for cell, values in columns):
        return None
    if any(share(values, lambda v: is_numeric(v) or is_image_name(v)) > 0.8 for _, values in columns):
        return index
    # If the user names columns by their letters, a doubtful first row is taken for a card.
    is_label = any(mean_length(values) > max(20, 3 * len(cell)) for cell, values in columns)
    return index if is_label and len(cells) > 1 and not is_told else None
