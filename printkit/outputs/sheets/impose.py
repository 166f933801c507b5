"""Turns copies of cards and pieces into pages, in any layout."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from printkit.base.findings import Findings, Progress
from printkit.base.units import MM, Size, millimetres
from printkit.deck.model import Card, Deck
from printkit.deck.settings import Marks
from printkit.layout.text.typesetter import Typesetter
from printkit.outputs.sheets.blocks import TOLERANCE, CardBlock, CutCell, Sheet, Spot
from printkit.outputs.sheets.footer import Footer
from printkit.outputs.sheets.marks import block_marks
from printkit.outputs.sheets.options import SHOP_BLEED, FaceSource, SheetOptions
from printkit.outputs.sheets.planning import Planner
from printkit.outputs.sheets.safe_area import check_safe_area, guides
from printkit.outputs.sheets.turning import (
    aligned,
    flip_mirror,
    is_landscape,
    sideways_mirror,
    upright_mirror,
)
from printkit.scene.cut_shape import CutShape
from printkit.scene.geometry import Rect, Transform, rectangle, translation
from printkit.scene.items import Drawing, Group, Item, Page, Placed

_SHOP_MARK_ROOM = 6 * MM


class Imposed(NamedTuple):
    pages: list[Page]
    two_sided: bool
    """If so, fronts and backs take turns."""


class Imposer:
    def __init__(
        self,
        deck: Deck,
        options: SheetOptions,
        faces: FaceSource,
        typesetter: Typesetter,
        findings: Findings,
        progress: Progress | None = None,
    ) -> None:
        self._deck, self._options, self._faces = deck, options, faces
        self._findings, self._progress = findings, progress
        self._planner = Planner(options, faces, typesetter, findings)
        self._wording = deck.wording
        self._footer = Footer(typesetter, deck.name)
        self._checked: set[Drawing] = set()

    def impose(self, copies: Mapping[Card, int]) -> Imposed:
        """Pages for so many copies of each card. What cannot fit is an error in the findings."""
        options = self._options
        two_sided = options.layout in ("duplex", "single") and any(card.has_back for card in copies)
        if options.layout == "single":
            return Imposed(list(self._single_pages(copies, two_sided)), two_sided)
        sheets = self._planner.sheets(copies)
        pages = []
        for number, sheet in enumerate(sheets, 1):
            name = self._wording("sheet {number} of {total}", number=number, total=len(sheets))
            pages.append(self._front_page(sheet, name))
            if two_sided:
                pages.append(self._back_page(sheet, name))
            if self._progress:
                self._progress("Laying out sheets", number, len(sheets))
        if two_sided and pages:
            like = options.measured_on or pages[0].size
            pages = aligned(pages, like, options.back_offset)
            if any(options.back_offset):
                self._check_reach(sheets, like)
        return Imposed(pages, two_sided)

    def _front_page(self, sheet: Sheet, name: str) -> Page:
        items: list[Item] = []
        for spot in sheet.spots:
            items += self._face(spot, "front", spot.transform, spot.window)
            if spot.cell.hinge:
                width, height = spot.cell.size
                fold = sideways_mirror(width) if spot.cell.hinge == "right" else upright_mirror(height)
                items += self._back(spot, fold.then(spot.transform))
        footer = self._footer.draw(sheet.paper_use, f"{name} · {sheet.note}" if sheet.note else name)
        return Page(sheet.paper_use.size, [*items, *sheet.marks, footer])

    def _back_page(self, sheet: Sheet, name: str) -> Page:
        """Backs get marks only if asked: cards are cut from the front, and a mark may drift onto one."""
        mirror = flip_mirror(sheet.paper_use.size, self._options.flip)
        items: list[Item] = []
        for spot in sheet.spots:
            if spot.card.has_back:
                items += self._back(spot, spot.transform.then(mirror))
        if self._options.back_marks:
            items.append(Group(sheet.back_marks, mirror))
        flip = self._wording("flip on the {edge}", edge=self._wording(f"{self._options.flip} edge"))
        footer = self._footer.draw(
            sheet.paper_use, f"{self._wording('back of {sheet}', sheet=name)} · {flip}", mirror
        )
        return Page(sheet.paper_use.size, [*items, footer])

    def _back(self, spot: Spot, behind: Transform) -> list[Item]:
        """`behind` takes the front to the paper behind it. Turning the card over undoes its mirroring."""
        turn_over = sideways_mirror(spot.card.size.width)
        return self._face(spot, "back", turn_over.then(behind), turn_over.bounds_of(spot.back_window))

    def _face(self, spot: Spot, side: str, transform: Transform, window: Rect) -> list[Item]:
        card, cell = spot.card, spot.cell
        bleed = cell.bleed if side == "front" else cell.back_bleed
        face = self._faces.front(card, bleed) if side == "front" else self._faces.back(card, bleed)
        if face.items and face not in self._checked:
            self._checked.add(face)
            check_safe_area(self._deck, card, face, self._findings, side)
        (width, height), extra = card.size, 2 * bleed - TOLERANCE
        is_whole = window.width > width + extra and window.height > height + extra
        if is_whole and not self._options.guides:
            return [Placed(face, transform)]
        items: list[Item] = [Placed(face)]
        if not is_whole and not cell.cut.has_straight_cuts and cell.gap < 2 * bleed:
            # The bleed stops halfway to the neighbours, whose boxes may overlap this one's.
            cut = cell.cut if side == "front" else cell.cut.mirrored()
            items = [Group(items, clip=cut.grow(cell.gap / 2))]
        if self._options.guides:
            items += guides(self._deck, card, side)
        return [Group(items, transform, None if is_whole else rectangle(*window))]

    def _single_pages(self, copies: Mapping[Card, int], two_sided: bool) -> Iterator[Page]:
        options = self._options
        bleed = SHOP_BLEED if options.bleed is None else options.bleed
        marks: Marks = "none" if options.marks in (None, "none") else "margin"
        border = bleed + (0 if marks == "none" else _SHOP_MARK_ROOM)
        for done, (card, count) in enumerate(copies.items(), 1):
            size = Size(card.size.width + 2 * border, card.size.height + 2 * border)
            trim = Rect(border, border, *card.size)
            cell = CutCell(CutShape(card.size), 0, bleed, bleed, border)
            block = CardBlock(cell, [card], 1, translation(border, border), Rect(-border, -border, *size))
            (spot,) = block.spots()
            pages = []
            for side in ("front", "back") if two_sided else ("front",):
                is_blank = side == "back" and not card.has_back
                items = [] if is_blank else self._face(spot, side, spot.transform, spot.window)
                pages.append(Page(size, items + block_marks(block, marks), trim, trim.grown(bleed)))
            yield from pages * count
            if self._progress:
                self._progress("Laying out cards", done, len(copies))

    def _check_reach(self, sheets: Sequence[Sheet], like: Size) -> None:
        """Warn if the offset pushes a back to where the printer leaves the paper blank."""
        over = 0.0
        for sheet in sheets:
            size, room = sheet.paper_use.size, sheet.paper_use.printable
            mirror = flip_mirror(size, self._options.flip)
            x, y = self._options.back_offset
            shift = translation(x, y) if is_landscape(size) == is_landscape(like) else translation(-y, x)
            for spot in sheet.spots:
                face = spot.window.within(Rect(0, 0, *spot.card.size))
                box = spot.transform.then(mirror).then(shift).bounds_of(face)
                over = max(over, room.x - box.x, room.y - box.y)
                over = max(over, box.right - room.right, box.bottom - room.bottom)
        if over > 0.05 * MM:
            self._findings.warning(
                "offset-past-margin",
                f"the back offset moves backs {millimetres(over)} mm into the margin",
                hint="If the printer cuts them off, make more room with a larger --margin.",
            )
