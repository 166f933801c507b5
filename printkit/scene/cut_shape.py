"""The shape that a card or piece is cut to. Bleed, safe area, marks, backs and cut files all follow it."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from printkit.base.units import MM, Size
from printkit.scene import polygons
from printkit.scene.geometry import Outline, Point, Rect, ellipse, rectangle
from printkit.scene.hits import inside
from printkit.scene.polygons import Ring

CutKind = Literal["rectangle", "round", "hexagon", "outline"]
USUAL_RADIUS = 3 * MM
"""Of the corners of shop-bought cards."""


@dataclass(frozen=True, slots=True)
class CutShape:
    """It fills a box of `size`, whose top left is the origin."""

    size: Size
    kind: CutKind = "rectangle"
    radius: float = 0.0
    """Of the corners of a rectangle or a hexagon."""
    traced: tuple[Ring, ...] = ()
    """For the kind 'outline': its edge, and any holes."""

    @property
    def has_straight_cuts(self) -> bool:
        """Whether a guillotine can cut it out of a grid. Rounded corners are trimmed afterwards."""
        return self.kind == "rectangle"

    @property
    def is_plain(self) -> bool:
        return self.kind == "rectangle" and not self.radius

    @property
    def tessellates(self) -> bool:
        """Whether copies lie closer in staggered lines than in a grid."""
        return self.kind == "hexagon"

    @property
    def outline(self) -> Outline:
        return _grown(self, 0.0)

    def grow(self, by: float) -> Outline:
        """The line that runs `by` outside the cut."""
        return _grown(self, by)

    def inset(self, by: float) -> Outline:
        """The line that runs `by` inside the cut."""
        return _grown(self, -by)

    def contains(self, point: Point) -> bool:
        return inside(self.outline, point)

    def mirrored(self) -> "CutShape":
        """The shape as seen from the back."""
        return _mirrored(self) if self.traced else self

    def as_bought(self) -> "CutShape":
        """With the corners of a shop-bought card, if it has no other shape."""
        return replace(self, radius=min(USUAL_RADIUS, 0.05 * min(self.size))) if self.is_plain else self

    def clearance(self, box: Rect) -> float:
        """How far inside the cut all of `box` lies; negative if a part is outside."""
        width, height = self.size
        if self.is_plain:
            return min(box.x, box.y, width - box.right, height - box.bottom)
        if self.kind == "round":
            across = max(abs(2 * x / width - 1) for x in (box.x, box.right))
            down = max(abs(2 * y / height - 1) for y in (box.y, box.bottom))
            return (1 - math.hypot(across, down)) * min(width, height) / 2
        return _clearance(self, box)

    def text_area(self, inset: float) -> Rect:
        """The largest upright box that stays `inset` inside the cut."""
        return _text_area(self, inset)

    def fault(self) -> str:
        """What a designer would not expect of the shape, or nothing."""
        short, long = sorted(self.size)
        if self.kind == "hexagon" and abs(short / long / math.sqrt(0.75) - 1) > 0.02:
            regular = Size(long * math.sqrt(0.75), long)
            regular = regular.turned() if self.size.width > self.size.height else regular
            return f"a hexagon of {self.size} has unequal sides; one of {regular} is regular"
        return ""


@lru_cache(maxsize=256)
def _grown(shape: CutShape, by: float) -> Outline:
    box = Rect(0, 0, *shape.size).grown(by)
    if shape.kind == "rectangle":
        return rectangle(*box, max(0, shape.radius + by) if shape.radius else 0)
    if shape.kind == "round":
        return ellipse(*box)
    rings = list(shape.traced) or [_hexagon(shape.size)]
    if radius := min(shape.radius, 0.4 * min(shape.size)):
        rings, by = polygons.offset(rings, -radius), by + radius
    if by:
        rings = polygons.offset(rings, by, sharp=shape.kind == "hexagon" and not radius)
    return polygons.outline_of(rings)


def _hexagon(size: Size) -> Ring:
    """Its points are at the ends of its longer side."""
    upright = ((0.5, 0.0), (1.0, 0.25), (1.0, 0.75), (0.5, 1.0), (0.0, 0.75), (0.0, 0.25))
    corners = [(y, x) for x, y in reversed(upright)] if size.width > size.height else upright
    return tuple((x * size.width, y * size.height) for x, y in corners)


@lru_cache(maxsize=64)
def _mirrored(shape: CutShape) -> CutShape:
    width = shape.size.width
    return replace(shape, traced=tuple(tuple((width - x, y) for x, y in ring[::-1]) for ring in shape.traced))


@lru_cache(maxsize=1024)
def _clearance(shape: CutShape, box: Rect) -> float:
    corners = ((box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom))
    edges = list(polygons.edges_of(polygons.rings_of(shape.outline)))
    least = min(
        min(polygons.distance_to_edge(corner, *edge) for edge in edges)
        * (1 if shape.contains(corner) else -1)
        for corner in corners
    )
    # A notch or a hole may come near the box, or enter it, between its corners.
    for (x, y), _ in edges if shape.traced else ():
        across, down = max(box.x - x, x - box.right), max(box.y - y, y - box.bottom)
        is_in_box = across < 0 and down < 0
        least = min(least, max(across, down) if is_in_box else math.hypot(max(0, across), max(0, down)))
    return least


@lru_cache(maxsize=256)
def _text_area(shape: CutShape, inset: float) -> Rect:
    width, height = shape.size
    inner = Rect(0, 0, width, height).grown(-min(inset, width / 2, height / 2))
    if shape.kind == "rectangle":
        radius = min(shape.radius, width / 2, height / 2)
        return inner.grown(-max(0, radius - inset) * (1 - math.sqrt(0.5)))
    if shape.kind == "round":
        share = max(0, 1 - 2 * inset / min(width, height)) * math.sqrt(0.5)
        return Rect(width * (1 - share) / 2, height * (1 - share) / 2, width * share, height * share)
    box = polygons.largest_box(polygons.rings_of(shape.inset(inset)))
    if box and shape.kind == "hexagon":
        # The strips that it was measured in may leave it a little off the centre.
        x, y = max(box.x, width - box.right), max(box.y, height - box.bottom)
        return Rect(x, y, width - 2 * x, height - 2 * y)
    return box or Rect(width / 2, height / 2, 0, 0)
