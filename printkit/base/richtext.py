"""Text with its markup resolved."""

from collections.abc import Iterable
from typing import NamedTuple

from printkit.base.colors import Color


class Span(NamedTuple):
    """A stretch of text in one style, or one inline icon."""

    text: str
    """What is printed; for an icon, its plain-text stand-in, such as '[heart]'."""
    bold: bool = False
    italic: bool = False
    icon: str | None = None
    reference: str | None = None
    """The id of the card that a [[reference]] names."""
    value: str | None = None
    """The name between the braces of a {value} or {card.field}."""
    color: Color | None = None
    font: str | None = None
    scale: float = 1.0
    """Size, relative to the surrounding text."""
    rise: float = 0.0
    """How far it stands above the baseline, in ems of the surrounding text."""
    line: str = ""
    """A line drawn "through" it or "under" it."""
    mark: str = ""
    """For a list item's marker, "item"; for a dividing line, "rule"; for the bar before a cell, "cell"."""
    typed: str | None = None
    """For a symbol, how it was typed. Empty for what printkit added, such as a keyword's reminder."""


class RichText(str):
    """A string of the plain printed text, which also knows its styled `spans` and its `source` as typed."""

    __slots__ = ("source", "spans")
    source: str
    spans: tuple[Span, ...]

    def __new__(cls, spans: Iterable[Span] = (), source: str | None = None) -> "RichText":
        kept = tuple(spans)
        text = super().__new__(cls, "".join([span.text for span in kept]))
        text.spans = kept
        text.source = str(text) if source is None else source
        return text

    def __reduce__(self) -> tuple[object, ...]:
        return RichText, (self.spans, self.source)

    @classmethod
    def plain(cls, text: str) -> "RichText":
        """Text that prints exactly as given."""
        return cls((Span(text),) if text else (), text)

    def __html__(self) -> str:
        """The text as inline elements of the box language. Jinja calls this when a template prints it."""
        return "".join(map(_as_element, self.spans)).replace("<td/>\u2028", "\u2028").removesuffix("<td/>")


def escape_for_boxes(text: str) -> str:
    """Text that stays text inside a box or an attribute. A typed line break survives as U+2028."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace('"', "&#34;").replace("'", "&#39;").replace("\n", "\u2028")


def _as_element(span: Span) -> str:
    if span.mark == "item":
        return f'<li marker="{span.text.strip()}"/>' if span.text.strip()[0].isdigit() else "<li/>"
    if span.mark:
        return "<hr/>" if span.mark == "rule" else "<td/>"
    text = f'<icon name="{escape_for_boxes(span.icon)}"/>' if span.icon else escape_for_boxes(span.text)
    if span.color:
        text = f'<span color="{span.color.hex}">{text}</span>'
    if span.italic:
        text = f"<i>{text}</i>"
    return f"<b>{text}</b>" if span.bold else text
