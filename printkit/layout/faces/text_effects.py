"""Gradients, outlines and shadows of text.

The last two are drawn from the glyphs' shapes, beneath the text, so that the words are in the PDF only once.
"""

from collections.abc import Iterator
from functools import lru_cache

from printkit.base.colors import Color
from printkit.base.units import Size
from printkit.layout.boxes.spec import BoxSpec
from printkit.layout.faces.shadows import blur_layers
from printkit.scene.geometry import Rect, Transform, translation
from printkit.scene.glyphs import EMBOLDENING, SLANT, Font
from printkit.scene.items import Drawing, Group, Item, Placed, Shape, Stroke, Text
from printkit.scene.walk import box_of, leaves

_EM = 1000
_BLUR_LAYERS = 5


def with_effects(items: list[Item], spec: BoxSpec) -> list[Item]:
    """A text box's items, with the effects that it has or inherits."""
    outline, shadow, texts = spec.text_outline, spec.text_shadow, [i for i in items if type(i) is Text]
    gradient = spec.text_gradient and texts and spec.text_gradient.over(_around(texts))
    beneath: list[Item] = []
    width = outline.width if outline else 0.0
    if shadow:
        # A letter is too thin to be shrunk, so its blur only spreads outwards.
        layers = [
            Group(_silhouettes(items, shadow.color, width + (spread + shadow.blur) / 2), opacity=alpha)
            for spread, alpha in blur_layers(shadow, _BLUR_LAYERS)
        ]
        beneath.append(Group(layers, translation(shadow.x, shadow.y), effect="shadow"))
    if outline:
        edges = _silhouettes(items, outline.color, width)
        beneath.append(Group(edges, opacity=outline.color.alpha, effect="outline"))
    halo = outline.color if outline else shadow.color if shadow and shadow.blur else None

    def painted(text: Text) -> Text:
        is_own_color = text.color == spec.style.color
        return text._replace(color=gradient if gradient and is_own_color else text.color, halo=halo)

    return beneath + [painted(item) if type(item) is Text else item for item in items]


def _around(texts: list[Text]) -> Rect:
    boxes = list(map(box_of, texts))
    return Rect.around(corner for box in boxes for corner in ((box.x, box.y), (box.right, box.bottom)))


def _silhouettes(items: list[Item], color: Color, spread: float) -> list[Item]:
    """The letters and icons in one solid colour, made `spread` thicker all round."""
    color = color._replace(alpha=1.0)
    drawn: list[Item] = []
    for item in items:
        if isinstance(item, Text):
            drawn += _letters(item, color, spread)
        elif isinstance(item, Placed) and item.transform.scale:
            thickened = _thickened(item.drawing, color, round(spread / item.transform.scale))
            drawn.append(Placed(thickened, item.transform))
    return drawn


def _letters(text: Text, color: Color, spread: float) -> Iterator[Item]:
    x, scale = text.x, text.size / _EM
    for word in text.words:
        width = round(2 * spread / scale + EMBOLDENING * _EM * word.emboldened)
        for glyph in word.glyphs:
            if letter := _letter(word.font, glyph.id, color, width):
                left, baseline = x + glyph.x_offset * text.size, text.y - glyph.y_offset * text.size
                yield Placed(
                    letter, Transform(scale, 0, SLANT * word.slanted * scale, -scale, left, baseline)
                )
            x += glyph.advance * text.size


@lru_cache(maxsize=4096)
def _letter(font: Font, glyph: int, color: Color, width: int) -> Drawing | None:
    outline = font.outline(glyph).transformed(translation(0, 0, _EM))
    shape = Shape(outline, color, Stroke(color, width, join="round") if width else None)
    return Drawing(Size(_EM, _EM), [shape], 2 * _EM + width, "art") if outline.contours else None


@lru_cache(maxsize=256)
def _thickened(icon: Drawing, color: Color, spread: int) -> Drawing:
    shapes = [
        Shape(
            item.outline.transformed(transform), color, Stroke(color, 2 * spread, join="round"), item.even_odd
        )
        for item, transform in leaves(icon.items)
        if isinstance(item, Shape) and item.fill is not None
    ]
    return Drawing(icon.size, shapes, spread, "art")
