"""A card that enters play only when given, and that nothing gives."""

import re
from collections.abc import Iterator

from printkit.analysis.checks.rules.cards.card_references import card_references
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding
from printkit.deck.model import Card

CODE = "never-given"
_ANY_OF_A_TYPE = re.compile(
    r"\b(?:take|gain|draw|give|get|choose|receive)s? (?:\w+ ){0,3}?(?:a random|any|the top|an?|one) "
    r"(?:card (?:of|from) the )?(\w+)(?: cards?| pile| deck)?(?=[.,;]|$| (?:at|of|from|to|and)\b)",
    re.IGNORECASE,
)


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    waiting = [card for card in game.cards if card.given_only]
    if not waiting:
        return
    named = card_references(vocabulary, waiting)
    any_of = {
        match[1]
        for text in game.card_text
        for match in _ANY_OF_A_TYPE.finditer(text.plain)
        if not match[1].startswith("extra")  # 'take an extra' is plain English
    }
    free = {card for name in any_of for term in vocabulary.named(name, "type") for card in term.cards}
    reached = [card for card in game.printed if not card.given_only or card in free]
    names: dict[Card, list[Card]] = {card: [] for card in game.printed}
    for card in waiting:
        for reference in named.get(card, ()):
            names[reference.card].append(card)
    seen = set(reached)
    for card in reached:
        fresh = [other for other in dict.fromkeys(names[card]) if other not in seen]
        seen.update(fresh)
        reached += fresh
    for card in waiting:
        if card not in seen:
            why = "only cards that are never given name it" if named.get(card) else "no other card names it"
            yield Finding(
                CODE,
                "warning",
                f"'{card.label}' enters play only when it is given, and {why}",
                card.where(),
                card.label,
                "Have a card give it, move it to a type that is drawn, or take it out.",
            )
