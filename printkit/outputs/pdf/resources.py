"""What a content stream can refer to. None of it has an object number, so any process can make it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from printkit.base.units import Size
from printkit.outputs.pdf.syntax import deflated, name_for
from printkit.scene.items import Bitmap

Kind = Literal["ExtGState", "Shading", "Pattern"]


class Form(NamedTuple):
    """A finished content stream that others can place."""

    name: str
    entries: str
    data: bytes
    """Compressed."""
    resources: tuple["Resource", ...]
    fonts: tuple[str, ...]
    image_sizes: dict[str, Size]
    """By the image's name, the largest size at which this form, or one that it places, draws it."""


class ImageResource(NamedTuple):
    name: str
    bitmap: Bitmap


class PaintResource(NamedTuple):
    """A graphics state, a shading or a pattern. A %s in its body stands for the form `mask`."""

    name: str
    kind: Kind
    body: str
    mask: Form | None = None


Resource = Form | ImageResource | PaintResource


def paint_resource(kind: Kind, body: str, mask: Form | None = None) -> PaintResource:
    return PaintResource(name_for(f"{body}{mask.name if mask else ''}".encode()), kind, body, mask)


@dataclass(slots=True)
class Stream:
    """Operators, and what they refer to."""

    code: list[str] = field(default_factory=list)
    resources: dict[str, Resource] = field(default_factory=dict)
    fonts: dict[str, None] = field(default_factory=dict)
    image_sizes: dict[str, Size] = field(default_factory=dict)

    def use(self, resource: Resource) -> str:
        self.resources.setdefault(resource.name, resource)
        return resource.name

    def include(self, form: Form, scale: float) -> None:
        """Take on the needs of a form that is drawn at this scale."""
        if form.fonts:
            self.fonts.update(dict.fromkeys(form.fonts))
        for image, (width, height) in form.image_sizes.items():
            self.need_image(image, width * scale, height * scale)

    def need_image(self, image: str, width: float, height: float) -> None:
        known = self.image_sizes.get(image, (0, 0))
        self.image_sizes[image] = Size(max(known[0], width), max(known[1], height))

    def data(self) -> bytes:
        return "".join(self.code).encode("ascii")

    def as_form(self, entries: str) -> Form:
        data = self.data()
        name, resources = name_for(entries.encode() + data), tuple(self.resources.values())
        return Form(name, entries, deflated(data), resources, tuple(self.fonts), self.image_sizes)
