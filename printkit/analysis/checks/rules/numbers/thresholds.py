"""A game's largest amount of something, such as the heat that brings a raid, given as two numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from printkit.analysis.checks.rules.numbers.card_numbers import numeric_fields
from printkit.analysis.checks.rules.numbers.two_numbers import two_ways
from printkit.analysis.vocabulary.language.card_games import COMPONENT_NOUNS, RESOURCE_VERBS
from printkit.analysis.vocabulary.language.english import fold, root_set, stem_set
from printkit.analysis.vocabulary.language.lexicon import singular_of
from printkit.analysis.vocabulary.learning.named_numbers import is_for_a_variant
from printkit.analysis.vocabulary.reading.quantities import Quantity
from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding

CODE = "number-mismatch"
_SMALLEST = 5
_MOST_APART = 1.5
"""A number that was changed in one place only is near its old self."""
_CHANGING = RESOURCE_VERBS | root_set("deal draw move add give worth")
_NO_UNITS = COMPONENT_NOUNS | stem_set("card player minute time copy cm mm")
_REWARDS = re.compile(r" \w+, (?:draw|gain|take|score)\b")
_QUOTES_A_RULE = re.compile(
    r"\b(?:(?:maximum|limit) of|of (?:his|her|their|your|the)|(?:starting|original|full)(?: \w+ of)?) $"
)


class _Amount(NamedTuple):
    quantity: Quantity
    names: set[str]
    """What the vocabulary calls it, such as 'starting gold'."""


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    if not game.is_english:
        return
    names: dict[Excerpt, set[str]] = defaultdict(set)
    for named in vocabulary.numbers:
        names[named.phrase].add(named.name)
    named_anywhere = set[str]().union(*names.values())
    by_unit: dict[str, list[_Amount]] = defaultdict(list)
    for text in game.rules:
        for quantity in vocabulary.quantities[text] if text not in vocabulary.parts_list else ():
            is_large = quantity.number >= (
                3 if f"number of {singular_of(quantity.unit)}s" in named_anywhere else _SMALLEST
            )
            unit = _unit(vocabulary, quantity) if is_large else ""
            if unit and _is_a_rule(vocabulary, amount := _Amount(quantity, names[quantity.phrase])):
                by_unit[unit].append(amount)
    for unit, amounts in by_unit.items():
        *_, low, high = 0, *sorted({amount.quantity.number for amount in amounts})
        if high > _MOST_APART * low or low <= _most_on_a_card(vocabulary, unit):
            continue
        odd, usual = sorted(([a for a in amounts if a.quantity.number == n] for n in (low, high)), key=len)
        # Two numbers that both have a name are two things, or else are for the rule that compares by name.
        are_named = all(any(amount.names for amount in side) for side in (odd, usual))
        are_compared = any(odd[0].quantity.sentence == other.quantity.sentence for other in usual)
        if len(odd) == 1 and not (are_named or are_compared):
            yield two_ways(
                f"the {name}" if (name := min(odd[0].names | usual[0].names, default="")) else "one number",
                [odd[0].quantity.phrase],
                usual[0].quantity.phrase,
                is_guess=not game.is_strict,
            )


def _unit(vocabulary: Vocabulary, quantity: Quantity) -> str:
    """What follows the number, or else the term that its sentence is about: 'Set Morale to 6'."""
    terms = [
        m
        for m in vocabulary.mentions_in(quantity.sentence)
        if m.end < quantity.start and m.as_a("resource", "field")
    ]
    is_led = terms and quantity.before.endswith((" of ", " to ", " is ", " at "))
    # In 'a total Take of 20 wins', what follows the number is no unit.
    if quantity.unit and not (is_led and terms[-1].end + len(" of ") == quantity.start):
        is_counted = any(word.stem in _NO_UNITS for word in quantity.noun) or any(
            m.as_a("type", "card") for m in vocabulary.mentions_in(quantity.phrase)
        )
        return "" if is_counted else quantity.unit
    return terms[-1].words[0].stem if is_led else ""


def _is_a_rule(vocabulary: Vocabulary, amount: _Amount) -> bool:
    """Not a gain or a price, nor a number of one card, one variant or one example."""
    quantity = amount.quantity
    if is_for_a_variant(quantity) or quantity.is_bonus or quantity.text.role == "cell":
        return False
    if _QUOTES_A_RULE.search(quantity.before):
        return True
    is_a_change = _REWARDS.match(quantity.after) or (
        quantity.verb in _CHANGING
        and not (quantity.before.endswith(" to score ") or " or more" in quantity.after[:24])
    )
    cards = [m for m in vocabulary.mentions[quantity.text] if m.names_a_card]
    names_a_card = any(mention.sentence == quantity.sentence for mention in cards)
    # A paragraph that names several cards is an example, whatever its heading.
    is_example = quantity.text.is_example or len({mention.cards[0] for mention in cards}) > 1
    return not (is_example or names_a_card or (is_a_change and not amount.names))


def _most_on_a_card(vocabulary: Vocabulary, unit: str) -> int:
    game = vocabulary.game
    gains = [
        q.number
        for text in game.card_text
        for q in vocabulary.quantities[text]
        if q.unit == unit and q.verb in _CHANGING
    ]
    cells = [
        value for card in game.cards for name, value in numeric_fields(vocabulary, card) if unit in fold(name)
    ]
    return max(gains + cells, default=0)
