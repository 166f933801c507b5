"""Sets 4 Walls up from a deck, and sums up each game."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import ClassVar

from printkit.analysis.playtest.engine import Engine, Outcome, Tell, deck_number
from printkit.analysis.playtest.walls.box import SPLAT, Box
from printkit.analysis.playtest.walls.game import Game, Player
from printkit.analysis.playtest.walls.parts import EXTRAS, GIVES, LIVING, Card, Kind, Rules
from printkit.analysis.playtest.walls.players import RandomPlayer, SensiblePlayer
from printkit.base.findings import Findings
from printkit.base.names import did_you_mean, slugify
from printkit.deck import model

MOST_ROUNDS = 100
"""The rules set no limit, so a simulation must."""
_LIVING_TYPE = "Thing-Living"
_RANGES = {
    "long_wall": (2, 12),
    "short_wall": (2, 12),
    "hand_size": (1, 20),
    "actions": (1, 10),
    **dict.fromkeys(("splat_fall", "shatter_fall", "sensitive_fall", "ammo"), (1, 99)),
    **dict.fromkeys(("blast_range", "super_blast_range"), (0, 99)),
}


class WallsEngine(Engine):
    variants: ClassVar[Mapping[str, str]] = {
        "2-players": "two seats, at the long walls",
        "3-players": "three seats, with a short wall free",
        "4-players": "a seat at every wall",
    }
    strategies = ("random", "sensible", "mixed")
    win_label = "Seat 1 wins"
    score_label = "Lives lost"
    card_role = "in seat 1's opening hand"

    def __init__(self, deck: model.Deck, variant: str, findings: Findings) -> None:
        self.seats = int(variant[0])
        self.rules = Rules(
            **{name: deck_number(deck, name, findings, *span) for name, span in _RANGES.items()}
        )
        self.pack = _read_pack(deck, findings)
        self.alike = {card.name: "a plain living thing" for card in self.pack if card.kind is Kind.WALKER}

    def players(self, strategy: str, rng: Random) -> list[Player]:
        """In `mixed`, a sensible seat 1 meets random rivals."""
        sensible = {"random": 0, "mixed": 1, "sensible": self.seats}[strategy]
        return [(SensiblePlayer if seat < sensible else RandomPlayer)(rng) for seat in range(self.seats)]

    def play(self, strategy: str, rng: Random, tell: Tell | None = None) -> Outcome:
        game = Game(self.rules, self.pack, self.seats, rng, tell)
        box, players = game.box, self.players(strategy, rng)
        opening = [card.name for card in game.hands[0]]
        while box.winner is None and box.turn < MOST_ROUNDS * self.seats:
            game.take_turn(players[box.seat])
        if box.winner is None:
            milestones = [f"no winner in {MOST_ROUNDS} rounds"]
        else:
            milestones = [f"won by seat {box.winner + 1}", f"won {_way_of_winning(box)}"]
        if tell:
            tell(
                f"The game ends with {milestones[0]}."
                if box.winner is None
                else f"Seat {box.winner + 1} wins."
            )
        if any(turn < self.seats and how == SPLAT for turn, _, how in game.losses):
            milestones.append("a splat in the first round")
        if box.winner is not None and box.turn <= self.seats:
            milestones.append("over in the first round")
        return Outcome(box.winner == 0, box.turn, len(game.losses), opening, milestones=milestones)


def _way_of_winning(box: Box) -> str:
    towers = (column for column in box.rules.columns[box.floor] if all(map(box.things.__contains__, column)))
    tops = (box.things[column[-1]] for column in towers)
    return (
        "on a tower" if any(top.kind in LIVING and top.owner == box.winner for top in tops) else "in the air"
    )


def kind_of(card: model.Card) -> Kind | None:
    """A card plays as the bundled one that its `plays_as` names, or failing that its id."""
    name = slugify(str(card.fields["plays_as"])) if card.fields.get("plays_as") else card.id
    if name in list(Kind):
        return Kind(name)
    has_own_text = card.origin_of("text") == card.origin / "text" and bool(card.text)
    is_plain = card.type == _LIVING_TYPE and not has_own_text and not card.fields.get("plays_as")
    return Kind.WALKER if is_plain else None


def _read_pack(deck: model.Deck, findings: Findings) -> list[Card]:
    pack: list[Card] = []
    copies = Counter[Kind]()
    known = {card: kind_of(card) for card in deck.cards if card.count}
    for card, kind in known.items():
        if kind is None:
            typed = str(card.fields.get("plays_as") or "")
            hint = did_you_mean(slugify(typed), [each.value for each in Kind]) if typed else None
            hint = hint or 'If it works like a card of the bundled game, say which, as plays_as = "Crate".'
            where = card.where("plays_as" if typed else "name")
            findings.error(
                "unknown-effect", "the 4 Walls engine cannot play this card", where, hint, card.label
            )
            continue
        copies[kind] += card.count
        if copies[kind] > 1 and (kind in GIVES.values() or kind is Kind.TRIGGER_BOMB):
            message = "the rulings are written for one copy of this card, and the deck has more"
            findings.error("playtest-value", message, card.where("count"), None, card.label)
        if kind not in EXTRAS and card.pile == model.DRAW_PILE:
            pack += [Card(card.label, kind)] * card.count
    for card, kind in known.items():
        extra = Kind.SLEEP if kind is Kind.SNOOZE else GIVES.get(kind) if kind else None
        if extra and not copies[extra]:
            message = f"it gives the Extra {extra.capitalize()}, which the deck lacks"
            findings.error("playtest-value", message, card.where(), None, card.label)
    if not any(card.kind in LIVING for card in pack):
        findings.error(
            "playtest-value", "the draw pile has no living thing, so nobody can win", deck.origin / "deck"
        )
    return pack
