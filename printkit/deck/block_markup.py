"""Lists, rules and tables in card text. The marks stay in the plain text, as they were typed."""

import re
from collections.abc import Iterator, Sequence

from printkit.base.richtext import Span

BLOCK_MARK = re.compile(r"^ *(?:[-*•] |\d{1,2}[.)] |---|\|)", re.MULTILINE)
_ITEM = re.compile(r" *(?:[-*•]|\d{1,2}[.)]) +")
_RULE = re.compile(r" *(?:-{3,}|\|[-:| ]*-[-:| ]*) *")
_BAR = re.compile(r"( *\| *)")


def with_blocks(spans: Sequence[Span]) -> list[Span]:
    lines = _lines(spans)
    marked: list[Span] = []
    for index, line in enumerate(lines):
        text = _plain(line)
        if _RULE.fullmatch(text):
            marked.append(Span(text, mark="rule"))
        elif line and _is_typed(line[0]) and (item := _ITEM.match(line[0].text)):
            marked += [
                Span(item[0], mark="item"),
                line[0]._replace(text=line[0].text[item.end() :]),
                *line[1:],
            ]
        elif text.lstrip(" ").startswith("|") and text.count("|") > 1:
            below = _plain(lines[index + 1]) if index + 1 < len(lines) else ""
            marked += _row(line, is_header="|" in below and bool(_RULE.fullmatch(below)))
        else:
            marked += line
        marked.append(Span("\n"))
    return marked[:-1]


def _row(line: Sequence[Span], is_header: bool) -> Iterator[Span]:
    for span in line:
        for index, part in enumerate(_BAR.split(span.text) if _is_typed(span) else [span.text]):
            yield (
                Span(part, mark="cell")
                if index % 2
                else span._replace(text=part, bold=span.bold or is_header)
            )


def _is_typed(span: Span) -> bool:
    return not (span.icon or span.reference)


def _plain(line: Sequence[Span]) -> str:
    return "".join(span.text for span in line)


def _lines(spans: Sequence[Span]) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    for span in spans:
        for index, part in enumerate(span.text.split("\n")):
            if index:
                lines.append([])
            if part:
                lines[-1].append(span._replace(text=part))
    return lines
