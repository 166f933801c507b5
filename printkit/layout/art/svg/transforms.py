"""Turns a CSS transform, with its units, origin and reference box, into SVG's `transform` attribute."""

import math
import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from printkit.layout.art.paths import NUMBER
from printkit.layout.art.svg.values import NeedsPixels, length, view_box
from printkit.layout.art.svg.vectors import element_bounds
from printkit.scene.geometry import Rect

CSS_TRANSFORMS = ("translate", "rotate", "scale", "transform", "transform-origin", "transform-box")
_DEGREES = {"": 1.0, "deg": 1.0, "grad": 0.9, "rad": 180 / math.pi, "turn": 360.0}
_PLACES = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}
_FUNCTION = re.compile(r"\s*(\w+)\(([^()]*)\)\s*")


def as_attribute(style: Mapping[str, str], element: Element, tree: Element) -> str:
    """Raises NeedsPixels for what has no such form, as a turn in three dimensions has not."""
    if style.get("transform-box", "view-box") == "view-box":
        sides = (length(tree.get(side, "0")) for side in ("width", "height"))
        box = Rect(0, 0, *((view_box(tree) or ())[2:] or sides))
    else:
        box = element_bounds(element, tree)
    steps = [
        _step(name, style[name], box) for name in CSS_TRANSFORMS[:3] if style.get(name, "none") != "none"
    ]
    if "transform" not in style:
        steps.append(element.get("transform", ""))
    elif style["transform"] != "none":
        if _FUNCTION.sub("", style["transform"]):
            raise NeedsPixels("a transform")
        steps += [_step(name.lower(), typed, box) for name, typed in _FUNCTION.findall(style["transform"])]
    words = style.get("transform-origin", element.get("transform-origin", "0 0")).split()
    across, down = (*words, "center", "center")[:2]
    if across in ("top", "bottom") or down in ("left", "right"):
        across, down = down, across
    x = box.x + length(_PLACES.get(across, across), box.width)
    y = box.y + length(_PLACES.get(down, down), box.height)
    return f"translate({x:f} {y:f}) {' '.join(steps)} translate({-x:f} {-y:f})"


def _step(name: str, typed: str, box: Rect) -> str:
    match name, typed.replace(",", " ").split():
        case "translate" | "translatex" | "translate3d", [x, *y]:
            return f"translate({length(x, box.width):f} {length(y[0] if y else '0', box.height):f})"
        case "translatey", [y]:
            return f"translate(0 {length(y, box.height):f})"
        case "translatez", [_]:
            return ""
        case "scale" | "scale3d", [x, *y]:
            return f"scale({length(x):f} {length(y[0] if y else x):f})"
        case "scalex" | "scaley", [by]:
            return f"scale({length(by):f} 1)" if name == "scalex" else f"scale(1 {length(by):f})"
        case "rotate" | "rotatez", [angle]:
            return f"rotate({_degrees(angle):f})"
        case "rotatex" | "rotatey", [angle]:
            seen = math.cos(math.radians(_degrees(angle)))
            return f"scale({seen:f} 1)" if name == "rotatey" else f"scale(1 {seen:f})"
        case "skew" | "skewx" | "skewy", [first, *second]:
            c, b = (math.tan(math.radians(_degrees(angle))) for angle in (first, *second, "0")[:2])
            return f"matrix(1 {c:f} 0 1 0 0)" if name == "skewy" else f"matrix(1 {b:f} {c:f} 1 0 0)"
        case "matrix", [_, _, _, _, _, _] as numbers:
            return f"matrix({' '.join(f'{length(number):f}' for number in numbers)})"
    raise NeedsPixels("a transform")


def _degrees(typed: str) -> float:
    if not (match := re.fullmatch(rf"({NUMBER})(deg|grad|rad|turn|)", typed)):
        raise NeedsPixels("an angle")
    return length(match[1]) * _DEGREES[match[2]]
