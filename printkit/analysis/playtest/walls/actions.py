"""Every action that the rules allow, and what each does."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from printkit.analysis.playtest.walls.box import Box
from printkit.analysis.playtest.walls.parts import (
    DOWN,
    GIVES,
    LIVING,
    OBJECTS,
    THINGS,
    TURNS,
    WALLS,
    Card,
    Kind,
    Space,
    Thing,
    distance,
    plus,
    space_name,
)

_LINES_OF_FIRE = (*DOWN, (1, 1), (1, -1), (-1, 1), (-1, -1))


class Play(NamedTuple):
    """Playing a card."""

    card: Card
    space: Space | None = None
    """Where an object goes; the nearest empty space to a full home corner; whom Snooze puts to sleep."""
    holder: Space | None = None
    """The living thing that is given the card's Extra."""


class Ability(NamedTuple):
    """An action of a living thing. Rotating changes nothing on a board of squares, so it is left out."""

    verb: Literal["move", "push", "pull", "wake", "knock out", "shoot", "set off"]
    space: Space
    target: Space
    """For a move, whose steps are chosen after the roll, the living thing's own space."""


class Step(NamedTuple):
    """Part of a move. A climb costs two of the steps rolled."""

    to: Space
    cost: int = 1


Action = Play | Ability


def plays(box: Box, card: Card) -> list[Play]:
    """Every way to play a card. One that has nobody to give its Extra to is played without."""
    kind = card.kind
    if kind in LIVING:
        home = box.rules.homes[box.walls[box.seat]]
        return [Play(card)] if box.is_empty(home) else [Play(card, space) for space in _nearest(box, home)]
    if kind is Kind.SNOOZE:
        awake = [space for space, thing in box.living() if not thing.asleep]
        pairs = [Play(card, one, other) for one in awake for other in awake if distance(one, other) == 1]
        return pairs or [Play(card)]
    holders: list[Space | None] = [space for space, _ in box.living()] if kind in GIVES else []
    spaces: list[Space | None] = [*filter(box.is_empty, box.rules.spaces)] if kind in OBJECTS else [None]
    return [Play(card, space, holder) for space in spaces for holder in holders or [None]]


def _nearest(box: Box, corner: Space) -> list[Space]:
    empty = {space: distance(space, corner) for space in box.rules.spaces if space not in box.things}
    least = min(empty.values(), default=0)
    return [space for space, steps in empty.items() if steps == least]


def abilities(box: Box) -> Iterator[Ability]:
    """All that the living things of the seat on turn can do."""
    for space, thing in box.living():
        if thing.owner != box.seat or thing.asleep:
            continue
        yield Ability("move", space, space)
        for way in _sideways(box):
            if _holds_object(box, target := plus(space, way)):
                yield Ability("pull", space, target)
                if box.is_empty(plus(target, way)):
                    yield Ability("push", space, target)
        for target, other in box.next_to(space):
            if other.asleep:
                yield Ability("wake", space, target)
            elif other.kind in LIVING and _may_use(box, thing, Kind.SLEEP):
                yield Ability("knock out", space, target)
        if _may_use(box, thing, Kind.BAZOOKA):
            yield from (Ability("shoot", space, target) for target in _in_sight(box, space))
        bomb = box.find(Kind.TRIGGER_BOMB) if _may_use(box, thing, Kind.TRIGGER) else None
        if bomb and box.things[bomb].played != box.turn:
            yield Ability("set off", space, bomb)


def _sideways(box: Box) -> tuple[Space, Space]:
    return DOWN[(box.floor + 1) % 4], DOWN[box.floor - 1]


def _holds_object(box: Box, space: Space) -> bool:
    return space in box.things and box.things[space].kind in OBJECTS


def _may_use(box: Box, thing: Thing, extra: Kind) -> bool:
    return box.holders.get(extra) == thing.number and (extra, thing.number) not in box.used


def _in_sight(box: Box, space: Space) -> Iterator[Space]:
    for way in _LINES_OF_FIRE:
        target = plus(space, way)
        while box.is_empty(target):
            target = plus(target, way)
        if target in box.things:
            yield target


def steps(box: Box, space: Space, left: int) -> list[Step]:
    """Where the living thing can go next, with `left` steps to spend."""
    if left < 1:
        return []
    if box.things[space].flies:
        return [Step(to) for way in DOWN if box.is_empty(to := plus(space, way))]
    found, above = [], plus(space, DOWN[box.floor - 2])
    for way in _sideways(box):
        if box.is_empty(to := plus(space, way)):
            found.append(Step(to))
        elif left > 1 and _holds_object(box, to) and box.is_empty(above) and box.is_empty(plus(above, way)):
            found.append(Step(plus(above, way), 2))
    return found


def steps_rolled(thing: Thing, roll: int) -> int:
    return 2 * roll if thing.kind is Kind.SLUG else roll


def take_step(box: Box, space: Space, step: Step) -> Space | None:
    """Gives where the living thing then is; None if it is destroyed or the game is won."""
    thing = box.things[step.to] = box.things.pop(space)
    if box.tell:
        box.tell(f"    {thing.name} {'climbs' if step.cost > 1 else 'steps'} to {space_name(step.to)}.")
    box.settle()
    return box.space_of(thing.number) if box.winner is None else None


def act(box: Box, action: Action) -> None:
    """Carry out anything but a move, which is made of steps."""
    if box.tell:
        box.tell(f"  {_told(box, action)}.")
    if isinstance(action, Play):
        _play(box, action)
    else:
        _use(box, action)


def _play(box: Box, play: Play) -> None:
    kind, space, newcomer = play.card.kind, play.space, None
    if kind in TURNS:
        box.floor = (box.floor + TURNS[kind]) % 4
    elif kind is Kind.SNOOZE and space:
        box.things[space] = box.things[space]._replace(asleep=True)
    elif kind in GIVES and play.holder:
        box.holders[GIVES[kind]] = box.things[play.holder].number
        if kind is Kind.BUBBLEGUM:
            box.ammo = box.rules.ammo
    if kind in THINGS:
        home = box.rules.homes[box.walls[box.seat]]
        if kind in LIVING and space and box.things[home].kind in LIVING:
            box.things[space], space = box.things.pop(home), home
        box.played += 1
        newcomer = box.things[space or home] = Thing(play.card.name, kind, box.played, box.seat, box.turn)
    box.settle(newcomer)


def _use(box: Box, ability: Ability) -> None:
    things, (verb, space, target) = box.things, ability
    user = things[space]
    if verb == "push":
        things[2 * target[0] - space[0], 2 * target[1] - space[1]] = things[target]
        things[target] = things.pop(space)
    elif verb == "pull":
        things[space], things[target] = things[target], user
    elif verb == "wake":
        things[target] = things[target]._replace(asleep=False)
    elif verb == "knock out":
        box.used |= {(Kind.SLEEP, user.number)}
        things[target] = things[target]._replace(asleep=True)
    elif verb == "shoot":
        box.used |= {(Kind.BAZOOKA, user.number)}
        box.ammo -= 1
        if not box.ammo:
            del box.holders[Kind.BAZOOKA]
        box.destroy(target, "is shot")
    elif verb == "set off":
        box.destroy(target, "goes off")
        box.blast(target, box.rules.blast_range)
    box.settle()


def _told(box: Box, action: Action) -> str:
    if isinstance(action, Ability):
        verb = {"push": "pushes", "knock out": "knocks out", "set off": "sets off"}.get(action.verb)
        user, target = box.things[action.space].name, box.things[action.target].name
        return f"{user} {verb or action.verb + 's'} {target} on {space_name(action.target)}"
    (name, kind), space, holder = action
    words = f"Plays {name}"
    if kind in TURNS:
        return f"{words}: the floor is the {WALLS[(box.floor + TURNS[kind]) % 4]} wall"
    if kind is Kind.SNOOZE and space and holder:
        return f"{words}: {box.things[holder].name} puts {box.things[space].name} to sleep"
    home = box.rules.homes[box.walls[box.seat]]
    if kind in LIVING and space and box.things[home].kind in LIVING:
        return f"{words} on {space_name(home)}, and moves {box.things[home].name} to {space_name(space)}"
    if kind in THINGS:
        words += f" on {space_name(space or home)}"
    if holder:
        return f"{words}, and gives {GIVES[kind].capitalize()} to {box.things[holder].name}"
    return words if kind in THINGS else f"{words}, to no effect"
