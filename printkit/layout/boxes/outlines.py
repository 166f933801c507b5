"""The outlines that a <shape> can have."""

import math
from functools import lru_cache

from printkit.base.findings import Problem
from printkit.scene.geometry import Outline, Rect, Transform, ellipse, polygon

VIEW = (100.0, 100.0)


def _star() -> Outline:
    turns = ((math.pi * step / 5, 0.5 if step % 2 else 1.0) for step in range(10))
    outline = polygon([(reach * math.sin(angle), -reach * math.cos(angle)) for angle, reach in turns])
    x, y, width, height = outline.bounds
    return outline.transformed(
        Transform(100 / width, 0, 0, 100 / height, -100 * x / width, -100 * y / height)
    )


KINDS: dict[str, Outline | None] = {
    "rectangle": None,
    "ellipse": ellipse(0, 0, 100, 100),
    "diamond": polygon([(50, 0), (100, 50), (50, 100), (0, 50)]),
    "triangle": polygon([(50, 0), (100, 100), (0, 100)]),
    "hexagon": polygon([(50, 0), (100, 25), (100, 75), (50, 100), (0, 75), (0, 25)]),
    "star": _star(),
}


def parse_points(typed: str) -> Outline:
    try:
        numbers = [float(part) for part in typed.replace(",", " ").split()]
    except ValueError:
        numbers = []
    if len(numbers) < 4 or len(numbers) % 2 or not all(abs(number) < 1e6 for number in numbers):
        hint = 'Write pairs of x and y, like "0,0 100,0 50,100".'
        raise Problem("template-error", f"'{typed}' is not a list of points", hint)
    return polygon(list(zip(numbers[::2], numbers[1::2], strict=True)))


@lru_cache(maxsize=1024)
def stretched(outline: Outline, view: tuple[float, float], rect: Rect) -> Outline:
    return outline.transformed(Transform(rect.width / view[0], 0, 0, rect.height / view[1], rect.x, rect.y))
