"""Writes display-list items as content streams. Each distinct drawing becomes one form."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from printkit.base.colors import Color
from printkit.base.units import Size
from printkit.outputs.pdf.fonts import RISE, EmbeddedFont
from printkit.outputs.pdf.images import Images
from printkit.outputs.pdf.objects import Objects
from printkit.outputs.pdf.paint import EVERYWHERE, Paint, matrix, rgb
from printkit.scene.geometry import IDENTITY, Transform
from printkit.scene.glyphs import Font
from printkit.scene.items import Drawing, Group, Item, Picture, Placed, Shape, Text

_SLANT = 0.2
_EMBOLDENING = 0.03


@dataclass(slots=True)
class Stream:
    """Operators, and what they refer to."""

    code: list[str] = field(default_factory=list)
    xobjects: dict[str, str] = field(default_factory=dict)
    image_sizes: dict[str, Size] = field(default_factory=dict)
    """The largest size at which each image is drawn, by this stream or by a form that it places."""

    def draw(self, reference: str) -> str:
        name = self.xobjects[reference] = f"/X{reference[:-4]}"
        return f"{name} Do"

    def need(self, image: str, width: float, height: float) -> None:
        known = self.image_sizes.get(image, (0, 0))
        self.image_sizes[image] = Size(max(known[0], width), max(known[1], height))

    def data(self) -> bytes:
        return "".join(self.code).encode("ascii")


class Content:
    def __init__(self, objects: Objects) -> None:
        self._objects = objects
        self._paint = Paint(objects)
        self.images = Images(objects)
        self._fonts: dict[Font, EmbeddedFont] = {}
        self._openings: dict[tuple[Font, float, Color, bool, bool], tuple[EmbeddedFont, str]] = {}
        self._forms: dict[Drawing, tuple[str, dict[str, Size]]] = {}
        self._shared = objects.reserve(), objects.reserve(), objects.reserve()
        self._shared_entries = "/Font {}/ExtGState {}/Shading {}".format(*self._shared)
        self._plain_resources = objects.add(f"<<{self._shared_entries}>>")

    def resources(self, stream: Stream) -> str:
        if not stream.xobjects:
            return f"/Resources {self._plain_resources}"
        xobjects = "".join([f"{name} {reference}" for reference, name in stream.xobjects.items()])
        return f"/Resources<<{self._shared_entries}/XObject<<{xobjects}>> >>"

    def finish(self) -> None:
        fonts = "".join(f"{font.name} {font.embed(self._objects)}" for font in self._fonts.values())
        for body, reference in zip((f"<<{fonts}>>", *self._paint.resources()), self._shared, strict=True):
            self._objects.add(body, reference)

    def write(self, items: Iterable[Item], stream: Stream, scale: float = 1.0) -> None:
        append = stream.code.append
        for item in items:
            if type(item) is Text:
                append(self._text(item))
            elif type(item) is Shape:
                append(self._paint.shape(item))
            elif type(item) is Placed:
                form, image_sizes = self._forms.get(item.drawing) or self._drawing(item.drawing)
                append(f"q {matrix(item.transform)} {stream.draw(form)} Q\n")
                if image_sizes:
                    _inherit(stream, image_sizes, scale * _scale_of(item.transform))
            elif type(item) is Group:
                self._group(item, stream, scale)
            elif type(item) is Picture:
                x, y, width, height = item.rect
                image = self.images.reference(item.bitmap)
                stream.need(image, abs(width) * scale, abs(height) * scale)
                append(f"q {matrix(Transform(width, 0, 0, -height, x, y + height))} {stream.draw(image)} Q\n")

    def _group(self, group: Group, stream: Stream, scale: float) -> None:
        code = stream.code
        code.append("q " if group.transform == IDENTITY else f"q {matrix(group.transform)} ")
        if group.clip is not None:
            code.append(f"{self._paint.path(group.clip)} W n\n")
        scale *= _scale_of(group.transform)
        if group.opacity < 1:
            form, image_sizes = self._form(group.items, f"/BBox{EVERYWHERE}/Group<</S/Transparency>>")
            code.append(f"{self._paint.opacity(group.opacity)} {stream.draw(form)} ")
            _inherit(stream, image_sizes, scale)
        else:
            self.write(group.items, stream, scale)
        code.append("Q\n")

    def _drawing(self, drawing: Drawing) -> tuple[str, dict[str, Size]]:
        (width, height), bleed = drawing.size, drawing.bleed
        box = f"/BBox[{0 - bleed:.3f} {0 - bleed:.3f} {width + bleed:.3f} {height + bleed:.3f}]"
        form = self._forms[drawing] = self._form(drawing.items, box)
        return form

    def _form(self, items: Iterable[Item], entries: str) -> tuple[str, dict[str, Size]]:
        stream = Stream()
        self.write(items, stream)
        entries = f"/Type/XObject/Subtype/Form{entries}{self.resources(stream)}"
        return self._objects.add_stream(entries, stream.data()), stream.image_sizes

    def _text(self, text: Text) -> str:
        x, y, size, color, words, _ = text
        if not words:
            return ""
        first = words[0]
        style = first.font, size, color, first.emboldened, first.slanted
        font, opening = self._openings.get(style) or self._open_text(*style)
        shown = "".join(map(font.__getitem__, words))
        if "@" in shown:
            shown = RISE.sub(lambda rise: f"{float(rise[1]) * size:.3f}", shown)
        return f"{opening} {x:.2f} {y:.2f} Tm[{shown}]TJ ET Q\n"

    def _open_text(
        self, font: Font, size: float, color: Color, emboldened: bool, slanted: bool
    ) -> tuple[EmbeddedFont, str]:
        embedded = self._fonts.get(font)
        if embedded is None:
            embedded = self._fonts[font] = EmbeddedFont(font, f"/F{len(self._fonts)}")
        look = self._paint.fill(color)
        if emboldened:
            look += f" {rgb(color)} RG {size * _EMBOLDENING:.3f} w 1 j 2 Tr"
        opening = f"q {look} BT{embedded.name} {size:.3f} Tf 1 0 {_SLANT if slanted else 0} -1"
        self._openings[font, size, color, emboldened, slanted] = embedded, opening
        return embedded, opening


def _scale_of(transform: Transform) -> float:
    return max(math.hypot(transform.a, transform.b), math.hypot(transform.c, transform.d))


def _inherit(stream: Stream, image_sizes: dict[str, Size], scale: float) -> None:
    for image, (width, height) in image_sizes.items():
        stream.need(image, width * scale, height * scale)
