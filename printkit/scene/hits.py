"""What lies at a point: whether it is inside a box or an outline."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from printkit.scene.geometry import IDENTITY, Outline, Point, Rect, Transform

_CURVE_STEPS = 6


def untransformed(transform: Transform, point: Point) -> Point:
    if transform is IDENTITY:
        return point
    a, b, c, d, e, f = transform
    x, y, scale = point[0] - e, point[1] - f, a * d - b * c
    return ((d * x - c * y) / scale, (a * y - b * x) / scale) if scale else (math.inf, math.inf)


def within(rect: Rect, point: Point) -> bool:
    x, y, width, height = rect
    return y <= point[1] <= y + height and x <= point[0] <= x + width


def inside(outline: Outline, point: Point, even_odd: bool = False) -> bool:
    if not within(bounds_of(outline), point):
        return False
    winding = sum([turn for x, turn in _crossings(outline, point[1]) if x > point[0]])
    return bool(winding % 2 if even_odd else winding)


# Most outlines, and the heights of most lines, are the same from card to card.
@lru_cache(maxsize=1024)
def bounds_of(outline: Outline) -> Rect:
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
                corners += [(on_curve(xs, t), on_curve(ys, t)) for t in steps]
            corners.append((segment[-2], segment[-1]))
        yield [*corners, contour.start]


def on_curve(p: tuple[float, ...], t: float) -> float:
    """One coordinate of a cubic curve, from those of its four points."""
    return (1 - t) ** 3 * p[0] + 3 * (1 - t) ** 2 * t * p[1] + 3 * (1 - t) * t * t * p[2] + t**3 * p[3]
