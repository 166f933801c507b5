"""Exact odds of drawing from a shuffled pile, without putting cards back."""

from fractions import Fraction
from math import comb


def chance_of_exactly(wanted: int, *, matching: int, pile: int, drawn: int) -> Fraction:
    """The chance that `drawn` cards from `pile` hold `wanted` of its `matching` cards.

    Drawing more than the pile holds draws all of it.
    """
    drawn = _cards_drawn(matching, pile, drawn)
    if not 0 <= wanted <= drawn:
        return Fraction(0)
    return Fraction(comb(matching, wanted) * comb(pile - matching, drawn - wanted), comb(pile, drawn))


def chance_of_at_least(wanted: int, *, matching: int, pile: int, drawn: int) -> Fraction:
    """The chance that `drawn` cards from `pile` hold `wanted` or more of its `matching` cards."""
    drawn = _cards_drawn(matching, pile, drawn)
    others = pile - matching
    first, last = max(wanted, drawn - others, 0), min(matching, drawn)
    if first > last:
        return Fraction(0)
    # Each term follows from the one before, which keeps a pile of many thousands quick.
    hands = total = comb(matching, first) * comb(others, drawn - first)
    for hits in range(first, last):
        hands = hands * (matching - hits) * (drawn - hits) // ((hits + 1) * (others - drawn + hits + 1))
        total += hands
    return Fraction(total, comb(pile, drawn))


def percent(chance: Fraction | float) -> str:
    """'71.0%'. Only what is certain shows as 100%, and only what is impossible as 0%."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    shown = f"{float(chance) * 100:.1f}%"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown)


def _cards_drawn(matching: int, pile: int, drawn: int) -> int:
    if not 0 <= matching <= pile or drawn < 0:
        raise ValueError(f"cannot draw {drawn} from a pile of {pile} with {matching} matching")
    return min(drawn, pile)
