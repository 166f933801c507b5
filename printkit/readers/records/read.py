"""Reads a JSON, YAML or Markdown card list, and says which of its parts were not taken for cards."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from printkit.base.findings import Findings, Problem
from printkit.base.limits import MEGABYTE, over_limit
from printkit.base.names import did_you_mean, listed
from printkit.base.positions import Position
from printkit.base.sources import ALL_SHEETS, CardList, ReadOptions
from printkit.documents.text_places import TextLines
from printkit.readers.records.record_table import CardRecord, record_table
from printkit.readers.records.tree import Node
from printkit.readers.records.tree_shapes import CardGroup, find_groups
from printkit.readers.tables.groups import is_named_as_notes
from printkit.readers.tables.header_words import Match, field_key, fold
from printkit.readers.tables.table_cards import tables_as_list

MAX_MEGABYTES = {"JSON": 20, "YAML": 10, "Markdown": 2}
_ABOUT_CARDS = frozenset(
    "types sets factions rarities suits tags colors colours icons templates players fonts".split()
)
_FENCE = re.compile(r"\A```\w*$|^```(?=\s*\Z)", re.MULTILINE)
_HINTS = {
    "JSON": 'Write them like [{"name": "Rat", "count": 2, "text": "Bite."}].',
    "YAML": "Start each card with '- name: Rat', and put its other keys on the lines below.",
    "Markdown": "Write a table with a Name column, bullets like '- Rat: Bite.', or a heading for each card.",
}


def read_records(path: Path, text: str, language: str, options: ReadOptions, findings: Findings) -> CardList:
    """`language` is "JSON", "YAML" or "Markdown"."""
    if (size := len(text.encode("utf-8", "replace"))) > MAX_MEGABYTES[language] * MEGABYTE:
        what, limit = (
            f"{path.name} is {size / MEGABYTE:.1f} MB",
            f"{MAX_MEGABYTES[language]} MB of {language}",
        )
        raise over_limit(what, limit, "Split it, or save it as CSV.", Position(path))
    # What was copied from a chat or a web page may still have its fence.
    lines = TextLines(text if language == "Markdown" else _FENCE.sub("", text))
    wanted = (options.sheet or "").strip()
    takes_all = wanted.lower() == ALL_SHEETS
    if language == "Markdown":
        from printkit.readers.records.markdown_blocks import parse_sections
        from printkit.readers.records.markdown_shapes import find_cards, is_a_rulebook

        top = parse_sections(path, text)
        records, titles, unclear = find_cards(top, bool(wanted))
        if unclear:
            under = listed([str(title.text) or "the start" for title in unclear], 3)
            message = f"each bullet under {under} was taken for a card, but could be only one line of a card"
            hint = "Put each card's name in a heading above lines like 'Cost: 2', or write '- Rat: Bite.'"
            findings.warning("odd-row", message, Position(path, *lines.place(unclear[0].start)), hint)
        if is_a_rulebook(top) and not wanted:
            message = f"{path.name} reads as a rulebook, so only what it lists as cards was taken"
            hint = f"To print it as the rules, name a card list and add --rules {path.name}."
            findings.warning("not-a-list", message, Position(path), hint)
        passed_over = [(str(title.text) or "the start", title.start) for title in titles]
    else:
        groups = list(find_groups(_tree(path, lines, language, findings)))
        chosen = groups if wanted else _card_groups(groups)
        records = [record for group in chosen for record in group.records]
        taken = set(map(id, chosen))
        passed_over = [(".".join(filter(None, g.keys)), g.start) for g in groups if id(g) not in taken]
        for key in (key for group in chosen for key in group.repeated_keys):
            message = f"this card has '{key.text}' twice, and only the last was read"
            findings.warning(
                "doubtful-cell",
                message,
                Position(path, *lines.place(key.start)),
                "Remove one, or start a new card.",
            )
    if wanted and not takes_all:
        records, passed_over = _named_group(path, records, wanted), []
    if not records:
        raise Problem(
            "no-cards", f"{path.name} holds no cards that printkit can find", _HINTS[language], Position(path)
        )
    if passed_over:
        names = list(dict.fromkeys(name for name, _ in passed_over))
        message = f"passed over, as holding no cards: {listed(names, 12)}"
        hint = "To read one part, name it with --sheet NAME; for every part, --sheet all."
        # Only a part's name can make it certain that no card was left out.
        is_certain = all(map(_is_about_cards, names))
        (findings.notice if is_certain else findings.warning)(
            "row-skipped",
            message,
            Position(path, *lines.place(passed_over[0][1])),
            None if takes_all else hint,
        )
    table = record_table(path, language, lines, records, options.columns.values())
    return tables_as_list(path, [table], options, findings)


def _tree(path: Path, lines: TextLines, language: str, findings: Findings) -> Node:
    if language == "JSON":
        from printkit.readers.records.json_tree import parse_json

        return parse_json(path, lines)
    from printkit.readers.records.yaml_tree import parse_yaml

    return parse_yaml(path, lines, findings)


def _card_groups(groups: Sequence[CardGroup]) -> list[CardGroup]:
    """Those that are called cards, and those like them; else all that have entries with names or texts."""
    open_groups = [
        group for group in groups if not any(map(_is_about_cards, group.keys[:1] + group.keys[-1:]))
    ] or groups
    full = [group for group in open_groups if not group.is_plain]
    called = [group for group in full if group.is_called_cards]
    if not called and not any(map(_has_text, full)) and open_groups is not groups:
        by_suit = list(filter(_is_sorted_cards, groups))
        if sum(len(group.records) for group in by_suit) > sum(len(group.records) for group in full):
            called = by_suit
    if not called and not (
        called := [g for g in open_groups if g.is_called_cards and not any(map(_has_text, full))]
    ):
        named = [g for g in full if any(record.has("name") or record.has("text") for record in g.records)]
        named += [g for g in open_groups if named and g.is_plain and _is_sentences(g)]
        return sorted(named, key=lambda group: group.start) or full or list(open_groups)
    usual = Counter(
        field_key(heading) for group in called for record in group.records for heading in record.cells
    )

    def is_alike(group: CardGroup) -> bool:
        own = {field_key(heading) for record in group.records for heading in record.cells}
        has_count = any(record.has("count", Match.USUAL) for record in group.records)
        return has_count or (_has_text(group) and len(own) > 1) or len(own & usual.keys()) > 2

    chosen = set(map(id, called)) | {id(group) for group in full if is_alike(group)}
    return [group for group in groups if id(group) in chosen]


def _is_sorted_cards(group: CardGroup) -> bool:
    """Whether it is the cards of one suit or faction, which stand under a key such as `suits`."""
    if group.is_plain or not group.keys[1:] or _is_about_cards(group.keys[-1]):
        return False
    is_sorting = field_key(group.keys[0]).removeprefix("card_") in _ABOUT_CARDS
    return is_sorting and (group.is_called_cards or (len(group.records) > 1 and _has_text(group)))


def _is_sentences(group: CardGroup) -> bool:
    return len(group.records) > 1 and all(list(record.cells) == ["text"] for record in group.records)


def _has_text(group: CardGroup) -> bool:
    return any(record.has("text") for record in group.records)


def _is_about_cards(key: str) -> bool:
    return (
        is_named_as_notes(key)
        or field_key(key).removeprefix("card_") in _ABOUT_CARDS
        or key.startswith(("_", ".", "$"))
    )


def _named_group(path: Path, records: list[CardRecord], wanted: str) -> list[CardRecord]:
    if chosen := [record for record in records if field_key(fold(record.group)) == field_key(fold(wanted))]:
        return chosen
    names = list(dict.fromkeys(filter(None, (record.group for record in records))))
    hint = did_you_mean(wanted, names) or (
        f"Its parts are {listed(names, 30)}." if names else "Leave out --sheet."
    )
    raise Problem("unknown-sheet", f"{path.name} has no part '{wanted}'", hint, Position(path))
