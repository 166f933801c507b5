"""The colour that lies behind each text of a face."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from printkit.base.colors import WHITE, Color
from printkit.drawing.geometry import IDENTITY, Outline, Point, Rect, Transform
from printkit.drawing.items import Drawing, Gradient, Group, Item, Picture, Placed, Shape, Text

_CURVE_STEPS = 6
_SHOWS_THROUGH = 0.3
_ANY_PICTURE = Color(0.5, 0.5, 0.5)


class _Layer(NamedTuple):
    item: Shape | Text | Picture
    transform: Transform
    clips: tuple[tuple[Outline, Transform], ...]
    opacity: float


def texts_on_grounds(face: Drawing) -> Iterator[tuple[Text, Color, Color]]:
    """Each text with its colour as printed and the ground's, at its middle. Text on a picture is left out."""
    below: list[_Layer] = []
    for layer in _layers(face.items, IDENTITY, (), 1.0):
        text = layer.item
        if not isinstance(text, Text):
            below.append(layer)
            continue
        ground = _ground(below, layer.transform.apply(text.x + text.width / 2, text.y - 0.3 * text.size))
        if ground is not None:
            yield text, _over(ground, text.color, layer.opacity), ground


def _over(ground: Color, paint: Color, opacity: float = 1.0) -> Color:
    share = paint.alpha * opacity
    return paint if share == 1 else ground.mix(paint._replace(alpha=1), share)


def _layers(
    items: Iterable[Item], transform: Transform, clips: tuple[tuple[Outline, Transform], ...], opacity: float
) -> Iterator[_Layer]:
    for item in items:
        if isinstance(item, Group):
            inner = item.transform.then(transform)
            inner_clips = (*clips, (item.clip, inner)) if item.clip else clips
            yield from _layers(item.items, inner, inner_clips, opacity * item.opacity)
        elif isinstance(item, Placed):
            yield from _layers(item.drawing.items, item.transform.then(transform), clips, opacity)
        elif not isinstance(item, Shape) or item.fill is not None:
            yield _Layer(item, transform, clips, opacity)


def _ground(layers: list[_Layer], point: Point) -> Color | None:
    veils: list[Color] = []
    showing = 1.0
    for layer in reversed(layers):
        item, local = layer.item, _undo(layer.transform, point)
        if not _covers(item, local) or not all(_inside(clip, _undo(t, point)) for clip, t in layer.clips):
            continue
        if isinstance(item, Shape) and item.fill is not None:
            paint = _along(item.fill, local) if isinstance(item.fill, Gradient) else item.fill
            veils.append(paint if layer.opacity == 1 else paint._replace(alpha=paint.alpha * layer.opacity))
        elif showing > _SHOWS_THROUGH:
            return None
        else:
            veils.append(_ANY_PICTURE)
        showing *= 1 - veils[-1].alpha
        if not showing:
            break
    ground = WHITE
    for veil in reversed(veils):
        ground = _over(ground, veil)
    return ground


def _covers(item: Shape | Text | Picture, point: Point) -> bool:
    if isinstance(item, Shape):
        return _inside(item.outline, point, item.even_odd)
    return isinstance(item, Picture) and _within(item.rect, point)


def _undo(transform: Transform, point: Point) -> Point:
    if transform is IDENTITY:
        return point
    a, b, c, d, e, f = transform
    x, y, scale = point[0] - e, point[1] - f, a * d - b * c
    return ((d * x - c * y) / scale, (a * y - b * x) / scale) if scale else (math.inf, math.inf)


def _within(rect: Rect, point: Point) -> bool:
    x, y, width, height = rect
    return y <= point[1] <= y + height and x <= point[0] <= x + width


def _inside(outline: Outline, point: Point, even_odd: bool = False) -> bool:
    if not _within(_bounds(outline), point):
        return False
    winding = sum([turn for x, turn in _crossings(outline, point[1]) if x > point[0]])
    return bool(winding % 2 if even_odd else winding)


# Most outlines, and the heights of most lines, are the same from card to card.
@lru_cache(maxsize=1024)
def _bounds(outline: Outline) -> Rect:
    return outline.bounds


@lru_cache(maxsize=1024)
def _crossings(outline: Outline, y: float) -> list[tuple[float, int]]:
    """Where the outline crosses the height `y`, and which way."""
    return [
        (x1 + (y - y1) * (x2 - x1) / (y2 - y1), 1 if y2 > y1 else -1)
        for corners in _flattened(outline, y)
        for (x1, y1), (x2, y2) in pairwise(corners)
        if (y1 <= y) != (y2 <= y)
    ]


def _flattened(outline: Outline, height: float) -> Iterator[list[Point]]:
    """Each contour as a closed polygon, exact enough near `height`."""
    for contour in outline.contours:
        corners = [contour.start]
        for segment in contour.segments:
            xs, ys = (corners[-1][0], *segment[0::2]), (corners[-1][1], *segment[1::2])
            if len(segment) == 6 and min(ys) <= height <= max(ys):
                steps = (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS))
                corners += [(_on_curve(xs, t), _on_curve(ys, t)) for t in steps]
            corners.append((segment[-2], segment[-1]))
        yield [*corners, contour.start]


def _on_curve(p: tuple[float, ...], t: float) -> float:
    return (1 - t) ** 3 * p[0] + 3 * (1 - t) ** 2 * t * p[1] + 3 * (1 - t) * t * t * p[2] + t**3 * p[3]


def _along(gradient: Gradient, point: Point) -> Color:
    (x1, y1), (x2, y2) = gradient.start, gradient.end
    length = math.dist(gradient.start, gradient.end) or 1.0
    if gradient.radial:
        share = math.dist(gradient.start, point) / length
    else:
        share = ((point[0] - x1) * (x2 - x1) + (point[1] - y1) * (y2 - y1)) / length**2
    if share <= gradient.stops[0][0]:
        return gradient.stops[0][1]
    for (start, first), (end, second) in pairwise(gradient.stops):
        if start < share <= end:
            return first.mix(second, (share - start) / (end - start))
    return gradient.stops[-1][1]
