"""Formatting in cells: a workbook's bold and italics, and the tags and escapes of other card tools."""

import html
import re
from collections.abc import Sequence

from printkit.base.findings import Findings
from printkit.base.markup_writer import MARK
from printkit.base.names import listed
from printkit.base.richtext import RichText, Span
from printkit.readers.grid import spans_of, styled
from printkit.readers.tables.field_specs import ReadTable

_OURS = re.compile(
    r"\*\*\w[^*\n]*\*\*|(?<![\w*])\*\w[^*\n]*\*(?![\w*])|\[\[\w[^\]\n]*\]\]|\{(?:icon:|card\.)"
)
_FOREIGN = re.compile(
    r"(?P<line>(?:<(?:br|hr) ?/?>|</?(?:p|ul|ol)>|</li>|%n|\\n|\[br\])\n?)|(?P<item><li>)"
    r"|[<\[](?P<off>/?)(?P<style>b|i|em|strong)[>\]]|</?(?P<other>[a-z]\w{0,20})(?: [^<>\n]{0,200})?>"
    r"|(?P<quote>\\q)"
    r"|(?P<entity>&(?:amp|lt|gt|quot|nbsp|[mn]dash|bull|times|#\d{2,5});)",
    re.IGNORECASE,
)
_CLOSING_TAG = re.compile(r"([<\[])/(\w+)[>\]]")
_PLACEHOLDER = re.compile(r"\{\{\w+\}\}")
_BLOCK = re.compile(r"^(?:---$|• )", re.MULTILINE)
_SIGN = re.compile(r"[*\[{\\<%&]")


def _foreign_marks(cell: str) -> list[re.Match[str]]:
    """[B] and <Fire> are also how designers write symbols, so those are tags only if they are closed."""
    closed = set(_CLOSING_TAG.findall(cell.lower()))
    marks = (
        (mark, mark["other"] or (mark[0][0] == "[" and mark["style"])) for mark in _FOREIGN.finditer(cell)
    )
    return [mark for mark, name in marks if not name or (mark[0][0], name.lower()) in closed]


def as_markup(cell: str) -> str:
    """A cell that is read with --markup, with its own styles and its foreign tags in place."""
    if not isinstance(cell, RichText) and not (_SIGN.search(cell) and _foreign_marks(cell)):
        return cell
    spans: list[Span] = []
    on = {"bold": False, "italic": False}
    for run in spans_of(cell):
        done = 0
        for mark in (*_foreign_marks(run.text), None):
            text = run.text[done : mark.start() if mark else None]
            if mark and not mark["style"]:
                text = _with_meaning(mark, text, spans)
            spans.append(Span(text, run.bold or on["bold"], run.italic or on["italic"]))
            if mark and mark["style"]:
                on["bold" if mark["style"].lower() in ("b", "strong") else "italic"] = not mark["off"]
            done = mark.end() if mark else 0
    result = styled(spans)
    # Card markup is read from plain strings only, so beside it the styles have to be written as markup too.
    return (
        "".join(map(_starred, spans_of(result))) if MARK.search(result) or _BLOCK.search(result) else result
    )


def _with_meaning(mark: re.Match[str], before: str, earlier: list[Span]) -> str:
    if mark["line"]:
        last = before or next((span.text for span in reversed(earlier) if span.text), "")
        is_break = mark[0].lower().startswith(("<br", "%", "\\", "["))
        rule = "---\n" if mark[0].lower().startswith("<hr") else ""
        return before + "\n" * (is_break or not last.endswith("\n")) + rule
    if mark["entity"]:
        return before + html.unescape(mark[0])
    return before + ('"' if mark["quote"] else "• " if mark["item"] else "")


def _starred(span: Span) -> str:
    stars = "*" * (2 * span.bold + span.italic)
    return re.sub(r"\S(?:[^\n]*\S)?", lambda words: f"{stars}{words[0]}{stars}", span.text)


def is_styled_throughout(cells: Sequence[str]) -> bool:
    """Whether a whole column has one style, which is then the look of the sheet and not of a card."""
    styles = {(span.bold, span.italic) for cell in cells for span in spans_of(cell)}
    return len(cells) > 2 and len(styles) == 1


def mention_markup(tables: Sequence[ReadTable], unprinted: set[str], findings: Findings) -> None:
    """Say which marks print as typed, and how to have them read."""
    foreign: dict[str, None] = {}
    places = {}
    for table, columns in tables:
        printed = [columns.keys[key] for key in ("text", "flavor") if key in columns.keys]
        for column in (*printed, *(c for key, c in columns.fields.items() if key not in unprinted)):
            for row in table.rows:
                if not _SIGN.search(cell := row.cell(column)):
                    continue
                marks = _foreign_marks(cell)
                foreign.update(dict.fromkeys(m[0].strip() for m in marks if "/" not in m[0][:2]))
                found = (next(iter(marks), None), _OURS.search(cell), _PLACEHOLDER.search(cell))
                for kind, match in zip(("foreign", "ours", "placeholder"), found, strict=True):
                    if match and kind not in places:
                        places[kind] = match[0].strip()[:40], table.position(row, column, match[0].strip())
    if "foreign" in places:
        names = [*(foreign or [places["foreign"][0]]), *([places.pop("ours")[0]] if "ours" in places else [])]
        message = (
            f"{listed(names, 12)} {'look' if names[1:] else 'looks'} like formatting, and will print as typed"
        )
        findings.warning(
            "unread-markup",
            message,
            places.pop("foreign")[1],
            "To read such marks as formatting, add --markup.",
        )
    hints = {
        "ours": "For bold, icons and references, add --markup.",
        "placeholder": "With --markup, an icon is written {icon:heart}.",
    }
    for kind, (mark, place) in places.items():
        findings.notice(
            "unread-markup", f"'{mark}' looks like markup, and prints as typed", place, hints[kind]
        )
