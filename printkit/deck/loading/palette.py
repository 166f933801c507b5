"""Colours that tell a deck's types apart."""

import colorsys
import hashlib
import math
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
# Any two of these are clearly apart, so among them a type moves only for another that takes its very colour.
_FIRST = tuple(_PALETTE[name] for name in ("blue", "green", "purple", "orange", "pink", "brown"))
_CLEARLY_APART = 0.48
_GOLDEN_TURN = 0.381966
_MOST_SHADES = 500


def type_colors(
    names: Iterable[str], chosen: Mapping[str, str], printed: Mapping[str, str] | None = None
) -> dict[str, str]:
    """A colour for each name, unlike the others and unlike those that the designer has `chosen`.

    It is the one that was `printed`, where that is free. Else it follows from the name and not from the
    order, so sorting a sheet recolours nothing.
    """
    colors, used = dict(chosen), set(chosen.values())
    open_names = sorted(set(names) - set(chosen))

    def give(name: str, color: str | None) -> None:
        if color and name not in colors and color not in used:
            colors[name] = color
            used.add(color)

    for name in open_names:
        give(name, _NAMED.get(name.casefold()))
    for name, color in (printed or {}).items():
        if name in open_names:
            give(name, color)
    clear = [color for color in _FIRST if _room(color, used) >= _CLEARLY_APART]
    wishes = {name: _by_liking(name, _FIRST) for name in open_names}
    # All first choices are given out before any second, so that a type that has to move displaces no others.
    for rank in range(len(_FIRST)):
        for name in open_names:
            give(name, wishes[name][rank] if wishes[name][rank] in clear else None)
    turn = 0
    for name in open_names:
        if name not in colors and (free := [color for color in _PALETTE.values() if color not in used]):
            give(name, max(_by_liking(name, free), key=lambda color: _room(color, used)))
        while name not in colors:
            turn += 1
            shade = Color(*colorsys.hls_to_rgb(turn * _GOLDEN_TURN % 1, 0.24 + turn % 3 * 0.08, 0.55)).hex
            give(name, shade)
            if turn > _MOST_SHADES:
                colors.setdefault(name, shade)
    return colors


def _by_liking(name: str, colors: Iterable[str]) -> list[str]:
    return sorted(
        colors, key=lambda color: hashlib.sha256(f"{color}{name}".encode("utf-8", "replace")).digest()
    )


def _room(color: str, others: Iterable[str]) -> float:
    return min([_CLEARLY_APART, *(_apart(color, other) for other in others)])


def _apart(one: str, other: str) -> float:
    """Distance with the eye's weights for red, green and blue."""
    pairs = zip(parse_color(one), parse_color(other), (3, 4, 2), strict=False)
    return math.sqrt(sum(weight * (a - b) ** 2 for a, b, weight in pairs))
