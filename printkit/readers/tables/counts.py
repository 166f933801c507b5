"""Tells a column of copies from one that only looks like it."""

import re
from itertools import pairwise

from printkit.base.limits import MAX_COPIES
from printkit.readers.tables.header_words import Match, fold, meanings, words_of
from printkit.readers.values import parse_count

# These can also head a card's value or its number in the set; 'Copies' never does.
_AMBIGUOUS_HEADINGS = frozenset(
    fold("count counts amount amt nombre nb nbr liczba frequency freq jumlah").split()
)
_ROUND = ("", "1", "2", "3", "4", "5", "15", "25", "75")
# A heading made of these alone may head the copies, as 'Total cards' and 'Per deck' do.
_HINTS_OF_COPIES = frozenset(
    fold(
        "n num number no nr número total cards x q ct cnt count pcs pieces units instances multiples dups "
        "distribution print prints printed needed included deck"
    ).split()
)
_BESIDE_HINTS = frozenset("in of per run times starter starting".split())
_MONEY_HEADINGS = frozenset(("amount", "amt"))
_MANY = 50
_WITH_COPIES = re.compile(r"(?P<count>[0-9]{1,3}) ?[x×] +(?P<name>\S.*)")


def copies_and_name(cell: str) -> tuple[int, str] | None:
    """A line of a deck list, such as '4x Crate'."""
    match = _WITH_COPIES.fullmatch(cell)
    return (int(match["count"]), match["name"]) if match else None


def may_be_money(heading: str, cells: list[str]) -> bool:
    """Whether a column that is taken for the copies could as well be a sum of money."""
    return "".join(words_of(heading)) in _MONEY_HEADINGS and any(
        (parse_count(cell) or 0) >= _MANY for cell in cells
    )


def is_ambiguous_heading(heading: str) -> bool:
    return "".join(words_of(heading)) in _AMBIGUOUS_HEADINGS


def why_not_copies(heading: str, cells: list[str]) -> str | None:
    """Why a column with a count's heading is no count, if there is a reason."""
    numbers = [number for cell in cells if (number := parse_count(cell)) is not None]
    if len(cells) > 2 and len(numbers) * 2 < len(cells):
        return "most of its cells are not whole numbers"
    two_faced = is_ambiguous_heading(heading)
    large = {number for number in numbers if number >= 100}
    total = sum(numbers)
    if len(large) > 1 and total > MAX_COPIES and (two_faced or len(large) > 2) and "cop" not in fold(heading):
        return f"it would make {total:,} cards"
    if two_faced and len(large) > 1 and all(str(number).rstrip("0") in _ROUND for number in numbers):
        return f"it looks like each card's worth, and would make {total:,} cards"
    is_run = all(after == before + 1 for before, after in pairwise(numbers))
    if is_run and len(numbers) >= (6 if two_faced else 12):
        return "it numbers the rows"
    is_a_place = "in" in words_of(heading) and meanings(heading).get("count") == Match.LOOSE
    if is_a_place and len(set(numbers)) == len(numbers) > 4:
        return "no two cards have the same, so it could be each card's place in the deck"
    if two_faced and len(set(numbers)) == len(cells) > 2 and min(numbers) > 100 and total > 3000:
        return f"it looks like an id, and would make {total:,} cards"
    return None


def may_be_copies(heading: str, cells: list[str]) -> bool:
    """Whether a column such as '#' or 'Number' holds a few small numbers over and over, as copies do."""
    words = set(words_of(heading)) - _BESIDE_HINTS
    if not (_HINTS_OF_COPIES.issuperset(words) if words else heading in ("#", "×")):
        return False
    numbers = [parse_count(cell) for cell in cells]
    is_small = all(number is not None and number <= 60 for number in numbers)
    return is_small and len(set(numbers)) < len(numbers) * 0.8
