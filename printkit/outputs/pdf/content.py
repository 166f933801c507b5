"""Turns scenes into content streams. Each drawing becomes a form."""

import math
from collections.abc import Callable, Iterable
from weakref import WeakKeyDictionary

from printkit.base.colors import Color
from printkit.outputs.pdf import paint
from printkit.outputs.pdf.glyph_codes import RISE, FontCodes, WordCodes
from printkit.outputs.pdf.resources import Form, ImageResource, Resource, Stream
from printkit.outputs.pdf.syntax import EVERYWHERE, matrix, name_for
from printkit.scene.geometry import IDENTITY, Transform
from printkit.scene.glyphs import EMBOLDENING, SLANT, Font
from printkit.scene.items import Drawing, Group, Item, Picture, Placed, Shape, Text
from printkit.scene.paint import Gradient

_Opening = tuple[WordCodes, str, tuple[Resource, ...]]


class Encoder:
    """Encodes what one PDF shows. `supplied` may give the form for a drawing that is only a stand-in."""

    def __init__(self, supplied: Callable[[Drawing], Form | None] = lambda _: None) -> None:
        self.fonts = FontCodes()
        self._supplied = supplied
        self._openings: dict[tuple[Font, float, Color, bool, bool], _Opening] = {}
        self._forms: WeakKeyDictionary[Drawing, Form] = WeakKeyDictionary()

    def form(self, drawing: Drawing) -> Form:
        (width, height), bleed = drawing.size, drawing.bleed
        box = f"/BBox[{0 - bleed:.3f} {0 - bleed:.3f} {width + bleed:.3f} {height + bleed:.3f}]"
        return self._form(drawing.items, box)

    def write(self, items: Iterable[Item], stream: Stream, scale: float = 1.0) -> None:
        append = stream.code.append
        for item in items:
            if type(item) is Text:
                append(self._text(item, stream))
            elif type(item) is Shape:
                code, settings = paint.shape(item)
                append(code)
                for needed in settings:
                    stream.use(needed)
            elif type(item) is Placed:
                form = self._supplied(item.drawing) or self._kept_form(item.drawing)
                append(f"q {matrix(item.transform)} {stream.use(form)} Do Q\n")
                stream.include(form, scale * _scale_of(item.transform) if form.image_sizes else 1)
            elif type(item) is Group:
                self._group(item, stream, scale)
            elif type(item) is Picture:
                x, y, width, height = item.rect
                name = stream.use(ImageResource(name_for(item.bitmap.key.encode()), item.bitmap))
                stream.need_image(name, abs(width) * scale, abs(height) * scale)
                append(f"q {matrix(Transform(width, 0, 0, -height, x, y + height))} {name} Do Q\n")

    def _kept_form(self, drawing: Drawing) -> Form:
        return self._forms.get(drawing) or self._forms.setdefault(drawing, self.form(drawing))

    def _group(self, group: Group, stream: Stream, scale: float) -> None:
        code = stream.code
        code.append("q " if group.transform == IDENTITY else f"q {matrix(group.transform)} ")
        if group.clip is not None:
            code.append(f"{paint.path(group.clip)} W n\n")
        scale *= _scale_of(group.transform)
        if group.mask is not None:
            mask = self._form(group.mask, f"/BBox{EVERYWHERE}/Group<</S/Transparency/CS/DeviceRGB>>")
            code.append(f"{stream.use(paint.soft_mask(mask))} gs ")
            stream.include(mask, scale)
        if group.opacity < 1 or group.mask is not None:
            form = self._form(group.items, f"/BBox{EVERYWHERE}/Group<</S/Transparency>>")
            code.append(f"{stream.use(paint.opacity(group.opacity))} gs {stream.use(form)} Do ")
            stream.include(form, scale)
        else:
            self.write(group.items, stream, scale)
        code.append("Q\n")

    def _form(self, items: Iterable[Item], entries: str) -> Form:
        stream = Stream()
        self.write(items, stream)
        return stream.as_form(entries)

    def _text(self, text: Text, stream: Stream) -> str:
        x, y, size, color, words, _, _ = text
        if not words:
            return ""
        if isinstance(color, Gradient):
            return self._gradient_text(text, color, stream)
        first = words[0]
        style = first.font, size, color, first.emboldened, first.slanted
        codes, opening, settings = self._openings.get(style) or self._open_text(*style)
        stream.fonts[codes.name] = None
        for needed in settings:
            stream.use(needed)
        shown = "".join(map(codes.__getitem__, words))
        if "@" in shown:
            shown = RISE.sub(lambda rise: f"{float(rise[1]) * size:.3f}", shown)
        return f"{opening} {x:.2f} {y:.2f} Tm[{shown}]TJ ET Q\n"

    def _gradient_text(self, text: Text, gradient: Gradient, stream: Stream) -> str:
        """The letters become the clip, through which the gradient is painted."""
        # Mode 5 also strokes them, which keeps an imitated bold.
        mode = 5 if text.words[0].emboldened else 7
        shown = self._text(text._replace(color=text.ink), stream).replace(" Tf ", f" Tf {mode} Tr ", 1)
        code, settings = paint.gradient(gradient)
        for needed in settings:
            stream.use(needed)
        return f"{shown[:-2]}{code} Q\n"

    def _open_text(self, font: Font, size: float, color: Color, emboldened: bool, slanted: bool) -> _Opening:
        codes = self.fonts.of(font)
        look, settings = paint.fill(color)
        if emboldened:
            look += f" {paint.rgb(color)} RG {size * EMBOLDENING:.3f} w 1 j 2 Tr"
        opening = codes, f"q {look} BT{codes.name} {size:.3f} Tf 1 0 {SLANT if slanted else 0} -1", settings
        self._openings[font, size, color, emboldened, slanted] = opening
        return opening


def _scale_of(transform: Transform) -> float:
    return max(math.hypot(transform.a, transform.b), math.hypot(transform.c, transform.d))
