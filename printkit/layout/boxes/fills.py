"""Colours and gradients as a template writes them."""

import math
import re
from itertools import pairwise
from typing import NamedTuple

from printkit.base.colors import Color, parse_color
from printkit.base.findings import Problem
from printkit.base.units import parse_length
from printkit.scene.geometry import Rect
from printkit.scene.paint import Gradient

_GRADIENT = re.compile(r"(linear|radial)(?:-gradient)?\((.*)\)", re.DOTALL)
_OUTER_COMMA = re.compile(r",(?![^(]{0,60}\))")
_ANGLE = re.compile(r"(-?\d{1,4}(?:\.\d*)?)(?:deg)?")
_PLACE = re.compile(r"(\d{1,4}(?:\.\d*)?)(%|mm|cm|in|pt|)")
_DOWNWARDS = 180.0


class _Stop(NamedTuple):
    color: Color
    place: float | None = None
    is_length: bool = False
    """Whether the place is in points from the start, and not a share of the way."""


class Blend(NamedTuple):
    """A gradient that has no box yet. With no angle it is radial."""

    angle: float | None
    stops: tuple[_Stop, ...]

    def over(self, rect: Rect) -> Gradient:
        x, y = rect.x + rect.width / 2, rect.y + rect.height / 2
        start, end = (x, y), (rect.right, rect.bottom)
        if self.angle is not None:
            right, down = math.sin(math.radians(self.angle)), -math.cos(math.radians(self.angle))
            reach = (abs(rect.width * right) + abs(rect.height * down)) / 2
            start, end = (x - right * reach, y - down * reach), (x + right * reach, y + down * reach)
        length = math.dist(start, end) or 1.0
        given = {
            index: place / length if is_length else place
            for index, (_, place, is_length) in enumerate(self.stops)
            if place is not None
        }
        stops = zip(_spread(given, len(self.stops)), (stop.color for stop in self.stops), strict=True)
        return Gradient(start, end, tuple(stops), radial=self.angle is None)


def parse_fill(typed: str) -> Color | Blend | None:
    gradient = _GRADIENT.fullmatch(typed)
    if not gradient:
        return None if typed == "none" else parse_color(typed)
    parts = [part.strip() for part in _OUTER_COMMA.split(gradient[2])]
    angle = None
    if gradient[1] == "linear":
        given = _ANGLE.fullmatch(parts[0])
        angle, parts = (float(given[1]), parts[1:]) if given else (_DOWNWARDS, parts)
    if len(parts) < 2:
        hint = "Write it like linear(180, red, blue)."
        raise Problem("template-error", "a gradient needs two colours", hint)
    stops = [_stop(part) for part in parts]
    for index, stop in enumerate(stops):
        # Fading to "transparent", which is black, would pass through grey.
        if stop.color.alpha == 0:
            stops[index] = stop._replace(color=stops[index - 1 if index else 1].color._replace(alpha=0.0))
    return Blend(angle, tuple(stops))


def _stop(typed: str) -> _Stop:
    color, _, last = typed.rpartition(" ")
    place = _PLACE.fullmatch(last)
    if not (color and place):
        return _Stop(parse_color(typed))
    if place[2] == "%":
        return _Stop(parse_color(color), float(place[1]) / 100)
    return _Stop(parse_color(color), parse_length(last), is_length=True)


def _spread(given: dict[int, float], count: int) -> list[float]:
    """A place for each stop: even between those that have one, and never going back."""
    known = sorted(({0: 0.0, count - 1: 1.0} | given).items())
    places = [min(known[0][1], 1.0)]
    for (first, _), (last, end) in pairwise(known):
        start = places[-1]
        end = min(max(end, start), 1.0)
        places += [start + (end - start) * step / (last - first) for step in range(1, last - first + 1)]
    return places
