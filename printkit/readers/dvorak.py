"""What every Dvorak deck has, whichever form it came in."""

import re

from printkit.base.sources import GIVEN_PILE, CardList

_COLORS = {"action": "#660000", "thing": "#000066"}


def usual_color(card_type: str) -> str | None:
    """The wiki's navy for Things and dark red for Actions, with their subtypes."""
    return _COLORS.get(_main_type(card_type))


def _main_type(card_type: str) -> str:
    return re.split(r"[-+–—(:/]", card_type, maxsplit=1)[0].strip().lower()


def apply_dvorak_look(cards: CardList) -> None:
    """Give the list the Dvorak template and colours, and its Extras a pile of their own."""
    cards.data["deck"]["template"] = "dvorak"
    for card in cards.data["card"]:
        kind = card.get("type", "")
        if color := usual_color(kind):
            cards.data.setdefault("types", {})[kind] = {"color": color}
        elif _main_type(kind) in ("extra", "extras"):
            cards.data.setdefault("types", {})[kind] = {"pile": GIVEN_PILE, "given_only": True}
            if card.get("pile") == GIVEN_PILE:
                del card["pile"]
