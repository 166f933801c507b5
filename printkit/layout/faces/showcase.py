"""A deck's cards as a picture of the game: a few unlike ones, held in a fan."""

from collections.abc import Sequence
from dataclasses import replace

from printkit.base.colors import BLACK, WHITE, Color
from printkit.base.units import Size
from printkit.deck.model import Card, Deck
from printkit.layout.art.cut_outlines import cut_of
from printkit.layout.faces.renderer import FaceRenderer
from printkit.scene.geometry import Rect, Transform, rotation, translation
from printkit.scene.items import Drawing, Group, Item, Placed, Shape, Stroke

_FAN = 5
_PIVOT = 1.75  # how far below the cards' tops they turn, in lengths of a card
_EDGE = Color(0.7, 0.7, 0.7)  # It shows on white paper, and on a box of the cards' own colour.
_SHADOW_STEPS = 5


def sample_cards(deck: Deck) -> list[Card]:
    """A card of each type first, then others, spread through the deck."""
    cards = [card for card in deck.cards if card.count]
    firsts = {card.type: card for card in reversed(cards)}
    chosen = dict.fromkeys([*reversed(firsts.values()), *cards[:: max(1, len(cards) // _FAN)], *cards[:_FAN]])
    return list(chosen)[:_FAN]


def fanned(sizes: Sequence[Size]) -> tuple[list[tuple[Rect, Transform]], Rect]:
    """For each card a box whose longer side is 1, with its turn; and the bounds of them all."""
    step = min(17, 40 / max(1, len(sizes) - 1))
    boxes = [Rect(-size.width / max(size) / 2, 0, *(side / max(size) for side in size)) for size in sizes]
    turns = [rotation(step * (index - (len(sizes) - 1) / 2), 0, _PIVOT) for index in range(len(sizes))]
    turned = [turn.bounds_of(box) for turn, box in zip(turns, boxes, strict=True)]
    whole = Rect.around(corner for box in turned for corner in (box[:2], (box.right, box.bottom)))
    return list(zip(boxes, turns, strict=True)), whole


def cut_out(renderer: FaceRenderer, card: Card, *, back: bool = False) -> Drawing:
    """One side as a picture: cut to its shape, with a fine edge and a shadow round it."""
    face = renderer.back(card) if back else renderer.front(card)
    cut = (cut_of(card).mirrored() if back else cut_of(card)).as_bought()
    blur = 0.025 * max(card.size)
    shadow = [
        Shape(cut.grow(blur * step / _SHADOW_STEPS), BLACK._replace(alpha=0.06))
        for step in range(1, _SHADOW_STEPS + 1)
    ]
    items: list[Item] = [
        Group(shadow, effect="shadow"),
        Shape(cut.outline, WHITE),
        Group([Placed(face)], clip=cut.outline),
        Shape(cut.outline, stroke=Stroke(_EDGE, 0.003 * max(card.size))),
    ]
    size = Size(card.size.width + 2 * blur, card.size.height + 2 * blur)
    return Drawing(size, [Group(items, translation(blur, blur))], role="art")


def fan_of(cards: Sequence[Drawing]) -> Drawing:
    """The pictures as held in a hand, the last on top."""
    places, whole = fanned([card.size for card in cards])
    scale = max(max(card.size) for card in cards)
    onto = translation(-whole.x * scale, -whole.y * scale, scale)
    items = [
        Placed(card, translation(box.x, box.y, box.width / card.size.width).then(turn).then(onto))
        for card, (box, turn) in zip(cards, places, strict=True)
    ]
    return replace(cards[0], size=Size(whole.width * scale, whole.height * scale), items=items)
