"""Finds the {{template|key=value}} calls in MediaWiki source."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from printkit.base.files.textfile import line_and_column
from printkit.base.limits import MAX_NESTING, over_limit
from printkit.base.positions import Position
from printkit.readers.wiki.inline import NOWIKI

CARD_CALL = r"\{\{\s*(?:Template *: *)?card\s*(?=\||\}\})"
GAP = "\0"
"""Stands in for each character of a comment, so that all else keeps its place."""
_COMMENT = re.compile(rf"{NOWIKI}|(?P<comment><!--.*?(?:-->|\Z))", re.DOTALL | re.IGNORECASE)
_TOKEN = re.compile(
    rf"{NOWIKI}|\[\[[^\[\]{{}}\n]*\]\]|(?P<card>{CARD_CALL})|(?P<open>\{{\{{)|(?P<close>\}}\}})|(?P<bar>\|)",
    re.IGNORECASE,
)
_KEY = re.compile(r"[\s\0]*([\w -]{1,40})[\s\0]*=")


@dataclass
class Call:
    name: str
    start: int
    end: int = 0
    values: dict[str, tuple[int, int]] = field(default_factory=dict)
    """Where each named parameter's value starts and ends."""
    stray_bars: list[int] = field(default_factory=list)
    """Bars that start no named parameter. What follows each was kept in the value before it."""
    is_closed: bool = True


def without_comments(text: str) -> str:
    return _COMMENT.sub(lambda m: re.sub(r"[^\n]", GAP, m[0]) if m["comment"] else m[0], text)


def find_calls(text: str, path: Path) -> list[Call]:
    """The outermost calls. One left open ends where the next card starts, so it cannot swallow any."""
    calls = []
    bars: list[int] = []
    depth = start = 0
    for token in _TOKEN.finditer(text):
        if token["card"] and depth:
            calls.append(_call(text, start, bars, token.start(), is_closed=False))
            depth = 0
        if token["card"] or token["open"]:
            if not depth:
                start, bars = token.start(), []
            depth += 1
            if depth > MAX_NESTING:
                place = Position(path, *line_and_column(text, token.start()))
                raise over_limit("templates are nested too deeply", f"{MAX_NESTING} levels", where=place)
        elif token["bar"] and depth == 1:
            bars.append(token.start())
        elif token["close"] and depth:
            depth -= 1
            if not depth:
                calls.append(_call(text, start, bars, token.start(), is_closed=True))
    if depth:
        calls.append(_call(text, start, bars, len(text), is_closed=False))
    return calls


def _call(text: str, start: int, bars: list[int], end: int, is_closed: bool) -> Call:
    name = text[start + 2 : bars[0] if bars else end].replace(GAP, "").strip().lower()
    call = Call(name.removeprefix("template:").strip(), start, end + 2 * is_closed, is_closed=is_closed)
    last = None
    for bar, stop in pairwise([*bars, end]):
        if key := _KEY.match(text, bar + 1, stop):
            last = key[1].strip()
            call.values[last] = (key.end(), stop)
        elif text[bar + 1 : stop].replace(GAP, "").strip():
            call.stray_bars.append(bar)
            if last is not None:
                call.values[last] = (call.values[last][0], stop)
    return call
