"""Searching and cutting styled text by the places of its characters."""

from collections.abc import Iterable, Sequence

from printkit.base.richtext import Span

HIDDEN = "\ufffc"
ESCAPED = ""
"""The `typed` of a character that stood behind a backslash, and of words that printkit added."""
# Chinese, Japanese and Thai have no spaces, so only the letters of other scripts continue a word.
_LETTER = r"[^\W\u0e00-\u0eff\u2e80-\ud7ff]"
START_OF_WORD, END_OF_WORD = f"(?<!{_LETTER})", f"(?!{_LETTER})"


def searchable(spans: Iterable[Span]) -> str:
    """The plain text, with HIDDEN for each character of an icon, a card's name, code or an escape."""
    return "".join(HIDDEN * len(span.text) if _is_closed(span) else span.text for span in spans)


def _is_closed(span: Span) -> bool:
    return bool(span.icon or span.reference or span.mark or span.font == "mono" or span.typed is not None)


class Cutter:
    """Hands out spans from left to right."""

    def __init__(self, spans: Sequence[Span]) -> None:
        self._pending, self._at = list(reversed(spans)), 0

    def until(self, end: int) -> list[Span]:
        taken = []
        while self._pending and (self._at < end or not self._pending[-1].text):
            span, room = self._pending.pop(), end - self._at
            if len(span.text) > room and not span.icon:
                self._pending.append(span._replace(text=span.text[room:]))
                span = span._replace(text=span.text[:room])
            self._at += len(span.text)
            taken.append(span)
        return taken

    def rest(self) -> list[Span]:
        return self._pending[::-1]
