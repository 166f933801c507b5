"""Reads CSV and TSV, with whichever separator and quoting a file has."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path

from printkit.base.files.csv_guard import unguard_cell
from printkit.base.findings import Findings
from printkit.base.names import counted
from printkit.readers.grid import (
    ERROR_VALUE,
    MADE_A_DATE,
    MAX_CELLS,
    MAX_ROWS,
    Grid,
    Row,
    clean,
    too_many_cells,
    too_many_rows,
)
from printkit.readers.tables.dates import note_dates_among_numbers
from printkit.readers.tables.header_words import header_weight
from printkit.readers.tables.separated_text import SeparatedText
from printkit.readers.values import is_image_name, is_numeric, parse_count

_SEPARATORS = {
    ",": "commas",
    ";": "semicolons",
    "\t": "tabs",
    "|": "bars",
    "，": "commas",
    "\0": "one column",
}
_ONE_COLUMN = "\0"  # never in a text file
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 40, 100_000
_OPENING = re.compile(r'(?:```\w*\n)?(?:"?sep=(.)"?[,;\t]*\n)?', re.IGNORECASE)
_WRAPPED_HEADER = re.compile(r'"([^",;\n]+([,;])[^"\n]+)"\n')
_RULE = re.compile(r":?-{2,}:?|```")
_SPOILT = re.compile(
    r"#(?:REF!|NAME\?|N/A|DIV/0!|VALUE!|NUM!|ERROR!)|\d\d?-(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
)
_SPOILT_SIGN = re.compile(r"#[A-Z]|-[ADFJMNOS]")
_EXCEL_TEXT = re.compile(r'="([^"]*)"')


def read_delimited(path: Path, text: str, encoding: str, findings: Findings, *, quoting: bool = True) -> Grid:
    """The grid of `text`. Without `quoting`, every quote in it is part of a cell."""
    opening = _OPENING.match(text)
    assert opening
    separator = opening[1] or _separator(text[opening.end() :][:_SAMPLE_CHARACTERS], path)
    source = SeparatedText(text, separator, opening.end(), quoting)
    if separator == "\t" and quoting and '"' in text and not _tabs_are_quoted(source):
        source = replace(source, has_quoting=False)
    grid = Grid(path, [], f"{encoding}, {_SEPARATORS.get(separator, repr(separator))}", finder=source)
    size = 0
    for row in source.rows():
        size += len(row.cells)
        if size > MAX_CELLS or len(grid.rows) >= MAX_ROWS:
            raise too_many_cells(path) if size > MAX_CELLS else too_many_rows(path)
        grid.rows.append(row)
    if separator in ",;" and '"' in text:
        _split_wrapped_rows(grid, separator, findings)
    grid.rows = [tidy for row in grid.rows if (tidy := _tidied(row, source))]
    if _SPOILT_SIGN.search(text):
        _note_spoilt_cells(grid)
    note_dates_among_numbers(grid)
    if separator != "\t" and '"' in text:
        _warn_of_open_quotes(grid, source, findings)
    return grid


def _split_wrapped_rows(grid: Grid, separator: str, findings: Findings) -> None:
    """A spreadsheet that opens a file with the wrong separator saves its rows as one quoted cell each."""
    width = max(row.width for row in grid.rows[:_SAMPLE_ROWS]) if grid.rows else 0
    wrapped = []
    for index, row in enumerate(grid.rows):
        if row.width == 1 and re.match(rf"[^{separator}]*{separator}\S", row.cells[0]):
            inner = list(islice(SeparatedText(row.cells[0], separator).rows(), 2))
            if len(inner) == 1 and width in (1, inner[0].width):
                grid.rows[index] = inner[0]._replace(number=row.number, offset=row.offset)
                wrapped.append(row)
    if wrapped:
        message = f"{counted(len(wrapped), 'row')} stood in quotes as one cell, and had to be split"
        hint = f"When you open the file in a spreadsheet, choose '{separator}' as its separator."
        findings.warning("wrapped-row", message, grid.position(wrapped[0], 0), hint)


def _tidied(row: Row, source: SeparatedText) -> Row | None:
    """The row with clean cells; None for the rules and fences around a table pasted from Markdown."""
    cells = [
        clean(_unguarded(cell) if source.has_quoting and cell[:1] in "='" else cell) for cell in row.cells
    ]
    is_rule = (source.separator == "|" or cells == ["```"]) and all(map(_RULE.fullmatch, filter(None, cells)))
    if is_rule or not any(cells):
        return None
    return Row(row.number, cells, row.offset, row.width)


def _note_spoilt_cells(grid: Grid) -> None:
    for row in grid.rows:
        for column, cell in enumerate(row.cells):
            if _SPOILT.fullmatch(cell):
                grid.doubts[row.number, column] = ERROR_VALUE if cell[0] == "#" else MADE_A_DATE


def _unguarded(cell: str) -> str:
    """A cell without what kept a spreadsheet from changing it."""
    match = _EXCEL_TEXT.fullmatch(cell)
    return match[1] if match else unguard_cell(cell)


def _separator(sample: str, path: Path) -> str:
    """The one that gives a header of known words, or else the most even rows."""
    if (first := _WRAPPED_HEADER.match(sample)) and sum(map(header_weight, first[1].split(first[2]))) > 3:
        return first[2]
    scores = {}
    for separator in _SEPARATORS:
        rows = list(islice(SeparatedText(sample, separator).rows(), _SAMPLE_ROWS))
        if not rows:
            continue
        weights = [sum(header_weight(cell.strip()) for cell in row.cells[:200]) for row in rows]
        header = rows[weights.index(max(weights))]
        widths = Counter(row.width for row in rows)
        width, even_rows = widths.most_common(1)[0]
        evenness = even_rows / len(rows)
        if separator == _ONE_COLUMN:
            # Commas in a plain list of phrases separate nothing, even where most lines have one.
            scores[separator] = (min(weights[0], 1) * 1.5, 0.6, 1)
        elif width > 1 and all(len(row.cells) == 1 for row in rows):
            # One column, with a separator at the end of every line.
            scores[separator] = (1.5, evenness, width)
        elif max(weights) > 1 and len(header.cells) > 1:
            scores[separator] = (max(weights), evenness, width)
        elif _is_punctuation(rows, separator):
            continue
        elif width > 1 or (separator == "\t" and len(rows[0].cells) > 1):
            is_titled = weights[0] and len(rows[0].cells) == 1 and width > 2 and evenness > 0.7
            # Tabs and semicolons are rarer than commas inside a cell.
            rarity = {"\t": 0.4, ";": 0.1}.get(separator, 0)
            scores[separator] = (1.5 if is_titled else 0, evenness + rarity, width)
    return max(scores, key=scores.__getitem__, default="," if path.suffix.lower() == ".csv" else "\t")


def _is_punctuation(rows: list[Row], separator: str) -> bool:
    """Whether the rows are phrases: after each mark a space, and words that run on or vary in number."""
    later = [cell for row in rows for cell in row.cells[1:]]
    if separator not in ",;，" or not later or (separator != "，" and any(c[:1] != " " for c in later)):
        return False
    cells = [cell.strip() for row in rows for cell in row.cells]
    if any(parse_count(cell) is not None or is_numeric(cell) or is_image_name(cell) for cell in cells):
        return False
    is_ragged = len({row.width for row in rows}) > 1
    return is_ragged or sum(cell.strip()[:1].islower() for cell in later) * 2 > len(later)


def _tabs_are_quoted(source: SeparatedText) -> bool:
    """Whether quotes around a cell are wrapping, as Excel writes them, or typed, as Google Sheets does."""
    fields = [field for row in islice(source.rows(), 5000) for field in source.fields(row.offset)]
    wrapped = [field.text for field in fields if field.is_quoted]
    if fields[0].is_quoted or any(mark in text for text in wrapped for mark in '"\n\t'):
        return True
    bare = [field.text for field in fields if not field.is_quoted]
    if any('"' in text for text in bare):
        return False
    return all("," in text or ";" in text for text in wrapped) or len(wrapped) >= len(bare)


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    lines = cell.split("\n")[1:]
    return (
        width > 1
        and sum(line.count(separator) == width - 1 and f"{separator} " not in line for line in lines) > 1
    )


def _warn_of_open_quotes(grid: Grid, source: SeparatedText, findings: Findings) -> None:
    for row in grid.rows:
        for column, cell in enumerate(row.cells):
            if "\n" in cell and _holds_rows(cell, source.separator, row.width):
                message = "the lines of this cell look like rows, which a quote left open may have swallowed"
                findings.warning(
                    "open-quote", message, grid.position(row, column), "Check its closing quote."
                )
            elif cell[:1] == '"' and cell.count('"') % 2:
                field = next(islice(source.fields(row.offset), column, None), None)
                if field and not field.is_quoted:
                    message = (
                        "this cell opens a quote and does not close it, so it ends at the next separator"
                    )
                    hint = 'Close the quote, and write a quote inside a quoted cell as "".'
                    findings.warning("open-quote", message, grid.position(row, column), hint)
                break
