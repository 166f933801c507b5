"""Faces as image files of an exact size in pixels."""

import io
import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from printkit.base.colors import BLACK
from printkit.base.threads import map_in_threads
from printkit.base.units import INCH, Size
from printkit.deck.model import Card
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.exports.job import Job
from printkit.outputs.pdf.content import Encoder
from printkit.outputs.pdf.raster import image_file, image_files, pixel_size, rasterize_many
from printkit.scene.cut_shape import CutShape
from printkit.scene.geometry import Outline, Transform, rotation, translation
from printkit.scene.items import Drawing, Placed, Shape

if TYPE_CHECKING:
    from PIL.Image import Image


class Pixels(NamedTuple):
    width: int
    height: int

    def size(self, dpi: float) -> Size:
        return Size(self.width * INCH / dpi, self.height * INCH / dpi)


class ClearEdged(NamedTuple):
    """A picture that is clear outside an outline."""

    drawing: Drawing
    outline: Outline


class Sides(NamedTuple):
    """Equal faces are one object, so they can be shared. A one-sided piece's back is its front."""

    card: Card
    front: Drawing
    back: Drawing


def draw_sides(job: Job, cards: Sequence[Card], bleed: float = 0.0) -> list[Sides]:
    """Both sides of `cards`. Raises if any of them would be wrong."""
    renderer = FaceRenderer(job.deck, job.findings)
    sides, backs, encoder = [], dict[object, Drawing](), Encoder()
    for card in cards:
        front = back = renderer.front(card, bleed)
        if card.has_back or not card.is_piece:
            back = _first_alike(renderer.back(card, bleed), backs, encoder)
        sides.append(Sides(card, front, back))
        if job.progress:
            job.progress("Laying out", len(sides), len(cards))
    renderer.finish()
    job.findings.raise_errors()
    return sides


def _first_alike(face: Drawing, known: dict[object, Drawing], encoder: Encoder) -> Drawing:
    """Backs may be equal without being one drawing, such as copies of a picture under several names."""
    if face not in known:
        known[face] = known.setdefault(encoder.form(face).name, face)
    return known[face]


def pixels_of(size: Size, dpi: float, bleed: float = 0.0) -> Pixels:
    return Pixels(*pixel_size(Size(size.width + 2 * bleed, size.height + 2 * bleed), dpi))


def centred(face: Drawing, pixels: Pixels, dpi: float, *, turn: float = 0, scale: float = 1) -> Drawing:
    """`face` in the middle of a picture, which shows as much of its bleed as it has room for."""
    size = pixels.size(dpi)
    place = translation(-face.size.width / 2, -face.size.height / 2).then(rotation(turn))
    return Drawing(size, [Placed(face, place.then(translation(size.width / 2, size.height / 2, scale)))])


def fitted(face: Drawing, pixels: Pixels, dpi: float) -> Drawing:
    """`face` as large as the picture allows, on its side if the picture's shape asks for that."""
    turned = (face.size.width - face.size.height) * (pixels.width - pixels.height) < 0
    size, room = face.size.turned() if turned else face.size, pixels.size(dpi)
    scales = room.width / size.width, room.height / size.height
    # Where the shapes differ only by rounding to pixels, leave no pale line along an edge.
    scale = max(scales) if math.isclose(*scales, rel_tol=0.005) else min(scales)
    return centred(face, pixels, dpi, turn=90 if turned else 0, scale=scale)


def encoded(
    job: Job, drawings: Sequence[Drawing], dpi: float, kind: Literal["png", "jpeg"]
) -> Iterator[bytes]:
    """The drawings as image files, in order, made on every core."""
    for done, data in enumerate(image_files(drawings, dpi, kind), 1):
        if job.progress:
            job.progress("Drawing", done, len(drawings))
        yield data


def web_picture(image: "Image") -> bytes:
    file = io.BytesIO()
    image.save(file, "webp", quality=88, method=2)
    return file.getvalue()


def clear_edged(face: Drawing, cut: CutShape, dpi: float) -> ClearEdged:
    """`face` needs a little bleed, or the pixels along its edge are pale."""
    picture = centred(face, pixels_of(face.size, dpi), dpi)
    (width, height), (across, down) = picture.size, face.size
    return ClearEdged(picture, cut.outline.transformed(Transform(width / across, 0, 0, height / down)))


def with_clear_edges(
    job: Job, pictures: Sequence[ClearEdged], dpi: float, kind: Literal["png", "webp"] = "png"
) -> Iterator[bytes]:
    """The pictures as image files, in order."""

    def encode(pair: "tuple[Image, Image]") -> bytes:
        image, stencil = pair
        image.putalpha(stencil.getchannel(0).point(lambda level: 255 - level))
        return image_file(image, "png", dpi) if kind == "png" else web_picture(image)

    layers = (layer for art, edge in pictures for layer in (art, Drawing(art.size, [Shape(edge, BLACK)])))
    images = rasterize_many(layers, dpi, lambda image: image)
    for done, data in enumerate(map_in_threads(encode, zip(images, images, strict=True)), 1):
        if job.progress:
            job.progress("Drawing", done, len(pictures))
        yield data
