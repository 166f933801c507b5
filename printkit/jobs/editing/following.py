"""Decides which card of a deck, as it is now, each earlier card has become."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import Any

from rapidfuzz import fuzz

from printkit.deck.model import Card

_ALIKE = 65
_MOST_PAIRS_COMPARED = 40_000


def sign_of(card: Card) -> str:
    """A hash of all that was typed for the card. It does not depend on the other cards."""
    typed_id = card.id if "id" in card.key_origins else ""
    rest = card.count, card.pile, card.template, card.back, card.focus, card.size
    content = repr((card.is_piece, typed_id, card.name, _words(card), rest))
    return hashlib.blake2b(content.encode("utf-8", "replace"), digest_size=6).hexdigest()


def follow_cards(
    old: Mapping[Card, str], new: Mapping[Card, str], in_place: bool = False
) -> dict[Card, Card]:
    """The cards come in order, with their signs. `in_place` says that they were changed where they stand."""
    if in_place and len(old) == len(new):
        return dict(zip(old, new, strict=True))
    became: dict[Card, Card] = {}
    left = dict.fromkeys(old), dict.fromkeys(new)

    def pair_by(sign: Callable[[Card], Hashable], least_likeness: int = 0) -> None:
        groups: dict[Hashable, tuple[list[Card], list[Card]]] = defaultdict(lambda: ([], []))
        for side, cards in enumerate(left):
            for card in cards:
                if key := sign(card):
                    groups[card.is_piece, key][side].append(card)
        for olds, news in groups.values():
            if len(olds) == len(news) == 1 and not least_likeness:
                pairs = [(100.0, olds[0], news[0])]
            elif len(olds) * len(news) <= _MOST_PAIRS_COMPARED:
                pairs = [(fuzz.ratio(_text(one), _text(other)), one, other) for one in olds for other in news]
            else:
                continue
            for likeness, before, after in sorted(pairs, key=lambda pair: -pair[0]):
                if likeness >= least_likeness and before in left[0] and after in left[1]:
                    del left[0][before], left[1][after]
                    became[before] = after

    names = Counter(card.name for card in old) | Counter(card.name for card in new)
    pair_by({**old, **new}.get)
    pair_by(lambda card: "id" in card.key_origins and card.id)
    pair_by(lambda card: names[card.name] == 1 and card.name)
    pair_by(lambda card: any((card.text, card.flavor, card.image, card.fields)) and _words(card))
    pair_by(lambda card: card.name, _ALIKE)
    # Renamed where it stands: no card came or went, and little else tells it from the card that was there.
    places = {card: index + 1 for cards in (old, new) for index, card in enumerate(cards)}
    if len(old) == len(new):
        pair_by(lambda card: (places[card], _words(card)))
        pair_by(places.get, _ALIKE)
    return became


def as_source(value: Any) -> Any:
    """A value with its texts as they were typed."""
    return [as_source(item) for item in value] if isinstance(value, list) else getattr(value, "source", value)


def _words(card: Card) -> str:
    fields = [(name, as_source(value)) for name, value in card.fields.items()]
    return repr((card.type, as_source(card.text), as_source(card.flavor), card.image, fields))


def _text(card: Card) -> str:
    return (
        " ".join([card.text, card.flavor, card.image, *map(str, card.fields.values())]).strip() or card.name
    )
