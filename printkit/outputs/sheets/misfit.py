"""Says by how much something misses the paper, and what would fit."""

from dataclasses import replace

from printkit.base.findings import Problem
from printkit.base.units import MM, PAPERS, Size, millimetres
from printkit.deck.model import Card
from printkit.outputs.sheets.blocks import TOLERANCE, CutCell
from printkit.outputs.sheets.options import HOME_MARGIN, SheetOptions, paper_name
from printkit.outputs.sheets.packing import best_grid
from printkit.outputs.sheets.paper_use import paper_uses


def misfit(card: Card, cells: list[CutCell], options: SheetOptions) -> Problem:
    """The error for a card of which not even one fits, in any of `cells`."""
    excess, cell, room = min(
        (
            (_excess(cell.footprint(1, 1), Size(*paper_use.area[2:])), cell, paper_use.area)
            for cell in cells
            for paper_use in paper_uses(options.paper, options.margin)
        ),
        key=lambda attempt: sum(attempt[0]),
    )
    too = " and ".join(
        f"{millimetres(max(over, 0.1 * MM))} mm too {word}"
        for over, word in zip(excess, ("wide", "tall"), strict=True)
        if over > TOLERANCE
    )
    what = f"a {'piece' if card.is_piece else 'card'} of {card.size}"
    what += ", with its back beside it," if cell.hinge else ""
    message = f"{what} is {too} for {paper_name(options.paper)} paper"
    message += f" with a margin of {millimetres(options.margin)} mm"
    message += f" and a bleed of {millimetres(cell.bleed)} mm" if cell.bleed >= 0.1 * MM else ""

    largest = Size(
        *(
            (space - 2 * cell.border) * own / whole // (0.1 * MM) * 0.1 * MM
            for space, own, whole in zip(room[2:], cell.card_size, cell.size, strict=True)
        )
    )
    hint = f"The largest that fits is {largest}. " if min(largest) > 0 else ""
    hint += f"This one fits with {', or with '.join(_cures(cells, options))}."
    return Problem("does-not-fit", message, hint, card.where("size"))


def _excess(needed: Size, room: Size) -> tuple[float, float]:
    return max(0, needed.width - room.width), max(0, needed.height - room.height)


def _cures(cells: list[CutCell], options: SheetOptions) -> list[str]:
    def fits(changed: SheetOptions, tried: list[CutCell] = cells) -> bool:
        return best_grid(tried, paper_uses(changed.paper, changed.margin)).capacity > 0

    cures = []
    by_area = sorted(PAPERS, key=lambda name: PAPERS[name].width * PAPERS[name].height)
    if paper := next((name for name in by_area if fits(replace(options, paper=PAPERS[name]))), None):
        cures.append(f"--paper {paper}")
    margins = range(int(options.margin / MM), int(HOME_MARGIN / MM) - 2, -1)
    if margin := next((mm for mm in margins if fits(replace(options, margin=mm * MM))), None):
        cures.append(f"--margin {margin}")
    cell = cells[0]
    if cell.bleed and fits(options, [c._replace(border=c.border - c.bleed) for c in cells]):
        cures.append("--bleed 0")
    if cell.hinge and fits(options, [cell._replace(hinge=None)]):
        cures.append("--layout duplex")
    return [*cures, "--layout single"]
