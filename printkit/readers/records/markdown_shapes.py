"""Finds the cards in Markdown: rows of tables, bullets, or a card under each heading."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from printkit.readers.grid import spans_of
from printkit.readers.records.markdown_blocks import MarkdownLine, Section
from printkit.readers.records.markdown_entries import (
    Pair,
    fill_from_lines,
    is_italic,
    is_known_label,
    joined,
    named_record,
    pairs_in,
    split_line,
    table_pairs,
)
from printkit.readers.records.markdown_tables import row_records, table_cards
from printkit.readers.records.record_table import CardRecord, RecordCell
from printkit.readers.tables.groups import is_named_as_notes
from printkit.readers.tables.header_words import fold
from printkit.readers.values import is_numeric, is_prose, is_sentence, share

_GROUP_COUNT = re.compile(r"^\d+(?:\.\d+)*[.)] +| *\(\d+(?: [^()]{0,20})?\)$")
_QUOTED = re.compile(r'["“„«].*["”“»]')
_OF_CARDS = re.compile(r"\bcards$|\bcard list\b")
_LONGEST_TEXT = 1200
_MOST_LINES_OF_A_CARD = 8
_OF_RULES = re.compile(
    r"\b(?:turn|phase|setup|set up|objective|goal|components|winning|scoring|end of|gameplay|players)\b"
)
_RULES_HEADING = re.compile(
    r"\b(?:set ?up|objective|components|winning|scoring|gameplay|how to play|end of the game|game end"
    r"|turn (?:order|structure|sequence)|your turn|overview)\b"
)


@dataclass
class FoundCards:
    sure: list[CardRecord] = field(default_factory=list)
    """Those whose form says that they are cards."""
    possible: list[CardRecord] = field(default_factory=list)
    """Headings over prose, and plain bullets: cards only in a file that has few others."""
    unclear: list[tuple[RecordCell, CardRecord]] = field(default_factory=list)
    """The heading and first card of each short list whose bullets could be the lines of one card."""


def is_a_rulebook(top: Section) -> bool:
    """Whether several of its headings are those of rules, such as Setup and Winning the game."""
    return len({match[0] for s in top.walk() if (match := _RULES_HEADING.search(fold(s.title.text)))}) > 2


def find_cards(
    top: Section, takes_all: bool = False
) -> tuple[list[CardRecord], list[RecordCell], list[RecordCell]]:
    """The cards in the file's order, the headings that gave none, and those that may be one card each."""
    finder = _Finder(top, takes_all)
    finder.section(top, "")
    found = finder.found
    records = found.sure + (found.possible if takes_all or len(found.possible) > len(found.sure) * 2 else [])
    records.sort(key=lambda record: record.start)
    sections = list(top.walk())
    starts = iter([record.start for record in records])
    at, passed_over = next(starts, None), []
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        gave = False
        while at is not None and (following is None or at < following.title.start):
            at, gave = next(starts, None), True
        is_an_opening = (
            section.sections and not section.tables and not any(line.bullet for line in section.lines)
        )
        if (
            not gave
            and not is_an_opening
            and id(section) not in finder.parts
            and (section.lines or section.tables)
        ):
            passed_over.append(section.title)
    taken = set(map(id, records))
    unclear = [title for title, first in found.unclear if id(first) in taken]
    return records, passed_over, unclear if unclear[1:] else []


class _Finder:
    def __init__(self, top: Section, takes_all: bool) -> None:
        self.found, self.takes_all = FoundCards(), takes_all
        self.is_strict = is_a_rulebook(top) and not takes_all
        """Whether bullets and prose are rules, unless their heading says that they are cards."""
        self.parts: set[int] = set()
        """The sections that are a part of a card, such as its Effect."""
        sections = list(top.walk())
        self.pairs = {id(section): _pairs_of(section) for section in sections}
        self.uses = Counter(
            label for pairs in self.pairs.values() for label in {fold(a.text) for a, _ in pairs}
        )
        for line in (line for section in sections for line in section.lines):
            self.uses.update({fold(label.text) for inner in line.below for label, _ in pairs_in(inner)})
        self.titles = Counter(fold(_label_of(section)) for section in sections)
        self.is_one_table = sum(len(section.tables) for section in sections) == 1

    def is_label(self, label: str) -> bool:
        return is_known_label(label) or self.uses[fold(label)] > 1

    def section(self, section: Section, group: str) -> None:
        """Take the cards of a section that is not a card itself."""
        group = _GROUP_COUNT.sub("", " ".join(section.title.text.split())) or group
        for rows in section.tables:
            records = table_cards(rows, group)
            if records and (not self.is_strict or records[0].has("name")):
                self.found.sure += records
            elif self.is_one_table or self.takes_all:
                self.found.possible += row_records(rows, group)
        kinds = {id(inner): self.kind_of(inner) for inner in section.sections}
        for before, inner, after in zip(
            section.sections, section.sections[1:], section.sections[2:], strict=False
        ):
            # Between two cards, 'House Rules' is a card too.
            is_between = {kinds[id(before)], kinds[id(after)]} <= {"card", "prose"}
            if kinds[id(inner)] == "notes" and is_between and not inner.sections and len(inner.lines) < 4:
                kinds[id(inner)] = "prose"
        tally = Counter(kinds.values())
        is_rules = self.is_strict and not _OF_CARDS.search(fold(group))
        is_numbered = any(line.card_number for line in section.lines)
        if not is_rules and (is_numbered or not (tally["card"] or (section.sections and section.level <= 1))):
            self.bullets(section, group)
        for inner in section.sections:
            kind = kinds[id(inner)]
            is_among_cards = tally["card"] > 1 and tally["card"] * 2 >= tally["prose"] + tally["bullets"]
            is_among_prose = tally["prose"] > tally["bullets"] + tally["group"]
            holds_cards = kind == "group" or (kind == "bullets" and _OF_CARDS.search(fold(inner.title.text)))
            if is_rules and not holds_cards and not (kind == "card" and tally["card"] > 2):
                continue
            if kind == "card" or (kind in ("prose", "bullets") and is_among_cards):
                self.found.sure.append(self.heading_card(inner, group))
            elif (
                kind in ("prose", "bullets")
                and is_among_prose
                and not is_rules
                and (len(kinds) > 1 or inner.level > 1)
            ):
                is_deep = inner.level > 2 and tally["prose"] > 2 and not _OF_RULES.search(fold(group))
                is_sure = is_deep or (section.level > 1 and _OF_CARDS.search(fold(group)))
                (self.found.sure if is_sure else self.found.possible).append(self.heading_card(inner, group))
            elif kind != "notes":
                self.section(inner, group)

    def kind_of(self, section: Section) -> str:
        """ "card" by its labelled values; else "notes", "group", "bullets" or "prose"."""
        has_parts = self.has_parts(section)
        if any(line.card_number for line in section.lines) and not is_named_as_notes(section.title.text):
            return "group"
        is_group = (section.sections and not has_parts) or any(
            table_cards(rows, "") for rows in section.tables
        )
        title = section.title.text
        is_notes = is_named_as_notes(title) and not self.takes_all
        if not is_group and title and (has_parts or self.has_labels(section, is_notes)):
            return "card"
        if is_notes and not (section.level == 1 and section.sections):
            return "notes"
        if is_group or not title or section.tables:
            return "group"
        bullets = [line for line in section.lines if line.bullet or _starts_bold(line)]
        if _is_text_and_quote(bullets):
            return "prose"
        if len(bullets) > 1 and (_are_entries(bullets) or len(bullets) == len(section.lines)):
            return "bullets"
        is_long = len(joined(section.lines).text) > _LONGEST_TEXT
        return "notes" if is_long and not bullets else "prose"

    def has_parts(self, section: Section) -> bool:
        """Whether its subheadings are labels that other cards have too, such as 'Effect' and 'Cost: 2'."""
        parts = section.sections
        labels = list(map(_label_of, parts))
        shared = [label for label in labels if self.titles[fold(label)] > 1]
        if not parts or any(part.sections for part in parts):
            return False
        valued = (pair[0].text for part in parts if not part.lines and (pair := _heading_pair(part)))
        if any(map(is_known_label, valued)):
            return len(set(labels)) == len(labels) < len(shared) * 2
        return shared == labels and all(map(is_known_label, labels)) and not any(map(_heading_pair, parts))

    def has_labels(self, section: Section, is_notes: bool) -> bool:
        labels = [label.text for label, _ in self.pairs[id(section)]]
        known = sum(map(is_known_label, labels))
        shared = sum(self.uses[fold(label)] > 1 for label in labels)
        if len(set(filter(is_known_label, labels))) < known:
            return False  # a second Cost belongs to a second card
        if is_notes:  # a card may be called 'Secret Notes'
            return known > 0 and shared == len(labels) and all(self.uses[fold(label)] > 2 for label in labels)
        if not shared and any(" - " in line.cell.text for line in section.lines if line.bullet):
            return False  # cards called Attack and Defense
        if known:
            return sum(map(self.is_label, labels)) * 2 >= len(labels)
        values = [value.text for _, value in self.pairs[id(section)]]
        has_bullets = any(line.bullet for line in section.lines)
        return 0 < shared == len(labels) and (not has_bullets or share(values, is_prose) < 0.6)

    def heading_card(self, section: Section, group: str) -> CardRecord:
        record = named_record(section.title, group)
        for label, value in (pair for rows in section.tables for pair in table_pairs(rows)):
            record.put(label.text or "More", value)
        lines = list(section.lines)
        for part in section.sections:
            self.parts.add(id(part))
            rows = [
                MarkdownLine(row[0]._replace(text=": ".join(c.text for c in row)))
                for rows in part.tables
                for row in rows
            ]
            if pair := _heading_pair(part):
                record.put(pair[0].text, pair[1])
                lines += [*part.lines, *rows]
            else:
                record.put(_label_of(part), joined([*part.lines, *rows]))
        fill_from_lines(record, lines, self.is_label)
        return record

    def bullets(self, section: Section, group: str) -> None:
        items = list(_items(section.lines))
        is_numbered = any(item.card_number for item in items)
        is_sure = (is_numbered or _are_entries(items)) and not _OF_RULES.search(fold(group))
        is_text = is_sentence if is_numbered else is_prose
        records = []
        is_a_plain_list = len(items) == len(section.lines) and not (section.sections or section.tables)
        is_wanted = is_sure or (is_a_plain_list and section.level > 1 and _OF_CARDS.search(fold(group)))
        for item in items:
            if item.bullet and _is_a_list_of_entries(item, self):
                self.bullets(Section(item.cell, 0, item.below), item.cell.text.rstrip(":"))
                continue
            number = item.cell._replace(text=item.card_number)
            item = item if _is_bold(item) else _unwrapped(item)
            pair = split_line(item.cell) if is_sure else None
            if pair or not is_text(item.cell.text):
                record = named_record(pair[0] if pair else item.cell, group)
            else:
                record, pair = CardRecord(item.cell.start, group), (item.cell, item.cell)
            record.put("Number", number)
            fill_from_lines(record, item.below, self.is_label, pair[1] if pair else None)
            if record.cells:
                records.append(record)
        (self.found.sure if is_wanted else self.found.possible).extend(records)
        if not is_sure and 1 < len(records) <= _MOST_LINES_OF_A_CARD and not all(map(_is_named, records)):
            self.found.unclear.append((section.title, records[0]))


def _is_named(record: CardRecord) -> bool:
    return "Name" in record.cells and not is_numeric(record.cells["Name"].text)


def _heading_pair(section: Section) -> Pair | None:
    """The two sides of a heading such as 'Cost: 2'."""
    pair = split_line(section.title)
    return pair if pair and pair[1].text else None


def _label_of(section: Section) -> str:
    pair = _heading_pair(section)
    return pair[0].text if pair else str(section.title.text).rstrip(":：")


def _is_text_and_quote(bullets: Sequence[MarkdownLine]) -> bool:
    """Whether they are one card's: a few sentences, and then a line in quotes or italics."""
    quoted = [bool(_QUOTED.fullmatch(line.cell.text)) or is_italic(line) for line in bullets]
    if not 1 < len(bullets) < 5 or not quoted[-1] or any(quoted[:-1]):
        return False
    return all(is_prose(line.cell.text) for line in bullets[:-1]) and not _are_entries(bullets[:-1])


def _pairs_of(section: Section) -> list[Pair]:
    tables = (rows for rows in section.tables if not table_cards(rows, ""))
    return [
        *(pair for rows in tables for pair in table_pairs(rows)),
        *(p for line in section.lines for p in pairs_in(line)),
    ]


def _unwrapped(item: MarkdownLine) -> MarkdownLine:
    """A bullet with the lines that its first sentence runs on into."""
    rest = list(takewhile(lambda line: line.runs_on and not pairs_in(line), item.below))
    return MarkdownLine(joined([MarkdownLine(item.cell), *rest]), item.bullet, below=item.below[len(rest) :])


def _starts_bold(line: MarkdownLine) -> bool:
    return spans_of(line.cell.text)[0].bold and not line.is_quoted


def _is_bold(line: MarkdownLine) -> bool:
    return all(span.bold for span in spans_of(line.cell.text))


def _items(lines: Sequence[MarkdownLine]) -> Iterator[MarkdownLine]:
    """The bullets; or, where several paragraphs start with a name in bold, those with what follows each."""
    names = [
        line
        for line in lines
        if _starts_bold(line)
        and not line.bullet
        and (p := split_line(line.cell))
        and not is_known_label(p[0].text)
    ]
    if len(names) < 2:
        yield from (line for line in lines if line.bullet)
        return
    chosen = set(map(id, names))
    items: list[MarkdownLine] = []
    for line in lines:
        if id(line) in chosen:
            items.append(MarkdownLine(line.cell, "•" if _is_bold(line) else ""))
        elif items:
            items[-1].below.append(line)
    yield from items


def _are_entries(items: Sequence[MarkdownLine]) -> bool:
    """Whether most have a name and more: a text beside it, lines under it, or a number of copies."""

    def is_entry(item: MarkdownLine) -> bool:
        has_more = item.below or "Copies" in named_record(item.cell, "").cells
        return bool(split_line(item.cell) or (has_more and not is_prose(item.cell.text)))

    return sum(map(is_entry, items)) * 2 > len(items)


def _is_a_list_of_entries(item: MarkdownLine, finder: _Finder) -> bool:
    """Whether a bullet is a group's name, with its cards indented under it."""
    pair = split_line(item.cell)
    if (pair and pair[1].text) or not item.below or not all(line.bullet for line in item.below):
        return False
    labels = [label.text for line in item.below for label, _ in pairs_in(line)]
    return _are_entries(item.below) and not any(map(finder.is_label, labels))
