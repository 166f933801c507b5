"""Colours that tell a deck's types apart."""

import colorsys
import math
import zlib
from collections.abc import Iterable, Mapping

from printkit.base.colors import Color, parse_color

# Dark enough to carry white text.
_PALETTE = {
    "red": "#b5342c",
    "blue": "#1f5fa8",
    "green": "#2e7d3c",
    "purple": "#6f3f9e",
    "orange": "#b85c0a",
    "teal": "#0b7a80",
    "pink": "#b8327a",
    "olive": "#77730f",
    "brown": "#6b4226",
    "navy": "#27306b",
    "grey": "#5d6670",
    "wine": "#701c3a",
}
_NAMED = _PALETTE | {"gray": "#5d6670", "black": "#26262b", "white": "#d9d4c7", "yellow": "#e0b019"}
_CLEARLY_APART = 0.62
_GOLDEN_TURN = 0.381966


def type_colors(names: Iterable[str], chosen: Mapping[str, str]) -> dict[str, str]:
    """A colour for each name, unlike the others and unlike those that the designer has `chosen`.

    It follows from the name and not from the order, so sorting a sheet recolours nothing.
    """
    colors = dict(chosen)
    open_names = sorted(set(names) - set(chosen))
    for name in open_names:
        if (named := _NAMED.get(name.casefold())) and named not in colors.values():
            colors[name] = named
    used = set(colors.values())
    palette = list(_PALETTE.values())
    turn = 0
    for name in open_names:
        if name in colors:
            continue
        start = zlib.crc32(name.encode("utf-8", "replace")) % len(palette)
        if free := [color for color in palette[start:] + palette[:start] if color not in used]:
            color = max(free, key=lambda one: min([_CLEARLY_APART, *(_apart(one, other) for other in used)]))
        else:
            turn += 1
            color = Color(*colorsys.hls_to_rgb(turn * _GOLDEN_TURN % 1, 0.24 + turn % 3 * 0.08, 0.55)).hex
        colors[name] = color
        used.add(color)
    return colors


def _apart(one: str, other: str) -> float:
    """Distance with the eye's weights for red, green and blue."""
    pairs = zip(parse_color(one), parse_color(other), (3, 4, 2), strict=False)
    return math.sqrt(sum(weight * (a - b) ** 2 for a, b, weight in pairs))
