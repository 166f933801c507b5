"""The fronts and backs of a deck's cards, each distinct one drawn once."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from printkit.base.bundled.resources import BACK_TEMPLATES
from printkit.base.colors import WHITE, parse_color
from printkit.base.findings import Findings, Problem
from printkit.base.richtext import RichText, Span
from printkit.base.units import MM
from printkit.deck.looks import default_back
from printkit.deck.model import NO_BACK, Card, Deck
from printkit.layout.art.cut_outlines import check_cut, cut_of
from printkit.layout.art.library import ICON_PREFIX, ArtLibrary
from printkit.layout.boxes.boxes import LaidOutBox
from printkit.layout.boxes.reader import BoxReader
from printkit.layout.faces.contents import Contents, overlong_value
from printkit.layout.faces.covered_text import CoveredTextFinder
from printkit.layout.faces.painter import Painter
from printkit.layout.templates.budget import too_large
from printkit.layout.templates.scope import Scopes
from printkit.layout.templates.templates import SUFFIX, Templates
from printkit.layout.text.style import TextStyle
from printkit.layout.text.typesetter import Typesetter
from printkit.scene.geometry import Rect, rectangle
from printkit.scene.items import Drawing, Group, Item, Placed, Shape

_STAMP = TextStyle(font="sans", size=4.5, bold=True, leading=1.1, color=parse_color("#333"), align="center")


class Face(NamedTuple):
    drawing: Drawing
    boxes: list[LaidOutBox]


_FacesByBoxes = dict[tuple[object, ...], Face]


class FaceSettings(NamedTuple):
    """All that decides how a deck's faces look. From it another process can make the same renderer."""

    deck: Deck
    stamp: str | None = None
    ink_saver: bool = False

    def renderer(self, findings: Findings) -> "FaceRenderer":
        return FaceRenderer(self.deck, findings, stamp=self.stamp, ink_saver=self.ink_saver)


class FaceRenderer:
    """A face that cannot be drawn comes out blank, with an error in `findings`."""

    def __init__(
        self, deck: Deck, findings: Findings, *, stamp: str | None = None, ink_saver: bool = False
    ) -> None:
        self.settings = FaceSettings(deck, stamp, ink_saver)
        self._deck, self.findings, self._stamp = deck, findings, stamp
        self.art = ArtLibrary(deck, findings)
        self.typesetter = Typesetter(deck, findings, self.art)
        self._templates = Templates(deck.root, findings, deck.translation)
        self._reader = BoxReader(self._templates.source_spans, self.typesetter.families.names)
        self._covered = CoveredTextFinder()
        self._scopes = Scopes(deck, ink_saver)
        self._base_scopes = {base.path: Scopes(base, ink_saver) for base in deck.bases}
        self._first = deck.bases[-1] if deck.base else deck
        """The deck that gives the backs: for an expansion, the base of them all."""
        self._default_back = default_back(deck)
        self._by_card: dict[tuple[Card, str, float], Face] = {}
        self._by_boxes: _FacesByBoxes = {}
        self._reported: set[object] = set()
        self._runaways: set[str] = set()
        self._failed: set[Drawing] = set()
        self._panels: dict[Card, Mapping[str, object]] = {}

    @property
    def files(self) -> list[Path]:
        """The templates, fonts and pictures that were read."""
        return [*self._templates.files, *self.typesetter.families.files, *self.art.files]

    @property
    def side_effects(self) -> tuple[int, ...]:
        """Changes whenever drawing leaves something to report or to remember."""
        return self.findings.told, self.art.lookups, len(self._templates.files), len(self._failed)

    def front(self, card: Card, bleed: float = 0.0) -> Drawing:
        return self._kept(card, "template", bleed).drawing

    def back(self, card: Card, bleed: float = 0.0) -> Drawing:
        return self._kept(card, "back", bleed).drawing

    def draw_front(self, card: Card, bleed: float = 0.0) -> Drawing:
        """The front, drawn anew and not kept."""
        return self._face(card, "template", bleed, {}).drawing

    def panel(self, panel: Card, names: Mapping[str, object], bleed: float = 0.0) -> Drawing:
        """A face that is no card of the deck, such as a side of its box. Its template also sees `names`."""
        self._panels[panel] = names
        return self.front(panel, bleed)

    def boxes(self, card: Card, *, back: bool = False) -> list[LaidOutBox]:
        """The boxes of one side, from the lowest to the topmost, each with its span in the template."""
        return self._kept(card, "back" if back else "template", 0.0).boxes

    def parts(self, card: Card) -> dict[str, Rect]:
        """The boxes of the front that have a `part`."""
        parts: dict[str, Rect] = {}
        for box in self.boxes(card):
            if box.spec.part:
                parts.setdefault(box.spec.part, box.bounds)
        return parts

    def run_templates(self) -> None:
        """Have every face written and none drawn, which shows a translation the templates' words."""
        for card in (*self._deck.cards, *self._deck.pieces):
            for key in ("template", "back") if card.has_back else ("template",):
                template, picture = self._template(card, key)
                try:
                    if template not in self._runaways:
                        self._templates.render(template, self._scope(card, key, template, picture))
                except Problem as problem:
                    self._report(problem, card, key, template)

    def has_failed(self, face: Drawing) -> bool:
        return face in self._failed

    def finish(self) -> None:
        """Add the findings that are reported once for the whole deck."""
        self.art.finish()

    def _kept(self, card: Card, key: str, bleed: float) -> Face:
        face = self._by_card.get((card, key, bleed))
        if face is None:
            face = self._by_card[card, key, bleed] = self._face(card, key, bleed, self._by_boxes)
        return face

    def _face(self, card: Card, key: str, bleed: float, alike: _FacesByBoxes) -> Face:
        if key == "back" and card.back == NO_BACK:
            return alike.setdefault((card.size, bleed), Face(Drawing(card.size, (), bleed), []))
        if (card.shape, card.size) not in self._reported:
            self._reported.add((card.shape, card.size))
            check_cut(card, self.findings)
        template, picture = self._template(card, key)
        face = None
        try:
            if template not in self._runaways:
                face = self._draw(card, key, template, picture, bleed, alike)
        except Problem as problem:
            self._report(problem, card, key, template)
        if face is None:
            face = Face(Drawing(card.size, (), bleed), [])
            self._failed.add(face.drawing)
        return face

    def _template(self, card: Card, key: str) -> tuple[str, str]:
        """The template for a side, and the picture that it is given."""
        if key == "template":
            return card.template or ("piece" if card.is_piece else "classic"), self.art.for_card(card)
        if card.back.endswith(SUFFIX) or card.back in BACK_TEMPLATES:
            return card.back, self.art.for_card(card)
        if card.back in ("", "back") or card.back.startswith(ICON_PREFIX):
            emblem = card.back if card.back.startswith(ICON_PREFIX) else ""
            return "back" if card.back == "back" else self._default_back, emblem
        return "image", card.back

    def _scope(self, card: Card, key: str, template: str, picture: str) -> dict[str, object]:
        is_default_back = key == "back" and template == self._default_back
        styled_by = self._deck.template if is_default_back or card in self._panels else template
        scope = self._scopes.of(card, picture, styled_by, back=key == "back")
        scope.update(self._panels.get(card, ()))
        if self._base_scopes and card not in self._panels:
            # Backs must not show which set a card is from, and a base's card stays as its base prints it.
            path = self._first.path if key == "back" else card.card_set and card.card_set.path
            if scopes := self._base_scopes.get(path or self._deck.path):
                theirs = scopes.of(card, picture, self._first.template)
                scope |= {name: theirs[name] for name in (("deck", "look") if is_default_back else ("deck",))}
                scope["color"] = theirs["color"] if key == "back" and not card.type else scope["color"]
        return scope

    def _draw(
        self, card: Card, key: str, template: str, picture: str, bleed: float, alike: _FacesByBoxes
    ) -> Face | None:
        scope = self._scope(card, key, template, picture)
        try:
            boxes, place = self._templates.render(template, scope)
        finally:
            misspelt = self._templates.mistakes(scope)
            for problem in misspelt:
                self._report(problem, card, key, template)
        stamp = self._stamp if key == "template" and not card.is_piece else None
        cut = cut_of(card).mirrored() if key == "back" else cut_of(card)
        is_added = (
            self._deck.base and card.set_mark and card.card_set and card.card_set.path != self._first.path
        )
        if is_added and key == "template" and not (card.is_piece or self._templates.set_mark_was_named):
            stamp = RichText([*card.set_mark.spans, Span(f" {stamp}" if stamp else "")])
        digest = hashlib.blake2b(boxes.encode("utf-8", "replace"), digest_size=16).digest()
        own = (card.focus, card.image_bleed) if picture and picture != card.back else None
        identity = digest, cut, bleed, stamp, own if own != (None, None) else None
        face = alike.get(identity)
        if face is None:
            told = self.findings.told
            root = self._reader.read(boxes, place)
            for fault, problem in self._reader.mistakes.items():
                self._report(problem, card, key, template, fault)
            if misspelt or self._reader.mistakes:
                return None
            art_bleed = self._deck.print.art_bleed
            painter = Painter(Contents(card, picture, art_bleed, self.typesetter, self.art, self.findings))
            items = painter.paint(root, card.size, bleed)
            if root.node.is_layered and (hidden := self._covered.hidden_text(items)):
                message = f"'{hidden.plain.strip()}' is partly hidden by something drawn over it"
                hint = 'Later boxes cover earlier ones. Leave room, or put its box in front (front="true").'
                self.findings.warning("text-covered", message, card.where(), hint, card.label)
            if self.findings.told != told:
                self._reader.forget_boxes()  # The next card with this box must get the finding too.
            if not cut.has_straight_cuts:
                items = [Group(items, clip=cut.grow(bleed))]
            if stamp:
                items += self._stamped(stamp, card)
            face = alike[identity] = Face(Drawing(card.size, items, bleed), painter.boxes)
        return None if misspelt else face

    def _stamped(self, stamp: str, card: Card) -> list[Item]:
        """A small label in the bottom margin, where templates keep no text."""
        width, height = card.size
        label = self.typesetter.paragraph(
            stamp.spans if isinstance(stamp, RichText) else [Span(stamp)],
            _STAMP,
            width - 4 * MM,
            self._deck.origin / "print",
        )
        top, cut = height - label.height - 0.7 * MM, cut_of(card)
        # On a shape that narrows to its foot, the label rises until it is inside the cut.
        while (
            top > height / 2
            and cut.clearance(Rect((width - label.width) / 2, top, label.width, label.height)) < 0
        ):
            top -= 1 * MM
        ground = rectangle((width - label.width) / 2 - 2, top, label.width + 4, label.height, 1.5)
        return [Placed(Drawing(card.size, [Shape(ground, WHITE), *label.draw(2 * MM, top)], role="art"))]

    def _report(self, problem: Problem, card: Card, key: str, template: str, fault: object = None) -> None:
        """A template's fault is reported for the first card that meets it."""
        if problem.message == too_large().message:
            problem = overlong_value(card) or problem
        if problem.code == "limit":
            self._runaways.add(template)
        fault = fault or (problem.message, problem.position)
        if fault not in self._reported:
            self._reported.add(fault)
            where = None if problem.position.file and problem.code != "missing-file" else card.origin_of(key)
            self.findings.problem(problem, where, card.label)
