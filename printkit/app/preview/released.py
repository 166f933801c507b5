"""The deck as the first release's page was told it. Programs that ask for it still get it."""

from typing import Any

from printkit.app.preview.game import named_cards
from printkit.app.preview.snapshot import Snapshot, handle
from printkit.base.units import CARD_SIZES, PAPERS
from printkit.deck.markup import printed
from printkit.deck.model import Card


def deck_json(snapshot: Snapshot) -> dict[str, Any]:
    deck = snapshot.deck
    return {
        "name": deck.name,
        "stamp": snapshot.stamp,
        "color": deck.color,
        "types": [{"name": kind.name, "color": kind.color} for kind in deck.types.values()],
        "cards": [_card_json(card) for card in snapshot.every_card],
        "hasRules": deck.rules is not None,
        "papers": list(PAPERS),
    }


def _card_json(card: Card) -> dict[str, Any]:
    numbers = {name: _number(value) for name, value in card.fields.items()}
    return {
        "id": handle(card),
        "name": card.label,
        "type": card.type,
        "count": card.count,
        "pile": card.pile,
        "piece": card.is_piece,
        "text": card.text,
        "words": " ".join([card.flavor, *map(printed, card.fields.values())]),
        "numbers": {name: number for name, number in numbers.items() if number is not None},
        "names": named_cards(card),
        "shape": round(card.size.width / card.size.height, 3),
        "wide": card.size.width > 1.6 * CARD_SIZES["poker"].width,
    }


def _number(value: object) -> float | None:
    """A spreadsheet's numbers arrive as text."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    try:
        return float(value) if abs(float(value)) < 1e15 else None
    except (ValueError, OverflowError):
        return None
