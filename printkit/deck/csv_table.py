"""A deck's cards as a CSV file that Excel opens as it was meant, and that `import` reads back."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from printkit.base.files.csv_guard import guard_cell
from printkit.base.names import slugify
from printkit.deck.markup import printed
from printkit.deck.model import DRAW_PILE, Card, Deck
from printkit.readers.tables.header_words import header_for_field

_ALWAYS = ("name", "type", "count", "text", "flavor")


def cards_csv(deck: Deck) -> bytes:
    """One row per distinct card, with its text as printed."""
    return table_csv(card_rows(deck.cards))


def card_rows(cards: Sequence[Card]) -> list[list[Any]]:
    """A header and the cards. Columns that would only repeat the defaults are left out."""
    keys = list(_ALWAYS)
    if any(card.pile != DRAW_PILE for card in cards):
        keys.append("pile")
    if any(card.image for card in cards):
        keys.append("image")
    if any(card.id != slugify(card.name) for card in cards):
        keys.append("id")
    names = field_names(cards)
    if any(card.number for card in cards) and "number" not in names:
        keys.append("number")
    header = [*keys, *map(header_for_field, names)]
    if len({card.card_set for card in cards}) > 1:
        header.append("card set" if "set" in names else "set")
        sets = [[card.card_set.name if card.card_set else ""] for card in cards]
    else:
        sets = [[]] * len(cards)
    rows = ([*(getattr(card, key) for key in keys), *map(card.fields.get, names)] for card in cards)
    return [header, *(row + own for row, own in zip(rows, sets, strict=True))]


def field_names(cards: Iterable[Card]) -> list[str]:
    """The designer's own fields, in the order in which they first appear."""
    return list(dict.fromkeys(name for card in cards for name in card.fields))


def cell_text(value: Any) -> str:
    """A field's value for another program to read."""
    return printed(value, ("false", "true"))


def table_csv(rows: Iterable[Iterable[Any]]) -> bytes:
    """Rows as CSV. Without the byte order mark, Excel would read UTF-8 as the system's code page."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_cell, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _cell(value: Any) -> str:
    return cell_text(value) if isinstance(value, int | float) else guard_cell(cell_text(value))
