"""What shapes, strokes and text are painted with: a colour or a gradient."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from printkit.base.colors import Color
from printkit.scene.geometry import Point


class Gradient(NamedTuple):
    """Colours spread from `start` to `end`; if radial, from the centre `start` out to the point `end`."""

    start: Point
    end: Point
    stops: tuple[tuple[float, Color], ...]
    radial: bool = False


Paint = Color | Gradient


def color_at(paint: Paint, point: Point) -> Color:
    if not isinstance(paint, Gradient):
        return paint
    (x1, y1), (x2, y2) = paint.start, paint.end
    length = math.dist(paint.start, paint.end) or 1.0
    if paint.radial:
        share = math.dist(paint.start, point) / length
    else:
        share = ((point[0] - x1) * (x2 - x1) + (point[1] - y1) * (y2 - y1)) / length**2
    if share <= paint.stops[0][0]:
        return paint.stops[0][1]
    for (start, first), (end, second) in pairwise(paint.stops):
        if start < share <= end:
            return first.mix(second, (share - start) / (end - start))
    return paint.stops[-1][1]


def colors_of(paint: Paint) -> list[Color]:
    return [color for _, color in paint.stops] if isinstance(paint, Gradient) else [paint]


def strongest(paint: Paint) -> Color:
    """The colour that takes the most ink, to stand for the whole paint."""
    return max(colors_of(paint), key=lambda color: color.alpha * (1.1 - color.luminance))


def recolored(paint: Paint, change: Callable[[Color], Color]) -> Paint:
    if isinstance(paint, Gradient):
        return paint._replace(stops=tuple((at, change(color)) for at, color in paint.stops))
    return change(paint)
