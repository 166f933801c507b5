"""Reads a Markdown table that has a card in each row."""

from collections.abc import Sequence

from printkit.readers.records.markdown_entries import is_known_label, table_pairs
from printkit.readers.records.record_table import CardRecord, RecordCell
from printkit.readers.tables.header_words import Match, fold
from printkit.readers.tables.odd_rows import is_total


def row_records(rows: Sequence[Sequence[RecordCell]], group: str) -> list[CardRecord]:
    records = []
    for row in rows[1:]:
        record = CardRecord(row[0].start, group)
        for heading, cell in zip(rows[0], row, strict=True):
            record.put(" ".join(heading.text.split()) or ("More" if record.cells else "Card"), cell)
        if record.cells and not is_total(next(iter(record.cells.values())).text):
            records.append(record)
    return records


def table_cards(rows: Sequence[Sequence[RecordCell]], group: str) -> list[CardRecord]:
    """The rows of a table that has a column of names or of rules text; else none."""
    if len(rows[0]) == 2:
        labels = [label.text for label, _ in table_pairs(rows)]
        is_headed = all(is_known_label(cell.text) for cell in rows[0]) and fold(rows[0][1].text) != "value"
        if not is_headed and sum(map(is_known_label, labels)) * 2 >= len(labels):
            return []
    if fold(rows[0][0].text) in (
        "term",
        "keyword",
        "phase",
        "step",
        "symbol",
        "icon",
        "field",
        "version",
        "date",
    ):
        return []
    records = row_records(rows, group)
    has_names = any(record.has("name") for record in records)
    has_texts = len(records) > 1 and any(record.has("text", Match.LOOSE) for record in records)
    return records if has_names or has_texts else []
