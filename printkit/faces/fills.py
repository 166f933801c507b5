"""Colours and gradients as a template writes them."""

import math
import re
from itertools import pairwise
from typing import NamedTuple

from printkit.base.colors import Color, parse_color
from printkit.base.findings import Problem
from printkit.drawing.geometry import Rect
from printkit.drawing.items import Gradient

_GRADIENT = re.compile(r"(linear|radial)(?:-gradient)?\((.*)\)", re.DOTALL)
_OUTER_COMMA = re.compile(r",(?![^(]{0,60}\))")
_ANGLE = re.compile(r"(-?\d{1,4}(?:\.\d*)?)(?:deg)?")
_STOP = re.compile(r"(.*\S)\s(\d{1,3}(?:\.\d*)?)%", re.DOTALL)
_DOWNWARDS = 180.0


class Blend(NamedTuple):
    """A gradient that has no box yet. With no angle it is radial."""

    angle: float | None
    stops: tuple[tuple[float, Color], ...]

    def over(self, rect: Rect) -> Gradient:
        x, y = rect.x + rect.width / 2, rect.y + rect.height / 2
        if self.angle is None:
            return Gradient((x, y), (rect.right, rect.bottom), self.stops, radial=True)
        right, down = math.sin(math.radians(self.angle)), -math.cos(math.radians(self.angle))
        reach = (abs(rect.width * right) + abs(rect.height * down)) / 2
        return Gradient(
            (x - right * reach, y - down * reach), (x + right * reach, y + down * reach), self.stops
        )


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
        raise Problem(
            "template-error", "a gradient needs two colours", "Write it like linear(180, red, blue)."
        )
    stops = [_STOP.fullmatch(part) for part in parts]
    colors = [parse_color(stop[1] if stop else part) for stop, part in zip(stops, parts, strict=True)]
    places = _spread({index: float(stop[2]) / 100 for index, stop in enumerate(stops) if stop}, len(parts))
    for index, color in enumerate(colors):
        # Fading to "transparent", which is black, would pass through grey.
        if color.alpha == 0:
            colors[index] = colors[index - 1 if index else 1]._replace(alpha=0.0)
    return Blend(angle, tuple(zip(places, colors, strict=True)))


def _spread(given: dict[int, float], count: int) -> list[float]:
    """A place for each stop: even between those that have one, and never going back."""
    known = sorted(({0: 0.0, count - 1: 1.0} | given).items())
    places = [min(known[0][1], 1.0)]
    for (first, _), (last, end) in pairwise(known):
        start = places[-1]
        end = min(max(end, start), 1.0)
        places += [start + (end - start) * step / (last - first) for step in range(1, last - first + 1)]
    return places
