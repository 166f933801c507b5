"""The geometry and the decoration of a box in one place. Neither depends on a card's texts."""

from functools import lru_cache

from printkit.base.colors import Color
from printkit.base.units import Size
from printkit.layout.boxes.arrange import Slot
from printkit.layout.boxes.boxes import LaidOutBox
from printkit.layout.boxes.fills import Blend
from printkit.layout.boxes.outlines import KINDS, VIEW, stretched
from printkit.layout.boxes.spec import BoxSpec
from printkit.layout.boxes.text_fit import FULL
from printkit.layout.faces.shadows import box_shadow
from printkit.scene.geometry import IDENTITY, NO_SIDES, Outline, Rect, Sides, Transform, rectangle, rotation
from printkit.scene.hits import within
from printkit.scene.items import Item, Shape, Stroke

_TOUCHING = 0.05


class CardSpace:
    """The card as a box sees it, from inside the boxes that turn or clip it. It compares by identity."""

    __slots__ = ("bleed", "is_clipped", "to_card", "trim", "visible")

    def __init__(self, trim: Rect, visible: Rect, bleed: float, to_card: Transform, is_clipped: bool) -> None:
        self.trim, self.visible, self.bleed = trim, visible, bleed
        self.to_card, self.is_clipped = to_card, is_clipped


@lru_cache(maxsize=64)
def card_space(size: Size, bleed: float) -> CardSpace:
    trim = Rect(0, 0, *size)
    return CardSpace(trim, trim, bleed, IDENTITY, False)


class Placement:
    def __init__(self, spec: BoxSpec, slot: Slot, space: CardSpace) -> None:
        x, y, width, height, zoom = slot
        # In a box of fixed height, smaller text would win no room for the others.
        self.zoom = FULL if spec.height is not None and spec.min_height is None else zoom
        self.laid_out = LaidOutBox(spec, Rect(x, y, width, height), space.to_card)
        if spec.is_sideways:
            x, y, width, height = x + (width - height) / 2, y + (height - width) / 2, height, width
        self.rect = rect = self.inner = Rect(x, y, width, height)
        if spec.padding_x or spec.padding_y:
            across, down = max(0.0, width - spec.padding_x), max(0.0, height - spec.padding_y)
            self.inner = Rect(x + spec.padding[3], y + spec.padding[0], across, down)

        if spec.is_in_front and space.is_clipped:
            space = CardSpace(space.trim, space.trim, space.bleed, space.to_card, False)
        self.turn = IDENTITY
        if spec.rotate:
            centre = x + width / 2, y + height / 2
            self.turn, back = rotation(spec.rotate, *centre), rotation(-spec.rotate, *centre)
            trim, visible = back.bounds_of(space.trim), back.bounds_of(space.visible)
            room = 0.0 if spec.rotate % 90 else space.bleed
            space = CardSpace(trim, visible, room, self.turn.then(space.to_card), space.is_clipped)

        self.bleed = bleed = _reach(spec, rect, space)
        is_picture = spec.tag in ("icon", "image")
        self.is_off_card = (
            (is_picture or spec.tag == "shape") and not space.is_clipped and _is_off(spec, rect, space.trim)
        )
        self.under: list[Item] = [] if spec.fill is None else [_background(spec, rect, bleed)]
        self.over: list[Item] = _border(spec, rect, bleed)
        self.shadow: list[Item] = []
        if spec.shadow and not spec.casts_silhouette:
            is_solid = spec.tag == "image" or (spec.fill is not None and _is_opaque(spec.fill))
            shadow = box_shadow(spec.shadow, self.outline, not is_solid)
            if spec.shadow.is_inset:
                # It falls on a picture, but lies beneath text.
                layer = self.over if spec.tag == "image" else self.under
                layer.insert(0 if layer is self.over else len(layer), shadow)
            else:
                self.shadow.append(shadow)
        self.clip = self.outline() if spec.clip else None
        if spec.clip:
            space = CardSpace(space.trim, space.visible.within(rect), space.bleed, space.to_card, True)
        self.space = space
        """As the box's contents see it."""
        self.picture_bleed = _reach(spec, self.inner, space) if is_picture else NO_SIDES
        self.covers_card = is_picture and all(
            abs(own - card) < _TOUCHING for own, card in zip(self.inner, space.trim, strict=True)
        )
        self.slots: list[Slot] | None = None
        """Those of its children, once it is known that no text or picture affects them."""

    def outline(self, grown: float = 0.0) -> Outline:
        """The box's outline, with its bleed, made larger by so much on each side."""
        spec, rect = self.laid_out.spec, self.rect.widened(self.bleed)
        grown = max(grown, -min(rect.width, rect.height) / 2)
        if spec.mask in KINDS and (shape := KINDS[str(spec.mask)]):
            return stretched(shape, VIEW, rect.grown(grown))
        if grown > 0 and spec.outline is None:
            return rectangle(*rect.grown(grown), tuple([radius + grown for radius in spec.radius]))
        return _outline(spec, rect.grown(grown), self.bleed, -grown)


def _is_opaque(fill: Color | Blend) -> bool:
    return all(stop.color.alpha == 1 for stop in fill.stops) if isinstance(fill, Blend) else fill.alpha == 1


def _is_off(spec: BoxSpec, rect: Rect, trim: Rect) -> bool:
    """A box that was placed with `at` may show only a corner. Any other must be mostly on the card."""
    near = trim if spec.at is None else trim.widened((rect.width / 2, rect.height / 2) * 2)
    return not within(near.grown(_TOUCHING), (rect.x + rect.width / 2, rect.y + rect.height / 2))


def _reach(spec: BoxSpec, rect: Rect, space: CardSpace) -> Sides:
    """How far each side runs on into the bleed: those on the card's edge that have square corners."""
    trim = space.trim
    if not space.bleed or spec.outline is not None:
        return NO_SIDES
    top_left, top_right, bottom_right, bottom_left = NO_SIDES if spec.tag == "card" else spec.radius
    left, top, right, bottom = (
        max(0.0, space.bleed + inside) if inside < _TOUCHING and not rounded else 0.0
        for inside, rounded in (
            (rect.x - trim.x, top_left or bottom_left),
            (rect.y - trim.y, top_left or top_right),
            (trim.right - rect.right, top_right or bottom_right),
            (trim.bottom - rect.bottom, bottom_left or bottom_right),
        )
    )
    return left, top, right, bottom


def _outline(spec: BoxSpec, rect: Rect, bleed: Sides, inset: float = 0.0) -> Outline:
    if spec.outline is not None:
        return stretched(spec.outline, spec.view, rect)
    if spec.tag == "card" and any(bleed):
        return rectangle(*rect)
    return rectangle(*rect, tuple([max(0.0, radius - inset) for radius in spec.radius]))


def _background(spec: BoxSpec, rect: Rect, bleed: Sides) -> Shape:
    fill = spec.fill.over(rect) if isinstance(spec.fill, Blend) else spec.fill
    return Shape(_outline(spec, rect.widened(bleed), bleed), fill)


def _border(spec: BoxSpec, rect: Rect, bleed: Sides) -> list[Item]:
    if spec.stroke is None:
        return []
    half = min(spec.stroke_width, rect.width, rect.height) / 2
    paint = spec.stroke.over(rect) if isinstance(spec.stroke, Blend) else spec.stroke
    stroke = Stroke(paint, 2 * half, spec.dash, join="miter" if spec.outline is None else "round")
    line = Shape(_outline(spec, rect.grown(-half), NO_SIDES, half), None, stroke)
    if not any(bleed) or spec.dash:
        return [line]
    around = (*rectangle(*rect.widened(bleed)).contours, *line.outline.contours)
    return [Shape(Outline(around), paint, even_odd=True), line]
