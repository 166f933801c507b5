"""Turns a stretch of MediaWiki source into the styled text that the wiki would show."""

import html
import re
from pathlib import PurePosixPath

from printkit.base.richtext import Span

_TAGS = (
    "b|i|strong|em|u|s|strike|small|big|sup|sub|font|span|div|center|p|br|hr|tt|code|pre|ul|ol|li|blockquote"
    "|del|ins|nowiki|noinclude|includeonly|onlyinclude"
)
NOWIKI = r"<nowiki>(?P<plain>(?:[^<]|<(?!/?nowiki>))*+)</nowiki>"
_TOKEN = re.compile(
    rf"{NOWIKI}|(?P<quotes>'{{2,}})|<(?P<closing>/?)(?P<tag>{_TAGS})\b[^<>]{{0,300}}>"
    r"|\[\[(?P<link>[^\[\]\n]+)\]\]|\[(?P<address>https?://[^\s\[\]]+)(?: (?P<label>[^\[\]\n]*))?\]"
    r"|\{\{(?P<sign>[!=])\}\}",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#x[0-9a-f]{1,6}|\w{2,32});", re.IGNORECASE)
PICTURE = re.compile(r"\[\[ *(?:File|Image) *: *([^\[\]|\n]+)", re.IGNORECASE)
_STYLES = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic"}
_BREAKS = {"br": "\n", "hr": "\n", "p": "\n", "li": "\n• "}


def wiki_spans(source: str) -> list[Span]:
    """One paragraph's text. Links become their words, and a picture its name in brackets."""
    spans: list[Span] = []
    style = {"bold": False, "italic": False}
    is_line_start = True

    def add(text: str) -> None:
        nonlocal is_line_start
        text = re.sub(r"[ \t\n]+", " ", text)
        if text := text.lstrip(" ") if is_line_start else text:
            # Entities come last: they are how a page writes marks, and spaces, that must stay as they are.
            spans.append(
                Span(_ENTITY.sub(lambda e: html.unescape(e[0]), text), style["bold"], style["italic"])
            )
            is_line_start = False

    done = 0
    for token in _TOKEN.finditer(source):
        tag, before = (token["tag"] or "").lower(), source[done : token.start()]
        add(before.rstrip(" \n") if tag in _BREAKS else before)
        done = token.end()
        if marks := len(token["quotes"] or ""):
            add("'" * (1 if marks == 4 else max(0, marks - 5)))
            style["bold"] ^= marks > 2
            style["italic"] ^= marks == 2 or marks > 4
        elif tag in _STYLES:
            style[_STYLES[tag]] = not token["closing"]
        elif tag in _BREAKS and (tag == "br" or not token["closing"]):
            spans.append(Span(_BREAKS[tag]))
            is_line_start = True
        elif token["link"]:
            add(_link_words(token))
        else:
            add(
                token["plain"]
                or token["label"]
                or token["address"]
                or {"!": "|", "=": "="}.get(token["sign"], "")
            )
    add(source[done:])
    return spans


def _link_words(token: re.Match[str]) -> str:
    if picture := PICTURE.match(token[0]):
        return f"[{PurePosixPath(picture[1].strip()).stem}]"
    target, bar, label = token["link"].partition("|")
    if re.match(r" *Category *:", target, re.IGNORECASE):
        return ""
    return re.sub("'{2,}", "", label) or (target.rpartition(":")[2] if bar else target.lstrip(":"))


def value_spans(source: str) -> list[Span]:
    """A template's parameter, in which only a blank line or a list item starts a new line."""
    source = re.sub(r"\n[ \t]*\n\s*", "<br><br>", source.strip())
    source = re.sub(
        r"(?:<br ?/?>)?\n(?:[*#]+ *|(:+) *)", lambda item: "<br>" if item[1] else "<br>• ", source
    )
    return wiki_spans(source)


def plain_words(source: str) -> str:
    return "".join(span.text for span in value_spans(source)).strip()
