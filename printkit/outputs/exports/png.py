"""The `png` target: a picture of each face and back, plain or as a printing service wants it."""

from collections.abc import Iterator

from printkit.base.names import counted, slugify
from printkit.base.units import Size
from printkit.deck.csv_table import table_csv
from printkit.outputs.exports.job import Bundle, Job
from printkit.outputs.exports.names import file_stems
from printkit.outputs.exports.pictures import Pixels, centred, draw_sides, encoded, pixels_of
from printkit.outputs.exports.presets import PRESET_DPI, PRESETS, Preset
from printkit.scene.items import Drawing

_QUANTITIES = "quantities.csv"


def export_png(job: Job) -> Bundle:
    preset = PRESETS[job.preset] if job.preset else None
    dpi = job.dpi or PRESET_DPI
    if preset:
        job.report_pieces(f"a card order at {preset.service}")
        cards, pixels = job.cards, _upload_sizes(job, preset, dpi)
    else:
        cards = job.cards + job.pieces
        pixels = {card.size: pixels_of(card.size, dpi, job.bleed) for card in cards}
    # Enough bleed to reach every picture's edge, with a little over against rounding.
    reach = max(max(room.size(dpi)) - max(size) for size, room in pixels.items()) / 2
    bleed = max(reach, preset.bleed) + 1 if preset else job.bleed

    stems = {folder: file_stems() for folder in ("faces", "backs", "pieces")}
    pictures: dict[str, Drawing] = {}
    backs: dict[Drawing, str] = {}
    rows: list[list[object]] = [["name", "quantity", "face", "back", "pile", "size"]]
    for card, front, back in draw_sides(job, cards, bleed):
        # The two sides turn opposite ways, so that their tops meet the same edge of the card.
        turn = 90 if preset and card.size.width > card.size.height else 0
        folder = "pieces" if card.is_piece else "faces"
        name = f"{folder}/{stems[folder].take(slugify(card.id) or 'card')}.png"
        pictures[name] = centred(front, pixels[card.size], dpi, turn=turn)
        one_sided = card.is_piece and back is front
        if not one_sided and back not in backs:
            backs[back] = f"backs/{stems['backs'].take('piece-back' if card.is_piece else 'back')}.png"
            pictures[backs[back]] = centred(back, pixels[card.size], dpi, turn=-turn)
        back_name = name if one_sided else backs[back]
        rows.append(
            [
                card.name,
                card.count,
                name,
                back_name,
                "" if card.is_piece else card.pile,
                str(card.size),
            ]
        )

    def files() -> Iterator[tuple[str, bytes]]:
        yield from zip(pictures, encoded(job, list(pictures.values()), dpi, "png"), strict=True)
        yield _QUANTITIES, table_csv(rows)

    if not preset:
        return Bundle(
            files(), f"The pictures are at {dpi} dpi. {_QUANTITIES} gives each card's copies and back."
        )
    total = counted(sum(card.count for card in cards), "card")
    instructions = f"At {preset.service}, start a deck of {total} and upload the pictures in faces and backs."
    return Bundle(files(), f"{instructions}\n{_QUANTITIES} gives each card's copies and back.")


def _upload_sizes(job: Job, preset: Preset, dpi: int) -> dict[Size, Pixels]:
    """The upright picture for each size of card."""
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
            "Compare that with the service's template, or use poker, bridge, tarot, mini or large-square.",
            card.label,
        )
    return pixels
