"""The `cut` target: sheets and matching outlines for a Silhouette, and clear-edged sheets for a Cricut."""

from collections.abc import Iterator, Sequence

from printkit.base.findings import Problem
from printkit.base.names import listed
from printkit.base.units import INCH, PAPERS
from printkit.layout.art.cut_outlines import cut_of
from printkit.layout.text.typesetter import Typesetter
from printkit.outputs.exports.cutter import cricut, silhouette
from printkit.outputs.exports.cutter.layout import CuttingArea, PlacedCard
from printkit.outputs.exports.cutter.paths import dxf_file, svg_file
from printkit.outputs.exports.job import Bundle, Job
from printkit.outputs.exports.pictures import Sides, draw_sides, with_clear_edges
from printkit.outputs.pdf.writer import write_pdf
from printkit.outputs.sheets.options import paper_name


def export_cut(job: Job) -> Bundle:
    deck, paper = job.deck, job.options.paper or PAPERS["a4"]
    bleed = silhouette.USUAL_BLEED if job.options.bleed is None else job.options.bleed
    sides = draw_sides(job, job.cards + job.pieces, bleed)
    room = silhouette.room_on(paper, bleed)
    sheets = _sheets(job, sides, room, "Silhouette")
    pictures = list(map(cricut.picture_of, _sheets(job, sides, cricut.room_on(paper), "Cricut")))
    if not sheets:
        message = f"nothing fits between the registration marks on {paper_name(paper)}"
        raise Problem("too-large-to-cut", message, "Choose a larger --paper, or a smaller --bleed.")
    pages = list(silhouette.pages(sheets, room, deck.name, Typesetter(deck, job.findings)))
    digits = max(2, len(str(max(len(sheets), len(pictures)))))

    def files() -> Iterator[tuple[str, bytes]]:
        yield (
            f"silhouette/{deck.slug}-sheets.pdf",
            write_pdf(pages[::2], title=deck.name, author=deck.designer),
        )
        if any(each.card.has_back for each in sides):
            pdf = write_pdf(pages, title=deck.name, author=deck.designer, duplex="long")
            yield f"silhouette/{deck.slug}-sheets-with-backs.pdf", pdf
        for number, places in enumerate(sheets, 1):
            outlines = [place.outline for place in places]
            yield f"silhouette/sheet-{number:0{digits}}.dxf", dxf_file(outlines, room.page)
            yield f"silhouette/sheet-{number:0{digits}}.svg", svg_file(outlines, room.page)
        encoded = with_clear_edges(job, pictures, cricut.DPI)
        for number, (picture, data) in enumerate(zip(pictures, encoded, strict=True), 1):
            yield f"cricut/sheet-{number:0{digits}}-width-{picture.drawing.size.width / INCH:.3f}in.png", data

    marks = silhouette.mark_settings(silhouette.arm_length(sheets, room))
    return Bundle(
        files(),
        f"Silhouette: print a PDF at actual size. In Studio, choose landscape {paper_name(paper)},\n"
        f"  and type 1 marks of {marks}.\n"
        '  Import the sheet\'s DXF "as is", and centre it on the page as one group.\n'
        "Cricut: upload each PNG as a Print Then Cut image, and give it the width that is in its name.",
    )


def _sheets(job: Job, sides: Sequence[Sides], room: CuttingArea, machine: str) -> list[list[PlacedCard]]:
    batches: dict[object, list[PlacedCard]] = {}
    too_large = []
    for each in sides:
        card, cut = each.card, cut_of(each.card)
        cut = cut.as_bought() if job.options.round_corners and not card.is_piece else cut
        if areas := room.areas_for(card.size):
            # Pieces of any size share sheets. Cards keep to their own, so that one cut file serves many.
            batches.setdefault(areas if card.is_piece else card.size, []).extend(
                [PlacedCard(each, cut)] * card.count
            )
        else:
            too_large.append(card)
    if too_large:
        message = (
            f"too large for a {machine} sheet, and left out: {listed([card.label for card in too_large])}"
        )
        hint = "Choose a larger --paper, or print these with `printkit build` and cut them by hand."
        job.findings.warning("too-large-to-cut", message, too_large[0].origin_of("size"), hint)
    return [sheet for copies in batches.values() for sheet in room.sheets(copies)]
