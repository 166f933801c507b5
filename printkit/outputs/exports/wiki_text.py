"""Text in MediaWiki's notation, in which nothing that was typed turns into markup."""

import re
from collections.abc import Iterable
from itertools import groupby

from printkit.base.richtext import Span

_ALWAYS = r"[|\[\]{}<>\x00-\x08\t\x0b-\x1f]|&(?=#|\w+;)"
_RUNS = r"'(?=')|(?<=')'|~(?=~~)|_(?=_)|(?<=[ \n]) | (?=\n)|:(?=//)|!(?=!)"
_AT_AN_EDGE = r"\A(?:[*#:;='\ ]|-(?=---))|[\ '=]\Z"
_MARKUP = re.compile("|".join([_ALWAYS, _RUNS, _AT_AN_EDGE]))
_NAMED = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}


def escape(text: str) -> str:
    """One line that is safe in a paragraph, a table's cell or a template's parameter."""
    return _MARKUP.sub(lambda mark: _NAMED.get(mark[0]) or f"&#{ord(mark[0])};", text).replace("\n", "<br>")


def _tag_of(span: Span) -> str:
    if span.rise:
        return "sup" if span.rise > 0 else "sub"
    return {"through": "s", "under": "u"}.get(span.line, "")


def styled(spans: Iterable[Span]) -> str:
    """Like `escape`, with bold and italics."""
    out = ""
    for (bold, italic, tag), run in groupby(spans, lambda span: (span.bold, span.italic, _tag_of(span))):
        text = escape("".join(span.text for span in run))
        text = f"<{tag}>{text}</{tag}>" if tag else text
        quotes = "'" * (3 * bold + 2 * italic)
        if out.endswith("'") and quotes:  # two runs of quotes would merge into one
            text = f"<i>{text}</i>" if italic else text
            out += f"<b>{text}</b>" if bold else text
        elif text:
            out += quotes + text + quotes
    # Beside a style's quotes, a lone space is safe, and easier on whoever edits the page.
    return re.sub(r"(?<=[^ ;'])&#32;(?=''|<[bi]>)|(?:(?<='')|(?<=</[bi]>))&#32;(?=[^ &])", " ", out)
