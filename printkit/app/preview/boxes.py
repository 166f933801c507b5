"""The boxes of a card's face, for the page to select and change."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from printkit.analysis.changes.inputs import digest
from printkit.app.preview.snapshot import Snapshot
from printkit.base.colors import Color
from printkit.base.files.textfile import read_text
from printkit.base.findings import Problem
from printkit.base.units import MM
from printkit.deck.model import Card
from printkit.documents.writers.template import Element, TemplateWriter
from printkit.layout.boxes.attributes import ELEMENTS, PLACES
from printkit.layout.boxes.boxes import LaidOutBox
from printkit.scene.geometry import Rect

_FIELD = re.compile(r"""\s*\{\{\s*card(?:\.fields)?(?:\.(\w+)|\["([^"]+)"\])\s*\}\}\s*""")


@dataclass(frozen=True)
class SourceBox:
    """A laid-out box, with the element of a template that made it."""

    box: LaidOutBox
    parent: LaidOutBox | None
    file: Path
    element: Element
    writer: TemplateWriter

    @property
    def id(self) -> str:
        """Changes with the template, so that an edit cannot meet another element than the one selected."""
        return digest(f"{self.element.start} {self.writer.text}")

    @property
    def unit(self) -> float:
        """A millimetre of the template, in points on this card."""
        return MM * (self.box.spec.scale.lengths if self.box.spec.scale else 1)

    def placed_at(self, rect: Rect, with_size: bool) -> dict[str, str]:
        """The attributes that put the box at `rect`, keeping the corner or edge that it is placed from."""
        spec, around = self.box.spec, (self.parent or self.box).rect
        down, across = divmod(PLACES.index(spec.at or "top-left"), 3)
        x = rect.x - spec.margin[3] - around.x - (around.width - rect.width - spec.margin_x) * across / 2
        y = rect.y - spec.margin[0] - around.y - (around.height - rect.height - spec.margin_y) * down / 2
        lengths = {"x": -x if across == 2 else x, "y": -y if down == 2 else y}
        lengths |= {"width": rect.width, "height": rect.height} if with_size else {}
        values = {name: f"{round(length / self.unit, 1) + 0:g}" for name, length in lengths.items()}
        limits = ("grow", "aspect", "min-width", "max-width", "min-height", "max-height") * with_size
        return {"at": spec.at or "top-left", **values, **dict.fromkeys(limits, "")}


def source_boxes(snapshot: Snapshot, card: Card, back: bool) -> list[SourceBox]:
    writer_of = cache(lambda file: TemplateWriter(read_text(file).text))
    found: list[SourceBox] = []
    above: dict[int, LaidOutBox] = {}
    for box in snapshot.boxes(card, back):
        above[box.spec.depth] = box
        if (span := box.source) and (file := span.position.file):
            parent = above.get(box.spec.depth - 1)
            found.append(SourceBox(box, parent, file, Element(span.start, span.end), writer_of(file)))
    return found


def box_json(source: SourceBox, card: Card, file_name: str) -> dict[str, Any]:
    spec, bounds = source.box.spec, source.box.bounds
    typed: dict[str, str] = {}
    content = None
    with suppress(Problem):
        typed = source.writer.attributes(source.element)
        content = source.writer.content(source.element) if spec.tag == "text" else None
    field = _FIELD.fullmatch(content or typed.get("src", ""))
    width, height = card.size
    return {
        "id": source.id,
        "tag": spec.tag,
        "part": spec.part,
        "depth": spec.depth,
        "bounds": [bounds.x / width, bounds.y / height, bounds.width / width, bounds.height / height],
        "isPlaced": spec.at is not None,
        "isPainted": spec.fill is not None or spec.stroke is not None,
        "file": file_name,
        "line": spec.source_span and spec.source_span.position.line,
        "typed": typed,
        "content": content,
        "field": field and (field[1] or field[2]),
        "shown": _shown(source),
    }


def attributes_json() -> dict[str, list[str]]:
    return {tag: list(attributes) for tag, attributes in ELEMENTS.items()}


def _shown(source: SourceBox) -> dict[str, Any]:
    """The values in effect, whether typed, worked out by the template or inherited."""
    spec, style, rect = source.box.spec, source.box.spec.style, source.box.rect

    def lengths(*points: float) -> str:
        return " ".join(
            f"{round(each / source.unit, 1):g}" for each in (points if len(set(points)) > 1 else points[:1])
        )

    colors = {"color": style.color, "fill": spec.fill, "stroke": spec.stroke}
    return {
        **{name: color.hex[:7] for name, color in colors.items() if isinstance(color, Color)},
        **{name: getattr(style, name) for name in ("font", "bold", "italic", "leading", "tracking", "align")},
        "case": style.case or "none",
        "size": round(style.size / (spec.scale.text if spec.scale else 1), 1),
        "padding": lengths(*spec.padding),
        "margin": lengths(*spec.margin),
        "radius": lengths(*spec.radius),
        "gap": lengths(spec.gap),
        "width": lengths(rect.width),
        "height": lengths(rect.height),
        "opacity": spec.opacity,
        "rotate": spec.rotate,
        "front": spec.is_in_front,
        "fit": spec.fit,
        "valign": spec.valign,
    }
