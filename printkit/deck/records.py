"""Cards as plain data."""

from typing import Any

from printkit.deck.model import RESERVED_KEYS, Card, key_of_field


def plain(value: Any) -> Any:
    """A value with its rich text as the plain printed text."""
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return str(value) if isinstance(value, str) else value


def own_fields(card: Card) -> dict[str, Any]:
    """The designer's fields; one that is named like a reserved key is `fields.NAME`, as in the deck file."""
    return {key_of_field(key): plain(value) for key, value in card.fields.items()}


def card_record(card: Card) -> dict[str, Any]:
    record: dict[str, Any] = {
        "id": card.id,
        "name": card.name,
        "type": card.type,
        "count": card.count,
        "text": str(card.text),
        "flavor": str(card.flavor),
        "pile": card.pile,
    }
    if card.image:
        record["image"] = card.image
    if card.card_set:
        record["card_set" if "set" in card.fields else "set"] = card.card_set.name
    if card.number:
        record["card_number" if "number" in card.fields else "number"] = card.number
    for key, value in card.fields.items():
        (record.setdefault("fields", {}) if key in RESERVED_KEYS else record)[key] = plain(value)
    return record
