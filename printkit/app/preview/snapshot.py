"""A deck as it stood at one moment, with its faces drawn when they are asked for."""

import threading
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from printkit.analysis.changes.fingerprints import Fingerprints
from printkit.analysis.changes.inputs import digest
from printkit.app.preview.typed import TypedValues
from printkit.base.findings import Finding, Findings, errors_in
from printkit.base.units import MM
from printkit.deck.looks import with_template
from printkit.deck.model import Card, Deck
from printkit.documents.toml_places import TomlPlaces
from printkit.documents.toml_syntax import toml_data
from printkit.jobs.editing.following import sign_of
from printkit.jobs.translating.editor import load_edition
from printkit.layout.boxes.boxes import LaidOutBox
from printkit.layout.faces.renderer import FaceRenderer
from printkit.layout.rulebook.reading.parse import parse_rules
from printkit.outputs.sheets.safe_area import guides
from printkit.scene.items import Drawing

_BLEED_SHOWN = 3 * MM
_SPOILING = ("template-error", "missing-template", "missing-font", "bad-font", "limit")


class Snapshot:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.every_card = [*deck.cards, *deck.pieces]
        self.cards: dict[str, Card] = {}
        """By the keys that the studio gave them, which stay with a card whatever happens to its name."""
        self.keys: dict[Card, str] = {}
        self._fingerprints = Fingerprints()
        self._drawing = threading.RLock()
        self._in_looks: dict[str, Snapshot] = {}
        self._in_languages: dict[str, Snapshot] = {}

    @cached_property
    def text(self) -> str:
        """The deck file's, if there is one."""
        locator = self.deck.origin.locator
        return locator.text if isinstance(locator, TomlPlaces) else ""

    @cached_property
    def data(self) -> dict[str, Any]:
        return toml_data(self.text)

    @cached_property
    def typed(self) -> TypedValues:
        return TypedValues(self.deck, self.data)

    @cached_property
    def stamp(self) -> str:
        """Changes when the deck file does."""
        return digest(self.text) if self.text else ""

    @cached_property
    def signs(self) -> dict[Card, str]:
        return {card: sign_of(card) for card in self.every_card}

    @cached_property
    def by_handle(self) -> dict[str, Card]:
        return {handle(card): card for card in self.every_card}

    @cached_property
    def renderer(self) -> FaceRenderer:
        return FaceRenderer(self.deck, Findings(), stamp=self.deck.print.stamp)

    @property
    def files(self) -> list[Path]:
        with self._drawing:
            return [*self.deck.files, *self.renderer.files]

    @cached_property
    def faults(self) -> list[Finding]:
        """What stops a build: the deck's errors, the rulebook's, and a template that draws nothing."""
        findings = Findings(self.deck.findings)
        parse_rules(self.deck, findings)
        for side in ("template", "back"):
            for card in {(getattr(c, side), c.is_piece): c for c in reversed(self.every_card)}.values():
                self.face(card, side == "back")
        findings.extend(finding for finding in self.renderer.findings if finding.code in _SPOILING)
        return errors_in(findings)

    def face(self, card: Card, back: bool = False, with_guides: bool = False) -> tuple[str, Drawing] | None:
        """A face and a key that changes when its looks do; None if its template failed."""
        with self._drawing:
            side = self.renderer.back if back and card.has_back else self.renderer.front
            face = side(card, _BLEED_SHOWN if with_guides else 0)
            if self.renderer.has_failed(face):
                return None
            if with_guides:
                face = Drawing(face.size, [*face.items, *guides(self.deck, card)], face.bleed)
            return self._fingerprints.of(face), face

    def boxes(self, card: Card, back: bool) -> list[LaidOutBox]:
        with self._drawing:
            return self.renderer.boxes(card, back=back)

    def art_of(self, card: Card) -> tuple[str, float | None]:
        """The card's picture, and its width over its height."""
        with self._drawing:
            source = self.renderer.art.for_card(card)
            return source, self.renderer.art.aspect(source) if source else None

    def findings_of(self, card: Card) -> Iterable[Finding]:
        return (f for f in (*self.deck.findings, *self.renderer.findings) if f.card == card.label)

    def in_look(self, template: str) -> "Snapshot":
        """The same cards, all in one template."""
        with self._drawing:
            if template not in self._in_looks:
                other = self._in_looks[template] = Snapshot(with_template(self.deck, template))
                other.cards = dict(
                    zip(map(self.keys.__getitem__, self.every_card), other.every_card, strict=True)
                )
            return self._in_looks[template]

    def in_language(self, language: str) -> "Snapshot":
        with self._drawing:
            if language not in self._in_languages:
                other = self._in_languages[language] = Snapshot(load_edition(self.deck, language))
                named = ((key, other.by_handle.get(handle(card))) for key, card in self.cards.items())
                other.cards = {key: card for key, card in named if card}
            return self._in_languages[language]


def handle(card: Card) -> str:
    """Tells a piece from a card of the same id."""
    return f"piece:{card.id}" if card.is_piece else card.id
