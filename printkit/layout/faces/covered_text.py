"""Finds text that something drawn later hides."""

import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from printkit.base.findings import Problem
from printkit.scene.geometry import Point, Rect, Transform
from printkit.scene.hits import inside, untransformed, within
from printkit.scene.items import Bitmap, Item, Picture, Placed, Shape, Text
from printkit.scene.paint import color_at
from printkit.scene.walk import Leaf, Surroundings, box_of, walk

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


class CoveredTextFinder:
    def __init__(self) -> None:
        self._masks: dict[str, tuple[int, int, bytes | None]] = {}

    def hidden_text(self, items: Iterable[Item]) -> Text | None:
        lines: list[_Line] = []
        hidden: list[Text] = []
        for item, around in walk(items, enter=lambda *_: False, effects=False):
            if lines:
                hidden += self._hidden_by(item, around, lines)
            if type(item) is Text and item.ink.alpha * around.opacity >= _OPAQUE and item.plain.strip():
                lines.append(_Line(item, around.transform, around.transform.bounds_of(_middle(item))))
        # Words that are drawn again, as over their own shadow, can be read there.
        return next((text for text in hidden if not _is_redrawn(text, lines)), None)

    def _hidden_by(self, item: Leaf, around: Surroundings, lines: list[_Line]) -> Iterator[Text]:
        if around.opacity < _OPAQUE or (isinstance(item, Shape) and item.fill is None):
            return
        box = box_of(item, around.transform)
        near = [line for line in lines if _meet(box, line.box)]
        if isinstance(item, Placed):
            for part, inner in walk([item] if near else (), around, effects=False):
                yield from self._hidden_by(part, inner, near)
            return
        for line in near:
            if any(
                within(box, point)
                and self._hides(item, untransformed(around.transform, point), line.text)
                and around.showing(point) >= _OPAQUE
                for point in _points(line)
            ):
                yield line.text

    def _hides(self, item: Shape | Picture | Text, point: Point, text: Text) -> bool:
        if isinstance(item, Text):
            return item.ink.alpha >= _OPAQUE and 1 / _ALIKE_IN_SIZE < item.size / text.size < _ALIKE_IN_SIZE
        if isinstance(item, Picture):
            x, y, width, height = item.rect
            return self._is_solid(item.bitmap, (point[0] - x) / width, (point[1] - y) / height)
        is_opaque = item.fill is not None and color_at(item.fill, point).alpha >= _OPAQUE
        return is_opaque and inside(item.outline, point, item.even_odd)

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
