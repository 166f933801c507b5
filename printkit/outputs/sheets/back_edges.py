"""Tells whether backs can touch: whether a slipping cut would show only more of the same colour."""

from collections.abc import Hashable, Iterable
from typing import cast

from printkit.base.units import MM
from printkit.scene.geometry import Rect
from printkit.scene.items import Drawing, Picture, Shape
from printkit.scene.walk import leaves

_DRIFT = 1 * MM
_PIXELS_A_MILLIMETRE = 4
_SAME_COLOR = 20  # of 255: JPEG noise and faint shading pass, a visible step does not

Spread = tuple[tuple[int, int], ...]
"""The least and the most of red, green and blue."""


class BackEdges:
    def __init__(self) -> None:
        self._by_back: dict[Drawing, Spread] = {}
        self._by_rim: dict[Hashable, Spread] = {}

    def match(self, backs: Iterable[Drawing]) -> bool:
        """Whether all these backs have one plain colour around their edges."""
        spreads = []
        for back in dict.fromkeys(backs):
            spreads.append(self._spread(back))
            if any(high - low > _SAME_COLOR for low, high in _merged(spreads[-1:])):
                return False
        return all(high - low <= _SAME_COLOR for low, high in _merged(spreads))

    def _spread(self, back: Drawing) -> Spread:
        if back not in self._by_back:
            # Backs that differ only further in, such as by their text, are looked at once.
            rim = _rim(back)
            if rim not in self._by_rim:
                self._by_rim[rim] = _measure(back)
            self._by_back[back] = self._by_rim[rim]
        return self._by_back[back]


def _merged(spreads: Iterable[Spread]) -> Spread:
    channels = zip(*spreads, strict=True)
    return tuple((min(low for low, _ in channel), max(high for _, high in channel)) for channel in channels)


def _rim(back: Drawing) -> Hashable:
    inner = Rect(0, 0, *back.size).grown(-_DRIFT)
    touching: list[Hashable] = [back.size]
    for leaf, transform in leaves(back.items):
        if isinstance(leaf, Shape):
            box = leaf.outline.bounds.grown(leaf.stroke.width if leaf.stroke else 0)
        else:
            box = leaf.rect if isinstance(leaf, Picture) else leaf.bounds
        box = transform.bounds_of(box)
        if box.x < inner.x or box.y < inner.y or box.right > inner.right or box.bottom > inner.bottom:
            touching.append(((leaf.bitmap.key, leaf.rect) if isinstance(leaf, Picture) else leaf, transform))
    return tuple(touching)


def _measure(back: Drawing) -> Spread:
    from printkit.outputs.pdf.raster import rasterize

    image = rasterize(Drawing(back.size, back.items), _PIXELS_A_MILLIMETRE * 25.4).convert("RGB")
    # The outermost pixels are partly paper.
    image = image.crop((1, 1, image.width - 1, image.height - 1))
    width, height = image.size
    band = round(_DRIFT / MM * _PIXELS_A_MILLIMETRE) - 2
    strips = [(0, 0, width, band), (0, height - band, width, height)]
    strips += [(0, 0, band, height), (width - band, 0, width, height)]
    return _merged(cast(Spread, image.crop(strip).getextrema()) for strip in strips)
