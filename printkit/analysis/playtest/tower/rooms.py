"""Reads rooms from their cards, and refuses any effect that the engine cannot play."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from printkit.analysis.playtest.engine import whole_number
from printkit.base.findings import Findings
from printkit.base.names import did_you_mean, listed
from printkit.deck.model import Card, Deck

SIDEWAYS = {"left": -1, "up": 0, "right": 1}
BOSS_TYPES = ("Boss", "Draining Boss", "Furious Boss")
PLAYER_AID = "Aid"
# A type's text is its rule, so a type that is not here is a rule that the engine has never read.
ROOM_TYPES = (
    *("Monster", "Champion", "Trap", "Treasure", "Refuge", "Armoury", "Forge"),
    *("Pusher", "Swapper", "Leader", "Hoard", "Rival", "Snack", "Trickster", "Ladder", "Chute", "Keeper"),
    *("Haunt", "Bargain", "Flyer", "Eyrie"),
)
_NUMBERS = dict.fromkeys(
    ("power", "damage", "gold", "heal", "attack", "rally", "enrich", "weaken", "tasty"), 99
)
_NUMBERS |= {"rounds": 9, "ladder": 5, "chute": 5, "zone": 9}
_WORDS = {"push": ("left", "right"), "swap": ("left", "up", "right"), "points_to": ("worst",)}
_PARTNERS = ("hates", "loves")
_MOVES = ("push", "swap", "ladder", "chute")
_FIELDS = (*_NUMBERS, *_WORDS, *_PARTNERS, "arrows", "key", "set")
_ROOM_FIELDS = tuple(name for name in _FIELDS if name != "rounds")
_BOSS_FIELDS = ("power", "rounds", "gold", "zone")
# Each is an effect only on its own type. On any other card, the name is free for a designer's own use.
_OWN_NUMBER = {
    "Haunt": "drain",
    "Draining Boss": "drain",
    "Furious Boss": "fury",
    "Bargain": "price",
    "Flyer": "soar",
    "Eyrie": "hoard",
}


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Room:
    """One copy of a room card or a boss. Its attributes are the card's fields of the same names."""

    name: str
    zone: int = 0
    set: str = ""
    arrows: tuple[int, ...] = ()
    """The open ones, as steps to the right."""
    power: int = 0
    rounds: int = 1
    damage: int = 0
    gold: int = 0
    heal: int = 0
    attack: int = 0
    key: str = ""
    push: str = ""
    swap: str = ""
    ladder: int = 0
    chute: int = 0
    rally: int = 0
    enrich: int = 0
    hates: str = ""
    weaken: int = 0
    loves: str = ""
    tasty: int = 0
    points_to: str = ""
    drain: int = 0
    fury: int = 0
    price: int = 0
    soar: int = 0
    hoard: int = 0

    def power_in_round(self, rounds_left: int) -> int:
        """A boss's power in the round that has `rounds_left` more after it."""
        return self.power + self.fury * (self.rounds - 1 - rounds_left)

    @property
    def moves_the_hero(self) -> bool:
        return bool(self.push or self.swap or self.ladder or self.chute)

    @property
    def heeds_neighbours(self) -> bool:
        return bool(self.rally or self.enrich or self.hates or self.loves)


def read_rooms(deck: Deck, findings: Findings) -> tuple[list[Room], list[Room]]:
    """The rooms and the bosses, one for each copy."""
    rooms: list[Room] = []
    bosses: list[Room] = []
    for card in deck.cards:
        if card.count and card.type != PLAYER_AID:
            values = _CardReader(card, deck, findings).read()
            (bosses if card.type in BOSS_TYPES else rooms).extend(Room(**values) for _ in range(card.count))
    return rooms, bosses


class _CardReader:
    def __init__(self, card: Card, deck: Deck, findings: Findings) -> None:
        self.card, self.deck, self.findings = card, deck, findings

    def read(self) -> dict[str, Any]:
        card = self.card
        self._check_type_and_text()
        values: dict[str, Any] = {"name": card.name}
        known = _BOSS_FIELDS if card.type in BOSS_TYPES else _ROOM_FIELDS
        for name, value in card.fields.items():
            if name == _OWN_NUMBER.get(card.type):
                values[name] = whole_number(
                    value, name, self.findings, card.origin_of(name), 0, 99, card.label
                )
            elif name not in known:
                self._check_is_not_an_effect(name, known)
            elif value not in (None, ""):
                values[name] = self._value(name, value)
        moves = [name for name in _MOVES if values.get(name)]
        if len(moves) > 1:
            self._refuse(moves[-1], f"a room with both {listed(moves)}", "A room moves the hero in one way.")
        if not values.get("zone") and not values.get("set"):
            self._refuse("name", "a room of no zone and no set", "Give it a `zone` or a `set`.")
        return values

    def _check_type_and_text(self) -> None:
        card = self.card
        if card.type not in (*ROOM_TYPES, *BOSS_TYPES):
            hint = f"The types that it knows are {listed([*ROOM_TYPES, *BOSS_TYPES, PLAYER_AID], 99)}."
            self._refuse("type", f"the type '{card.type}'", hint)
        elif card.text and card.origin_of("text").path[:1] != ("types",):
            hint = "Leave the text to the room's type, and say what the room does in its fields."
            self._refuse("text", "a room's own text", hint)

    def _check_is_not_an_effect(self, name: str, known: Sequence[str]) -> None:
        declared = self.deck.fields.get(name)
        if name in _FIELDS:
            hint = f"A boss has only {listed(_BOSS_FIELDS)}, and only a boss has rounds."
            self._refuse(name, f"the effect '{name}' on this card", hint)
        elif declared is None or declared.show:
            hint = f"If it has no part in play, declare it under [fields.{name}] with show = false."
            self._refuse(name, f"the effect '{name}'", did_you_mean(name, known) or hint)

    def _value(self, name: str, value: object) -> object:
        if name in _NUMBERS:
            where, least = self.card.origin_of(name), int(name == "rounds")
            return whole_number(value, name, self.findings, where, least, _NUMBERS[name], self.card.label)
        if name == "arrows":
            words = value if isinstance(value, list | tuple) else [value]
            return tuple(sorted({SIDEWAYS.get(self._word(name, word, [*SIDEWAYS]), 0) for word in words}))
        if name in _WORDS:
            return self._word(name, value, _WORDS[name])
        if name in _PARTNERS:
            return self._word(name, value, [card.name for card in self.deck.cards])
        return str(value)

    def _word(self, name: str, value: object, choices: Sequence[str]) -> str:
        word = str(value)
        if word not in choices:
            hint = did_you_mean(word, choices) or f"It can be {listed(choices, last='or')}."
            self._refuse(name, f"{name} = '{word}'", hint)
        return word

    def _refuse(self, key: str, what: str, hint: str) -> None:
        message = f"the Falling Tower engine cannot play {what}"
        self.findings.error("unknown-effect", message, self.card.origin_of(key), hint, self.card.label)
