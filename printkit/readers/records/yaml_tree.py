"""Reads YAML from PyYAML's events, so that no, 007 and 1:2 stay as typed and no tag builds anything."""

import re
from pathlib import Path
from typing import Any

import yaml

from printkit.base.findings import Findings, Problem
from printkit.base.limits import MAX_NESTING, over_limit
from printkit.base.positions import Position
from printkit.documents.text_places import TextLines
from printkit.readers.grid import MAX_ROWS, too_many_rows
from printkit.readers.records.tree import Items, Node, Pairs, TreeScalar, too_deep

MAX_ALIASED = 5_000_000
"""The characters that aliases may add, where each value counts as at least `_PER_VALUE`."""
_PER_VALUE = 10
_NULLS = ("~", "null", "Null", "NULL")
_COLOR_AS_COMMENT = re.compile(r" *(#(?:[0-9a-fA-F]{3}){1,2}) *$", re.MULTILINE)
_NUMBER_AS_COMMENT = re.compile(r" #\w[^\n]*")
_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")
_HINT = (
    "Indent with spaces, and put quotes around a text that holds ': ' or starts with { [ * & @ or a quote."
)


def parse_yaml(path: Path, lines: TextLines, findings: Findings) -> Node:
    builder = _Builder(path, lines, findings)
    try:
        for event in yaml.parse(lines.text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            builder.take(event)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        what = getattr(error, "problem", None) or "it holds a control character"
        where = builder.place(builder.offset(mark)) if mark else Position(path)
        if "nesting depth" in what:  # the parser may meet its own limit first, as it reads ahead
            raise too_deep(where) from None
        hint = (
            "Replace the no-break spaces with ordinary ones."
            if re.search("[:-]\xa0|\n\xa0", lines.text)
            else _HINT
        )
        raise Problem("bad-yaml", f"{path.name} is not valid YAML: {what}", hint, where) from None
    documents = [node for node in builder.top.items if not isinstance(node, TreeScalar) or node.text]
    return documents[0] if len(documents) == 1 else Items(0, len(lines.text), documents)


class _Open:
    """A list or mapping whose end has not come yet, with the size and depth that aliases would repeat."""

    def __init__(self, node: Items, is_mapping: bool = False, anchor: str | None = None) -> None:
        self.node, self.is_mapping, self.anchor = node, is_mapping, anchor
        self.size, self.depth = _PER_VALUE, 0


class _Builder:
    def __init__(self, path: Path, lines: TextLines, findings: Findings) -> None:
        self.path, self.lines, self.findings = path, lines, findings
        self.line_starts = [0, *(match.end() for match in _LINE_BREAK.finditer(lines.text))]
        self.top = Items(0)
        self.open = [_Open(self.top)]
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.aliased = 0

    def offset(self, mark: Any) -> int:
        start = self.line_starts[min(int(mark.line), len(self.line_starts) - 1)]
        return min(start + int(mark.column), len(self.lines.text))

    def place(self, offset: int) -> Position:
        return Position(self.path, *self.lines.place(offset))

    def take(self, event: yaml.Event) -> None:
        start, end = self.offset(event.start_mark), self.offset(event.end_mark)
        if isinstance(event, yaml.ScalarEvent):
            self.add(self.scalar(event, start, end), event.anchor, _PER_VALUE + len(event.value), 0)
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(self.open) > MAX_NESTING:
                raise too_deep(self.place(start))
            self.open.append(_Open(Items(start), isinstance(event, yaml.MappingStartEvent), event.anchor))
        elif isinstance(event, yaml.CollectionEndEvent):
            done = self.open.pop()
            done.node.end = end
            node = self.mapping(done.node) if done.is_mapping else done.node
            self.add(node, done.anchor, done.size, done.depth + 1)
        elif isinstance(event, yaml.AliasEvent):
            self.alias(event.anchor or "", start)

    def add(self, node: Node, anchor: str | None, size: int, depth: int) -> None:
        if anchor:
            self.anchors[anchor] = node, size, depth
        parent = self.open[-1]
        parent.node.items.append(node)
        if len(parent.node.items) > MAX_ROWS * (1 + parent.is_mapping):
            raise too_many_rows(self.path, "entries in one list")
        parent.size, parent.depth = parent.size + size, max(parent.depth, depth)

    def scalar(self, event: yaml.ScalarEvent, start: int, end: int) -> TreeScalar:
        text = self.lines.text
        if event.style:
            return TreeScalar(event.value.encode("utf-8", "replace").decode(), start, end)
        if not event.value and (color := _COLOR_AS_COMMENT.match(text, end)):
            return TreeScalar(color[1], *color.span(1))  # color: #ff0000 was never meant as a comment
        if " " in event.value and (lost := _NUMBER_AS_COMMENT.match(text, end)):
            message = f"YAML takes '{lost[0].strip()[:40]}' for a comment, so it is not printed"
            hint = "If it is part of the text, put the text in quotes."
            self.findings.warning("doubtful-cell", message, self.place(end + 1), hint)
        return TreeScalar("" if event.value in _NULLS else event.value, start, end)

    def alias(self, name: str, start: int) -> None:
        if name not in self.anchors:
            message = f"{self.path.name} is not valid YAML: *{name} refers to no finished &{name} above it"
            raise Problem("bad-yaml", message, _HINT, self.place(start))
        node, size, depth = self.anchors[name]
        self.aliased += size
        if self.aliased > MAX_ALIASED:
            what, hint = f"the aliases of {self.path.name} repeat too much", "Write the values out."
            raise over_limit(what, f"{MAX_ALIASED:,} characters", hint, self.place(start))
        if len(self.open) + depth > MAX_NESTING + 1:
            raise too_deep(self.place(start))
        self.add(node, None, size, depth)

    def mapping(self, flat: Items) -> Pairs:
        """Keys and values, which came in turn; `<<` adds the keys of other mappings that this one lacks."""
        result = Pairs(flat.start, flat.end)
        bases: list[Node] = []
        for key, value in zip(flat.items[::2], flat.items[1::2], strict=True):
            if not isinstance(key, TreeScalar):
                message = f"{self.path.name} has a list or a mapping where a key should be"
                raise Problem("bad-yaml", message, _HINT, self.place(key.start))
            if key.text == "<<":
                bases += value.items if isinstance(value, Items) else [value]
            else:
                result.pairs.append((key, value))
        taken = {key.text for key, _ in result.pairs}
        for base in bases:
            inherited = (
                [pair for pair in base.pairs if pair[0].text not in taken] if isinstance(base, Pairs) else []
            )
            result.pairs += inherited
            taken.update(key.text for key, _ in inherited)
        return result
