"""Pictures of the cards of a snapshot, for patch notes."""

from dataclasses import replace
from typing import NamedTuple

from printkit.analysis.changes.snapshot import CardState, DeckSnapshot, SnapshotSource
from printkit.base.findings import Findings
from printkit.base.units import INCH
from printkit.deck.loading.layers import as_typed
from printkit.deck.model import Card, Deck
from printkit.deck.notation.reader import notation_of
from printkit.layout.art.library import ArtLibrary
from printkit.layout.faces.renderer import FaceRenderer
from printkit.layout.faces.showcase import cut_out
from printkit.outputs.pdf.raster import image_file, rasterize

MOST_PICTURED = 300
_LONGER_SIDE = 620


class CardPicture(NamedTuple):
    jpeg: bytes
    is_remade: bool = False
    """Whether it is a mark's words in the deck's present look, since a mark keeps no pictures."""


class SnapshotPictures:
    def __init__(self, snapshot: DeckSnapshot, present: SnapshotSource | None) -> None:
        self._is_remade = snapshot.source is None
        self._source = snapshot.source or present
        cards = self._source.cards if self._source else {}
        self._by_id = {state.id: card for state, card in cards.items()}
        self._renderer = FaceRenderer(self._source.deck, Findings()) if self._source else None
        self._marked = None
        if self._source and self._renderer and self._is_remade:
            self._marked = MarkedCards(self._source.deck, self._renderer.art)

    def picture(
        self, state: CardState, back: bool = False, successor: CardState | None = None
    ) -> CardPicture | None:
        if self._renderer is None or (self._is_remade and back):
            return None
        now = self._by_id.get(successor.id) if successor else None
        card = self._marked.card(state, now) if self._marked else self._by_id.get(state.id)
        if card is None or (back and not card.has_back):
            return None
        face = cut_out(self._renderer, card, back=back)
        return CardPicture(
            image_file(rasterize(face, _LONGER_SIDE * INCH / max(face.size)), "jpeg"), self._is_remade
        )


class MarkedCards:
    """A mark keeps a card's words and not its picture. This puts them on a card of today's deck."""

    def __init__(self, deck: Deck, art: ArtLibrary) -> None:
        self._deck, self._art = deck, art
        self._by_type = {(card.type, card.is_piece): card for card in reversed([*deck.cards, *deck.pieces])}

    def card(self, state: CardState, now: Card | None, spare: Card | None = None) -> Card | None:
        """`now` is what the card has become. Without it, the model is one of its type, or else `spare`."""
        like = now or self._by_type.get((state.type, state.is_piece), spare)
        if like is None:
            return None
        fields = {key.removeprefix("fields."): as_typed(value) for key, value in state.fields.items()}
        card = replace(
            like,
            id=like.id if now else state.id,
            name=state.name,
            type=state.type,
            image=state.image,
            text=as_typed(state.text),
            flavor=as_typed(state.flavor),
            fields=fields,
            number=like.number if now else "",
            reminders=False,
            original=None,
        )
        if notation := notation_of(self._deck):
            notation.apply(card)
        # Words that have not changed keep their bold, icons and references.
        card.text, card.flavor = (
            new if new == old else old for old, new in ((card.text, like.text), (card.flavor, like.flavor))
        )
        card.fields = {k: like.fields[k] if like.fields.get(k) == v else v for k, v in card.fields.items()}
        if now and not card.image:
            card.image = self._art.for_card(now)
        return card
