"""Paints a tree of boxes into the display list."""

from functools import lru_cache
from typing import NamedTuple

from printkit.base.units import Size
from printkit.layout.boxes.arrange import Slot, arrange, lifted
from printkit.layout.boxes.boxes import Box
from printkit.layout.boxes.fills import Blend
from printkit.layout.boxes.measure import Ruler
from printkit.layout.boxes.outlines import stretched
from printkit.layout.boxes.spec import Spec
from printkit.layout.boxes.text_fit import FULL
from printkit.layout.faces.contents import Contents
from printkit.scene.geometry import IDENTITY, NO_SIDES, Outline, Rect, Sides, Transform, rectangle, rotation
from printkit.scene.hits import within
from printkit.scene.items import Group, Item, Shape, Stroke

_TOUCHING = 0.05


class _Frame(NamedTuple):
    """The card as a box sees it, from inside the boxes that turn or clip it."""

    trim: Rect
    visible: Rect
    bleed: float
    to_card: Transform
    is_clipped: bool = False


class Painted(NamedTuple):
    """What a box looked like, the last time that it was painted."""

    slot: Slot
    frame: _Frame
    items: list[Item]
    parts: list[tuple[str, Rect]]


class Painter:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._ruler = Ruler(contents.text_of, contents.aspect_of)
        self.parts: list[tuple[str, Rect]] = []

    def paint(self, card: Box, size: Size, bleed: float) -> list[Item]:
        trim = Rect(0, 0, *size)
        items: list[Item] = []
        self._box(card, (*trim, FULL), _Frame(trim, trim, bleed, IDENTITY), items)
        self._contents.report()
        return items

    def _box(self, box: Box, slot: Slot, frame: _Frame, items: list[Item]) -> None:
        if not box.is_shared:
            self._place(box, slot, frame, items)
        elif (known := box.painted) and known.slot == slot and known.frame == frame:
            items += known.items
            self.parts += known.parts
        else:
            first_item, first_part = len(items), len(self.parts)
            self._place(box, slot, frame, items)
            box.painted = Painted(slot, frame, items[first_item:], self.parts[first_part:])

    def _place(self, box: Box, slot: Slot, frame: _Frame, items: list[Item]) -> None:
        spec = box.spec
        x, y, width, height, zoom = slot
        if spec.height is not None and spec.min_height is None:
            zoom = FULL  # Smaller text would win no room for the others.
        if spec.part:
            seen = Rect(x, y, width, height)
            self.parts.append(
                (spec.part, seen if frame.to_card is IDENTITY else frame.to_card.bounds_of(seen))
            )
        if spec.is_sideways:
            x, y, width, height = x + (width - height) / 2, y + (height - width) / 2, height, width
        rect = Rect(x, y, width, height)
        if not spec.needs_group:
            self._draw(box, rect, zoom, frame, items)
            return
        turn = IDENTITY
        if spec.rotate:
            centre = x + width / 2, y + height / 2
            turn, back = rotation(spec.rotate, *centre), rotation(-spec.rotate, *centre)
            bleed = 0.0 if spec.rotate % 90 else frame.bleed
            frame = _Frame(
                back.bounds_of(frame.trim),
                back.bounds_of(frame.visible),
                bleed,
                turn.then(frame.to_card),
                frame.is_clipped,
            )
        inside: list[Item] = []
        self._draw(box, rect, zoom, frame, inside)
        items.append(Group(inside, turn, None, spec.opacity))

    def _draw(self, box: Box, rect: Rect, zoom: int, frame: _Frame, items: list[Item]) -> None:
        spec = box.spec
        bleed = _reach(spec, rect, frame) if frame.bleed else NO_SIDES
        if (
            spec.tag in ("icon", "shape", "image")
            and not frame.is_clipped
            and _is_off(spec, rect, frame.trim)
        ):
            self._contents.report_off_card(box)
        if spec.fill is not None:
            items.append(_ground(spec, rect, bleed))
        if spec.clip:
            inside: list[Item] = []
            self._fill(
                box, rect, zoom, frame._replace(visible=frame.visible.within(rect), is_clipped=True), inside
            )
            items.append(Group(inside, clip=_outline(spec, rect.widened(bleed), bleed)))
        else:
            self._fill(box, rect, zoom, frame, items)
        if spec.stroke is not None:
            items += _border(spec, rect, bleed)

    def _fill(self, box: Box, rect: Rect, zoom: int, frame: _Frame, items: list[Item]) -> None:
        spec, inner = box.spec, rect
        if spec.padding_x or spec.padding_y:
            width, height = max(0.0, rect[2] - spec.padding_x), max(0.0, rect[3] - spec.padding_y)
            inner = Rect(rect[0] + spec.padding[3], rect[1] + spec.padding[0], width, height)
        if spec.tag == "text":
            items += self._contents.text(box, inner, zoom, frame.visible)
        elif box.children:
            slots = iter(arrange(self._ruler, box, *inner, zoom) if box.flow else ())
            for child in box.children:
                slot = next(slots) if child.spec.at is None else lifted(self._ruler, child, *rect)
                self._box(child, slot, frame, items)
        elif spec.tag in ("image", "icon"):
            bleed = _reach(spec, inner, frame) if frame.bleed else NO_SIDES
            covers_card = all(abs(a - b) < _TOUCHING for a, b in zip(inner, frame.trim, strict=True))
            items += self._contents.picture(box, inner, bleed, covers_card)


def _is_off(spec: Spec, rect: Rect, trim: Rect) -> bool:
    """A box that was put somewhere may peep in from outside; one that was pushed must be mostly in."""
    near = trim if spec.at is None else trim.widened((rect.width / 2, rect.height / 2) * 2)
    return not within(near.grown(_TOUCHING), (rect.x + rect.width / 2, rect.y + rect.height / 2))


def _reach(spec: Spec, rect: Rect, frame: _Frame) -> Sides:
    """How far each side runs on into the bleed: those on the card's edge that have square corners."""
    trim = frame.trim
    if spec.outline is not None:
        return NO_SIDES
    top_left, top_right, bottom_right, bottom_left = NO_SIDES if spec.tag == "card" else spec.radius
    left, top, right, bottom = (
        max(0.0, frame.bleed + inside) if inside < _TOUCHING and not rounded else 0.0
        for inside, rounded in (
            (rect.x - trim.x, top_left or bottom_left),
            (rect.y - trim.y, top_left or top_right),
            (trim.right - rect.right, top_right or bottom_right),
            (trim.bottom - rect.bottom, bottom_left or bottom_right),
        )
    )
    return left, top, right, bottom


def _outline(spec: Spec, rect: Rect, bleed: Sides, inset: float = 0.0) -> Outline:
    if spec.outline is not None:
        return stretched(spec.outline, spec.view, rect)
    if spec.tag == "card" and any(bleed):
        return rectangle(*rect)
    return rectangle(*rect, tuple(max(0.0, radius - inset) for radius in spec.radius))


@lru_cache(maxsize=1024)
def _ground(spec: Spec, rect: Rect, bleed: Sides) -> Shape:
    fill = spec.fill.over(rect) if isinstance(spec.fill, Blend) else spec.fill
    return Shape(_outline(spec, rect.widened(bleed), bleed), fill)


@lru_cache(maxsize=1024)
def _border(spec: Spec, rect: Rect, bleed: Sides) -> tuple[Shape, ...]:
    if spec.stroke is None:
        return ()
    half = min(spec.stroke_width, rect.width, rect.height) / 2
    stroke = Stroke(spec.stroke, 2 * half, spec.dash, join="miter" if spec.outline is None else "round")
    line = Shape(_outline(spec, rect.grown(-half), NO_SIDES, half), None, stroke)
    if not any(bleed) or spec.dash:
        return (line,)
    around = (*rectangle(*rect.widened(bleed)).contours, *line.outline.contours)
    return Shape(Outline(around), spec.stroke, even_odd=True), line
