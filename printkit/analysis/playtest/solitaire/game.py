"""The rules, and one game played by them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from string import ascii_lowercase
from typing import Literal, NamedTuple, Protocol

from printkit.analysis.playtest.engine import Tell


class Card(NamedTuple):
    value: int
    name: str


class Setup(NamedTuple):
    side: int
    """Of the square dungeon."""
    hand_size: int
    version: Literal[1, 2]
    lost: int = 0
    """The cards of the draw pile that are put away unseen, for a harder game."""

    def square(self, index: int) -> str:
        """A square's name, as in the rulebook: a1 is the top left."""
        return f"{ascii_lowercase[index % self.side]}{index // self.side + 1}"


@cache
def neighbours(side: int) -> tuple[frozenset[int], ...]:
    """The squares next to each square."""
    places = [divmod(square, side) for square in range(side * side)]
    return tuple(
        frozenset(other for other, (r, c) in enumerate(places) if abs(r - row) + abs(c - column) == 1)
        for row, column in places
    )


@dataclass(slots=True)
class Sight:
    """All that a player can know. The cards that lie face down are not in it."""

    hand: list[Card]
    face_up: dict[int, Card]
    face_down: set[int]
    to_draw: int
    unseen: list[int]
    """The values of the cards not seen yet, sorted, as anyone who counts cards knows them."""


class Player(Protocol):
    def attack(self, sight: Sight) -> tuple[int, Sequence[Card]]:
        """A square, and one or more cards from the hand."""

    def reveal(self, sight: Sight, squares: Sequence[int]) -> int | None:
        """Which face-down square to turn up. Only version 1 allows none."""

    def searches(self, sight: Sight, enemy: Card) -> bool: ...

    def keeps_drawn(self, enemy: Card, drawn: Card) -> bool:
        """Whether to keep the drawn card in place of the enemy."""


class Game:
    def __init__(self, setup: Setup, pack: Sequence[Card], tell: Tell | None = None) -> None:
        """Deal `pack` from its start: the dungeon row by row, then the hand. The rest is the draw pile."""
        squares = setup.side * setup.side
        dealt = squares + setup.hand_size
        self.setup, self._tell = setup, tell
        self.hidden = dict(enumerate(pack[:squares]))
        self.draw_pile = list(reversed(pack[dealt + setup.lost :]))
        self.discards: list[Card] = []
        unseen = sorted([card.value for card in (*pack[:squares], *pack[dealt:])])
        self.sight = Sight(list(pack[squares:dealt]), {}, set(self.hidden), len(self.draw_pile), unseen)
        self.fights = self.defeated = 0
        self.killed = False
        centre = self._turn_up(squares // 2)
        if tell:
            middle = setup.square(squares // 2)
            tell(f"You hold {_names(self.sight.hand)}. {centre.name} lies face up at {middle}.")

    @property
    def won(self) -> bool:
        return self.defeated == self.setup.side * self.setup.side

    @property
    def over(self) -> bool:
        return self.killed or not self.sight.hand or self.won

    def fight(self, player: Player) -> None:
        """One whole turn."""
        sight, tell = self.sight, self._tell
        square, played = player.attack(sight)
        if not played:
            raise ValueError("an attack needs a card")
        was_hidden = square in self.hidden
        enemy = self._turn_up(square) if was_hidden else sight.face_up[square]
        total = 0
        for card in played:
            sight.hand.remove(card)
            total += card.value
        self.fights += 1
        recruits = total == enemy.value and self.setup.version == 1
        self.killed = total <= enemy.value and not recruits
        if tell:
            result = "you are killed" if self.killed else "a tie: it joins you" if recruits else "you win"
            target = self.setup.square(square) + " blind" * was_hidden
            tell(
                f"{self.fights}. Attack {target} with {_names(played)}: "
                f"{total} against {enemy.name} ({enemy.value}); {result}."
            )
        (sight.hand if recruits else self.discards).extend(played)
        if self.killed:
            return
        del sight.face_up[square]
        self.defeated += 1
        if recruits or self.setup.version == 2:
            sight.hand.append(enemy)
        else:
            self.discards.append(enemy)
            self._draw("Draw")
        self._reveal_beside(square, player)
        if self.setup.version == 2 and self.draw_pile and player.searches(sight, enemy):
            self._search(enemy, player)
        if was_hidden:
            self._draw("Bonus: draw")
        if tell:
            tell(f"   Hand: {_names(sight.hand) or 'empty'}.")

    def _turn_up(self, square: int) -> Card:
        card = self.sight.face_up[square] = self.hidden.pop(square)
        self.sight.face_down.remove(square)
        self.sight.unseen.remove(card.value)
        return card

    def _draw(self, words: str) -> None:
        if self.draw_pile:
            card = self.draw_pile.pop()
            self.sight.hand.append(card)
            self.sight.to_draw -= 1
            self.sight.unseen.remove(card.value)
            if self._tell:
                self._tell(f"   {words} {card.name}.")

    def _reveal_beside(self, square: int, player: Player) -> None:
        squares = sorted(neighbours(self.setup.side)[square] & self.sight.face_down)
        if not squares:
            return
        chosen = player.reveal(self.sight, squares)
        if chosen is None and self.setup.version == 1:
            return
        if chosen is None or chosen not in squares:
            raise ValueError("a face-down card next to the enemy must be revealed")
        card = self._turn_up(chosen)
        if self._tell:
            self._tell(f"   Reveal {card.name} at {self.setup.square(chosen)}.")

    def _search(self, enemy: Card, player: Player) -> None:
        self._draw("Search: draw")
        drawn = self.sight.hand[-1]
        dropped = enemy if player.keeps_drawn(enemy, drawn) else drawn
        self.sight.hand.remove(dropped)
        self.discards.append(dropped)
        if self._tell:
            self._tell(f"   Discard {dropped.name}.")


def _names(cards: Sequence[Card]) -> str:
    return ", ".join(card.name for card in cards)
