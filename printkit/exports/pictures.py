"""Faces as image files of an exact size in pixels."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from printkit.base.limits import MAX_IMAGE_PIXELS, over_limit
from printkit.base.units import INCH, Size
from printkit.deck.model import Card
from printkit.drawing.geometry import rotation, translation
from printkit.drawing.items import Drawing, Placed
from printkit.exports.job import Job
from printkit.faces.renderer import FaceRenderer


class Pixels(NamedTuple):
    width: int
    height: int

    def size(self, dpi: float) -> Size:
        return Size(self.width * INCH / dpi, self.height * INCH / dpi)


class Sides(NamedTuple):
    """Equal faces are one object, so they can be counted and shared."""

    card: Card
    front: Drawing
    back: Drawing


def draw_sides(job: Job, cards: Sequence[Card], bleed: float = 0.0) -> list[Sides]:
    """Both sides of `cards`. Raises if any of them would be wrong."""
    renderer = FaceRenderer(job.deck, job.findings)
    sides = []
    for card in cards:
        sides.append(Sides(card, renderer.front(card, bleed), renderer.back(card, bleed)))
        if job.progress:
            job.progress("Laying out", len(sides), len(cards))
    renderer.finish()
    job.findings.raise_errors()
    return sides


def pixels_of(size: Size, dpi: float, bleed: float = 0.0) -> Pixels:
    return Pixels(*(max(1, round((side + 2 * bleed) * dpi / INCH)) for side in size))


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
    job: Job, drawings: Sequence[Drawing], dpi: float, kind: Literal["PNG", "JPEG"]
) -> Iterator[bytes]:
    """The drawings as image files, in order, made on every core."""
    from printkit.pdf.raster import encode_all

    _refuse_huge(drawings, dpi)
    for done, data in enumerate(encode_all(drawings, dpi, kind), 1):
        if job.progress:
            job.progress("Drawing", done, len(drawings))
        yield data


def _refuse_huge(drawings: Iterable[Drawing], dpi: float) -> None:
    for size in {drawing.size for drawing in drawings}:
        width, height = pixels_of(size, dpi)
        if width * height > MAX_IMAGE_PIXELS:
            what = f"at {dpi:g} dpi, a picture of {size} has {width * height / 1e6:,.0f} megapixels"
            raise over_limit(what, f"{MAX_IMAGE_PIXELS // 10**6} megapixels", "Choose a lower --dpi.")
