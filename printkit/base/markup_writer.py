"""Writes card markup that prints a given text."""

import re
from collections.abc import Iterable
from itertools import groupby

from printkit.base.richtext import Span

MARK = re.compile(r"[*\[{\\]")
_WOULD_BE_READ = re.compile(r"\\[*\[{\\]|\[\[|\{[^{}]*\}")
_WORDS = re.compile(r"\S(?:[^\n]*\S)?")


def escape_markup(text: str) -> str:
    """Markup that prints exactly `text`. Text in which nothing would be read as a mark is left as it is."""
    return _escaped(text) if text.count("*") > 1 or _WOULD_BE_READ.search(text) else text


def write_markup(spans: Iterable[Span]) -> str:
    """Markup for `spans`. A style that starts or ends inside a word cannot be written, and is left off."""
    runs = [(style, "".join(span.text for span in run)) for style, run in groupby(spans, _stars)]
    plain = "".join(text for _, text in runs)
    out, done, start = [], 0, 0
    for stars, text in runs:
        for words in _WORDS.finditer(text) if stars else ():
            left, right = start + words.start(), start + words.end()
            before, after = plain[left - 1 : left], plain[right : right + 1]
            opens = not before.strip() or (before in "(\"“‘'[—–-/" and left > done)
            closes = (
                not after.strip() or after in ".,:;!?)\"”’']—–-/" or (len(stars) > 1 and words[0][-1] == ":")
            )
            if opens and closes and any(map(str.isalnum, words[0])):
                out += [_escaped(plain[done:left]), stars, _escaped(words[0]), stars]
                done = right
        start += len(text)
    return "".join([*out, _escaped(plain[done:])]) if out else escape_markup(plain)


def _stars(span: Span) -> str:
    return "*" * (2 * span.bold + span.italic)


def _escaped(text: str) -> str:
    return MARK.sub(r"\\\g<0>", text)
