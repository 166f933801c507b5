"""Translates the words that a template writes itself.

They are taken from what the template wrote for a face, so macros, tests and joined texts need no marking.
The deck's own texts stand in that output as numbered marks. What is left in a <text> is the template's.
"""

import html
import re
from collections import Counter

from printkit.base.bundled.wording import built_in_translation
from printkit.base.findings import Findings
from printkit.base.positions import Position
from printkit.base.richtext import escape_for_boxes
from printkit.deck.translation.messages import MessageUse, Translation, has_words
from printkit.layout.templates.spans import PLACE, SourceSpan

_MARK = re.compile("\ufdd1(\\d+)\ufdd2")
_TAG_BODY = r"""(?:[^<>"']++|"[^<"]*+"|'[^<']*+')*+"""
_TAG = re.compile(f"<{_TAG_BODY}>")
_TEXT = re.compile(rf"(<text(?=[\s>]){_TAG_BODY}(?<!/)>)([^<]*+(?:<(?!/text\s*>)[^<]*+)*+)")
_PART = re.compile(rf"{_TAG.pattern}|&#?\w+;|\ufdd1\d+\ufdd2|\d+(?:[.,]\d+)*")
_IN_A_MESSAGE = re.compile(r"(\{\d{1,4}\}|</?(?:b|i|span)>)")
_NUMBER_OF_SPAN = re.compile(rf' {PLACE}="(\d{{1,8}})"')


class OwnWords:
    def __init__(self, translation: Translation, findings: Findings, spans: list[SourceSpan]) -> None:
        self._translation, self._findings, self._spans = translation, findings, spans
        self._numbers: dict[tuple[str, str], int] = {}
        self._held: list[tuple[str, str]] = []

    def hold(self, in_an_attribute: str, in_text: str) -> str:
        """A mark for one of the deck's texts, which is given as box language."""
        forms = in_an_attribute, in_text
        if forms not in self._numbers:
            self._numbers[forms] = len(self._held)
            self._held.append(forms)
        return f"\ufdd1{self._numbers[forms]}\ufdd2"

    def released(self, boxes: str, in_text: bool = True) -> str:
        def form(mark: re.Match[str]) -> str:
            return (
                self._held[int(mark[1])][in_text]
                if len(mark[1]) < 9 and int(mark[1]) < len(self._held)
                else ""
            )

        return _MARK.sub(form, boxes)

    def translated(self, boxes: str, template: Position) -> str:
        boxes = _TAG.sub(lambda tag: self.released(tag[0], in_text=False), boxes)
        return self.released(
            _TEXT.sub(lambda text: text[1] + self._content(text[1], text[2], template), boxes)
        )

    def _content(self, opening: str, content: str, template: Position) -> str:
        fills: list[str] = []
        spans: list[str] = []

        def in_message(part: re.Match[str]) -> str:
            typed = part[0]
            if typed.startswith("&"):
                return html.unescape(typed)
            if re.fullmatch(r"<br\s*/>", typed):
                return "\u2028"
            if found := re.match(r"</?(b|i|span)\b", typed):
                spans.extend([typed] * (found[0] == "<span"))
                return f"{found[0]}>"
            fills.append(typed)
            return f"{{{len(fills)}}}"

        source = re.sub(r"[ \t]*\n\s*", " ", _PART.sub(in_message, content)).replace("\u2028", "\n").strip()
        if not has_words(source):
            return content
        number = _NUMBER_OF_SPAN.search(opening)
        place = (
            self._spans[int(number[1])].position if number and int(number[1]) < len(self._spans) else template
        )
        if own := built_in_translation(source, self._translation.language):
            return escape_for_boxes(own)
        examples = "".join(f", {{{n}}} like {self._plain(fill)}" for n, fill in enumerate(fills[:6], 1))
        note = f"words of the template {place.file.name if place.file else ''}"
        known = self._translation.messages.get(("template", source))
        message = known or self._translation.message("template", source, MessageUse(note + examples, place))
        if message.state != "translated":
            self._findings.add(message.warning(self._translation.language))
            return content
        parts = _IN_A_MESSAGE.split(message.translation)
        if Counter(parts[1::2]) != Counter(_IN_A_MESSAGE.findall(source)) or not _is_nested(parts[1::2]):
            marks = " ".join(_IN_A_MESSAGE.findall(source)) or "none"
            text = "this translation does not have the marks of its source, so the source is printed"
            self._findings.warning("translation-mismatch", text, message.origin, f"The source has: {marks}.")
            return content
        filled = {f"{{{n}}}": fill for n, fill in enumerate(fills, 1)}
        for index, part in enumerate(parts):
            if index % 2 == 0:
                parts[index] = escape_for_boxes(part)
            else:
                parts[index] = spans.pop(0) if part == "<span>" and spans else filled.get(part, part)
        return "".join(parts)

    def _plain(self, fill: str) -> str:
        words = html.unescape(_TAG.sub("", self.released(fill, in_text=False)))
        return f"'{' '.join(words.split())[:30]}'" if words else "an icon"


def _is_nested(marks: list[str]) -> bool:
    opened: list[str] = []
    for mark in marks:
        if mark.startswith("</") and (not opened or opened.pop() != f"<{mark[2:]}"):
            return False
        opened += [mark] * (mark[0] == "<" and mark[1] != "/")
    return not opened
