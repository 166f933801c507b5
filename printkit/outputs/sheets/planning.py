"""Decides which copy goes where on which sheet."""

from collections.abc import Hashable, Iterator, Mapping, Sequence

from printkit.base.findings import Findings
from printkit.base.limits import MAX_COPIES, over_limit
from printkit.base.units import MM, Size, millimetres
from printkit.deck.model import Card
from printkit.layout.art.cut_outlines import cut_of
from printkit.layout.text.typesetter import Typesetter
from printkit.outputs.sheets.back_edges import BackEdges
from printkit.outputs.sheets.blocks import CardBlock, CutCell, Sheet, Spot
from printkit.outputs.sheets.marks import HAIRLINE, MARK_ROOM, block_marks
from printkit.outputs.sheets.misfit import misfit
from printkit.outputs.sheets.options import BACK_BLEED, FaceSource, SheetOptions
from printkit.outputs.sheets.packing import Batch, SheetGrid, best_grid, pack
from printkit.outputs.sheets.paper_use import PaperUse, paper_uses
from printkit.outputs.sheets.tiles import tile_sheets
from printkit.scene.items import Item

_ROOM_FOR_SCISSORS = 2 * MM
_FOLD_NOTE = "fold at the blue dashes"


class Planner:
    def __init__(
        self, options: SheetOptions, faces: FaceSource, typesetter: Typesetter, findings: Findings
    ) -> None:
        self._options, self._faces, self._typesetter, self._findings = options, faces, typesetter, findings
        self._paper_uses = paper_uses(options.paper, options.margin)
        self._marks = options.marks or "margin"
        self._edges = BackEdges()
        self._tile_count = 0
        self._geometry: dict[Hashable, tuple[list[Spot], list[Item]]] = {}

    def sheets(self, copies: Mapping[Card, int]) -> list[Sheet]:
        batches: list[Batch] = []
        tiles: list[Sheet] = []
        for cards in self._of_a_kind(copies):
            first = cards[0]
            cells = self._cells(first)
            grid = best_grid(cells, self._paper_uses)
            if not grid.capacity and first.is_piece and grid.cell.hinge:
                self._warn_of_unfolded(cards)
                cells = [grid.cell._replace(hinge=None)]
                grid = best_grid(cells, self._paper_uses)
            if grid.capacity:
                batches += self._batches(grid, cards)
            elif first.is_piece and (tiled := self._tiles(cards, grid.cell)):
                tiles += tiled
            else:
                self._findings.problem(misfit(first, cells, self._options), card=first.label)
        return [self._sheet(paper_use, blocks) for paper_use, blocks in pack(batches)] + tiles

    def _sheet(self, paper_use: PaperUse, blocks: Sequence[CardBlock]) -> Sheet:
        spots: list[Spot] = []
        marks: list[Item] = []
        for block in blocks:
            # Full sheets differ only in their cards.
            shape = (block.cell, len(block.cards), block.columns, block.transform, block.reach)
            if shape not in self._geometry:
                self._geometry[shape] = block.spots(), block_marks(block, self._marks)
            places, own_marks = self._geometry[shape]
            spots += [Spot(card, *place[1:]) for card, place in zip(block.cards, places, strict=True)]
            marks += own_marks
        has_fold_marks = self._marks != "none" and any(block.cell.hinge for block in blocks)
        return Sheet(
            paper_use, spots, marks, self._typesetter.wording(_FOLD_NOTE) if has_fold_marks else "", marks
        )

    def _of_a_kind(self, copies: Mapping[Card, int]) -> list[list[Card]]:
        """One entry for each copy, sorted into those that can share a grid."""
        kinds: dict[Hashable, list[Card]] = {}
        for card, count in copies.items():
            if count:
                size = Size(round(card.size.width, 6), round(card.size.height, 6))
                kind = (size, card.shape, card.corner_radius, card.is_piece, self._prints_back(card))
                kinds.setdefault(kind, []).extend([card] * count)
        return list(kinds.values())

    def _prints_back(self, card: Card) -> bool:
        return self._options.layout != "grid" and card.has_back

    def _cells(self, card: Card) -> list[CutCell]:
        """The cells that could hold the card, at their closest spacing."""
        options, cut = self._options, cut_of(card)
        is_shaped = not cut.has_straight_cuts
        bleed = back_bleed = options.bleed or 0.0
        if options.layout == "duplex" and options.bleed is None and card.has_back:
            back_bleed = BACK_BLEED
        gap = options.gap
        if gap is None:
            gap = max(_ROOM_FOR_SCISSORS, 2 * back_bleed) if is_shaped else 2 * bleed
        border = bleed + (0 if self._marks == "none" else MARK_ROOM)
        if self._marks in ("crosses", "lines") or (is_shaped and self._marks != "none"):
            gap, bleed = max(gap, HAIRLINE), max(bleed, HAIRLINE / 2)
            back_bleed = max(back_bleed, bleed)
        cell = CutCell(cut, gap, bleed, back_bleed, border)
        if options.layout == "fold" and card.has_back:
            return [cell._replace(hinge="bottom"), cell._replace(hinge="right")]
        if cut.tessellates:
            return [cell, cell._replace(stagger="indented"), cell._replace(stagger="shifted")]
        return [cell]

    def _batches(self, close: SheetGrid, cards: Sequence[Card]) -> Iterator[Batch]:
        """A sheet at a time. Where backs would show each other's colour, that sheet gets gaps."""
        cell = close.cell
        apart = best_grid([cell._replace(gap=max(cell.gap, 2 * cell.back_bleed))], self._paper_uses)
        backs_may_clash = (
            self._options.layout == "duplex" and cards[0].has_back and cell.gap < 2 * cell.back_bleed
        )
        start = 0
        while start < len(cards):
            grid, batch = close, cards[start : start + close.capacity]
            backs = (self._faces.back(card, cell.back_bleed) for card in batch)
            if backs_may_clash and len(batch) > 1 and not self._edges.match(backs):
                if self._options.gap is None:
                    grid, batch = apart, batch[: apart.capacity]
                    self._findings.notice(
                        "gap-opened",
                        f"backs of {cell.card_size} that share no plain edge colour stand "
                        f"{millimetres(apart.cell.gap)} mm apart, {apart.capacity} to a sheet",
                    )
                elif cell.gap < BACK_BLEED:
                    self._findings.warning(
                        "backs-touch",
                        f"with a gap of {millimetres(self._options.gap)} mm, "
                        "a back that drifts will show its neighbour's edge",
                        cards[0].where("back"),
                        "Leave the gap unset, or give all backs one plain colour at their edges.",
                    )
            yield Batch(grid, batch)
            start += len(batch)

    def _tiles(self, pieces: Sequence[Card], cell: CutCell) -> list[Sheet]:
        self._tile_count += len(pieces) * len(
            tile_sheets(pieces[0], cell, self._paper_uses, self._typesetter)
        )
        if self._tile_count > MAX_COPIES:
            what = f"pieces larger than the paper would take {self._tile_count:,} sheets"
            hint = "Lower their counts or their sizes."
            raise over_limit(what, f"{MAX_COPIES:,} sheets", hint, pieces[0].where("size"))
        tiled = {
            piece: tile_sheets(piece, cell, self._paper_uses, self._typesetter)
            for piece in dict.fromkeys(pieces)
        }
        return [sheet for piece in pieces for sheet in tiled[piece]]

    def _warn_of_unfolded(self, pieces: Sequence[Card]) -> None:
        for piece in dict.fromkeys(pieces):
            self._findings.warning(
                "back-left-out",
                f"a piece of {piece.size} is too large to fold, so only its front is printed",
                piece.where("size"),
                "Print it with --parts pieces --layout duplex, or on larger paper.",
                piece.label,
            )
