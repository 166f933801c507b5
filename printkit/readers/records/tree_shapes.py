"""Finds the cards in JSON or YAML: a list, a list under a key, groups, or entries under their names."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from printkit.readers.entries import as_title
from printkit.readers.records.record_table import CardRecord, RecordCell, heading_means
from printkit.readers.records.tree import Items, Node, Pairs, TreeScalar
from printkit.readers.records.tree_cells import cell_of, fill
from printkit.readers.tables.counts import copies_and_name
from printkit.readers.tables.groups import is_generic_name
from printkit.readers.tables.header_words import Match, fold, header_weight, meanings, words_of
from printkit.readers.values import is_prose, parse_count, share

_CARDS = frozenset(
    fold("cards card deck decks cartes cartas carte karten kaarten karty kort карты カード").split()
)


@dataclass
class CardGroup:
    keys: tuple[str, ...]
    """The keys and names that lead to it."""
    start: int
    records: list[CardRecord] = field(default_factory=list)
    is_plain: bool = False
    """Whether its entries are bare words or numbers, as settings are too."""
    repeated_keys: list[TreeScalar] = field(default_factory=list)

    @property
    def name(self) -> str:
        return next((as_title(key) for key in reversed(self.keys) if not is_generic_name(key)), "")

    @property
    def is_called_cards(self) -> bool:
        return any(map(_says_cards, self.keys))

    def add(self, entry: Node, key: TreeScalar | None = None) -> None:
        record = CardRecord((key or entry).start, self.name)
        if isinstance(entry, Pairs):
            self.repeated_keys += fill(record, entry)
        elif isinstance(entry, TreeScalar) and key:
            record.put("count" if parse_count(entry.text) is not None else "text", cell_of(entry))
        if key and not record.has("name"):
            name = cell_of(key)
            is_a_programs = name.text.islower() and " " not in name.text
            record.cells = {
                "name": name._replace(text=as_title(name.text)) if is_a_programs else name
            } | record.cells
        elif key and "id" not in map(fold, record.cells):
            record.put("@key", cell_of(key))
        if record.cells:
            self.records.append(record)


def find_groups(node: Node, keys: tuple[str, ...] = ()) -> Iterator[CardGroup]:
    """Every collection that could be one of cards."""
    if isinstance(node, Items):
        yield from _in_list(node, keys)
    elif isinstance(node, Pairs):
        yield from _in_mapping(node, keys)


def _in_list(node: Items, keys: tuple[str, ...]) -> Iterator[CardGroup]:
    group = CardGroup(keys, node.start, is_plain=all(isinstance(item, TreeScalar) for item in node.items))
    if _is_a_table(node):
        yield _from_rows(node, group)
        return
    words = [item.text for item in node.items if isinstance(item, TreeScalar)]
    heading = "text" if share(words, is_prose) > 0.5 else "name"
    inner: list[CardGroup] = []
    for item in node.items:
        if isinstance(item, TreeScalar):
            _add_word(group, item, heading)
        elif isinstance(item, Items):
            inner += _in_list(item, keys)
        elif _holds_cards(item):
            inner += _in_mapping(item, (*keys, _own_name(item)))
            inner += _holder_as_card(item, keys)
        elif len(item.pairs) == 1 and not header_weight(item.pairs[0][0].text) > 1:
            key, value = item.pairs[0]
            if isinstance(value, Items):
                inner += _in_list(value, (*keys, key.text))
            else:
                group.add(value, key)
        elif item.pairs and _is_a_name_above_keys(item):
            group.add(item, item.pairs[0][0])
        else:
            group.add(item)
    yield from filter(lambda each: each.records, (group, *inner))


def _holder_as_card(holder: Pairs, keys: tuple[str, ...]) -> Iterator[CardGroup]:
    """A hero with hit points and a deck may be a card too, so it is not dropped without a word."""
    own = [(key, value) for key, value in holder.pairs if isinstance(value, TreeScalar)]
    if any(header_weight(key.text) and key.text != "id" and value.text.isdecimal() for key, value in own):
        group = CardGroup(keys, holder.start, is_plain=True)
        group.add(Pairs(holder.start, holder.end, [*own]))
        yield group


def _add_word(group: CardGroup, item: TreeScalar, heading: str) -> None:
    cell = cell_of(item)
    record = CardRecord(item.start, group.name, {heading: cell})
    if line := copies_and_name(cell.text):
        record.cells = {"name": cell._replace(text=line[1]), "count": cell._replace(text=str(line[0]))}
    if cell.text:
        group.records.append(record)


def _is_a_name_above_keys(item: Pairs) -> bool:
    """YAML's `- Fireball:` with the card's keys indented no further than the name."""
    key, value = item.pairs[0]
    return (
        isinstance(value, TreeScalar)
        and not value.text
        and not header_weight(key.text)
        and not _own_name(item)
    )


def _in_mapping(node: Pairs, keys: tuple[str, ...]) -> Iterator[CardGroup]:
    group = CardGroup(keys, node.start)
    if all(isinstance(value, TreeScalar) for _, value in node.pairs) or (not keys and _is_one_card(node)):
        if _own_name(node) or sum(header_weight(key.text) for key, _ in node.pairs) > len(node.pairs):
            group.add(node)
        else:
            for key, value in node.pairs:
                group.add(value, key)
        group.is_plain = True
        yield from [group] if group.records else []
        return
    entries = _keyed_entries(node)
    for key, value in entries:
        group.add(value, key)
    if group.records:
        yield group
    taken = {id(key) for key, _ in entries}
    for key, value in node.pairs:
        if id(key) not in taken:
            yield from find_groups(value, (*keys, key.text))


def _is_one_card(node: Pairs) -> bool:
    has_text = any(
        isinstance(v, TreeScalar) and heading_means(k.text, "text", v.text, Match.USUAL)
        for k, v in node.pairs
    )
    return has_text and bool(_own_name(node)) and not _holds_cards(node)


def _keyed_entries(node: Pairs) -> list[tuple[TreeScalar, Pairs]]:
    """The values that are cards under their names or ids, if that is what most of the values are."""
    entries = [(key, value) for key, value in node.pairs if isinstance(value, Pairs) and _is_an_entry(value)]
    uses = Counter(name for _, value in entries for name in {key.text for key, _ in value.pairs})
    entries = [
        (key, value)
        for key, value in entries
        if key.text not in ("meta", "metadata", "defaults", "default", "settings", "config")
        and not key.text.startswith(("_", ".", "$"))
        and any(uses[inner.text] > 1 or header_weight(inner.text) for inner, _ in value.pairs)
    ]
    others = sum(not isinstance(value, TreeScalar) for _, value in node.pairs) - len(entries)
    has_cards_key = any(_says_cards(key.text) and _is_a_collection(value) for key, value in node.pairs)
    return entries if len(entries) > others * has_cards_key and len(entries) >= others else []


def _is_an_entry(node: Pairs) -> bool:
    if _holds_cards(node):
        return False
    # A card called 'Attack' may be a key too, so a known key counts only if a card's keys are not under it.
    return any(
        isinstance(value, TreeScalar)
        or (isinstance(value, Items) and not _is_a_collection(value))
        or fold(key.text) in ("name", "title", "stats", "effects", "abilities")
        for key, value in node.pairs
    )


def _holds_cards(node: Pairs) -> bool:
    """Whether it is a group, such as {name: Spells, cards: [...]}, and not a card with abilities."""
    for key, value in node.pairs:
        if _says_cards(key.text) and _is_a_collection(value):
            return True
    lists = [key.text for key, value in node.pairs if isinstance(value, Items) and _is_a_collection(value)]
    scalars = [key.text for key, value in node.pairs if isinstance(value, TreeScalar)]
    others = [
        key.text for key, _ in node.pairs if key.text not in ("name", "title", "version", "description")
    ]
    if others == ["cards"] and "cards" not in scalars:
        return True
    is_only_a_label = len(scalars) <= 1 and len(node.pairs) == len(scalars) + len(lists)
    return is_only_a_label and any(is_generic_name(key) or key == "items" for key in lists)


def _is_a_collection(node: Node) -> bool:
    values = (
        node.items
        if isinstance(node, Items)
        else [v for _, v in node.pairs]
        if isinstance(node, Pairs)
        else []
    )
    return bool(values) and all(not isinstance(value, TreeScalar) for value in values)


@lru_cache(maxsize=4096)
def _says_cards(key: str) -> bool:
    words = words_of(key)
    return bool(words) and (words[-1] in _CARDS or words == ["card", "list"])


def _own_name(node: Pairs) -> str:
    scalars = [(key.text, value.text) for key, value in node.pairs if isinstance(value, TreeScalar)]
    names = (text for key, text in scalars if heading_means(key, "name", text, Match.USUAL))
    labels = (
        text for key, text in scalars if key in ("group", "category", "type", "deck", "suit", "faction")
    )
    return next(names, "") or (next(labels, "") if _holds_cards(node) else "")


def _is_a_table(node: Items) -> bool:
    """Whether it is rows of cells under a header, as a spreadsheet's API gives them."""
    rows = [
        row
        for row in node.items
        if isinstance(row, Items) and all(isinstance(c, TreeScalar) for c in row.items)
    ]
    if len(rows) < max(2, len(node.items)):
        return False
    return any(isinstance(cell, TreeScalar) and meanings(cell.text) for cell in rows[0].items)


def _from_rows(node: Items, group: CardGroup) -> CardGroup:
    header, *rows = (
        [cell_of(c) for c in row.items if isinstance(c, TreeScalar)]
        for row in node.items
        if isinstance(row, Items)
    )
    for cells in filter(None, rows):
        record = CardRecord(cells[0].start, group.name)
        for heading, cell in zip([*header, *[RecordCell("more", 0, 0)] * len(cells)], cells, strict=False):
            record.put(heading.text or "more", cell)
        if record.cells:
            group.records.append(record)
    return group
