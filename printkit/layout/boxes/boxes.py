"""A template's tree of boxes, and that tree filled with one card's texts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from printkit.base.richtext import Span
from printkit.layout.boxes.spec import BoxSpec
from printkit.layout.boxes.text_fit import FittedText
from printkit.layout.templates.spans import SourceSpan
from printkit.scene.geometry import IDENTITY, Rect, Transform


class Node:
    """An element with holes where its texts go. All cards for which a template writes it alike share one."""

    __slots__ = ("children", "has_floats", "is_layered", "placements", "spec")

    def __init__(self, spec: BoxSpec, children: Sequence["Node"] = ()) -> None:
        self.spec, self.children = spec, children
        self.is_layered: bool = spec.may_overlap or True in [child.is_layered for child in children]
        """Whether any of its boxes could cover another."""
        self.has_floats = True in [child.spec.clearance is not None for child in children]
        self.placements: dict[object, Any] = {}
        """The painter's geometry for each place in which the node has stood."""


class Box:
    """A node with its texts. Cards that agree in those too share one, with its measures and its drawing."""

    __slots__ = ("children", "flow", "heights", "node", "painted", "spans", "spec", "text", "widths")

    def __init__(self, node: Node, children: Sequence["Box"] = (), spans: Sequence[Span] = ()) -> None:
        self.node, self.spec = node, node.spec
        self.children, self.spans = children, spans
        self.flow: Sequence[Box] = (
            [child for child in children if child.spec.at is None] if children else children
        )
        self.painted: tuple[object, list[Any], list[LaidOutBox], list[Any]] | None = None
        """Where and round what it was last painted, with its items, its boxes and its items in front."""
        self.text: FittedText | None = None
        self.heights: dict[tuple[float, int, bool], float] = {}
        self.widths: dict[tuple[int, bool], float] = {}


class LaidOutBox(NamedTuple):
    """Where a box ended up on a face."""

    spec: BoxSpec
    rect: Rect
    """Before `to_card`, which is more than the identity only inside a rotated box."""
    to_card: Transform

    @property
    def bounds(self) -> Rect:
        return self.rect if self.to_card is IDENTITY else self.to_card.bounds_of(self.rect)

    @property
    def source(self) -> SourceSpan | None:
        """None for a tag that the template puts together from values."""
        return self.spec.source_span
