"""The documents of one language of a release: each part, on each paper, in colour and in low ink."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from printkit.base.findings import Findings
from printkit.base.units import PAPERS
from printkit.deck.model import Deck
from printkit.deck.settings import BoxSettings
from printkit.jobs.printing.documents import Document, Press, with_print_table
from printkit.jobs.printing.selection import all_copies
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.sheets.ink_saver import InkSaver
from printkit.outputs.sheets.options import Layout, SheetOptions, paper_name


class PaperVariant(NamedTuple):
    paper: str
    low_ink: bool

    @property
    def folder(self) -> str:
        return paper_name(PAPERS[self.paper]) + "-low-ink" * self.low_ink


class ReleaseFile(NamedTuple):
    variant: PaperVariant | None
    """None for the rules to read on screen, which suit any paper."""
    document: Document

    def path(self, stem: str) -> str:
        if self.variant is None:
            return f"{stem}-{self.document.name}.pdf"
        return f"{self.variant.folder}/{stem}-{self.variant.folder.lower()}-{self.document.name}.pdf"


class Edition:
    """One language. Its faces are drawn once for all papers."""

    def __init__(self, deck: Deck, findings: Findings) -> None:
        self.deck, self._findings, self._settings = deck, findings, deck.release
        inks = (False, True) if deck.release.low_ink else (False,)
        self.renderers = [FaceRenderer(deck, findings, stamp=deck.print.stamp, ink_saver=ink) for ink in inks]

    @property
    def variants(self) -> list[PaperVariant]:
        papers = dict.fromkeys(self._settings.papers)
        return [PaperVariant(paper, bool(ink)) for paper in papers for ink in range(len(self.renderers))]

    def entries(self, variant: PaperVariant) -> Iterator[ReleaseFile]:
        saver = InkSaver()
        for document in self._documents(variant):
            if document.name == "rules":
                if variant == self.variants[0]:
                    yield ReleaseFile(None, document)
            elif document.pages:
                pages = list(map(saver.page, document.pages)) if variant.low_ink else document.pages
                yield ReleaseFile(variant, replace(document, pages=pages))

    def _documents(self, variant: PaperVariant) -> Iterator[Document]:
        deck, parts = self.deck, self._settings.parts
        cards, pieces = all_copies(deck.cards), all_copies(deck.pieces)
        has_backs = "backs" in parts and any(card.has_back for card in cards)
        backs = self._settings.backs if has_backs else None
        if cards and "cards" in parts and backs != "separate":
            yield self._press(variant).sheets("cards", cards)
        if backs == "separate":
            sides = self._press(variant, "duplex").sheets("cards", cards).split(reverse_backs=False)
            yield from (
                replace(side, name=name) for side, name in zip(sides, ("cards", "backs"), strict=True)
            )
        elif backs:
            name = "cards-with-backs" + "-to-fold" * (backs == "fold")
            yield self._press(variant, backs).sheets(name, cards)
        if pieces and "pieces" in parts:
            is_two_sided = any(piece.has_back for piece in pieces)
            layout: Layout = "grid" if not is_two_sided else "fold" if backs == "fold" else "duplex"
            yield self._press(variant, layout).sheets("pieces", pieces)
        if deck.rules and "rules" in parts:
            yield from self._press(variant).rulebook()
        if "box" in parts:
            yield from self._box(variant)

    def _box(self, variant: PaperVariant) -> list[Document]:
        """A game can be played without one, so a box that is too large stops nothing."""
        documents = self._press(variant).box(BoxSettings())
        for finding in [finding for finding in self._findings if finding.code == "box-too-large"]:
            self._findings.discard([finding])
            hint = "To silence this, leave the box out of parts under [release]."
            self._findings.warning("box-left-out", f"{finding.message}, so it is left out", hint=hint)
        return documents

    def _press(self, variant: PaperVariant, layout: Layout = "grid") -> Press:
        options = with_print_table(SheetOptions(paper=PAPERS[variant.paper], layout=layout), self.deck)
        return Press(self.deck, options, self.renderers[variant.low_ink], self._findings)
