"""The `png` target: a picture of each face and back, plain or as a printing service wants it."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from printkit.base.names import counted, slugify
from printkit.base.units import MM, Size
from printkit.deck.csv_table import table_csv
from printkit.deck.model import Card
from printkit.layout.art.cut_outlines import cut_of
from printkit.outputs.exports.job import Bundle, Job
from printkit.outputs.exports.names import file_stems
from printkit.outputs.exports.pictures import (
    Pixels,
    centred,
    clear_edged,
    draw_sides,
    encoded,
    pixels_of,
    with_clear_edges,
)
from printkit.outputs.exports.presets import PRESET_DPI, PRESETS, Preset
from printkit.scene.cut_shape import CutShape
from printkit.scene.items import Drawing

_QUANTITIES = "quantities.csv"
_UNDER_A_CLEAR_EDGE = 1 * MM


class _Face(NamedTuple):
    card: Card
    drawing: Drawing
    is_back: bool

    @property
    def cut(self) -> CutShape:
        cut = cut_of(self.card) if self.card.is_piece else cut_of(self.card).as_bought()
        return cut.mirrored() if self.is_back else cut


def export_png(job: Job) -> Bundle:
    options = job.options
    preset = PRESETS[options.preset] if options.preset else None
    dpi, bleed = options.dpi or PRESET_DPI, options.bleed or 0.0
    if preset:
        job.report_pieces(f"a card order at {preset.service}")
        cards, pixels = job.cards, _upload_sizes(job, preset, dpi)
        # Enough bleed to reach every picture's edge, with a little over against rounding.
        reach = max(max(room.size(dpi)) - max(size) for size, room in pixels.items()) / 2
        bleed = max(reach, preset.bleed) + 1
    else:
        cards = job.cards + job.pieces
        pixels = {card.size: pixels_of(card.size, dpi, bleed) for card in cards}
    sides = draw_sides(job, cards, _UNDER_A_CLEAR_EDGE if options.clear_corners else bleed)
    # Each card's front, then the backs that differ.
    faces = [_Face(card, front, False) for card, front, _ in sides]
    faces += {back: _Face(card, back, True) for card, _, back in sides if _shows_back(card)}.values()

    def files() -> Iterator[tuple[str, bytes]]:
        stems = {folder: file_stems() for folder in ("faces", "backs", "pieces")}
        names: dict[object, str] = {}
        for (card, drawing, is_back), data in zip(faces, _encoded(job, faces, pixels, dpi), strict=True):
            # Backs are told apart by their pixels, since files that differ may hold the same picture.
            key = hashlib.sha256(data).digest() if is_back else card
            if key not in names:
                folder = "backs" if is_back else "pieces" if card.is_piece else "faces"
                stem = "piece-" * card.is_piece + "back" if is_back else slugify(card.id) or "card"
                names[key] = f"{folder}/{stems[folder].take(stem)}.png"
                yield names[key], data
            if is_back:
                names[drawing] = names[key]
        rows: list[list[object]] = [["name", "quantity", "face", "back", "pile", "size"]]
        for card, _, back in sides:
            pile = "" if card.is_piece else card.pile
            rows.append(
                [
                    card.name,
                    card.count,
                    names[card],
                    names[back if _shows_back(card) else card],
                    pile,
                    str(card.size),
                ]
            )
        yield _QUANTITIES, table_csv(rows)

    if not preset:
        return Bundle(
            files(), f"The pictures are at {dpi} dpi. {_QUANTITIES} gives each card's copies and back."
        )
    total = counted(sum(card.count for card in cards), "card")
    instructions = f"At {preset.service}, start a deck of {total} and upload the pictures in faces and backs."
    return Bundle(files(), f"{instructions}\n{_QUANTITIES} gives each card's copies and back.")


def _shows_back(card: Card) -> bool:
    """A card without a back gets a blank one; a piece without one is the same on both sides."""
    return card.has_back or not card.is_piece


def _encoded(job: Job, faces: Sequence[_Face], pixels: Mapping[Size, Pixels], dpi: int) -> Iterator[bytes]:
    if job.options.clear_corners:
        return with_clear_edges(job, [clear_edged(face.drawing, face.cut, dpi) for face in faces], dpi)
    pictures = []
    for card, drawing, is_back in faces:
        room = pixels[card.size]
        # The two sides turn opposite ways, so that their tops meet the same edge of the card.
        is_turned = (card.size.width - card.size.height) * (room.width - room.height) < 0
        pictures.append(centred(drawing, room, dpi, turn=(-90 if is_back else 90) * is_turned))
    return encoded(job, pictures, dpi, "png")


def _upload_sizes(job: Job, preset: Preset, dpi: int) -> dict[Size, Pixels]:
    """The picture for each size of card, lying as the service wants it."""
    pixels = {}
    for size, card in {card.size: card for card in reversed(job.cards)}.items():
        upright = Size(*sorted(size))
        if known := preset.upload_pixels(upright):
            pixels[size] = Pixels(*(round(side * dpi / PRESET_DPI) for side in known))
            continue
        pixels[size] = width, height = pixels_of(upright, dpi, preset.bleed)
        job.findings.warning(
            "preset-size",
            f"{size} is not a size that {preset.service} is known to make; its pictures have the service's "
            f"usual bleed, and are {width} x {height} pixels",
            card.origin_of("size"),
            "Compare that with the service's template, or use a size such as poker, bridge, tarot or mini.",
            card.label,
        )
    return pixels
