"""The colour that lies behind each text of a face."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from printkit.base.colors import WHITE, Color
from printkit.scene.geometry import IDENTITY, Outline, Point, Transform
from printkit.scene.hits import along, inside, undo, within
from printkit.scene.items import Drawing, Gradient, Group, Item, Picture, Placed, Shape, Text

_LINES_ALIKE = 4  # ems; a paragraph is judged at every few lines
_SHOWS_THROUGH = 0.3
_ANY_PICTURE = Color(0.5, 0.5, 0.5)


class _Layer(NamedTuple):
    item: Shape | Text | Picture
    transform: Transform
    clips: tuple[tuple[Outline, Transform], ...]
    opacity: float


def texts_on_grounds(face: Drawing) -> Iterator[tuple[Text, Color, Color]]:
    """Each text with its colour as printed and the ground's, at its middle. Text on a picture is left out."""
    below: list[_Layer] = []
    judged: Text | None = None
    for layer in _layers(face.items, IDENTITY, (), 1.0):
        text = layer.item
        if not isinstance(text, Text):
            below.append(layer)
            judged = None
            continue
        if judged and judged.color == text.color and _goes_on(judged, text):
            continue
        judged = text
        ground = _ground(below, layer.transform.apply(text.x + text.width / 2, text.y - 0.3 * text.size))
        if ground is not None:
            yield text, _over(ground, text.color, layer.opacity), ground


def _goes_on(first: Text, later: Text) -> bool:
    return (
        first.x == later.x and first.size == later.size and 0 < later.y - first.y < _LINES_ALIKE * first.size
    )


def _over(ground: Color, paint: Color, opacity: float = 1.0) -> Color:
    share = paint.alpha * opacity
    return paint if share == 1 else ground.mix(paint._replace(alpha=1), share)


def _layers(
    items: Iterable[Item], transform: Transform, clips: tuple[tuple[Outline, Transform], ...], opacity: float
) -> Iterator[_Layer]:
    for item in items:
        if isinstance(item, Group):
            inner = item.transform.then(transform)
            inner_clips = (*clips, (item.clip, inner)) if item.clip else clips
            yield from _layers(item.items, inner, inner_clips, opacity * item.opacity)
        elif isinstance(item, Placed):
            yield from _layers(item.drawing.items, item.transform.then(transform), clips, opacity)
        elif not isinstance(item, Shape) or item.fill is not None:
            yield _Layer(item, transform, clips, opacity)


def _ground(layers: list[_Layer], point: Point) -> Color | None:
    veils: list[Color] = []
    showing = 1.0
    for layer in reversed(layers):
        item, local = layer.item, undo(layer.transform, point)
        if not _covers(item, local) or not all(inside(clip, undo(t, point)) for clip, t in layer.clips):
            continue
        if isinstance(item, Shape) and item.fill is not None:
            paint = along(item.fill, local) if isinstance(item.fill, Gradient) else item.fill
            veils.append(paint if layer.opacity == 1 else paint._replace(alpha=paint.alpha * layer.opacity))
        elif showing > _SHOWS_THROUGH:
            return None
        else:
            veils.append(_ANY_PICTURE)
        showing *= 1 - veils[-1].alpha
        if not showing:
            break
    ground = WHITE
    for veil in reversed(veils):
        ground = _over(ground, veil)
    return ground


def _covers(item: Shape | Text | Picture, point: Point) -> bool:
    if isinstance(item, Shape):
        return inside(item.outline, point, item.even_odd)
    return isinstance(item, Picture) and within(item.rect, point)
