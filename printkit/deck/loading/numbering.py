"""The small print of a set: each card's number, and the mark of its set."""

import re
from collections.abc import Sequence

from printkit.base.bundled.icon_set import icon_hint, icon_path_data
from printkit.base.positions import Origin
from printkit.base.richtext import RichText, Span
from printkit.base.sources import IMAGE_SUFFIXES
from printkit.deck.loading.assets import inside
from printkit.deck.model import Card, Deck
from printkit.deck.notation.symbols import SYMBOL_PREFIX

_USUAL = "###/###"
_DIGITS = re.compile("#+")


def number_cards(cards: Sequence[Card], pattern: str | bool) -> None:
    """The first run of # is the card's number and the second their total. Copies share a number."""
    if not pattern:
        return
    printed = [card for card in cards if card.count]
    for number, card in enumerate(printed, 1):
        card.number = _filled(_USUAL if pattern is True else pattern, [number, len(printed)])


def _filled(pattern: str, numbers: list[int]) -> str:
    return _DIGITS.sub(lambda run: str(numbers.pop(0)).zfill(len(run[0])), pattern, count=2)


def set_mark(deck: Deck, typed: str, origin: Origin) -> RichText:
    """An icon or a picture as an icon in the line; anything else as text."""
    name = typed.removeprefix("icon:").strip()
    if name.lower().endswith(IMAGE_SUFFIXES):
        is_icon = inside(deck, name, origin) is not None
    else:
        is_icon = bool(name in deck.icons or icon_path_data(name))
        is_icon |= name.startswith(SYMBOL_PREFIX) and name.removeprefix(SYMBOL_PREFIX) in deck.symbols
        if not is_icon and typed.startswith("icon:"):
            hint = icon_hint(name, deck.icons)
            deck.findings.warning("unknown-icon", f"there is no icon '{name}'", origin, hint)
    return RichText([Span(f"[{name}]", icon=name)], typed) if is_icon else RichText.plain(name)
