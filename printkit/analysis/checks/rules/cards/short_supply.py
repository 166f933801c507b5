"""More cards that give a card than there are copies of it."""

from collections.abc import Iterator

from printkit.analysis.checks.rules.cards.card_references import CardMention, card_references
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related
from printkit.base.names import counted, listed
from printkit.deck.model import Card

CODE = "short-supply"
_MOST_SHOWN = 4


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    limited = [card for card in game.deck.cards if card.given_only or not card.count]
    named = card_references(vocabulary, limited)
    reported: set[Card] = set()
    for card in limited:
        givers: dict[Card, CardMention] = {}
        for reference in named.get(card, ()):
            is_sure = card.given_only or (
                not isinstance(reference.place, str) and not reference.place.is_ordinary
            )
            if reference.copies and is_sure:
                givers.setdefault(reference.card, reference)
        if not givers or card in reported:
            continue
        same_name = [other for term in vocabulary.named(card.name, "card") for other in term.cards] or [card]
        reported.update(same_name)
        supply = sum(other.count for other in same_name)
        wanted = sum(giver.count * reference.copies for giver, reference in givers.items())
        if wanted > supply:
            who = listed([giver.label + f" (x{giver.count})" * (giver.count > 1) for giver in givers])
            yield Finding(
                CODE,
                "warning",
                f"'{card.label}' has {counted(supply, 'copy', 'copies')}, but {who} can give {wanted:,}",
                card.where(),
                card.label,
                f"Print {wanted:,}, or say in the rules what happens when none is left.",
                tuple(Related("given here", n.where()) for n in list(givers.values())[:_MOST_SHOWN]),
            )
