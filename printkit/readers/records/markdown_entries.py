"""Reads one card from Markdown: a heading or a bullet, and the lines and tables under it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from printkit.base.richtext import Span
from printkit.readers.grid import spans_of, styled
from printkit.readers.records.markdown_blocks import MarkdownLine, sliced
from printkit.readers.records.record_table import CardRecord, RecordCell
from printkit.readers.tables.header_words import header_weight, meanings
from printkit.readers.values import is_prose

Pair = tuple[RecordCell, RecordCell]
_SEPARATOR = re.compile(r": +|：|:$| +(?:-{1,2}|[–—→]) +|—")
_AFTER_BOLD = re.compile(r"\s*(?:[:：–—→]|-{1,2}(?= ))?\s*")
_COPIES = r"(?:[x×] ?(\d{1,3})|(\d{1,3}) ?(?:[x×]|cop(?:y|ies)|cards))"
_COPIES_AFTER = re.compile(rf" (?:[-–—] )?[(\[]?{_COPIES}[)\]]?$", re.IGNORECASE)
_COPIES_BEFORE = re.compile(r"(\d{1,3}) ?[x×] +")
_COPIES_AFTER_BOLD = re.compile(rf" *[(\[]?{_COPIES}[)\]]?(?=[ :]|$)", re.IGNORECASE)
_ASIDE_BEFORE_TEXT = re.compile(r" \([^()]{1,30}\)(?=:| [-–—] )")
_VALUES_AFTER = re.compile(r" \(([^()]+)\)$")
_LABEL_AND_VALUE = re.compile(r"([^\W\d]+)(?:: *| (?=\d))(.+)")
_NUMBERING = re.compile(r"\d{1,3}(?:\.\d{1,3})*[.)] +")
_BETWEEN_PAIRS = re.compile(r" +[|·•] +|[,;] +(?=[^\W\d][\w ]{0,20}: )")
_LONGEST_NAME = 60


def split_line(cell: RecordCell) -> Pair | None:
    """The two sides of 'Cost: 2', 'Fog - Nobody may attack.' or '**Fog** Nobody may attack.'"""
    text = cell.text
    spans = spans_of(text)
    lead = 1 if len(spans) > 1 and _COPIES_BEFORE.fullmatch(spans[0].text) else 0
    bold = sum(len(span.text) for span in spans[: lead + 1]) if spans[lead].bold else 0
    separator = _SEPARATOR.search(text)
    if bold and not (bold == len(text) and separator and separator.end() < bold):
        copies = _COPIES_AFTER_BOLD.match(text, bold)
        aside = copies or _ASIDE_BEFORE_TEXT.match(text, bold)
        end = aside.end() if aside else bold
        gap = _AFTER_BOLD.match(text, end)
        rest = gap.end() if gap else end
    elif separator := _outside_brackets(text):
        end, rest = separator.span()
    else:
        return None
    label = str(text[:end]).strip().rstrip(":：").strip()
    if not 0 < len(label) <= _LONGEST_NAME:
        return None
    return cell._replace(text=label), cell._replace(text=sliced(text, rest))


def _outside_brackets(text: str) -> re.Match[str] | None:
    """The first separator that could end a name: not the colon of 'Fog (cost: 2) - Hide.'"""
    for separator in _SEPARATOR.finditer(text, 0, _LONGEST_NAME + 5):
        before = text[: separator.start()]
        if before.count("(") <= before.count(")"):
            return separator if before.partition("(")[0].count(" ") < 7 else None
    return None


def pairs_in(line: MarkdownLine) -> list[Pair]:
    """The labelled values of a line, which may hold several: 'Cost: 2 | Attack: 3'."""
    text = line.cell.text
    cuts = [(0, 0), *(match.span() for match in _BETWEEN_PAIRS.finditer(text[:500])), (len(text), 0)]
    if len(cuts) == 2:
        at = 0
        for span in spans_of(text):
            if at and span.bold and span.text.rstrip().endswith(":"):
                cuts.insert(-1, (at, at))
            at += len(span.text)
    parts = [
        line.cell._replace(text=sliced(text, a[1], b[0])) for a, b in pairwise(cuts[:20] + cuts[20:][-1:])
    ]
    pairs = list(filter(None, map(split_line, parts)))
    if len(pairs) == len(parts) > 1 and not any(is_prose(value.text) for _, value in pairs[:-1]):
        return pairs
    return [pair] if (pair := split_line(line.cell)) else []


def table_pairs(rows: Sequence[Sequence[RecordCell]]) -> list[Pair]:
    """The values of a table about one card: a label and a value in each row, or a header over one row."""
    header = rows[0]
    is_across = len(header) != 2 or (len(rows) == 2 and all(header_weight(cell.text) for cell in header))
    if is_across and not _is_a_caption(header):
        return list(zip(header, rows[1], strict=True)) if len(rows) == 2 else []
    body = rows[1:] if _is_a_caption(header) else rows
    return [(row[0]._replace(text=str(row[0].text).rstrip(":")), row[1]) for row in body]


def _is_a_caption(header: Sequence[RecordCell]) -> bool:
    captions = ("", "property", "field", "attribute", "stat", "key", "aspect", "parameter")
    return len(header) == 2 and header[0].text.lower() in captions


def is_known_label(label: str) -> bool:
    return header_weight(label) > 0 or ("text" in meanings(label) and len(label) < 20)


def named_record(title: RecordCell, group: str) -> CardRecord:
    """A card with this name, less its numbering, with what '3x Fog' or 'Fog (cost 2)' says."""
    name = " ".join(title.text.split())
    name = name[numbering.end() :] if (numbering := _NUMBERING.match(name)) else name
    count = ""
    if copies := _COPIES_AFTER.search(name):
        name, count = name[: copies.start()], copies[1] or copies[2]
    elif copies := _COPIES_BEFORE.match(name):
        name, count = name[copies.end() :], copies[1]
    values: list[re.Match[str]] = []
    if aside := _VALUES_AFTER.search(name):
        parts = [_LABEL_AND_VALUE.fullmatch(part.strip()) for part in aside[1].split(",")]
        if all(part and is_known_label(part[1]) for part in parts):
            name, values = name[: aside.start()], list(filter(None, parts))
    record = CardRecord(title.start, group)
    record.put("Name", title._replace(text=name))
    record.put("Copies", title._replace(text=count))
    for value in values:
        record.put(value[1], title._replace(text=value[2]))
    return record


def fill_from_lines(
    record: CardRecord,
    lines: Sequence[MarkdownLine],
    is_label: Callable[[str], bool],
    lead: RecordCell | None = None,
) -> None:
    """Labelled lines become cells, and the rest the text. `lead` is text that stood beside the name."""
    text: list[MarkdownLine] = [MarkdownLine(lead)] if lead and lead.text else []
    flavor: list[MarkdownLine] = []
    labelled: list[tuple[str, list[MarkdownLine]]] = []
    into = text
    for line in lines:
        if line.image:
            record.put("Image", line.cell._replace(text=line.image))
        pairs = pairs_in(line)
        if pairs and (is_label(pairs[0][0].text) or len(pairs) > 1):
            labelled += [(label.text, [MarkdownLine(value)]) for label, value in pairs]
            into = labelled[-1][1]
            into += line.below
        elif line.runs_on and labelled and into is labelled[-1][1] and _starts_anew(line, into[-1]):
            into = flavor if is_italic(line) else text
            into.append(replace(line, runs_on=False))
        elif line.runs_on or (
            labelled and into is labelled[-1][1] and (not into[0].cell.text and (line.bullet or not into[1:]))
        ):
            into.append(line)
        elif line.cell.text:
            into = flavor if line.is_quoted or is_italic(line) else text
            into.append(line)
    if any(label.lower() in ("name", "card name") for label, _ in labelled) and "Name" in record.cells:
        record.put("@heading", record.cells.pop("Name"))
    for label, value in labelled:
        record.put(label, joined(value))
    if flavor and not text and not record.has("text") and any(line.is_quoted for line in flavor):
        # With nothing else to say, an upright quotation is the rules text.
        text = [line for line in flavor if not is_italic(line)]
        flavor = list(filter(is_italic, flavor))
    if text:
        record.put("Description" if record.has("text") else "Text", joined(text))
    if flavor:
        record.put("Quote" if record.has("flavor") else "Flavor", joined(flavor))


def _starts_anew(line: MarkdownLine, value: MarkdownLine) -> bool:
    """Whether a line is not the rest of the value above it, as a sentence under 'Cost: 2' is not."""
    is_short = value.cell.text != "" and not is_prose(value.cell.text)
    return is_italic(line) or (is_short and not line.cell.text[:1].islower())


def is_italic(line: MarkdownLine) -> bool:
    return all(span.italic for span in spans_of(line.cell.text))


def joined(lines: Sequence[MarkdownLine]) -> RecordCell:
    if not lines:
        return RecordCell("", 0, 0)
    return RecordCell(styled(_spans(lines)), lines[0].cell.start, lines[-1].cell.end)


def _spans(lines: Sequence[MarkdownLine]) -> Iterator[Span]:
    for line in lines:
        yield Span(" " if line.runs_on else f"\n{line.bullet} " if line.bullet else "\n")
        yield from spans_of(line.cell.text)
        yield from _spans(line.below)
