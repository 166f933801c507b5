"""What every Dvorak deck has, whichever form it came in."""

import re

from printkit.base.sources import CardList

_EXTRAS_PILE = "extras"


def dress_as_dvorak(cards: CardList) -> None:
    """Give the list the Dvorak template, and its Extras a pile of their own."""
    cards.data["deck"]["template"] = "dvorak"
    for card in cards.data["card"]:
        kind = card.get("type", "")
        if re.match(r"extras?\s*($|[-+–(:/])", kind, re.IGNORECASE):
            cards.data.setdefault("types", {})[kind] = {"pile": _EXTRAS_PILE, "given_only": True}
            if card.get("pile") == _EXTRAS_PILE:
                del card["pile"]
