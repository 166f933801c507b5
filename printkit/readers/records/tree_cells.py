"""Turns one entry of a JSON or YAML list into cells."""

from collections.abc import Iterator

from printkit.base.richtext import Span
from printkit.readers.grid import DataCell, clean, styled
from printkit.readers.records.record_table import CardRecord, RecordCell, heading_means
from printkit.readers.records.tree import Items, Node, Pairs, TreeScalar
from printkit.readers.tables.header_words import Match, field_key, meanings
from printkit.readers.values import is_prose, number_or_text

# Keys that only wrap a card's other keys.
_WRAPPERS = frozenset("stats attributes attrs properties props fields data values card".split())
_LANGUAGES = frozenset("en de fr es it pt nl pl sv ru ja zh ko".split())


def fill(record: CardRecord, entry: Pairs) -> list[TreeScalar]:
    """Put the entry's values in `record`. Gives the keys that were typed twice, of which the last counts."""
    last = {key.text: (key, value) for key, value in entry.pairs}
    for key, value in last.values():
        for heading, cell in _cells(clean(key.text), value):
            record.put(heading, cell)
    return [last[key.text][0] for key, _ in entry.pairs if last[key.text][0] is not key]


def cell_of(node: TreeScalar) -> RecordCell:
    text = clean(node.text.replace("\r\n", "\n"))
    return RecordCell(text if node.truth is None else DataCell(text, node.truth), node.start, node.end)


def _cells(heading: str, node: Node) -> Iterator[tuple[str, RecordCell]]:
    if isinstance(node, TreeScalar):
        yield heading, cell_of(node)
    elif isinstance(node, Items):
        yield heading, RecordCell(_list_cell(heading, node), node.start, node.end)
    elif field_key(heading) in _WRAPPERS:
        for key, value in node.pairs:
            yield from _cells(clean(key.text), value)
    elif node.pairs and all(
        key.text[:2] in _LANGUAGES and key.text[2:3] in ("", "-", "_") for key, _ in node.pairs
    ):
        # The first language is the card's; the others are fields that are kept and not printed.
        yield from _cells(heading, node.pairs[0][1])
        for key, value in node.pairs[1:]:
            yield f"@{heading} {key.text}", RecordCell(_flat(value), value.start, value.end)
    elif ability := _ability(node):
        yield heading, RecordCell(styled(ability), node.start, node.end)
    elif _is_for_a_program(heading, node):
        yield heading, RecordCell(DataCell(_flat(node), is_nested=True), node.start, node.end)
    elif "text" in meanings(heading) and all(isinstance(v, TreeScalar) for _, v in node.pairs):
        lines = [[Span(f"{key.text}:", bold=True), Span(f" {_flat(value)}")] for key, value in node.pairs]
        yield heading, RecordCell(_as_lines(lines), node.start, node.end)
    else:
        for key, value in node.pairs:
            yield from _cells(f"{heading} {clean(key.text)}", value)


def _is_for_a_program(heading: str, node: Pairs) -> bool:
    """Whether it is such as {type: damage, amount: 3}, where {gold: 2, wood: 1} is for players."""
    if any(isinstance(value, Pairs) or _holds_collections(value) for _, value in node.pairs):
        return True
    has_words = any(isinstance(value, TreeScalar) and is_prose(value.text) for _, value in node.pairs)
    is_tagged = any(key.text in ("type", "kind", "op", "action") for key, _ in node.pairs)
    return not has_words and (is_tagged or "text" in meanings(heading))


def _holds_collections(node: Node) -> bool:
    return isinstance(node, Items) and not all(isinstance(item, TreeScalar) for item in node.items)


def _list_cell(heading: str, node: Items) -> str:
    if not _holds_collections(node):
        items = [text for item in node.items if (text := clean(_flat(item)))]
        is_text = max(meanings(heading).get(key, 0) for key in ("text", "flavor")) >= Match.LOOSE
        if any(map(is_prose, items)) or (is_text and any(" " in item for item in items)):
            return "\n".join(items)
        return DataCell(", ".join(items), [number_or_text(item) for item in items])
    lines = [[Span(item.text)] if isinstance(item, TreeScalar) else _ability(item) for item in node.items]
    if all(lines):
        return _as_lines(lines)
    return DataCell("\n".join(map(_flat, node.items)), is_nested=True)


def _as_lines(lines: list[list[Span]]) -> str:
    return styled(span for line in lines for span in (Span("\n"), *line))


def _ability(node: Node) -> list[Span]:
    """'**Bite** (cost 2): Deal 1.' for {name: Bite, cost: 2, text: Deal 1.}; nothing if it has no text."""
    pairs = node.pairs if isinstance(node, Pairs) else []
    scalars = {key.text: value.text for key, value in pairs if isinstance(value, TreeScalar) and value.text}
    text = next(
        (key for key, value in scalars.items() if heading_means(key, "text", value) and " " in value), None
    )
    if text is None:
        if len(pairs) == len(scalars) == 1 and is_prose(words := scalars[pairs[0][0].text]):
            return [Span(f"{pairs[0][0].text}:", bold=True), Span(f" {words}")]
        return []
    name = next((key for key, value in scalars.items() if heading_means(key, "name", value)), None)
    others = ", ".join(f"{key} {value}" for key, value in scalars.items() if key not in (text, name, "id"))
    aside = f" ({others})" if others else ""
    if name is None:
        return [Span(scalars[text] + aside)]
    return [Span(scalars[name], bold=True), Span(f"{aside}: {scalars[text]}")]


def _flat(node: Node) -> str:
    if isinstance(node, TreeScalar):
        return node.text
    if isinstance(node, Items):
        return ", ".join(map(_flat, node.items))
    return ", ".join(f"{key.text}: {_flat(value)}" for key, value in node.pairs)
