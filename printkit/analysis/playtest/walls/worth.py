"""How good a position looks to the sensible player. The weights are rules of thumb, not fitted."""

from collections.abc import Sequence

from printkit.analysis.playtest.walls.box import Box
from printkit.analysis.playtest.walls.parts import LIVING, OBJECTS, TURNS, Card, Kind, Space

_WIN = 1000.0
_WIN_IN_HAND = 500.0
_FIRST_LIFE, _FURTHER_LIFE, _EXTRA, _AT_RISK = 12.0, 5.0, 2.0, 5.0
_FRESH_CARD = 0.3
"""For each card played, since another will be drawn."""
_NEARNESS = (40.0, 22.0, 11.0, 5.0, 2.0, 1.0)
"""By the Things that a tower lacks."""
_AT_THE_TOP = 25.0
_RIVALS_TURN_FIRST = 1.5
_UNSEEN = 0.6
"""The weight of a threat that needs a card which its player may not hold."""


def worth(box: Box, hand: Sequence[Card], left: int) -> float:
    """For the seat on turn, which has `left` actions to come."""
    me = box.seat
    if box.winner is not None:
        return _WIN if box.winner == me else -_WIN
    things, rules, seats = box.things, box.rules, len(box.walls)
    lives, nearness = [0.0] * seats, [0.0] * seats
    kinds = [card.kind for card in hand]
    objects = sum(kind in OBJECTS for kind in kinds)
    for space, thing in things.items():
        if thing.kind not in LIVING:
            continue
        owner = thing.owner
        life = _FURTHER_LIFE if lives[owner] else _FIRST_LIFE
        life += -_EXTRA if thing.asleep else _EXTRA * list(box.holders.values()).count(thing.number)
        near = 0.0
        for card, walls in ((None, 0), *TURNS.items()):
            floor = (box.floor + walls) % 4
            column = rules.columns[floor][space[floor % 2]]
            if space != column[-1] and (thing.flies or walls % 2 == 0):
                if walls == 0:
                    near = max(near, _nearness(len(column) - column.index(space) - 1) / 2)
                continue
            gaps = [each for each in column if each not in things]
            if walls == 0:
                near = max(near, _AT_THE_TOP)
            elif space == column[-1]:
                if len(gaps) >= rules.splat_fall and not thing.flies:
                    life -= _AT_RISK
                if walls == 2:
                    continue
                fillable = _all_on_the_floor(box, gaps)
                can_turn = owner == me and card in kinds
                if can_turn and fillable and len(gaps) <= min(objects, left - 1):
                    return _WIN_IN_HAND - len(gaps)
                near = max(near, _nearness(len(gaps) + 2 * (not fillable)) * (1.0 if can_turn else _UNSEEN))
        lives[owner] += life
        nearness[owner] = max(nearness[owner], near)
    if _wins_from_home(box, kinds, objects, left):
        return _WIN_IN_HAND - 10 + left + len(things)
    # Any rival may hold a living thing, which would land at one end of the floor.
    unseen = _UNSEEN * _nearness(sum(column[0] not in things for column in rules.columns[box.floor]))
    rivals = [
        lives[seat] + _RIVALS_TURN_FIRST * max(nearness[seat], unseen) for seat in range(seats) if seat != me
    ]
    against = (max(rivals) + sum(rivals) / len(rivals)) / 2
    return lives[me] + nearness[me] - against - _FRESH_CARD * len(hand)


def _nearness(missing: int) -> float:
    return _NEARNESS[missing] if missing < len(_NEARNESS) else 0.0


def _all_on_the_floor(box: Box, spaces: Sequence[Space]) -> bool:
    floor = box.floor
    return all(box.rules.columns[floor][space[floor % 2]][0] == space for space in spaces)


def _wins_from_home(box: Box, kinds: Sequence[Kind], objects: int, left: int) -> bool:
    """Whether the hand can finish a tower under a home corner at the top, and play a living thing onto it."""
    home = box.rules.homes[box.walls[box.seat]]
    column = box.rules.columns[box.floor][home[box.floor % 2]]
    if home != column[-1] or home in box.things or not any(kind in LIVING for kind in kinds):
        return False
    return sum(space not in box.things for space in column) <= min(objects + 1, left)
