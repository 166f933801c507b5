"""A deck as it stood at one save."""

import threading
from collections.abc import Iterable
from pathlib import Path

from printkit.analysis.changes.fingerprints import Fingerprints
from printkit.analysis.changes.inputs import digest
from printkit.base.findings import Finding, Findings, errors_in
from printkit.base.sources import ReadOptions
from printkit.base.textfile import TextFile, read_text
from printkit.base.units import MM
from printkit.deck.loading.load import read_deck
from printkit.deck.loading.locate import is_deck_file
from printkit.deck.model import Card
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.sheets.safe_area import guides
from printkit.scene.items import Drawing

_BLEED_SHOWN = 3 * MM


class Snapshot:
    """Raises PrintkitError if nothing can be read. Faces are drawn only when they are asked for."""

    def __init__(self, path: Path, options: ReadOptions, file: TextFile | None = None) -> None:
        about_the_file = Findings()
        self.options = options
        self.file = file or (read_text(path, about_the_file) if is_deck_file(path) else None)
        self.stamp = digest(self.file.text) if self.file else ""
        """Changes when the deck file does."""
        self.deck = read_deck(path, options, text=self.file.text if self.file else None)
        self.deck.findings.extend(about_the_file)
        self.cards = {handle(card): card for card in (*self.deck.cards, *self.deck.pieces)}
        self.renderer = FaceRenderer(self.deck, Findings(), stamp=self.deck.print.stamp)
        self._fingerprints = Fingerprints()
        self._drawing = threading.Lock()

    @property
    def files(self) -> list[Path]:
        with self._drawing:
            return [*self.deck.files, *self.renderer.files]

    def faults(self) -> list[Finding]:
        """The errors that spoil the whole deck: its own, and those of a template that draws nothing."""
        errors = errors_in(self.deck.findings)
        if not errors:
            for side in ("template", "back"):
                for card in {
                    (getattr(c, side), c.is_piece): c for c in reversed(self.cards.values())
                }.values():
                    self.face(card, side == "back", False)
            spoiling = ("template-error", "missing-template", "missing-font", "bad-font", "limit")
            errors = [finding for finding in self.renderer.findings if finding.code in spoiling]
        return errors

    def face(self, card: Card, back: bool, with_guides: bool) -> tuple[str, Drawing] | None:
        """A face and a key that changes when its looks do; None if its template failed."""
        with self._drawing:
            side = self.renderer.back if back and card.has_back else self.renderer.front
            face = side(card, _BLEED_SHOWN if with_guides else 0)
            if self.renderer.has_failed(face):
                return None
            if with_guides:
                face = Drawing(face.size, [*face.items, *guides(self.deck, card)], face.bleed)
            return self._fingerprints.of(face), face

    def findings_of(self, card: Card) -> Iterable[Finding]:
        return (f for f in (*self.deck.findings, *self.renderer.findings) if f.card == card.label)


def handle(card: Card) -> str:
    """Tells a piece from a card of the same id."""
    return f"piece:{card.id}" if card.is_piece else card.id
