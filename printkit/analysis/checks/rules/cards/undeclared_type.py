"""A type that `[types]` leaves out, or declares for no card although a rule speaks of it."""

from collections import defaultdict
from collections.abc import Iterator

from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related
from printkit.base.names import counted, listed
from printkit.deck.model import Card

CODE = "unknown-type"


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    types = game.deck.types
    used: dict[str, list[Card]] = defaultdict(list)
    for card in game.cards:
        if card.type and not types[card.type].given_only:
            used[card.type].append(card)
    declared = [name for name in used if types[name].declared]
    for name, cards in used.items() if len(declared) * 2 >= len(used) else ():
        if name not in declared:
            message = f"the type '{name}', on {counted(len(cards), 'card')}, is not declared"
            hint = f"Add it to [types], or use {listed(declared, last='or')}."
            cell = next(text for text in game.texts_of[cards[0]] if text.role == "type")
            yield warning(CODE, cell.whole, message, hint)
    for term in vocabulary.of_kind("type"):
        uses = [
            mention
            for mention in term.mentions
            if mention.text.role not in ("name", "flavor") and len(mention.terms) == 1
        ]
        if uses and not term.cards:
            related = Related("declared here", types[term.name].origin.position())
            yield warning(
                CODE,
                uses[0],
                f"no card has the type '{uses[0]}'",
                "Add such a card, or take the rule out.",
                related,
                also=uses,
            )
