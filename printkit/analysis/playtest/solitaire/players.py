"""The strategies. Each decides from a `Sight`, so none can see a face-down card."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from printkit.analysis.playtest.solitaire.game import Card, Setup, Sight, neighbours

Play = tuple[float, tuple[int, ...]]
"""What some cards are worth, and their places in the sorted hand."""

# The sensible player's weights, in points of card value. The win rate changes little around them.
_CARD_WORTH = 6.0  # for holding a card at all, beyond its value
_DEATH = 250.0
_BLIND = 2.0  # for attacking a card before it is revealed and loses its bonus
_STRONG_FIRST = 0.15  # for each point of the enemy, as the weak ones can be left to a worn-out hand
_NO_REVEAL = 2.0  # for a fight that forces no reveal
_DRAWS_PER_HIDDEN = 0.7  # cards of the draw pile to save for each face-down enemy
_WORTH_A_SEARCH = 3.0  # the expected gain for which to use up one of those


class RandomPlayer:
    """Any square, any cards, and a coin for every other choice."""

    def __init__(self, setup: Setup, rng: Random) -> None:
        self.setup, self.rng = setup, rng

    def attack(self, sight: Sight) -> tuple[int, Sequence[Card]]:
        square = self.rng.choice(sorted([*sight.face_up, *sight.face_down]))
        picked = self.rng.randrange(1, 1 << len(sight.hand))
        return square, [card for index, card in enumerate(sight.hand) if picked >> index & 1]

    def reveal(self, sight: Sight, squares: Sequence[int]) -> int | None:
        return self.rng.choice([*squares, None] if self.setup.version == 1 else squares)

    def searches(self, sight: Sight, enemy: Card) -> bool:
        return self.rng.random() < 0.5

    def keeps_drawn(self, enemy: Card, drawn: Card) -> bool:
        return self.rng.random() < 0.5


class SensiblePlayer:
    """Counts cards, and makes the attack that leaves the best hand for the least risk.

    It looks one fight ahead, and never seeks a tie.
    """

    def __init__(self, setup: Setup, highest: int) -> None:
        self.keeps_enemy, self.neighbours = setup.version == 2, neighbours(setup.side)
        self.beats_all = highest + 1

    def attack(self, sight: Sight) -> tuple[int, Sequence[Card]]:
        hand, hidden, unseen = sorted(sight.hand), sight.face_down, sight.unseen
        plays = _plays(tuple([card.value for card in hand]), self.beats_all)
        unknown = _CARD_WORTH + sum(unseen) / len(unseen) if unseen else 0.0
        drawn = unknown if sight.to_draw else 0.0
        # With no winning attack, all that is left is to fall on an enemy.
        best, square, play = float("-inf"), next(iter(sight.face_up), None), plays[-1]
        for place, (value, _) in sight.face_up.items():
            if value + 1 < len(plays):
                prize = (_CARD_WORTH + value if self.keeps_enemy else drawn) + _STRONG_FIRST * value
                gain = prize - plays[value + 1][0] + _NO_REVEAL * self.neighbours[place].isdisjoint(hidden)
                if gain > best:
                    best, square, play = gain, place, plays[value + 1]
        if hidden:
            prize = (unknown if self.keeps_enemy else drawn) + drawn + _BLIND
            beaten_by = bisect_left if self.keeps_enemy else bisect_right
            for total in range(len(plays) - 1, 0, -1):
                hope = prize - _DEATH * (1 - beaten_by(unseen, total) / len(unseen))
                if hope < best:
                    break
                if hope - plays[total][0] > best:
                    best, square, play = hope - plays[total][0], None, plays[total]
        if square is None:
            square = min([(len(self.neighbours[place] & hidden), place) for place in hidden])[1]
        return square, [hand[index] for index in play[1]]

    def reveal(self, sight: Sight, squares: Sequence[int]) -> int | None:
        # A hidden enemy is worth a bonus card. Turning up the best connected leaves the others cut off,
        # where beating one reveals no more.
        return max([(len(self.neighbours[square] & sight.face_down), square) for square in squares])[1]

    def searches(self, sight: Sight, enemy: Card) -> bool:
        better = sight.unseen[bisect_right(sight.unseen, enemy.value) :]
        gain = (sum(better) - enemy.value * len(better)) / len(sight.unseen)
        # Each search leaves one card fewer for the hidden enemies still to come.
        spare = sight.to_draw - _DRAWS_PER_HIDDEN * len(sight.face_down)
        return gain > _WORTH_A_SEARCH / max(1, spare)

    def keeps_drawn(self, enemy: Card, drawn: Card) -> bool:
        return drawn.value > enemy.value


class TieSeeker(SensiblePlayer):
    """The sensible player of version 1, where a tie costs nothing and adds a card to the hand."""

    def attack(self, sight: Sight) -> tuple[int, Sequence[Card]]:
        # Bit N of sums[i] says whether some of the first i cards add up to N.
        sums = [1]
        for card in sight.hand:
            sums.append(sums[-1] | sums[-1] << card.value)
        ties = [(enemy, square) for square, enemy in sight.face_up.items() if sums[-1] >> enemy.value & 1]
        if not ties:
            return super().attack(sight)
        (missing, _), square = max(ties)
        played = []
        for index in range(len(sight.hand) - 1, -1, -1):
            if not sums[index] >> missing & 1:
                played.append(sight.hand[index])
                missing -= played[-1].value
        return square, played

    def reveal(self, sight: Sight, squares: Sequence[int]) -> int | None:
        # Following the edge of what is left, and avoiding dead ends, keeps a next enemy to reveal.
        ways_on = [(len(self.neighbours[square] & sight.face_down), square) for square in squares]
        return min([way for way in ways_on if way[0]] or ways_on)[1]


@lru_cache(maxsize=1 << 15)
def _plays(values: tuple[int, ...], most: int) -> tuple[Play, ...]:
    """The cheapest play of at least 0, 1, 2... out of these values, as far as they reach or to `most`."""
    if not values:
        return ((0.0, ()),)
    without, last = _plays(values[:-1], most), len(values) - 1
    value, plays = values[last], [without[0]]
    for total in range(1, min(most, len(without) - 1 + value) + 1):
        cost, others = without[total - value if total > value else 0]
        cost += _CARD_WORTH + value
        plays.append(
            without[total] if total < len(without) and without[total][0] <= cost else (cost, (*others, last))
        )
    return tuple(plays)
