"""The colour that lies behind each text of a face."""

from collections.abc import Iterator

from printkit.base.colors import WHITE, Color
from printkit.scene.geometry import Point
from printkit.scene.hits import inside, untransformed, within
from printkit.scene.items import Drawing, Picture, Shape, Text
from printkit.scene.paint import color_at
from printkit.scene.walk import Surroundings, walk

_LINES_ALIKE = 4  # ems; a paragraph is judged at every few lines
_SHOWS_THROUGH = 0.3
_ANY_PICTURE = Color(0.5, 0.5, 0.5)
_Layer = tuple[Shape | Picture, Surroundings]


def texts_on_backgrounds(face: Drawing) -> Iterator[tuple[Text, Color, Color]]:
    """Each text with its colour as printed and its background's. Text straight on a picture is left out."""
    below: list[_Layer] = []
    judged: Text | None = None
    for item, around in walk(face.items, effects=False):
        if isinstance(item, Picture) or (isinstance(item, Shape) and item.fill is not None):
            below.append((item, around))
            judged = None
        elif isinstance(item, Text) and not (judged and _goes_on(judged, item)):
            judged = item
            background = _background(below, around.transform.apply(*item.middle))
            if background is None:
                continue
            ink = item.ink.over(background, around.opacity)
            if item.halo is not None:
                # Outlined text reads against its outline, or against the card, whichever is better.
                background = max(background, item.halo.over(background), key=ink.contrast)
            yield item, ink, background


def _goes_on(first: Text, later: Text) -> bool:
    is_alike = first.color == later.color and first.x == later.x and first.size == later.size
    return is_alike and 0 < later.y - first.y < _LINES_ALIKE * first.size


def _background(layers: list[_Layer], point: Point) -> Color | None:
    veils: list[Color] = []
    uncovered = 1.0
    for item, around in reversed(layers):
        local = untransformed(around.transform, point)
        if isinstance(item, Picture):
            if not within(item.rect, local) or not (showing := around.showing(point)):
                continue
            if uncovered * showing > _SHOWS_THROUGH:
                return None
            veils.append(_ANY_PICTURE._replace(alpha=showing))
        elif item.fill is not None and inside(item.outline, local, item.even_odd):
            color = color_at(item.fill, local)
            veils.append(color._replace(alpha=color.alpha * around.showing(point)))
        else:
            continue
        uncovered *= 1 - veils[-1].alpha
        if not uncovered:
            break
    background = WHITE
    for veil in reversed(veils):
        background = veil.over(background)
    return background
