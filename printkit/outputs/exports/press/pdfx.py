"""The `pdfx` target: the cards as DriveThruCards takes them, a back and then a face for each copy."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import replace

from printkit.base.findings import Findings
from printkit.base.names import counted, listed
from printkit.base.threads import map_in_threads
from printkit.base.units import INCH, Size, millimetres
from printkit.outputs.exports.job import Bundle, Job
from printkit.outputs.exports.pictures import Sides, draw_sides
from printkit.outputs.exports.press.flatten import split_face
from printkit.outputs.exports.press.inks import USUAL_INK_LIMIT, Separation, separation
from printkit.outputs.exports.press.writer import PressWriter, plate_of
from printkit.outputs.pdf.raster import rasterize_many
from printkit.outputs.sheets.safe_area import check_safe_area
from printkit.scene.geometry import rotation, translation
from printkit.scene.items import Drawing, Placed

_BLEED = _SAFE = INCH / 8
_DPI = 300
_UNDATED = datetime.date(2000, 1, 1)  # The format needs a date, and today's would change the bytes.


def export_pdfx(job: Job) -> Bundle:
    options = job.options
    inks = separation(options.profile, options.ink_limit or USUAL_INK_LIMIT, job.findings)
    bleed = _BLEED if options.bleed is None else options.bleed
    job.report_pieces("a card order at a press")
    by_size: dict[str, list[Sides]] = {}
    for sides in draw_sides(job, job.cards, bleed):
        by_size.setdefault("x".join(map(millimetres, sorted(sides.card.size))), []).append(sides)
    _report_near_the_cut(job, [sides for some in by_size.values() for sides in some])

    def files() -> Iterator[tuple[str, bytes]]:
        for size, some in by_size.items():
            yield f"{job.deck.slug}-pdfx{f'-{size}mm' * (len(by_size) > 1)}.pdf", _pdf(job, some, bleed, inks)

    total = counted(sum(card.count for card in job.cards), "card")
    colors = f"made with {inks.profile.name}" if inks.profile else "an estimate, as no --profile was given"
    return Bundle(
        files(),
        f"{total} as PDF/X-1a, each a back and then a face, with at most {inks.limit}% ink.\n"
        f"The colours are {colors}. Order a proof before a print run.",
    )


def _pdf(job: Job, cards: Sequence[Sides], bleed: float, inks: Separation) -> bytes:
    dpi = job.options.dpi or _DPI
    page = Size(*(side + 2 * bleed for side in sorted(cards[0].card.size)))
    # The two sides of a landscape card turn opposite ways, so that their tops meet the same edge.
    order = [side for _, front, back in cards for side in ((back, -90), (front, 90))]
    sides = list(dict.fromkeys(order))
    parts = list(split_face([_upright(face, turn, page) for face, turn in sides]))
    pictures = rasterize_many((part.art for part in parts), dpi, lambda picture: picture)
    plates = map_in_threads(
        lambda pair: plate_of(pair[0], pair[1].texts, dpi, inks), zip(pictures, parts, strict=True)
    )
    writer, stored = PressWriter(page, bleed), {}
    for side, plate in zip(sides, plates, strict=True):
        stored[side] = writer.store(plate)
        if job.progress:
            job.progress("Separating", len(stored), len(sides))
    for card, front, back in cards:
        for side in ((back, -90), (front, 90)) * card.count:
            writer.add_page(stored[side])
    return writer.finish(job.deck.name, job.deck.designer, job.options.date or _UNDATED, inks.profile)


def _upright(face: Drawing, turn: float, page: Size) -> Drawing:
    width, height = face.size
    place = translation(-width / 2, -height / 2).then(rotation(turn if width > height else 0))
    return Drawing(page, [Placed(face, place.then(translation(page.width / 2, page.height / 2)))])


def _report_near_the_cut(job: Job, cards: Sequence[Sides]) -> None:
    """A press cuts less exactly than a careful hand. A deck that sets its own safe area is held to that."""
    deck, found = job.deck, Findings()
    strict = replace(deck, print=replace(deck.print, safe=_SAFE)) if deck.print.safe is None else deck
    for card, front, back in cards:
        check_safe_area(strict, card, front, found)
        check_safe_area(strict, card, back, found, "back")
    if strict is deck:
        job.findings.extend(found)
    elif names := list(dict.fromkeys(finding.card or "" for finding in found)):
        message = (
            f"text is nearer the cut than the 3.2 mm that DriveThruCards asks for, on {listed(names, most=4)}"
        )
        job.findings.notice(
            "outside-safe-area", message, hint='Set safe = "3.2mm" under [print] to see where.'
        )
