"""Finds text that something drawn later hides."""

import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from printkit.base.findings import Problem
from printkit.scene.geometry import IDENTITY, Point, Rect, Transform
from printkit.scene.hits import along, bounds_of, inside, undo, within
from printkit.scene.items import Bitmap, Gradient, Group, Item, Picture, Placed, Shape, Text

_OPAQUE = 0.8
_MASK_SIDE = 96
# Text much larger or smaller than its neighbour is a watermark, or stands on one.
_ALIKE_IN_SIZE = 2.5
_EMS_BETWEEN_POINTS = 0.25


class _Line(NamedTuple):
    """A line of text that later items may hide."""

    text: Text
    to_card: Transform
    box: Rect
    """Around its points, on the card."""


class Cover:
    def __init__(self) -> None:
        self._masks: dict[str, tuple[int, int, bytes | None]] = {}

    def hidden_text(self, items: Iterable[Item]) -> Text | None:
        lines: list[_Line] = []
        hidden = [text for _, text in self._walk(items, IDENTITY, lines, lines)]
        # Words that are drawn again, as over their own shadow, can be read there.
        return next((text for text in hidden if not _is_redrawn(text, lines)), None)

    def _walk(
        self, items: Iterable[Item], to_card: Transform, exposed: list[_Line], lines: list[_Line] | None
    ) -> Iterator[tuple[Point, Text]]:
        """The points of `exposed` lines that the items hide. Their own texts join `lines`."""
        for item in items:
            if isinstance(item, Group) and item.opacity >= _OPAQUE:
                inner, clip = item.transform.then(to_card), item.clip
                hits = self._walk(item.items, inner, exposed, lines)
                yield from (hit for hit in hits if clip is None or inside(clip, undo(inner, hit[0])))
            elif isinstance(item, Placed):
                inner = item.transform.then(to_card)
                whole = inner.bounds_of(Rect(0, 0, *item.drawing.size))
                if under := [line for line in exposed if _meet(whole, line.box)]:
                    yield from self._walk(item.drawing.items, inner, under, None)
            elif not isinstance(item, Group):
                if exposed and (box := _box(item, to_card)):
                    for line in [line for line in exposed if _meet(box, line.box)]:
                        near = (point for point in _points(line) if within(box, point))
                        yield from (
                            (p, line.text) for p in near if self._hides(item, undo(to_card, p), line.text)
                        )
                is_solid_text = isinstance(item, Text) and item.color.alpha >= _OPAQUE and item.plain.strip()
                if isinstance(item, Text) and is_solid_text and lines is not None:
                    lines.append(_Line(item, to_card, to_card.bounds_of(_middle(item))))

    def _hides(self, item: Shape | Picture | Text, point: Point, text: Text) -> bool:
        if isinstance(item, Text):
            return item.color.alpha >= _OPAQUE and 1 / _ALIKE_IN_SIZE < item.size / text.size < _ALIKE_IN_SIZE
        if isinstance(item, Picture):
            x, y, width, height = item.rect
            return self._is_solid(item.bitmap, (point[0] - x) / width, (point[1] - y) / height)
        paint = along(item.fill, point) if isinstance(item.fill, Gradient) else item.fill
        return paint is not None and paint.alpha >= _OPAQUE and inside(item.outline, point, item.even_odd)

    def _is_solid(self, bitmap: Bitmap, across: float, down: float) -> bool:
        if bitmap.key not in self._masks:
            try:
                image = bitmap.encode(_MASK_SIDE, _MASK_SIDE)
            except Problem:
                return False  # Writing the PDF reports it.
            self._masks[bitmap.key] = image.width, image.height, image.alpha and zlib.decompress(image.alpha)
        width, height, mask = self._masks[bitmap.key]
        column, row = (
            min(max(int(share * side), 0), side - 1) for share, side in ((across, width), (down, height))
        )
        return mask is None or mask[row * width + column] >= 255 * _OPAQUE


def _box(item: Shape | Picture | Text, to_card: Transform) -> Rect | None:
    if isinstance(item, Shape):
        box = bounds_of(item.outline) if item.fill is not None else None
    else:
        box = item.rect if isinstance(item, Picture) else item.bounds
    return box if box is None or to_card is IDENTITY else to_card.bounds_of(box)


def _middle(text: Text) -> Rect:
    """A line through the small letters, from the middle of the first to that of the last."""
    inset = min(0.25 * text.size, text.width / 2)
    return Rect(text.x + inset, text.y - 0.3 * text.size, text.width - 2 * inset, 0)


def _points(line: _Line) -> Iterator[Point]:
    """So close together that no letter lies between two of them."""
    x, y, width, _ = _middle(line.text)
    steps = max(1, round(width / line.text.size / _EMS_BETWEEN_POINTS))
    return (line.to_card.apply(x + width * step / steps, y) for step in range(steps + 1))


def _meet(one: Rect, other: Rect) -> bool:
    return one.y <= other.bottom and other.y <= one.bottom and one.x <= other.right and other.x <= one.right


def _is_redrawn(text: Text, lines: list[_Line]) -> bool:
    twins = (other for other, _, _ in lines if other is not text and other.plain == text.plain)
    return any(abs(other.x - text.x) + abs(other.y - text.y) < text.size / 2 for other in twins)
