"""Gives each card a key that stays with it, so that the page never mistakes one card for another.

An id will not do: those of cards that share a name are numbered, and move up when the first is deleted.
"""

from typing import Any

from printkit.app.preview.snapshot import Snapshot
from printkit.deck.model import Card
from printkit.jobs.editing.following import follow_cards

_MOST_REMEMBERED = 200_000


class CardKeys:
    def __init__(self) -> None:
        self._last_keys: dict[str, str] = {}
        """By sign, so that a card that comes back, as after an undo, has its key again."""
        self._used: set[str] = set()

    def give(self, snapshot: Snapshot, before: Snapshot | None, in_place: bool = False) -> None:
        """`in_place` says that no card has moved."""
        signs = snapshot.signs
        keys: dict[Card, str] = {}
        if before and in_place and len(before.cards) == len(signs):
            keys = dict(zip(signs, before.cards, strict=True))
        taken = set(keys.values())

        def claim(card: Card, key: str | None) -> None:
            if key and card not in keys and key not in taken:
                keys[card] = key
                taken.add(key)

        if before and len(keys) < len(signs):
            for known in ({sign: before.keys[card] for card, sign in before.signs.items()}, self._last_keys):
                for card, sign in signs.items():
                    claim(card, known.get(sign))
        if before and len(keys) < len(signs):
            for old, new in follow_cards(before.signs, signs).items():
                claim(new, before.keys[old])
        snapshot.keys = {card: keys.get(card) or self._new_key(sign) for card, sign in signs.items()}
        snapshot.cards = {key: card for card, key in snapshot.keys.items()}

    def remember(self, snapshot: Snapshot) -> None:
        if len(self._last_keys) > _MOST_REMEMBERED:
            self._last_keys.clear()
        self._last_keys |= {sign: snapshot.keys[card] for card, sign in snapshot.signs.items()}

    def attach(self, findings: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Findings that know their cards by sign get their keys."""
        known = self._last_keys
        return [
            found | {"keys": [known[sign] for sign in found["signs"] if sign in known]} for found in findings
        ]

    def _new_key(self, sign: str) -> str:
        key, number = sign, 1
        while key in self._used:
            number += 1
            key = f"{sign}-{number}"
        self._used.add(key)
        return key
