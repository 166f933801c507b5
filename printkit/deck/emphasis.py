"""Decides which asterisks of card markup are bold or italic marks, and which are just asterisks."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from printkit.base.richtext import Span

_OPENERS_SEARCHED = 8


@dataclass(slots=True)
class Stars:
    """A run of asterisks. `length` counts those not yet paired."""

    length: int
    bold: int = 0
    italic: int = 0
    """How many emphases the run opens, less those that it closes."""
    content_before: int = 0


def emphasised(parts: list[Span | Stars]) -> list[Span]:
    """The spans between the runs of asterisks, styled by those that pair up."""
    _pair_up(parts)
    spans = []
    bold = italic = 0
    for part in parts:
        if isinstance(part, Stars):
            inside = bold, italic
            bold, italic = bold + part.bold, italic + part.italic
            if part.length:
                spans.append(Span("*" * part.length, min(bold, inside[0]) > 0, min(italic, inside[1]) > 0))
        elif bold or italic:
            spans.append(Span(part.text, part.bold or bold > 0, part.italic or italic > 0, *part[3:]))
        else:
            spans.append(part)
    return spans


def _pair_up(parts: list[Span | Stars]) -> None:
    openers: list[Stars] = []
    content = 0
    for index, part in enumerate(parts):
        if isinstance(part, Span):
            # Marks around nothing but signs, as in a strength of */*, are no emphasis.
            content += bool(part.icon or part.value or part.text.strip(" \n/+-.,*"))
            if "\n\n" in part.text:
                openers.clear()
        elif part.length <= 3:
            before, after = _neighbour(parts, index - 1, -1), _neighbour(parts, index + 1, 0)
            part.content_before = content
            ends_a_label = part.length > 1 and before in ":.!?"
            if not before.isspace() and (not _in_word(after) or _unspaced(before) or ends_a_label):
                _close(part, openers)
            if part.length and not after.isspace() and before not in ")]}" and _may_open(before, after):
                openers.append(part)


def _may_open(before: str, after: str) -> bool:
    return not _in_word(before) or _unspaced(after)


def _close(closer: Stars, openers: list[Stars]) -> None:
    for index in reversed(range(max(0, len(openers) - _OPENERS_SEARCHED), len(openers))):
        opener = openers[index]
        if opener.length != closer.length and 3 not in (opener.length, closer.length):
            continue
        if closer.length == 1 and opener.content_before == closer.content_before:
            del openers[index:]
            return
        used = min(opener.length, closer.length)
        for run, sign in ((opener, 1), (closer, -1)):
            run.length -= used
            run.bold += sign * (used >= 2)
            run.italic += sign * (used % 2)
        del openers[index + bool(opener.length) :]
        if not closer.length:
            return


def _neighbour(parts: list[Span | Stars], index: int, end: int) -> str:
    """The character next to a run. An icon counts as a sign, and a value as a word."""
    part = parts[index] if 0 <= index < len(parts) else None
    if not isinstance(part, Span):
        return " "
    return "§" if part.icon else "x" if part.value or part.reference else part.text[end] if part.text else " "


@lru_cache(maxsize=1024)
def _in_word(character: str) -> bool:
    return unicodedata.category(character)[0] in "LNM" and not _unspaced(character)


def _unspaced(character: str) -> bool:
    """Chinese, Japanese, Korean and Thai show no word edges, so every character has them."""
    return character.isalpha() and (
        unicodedata.east_asian_width(character) == "W" or "\u0e00" <= character <= "\u0eff"
    )
