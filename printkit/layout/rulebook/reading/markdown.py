"""Markdown as GitHub reads it, plus [[references]] and {values}."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote import footnote_plugin

from printkit.base.limits import MAX_NESTING
from printkit.deck.markup import BRACES
from printkit.layout.rulebook.reading.html_tags import html_lines, inline_tag, verbatim_lines

# Stands for the bar of [[Crate|crates]] or {count:A|B} while tables are split at bars. It is a noncharacter.
_BAR = "\ufdd0"
_REFERENCE = re.compile(r"\[\[([^\[\]]+)\]\]")
_VALUE = re.compile(rf"(?<!\{{){BRACES.pattern}")
_WITH_OWN_BARS = re.compile(r"\[\[[^\[\]\n]*\]\]|\{(?:count|card):[^{}\n]*\}|<!--[^<>\n]*-->")
_LONGEST_COMMENT = 20_000
# Mistakes in markup that would be printed as typed.
_STRAY = re.compile(
    r"(?P<heading>(?<![^\n])(?:#{2,6}[^\s#]|#[^\W\d_])\w{0,30})"
    r"|(?P<comment><!--)|(?P<footnote>\[\^\w{1,30}\](?!:))"
)
_TIGHT_HEADING = re.compile(r"(#{2,6}(?=[^\s#])|#(?=[A-Z]))(.{1,80}?)[ \t#]*")
# Jekyll's {:toc} and {: .class}, a heading's {#name}, and the markers of other site makers.
_ATTRIBUTE_LIST = re.compile(r"\{:[ \t]*(?:toc|[.#][\w-]|[\w-]+=)[^{}\n]{0,200}\}|\{#([\w-]{1,80})\}$")
_CONTENTS_MARK = re.compile(
    r"\[\[?_?toc_?\]?\]|(?:[-*+]|1\.)[^\n]{0,200}\n\s*\{: ?toc\}"
    r"|\{: ?toc\}|\{%-? include toc\b[^{}\n]{0,200}%\}",
    re.IGNORECASE,
)


def hide_bars(text: str) -> str:
    return _WITH_OWN_BARS.sub(lambda match: re.sub(r"(?<!\\)\|", _BAR, match[0]), text)


def show_bars(text: str) -> str:
    return text.replace(_BAR, "|")


def _deck_markup(state: StateInline, silent: bool) -> bool:
    kind, pattern = ("reference", _REFERENCE) if state.src[state.pos] == "[" else ("value", _VALUE)
    match = pattern.match(state.src, state.pos, state.posMax)
    # [[1]](address) is a link whose words are in brackets.
    if not match or re.match(r"\((?:#|https?:)", state.src[match.end() : match.end() + 7]):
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


def _note_stray(state: StateInline, silent: bool) -> bool:
    """Leaves a token to warn by, and the text to the other rules."""
    if not silent and (match := _STRAY.match(state.src, state.pos, state.posMax)):
        token = state.push("stray", "", 0)
        token.info, token.markup = match.lastgroup or "", match[0]
    return False


def _attribute_list(state: StateInline, silent: bool) -> bool:
    match = _ATTRIBUTE_LIST.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent and match[1]:
        state.push("tag", "a", 0).attrs = {"id": match[1]}
    state.pos = match.end()
    return True


def _contents_mark(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    start = state.bMarks[first] + state.tShift[first]
    match = _CONTENTS_MARK.match(state.src, start, state.eMarks[min(first + 1, limit - 1)])
    last = first + (match[0].count("\n") if match else 0)
    if not match or state.is_code_block(first) or state.src[match.end() : state.eMarks[last]].strip():
        return False
    state.push("contents_mark", "", 0).map = [first, last + 1]
    state.line = last + 1
    return True


def _tight_heading(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Reads ##Scoring as a heading, as GitHub did when many rulebooks were written."""
    match = _TIGHT_HEADING.fullmatch(
        state.src, state.bMarks[first] + state.tShift[first], state.eMarks[first]
    )
    if not match:
        return False
    tag, lines = f"h{len(match[1])}", [first, first + 1]
    state.push("heading_open", tag, 1).map = lines
    inline = state.push("inline", "", 0)
    inline.content, inline.map, inline.children = match[2], lines, []
    state.push("heading_close", tag, -1)
    state.line = first + 1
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
    markdown = _Parser("commonmark", {"html": False, "maxNesting": MAX_NESTING + 10})
    markdown.enable(["table", "strikethrough"]).use(footnote_plugin, inline=False, move_to_end=False)
    markdown.inline.ruler.before("link", "attribute_list", _attribute_list)
    markdown.inline.ruler.after("autolink", "tag", inline_tag)
    markdown.inline.ruler.before("link", "deck_markup", _deck_markup)
    markdown.inline.ruler.before("link", "comment", _comment)
    markdown.inline.ruler.before("autolink", "stray", _note_stray)
    markdown.block.ruler.before("table", "verbatim", verbatim_lines, {"alt": ["paragraph", "blockquote"]})
    markdown.block.ruler.before("table", "html", html_lines, {"alt": ["paragraph", "blockquote"]})
    markdown.block.ruler.before("table", "contents_mark", _contents_mark)
    markdown.block.ruler.after("heading", "tight_heading", _tight_heading)
    markdown.block.ruler.before("table", "comment", _comment_lines, {"alt": ["paragraph"]})
    return markdown
