"""How large the box must be inside."""

from typing import NamedTuple

from printkit.base.findings import Findings
from printkit.base.units import MM, Size, millimetres
from printkit.deck.model import Deck
from printkit.deck.settings import BoxSettings
from printkit.layout.rulebook.book_format import BookFormat

CARD_STOCK = 0.33 * MM
_SLEEVE_THICKNESS, _SLEEVE_OVERHANG = 0.27 * MM, 3 * MM
_LEAF, _STAPLE = 0.12 * MM, 0.8 * MM
_CLEARANCE = 2 * MM
_CLEARANCE_IN_DEPTH = 1.5 * MM
_LEAST_DEPTH = 6 * MM
_LARGEST_RULEBOOK = 5 * MM  # by so much a rulebook may exceed the cards, and still go in their box


class BoxSize(NamedTuple):
    """From fold to fold."""

    width: float
    height: float
    depth: float

    def __str__(self) -> str:
        return " x ".join(map(millimetres, self)) + " mm"


def box_size(deck: Deck, settings: BoxSettings, rulebook: BookFormat | None, rulebook_pages: int) -> BoxSize:
    """The box stands upright, with room for every card, and for a rulebook of that form."""
    width, height = _largest_card(deck)
    if settings.sleeved:
        width, height = width + _SLEEVE_OVERHANG, height + _SLEEVE_OVERHANG
    each = (settings.stock or CARD_STOCK) + _SLEEVE_THICKNESS * settings.sleeved
    depth = settings.stack or each * sum(card.count for card in deck.cards)
    if rulebook:
        width, height = max(width, min(rulebook.page)), max(height, max(rulebook.page))
        depth += 2 * -(-rulebook_pages // 4) * _LEAF + _STAPLE
    return BoxSize(width + _CLEARANCE, height + _CLEARANCE, max(_LEAST_DEPTH, depth + _CLEARANCE_IN_DEPTH))


def takes_rulebook(deck: Deck, form: BookFormat, findings: Findings) -> bool:
    if deck.rules is None:
        return False
    room = _largest_card(deck)
    if form.is_cut_out and all(
        a < b + _LARGEST_RULEBOOK for a, b in zip(sorted(form.page), room, strict=True)
    ):
        return True
    hint = 'For one that goes in, set rules_size = "cards" under [print], or add --rules-size cards.'
    findings.notice(
        "not-in-box", "the rulebook is larger than the cards, so the box has no room for it", hint=hint
    )
    return False


def _largest_card(deck: Deck) -> Size:
    sizes = [card.size for card in deck.cards if card.count]
    return Size(max(map(min, sizes)), max(map(max, sizes)))
