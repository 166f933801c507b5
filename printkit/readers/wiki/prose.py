"""Turns the prose of a MediaWiki page into a rulebook."""

import re
from itertools import groupby
from pathlib import Path

from printkit.base.sources import Rules
from printkit.readers.wiki.inline import wiki_spans
from printkit.readers.wiki.markdown_rules import RulesWriter, as_markdown

HEADING = re.compile(r"^(={1,6})([^\n]+?)\1[ \t]*$", re.MULTILINE)
_ITEM = re.compile(r"([*#:;]+) *(.*)")
_MAGIC_WORD = re.compile(r"__[A-Z]+__")
_CELL_STYLE = re.compile(r'^ *(?:[\w-]+ *= *(?:"[^"]*"|[\w#%]+) *)+\|')
_MOST_INDENTS = 8

_Line = tuple[int, str]


def read_prose(path: Path, text: str) -> Rules | None:
    """`text` is the page without its template calls, with every line still in its place."""
    rules = RulesWriter(path)
    lines = list(enumerate(_MAGIC_WORD.sub("", text).split("\n"), 1))
    kinds = dict(zip(range(1, len(lines) + 1), _kinds(lines), strict=True))
    for kind, group in groupby(lines, lambda line: kinds[line[0]]):
        run = list(group)
        if kind == "table":
            _table(run, rules)
        elif kind == "text":
            rules.block(_markdown("\n".join(line for _, line in run)), run[0][0])
        elif kind == "own":
            for number, line in run:
                _heading_or_item(line, number, rules)
    return rules.finish()


def _kinds(lines: list[_Line]) -> list[str]:
    kinds, is_in_table = [], False
    for _, line in lines:
        is_in_table = line.startswith("{|") or (is_in_table and not HEADING.match(line))
        if is_in_table:
            kinds.append("table")
            is_in_table = not line.startswith("|}")
        elif not line.strip() or re.fullmatch(r"-{4,} *", line):
            kinds.append("")
        else:
            kinds.append("own" if HEADING.match(line) or _ITEM.match(line) else "text")
    return kinds


def _markdown(source: str) -> str:
    return as_markdown(wiki_spans(source.strip()))


def _heading_or_item(line: str, number: int, rules: RulesWriter) -> None:
    if heading := HEADING.match(line):
        rules.heading(max(2, len(heading[1])), _markdown(heading[2]), number)
        return
    item = _ITEM.match(line)
    assert item
    marks, words = item[1].rstrip(":;")[:_MOST_INDENTS], item[2]
    if item[1][-1] == ";":
        term, colon, meaning = words.partition(":")
        words = f"<b>{term.strip()}{colon}</b> {meaning}"
    if not marks:
        rules.block(_markdown(words), number)
    elif markdown := _markdown(words):
        indent = "".join("   " if mark == "#" else "  " for mark in marks[:-1] if mark in "*#")
        bullet = "1. " if marks[-1] == "#" else "- "
        hanging = indent + " " * len(bullet)
        lead = indent + bullet if item[1][-1] in "*#" else hanging
        rules.block(lead + markdown.replace("\n", "\n" + hanging), number, "item")


def _table(lines: list[_Line], rules: RulesWriter) -> None:
    rows: list[tuple[int, list[str]]] = []
    for number, line in lines:
        if line.startswith(("{|", "|-", "|}")):
            rows.append((number + 1, []))
        elif line.startswith("|+"):
            rules.block(_markdown(line[2:]), number)
        elif line.startswith(("|", "!")):
            cells = re.split(r"\|\||!!" if line[0] == "!" else r"\|\|", line[1:])
            rows[-1][1].extend(_CELL_STYLE.sub("", cell) for cell in cells)
        elif rows[-1][1]:
            rows[-1][1][-1] += f" {line}"
        else:
            rules.block(_markdown(line), number)
    written = [(number, [_markdown(cell).replace("\\\n", " ") for cell in cells]) for number, cells in rows]
    written = [(number, cells) for number, cells in written if any(cells)]
    width = max((len(cells) for _, cells in written), default=0)
    for index, (number, cells) in enumerate(written):
        row = f"| {' | '.join(cells)} |"
        if not index:
            row += " |" * (width - len(cells)) + "\n|" + "---|" * width
        rules.block(row, number, f"table at {lines[0][0]}")
