"""The one way to go through a scene: each shape, text and picture, with all that the groups round it do."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from printkit.base.colors import Color
from printkit.scene.geometry import IDENTITY, Outline, Point, Rect, Transform
from printkit.scene.hits import bounds_of, inside, untransformed, within
from printkit.scene.items import Bitmap, Drawing, Group, Item, Picture, Placed, Shape, Text
from printkit.scene.paint import color_at, recolored


class Surroundings(NamedTuple):
    """What the enclosing groups do to an item."""

    transform: Transform = IDENTITY
    clips: tuple[tuple[Outline, Transform], ...] = ()
    masks: tuple[tuple[Sequence[Item], Transform], ...] = ()
    opacity: float = 1.0

    def showing(self, point: Point) -> float:
        """How much the clips, masks and opacity let through at a point of the scene, from 0 to 1."""
        if not all(inside(clip, untransformed(transform, point)) for clip, transform in self.clips):
            return 0.0
        share = self.opacity
        for mask, transform in self.masks:
            share *= _brightness(mask, untransformed(transform, point))
        return share

    def moved(self, transform: Transform) -> "Surroundings":
        return self if transform is IDENTITY else self._replace(transform=transform.then(self.transform))


OUTERMOST = Surroundings()
Leaf = Shape | Text | Picture | Placed


def walk(
    items: Iterable[Item],
    around: Surroundings = OUTERMOST,
    *,
    enter: Callable[[Placed, Surroundings], bool] = lambda *_: True,
    effects: bool = True,
) -> Iterator[tuple[Leaf, Surroundings]]:
    """The items in painting order. A placed drawing that `enter` declines is given whole.

    Without `effects`, shadows, textures and the outlines of text are left out.
    """
    for item in items:
        if type(item) is Group:
            if effects or not item.effect:
                inner = around.moved(item.transform)
                if item.clip or item.mask or item.opacity < 1:
                    inner = Surroundings(
                        inner.transform,
                        (*inner.clips, (item.clip, inner.transform)) if item.clip else inner.clips,
                        (*inner.masks, (item.mask, inner.transform)) if item.mask else inner.masks,
                        inner.opacity * item.opacity,
                    )
                yield from walk(item.items, inner, enter=enter, effects=effects)
        elif type(item) is Placed and enter(item, around):
            yield from walk(item.drawing.items, around.moved(item.transform), enter=enter, effects=effects)
        else:
            yield item, around  # type: ignore[misc]  # mypy does not narrow by type()


def leaves(items: Iterable[Item]) -> Iterator[tuple[Shape | Text | Picture, Transform]]:
    """Every shape, text and picture, with the transform that it is drawn under."""
    return ((item, around.transform) for item, around in walk(items) if not isinstance(item, Placed))


def box_of(item: Leaf, transform: Transform = IDENTITY) -> Rect:
    """A box round the item, without the width of a stroke."""
    if isinstance(item, Placed):
        box = item.transform.bounds_of(Rect(0, 0, *item.drawing.size))
    elif isinstance(item, Shape):
        box = bounds_of(item.outline)
    else:
        box = item.rect if isinstance(item, Picture) else item.bounds
    return box if transform is IDENTITY else transform.bounds_of(box)


def _brightness(mask: Sequence[Item], point: Point) -> float:
    level = 0.0
    for item, around in walk(mask):
        local = untransformed(around.transform, point)
        if isinstance(item, Shape) and item.fill is not None and inside(item.outline, local, item.even_odd):
            color = color_at(item.fill, local)
            level += (sum(color[:3]) / 3 - level) * color.alpha * around.showing(point)
        elif isinstance(item, Picture) and within(item.rect, local):
            level = max(level, 0.5)  # It is not decoded for this, so it neither hides nor vanishes.
    return level


def repainted(
    items: Iterable[Item], color: Callable[[Color], Color], bitmap: Callable[[Bitmap], Bitmap]
) -> list[Item]:
    """The same items in other colours."""
    drawings: dict[Drawing, Drawing] = {}

    def changed(item: Item) -> Item:
        if isinstance(item, Shape):
            stroke = item.stroke and item.stroke._replace(color=recolored(item.stroke.color, color))
            return item._replace(fill=item.fill and recolored(item.fill, color), stroke=stroke)
        if isinstance(item, Text):
            return item._replace(color=recolored(item.color, color))
        if isinstance(item, Picture):
            return item._replace(bitmap=bitmap(item.bitmap))
        if isinstance(item, Group):
            return item._replace(items=list(map(changed, item.items)))
        old = item.drawing
        if old not in drawings:
            drawings[old] = Drawing(old.size, list(map(changed, old.items)), old.bleed, old.role)
        return item._replace(drawing=drawings[old])

    return list(map(changed, items))
