"""The computer players."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

from printkit.analysis.playtest.walls.actions import (
    Ability,
    Action,
    Play,
    Step,
    abilities,
    act,
    plays,
    steps,
    steps_rolled,
    take_step,
)
from printkit.analysis.playtest.walls.box import Box
from printkit.analysis.playtest.walls.parts import DIE, LIVING, OBJECTS, Card, Space
from printkit.analysis.playtest.walls.worth import worth


class RandomPlayer:
    """Picks any card or ability, and then any way to use it."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def action(self, box: Box, hand: Sequence[Card], left: int) -> Action | None:
        choices: list[Card | Ability] = [*hand, *abilities(box)]
        self.rng.shuffle(choices)
        for choice in choices:
            if isinstance(choice, Ability):
                return choice
            if ways := plays(box, choice):
                return self.rng.choice(ways)
        return None

    def route(self, box: Box, hand: Sequence[Card], left: int, space: Space, rolled: int) -> list[Step]:
        trial, route, to_spend = box.copy(), [], self.rng.randint(1, rolled)
        at: Space | None = space
        while at and (choices := steps(trial, at, to_spend)):
            route.append(step := self.rng.choice(choices))
            at, to_spend = take_step(trial, at, step), to_spend - step.cost
        return route

    def discard(self, box: Box, hand: Sequence[Card]) -> Card:
        return self.rng.choice(hand)


class SensiblePlayer:
    """Takes the action that leaves the best position, looking one action ahead."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def action(self, box: Box, hand: Sequence[Card], left: int) -> Action | None:
        choices = [*_plays_to_weigh(box, hand), *abilities(box)]
        # Equal choices are taken at random, so that no side of the board is favoured.
        self.rng.shuffle(choices)
        best, most = None, worth(box, hand, 0)
        for action in choices:
            if (value := _worth_after(box, hand, left - 1, action)) > most:
                best, most = action, value
        return best

    def route(self, box: Box, hand: Sequence[Card], left: int, space: Space, rolled: int) -> list[Step]:
        routes = list(_routes(box, space, rolled))
        self.rng.shuffle(routes)
        return max(routes, key=lambda found: worth(found[2], hand, left))[0]

    def discard(self, box: Box, hand: Sequence[Card]) -> Card:
        """Any card but a living thing, and a spare copy if there is one."""
        cards = self.rng.sample(hand, len(hand))
        return max(cards, key=lambda card: (card.kind not in LIVING, hand.count(card)))


def _plays_to_weigh(box: Box, hand: Sequence[Card]) -> Iterator[Action]:
    """An object is tried only where it would land, and dropped from the top onto another Thing."""
    useful = set()
    for column in box.rules.columns[box.floor]:
        useful |= {above for below, above in pairwise(column) if below in box.things}
        useful.add(column[-1] if column[0] in box.things else column[0])
    for card in dict.fromkeys(hand):
        ways = plays(box, card)
        if card.kind in OBJECTS:
            ways = [way for way in ways if way.space in useful]
        own = [way for way in ways if way.holder and box.things[way.holder].owner == box.seat]
        yield from (
            [way for way in own if way.holder == own[0].holder] if card.kind in OBJECTS and own else ways
        )


def _worth_after(box: Box, hand: Sequence[Card], left: int, action: Action) -> float:
    if isinstance(action, Ability) and action.verb == "move":
        reaches = [steps_rolled(box.things[action.space], roll) for roll in range(1, DIE + 1)]
        ends = [(cost, worth(end, hand, left)) for _, cost, end in _routes(box, action.space, reaches[-1])]
        # Without the small charge, rounding would make a move that goes nowhere look like a gain.
        return sum(max(value for cost, value in ends if cost <= reach) for reach in reaches) / DIE - 0.01
    trial, rest = box.copy(), list(hand)
    if isinstance(action, Play):
        rest.remove(action.card)
    act(trial, action)
    return worth(trial, rest, left)


def _routes(box: Box, start: Space, rolled: int) -> Iterator[tuple[list[Step], int, Box]]:
    """A short way to each space in reach, with its cost and the position that it leaves."""
    queue, seen = deque([(list[Step](), 0, box, start)]), {start}
    yield [], 0, box
    while queue:
        route, cost, position, space = queue.popleft()
        for step in steps(position, space, rolled - cost):
            if step.to in seen:
                continue
            seen.add(step.to)
            trial = position.copy()
            end = take_step(trial, space, step)
            yield [*route, step], cost + step.cost, trial
            if end:
                queue.append(([*route, step], cost + step.cost, trial, end))
