"""Finds HTML tags in Markdown. They are only ever read as formatting: nothing runs, and nothing is fetched.

Words in angle brackets that are no known tag, such as <your name>, stay text.
"""

import html
import re
from functools import lru_cache

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

HEADINGS = frozenset(f"h{level}" for level in range(1, 7))
BLOCK_TAGS = HEADINGS | frozenset(
    "article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer "
    "form header hr html legend li main nav ol p section summary table tbody td tfoot th thead tr ul".split()
)
_INLINE_TAGS = frozenset(
    "a abbr b big br button cite code col colgroup del em font i img input ins kbd label link mark meta nobr "
    "picture q s samp small source span strike strong sub sup tt u var wbr".split()
)
_UNPRINTABLE = "script|style|svg|iframe|video|audio|object|select|textarea|head"
_VALUE = r"""(?:"([^"]*)"|'([^']*)'|([^\s"'<>`]+?(?=/?>|\s|$)))"""
_ATTRIBUTE = re.compile(rf"([\w:-]+)(?:\s*=\s*{_VALUE})?")
TAG = re.compile(
    rf"<(?P<close>/?)(?P<name>[a-zA-Z][a-zA-Z1-6]{{0,9}})(?P<attributes>(?:[\s,;]+[\w:-]+\s*=\s*{_VALUE}"
    r"|\s+(?:open|checked|disabled|hidden|markdown|nowrap|reversed|required|selected|center)\b){0,30})\s*/?>"
)
_LEFT_OUT = re.compile(rf"<({_UNPRINTABLE})(?:\s[^<>]*)?>", re.IGNORECASE)
_PREFORMATTED = re.compile(
    r"<(pre)(?:\s[^<>]*)?>|<(tt|code|font(?=[^<>]*(?:courier|mono|consolas)))(?:\s[^<>]*)?>[ \t]*$",
    re.IGNORECASE,
)
_MARKDOWN_BLOCK = re.compile(r"(?:#{1,6}|[-+*]|\d{1,9}[.)])[ \t]|[>|]|```|~~~|---")
_LONGEST_ELEMENT = 100_000


def _known_tag(text: str, start: int, end: int) -> re.Match[str] | None:
    match = TAG.match(text, start, end)
    name = match["name"].lower() if match else ""
    return match if name in BLOCK_TAGS or name in _INLINE_TAGS else None


def _element_end(text: str, name: str, start: int, limit: int) -> int | None:
    closing = re.compile(rf"</{name}\s*>", re.IGNORECASE).search(
        text, start, min(limit, start + _LONGEST_ELEMENT)
    )
    return closing.end() if closing else None


@lru_cache(maxsize=1)
def _escaped_tags(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\\<(\w+)", text))


def inline_tag(state: StateInline, silent: bool) -> bool:
    """Makes a "tag" token, whose `info` is "/" if it closes, or a "left_out" token for a whole script."""
    if state.src[state.pos] != "<":
        return False
    if not state.env["reads_html"]:
        if not silent and (tag := _known_tag(state.src, state.pos, state.posMax)) and not tag["close"]:
            stray = state.push("stray", "", 0)
            stray.info, stray.markup = "html", tag[0]
        return False
    opening = _LEFT_OUT.match(state.src, state.pos, state.posMax)
    if opening and (end := _element_end(state.src, opening[1], state.pos, state.posMax)):
        if not silent:
            state.push("left_out", opening[1], 0)
        state.pos = end
        return True
    match = _known_tag(state.src, state.pos, state.posMax)
    # A backslash before an opening tag says that it is text, and so is its closing tag.
    if not match or (match["close"] and match["name"] in _escaped_tags(state.src)):
        return False
    if not silent:
        token = state.push("tag", match["name"].lower(), 0)
        token.info, token.meta = match["close"], {"start": match.start(), "end": match.end()}
        for name, *values in _ATTRIBUTE.findall(match["attributes"]):
            token.attrs.setdefault(name.lower(), html.unescape("".join(values)))
    state.pos = match.end()
    return True


def style_of(token: Token, name: str) -> str:
    """A setting such as "width", from the tag's style or its attribute of that name."""
    styled = re.search(rf"(?:^|;)\s*(?:text-)?{name}\s*:([^;]*)", str(token.attrs.get("style", "")).lower())
    return (styled[1] if styled else str(token.attrs.get(name, ""))).strip().lower()


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def verbatim_lines(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Reads an element whose content is not Markdown: preformatted text, or a script or the like."""
    line = _line(state, first)
    opening = _LEFT_OUT.match(line) or _PREFORMATTED.match(line)
    if not opening or not state.env["reads_html"] or state.is_code_block(first):
        return False
    name, start = opening[opening.lastindex or 1], state.eMarks[first] - len(line)
    end = _element_end(state.src, name, start, state.eMarks[limit - 1])
    if end is None:
        return False
    last = next(number for number in range(first, limit) if state.eMarks[number] >= end)
    if not silent:
        token = state.push("left_out" if opening.re is _LEFT_OUT else "code_block", name, 0)
        lines = state.getLines(first, last + 1, state.blkIndent, False)
        rest = state.src[end : state.eMarks[last]]
        inside = TAG.sub(_without_tag, lines[: len(lines) - len(rest)].lstrip()[opening.end() :])
        token.content, token.map = html.unescape(inside).strip("\n"), [first, last + 1]
        if rest.strip():
            _push_text(state, rest.strip(), last, last + 1)
        state.line = last + 1
    return True


def _without_tag(match: re.Match[str]) -> str:
    name = match["name"].lower()
    return "\n" if name == "br" else "" if name in _INLINE_TAGS or name == "pre" else match[0]


def html_lines(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Reads from a line that starts with a block's tag to a blank line, or a Markdown list or heading."""
    tag = _known_tag(state.src, state.bMarks[first] + state.tShift[first], state.eMarks[limit - 1])
    if not tag or not state.env["reads_html"] or tag["name"].lower() not in BLOCK_TAGS:
        return False
    # Nested HTML is usually indented, and is not meant as code.
    if state.is_code_block(first) and not state.env.get("has_html"):
        return False
    if not silent:
        end = first + 1
        while end < limit and not state.isEmpty(end) and state.sCount[end] >= state.blkIndent:
            line = _line(state, end)
            if _PREFORMATTED.match(line) or _LEFT_OUT.match(line):
                break
            if _MARKDOWN_BLOCK.match(line) and not state.is_code_block(end):
                break
            end += 1
        _push_text(state, state.getLines(first, end, state.blkIndent, False).strip(), first, end)
        state.line, state.env["has_html"] = end, True
    return True


def _push_text(state: StateBlock, content: str, first: int, end: int) -> None:
    state.push("paragraph_open", "p", 1).map = [first, end]
    inline = state.push("inline", "", 0)
    inline.content, inline.map, inline.children = content, [first, end], []
    state.push("paragraph_close", "p", -1)
