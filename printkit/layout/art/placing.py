"""Fits a picture into a box, and carries it on into the bleed."""

from printkit.base.colors import WHITE, Color
from printkit.base.units import MM
from printkit.layout.art.bitmaps import SourceBitmap
from printkit.scene.geometry import (
    IDENTITY,
    NO_SIDES,
    Rect,
    Sides,
    Transform,
    ellipse,
    polygon,
    rectangle,
    translation,
)
from printkit.scene.hits import inside
from printkit.scene.items import Drawing, Group, Item, Picture, Placed, Shape, Stroke
from printkit.scene.paint import strongest

Art = SourceBitmap | Drawing
_NEAR = 0.01
_ROUNDEST_CORNER = 0.04
_EDGE = 0.3
"""The width, in points, of the strip of a drawing that is stretched over the bleed."""


def aspect_of(art: Art) -> float:
    return art.size[0] / art.size[1]


def fitted(aspect: float, box: Rect, fit: str, focus: tuple[float, float] | None = None) -> Rect:
    """Where the whole picture lies. With "cover", the focus comes as near the box's centre as it can."""
    if fit == "stretch":
        return box
    width = (min if fit == "contain" else max)(box.width, box.height * aspect)
    height = width / aspect
    across, down = focus if focus and fit != "contain" else (0.5, 0.5)

    def offset(room: float, length: float, share: float) -> float:
        centred = room / 2 - length * share
        return centred if length < room else min(0.0, max(room - length, centred))

    return Rect(
        box.x + offset(box.width, width, across), box.y + offset(box.height, height, down), width, height
    )


def _short_by(inner: Rect, outer: Rect) -> Sides:
    return inner.x - outer.x, inner.y - outer.y, outer.right - inner.right, outer.bottom - inner.bottom


def placed(art: Art, whole: Rect, box: Rect, extend: Sides = NO_SIDES) -> list[Item]:
    """`art` over `whole`, seen through `box`, and carried `extend` past each edge that it reaches."""
    window = box.widened(extend)
    left, top, right, bottom = (
        gap if gap > _NEAR and short <= _NEAR else 0.0
        for gap, short in zip(_short_by(whole, window), _short_by(whole, box), strict=True)
    )
    painted = whole.widened((left, top, right, bottom))
    items: list[Item]
    if isinstance(art, Drawing):
        scale = Transform(
            whole.width / art.size.width, 0, 0, whole.height / art.size.height, whole.x, whole.y
        )
        items = [*_stretched_edges(Placed(art, scale), whole, painted), Placed(art, scale)]
        if any(extend) and (edge := _rounded_edge(art)):
            items.insert(0, Shape(rectangle(*painted), edge))
    else:
        shares = left / whole.width, top / whole.height, right / whole.width, bottom / whole.height
        items = [Picture(art.extended(shares), painted)]
    is_cropped = min(_short_by(painted, window)) < -_NEAR
    return [Group(items, clip=rectangle(*window))] if is_cropped else items


def _rounded_edge(art: Drawing) -> Color | None:
    """The colour for the corners, if the drawing starts with a card's outline whose corners are rounded."""
    first = art.items[0] if art.items else None
    while isinstance(first, Group) and first.items and first.transform == IDENTITY and first.opacity == 1:
        first = first.items[0]
    if not isinstance(first, Shape) or not isinstance(first.fill, Color) or first.fill.alpha < 1:
        return None
    inset = _ROUNDEST_CORNER * min(art.size)
    near = [(x, y) for x in (inset, art.size.width - inset) for y in (inset, art.size.height - inset)]
    if inside(first.outline, (0.01, 0.01)) or not all(inside(first.outline, point) for point in near):
        return None
    # An SVG's stroke is a shape of its own, with the same outline.
    second = art.items[1] if len(art.items) > 1 else None
    if isinstance(second, Shape) and second.stroke and second.outline is first.outline:
        return strongest(second.stroke.color)
    return first.fill if max(_short_by(first.outline.bounds, Rect(0, 0, *art.size))) < 1 else None


def _stretched_edges(art: Placed, whole: Rect, painted: Rect) -> list[Item]:
    columns = _strips(whole.x, whole.right, painted.x, painted.right)
    rows = _strips(whole.y, whole.bottom, painted.y, painted.bottom)
    return [
        Group([Group([art], Transform(a, 0, 0, d, e, f))], clip=rectangle(x, y, width, height))
        for column, (x, width, a, e) in reversed(list(enumerate(columns)))
        for row, (y, height, d, f) in reversed(list(enumerate(rows)))
        if column or row
    ]


def _strips(start: float, end: float, first: float, last: float) -> list[tuple[float, float, float, float]]:
    """Along one axis, the picture and then each extension: its start, length, scale and shift.

    An extension reaches a little under the picture, so that no seam shows.
    """
    strips = [(start, end - start, 1.0, 0.0)]
    for source, target, length in (
        (start + _EDGE, first, start + _EDGE - first),
        (end - 2 * _EDGE, end - _EDGE, last - end + _EDGE),
    ):
        if length > _EDGE + _NEAR:
            strips.append((target, length, length / _EDGE, target - source * length / _EDGE))
    return strips


def placeholder(box: Rect, color: Color, extend: Sides = NO_SIDES) -> list[Item]:
    """A pale panel with a small sketch of a picture."""
    tint = color._replace(alpha=1.0).mix(Color(0.45, 0.47, 0.5), 0.6)
    ink = tint.mix(WHITE, 0.55)
    sketch = (
        Shape(rectangle(-48, -38, 96, 76, 9), stroke=Stroke(ink, 5)),
        Shape(polygon([(-37, 27), (-14, -8), (3, 14), (15, 2), (37, 27)]), ink),
        Shape(ellipse(12, -26, 18, 18), ink),
    )
    side = min(14 * MM, 0.7 * box.width, 0.7 * box.height)
    return [
        Shape(rectangle(*box.widened(extend)), tint.mix(WHITE, 0.87)),
        Group(sketch, translation(box.x + box.width / 2, box.y + box.height / 2, side / 100)),
    ]
