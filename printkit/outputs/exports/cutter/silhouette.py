"""Sheets with the three registration marks that a Silhouette machine reads."""

import math
from collections.abc import Iterator, Sequence

from printkit.base.colors import BLACK, Color
from printkit.base.richtext import Span
from printkit.base.units import MM, Size, millimetres
from printkit.layout.text.style import TextStyle
from printkit.layout.text.typesetter import Typesetter
from printkit.outputs.exports.cutter.layout import CuttingArea, PlacedCard, bounds_of
from printkit.outputs.sheets.turning import flip_mirror, sideways_mirror
from printkit.scene.geometry import polygon, rectangle
from printkit.scene.items import Group, Item, Page, Placed, Shape, Stroke

USUAL_BLEED = 0.6 * MM  # With more, eight poker cards no longer fit on Letter.
_INSET, _THICKNESS, _SQUARE = 10 * MM, 1 * MM, 5 * MM
_SHORTEST_ARM, _LONGEST_ARM = 5 * MM, 20 * MM
_CLEARANCE = 1.5 * MM
_NOTE = TextStyle(font="sans", size=6.5, color=Color(0.3, 0.3, 0.3), align="center")


def room_on(paper: Size, bleed: float) -> CuttingArea:
    corner = _INSET + _SHORTEST_ARM + _THICKNESS / 2 + _CLEARANCE
    return CuttingArea(Size(max(paper), min(paper)), _INSET + bleed, corner + bleed, 2 * bleed)


def arm_length(sheets: Sequence[Sequence[PlacedCard]], room: CuttingArea) -> float:
    """Longer marks are read more surely. All sheets share the longest that none of them is in the way of."""
    free = min(max(bounds_of(places)[:2]) for places in sheets)
    return min(_LONGEST_ARM, _SHORTEST_ARM + math.floor((free - room.corner) / MM + 1e-6) * MM)


def mark_settings(arm: float) -> str:
    settings = {"length": arm, "thickness": _THICKNESS, "inset": _INSET}
    return ", ".join(f"{name} {millimetres(length)} mm" for name, length in settings.items())


def pages(
    sheets: Sequence[Sequence[PlacedCard]], room: CuttingArea, title: str, typesetter: Typesetter
) -> Iterator[Page]:
    """Each sheet's front and then its back, for a printer that flips on the long edge."""
    arm, (width, height) = arm_length(sheets, room), room.page
    mirror = flip_mirror(room.page, "long")
    for number, places in enumerate(sheets, 1):
        words = f"Sheet {number} of {len(sheets)} · print at actual size · type 1 marks: {mark_settings(arm)}"
        note = typesetter.paragraph(
            [Span(f"{title[:40]} · ", bold=True), Span(words)], _NOTE, width - 70 * MM
        )
        fronts = [Placed(place.sides.front, place.transform) for place in places]
        yield Page(room.page, [*fronts, *_marks(room.page, arm), *note.draw(35 * MM, height - 8.5 * MM)])
        backs = [
            Placed(place.sides.back, sideways_mirror(place.cut.size.width).then(place.transform).then(mirror))
            for place in places
            if place.sides.card.has_back
        ]
        yield Page(room.page, [Group(backs)])


def _marks(page: Size, arm: float) -> list[Item]:
    right, bottom, pen = page.width - _INSET, page.height - _INSET, Stroke(BLACK, _THICKNESS)
    return [
        Shape(rectangle(_INSET, _INSET, _SQUARE, _SQUARE), BLACK, pen),
        Shape(polygon([(right - arm, _INSET), (right, _INSET), (right, _INSET + arm)], False), stroke=pen),
        Shape(polygon([(_INSET, bottom - arm), (_INSET, bottom), (_INSET + arm, bottom)], False), stroke=pen),
    ]
