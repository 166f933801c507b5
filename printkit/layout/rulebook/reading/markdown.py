"""CommonMark with tables, plus [[references]] and {values}."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from printkit.base.limits import MAX_NESTING
from printkit.deck.markup import BRACES

# Stands for the bar of [[Crate|crates]] or {count:A|B} while tables are split at bars. It is a noncharacter.
_BAR = "\ufdd0"
_REFERENCE = re.compile(r"\[\[([^\[\]]+)\]\]")
_VALUE = re.compile(rf"(?<!\{{){BRACES.pattern}")
_WITH_OWN_BARS = re.compile(r"\[\[[^\[\]\n]*\]\]|\{(?:count|card):[^{}\n]*\}|<!--[^<>\n]*-->")
_LONGEST_COMMENT = 20_000
_TAGS = "a|b|br|center|code|details|div|em|font|h[1-6]|hr|i|img|li|ol|p|small|span|strong|su[bp]|table|u|ul"
# What other kinds of Markdown understand, and CommonMark leaves as text.
_FOREIGN = re.compile(
    r"(?P<heading>(?<![^\n])(?:#{2,6}[^\s#]|#[^\W\d_])\w{0,30})"
    rf"|(?P<html></?(?i:{_TAGS})(?: [^<>=]{{1,40}}=[^<>]{{0,200}}| ?/?)>)"
    r"|(?P<comment><!--)|(?P<strike>~~[^~\s][^~]{0,200}~~)|(?P<footnote>\[\^\w{1,30}\](?!:))"
)


def hide_bars(text: str) -> str:
    return _WITH_OWN_BARS.sub(lambda match: re.sub(r"(?<!\\)\|", _BAR, match[0]), text)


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


def _comment_end(text: str, start: int, limit: int) -> int | None:
    if not text.startswith("<!--", start):
        return None
    end = text.find("-->", start + 2, min(limit, start + _LONGEST_COMMENT))
    return end + 3 if end >= 0 else None


def _comment_lines(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Passes over a comment that has its lines to itself, which may include blank ones."""
    end = _comment_end(state.src, state.bMarks[first] + state.tShift[first], state.eMarks[limit - 1])
    if end is None or state.is_code_block(first):
        return False
    last = next(line for line in range(first, limit) if state.eMarks[line] >= end)
    if state.src[end : state.eMarks[last]].strip():
        return False
    if not silent:
        state.line = last + 1
    return True


def _comment(state: StateInline, silent: bool) -> bool:
    end = _comment_end(state.src, state.pos, state.posMax)
    if end is None:
        return False
    if not silent and state.src[end : end + 1] in " \n":
        state.pending = state.pending.rstrip(" ")
    state.pos = end
    return True


def _note_foreign(state: StateInline, silent: bool) -> bool:
    """Leaves a token to warn by, and the text to the other rules."""
    if not silent and (match := _FOREIGN.match(state.src, state.pos, state.posMax)):
        token = state.push("foreign", "", 0)
        token.info, token.markup = match.lastgroup or "", match[0]
    return False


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
    markdown.inline.ruler.before("link", "comment", _comment)
    markdown.inline.ruler.before("link", "foreign", _note_foreign)
    markdown.block.ruler.before("table", "comment", _comment_lines, {"alt": ["paragraph"]})
    return markdown
