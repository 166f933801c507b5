"""The few words that printkit adds to a rulebook, in the deck's language."""

from typing import NamedTuple

from printkit.base.languages import main_part
from printkit.deck.model import Deck


class Wording(NamedTuple):
    rules: str = "Rules"
    contents: str = "Contents"
    page: str = "page"
    players: str = "Players"
    cards: str = "Cards"
    pieces: str = "Pieces"
    also_needed: str = "You also need"
    back_page: str = "back page"


def wording(deck: Deck) -> Wording:
    return Wording(*map(deck.wording, Wording()))


def before_colon(label: str, deck: Deck) -> str:
    """French sets a space there, at which no line may break."""
    return f"{label}\u00a0" if main_part(deck.language) == "fr" else label
