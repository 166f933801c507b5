"""Redraws any page with little ink: large fills become outlines, and what was light on them turns dark."""

import colorsys
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from printkit.base.colors import WHITE, Color
from printkit.base.units import MM
from printkit.drawing.geometry import IDENTITY, Outline, Rect, Transform, rectangle
from printkit.drawing.items import Drawing, Gradient, Group, Item, Page, Picture, Placed, Shape, Stroke, Text
from printkit.sheets.pale_bitmap import PaleBitmap

_LARGEST_FILL = 45 * MM * MM
_LARGEST_ICON = 100 * MM * MM
_RULE = 0.7 * MM  # a fill no thicker than this is a line
_FRAME_LINE, _BOX_LINE, _ART_LINE = 0.5 * MM, 0.25 * MM, 0.15 * MM
_FRAME_INSET = 1.3 * MM
_SKETCH_LINE = 0.45 * MM
_TEXT_CONTRAST, _LINE_CONTRAST, _PALE_CONTRAST = 4.5, 3.0, 1.7
_UNDER_A_PICTURE = Color(0.13, 0.13, 0.13)
_GROUNDS_SEARCHED = 200


class _Ground(NamedTuple):
    """Something painted that later items may lie on."""

    bounds: Rect
    color: Color
    is_kept: bool


@dataclass
class _Surface:
    """One page, face or icon, as far as it has been redrawn. All boxes are in its printed size."""

    role: str
    labels: list[Rect]
    """Where its text and icons are."""
    base: Color = WHITE
    """The colour that was beneath it."""
    face: Drawing | None = None
    grounds: list[_Ground] = field(default_factory=list)

    def under(self, box: Rect) -> _Ground:
        x, y = box.x + box.width / 2, box.y + box.height / 2
        for ground in reversed(self.grounds[-_GROUNDS_SEARCHED:]):
            left, top, width, height = ground.bounds
            if left <= x <= left + width and top <= y <= top + height:
                return ground
        return _Ground(box, self.base, False)


class InkSaver:
    def __init__(self) -> None:
        self._drawings: dict[tuple[Drawing, float, Color], Drawing] = {}

    def page(self, page: Page) -> Page:
        surface = _Surface("page", list(_labels(page.items, IDENTITY)))
        return replace(page, items=self._items(page.items, IDENTITY, surface))

    def _drawing(self, drawing: Drawing, scale: float, base: Color) -> Drawing:
        key = (drawing, scale, base)
        if key not in self._drawings:
            transform = Transform(scale, 0, 0, scale)
            face = drawing if drawing.role == "face" else None
            surface = _Surface(drawing.role, list(_labels(drawing.items, transform)), base, face)
            self._drawings[key] = replace(drawing, items=self._items(drawing.items, transform, surface))
        return self._drawings[key]

    def _items(self, items: Iterable[Item], transform: Transform, surface: _Surface) -> list[Item]:
        redrawn: list[Item] = []
        for item in items:
            if isinstance(item, Text):
                ground = surface.under(transform.bounds_of(item.bounds)).color
                redrawn.append(item._replace(color=_on_paper(item.color, ground, _TEXT_CONTRAST)))
            elif isinstance(item, Shape):
                redrawn += _shape(item, transform, surface)
            elif isinstance(item, Group):
                inner = self._items(item.items, item.transform.then(transform), surface)
                redrawn.append(item._replace(items=inner))
            elif isinstance(item, Picture):
                box = transform.bounds_of(item.rect)
                if box.width * box.height > _LARGEST_ICON:
                    share = _SKETCH_LINE / (abs(item.rect.width) * _scale(transform))
                    item = item._replace(bitmap=PaleBitmap(item.bitmap, float(f"{share:.1g}")))
                    surface.grounds.append(_Ground(box, _UNDER_A_PICTURE, False))
                redrawn.append(item)
            elif item.drawing.role == "face":
                redrawn.append(item._replace(drawing=self._drawing(item.drawing, 1, WHITE)))
            else:
                placing = item.transform.then(transform)
                box = placing.bounds_of(Rect(0, 0, *item.drawing.size))
                scale = float(f"{_scale(placing):.2g}") or 1
                redrawn.append(
                    item._replace(drawing=self._drawing(item.drawing, scale, surface.under(box).color))
                )
        return redrawn


def _shape(shape: Shape, transform: Transform, surface: _Surface) -> list[Item]:
    scale = _scale(transform)
    if not scale:
        return []
    box = transform.bounds_of(_bounds(shape.outline))
    ground = surface.under(box)
    stroke = shape.stroke
    if stroke:
        ink = stroke.color if ground.is_kept else _visible(stroke.color, ground.color)
        stroke = stroke._replace(color=ink, width=min(stroke.width, _FRAME_LINE / scale))
    if shape.fill is None:
        return [shape._replace(stroke=stroke)]

    colors = [color for _, color in shape.fill.stops] if isinstance(shape.fill, Gradient) else [shape.fill]
    color = max(colors, key=lambda color: color.alpha * (1.1 - color.luminance))
    if _may_stay(box, surface):
        surface.grounds.append(_Ground(box, color, True))
        has_dark_edge = shape.stroke and shape.stroke.color.luminance < color.luminance
        visible = color if ground.is_kept or has_dark_edge else _visible(color, ground.color)
        return [shape._replace(fill=shape.fill if visible == color else visible, stroke=stroke)]

    seen = ground.color.mix(color._replace(alpha=1), color.alpha)
    surface.grounds.append(_Ground(box, seen, False))
    # White still hides what the fill hid.
    hollow = shape._replace(fill=_whitened(shape.fill), stroke=stroke)
    if any(color.alpha < 0.6 for color in colors) or (seen == WHITE == ground.color):
        return [hollow]
    if seen.luminance > ground.color.luminance:
        ink = _on_paper(seen, ground.color, _LINE_CONTRAST if _is_dark(ground.color) else _PALE_CONTRAST)
    else:
        ink = _darkened(seen, _LINE_CONTRAST if _is_dark(seen) else _PALE_CONTRAST)
    if surface.face and (framed := _framed(hollow, ink, box, transform, surface.face)):
        return framed
    width = _BOX_LINE if surface.role in ("face", "page") else _ART_LINE
    return [hollow._replace(stroke=stroke or Stroke(ink, width / scale, join="round"))]


def _may_stay(box: Rect, surface: _Surface) -> bool:
    largest = _LARGEST_ICON if surface.role == "icon" else _LARGEST_FILL
    if min(box.width, box.height) <= _RULE:
        return True
    return box.width * box.height <= largest and not any(min(box.within(b)[2:]) > 0 for b in surface.labels)


def _framed(hollow: Shape, ink: Color, box: Rect, transform: Transform, face: Drawing) -> list[Item] | None:
    """A fill that reaches the cut would lose its outline there, so the outline moves inside."""
    inner = Rect(0, 0, *face.size).grown(-min(_FRAME_INSET, 0.03 * min(face.size)))
    a, b, c, d, e, f = transform
    target = box.within(inner)
    if b or c or (target.width > box.width - 0.01 and target.height > box.height - 0.01):
        return None
    if not target.width or not target.height:
        return [hollow]
    to_local = Transform(1 / a, 0, 0, 1 / d, -e / a, -f / d)
    outline = hollow.outline.transformed(transform)
    if box.width - target.width > 4 * _FRAME_INSET + 2 * face.bleed or (
        box.height - target.height > 4 * _FRAME_INSET + 2 * face.bleed
    ):
        return [hollow, Group([Shape(outline, None, Stroke(ink, _BOX_LINE))], to_local, rectangle(*inner))]
    across, down = target.width / box.width, target.height / box.height
    squeeze = Transform(across, 0, 0, down, target.x - box.x * across, target.y - box.y * down)
    return [hollow, Group([Shape(outline.transformed(squeeze), None, Stroke(ink, _FRAME_LINE))], to_local)]


def _labels(items: Iterable[Item], transform: Transform) -> Iterator[Rect]:
    for item in items:
        if isinstance(item, Text):
            yield transform.bounds_of(item.bounds)
        elif isinstance(item, Group):
            yield from _labels(item.items, item.transform.then(transform))
        elif isinstance(item, Placed) and item.drawing.role != "face":
            box = item.transform.then(transform).bounds_of(Rect(0, 0, *item.drawing.size))
            if box.width * box.height <= _LARGEST_ICON:
                yield box


def _scale(transform: Transform) -> float:
    return math.sqrt(abs(transform.a * transform.d - transform.b * transform.c))


@lru_cache(maxsize=4096)
def _bounds(outline: Outline) -> Rect:
    return outline.bounds


def _whitened(fill: Color | Gradient) -> Color | Gradient:
    if isinstance(fill, Color):
        return WHITE._replace(alpha=fill.alpha)
    if all(color.alpha == 1 for _, color in fill.stops):
        return WHITE
    return fill._replace(stops=tuple((at, WHITE._replace(alpha=color.alpha)) for at, color in fill.stops))


def _is_dark(color: Color) -> bool:
    return color.contrast(WHITE) >= _PALE_CONTRAST


def _visible(color: Color, ground: Color) -> Color:
    """For a line or a small shape: only what stood out by being lighter needs a new colour."""
    return _on_paper(color, ground, _LINE_CONTRAST) if color.luminance > ground.luminance else color


@lru_cache(maxsize=4096)
def _on_paper(color: Color, ground: Color, contrast: float) -> Color:
    """What stands in for `color` once its ground is white. Near-white takes the ground's hue over."""
    if color.contrast(WHITE) >= contrast:
        return color
    is_colorful = max(color[:3]) - min(color[:3]) > 0.3
    source = ground if ground.luminance < color.luminance and not is_colorful else color
    return _darkened(source, contrast)._replace(alpha=color.alpha)


@lru_cache(maxsize=4096)
def _darkened(color: Color, contrast: float) -> Color:
    hue, lightness, saturation = colorsys.rgb_to_hls(*color[:3])
    while color.contrast(WHITE) < contrast:
        lightness -= 0.02
        color = Color(*colorsys.hls_to_rgb(hue, lightness, min(saturation, 0.8)))
    return color
