"""A deck's printable documents, as pages."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from printkit.base.findings import Findings, Progress
from printkit.base.names import listed
from printkit.deck.model import Card, Deck
from printkit.deck.settings import BoxSettings
from printkit.jobs.printing.late_fronts import LateFronts
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.pdf.about import PdfMetadata
from printkit.outputs.sheets.impose import Imposer
from printkit.outputs.sheets.options import SHOP_BLEED, Flip, SheetOptions
from printkit.outputs.sheets.turning import aligned, is_landscape
from printkit.scene.items import Page


@dataclass(frozen=True)
class Document:
    name: str
    """What follows the deck's slug in the file's name, such as 'cards'."""
    pages: list[Page]
    duplex: Flip | None = None
    cards: int = 0
    pieces: int = 0
    late_fronts: LateFronts | None = None
    """If there are any, the pages hold only stand-ins for the fronts."""

    def split(self, reverse_backs: bool) -> list["Document"]:
        """Fronts and backs apart, for a printer that prints one side only."""
        backs = self.pages[1::2]
        return [
            replace(self, name=f"{self.name}-fronts", pages=self.pages[0::2], duplex=None),
            replace(
                self,
                name=f"{self.name}-backs",
                pages=backs[:: -1 if reverse_backs else 1],
                duplex=None,
                late_fronts=None,
            ),
        ]

    def about(self, deck: Deck) -> PdfMetadata:
        sheet = f" (sheet {deck.sheet})" if deck.sheet else ""
        return PdfMetadata(
            f"{deck.name}: {self.name.replace('-', ', ')}{sheet}", deck.designer, self.duplex, deck.language
        )


def with_print_table(options: SheetOptions, deck: Deck, margin: float | None = None) -> SheetOptions:
    """`options`, with what they leave open taken from the deck's [print] table."""
    table = deck.print
    return replace(
        options,
        bleed=table.bleed if options.bleed is None else options.bleed,
        gap=table.gap if options.gap is None else options.gap,
        margin=next(given for given in (margin, table.margin, options.margin) if given is not None),
        marks=options.marks or table.marks,
        back_marks=options.back_marks or table.back_marks,
    )


class Press:
    """Makes the documents of one deck. Errors go to the findings."""

    def __init__(
        self,
        deck: Deck,
        options: SheetOptions,
        renderer: FaceRenderer,
        findings: Findings,
        progress: Progress | None = None,
    ) -> None:
        self._deck, self._options, self._renderer, self._findings = deck, options, renderer, findings
        self._progress = progress

    def sheets(self, name: str, copies: Mapping[Card, int], *, late: bool = False) -> Document:
        """If `late`, the fronts are drawn, and their faults found, only as the PDF is written."""
        renderer = self._renderer
        fronts = LateFronts(renderer) if late else None
        imposer = Imposer(
            self._deck, self._options, fronts or renderer, renderer.typesetter, self._findings, self._progress
        )
        pages, two_sided = imposer.impose(copies)
        two_sided_pieces = [card.label for card in copies if card.is_piece and card.has_back]
        if self._options.layout == "grid" and two_sided_pieces:
            message = f"the grid layout prints no backs, so not those of {listed(two_sided_pieces)}"
            self._findings.notice("back-left-out", message, hint="Use --layout duplex or --layout fold.")
        pieces = sum(count for card, count in copies.items() if card.is_piece)
        flip = self._options.flip
        if self._options.layout == "single" and pages:
            flip = "short" if is_landscape(pages[0].size) else "long"
        return Document(
            name, pages, flip if two_sided else None, sum(copies.values()) - pieces, pieces, fronts
        )

    def box(self, flags: BoxSettings) -> list[Document]:
        from printkit.outputs.tuck_box.sheets import box_pages

        deck, table = self._deck, self._deck.box
        if not any(card.count for card in deck.cards):
            return []
        # A stack that the deck's author measured says nothing of other stock, or of sleeves.
        stack = flags.stack or (None if flags.stock or flags.sleeved > table.sleeved else table.stack)
        settings = replace(
            table, stock=flags.stock or table.stock, sleeved=flags.sleeved or table.sleeved, stack=stack
        )
        pages = box_pages(deck, settings, self._options, self._renderer, self._findings)
        return [Document("box", pages)] if pages else []

    def rulebook(self) -> list[Document]:
        from printkit.layout.rulebook.book_format import BookFormat
        from printkit.layout.rulebook.printed_book import printed_book

        deck, options = self._deck.alone or self._deck, self._options
        form = BookFormat.of(deck, options.paper, options.rules_size, options.rules_fold)
        bleed = (
            (SHOP_BLEED if options.bleed is None else options.bleed) if options.layout == "single" else None
        )
        made = printed_book(deck, self._renderer, form, options.paper, options.flip, bleed, self._findings)
        if made is None:
            return []
        rules = Document("rules", made.pages)
        if made.is_for_a_press:
            return [
                rules,
                Document(made.name, made.sheets, "short" if is_landscape(made.sheets[0].size) else "long"),
            ]
        if not made.sheets:
            return [rules]
        sheets = aligned(made.sheets, options.measured_on or made.sheets[0].size, options.back_offset)
        return [rules, Document(made.name, sheets, options.flip)]
