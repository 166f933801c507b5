"""What the Dvorak formats share: two kinds of card, a corner value and a creator."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from printkit.deck.csv_table import field_names
from printkit.deck.model import Card


class DvorakFields(NamedTuple):
    """Which of the designer's fields have a place of their own on a Dvorak card."""

    corner: str | None
    creator: str | None


def dvorak_fields(cards: Iterable[Card], withheld: frozenset[str]) -> DvorakFields:
    by_key = {
        re.sub(r"[\W_]+", "", name).casefold(): name
        for name in reversed(field_names(cards))
        if name not in withheld
    }
    return DvorakFields(by_key.get("cornervalue") or by_key.get("corner"), by_key.get("creator"))


def main_type(card: Card) -> str:
    """'action' for the type 'Action - Weapon'."""
    first_word = re.search(r"[^\W_]+", card.type)
    return first_word[0].casefold() if first_word else ""
