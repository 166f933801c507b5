"""'Move 7 spaces instead of 4', where neither the card nor the rules have a 4."""

import re
from collections.abc import Iterator
from itertools import pairwise

from printkit.analysis.checks.rules.numbers.card_numbers import numeric_fields
from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.learning.named_numbers import names_of
from printkit.analysis.vocabulary.reading.quantities import Quantity
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related
from printkit.base.names import listed
from printkit.deck.model import Card

CODE = "number-mismatch"
_MOST_APART = 2


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    for text in game.card_text if game.is_english and game.is_strict else ():
        for new, old in pairwise(vocabulary.quantities[text]):
            if (
                text.card
                and old.before.endswith(("instead of ", "rather than "))
                and new.sentence == old.sentence
            ):
                yield from _unmatched(vocabulary, text.card, new, old)


def _unmatched(vocabulary: Vocabulary, card: Card, new: Quantity, old: Quantity) -> Iterator[Finding]:
    fields = dict(numeric_fields(vocabulary, card))
    near = {field: value for field, value in fields.items() if abs(value - old.number) <= _MOST_APART}
    if (
        not near
        or old.number == 1
        or old.number in near.values()
        or _is_of_something_else(vocabulary, new, old)
    ):
        return
    labels = {field: vocabulary.game.deck.label_of(field) for field in near}
    has = listed([f"{labels[field]} {value}" for field, value in near.items()])
    yield warning(
        CODE,
        old,
        f"the text of '{card.label}' says '{old.text.rich[new.phrase.start : old.end]}', but it has {has}",
        "Correct the text or the column.",
        *(Related(f"its {label}", card.field_origin(field).position()) for field, label in labels.items()),
    )


def _is_of_something_else(vocabulary: Vocabulary, new: Quantity, old: Quantity) -> bool:
    """Whether the number may be another card's, or one that the rules or its own text give."""
    mentions = vocabulary.mentions_in(old.sentence)
    if any(m.names_a_card and old.card not in m.cards for m in mentions):
        return True
    if not {named.name for named in vocabulary.numbers}.isdisjoint(names_of(new)):
        return True
    if new.verb in ("pay", "cost") and re.search(r"\bthis\b", old.before):
        return False
    texts = [old.text, *(text for text in vocabulary.game.explanations if not text.is_example)]
    others = (quantity for text in texts for quantity in vocabulary.quantities[text] if quantity is not old)
    return any(q.number == old.number and (q.unit in (new.unit, "") or q.card) for q in others)
