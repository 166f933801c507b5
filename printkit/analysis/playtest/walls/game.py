"""The cards and the turns of one game."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from printkit.analysis.playtest.engine import Tell
from printkit.analysis.playtest.walls.actions import Action, Play, Step, act, steps_rolled, take_step
from printkit.analysis.playtest.walls.box import Box
from printkit.analysis.playtest.walls.parts import DIE, LIVING, THINGS, WALLS, Card, Rules, Space, Thing
from printkit.base.names import counted

SEATINGS = {2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}
"""The walls that are taken, in the order of play. The oldest player is first, at a long wall."""


class Player(Protocol):
    """Sees the table and its own hand."""

    def action(self, box: Box, hand: Sequence[Card], left: int) -> Action | None:
        """The next of `left` actions; None ends the turn."""

    def route(self, box: Box, hand: Sequence[Card], left: int, space: Space, rolled: int) -> list[Step]:
        """The steps of a move, after which `left` actions remain."""

    def discard(self, box: Box, hand: Sequence[Card]) -> Card:
        """The card to give up after a turn in which none was played."""


class Game:
    def __init__(
        self, rules: Rules, pack: Sequence[Card], seats: int, rng: Random, tell: Tell | None
    ) -> None:
        self.box = Box(rules, SEATINGS[seats], tell=tell)
        self.rng, self.tell = rng, tell
        self.draw_pile, self.discards = list(pack), list[Card]()
        self.hands: list[list[Card]] = [[] for _ in range(seats)]
        self.losses: list[tuple[int, Thing, str]] = []
        """Each living thing that was destroyed: in which turn, and how."""
        rng.shuffle(self.draw_pile)
        for hand in self.hands:
            self._refill(hand)
        for seat, hand in enumerate(self.hands):
            self._swap_for_a_living_thing(seat, hand)

    def _swap_for_a_living_thing(self, seat: int, hand: list[Card]) -> None:
        found = next((card for card in reversed(self.draw_pile) if card.kind in LIVING), None)
        if found is None or any(card.kind in LIVING for card in hand):
            return
        if self.tell:
            self.tell(f"Seat {seat + 1} has no living thing, and swaps {hand[-1].name} for {found.name}.")
        self.draw_pile.remove(found)
        self.draw_pile.append(hand.pop())
        hand.append(found)
        self.rng.shuffle(self.draw_pile)

    def _refill(self, hand: list[Card]) -> None:
        while len(hand) < self.box.rules.hand_size and (self.draw_pile or self.discards):
            if not self.draw_pile:
                self.draw_pile, self.discards = self.discards, []
                self.rng.shuffle(self.draw_pile)
            hand.append(self.draw_pile.pop())

    def take_turn(self, player: Player) -> None:
        box = self.box
        hand = self.hands[box.seat]
        if self.tell:
            cards = ", ".join(card.name for card in hand) or "nothing"
            self.tell(
                f"Turn {box.turn + 1}: seat {box.seat + 1} ({WALLS[box.walls[box.seat]]}) holds {cards}"
            )
        held = len(hand)
        box.start_turn()
        for left in range(box.rules.actions, 0, -1):
            if box.winner is not None or (action := player.action(box, hand, left)) is None:
                break
            if isinstance(action, Play):
                hand.remove(action.card)
                if action.card.kind not in THINGS:
                    self.discards.append(action.card)
                act(box, action)
            elif action.verb == "move":
                self._move(player, action.space, left - 1)
            else:
                act(box, action)
        if hand and len(hand) == held and box.winner is None:
            hand.remove(card := player.discard(box, hand))
            self.discards.append(card)
            if self.tell:
                self.tell(f"  Has played no card, and discards {card.name}.")
        for thing, how in box.destroyed:
            self.discards.append(Card(thing.name, thing.kind))
            if thing.kind in LIVING:
                self.losses.append((box.turn, thing, how))
        box.destroyed = ()
        self._refill(hand)
        box.turn += 1

    def _move(self, player: Player, start: Space, left: int) -> None:
        box, roll = self.box, self.rng.randint(1, DIE)
        rolled = steps_rolled(box.things[start], roll)
        if self.tell:
            self.tell(f"  {box.things[start].name} rolls {roll}, for {counted(rolled, 'step')}.")
        space: Space | None = start
        for step in player.route(box, self.hands[box.seat], left, start, rolled):
            space = take_step(box, space, step) if space else None
