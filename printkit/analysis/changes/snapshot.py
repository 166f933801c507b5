"""A deck at one moment: what each card says, and fingerprints of how it prints."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from printkit.analysis.changes.fingerprints import Fingerprints
from printkit.analysis.changes.inputs import BOOKKEEPING, Inputs, printkit_fingerprint
from printkit.analysis.changes.rulebook import RuleParagraph, paragraphs_of
from printkit.base.findings import Findings, errors_in
from printkit.base.names import counted
from printkit.base.version import VERSION
from printkit.deck.markup import printed
from printkit.deck.model import DRAW_PILE, Card, Deck, key_of_field
from printkit.deck.records import own_fields
from printkit.layout.art.cut_outlines import cut_of
from printkit.layout.faces.renderer import FaceRenderer

_LABEL_WORDS = 40


@dataclass(frozen=True, eq=False, kw_only=True)
class CardState:
    """One card of a snapshot. Marks store these fields by name, so they may be added to but not renamed."""

    id: str
    name: str = ""
    id_is_typed: bool = False
    is_piece: bool = False
    type: str = ""
    count: int = 1
    text: str = ""
    flavor: str = ""
    image: str = ""
    size: str = ""
    pile: str = DRAW_PILE
    fields: dict[str, Any] = field(default_factory=dict)
    values: dict[str, str] = field(default_factory=dict)
    """The deck's values that the card prints."""
    front: str = ""
    back: str = ""
    """Fingerprints of the drawings, which only the same printkit can compare."""
    front_look: str = ""
    back_look: str = ""
    """Fingerprints of the templates, pictures and settings, which any printkit can compare."""
    unprinted: list[str] = field(default_factory=lambda: sorted(BOOKKEEPING))
    """The keys and fields that the front cannot print."""
    on_back: list[str] = field(default_factory=list)
    """Those that the back can print."""


class SnapshotSource(NamedTuple):
    """The deck that a snapshot was just taken from."""

    deck: Deck
    inputs: Inputs
    cards: Mapping[CardState, Card]


@dataclass(frozen=True)
class DeckSnapshot:
    name: str
    cards: Sequence[CardState]
    """The cards, then the pieces."""
    version: str = VERSION
    """Of the printkit that drew the faces."""
    colors: Mapping[str, str] = field(default_factory=dict)
    """Of the types that have no colour of the designer's."""
    drawn_by: str = ""
    """A fingerprint of the printkit that drew the faces."""
    inputs: str = ""
    """A fingerprint of all the deck's files. It is empty in the marks of printkit 0.1.0."""
    edited: Sequence[str] = ()
    """For such a mark, the files that were found to be saved since."""
    sheet: str = ""
    """Of a bare workbook."""
    source: SnapshotSource | None = None
    working_fields: frozenset[str] = frozenset()
    """The fields that patch notes leave out. Marks do not store them."""
    rules: Sequence[RuleParagraph] | None = None
    """None for a mark that holds no rulebook, as the first ones did not."""

    def without(self, names: frozenset[str]) -> "DeckSnapshot":
        """The same cards, less these fields."""
        cards = [
            replace(card, fields={key: value for key, value in card.fields.items() if key not in names})
            for card in self.cards
        ]
        return replace(self, cards=cards)

    def labels(self) -> dict[CardState, str]:
        """What to call each card, so that a person holding it can tell it from its namesakes."""
        names = Counter((card.name, card.is_piece) for card in self.cards)
        labels = {}
        for card in self.cards:
            label = " ".join(card.name.split()) or card.id
            if card.is_piece and (card.name, False) in names:
                label += " (piece)"
            if not card.name or names[card.name, card.is_piece] > 1:
                words = " ".join((card.text or printed(card.fields) or card.image or card.type).split())
                label += f" ({words[:_LABEL_WORDS]}{'...' * (len(words) > _LABEL_WORDS)})" if words else ""
            labels[card] = label
        return labels


def take_snapshot(deck: Deck, findings: Findings) -> DeckSnapshot:
    """Draw every card without its stamp."""
    drawn = Findings()
    renderer = FaceRenderer(deck, drawn)
    prints = Fingerprints()
    states = []
    for card in (*deck.cards, *deck.pieces):
        cut = cut_of(card)
        front = prints.of(renderer.front(card)) + ("" if cut.has_straight_cuts else cut.kind)
        back = prints.of(renderer.back(card)) if card.has_back else ""
        states.append(_state(card, deck, front, back))
    if errors := errors_in(drawn):
        message = f"drawing {deck.name} met {counted(len(errors), 'error')}, first: {errors[0].message}"
        hint = "The faces concerned may be taken for changed, or a change in them be missed."
        findings.warning("not-drawn", message, errors[0].position, hint, errors[0].card)
    colors = {name: kind.color for name, kind in deck.types.items() if not kind.color_is_typed}
    inputs = Inputs(deck, renderer.files)
    cards = {
        _with_inputs(state, card, inputs): card
        for state, card in zip(states, (*deck.cards, *deck.pieces), strict=True)
    }
    return DeckSnapshot(
        deck.name,
        list(cards),
        colors=colors,
        drawn_by=printkit_fingerprint(),
        inputs=inputs.whole_deck(),
        sheet=deck.sheet,
        rules=paragraphs_of(deck.alone or deck),
        source=SnapshotSource(deck, inputs, cards),
        working_fields=frozenset(map(key_of_field, deck.working_fields)),
    )


def _with_inputs(state: CardState, card: Card, inputs: Inputs) -> CardState:
    front, back = inputs.front(card), inputs.back(card)
    unprinted, on_back = sorted(inputs.keys - front.keys), sorted(back.keys)
    return replace(state, front_look=front.look, back_look=back.look, unprinted=unprinted, on_back=on_back)


def _state(card: Card, deck: Deck, front: str, back: str) -> CardState:
    texts = (card.text, card.flavor, *card.fields.values())
    used = {span.value: None for text in texts for span in getattr(text, "spans", ())}
    return CardState(
        id=card.id,
        name=card.name,
        id_is_typed="id" in card.key_origins,
        is_piece=card.is_piece,
        type=card.type,
        count=card.count,
        text=str(card.text),
        flavor=str(card.flavor),
        image=card.image,
        size=str(card.size),
        pile=card.pile,
        fields=own_fields(card),
        values={name: printed(deck.values[name]) for name in used if name in deck.values},
        front=front,
        back=back,
    )
