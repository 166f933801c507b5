"""Short digests of drawings: equal where the same ink would reach the paper."""

from collections.abc import Iterable

from printkit.analysis.changes.inputs import digest
from printkit.scene.geometry import Outline
from printkit.scene.glyphs import Word
from printkit.scene.items import Drawing, Group, Item, Picture, Shape, Text
from printkit.scene.paint import Gradient, Paint


def _numbers(numbers: Iterable[float]) -> str:
    # Rounded, so that another machine's last digits make no difference.
    return str([round(number * 4096) for number in numbers])


class Fingerprints:
    """Digests each drawing, outline and word once, however many cards share it."""

    def __init__(self) -> None:
        self._known: dict[Drawing | Outline | Word, str] = {}

    def of(self, thing: Drawing | Outline | Word) -> str:
        if thing not in self._known:
            if isinstance(thing, Drawing):
                parts = [_numbers(thing.size), *map(self._item, thing.items)]
            elif isinstance(thing, Outline):
                parts = [
                    _numbers((*c.start, c.closed)) + "".join(map(_numbers, c.segments))
                    for c in thing.contours
                ]
            else:
                parts = [thing.font.key, _numbers((thing.emboldened, thing.slanted))]
                parts += [_numbers((glyph.id, *glyph[2:])) for glyph in thing.glyphs]
            self._known[thing] = digest("|".join(parts))
        return self._known[thing]

    def _item(self, item: Item) -> str:
        if isinstance(item, Text):
            place = _numbers((item.x, item.y, item.size, *_parts_of(item.color)))
            return f"text{place}{''.join(map(self.of, item.words))}"
        if isinstance(item, Shape):
            return f"shape{self.of(item.outline)}{_paint(item)}"
        if isinstance(item, Picture):
            return f"picture{item.bitmap.key}{_numbers(item.rect)}"
        if isinstance(item, Group):
            clip = self.of(item.clip) if item.clip else ""
            inside = "|".join(map(self._item, item.items))
            clip += "".join(map(self._item, item.mask or ()))
            return f"group{_numbers((*item.transform, item.opacity))}{clip}({inside})"
        return f"placed{_numbers(item.transform)}{self.of(item.drawing)}"


def _parts_of(paint: Paint) -> tuple[float, ...]:
    if not isinstance(paint, Gradient):
        return paint
    stops = (number for offset, color in paint.stops for number in (offset, *color))
    return paint.radial, *paint.start, *paint.end, *stops


def _paint(shape: Shape) -> str:
    _, fill, stroke, even_odd = shape
    inside = _numbers(_parts_of(fill) if fill else ())
    edge = (
        f"{_numbers((*_parts_of(stroke.color), stroke.width, *stroke.dash))}{stroke.cap}{stroke.join}"
        if stroke
        else ""
    )
    return f"{inside}{even_odd}{edge}"
