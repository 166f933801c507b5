"""Sets Solitaire: The Roguelike up from a deck."""

from collections.abc import Mapping
from random import Random
from typing import ClassVar

from printkit.analysis.playtest.engine import Engine, Outcome, Tell, deck_number, whole_number
from printkit.analysis.playtest.solitaire.game import Card, Game, Player, Setup
from printkit.analysis.playtest.solitaire.players import RandomPlayer, SensiblePlayer, TieSeeker
from printkit.base.findings import Findings
from printkit.base.names import counted
from printkit.deck.model import DRAW_PILE, Deck

_LARGEST_SIDE = 11
_LARGEST_HAND = 50
_HIGHEST_VALUE = 99
_OPENING_FIGHTS = 3
_LEVELS = ("hard", "deadly")


class SolitaireEngine(Engine):
    variants: ClassVar[Mapping[str, str]] = {
        "v2": "version 2, where a tie kills you and a beaten enemy joins your hand",
        "v1": "version 1, where a tie recruits the enemy and returns your cards",
        "hard": "version 2, with part of the draw pile put away unseen",
        "deadly": "version 2, with still more of it put away",
    }
    strategies = ("random", "sensible", "no-ties")
    turn_unit = "fights"
    card_role = "in the opening hand"

    def __init__(self, deck: Deck, variant: str, findings: Findings) -> None:
        side = deck_number(deck, "dungeon_size", findings, 1, _LARGEST_SIDE)
        hand_size = deck_number(deck, "hand_size", findings, 1, _LARGEST_HAND)
        lost = deck_number(deck, f"{variant}_loss", findings) if variant in _LEVELS else 0
        self.setup = Setup(side, hand_size, 1 if variant == "v1" else 2, lost)
        self.scores_loot = "loot" in deck.terms
        self.pack = _read_pack(deck, findings)
        self.alike = {card.name: f"Any of value {card.value}" for card in self.pack}
        self.highest = max((card.value for card in self.pack), default=0)
        where = deck.origin / "values" / "dungeon_size"
        if side % 2 == 0:
            message = f"a dungeon of {side} by {side} has no middle card to turn up"
            findings.error("playtest-value", message, where, "Use an odd number.")
        if len(self.pack) < side * side + hand_size:
            message = f"the dungeon and the hand take {side * side + hand_size} cards"
            findings.error("playtest-value", f"{message}, and there are {len(self.pack)}", where)

    def player(self, strategy: str, rng: Random) -> Player:
        if strategy == "random":
            return RandomPlayer(self.setup, rng)
        seeks_ties = strategy == "sensible" and self.setup.version == 1
        return (TieSeeker if seeks_ties else SensiblePlayer)(self.setup, self.highest)

    def play(self, strategy: str, rng: Random, tell: Tell | None = None) -> Outcome:
        pack = self.pack.copy()
        rng.shuffle(pack)
        game, player = Game(self.setup, pack, tell), self.player(strategy, rng)
        opening = [card.name for card in game.sight.hand]
        while not game.over:
            game.fight(player)
        ending = "cleared the dungeon" if game.won else "was killed" if game.killed else "ran out of cards"
        if tell:
            tell(f"The player {ending}, with {counted(game.defeated, 'enemy', 'enemies')} defeated.")
        milestones = [ending]
        if game.defeated >= _OPENING_FIGHTS:
            milestones.append(f"survived {_OPENING_FIGHTS} fights")
        if not game.draw_pile:
            milestones.append("emptied the draw pile")
        loot = sum(card.value for card in game.sight.hand) if game.won and self.scores_loot else 0
        return Outcome(game.won, game.fights, game.defeated + loot, opening, milestones=milestones)


def _read_pack(deck: Deck, findings: Findings) -> list[Card]:
    pack = []
    for card in deck.cards:
        if not card.count or card.pile != DRAW_PILE:
            continue
        for key, effect in (("text", card.text), ("effect", card.fields.get("effect"))):
            if effect:
                message = f"the Solitaire engine knows only a card's value, and cannot play '{effect}'"
                hint = "Words that change nothing belong in flavor."
                findings.error("unknown-effect", message, card.origin_of(key), hint, card.label)
        typed, where = card.fields.get("value"), card.origin_of("value")
        value = whole_number(typed, "value", findings, where, 1, _HIGHEST_VALUE, card.label)
        pack += [Card(value, card.label)] * card.count
    return pack
