"""Reads the box language that a template wrote."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers import expat

from printkit.base.findings import Problem
from printkit.base.limits import MAX_NESTING, over_limit
from printkit.base.names import did_you_mean, listed
from printkit.base.positions import Position
from printkit.base.richtext import Span
from printkit.layout.boxes.attributes import ELEMENTS, FROM_HTML, INLINE, Parser, read_attributes
from printkit.layout.boxes.spec import Spec
from printkit.layout.templates.instrument import PLACE
from printkit.layout.templates.sandbox import without_controls

if TYPE_CHECKING:
    from printkit.layout.boxes.text_fit import FittedText
    from printkit.layout.faces.painter import Painted

MAX_BOXES = 10_000
_MOST_KNOWN = 4000
_SPAN_KEYS = ("bold", "italic", "color", "font")
_LEAVES = ("image", "icon", "space")
_LAYOUT_SPACE = re.compile(r"[ \t\n]*\n[ \t\n]*")
# Inside another element a DOCTYPE is a syntax error, so no entity can be declared.
_OPEN, _CLOSE = "<output>", "</output>"
_PLAIN = Span("")


class Box:
    __slots__ = (
        "children",
        "flow",
        "heights",
        "is_layered",
        "is_shared",
        "painted",
        "spans",
        "spec",
        "text",
        "widths",
    )

    def __init__(self, spec: Spec, children: Sequence["Box"] = (), spans: Sequence[Span] = ()) -> None:
        self.spec: Spec = spec
        self.children, self.spans = children, spans
        self.flow: Sequence[Box] = (
            [child for child in children if child.spec.at is None] if children else children
        )
        self.is_layered: bool = spec.may_overlap or True in [child.is_layered for child in children]
        self.is_shared = False
        """Whether an earlier face had the very same box."""
        self.painted: Painted | None = None
        self.text: FittedText | None = None
        self.heights: dict[tuple[float, int, bool], float] = {}
        self.widths: dict[tuple[int, bool], float] = {}


class BoxReader:
    def __init__(self, places: Sequence[Position], fonts: Collection[str]) -> None:
        self._places, self._fonts = places, fonts
        self.mistakes: dict[tuple[Position, str], Problem] = {}
        """Of the face last read, by their place and their subject. Reading goes on past them."""
        self._roots: dict[tuple[str, ...], Spec] = {}
        self._known: dict[tuple[object, ...], Box] = {}
        self._count = 0

    def forget(self) -> None:
        """Share no box of the faces read so far with a later one."""
        self._known.clear()

    def read(self, text: str, template: Position) -> Box:
        self.mistakes = {}
        try:
            output = fromstring(_OPEN + text + _CLOSE)
        except (ParseError, ValueError):
            text = without_controls(text)
            try:
                output = fromstring(_OPEN + text + _CLOSE)
            except ParseError:
                raise self._syntax_error(text, template) from None
        if len(output) != 1 or output[0].tag != "card" or _words(output.text) or _words(output[0].tail):
            hint = "Put everything between <card> and </card>."
            place = self._place(output[-1], template) if len(output) else template
            raise Problem("template-error", "a template must write exactly one <card>", hint, place)
        self._count = 0
        if len(self._known) > _MOST_KNOWN:
            self.forget()
        return self._box(output[0], None, template, 1)

    def _box(self, element: Element, parent: Spec | None, around: Position, depth: int) -> Box:
        known = parent.known_children if parent else self._roots
        key = (element.tag, *element.attrib, *element.attrib.values())
        spec = known.get(key)
        if spec is None:
            spec = self._spec(element, parent, around)
            if not self.mistakes:
                known[key] = spec
        self._count += 1
        if depth > MAX_NESTING:
            raise over_limit(
                "the template's boxes nest too deeply", f"{MAX_NESTING} levels", None, spec.place
            )
        if self._count > MAX_BOXES:
            raise over_limit("the template makes too many boxes", f"{MAX_BOXES:,} a face", None, spec.place)
        if spec.tag == "text":
            spans = self._spans(element, spec, depth)
            return self._shared((spec, *spans)) or self._new((spec, *spans), Box(spec, (), spans))
        self._refuse_words(element.text, spec)
        children = []
        for child in element:
            self._refuse_words(child.tail, spec)
            children.append(self._box(child, spec, spec.place, depth + 1))
        if children and spec.tag in _LEAVES:
            hint = "To put boxes on top of it, put them all in a <stack>."
            self._note("children", f"<{spec.tag}> cannot hold other boxes", hint, spec.place)
        if spec.tag == "image":
            return Box(spec)  # Its card's own focus and bleed count too.
        return self._shared((spec, *children)) or self._new((spec, *children), Box(spec, children))

    def _shared(self, key: tuple[object, ...]) -> Box | None:
        box = self._known.get(key)
        if box is not None:
            box.is_shared = True
        return box

    def _new(self, key: tuple[object, ...], box: Box) -> Box:
        self._known[key] = box
        return box

    def _spec(self, element: Element, parent: Spec | None, around: Position) -> Spec:
        tag, place = element.tag, self._place(element, around)
        if tag not in ELEMENTS or (tag == "card" and parent):
            boxes = [name for name in ELEMENTS if name != "card"]
            hint = (
                "Put it inside a <text>." if tag in INLINE else did_you_mean(FROM_HTML.get(tag, tag), boxes)
            )
            hint = hint or f"The boxes are {listed(boxes, most=12)}."
            self._note(tag, f"<{tag}> is not a box that can stand here", hint, place)
            return Spec("text" if _words(element.text) else "column", {}, parent, place)
        return Spec(tag, self._attributes(element, ELEMENTS, place), parent, place)

    def _attributes(
        self, element: Element, elements: Mapping[str, Mapping[str, Parser]], place: Position
    ) -> dict[str, Any]:
        typed = {name: value for name, value in element.attrib.items() if name != PLACE}
        values, mistakes = read_attributes(element.tag, typed, elements[element.tag], self._fonts)
        for name, problem in mistakes.items():
            self.mistakes[place, name] = Problem(problem.code, problem.message, problem.hint, place)
        return values

    def _note(self, subject: str, message: str, hint: str, place: Position) -> None:
        self.mistakes[place, subject] = Problem("template-error", message, hint, place)

    def _refuse_words(self, text: str | None, spec: Spec) -> None:
        if text and not text.isspace():
            message = f"the words '{_words(text)[:40]}' stand in <{spec.tag}>, outside any <text>"
            self._note("words", message, "Put <text> and </text> around them.", spec.place)

    def _place(self, element: Element, around: Position) -> Position:
        return self._numbered(element.get(PLACE, ""), around)

    def _numbered(self, number: str, around: Position) -> Position:
        is_known = number.isdecimal() and len(number) < 9 and int(number) < len(self._places)
        return self._places[int(number)] if is_known else around

    def _spans(self, element: Element, spec: Spec, depth: int) -> list[Span]:
        if not len(element) and "\n" not in (element.text or ""):
            return [Span(element.text)] if element.text else []
        spans: list[Span] = []
        self._gather(element, _PLAIN, spec, depth, spans)
        return _without_layout_space(spans)

    def _gather(self, element: Element, look: Span, spec: Spec, depth: int, spans: list[Span]) -> None:
        if depth > MAX_NESTING:
            raise over_limit(
                "the template's text nests too deeply", f"{MAX_NESTING} levels", None, spec.place
            )
        if element.text:
            spans.append(Span(element.text, *look[1:]))
        for child in element:
            tag = child.tag
            if tag not in INLINE:
                hint = f"A text can hold {listed([f'<{name}>' for name in INLINE])}."
                place = self._place(child, spec.place)
                self._note(tag, f"<{tag}> cannot stand inside <text>", hint, place)
                continue
            given = self._attributes(child, INLINE, self._place(child, spec.place)) if child.attrib else {}
            bold, italic = look.bold or tag == "b", look.italic or tag == "i"
            inner = Span("", bold, italic, *look[3:])
            if given:
                scale = given["size"] / spec.style.size if "size" in given else look.scale
                inner = inner._replace(scale=scale, **{key: given[key] for key in _SPAN_KEYS if key in given})
            if tag == "br":
                spans.append(inner._replace(text="\u2028"))
            elif "name" in given:
                spans.append(inner._replace(text=f"[{given['name']}]", icon=given["name"]))
            self._gather(child, inner, spec, depth + 1, spans)
            if child.tail:
                spans.append(Span(child.tail, *look[1:]))

    def _syntax_error(self, text: str, template: Position) -> Problem:
        """Parse again, slowly, to learn which boxes were open."""
        opened: list[tuple[str, Position]] = [("", template)]
        parser = expat.ParserCreate()
        parser.StartElementHandler = lambda tag, given: opened.append(
            (tag, self._numbered(given.get(PLACE, ""), opened[-1][1]))
        )
        parser.EndElementHandler = lambda tag: opened.pop()
        data = (_OPEN + text + _CLOSE).encode()
        cause = "it is not XML"
        try:
            parser.Parse(data, True)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
        at = parser.ErrorByteIndex
        before, after = (part.decode(errors="ignore") for part in (data[:at], data[at:]))
        tag, place = opened[-1]
        if cause == expat.errors.XML_ERROR_TAG_MISMATCH and len(opened) > 2:
            closing = after.partition(">")[0]
            met = "the template ends" if closing == "output" else f"</{closing}> comes"
            hint = f"End it with </{tag}>, or write it as <{tag} .../> if it is empty."
            return Problem("template-error", f"<{tag}> is still open when {met}", hint, place)
        marks = re.findall(f' {PLACE}="(\\d+)"', before)
        if unquoted := re.search(r"([\w-]+)\s*=\s*$", before):
            cause = f"the value of '{unquoted[1]}' has no quotes"
        elif cause == expat.errors.XML_ERROR_INVALID_TOKEN:
            cause = "a quote or a > is missing, or a < is astray"
        return Problem(
            "template-error",
            f"the boxes cannot be read here: {cause}",
            'Write attributes as name="value", close every box, and write &lt; for a < in text.',
            self._numbered(marks[-1], place) if marks else place,
        )


def _words(text: str | None) -> str:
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
                kept.append(pending._replace(text=" ", icon=None))
            kept.append(span._replace(text=part))
            pending = None
    return kept
