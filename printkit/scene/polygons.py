"""Outlines as polygons, for the work that curves make hard: offsets, unions and distances."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from printkit.scene.geometry import Contour, Outline, Point, Rect
from printkit.scene.hits import on_curve

Ring = tuple[Point, ...]
"""A closed polygon, without its first corner repeated."""
_FLATNESS = 0.02  # points: how far a polygon may stray from its curve
_GRID = 10_000  # Clipper counts in whole numbers


def rings_of(outline: Outline) -> list[Ring]:
    rings = []
    for start, segments, _ in outline.contours:
        corners = [start]
        for segment in segments:
            if len(segment) == 6:
                xs, ys = (corners[-1][0], *segment[0::2]), (corners[-1][1], *segment[1::2])
                bend = max(
                    math.hypot(xs[i] - 2 * xs[i + 1] + xs[i + 2], ys[i] - 2 * ys[i + 1] + ys[i + 2])
                    for i in (0, 1)
                )
                steps = min(200, math.ceil(math.sqrt(0.75 * bend / _FLATNESS)))
                corners += [(on_curve(xs, n / steps), on_curve(ys, n / steps)) for n in range(1, steps)]
            corners.append((segment[-2], segment[-1]))
        rings.append(tuple(corners[:-1] if math.dist(start, corners[-1]) < 1e-9 else corners))
    return rings


def outline_of(rings: Iterable[Ring]) -> Outline:
    return Outline(Contour(ring[0], ring[1:]) for ring in rings)


def edges_of(rings: Iterable[Ring]) -> Iterator[tuple[Point, Point]]:
    return (edge for ring in rings for edge in pairwise((*ring, ring[0])))


def area_of(ring: Ring) -> float:
    """Positive for an outer ring of `united` or `offset`, and negative for a hole."""
    return sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in edges_of([ring])) / 2


def united(areas: Iterable[tuple[Sequence[Ring], bool]]) -> list[Ring]:
    """The rings round all that the areas cover. Each area says whether it is filled by the even-odd rule."""
    import pyclipper

    paths = []
    for rings, even_odd in areas:
        rule = pyclipper.PFT_EVENODD if even_odd else pyclipper.PFT_NONZERO
        paths += pyclipper.SimplifyPolygons(_to_grid(rings), rule)
    return _from_grid(pyclipper.SimplifyPolygons(paths, pyclipper.PFT_NONZERO))


def offset(rings: Sequence[Ring], by: float, sharp: bool = False) -> list[Ring]:
    """The rings moved outwards, or inwards if `by` is negative. Corners are rounded unless `sharp`."""
    import pyclipper

    clipper = pyclipper.PyclipperOffset(arc_tolerance=_FLATNESS * _GRID)
    join = pyclipper.JT_MITER if sharp else pyclipper.JT_ROUND
    clipper.AddPaths(_to_grid(rings), join, pyclipper.ET_CLOSEDPOLYGON)
    return _from_grid(clipper.Execute(by * _GRID))


def without(rings: Sequence[Ring], others: Sequence[Ring]) -> list[Ring]:
    """What is left of the rings where none of the others lies."""
    import pyclipper

    clipper = pyclipper.Pyclipper()
    clipper.AddPaths(_to_grid(rings), pyclipper.PT_SUBJECT)
    clipper.AddPaths(_to_grid(others), pyclipper.PT_CLIP)
    return _from_grid(clipper.Execute(pyclipper.CT_DIFFERENCE, pyclipper.PFT_NONZERO, pyclipper.PFT_NONZERO))


def distance_to_edge(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(1, max(0, along))
    return math.dist(point, (start[0] + along * dx, start[1] + along * dy))


def largest_box(rings: Sequence[Ring], strips: int = 60) -> Rect | None:
    """About the largest upright box inside the rings, from the stretches that are clear in each strip."""
    if not rings:
        return None
    bounds, edges = Rect.around(point for ring in rings for point in ring), list(edges_of(rings))
    step = bounds.height / strips
    best = Rect(bounds.x, bounds.y, 0, 0)
    clear = [_clear_spans(edges, bounds.y + n * step, bounds.y + (n + 1) * step) for n in range(strips)]
    for first, spans in enumerate(clear):
        for last in range(first, strips):
            spans = [
                (max(a, c), min(b, d)) for a, b in spans for c, d in clear[last] if max(a, c) < min(b, d)
            ]
            height = (last - first + 1) * step
            for left, right in spans:
                if (right - left) * height > best.width * best.height + 1e-6:
                    best = Rect(left, bounds.y + first * step, right - left, height)
    return best if best.width else None


def _clear_spans(edges: Sequence[tuple[Point, Point]], top: float, bottom: float) -> list[Point]:
    """From left to right, the stretches that are inside at every height from `top` to `bottom`."""
    top, bottom, middle = top + 1e-6, bottom - 1e-6, (top + bottom) / 2
    crossings, blocked = [], []
    for (x1, y1), (x2, y2) in edges:
        if min(y1, y2) < bottom and max(y1, y2) > top:
            slope = (x2 - x1) / (y2 - y1) if y1 != y2 else 0
            ends = [x + slope * (min(bottom, max(top, y)) - y) for x, y in ((x1, y1), (x2, y2))]
            blocked.append(sorted(ends))
            if (y1 <= middle) != (y2 <= middle):
                crossings.append(x1 + slope * (middle - y1))
    spans, reached = [], -math.inf
    for left, right in sorted(blocked):
        if left > reached and sum(x < (left + reached) / 2 for x in crossings) % 2:
            spans.append((reached, left))
        reached = max(reached, right)
    return spans


def _to_grid(rings: Iterable[Ring]) -> list[list[tuple[int, int]]]:
    return [[(round(x * _GRID), round(y * _GRID)) for x, y in ring] for ring in rings]


def _from_grid(paths: Iterable[Iterable[Sequence[int]]]) -> list[Ring]:
    return [tuple((x / _GRID, y / _GRID) for x, y in path) for path in paths]
