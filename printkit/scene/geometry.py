"""Transforms and outlines. Units are points; y grows downwards."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

Point = tuple[float, float]
Segment = tuple[float, ...]
"""Two numbers are a line to that point; six are a cubic curve."""
Sides = tuple[float, float, float, float]
"""Left, top, right, bottom."""
NO_SIDES: Sides = (0.0, 0.0, 0.0, 0.0)

_KAPPA = 0.5522847498


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def grown(self, by: float) -> "Rect":
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def widened(self, by: Sides) -> "Rect":
        left, top, right, bottom = by
        return Rect(self.x - left, self.y - top, self.width + left + right, self.height + top + bottom)

    def within(self, other: "Rect") -> "Rect":
        """The part that is also in `other`; without area if they do not meet."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, max(0, right - x), max(0, bottom - y))

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Rect":
        xs, ys = zip(*(list(points) or [(0.0, 0.0)]), strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


class Transform(NamedTuple):
    """The affine map x' = ax + cy + e, y' = bx + dy + f."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def then(self, outer: "Transform") -> "Transform":
        """This map, followed by `outer`."""
        a, b, c, d, e, f = self
        p, q, r, s, t, u = outer
        return Transform(
            a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, e * p + f * r + t, e * q + f * s + u
        )

    def apply(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    @property
    def scale(self) -> float:
        """How much it enlarges lengths, on average over all directions."""
        return math.sqrt(abs(self.a * self.d - self.b * self.c))

    def bounds_of(self, rect: Rect) -> Rect:
        return Rect.around(self.apply(x, y) for x in (rect.x, rect.right) for y in (rect.y, rect.bottom))


IDENTITY = Transform()


def translation(x: float, y: float, scale: float = 1) -> Transform:
    """Scale about the origin, then move to (x, y)."""
    return Transform(scale, 0, 0, scale, x, y)


def rotation(degrees: float, x: float = 0, y: float = 0) -> Transform:
    """Turn clockwise about (x, y)."""
    cos, sin = round(math.cos(math.radians(degrees)), 12), round(math.sin(math.radians(degrees)), 12)
    return Transform(cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y)


class Contour(NamedTuple):
    start: Point
    segments: tuple[Segment, ...]
    closed: bool = True


class Outline:
    """An unchanging path. It compares by identity, so that writers can cache its code cheaply."""

    __slots__ = ("contours",)

    def __init__(self, contours: Iterable[Contour]) -> None:
        self.contours = tuple(contours)

    @property
    def bounds(self) -> Rect:
        """A box around the path and its control points."""
        parts = (part for contour in self.contours for part in (contour.start, *contour.segments))
        return Rect.around((part[i], part[i + 1]) for part in parts for i in range(0, len(part), 2))

    def transformed(self, transform: Transform) -> "Outline":
        apply = transform.apply

        def moved(part: Segment) -> Segment:
            if len(part) == 2:
                return apply(*part)
            x1, y1, x2, y2, x, y = part
            return apply(x1, y1) + apply(x2, y2) + apply(x, y)

        return Outline(
            Contour(apply(*start), tuple(map(moved, segments)), closed)
            for start, segments, closed in self.contours
        )


def polygon(points: Sequence[Point], closed: bool = True) -> Outline:
    return Outline([Contour(points[0], tuple(points[1:]), closed)])


def line(x1: float, y1: float, x2: float, y2: float) -> Outline:
    return polygon([(x1, y1), (x2, y2)], closed=False)


@lru_cache(maxsize=4096)
def rectangle(
    x: float, y: float, width: float, height: float, radius: float | tuple[float, ...] = 0
) -> Outline:
    """A rectangle with one corner radius, or four, clockwise from the top left."""
    right, bottom = x + width, y + height
    radii = radius if isinstance(radius, tuple) else (radius,) * 4
    if not any(radii):
        return polygon([(x, y), (right, y), (right, bottom), (x, bottom)])
    a, b, c, d = (max(0, min(r, width / 2, height / 2)) for r in radii)
    k = 1 - _KAPPA
    segments = (
        (right - b, y),
        (right - b * k, y, right, y + b * k, right, y + b),
        (right, bottom - c),
        (right, bottom - c * k, right - c * k, bottom, right - c, bottom),
        (x + d, bottom),
        (x + d * k, bottom, x, bottom - d * k, x, bottom - d),
        (x, y + a),
        (x, y + a * k, x + a * k, y, x + a, y),
    )
    return Outline([Contour((x + a, y), segments)])


@lru_cache(maxsize=1024)
def ellipse(x: float, y: float, width: float, height: float) -> Outline:
    """The ellipse that fills the given box."""
    circle = rectangle(0, 0, 1, 1, 0.5).contours[0]
    arcs = Outline([Contour(circle.start, circle.segments[1::2])])
    return arcs.transformed(Transform(width, 0, 0, height, x, y))
