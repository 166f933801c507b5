"""CommonMark with tables, plus [[references]] and {values}."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from printkit.base.limits import MAX_NESTING
from printkit.deck.markup import BRACES

# Stands for the bar of [[Crate|crates]] while tables are split at bars. It is a noncharacter.
_BAR = "\ufdd0"
_REFERENCE = re.compile(r"\[\[([^\[\]]+)\]\]")
_VALUE = re.compile(rf"(?<!\{{){BRACES.pattern}")


def hide_bars(text: str) -> str:
    return re.sub(r"\[\[[^\[\]\n]*\]\]", lambda match: re.sub(r"(?<!\\)\|", _BAR, match[0]), text)


def show_bars(text: str) -> str:
    return text.replace(_BAR, "|")


def _deck_markup(state: StateInline, silent: bool) -> bool:
    kind, pattern = ("reference", _REFERENCE) if state.src[state.pos] == "[" else ("value", _VALUE)
    match = pattern.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push(kind, "", 0).content = match[0]
    state.pos = match.end()
    return True


class _Parser(MarkdownIt):
    """Addresses are printed and never followed, so they stay as typed."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


@cache
def parser() -> MarkdownIt:
    # The library drops what lies deeper than maxNesting in silence, so our own limit must come first.
    markdown = _Parser("commonmark", {"html": False, "maxNesting": MAX_NESTING + 10}).enable("table")
    markdown.inline.ruler.before("link", "deck_markup", _deck_markup)
    return markdown
