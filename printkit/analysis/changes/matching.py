"""Decides which old card each new card is."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from rapidfuzz import fuzz

from printkit.analysis.changes.snapshot import CardState
from printkit.base.names import nearest
from printkit.deck.references import folded

_MOST_PAIRS_COMPARED = 40_000
_ALIKE = 60


def match_cards(old: Sequence[CardState], new: Sequence[CardState]) -> dict[CardState, CardState]:
    """The old card for each new one that matches one. The surest evidence is used first."""
    matcher = _Matcher(old, new)
    typed = {card.id for card in (*old, *new) if card.id_is_typed}
    matcher.pair_by(lambda card: card.id if card.id in typed else None)
    matcher.pair_by(lambda card: (card.name, _content(card), card.front))
    matcher.pair_by(lambda card: (card.name, _content(card)))
    matcher.pair_by(lambda card: folded(card.name) or None)
    # A rename: all else is the same, and there is enough else to tell.
    matcher.pair_by(
        lambda card: _content(card) if card.text or card.flavor or card.image or card.fields else None
    )
    matcher.pair_by(lambda card: None if card.name else card.type, must_be_alike=True)
    matcher.pair_respelt()
    return matcher.past


def _content(card: CardState) -> Hashable:
    # A card may name itself in its text.
    texts = (card.text, card.flavor, repr(sorted(card.fields.items())))
    return card.type, card.image, *(_without(card.name, text) for text in texts)


def _without(name: str, text: str) -> str:
    """A text without the name, in any case, with its plural ending and its 'a' or 'an'."""
    stem = name[:-1] if len(name) > 3 else name
    if len(name) < 3 or stem.lower() not in text.lower():
        return text
    return re.sub(rf"(?i)\b(?:an? )?{re.escape(stem)}\w{{0,3}}", "\0", text)


def _likeness(one: CardState, other: CardState) -> float:
    return fuzz.ratio(
        *(f"{card.type} {card.text} {card.flavor} {card.image} {card.fields}" for card in (one, other))
    )


class _Matcher:
    def __init__(self, old: Sequence[CardState], new: Sequence[CardState]) -> None:
        self.old, self.new = dict.fromkeys(old), dict.fromkeys(new)
        self.past: dict[CardState, CardState] = {}

    def pair_by(self, sign: Callable[[CardState], Hashable], must_be_alike: bool = False) -> None:
        groups: dict[Hashable, tuple[list[CardState], list[CardState]]] = defaultdict(lambda: ([], []))
        for side, cards in enumerate((self.old, self.new)):
            for card in cards:
                if (key := sign(card)) is not None:
                    groups[card.is_piece, key][side].append(card)
        for olds, news in groups.values():
            if 1 < len(olds) * len(news) <= _MOST_PAIRS_COMPARED:
                pairs = sorted(((o, n) for o in olds for n in news), key=lambda pair: -_likeness(*pair))
            else:
                pairs = list(zip(olds, news, strict=False))
            for before, after in pairs:
                if not must_be_alike or _likeness(before, after) >= _ALIKE:
                    self._pair(before, after)

    def pair_respelt(self) -> None:
        """A name with a letter or two changed, on much the same card."""
        if len(self.old) * len(self.new) > _MOST_PAIRS_COMPARED:
            return
        for after in list(self.new):
            kin = {c.name: c for c in self.old if (c.type, c.is_piece) == (after.type, after.is_piece)}
            name = nearest(after.name, kin) if len(after.name) > 3 else None
            # "Room 4" and "Room 5" are two cards, however alike.
            if name and _digits(name) == _digits(after.name) and _likeness(kin[name], after) >= _ALIKE:
                self._pair(kin[name], after)

    def _pair(self, before: CardState, after: CardState) -> None:
        if before in self.old and after in self.new:
            del self.old[before], self.new[after]
            self.past[after] = before


def _digits(name: str) -> list[str]:
    return [character for character in name if character.isdigit()]
