"""Shadows of boxes. A blur is built from see-through layers, so it stays vectors."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from printkit.base.colors import Color
from printkit.layout.boxes.effects import Shadow
from printkit.scene.geometry import Outline, polygon, translation
from printkit.scene.items import Group, Item, Shape

_MOST_LAYERS = 12
_POINTS_A_LAYER = 0.35
_FAR = 2000


def blur_layers(shadow: Shadow, most: int = _MOST_LAYERS) -> Iterator[tuple[float, float]]:
    """How far each layer is spread, from -1 to 1 blurs, and its opacity. Together they fall off smoothly."""
    count = max(1, min(most, round(2 * shadow.blur / _POINTS_A_LAYER)))
    shares = [(step / count) ** 2 * (3 - 2 * step / count) for step in range(count + 1)]
    for step, (before, after) in enumerate(pairwise(shadow.color.alpha * share for share in shares)):
        yield shadow.blur * (1 - (2 * step + 1) / count), (after - before) / (1 - before)


def box_shadow(shadow: Shadow, grown: Callable[[float], Outline], is_see_through: bool) -> Item:
    """`grown` gives the box's outline, made larger by so much on each side."""
    shift, own = translation(shadow.x, shadow.y), grown(0)

    def color(alpha: float) -> Color:
        return shadow.color._replace(alpha=alpha)

    if shadow.is_inset:
        layers = [Shape(_outside(grown(-spread)), color(alpha)) for spread, alpha in blur_layers(shadow)]
        return Group([Group(layers, shift)], clip=own, effect="shadow")
    layers = [Shape(grown(spread), color(alpha)) for spread, alpha in blur_layers(shadow)]
    return Group([Group(layers, shift)], clip=_outside(own) if is_see_through else None, effect="shadow")


def _outside(outline: Outline) -> Outline:
    """Everything but the outline: a large square round it that winds the other way."""
    area = 0.0
    for contour in outline.contours:
        points = [contour.start, *(segment[-2:] for segment in contour.segments), contour.start]
        area += sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(points))
    x, y, width, height = outline.bounds.grown(_FAR)
    corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    return Outline((*polygon(corners[::-1] if area > 0 else corners).contours, *outline.contours))
