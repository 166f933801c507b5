"""Redraws any page with little ink: large fills become outlines, and what was light on them turns dark."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from printkit.base.colors import WHITE, Color
from printkit.base.units import MM, Size
from printkit.outputs.sheets.ink_colors import (
    for_a_line,
    for_an_outline,
    for_text,
    is_dark,
    is_texture,
    whitened,
)
from printkit.outputs.sheets.pale_bitmap import PaleBitmap, VisibleOnWhite
from printkit.scene.geometry import IDENTITY, Rect, Transform, rectangle
from printkit.scene.hits import bounds_of
from printkit.scene.items import Drawing, Group, Item, Page, Picture, Placed, Shape, Stroke, Text
from printkit.scene.paint import colors_of, strongest
from printkit.scene.walk import Surroundings, box_of, walk

_LARGEST_FILL = 45 * MM * MM
_LARGEST_ICON = 110 * MM * MM
_RULE = 0.7 * MM  # a fill no thicker than this is a line
_FRAME_LINE, _BOX_LINE, _ART_LINE = 0.5 * MM, 0.25 * MM, 0.15 * MM
_FRAME_INSET = 1.3 * MM
_SKETCH_LINE = 0.45 * MM
_ICON_TINT = 0.12
_SEE_THROUGH = 0.6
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
    area: float = math.inf
    grounds: list[_Ground] = field(default_factory=list)
    border: list[Item] = field(default_factory=list)
    """The outline of the face's own background, which may be all that shows a card's type."""
    has_picture: bool = False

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

    def face(self, face: Drawing) -> Drawing:
        """A face that is needed only once, and so is not kept."""
        redrawn = self._drawing(face, 1, WHITE)
        self._drawings.pop((face, 1, WHITE), None)
        return redrawn

    def _drawing(self, drawing: Drawing, scale: float, base: Color) -> Drawing:
        if not drawing.items:
            return drawing  # It may be a stand-in, which is known by its identity.
        if drawing.keeps_colors:
            return drawing
        key = (drawing, scale, base)
        if key not in self._drawings:
            transform = Transform(scale, 0, 0, scale)
            face = drawing if drawing.role == "face" else None
            area = math.prod(drawing.size) * scale**2
            surface = _Surface(drawing.role, list(_labels(drawing.items, transform)), base, face, area)
            items = self._items(drawing.items, transform, surface)
            if surface.has_picture:
                # The border shows over a picture, but not over a stamp, which comes last.
                end = len(items) - isinstance(items[-1], Placed)
                items[end:end] = surface.border
            self._drawings[key] = replace(drawing, items=items)
        return self._drawings[key]

    def _items(self, items: Iterable[Item], transform: Transform, surface: _Surface) -> list[Item]:
        redrawn: list[Item] = []
        for item in items:
            if isinstance(item, Text):
                ground = surface.under(transform.bounds_of(item.bounds)).color
                ground = item.halo.over(ground) if item.halo else ground
                redrawn.append(item._replace(color=for_text(item.ink, ground), halo=None))
            elif isinstance(item, Shape):
                redrawn += _shape(item, transform, surface)
            elif isinstance(item, Group):
                if not item.effect:
                    inner = self._items(item.items, item.transform.then(transform), surface)
                    redrawn.append(item._replace(items=inner))
            elif isinstance(item, Picture):
                box = transform.bounds_of(item.rect)
                ground_was = surface.under(box)
                if is_dark(ground_was.color) and not ground_was.is_kept:
                    item = item._replace(bitmap=VisibleOnWhite(item.bitmap))
                if box.width * box.height > _LARGEST_ICON:
                    share = _SKETCH_LINE / (abs(item.rect.width) * transform.scale)
                    item = item._replace(bitmap=PaleBitmap(item.bitmap, float(f"{share:.1g}")))
                    surface.grounds.append(_Ground(box, _UNDER_A_PICTURE, False))
                    surface.has_picture = True
                redrawn.append(item)
            elif item.drawing.role == "face":
                redrawn.append(item._replace(drawing=self._drawing(item.drawing, 1, WHITE)))
            else:
                placing = item.transform.then(transform)
                box = placing.bounds_of(Rect(0, 0, *item.drawing.size))
                scale = float(f"{placing.scale:.2g}") or 1
                redrawn.append(
                    item._replace(drawing=self._drawing(item.drawing, scale, surface.under(box).color))
                )
        return redrawn


def _shape(shape: Shape, transform: Transform, surface: _Surface) -> list[Item]:
    scale = transform.scale
    if not scale:
        return []
    own = bounds_of(shape.outline)
    box = transform.bounds_of(own)
    ground = surface.under(box)
    stroke = shape.stroke
    if stroke:
        line = strongest(stroke.color)
        is_contour = surface.role == "art" and is_dark(line)
        ink = line if ground.is_kept or is_contour else for_a_line(line, ground.color)
        stroke = stroke._replace(color=ink, width=min(stroke.width, _FRAME_LINE / scale))
    if shape.fill is None:
        return [shape._replace(stroke=stroke)]

    colors, color = colors_of(shape.fill), strongest(shape.fill)
    if _may_stay(Size(own.width * scale, own.height * scale), box, surface):
        surface.grounds.append(_Ground(box, color, not is_texture(color, ground.color) or ground.is_kept))
        has_dark_edge = shape.stroke and strongest(shape.stroke.color).luminance < color.luminance
        visible = color if ground.is_kept or has_dark_edge else for_a_line(color, ground.color)
        if surface.role == "art" and is_dark(visible) and not is_dark(color):
            # In a picture, the white of an eye must stay white.
            return [shape._replace(stroke=stroke or Stroke(visible, _ART_LINE / scale, join="round"))]
        return [shape._replace(fill=shape.fill if visible == color else visible, stroke=stroke)]

    seen = color.over(ground.color)
    surface.grounds.append(_Ground(box, seen, False))
    # White still hides what the fill hid.
    hollow = shape._replace(fill=whitened(shape.fill), stroke=stroke)
    if any(color.alpha < _SEE_THROUGH for color in colors) or (seen == WHITE == ground.color):
        return [hollow]
    ink = for_an_outline(seen, ground.color)
    if surface.role == "icon":
        hollow = hollow._replace(fill=WHITE.mix(ink, _ICON_TINT))
    if framed := _framed(hollow, ink, box, transform, surface):
        return framed
    if stroke is None or not is_dark(strongest(stroke.color)):
        width = _BOX_LINE if surface.role in ("face", "page") else _ART_LINE
        stroke = Stroke(ink, width / scale, join="round")
    return [hollow._replace(stroke=stroke)]


def _may_stay(size: Size, box: Rect, surface: _Surface) -> bool:
    """Judged by its own size, so that a shape looks the same however it is turned."""
    if surface.role == "icon":
        return surface.area <= _LARGEST_ICON
    if min(size) <= _RULE:
        return True
    is_small = size.width * size.height <= _LARGEST_FILL
    return is_small and not any(min(box.within(label)[2:]) > 0 for label in surface.labels)


def _framed(
    hollow: Shape, ink: Color, box: Rect, transform: Transform, surface: _Surface
) -> list[Item] | None:
    """A fill that reaches the cut would lose its outline there, so the outline moves inside."""
    face = surface.face
    if face is None:
        return None
    inner = Rect(0, 0, *face.size).grown(-min(_FRAME_INSET, 0.04 * min(face.size)))
    a, b, c, d, e, f = transform
    target = box.within(inner)
    if b or c or (target.width > box.width - 0.01 and target.height > box.height - 0.01):
        return None
    if not target.width or not target.height:
        return [hollow]
    to_local = Transform(1 / a, 0, 0, 1 / d, -e / a, -f / d)
    outline = hollow.outline.transformed(transform)
    if max(box.width - target.width, box.height - target.height) > 4 * _FRAME_INSET + 2 * face.bleed:
        return [hollow, Group([Shape(outline, None, Stroke(ink, _BOX_LINE))], to_local, rectangle(*inner))]
    first = face.items[0]
    is_whole = target.width * target.height > 0.99 * inner.width * inner.height
    if is_whole and len(face.items) == 1 and isinstance(first, Group) and first.clip:
        # A face that is clipped as a whole, as a round token is, shows the clip's shape.
        outline, box = first.clip, first.clip.bounds
    across, down = target.width / box.width, target.height / box.height
    squeeze = Transform(across, 0, 0, down, target.x - box.x * across, target.y - box.y * down)
    frame = Shape(outline.transformed(squeeze), None, Stroke(ink, _FRAME_LINE))
    if is_whole and not surface.border:
        surface.border.append(frame)
    return [hollow, Group([frame], to_local)]


def _labels(items: Iterable[Item], transform: Transform) -> Iterator[Rect]:
    for item, around in walk(items, Surroundings(transform), enter=lambda *_: False, effects=False):
        if isinstance(item, Text) or (
            isinstance(item, Placed)
            and item.drawing.role != "face"
            and math.prod(item.drawing.size) * item.transform.then(around.transform).scale ** 2
            <= _LARGEST_ICON
        ):
            yield box_of(item, around.transform)
