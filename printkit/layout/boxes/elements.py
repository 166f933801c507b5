"""Reads single elements of the box language: their attributes, and the styled words inside a <text>."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from printkit.base.findings import Problem
from printkit.base.limits import MAX_NESTING, over_limit
from printkit.base.names import did_you_mean, listed
from printkit.base.positions import Position
from printkit.base.richtext import Span
from printkit.layout.boxes.attributes import ELEMENTS, FROM_HTML, INLINE, Parser, read_attributes
from printkit.layout.boxes.spec import BoxSpec
from printkit.layout.templates.spans import PLACE, SourceSpan

_SPAN_KEYS = ("bold", "italic", "color", "font")
_LAYOUT_SPACE = re.compile(r"[ \t\n]*\n[ \t\n]*")
_MARKS = {"li": ("item", "•"), "hr": ("rule", "---"), "td": ("cell", "|")}
_PLAIN = Span("")


class ElementReader:
    def __init__(self, source_spans: Sequence[SourceSpan], fonts: Collection[str]) -> None:
        self._source_spans, self._fonts = source_spans, fonts
        self.mistakes: dict[tuple[Position, str], Problem] = {}
        """By their place and their subject. Reading goes on past them."""

    def note(self, subject: str, message: str, hint: str, place: Position) -> None:
        self.mistakes[place, subject] = Problem("template-error", message, hint, place)

    def source_span(self, number: str) -> SourceSpan | None:
        is_known = number.isdecimal() and len(number) < 9 and int(number) < len(self._source_spans)
        return self._source_spans[int(number)] if is_known else None

    def place(self, number: str, around: Position) -> Position:
        """The line of the tag that carries this number, if there is one."""
        span = self.source_span(number)
        return span.position if span else around

    def spec(self, element: Element, parent: BoxSpec | None, around: Position) -> BoxSpec:
        tag, number = element.tag, element.get(PLACE, "")
        place = self.place(number, around)
        if tag not in ELEMENTS or (tag == "card" and parent):
            boxes = [name for name in ELEMENTS if name != "card"]
            hint = (
                "Put it inside a <text>." if tag in INLINE else did_you_mean(FROM_HTML.get(tag, tag), boxes)
            )
            hint = hint or f"The boxes are {listed(boxes, most=12)}."
            self.note(tag, f"<{tag}> is not a box that can stand here", hint, place)
            return BoxSpec("text" if words_of(element.text) else "column", {}, parent, place)
        return BoxSpec(
            tag, self._attributes(element, ELEMENTS, place), parent, place, self.source_span(number)
        )

    def spans(self, text: Element, spec: BoxSpec) -> list[Span]:
        spans: list[Span] = []
        self._gather(text, _PLAIN, spec, spec.depth, spans)
        return _without_layout_space(spans)

    def _attributes(
        self, element: Element, elements: Mapping[str, Mapping[str, Parser]], place: Position
    ) -> dict[str, Any]:
        typed = {name: value for name, value in element.attrib.items() if name != PLACE}
        values, mistakes = read_attributes(element.tag, typed, elements[element.tag], self._fonts)
        for name, problem in mistakes.items():
            self.mistakes[place, name] = Problem(problem.code, problem.message, problem.hint, place)
        return values

    def _gather(self, element: Element, look: Span, spec: BoxSpec, depth: int, spans: list[Span]) -> None:
        if depth > MAX_NESTING:
            raise over_limit(
                "the template's text nests too deeply", f"{MAX_NESTING} levels", None, spec.place
            )
        style = look[1:]
        if element.text:
            spans.append(Span(element.text, *style))
        for child in element:
            tag = child.tag
            if tag not in INLINE:
                hint = f"A text can hold {listed([f'<{name}>' for name in INLINE])}."
                place = self.place(child.get(PLACE, ""), spec.place)
                self.note(tag, f"<{tag}> cannot stand inside <text>", hint, place)
                continue
            given: dict[str, Any] = {}
            inner = Span("", look.bold or tag == "b", look.italic or tag == "i", *look[3:])
            if child.attrib:
                given = self._attributes(child, INLINE, self.place(child.get(PLACE, ""), spec.place))
                given = spec.scale.applied(given) if spec.scale else given
                scale = given["size"] / spec.style.size if "size" in given else look.scale
                inner = inner._replace(scale=scale, **{key: given[key] for key in _SPAN_KEYS if key in given})
                if "name" in given:
                    spans.append(inner._replace(text=f"[{given['name']}]", icon=given["name"]))
            if tag == "br":
                spans.append(inner._replace(text="\u2028"))
            elif tag in _MARKS:
                mark, words = _MARKS[tag]
                spans.append(inner._replace(text=given.get("marker", words), mark=mark))
            self._gather(child, inner, spec, depth + 1, spans)
            if tag == "li" and (child.text or len(child)):
                spans.append(inner._replace(text="\u2028"))
            if child.tail:
                spans.append(Span(child.tail, *style))


def words_of(text: str | None) -> str:
    return " ".join(text.split()) if text else ""


def _without_layout_space(spans: list[Span]) -> list[Span]:
    """A line break in the template is at most one space. The designer's own arrive as U+2028, and stay."""
    if "\n" not in "".join([span.text for span in spans]):
        return spans
    kept: list[Span] = []
    pending: Span | None = None
    for span in spans:
        for index, part in enumerate(_LAYOUT_SPACE.split(span.text)):
            pending = pending or (span if index else None)
            if not part:
                continue
            if pending and kept and kept[-1].text[-1] not in " \u2028" and part[0] not in " \u2028":
                kept.append(pending._replace(text=" ", icon=None, mark=""))
            kept.append(span._replace(text=part))
            pending = None
    return kept
