"""The flat shape that folds into a tuck box, as seen from its printed side.

     tuck
      lid   flap          flap
glue BACK   SIDE  FRONT   SIDE
     glue   flap  bottom  flap
"""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from printkit.base.units import MM
from printkit.outputs.tuck_box.size import BoxSize
from printkit.scene.geometry import Point, Rect
from printkit.scene.polygons import Ring, edges_of

Line = tuple[Point, Point]
Role = Literal["front", "back", "side", "top", "bottom", "flap", "glue"]
_WIDEST_GLUE_FLAP, _LONGEST_DUST_FLAP = 10 * MM, 16 * MM
_TUCK = 15 * MM
_EASE = 0.6 * MM  # a flap is so much narrower than the gap that it goes into
_LOCK = 5 * MM  # the slit at each end of the tuck's fold, which catches on the dust flaps
_NOTCH_WIDTH, _NOTCH_DEPTH = 20 * MM, 5.5 * MM
_ARC_STEPS = 24


class Panel(NamedTuple):
    name: str
    role: Role
    ring: Ring
    parent: str = ""
    hinge: Line | None = None
    """The fold that joins it to its parent. It runs rightwards or downwards."""

    @property
    def bounds(self) -> Rect:
        return Rect.around(self.ring)


class Net(NamedTuple):
    """One piece of card. Every fold is a right angle, away from the printed side."""

    panels: Sequence[Panel]

    @property
    def bounds(self) -> Rect:
        return Rect.around(point for panel in self.panels for point in panel.ring)

    @property
    def folds(self) -> list[Line]:
        return [panel.hinge for panel in self.panels if panel.hinge]

    @property
    def cuts(self) -> list[Line]:
        """Every edge, less the stretches that are folds."""
        cuts = list(edges_of(panel.ring for panel in self.panels))
        for fold in self.folds:
            cuts = [rest for cut in cuts for rest in _without(cut, fold)]
        return cuts


def box_nets(size: BoxSize, parts: Literal[1, 2]) -> list[Net]:
    """In two parts, each has a wide wall and a narrow one, and a flap to glue to the other part."""
    width, height, depth = size
    glue = min(_WIDEST_GLUE_FLAP, depth - 2 * _EASE)
    back, front = Rect(0, 0, width, height), Rect(width + depth, 0, width, height)
    lid, bottom = Rect(0, -depth, width, depth), Rect(front.x, height, width, depth)
    first = [
        Panel("back", "back", _corners(back)),
        _flap("seam", "glue", "back", _left(back), -glue),
        Panel("lid", "top", _corners(lid), "back", _top(back)),
        _tuck(lid, min(_TUCK, height / 4)),
        _flap("foot", "glue", "back", _bottom(back), glue),
        *_side("left", "back", Rect(width, 0, depth, height), width),
    ]
    wall = Panel("front", "front", _notched(front))
    second = [
        Panel("bottom", "bottom", _corners(bottom), "front", _bottom(front)),
        *_side("right", "front", Rect(front.right, 0, depth, height), width),
    ]
    if parts == 1:
        return [Net([*first, wall._replace(parent="left", hinge=_left(front)), *second])]
    return [Net(first), Net([wall, _flap("second seam", "glue", "front", _left(front), -glue), *second])]


def _side(name: str, parent: str, wall: Rect, box_width: float) -> list[Panel]:
    length = min(_LONGEST_DUST_FLAP, 0.4 * box_width, max(8 * MM, 0.75 * wall.width))
    return [
        Panel(name, "side", _corners(wall), parent, _left(wall)),
        _flap(f"{name} top flap", "flap", name, _top(wall), -length),
        _flap(f"{name} bottom flap", "flap", name, _bottom(wall), length),
    ]


def _flap(name: str, role: Role, parent: str, edge: Line, reach: float) -> Panel:
    """A tapering flap that reaches right or down from the edge; left or up if `reach` is negative."""
    (x1, y1), (x2, y2) = edge
    is_level, length = y1 == y2, math.dist(*edge)
    taper = _EASE + min(abs(reach) * 0.3, length / 5)
    shape = ((_EASE, 0.0), (taper, reach), (length - taper, reach), (length - _EASE, 0.0))
    ring = tuple((x1 + along, y1 + out) if is_level else (x2 + out, y1 + along) for along, out in shape)
    return Panel(name, role, ring, parent, (ring[0], ring[-1]))


def _tuck(lid: Rect, length: float) -> Panel:
    left, right, top = lid.x + _EASE, lid.right - _EASE, lid.y - length
    radius, lock = min(0.7 * length, lid.width / 4), min(_LOCK, lid.width / 8)
    ring = (
        (left, lid.y),
        *_arc(left + radius, top + radius, radius, radius, 180, 270),
        *_arc(right - radius, top + radius, radius, radius, 270, 360),
        (right, lid.y),
    )
    return Panel("tuck", "flap", ring, "lid", ((left + lock, lid.y), (right - lock, lid.y)))


def _notched(wall: Rect) -> Ring:
    """With a bite out of its top edge, for the thumb."""
    scale = min(1, wall.width / 3 / _NOTCH_WIDTH)
    notch = _arc(wall.x + wall.width / 2, wall.y, scale * _NOTCH_WIDTH / 2, scale * _NOTCH_DEPTH, 180, 0)
    first, *others = _corners(wall)
    return (first, *notch, *others)


def _arc(x: float, y: float, across: float, down: float, start: float, end: float) -> Iterator[Point]:
    for step in range(_ARC_STEPS + 1):
        angle = math.radians(start + (end - start) * step / _ARC_STEPS)
        yield x + across * math.cos(angle), y + down * math.sin(angle)


def _corners(rect: Rect) -> Ring:
    return (*_top(rect), *_bottom(rect)[::-1])


def _top(rect: Rect) -> Line:
    return (rect.x, rect.y), (rect.right, rect.y)


def _bottom(rect: Rect) -> Line:
    return (rect.x, rect.bottom), (rect.right, rect.bottom)


def _left(rect: Rect) -> Line:
    return (rect.x, rect.y), (rect.x, rect.bottom)


def _without(cut: Line, fold: Line) -> list[Line]:
    along = int(fold[0][0] == fold[1][0])
    if any(abs(end[1 - along] - fold[0][1 - along]) > 1e-6 for end in cut):
        return [cut]
    start, end = sorted(cut, key=lambda point: point[along])
    if end[along] <= fold[0][along] or start[along] >= fold[1][along]:
        return [cut]
    return [(a, b) for a, b in ((start, fold[0]), (fold[1], end)) if b[along] - a[along] > 1e-6]
