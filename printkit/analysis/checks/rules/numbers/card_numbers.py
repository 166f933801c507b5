"""Reads what a sentence says of a card's fields: 'costs 3', 'has 2 Power', 'a Price of 6'."""

import re
from collections.abc import Iterator
from functools import lru_cache

from printkit.analysis.vocabulary.language.english import fold
from printkit.analysis.vocabulary.reading.quantities import Quantity
from printkit.analysis.vocabulary.terms import Key
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.deck.model import Card

CHANGED = re.compile(
    r"(?i)\b(?:instead|now|left|more|less|fewer|extra|additional|plus|minus|becomes?|variant|variation"
    r"|reduc\w+"
    r"|rais\w+|increas\w+|double\w*|would|another|down to|bonus|twice|both|together|total|remaining"
    r"|discount\w*|in place of|rather than)\b"
)
"""In these sentences a card's number is being changed or used up, and not quoted."""
_COST = re.compile(r"(?i)cost|price")
_PAYS = re.compile(
    r"\b(?:pay|spend)(?:s|ing)? (?:\w+ equal to )?(?:the \w+ )?(?:its|the|their|\w+ \w+['’]s) $"
)
_IS_PAID = re.compile(r"(?: number)? is (?:what|how (?:much|many \w+)|the \w+) you (?:must )?(?:pay|spend)\b")
_WORTH = re.compile(r"(?i)^(?:vps?|points?|pts|victory.?points?|value|score|worth)$")


def numeric_fields(vocabulary: Vocabulary, card: Card) -> Iterator[tuple[str, int]]:
    for field, value in card.fields.items():
        digits = (
            re.fullmatch(r"[$€£+]?([0-9]{1,8})(?: ?[^\d\s/]{1,10})?", value)
            if isinstance(value, str)
            else None
        )
        if field in vocabulary.game.columns and (type(value) is int or digits):
            yield field, int(digits[1]) if digits else value


def stats_in_text(vocabulary: Vocabulary, card: Card) -> dict[str, Quantity]:
    """Numbers that a card's text gives as it would a field: 'Range: 3'."""
    every = (
        q for text in vocabulary.game.texts_of.get(card, ()) for q in vocabulary.quantities.get(text, ())
    )
    return {match[1]: q for q in every if not q.noun and (match := re.fullmatch(r"\W*([a-z]+):? ", q.before))}


def cost_field(vocabulary: Vocabulary, fields: dict[str, int]) -> str | None:
    """The column that is headed as a cost, or else the one that the rules say is paid."""
    found = [field for field in fields if _COST.search(field)]
    found = found or [field for field in fields if fold(field) in _paid_columns(vocabulary)]
    return found[0] if len(found) == 1 else None


@lru_cache(maxsize=1)
def _paid_columns(vocabulary: Vocabulary) -> set[Key]:
    """'Pay its Postage', and 'the Cash number is what you pay'."""
    return {
        fold(term.column)
        for term in vocabulary.of_kind("field")
        for use in term.mentions
        if use.card is None and (_PAYS.search(use.before) or _IS_PAID.match(use.after))
    }


def field_given(vocabulary: Vocabulary, quantity: Quantity, fields: dict[str, int]) -> str | None:
    """Which of a card's numeric fields the words next to a number name."""
    lead = [word.stem for word in quantity.words_before(4) if word.lower not in ("of", "is", "only", "just")]
    if (
        not quantity.before.endswith((" of ", " is ", ": ", " = ", " ("))
        and not quantity.before[-2:-1].isalnum()
    ):
        lead = []
    noun = tuple(word.stem for word in quantity.noun)
    is_paid = quantity.verb == "cost"
    if is_paid and (field := cost_field(vocabulary, fields)):
        return field
    for field in fields:
        for key in {fold(field), fold(vocabulary.game.deck.label_of(field))} - {()}:
            is_initials = len(noun) > 1 and "".join(part[0] for part in noun[:2]) == key[0]
            if noun[: len(key)] == key or is_initials:
                return field
    for field in fields:
        if (key := fold(field)) and tuple(lead[-len(key) :]) == key:
            return field
    worth = [field for field in fields if _WORTH.match(field)]
    return (
        worth[0] if quantity.verb == "worth" and len(worth) == 1 and noun[-1:] in ((), ("point",)) else None
    )
