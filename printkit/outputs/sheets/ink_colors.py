"""The colours that the ink saver draws with, once the background them has become white paper."""

import colorsys
from functools import lru_cache

from printkit.base.colors import WHITE, Color
from printkit.scene.paint import Gradient

# WCAG contrast ratios against white.
_TEXT, _LINE, _PALE = 4.5, 3.0, 1.7
_TEXTURE = 1.6
_GREY_TINGE, _NEAR_WHITE = 0.06, 0.65
_LIKE_COLOR = 0.25
_TEXTURE_TINT = 0.25


def is_dark(color: Color) -> bool:
    return color.contrast(WHITE) >= _PALE


def is_texture(color: Color, ground: Color) -> bool:
    """Whether it hardly stood out from a dark background. On white it would stand out too much."""
    seen = color.over(ground)
    is_alike = max(abs(own - other) for own, other in zip(seen, ground, strict=True)) < _LIKE_COLOR
    return is_dark(ground) and is_alike and seen.contrast(ground) < _TEXTURE


def whitened(fill: Color | Gradient) -> Color | Gradient:
    if isinstance(fill, Color):
        return WHITE._replace(alpha=fill.alpha)
    if all(color.alpha == 1 for _, color in fill.stops):
        return WHITE
    return fill._replace(stops=tuple((at, WHITE._replace(alpha=color.alpha)) for at, color in fill.stops))


def for_text(color: Color, ground: Color) -> Color:
    return _standing_in(color, ground, _TEXT)


@lru_cache(maxsize=4096)
def for_a_line(color: Color, ground: Color) -> Color:
    """Also for a small shape. Only what stood out by being lighter needs to turn dark."""
    if is_texture(color, ground):
        return WHITE.mix(color.over(ground), _TEXTURE_TINT)
    return _standing_in(color, ground, _LINE) if color.luminance > ground.luminance else color


def for_an_outline(fill: Color, ground: Color) -> Color:
    if is_texture(fill, ground):
        return WHITE.mix(fill, _TEXTURE_TINT)
    if fill.luminance > ground.luminance:
        return _standing_in(fill, ground, _LINE if is_dark(ground) else _PALE)
    return _darkened(fill, _LINE if is_dark(fill) else _PALE)


@lru_cache(maxsize=4096)
def _standing_in(color: Color, ground: Color, contrast: float) -> Color:
    """Near-white takes its background's hue, so a white title on a red band becomes a red title."""
    if color.contrast(WHITE) >= contrast:
        return color
    is_colorful = max(color[:3]) - min(color[:3]) > 0.3
    # A grey that turned as black as the white beside it would lose its meaning, such as "spent".
    is_grey = max(color[:3]) - min(color[:3]) < _GREY_TINGE and color.luminance < _NEAR_WHITE
    source = ground if ground.luminance < color.luminance and not (is_colorful or is_grey) else color
    return _darkened(source, contrast)._replace(alpha=color.alpha)


@lru_cache(maxsize=4096)
def _darkened(color: Color, contrast: float) -> Color:
    hue, lightness, saturation = colorsys.rgb_to_hls(*color[:3])
    while color.contrast(WHITE) < contrast:
        lightness -= 0.02
        color = Color(*colorsys.hls_to_rgb(hue, lightness, min(saturation, 0.8)))
    return color
