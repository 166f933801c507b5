"""The note that says how a list was read."""

from collections.abc import Sequence

from printkit.base.findings import Findings
from printkit.base.names import counted, listed
from printkit.base.positions import Position
from printkit.readers.tables.field_specs import ReadTable, Specs
from printkit.readers.tables.header import HeadedTable
from printkit.readers.tables.header_words import CONTENT_KEYS, SETTING_KEYS

_FIELD_LISTS = {
    "": "fields: {}",
    "color": "{} colours the cards",
    "icon": "{} names the icon that is their art",
    "working": "kept but not printed: {}",
    "translation": "translations, for --language: {}",
}
_OVERRULE = (
    "To print such a column as it is, add --show COLUMN; to keep another from the players, --hide COLUMN."
)


def explain(tables: Sequence[ReadTable], specs: Specs, findings: Findings) -> None:
    """One note for each way in which columns were matched to keys."""
    alike: dict[str, list[ReadTable]] = {}
    for table, columns in tables:
        keys = [key for key in (*CONTENT_KEYS, *SETTING_KEYS) if key in columns.keys]
        matched = ", ".join(f"{key} = {table.title(columns.keys[key])}" for key in keys)
        alike.setdefault(matched, []).append(ReadTable(table, columns))
    for matched, group in alike.items():
        titles: dict[str, dict[str, None]] = {role: {} for role in _FIELD_LISTS}
        for table, columns in group:
            for key, column in columns.fields.items():
                spec = specs.get(key, {})
                role = spec.get("role", "" if spec.get("show", True) else "working")
                titles["translation" if "translates" in spec else role][table.title(column)] = None
        lists = [
            _FIELD_LISTS[role].format(listed(list(own), 30 if role else 8))
            for role, own in titles.items()
            if own
        ]
        file = group[0].table.grid.file
        form = listed(list(dict.fromkeys(_form(table) for table, _ in group)), 2)
        hint = _OVERRULE if any(own for role, own in titles.items() if role) else None
        message = f"read {file.name} ({form}): {'; '.join(filter(None, (matched, *lists)))}"
        findings.notice("list-read", message, Position(file), hint)
    for table, _ in tables:
        _mention_rows_above(table, findings)


def _form(table: HeadedTable) -> str:
    if table.is_records:
        return table.grid.form
    header = table.header
    form = f"{table.grid.form}, " + (f"header in row {header.number}" if header else "no header")
    if header and table.has_subheadings:
        form += f" and row {header.number + 1}"
    if table.repeats:
        form += f" and {counted(len(table.repeats), 'time')} more"
    return form


def _mention_rows_above(table: HeadedTable, findings: Findings) -> None:
    if table.header and table.above:
        first = table.above[0]
        message = f"passed over {counted(len(table.above), 'row')} above the header: {first.filled[0][:40]}"
        if any(len(row.filled) >= max(3, len(table.header.filled)) for row in table.above):
            hint = "If those are cards, move the header above them."
            findings.warning("row-skipped", message, table.position(first, 0), hint)
        else:
            findings.notice("row-skipped", message, table.position(first, 0))
