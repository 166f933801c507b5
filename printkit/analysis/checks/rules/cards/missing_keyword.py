"""The one card of a type that lacks a keyword which all the others have."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.reading.phrases import Label
from printkit.analysis.vocabulary.terms import Key
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Place, Related
from printkit.deck.model import Card

CODE = "odd-one-out"
_FEWEST_FELLOWS = 3
_MOST_TYPES = 20
"""Among more types than this, one is bound to have an exception."""


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    keywords: dict[Card | None, dict[Key, Label]] = defaultdict(dict)
    holders: Counter[Key] = Counter()
    for key, labels in vocabulary.keyword_labels.items():
        for label in labels:
            if label.style == "colon" and key not in keywords[label.card]:
                keywords[label.card][key] = label
                holders[key] += 1
    by_type: dict[str, list[Card]] = defaultdict(list)
    for card in vocabulary.game.cards:
        by_type[card.type].append(card)
    for kind, cards in by_type.items():
        # What all but one have, one of the first two has.
        for key in dict.fromkeys(key for card in cards[:2] for key in keywords[card]) if kind else ():
            lacking = [card for card in cards if key not in keywords[card]]
            fellows = [card for card in cards if key in keywords[card]]
            if len(lacking) != 1 or len({card.name for card in fellows}) < _FEWEST_FELLOWS:
                continue
            odd, model = lacking[0], keywords[fellows[0]][key]
            if any(own not in keywords[fellows[0]] for own in keywords[odd]):
                continue
            yield warning(
                CODE,
                Place(odd.where("text"), odd.label),
                f"'{odd.label}' has no '{model}:', which the {len(fellows):,} other {kind} cards have",
                "Give it the keyword, or waive this if it is meant to differ.",
                Related("one of the others", model.position()),
                # A keyword that other types have too is not what makes this type.
                is_guess=holders[key] > len(fellows) or len(by_type) > _MOST_TYPES,
            )
