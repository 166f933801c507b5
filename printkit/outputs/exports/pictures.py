"""Faces as image files of an exact size in pixels."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from printkit.base.units import INCH, Size
from printkit.deck.model import Card
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.exports.job import Job
from printkit.outputs.pdf.raster import image_file, pixel_size, rasterize_many
from printkit.scene.geometry import rotation, translation
from printkit.scene.items import Drawing, Placed


class Pixels(NamedTuple):
    width: int
    height: int

    def size(self, dpi: float) -> Size:
        return Size(self.width * INCH / dpi, self.height * INCH / dpi)


class Sides(NamedTuple):
    """Equal faces are one object, so they can be shared. A one-sided piece's back is its front."""

    card: Card
    front: Drawing
    back: Drawing


def draw_sides(job: Job, cards: Sequence[Card], bleed: float = 0.0) -> list[Sides]:
    """Both sides of `cards`. Raises if any of them would be wrong."""
    renderer = FaceRenderer(job.deck, job.findings)
    sides = []
    for card in cards:
        front = renderer.front(card, bleed)
        sides.append(
            Sides(card, front, renderer.back(card, bleed) if card.has_back or not card.is_piece else front)
        )
        if job.progress:
            job.progress("Laying out", len(sides), len(cards))
    renderer.finish()
    job.findings.raise_errors()
    return sides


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
    for done, data in enumerate(rasterize_many(drawings, dpi, lambda image: image_file(image, kind, dpi)), 1):
        if job.progress:
            job.progress("Drawing", done, len(drawings))
        yield data
