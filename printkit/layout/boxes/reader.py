"""Reads what a template wrote for a card.

The contents of each <text> are cut out first. What remains is the same for most cards of a deck, and is
compiled once, into a tree of nodes. Each card then only fills that tree's holes. Since the cut is made after
Jinja has run, it serves macros, and tags that are put together from values, like any others.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from xml.etree.ElementTree import Element

from printkit.base.findings import Problem
from printkit.base.limits import MAX_NESTING, over_limit
from printkit.base.positions import Position
from printkit.base.richtext import Span
from printkit.layout.boxes.boxes import Box, Node
from printkit.layout.boxes.elements import ElementReader, words_of
from printkit.layout.boxes.spec import BoxSpec
from printkit.layout.boxes.syntax import parsed, syntax_error
from printkit.layout.templates.spans import PLACE, SourceSpan

MAX_BOXES = 10_000
_MOST_KEPT_BOXES, _MOST_KEPT_NODES = 1500, 5000
_LEAVES = ("image", "icon", "space")
# The opening tag of a text, then its contents, of which a tag that closes itself has none.
_TEXT = re.compile(
    r"""(<text(?=[\s/>])(?:[^<>"']++|"[^<"]*+"|'[^<']*+')*+>)((?<=/>)|[^<]*+(?:<(?!/text\s*>)[^<]*+)*+)"""
)
_NOT_PLAIN = re.compile(r"[<>&]")


class _Unusual(Exception):
    """The output has a mistake, or XML such as a comment that the cut could misread. It is read whole."""


class BoxReader:
    def __init__(self, source_spans: Sequence[SourceSpan], fonts: Collection[str]) -> None:
        self._elements = ElementReader(source_spans, fonts)
        self.mistakes = self._elements.mistakes
        """Those of the face that was read last."""
        self._trees: dict[str, Node] = {}
        self._specs: dict[tuple[object, ...], BoxSpec] = {}
        self._nodes: dict[tuple[object, ...], Node] = {}
        self._boxes: dict[tuple[object, ...], Box] = {}
        self._count = 0

    def forget_boxes(self) -> None:
        """Share no filled box of the faces read so far with a later one."""
        self._boxes.clear()

    def read(self, output: str, template: Position) -> Box:
        self.mistakes.clear()
        if len(self._nodes) + len(self._trees) > _MOST_KEPT_NODES:
            for kept in (self._trees, self._specs, self._nodes, self._boxes):
                kept.clear()
        elif len(self._boxes) > _MOST_KEPT_BOXES:
            self.forget_boxes()
        try:
            if "<!" in output or "<?" in output:
                raise _Unusual
            pieces = _TEXT.split(output)
            contents = pieces[2::3]
            del pieces[2::3]
            return self._filled(self._tree("".join(pieces), len(contents), template), iter(contents))
        except _Unusual:
            self.mistakes.clear()
        whole = parsed(output)
        if whole is None:
            raise syntax_error(output, template, self._elements.place)
        texts: list[Element] = []
        return self._filled(self._compiled(whole, template, texts), iter(texts))

    def _tree(self, skeleton: str, holes: int, template: Position) -> Node:
        tree = self._trees.get(skeleton)
        if tree is None:
            texts: list[Element] = []
            whole = parsed(skeleton)
            tree = None if whole is None else self._compiled(whole, template, texts)
            if tree is None or self.mistakes or len(texts) != holes:
                raise _Unusual
            self._trees[skeleton] = tree
        return tree

    def _compiled(self, whole: Element, template: Position, texts: list[Element]) -> Node:
        if len(whole) != 1 or whole[0].tag != "card" or words_of(whole.text) or words_of(whole[0].tail):
            hint = "Put everything between <card> and </card>."
            place = self._elements.place(whole[-1].get(PLACE, ""), template) if len(whole) else template
            raise Problem("template-error", "a template must write exactly one <card>", hint, place)
        self._count = 0
        return self._node(whole[0], None, template, texts)

    def _node(self, element: Element, parent: BoxSpec | None, around: Position, texts: list[Element]) -> Node:
        key = (parent, element.tag, *element.attrib, *element.attrib.values())
        spec = self._specs.get(key)
        if spec is None:
            spec = self._elements.spec(element, parent, around)
            if not self.mistakes:
                self._specs[key] = spec
        self._count += 1
        if spec.depth > MAX_NESTING:
            what = "the template's boxes nest too deeply"
            raise over_limit(what, f"{MAX_NESTING} levels", None, spec.place)
        if self._count > MAX_BOXES:
            raise over_limit("the template makes too many boxes", f"{MAX_BOXES:,} a face", None, spec.place)
        children = []
        if spec.tag == "text":
            texts.append(element)
        else:
            self._refuse_words(element.text, spec)
            for child in element:
                self._refuse_words(child.tail, spec)
                children.append(self._node(child, spec, spec.place, texts))
        if children and spec.tag in _LEAVES:
            hint = "To put boxes on top of it, put them all in a <stack>."
            self._elements.note("children", f"<{spec.tag}> cannot hold other boxes", hint, spec.place)
        shape = (spec, *children)
        return self._nodes.get(shape) or self._nodes.setdefault(shape, Node(spec, children))

    def _refuse_words(self, text: str | None, spec: BoxSpec) -> None:
        if text and not text.isspace():
            message = f"the words '{words_of(text)[:40]}' stand in <{spec.tag}>, outside any <text>"
            self._elements.note("words", message, "Put <text> and </text> around them.", spec.place)

    def _filled(self, node: Node, contents: Iterator[str | Element]) -> Box:
        tag = node.spec.tag
        if tag == "text":
            content = next(contents)
            box = self._boxes.get((node, content))
            if box is None:
                box = Box(node, (), self._spans(content, node.spec))
                if not self.mistakes:
                    self._boxes[node, content] = box
            return box
        if tag == "image":
            return Box(node)  # It is not shared, since its card's own focus and bleed count too.
        children = [self._filled(child, contents) for child in node.children]
        key = (node, *children)
        return self._boxes.get(key) or self._boxes.setdefault(key, Box(node, children))

    def _spans(self, content: str | Element, spec: BoxSpec) -> list[Span]:
        if not isinstance(content, str):
            return self._elements.spans(content, spec)
        if content.isprintable() and not _NOT_PLAIN.search(content):
            return [Span(content)] if content else []
        element = parsed(content)
        if element is None:
            raise _Unusual
        return self._elements.spans(element, spec)
