"""The engine replays the booklet's pictures.

A diagram's `data.from` names the diagram before it, and `data.actions` says what Red did there.
"""

import re

import pytest

from printkit.analysis.playtest.walls.actions import Ability, Play, abilities, act, plays, steps, take_step
from printkit.analysis.playtest.walls.engine import kind_of
from printkit.analysis.playtest.walls.parts import TURNS, WALLS, Card, Kind, Thing, distance
from printkit.base.findings import Findings
from printkit.deck.loading.load import load_deck
from printkit.layout.rulebook.reading.document import Diagram
from printkit.layout.rulebook.reading.parse import parse_rules
from tests.playtest.walls_table import at, card, position

DECK = load_deck("4-walls")
CARDS = {each.name: Card(each.name, kind_of(each)) for each in DECK.cards}
BY_PICTURE = {f"{each.id}.svg": CARDS[each.name] for each in DECK.cards}
PARTS = parse_rules(DECK, Findings()).walk()
DIAGRAMS = {part.id: part for part in PARTS if isinstance(part, Diagram) and part.backdrop}
SEATS = {"Red": 0, "Blue": 1}


def box_of(name):
    box = position("", DIAGRAMS[name].edge)
    for square, cell in DIAGRAMS[name].board.cells.items():
        if cell.card and not cell.faded:
            box.played += 1
            owner = SEATS.get(cell.card.name.split()[0], 0)
            box.things[at(square)] = Thing(*BY_PICTURE[cell.card.image], box.played, owner, 0)
    return box


def seen(box):
    return box.floor, {space: (thing.name, thing.owner) for space, thing in box.things.items()}


def walk(box, squares, roll):
    """Go through the squares, passing over those that are only the first half of a climb."""
    space = at(squares[0])
    for square in squares[1:]:
        if step := next((step for step in steps(box, space, roll) if step.to == at(square)), None):
            take_step(box, space, step)
            space, roll = step.to, roll - step.cost
    assert (space, roll) == (at(squares[-1]), 0)


def perform(box, words, data):
    verb, *squares = words.split()
    if verb == "move":
        return walk(box, squares, data["roll"])
    if verb in ("push", "pull"):
        action, allowed = Ability(verb, *map(at, squares)), list(abilities(box))
    else:
        name, _, square = words.partition(" on ")
        action, allowed = Play(CARDS[name], at(square) if square else None), plays(box, CARDS[name])
    assert action in allowed
    return act(box, action)


@pytest.mark.parametrize("name", DIAGRAMS)
def test_every_picture_is_at_rest_and_won_only_where_it_says(name):
    box, data = box_of(name), DIAGRAMS[name].data
    box.settle()
    assert seen(box) == seen(box_of(name))
    assert box.winner == (SEATS.get(data.get("winner")) if "from" in data else None)


@pytest.mark.parametrize("name", [name for name, diagram in DIAGRAMS.items() if "from" in diagram.data])
def test_the_actions_lead_to_the_picture(name):
    data, story = DIAGRAMS[name].data, []
    box = box_of(data["from"])
    box.tell = story.append
    for words in data["actions"]:
        perform(box, words, data)
    assert seen(box) == seen(box_of(name)) and box.winner == SEATS.get(data.get("winner"))
    for who in {"jill", "crate", "freddy"} & set(data):
        assert re.search(rf"(?i){who}.* falls {data[who]} ", "\n".join(story))


@pytest.mark.parametrize("name", [name for name, diagram in DIAGRAMS.items() if diagram.overlay.path])
def test_a_path_takes_the_steps_rolled(name):
    diagram, box = DIAGRAMS[name], box_of(name)
    walk(box, diagram.overlay.path, diagram.data["roll"])
    assert at(diagram.data["ends"]) in box.things and box.winner == SEATS.get(diagram.data.get("winner"))


def deadly_turns(box):
    def kills(kind):
        act(trial := box.copy(), Play(card(kind)))
        return bool(trial.destroyed)

    return set(filter(kills, TURNS))


def test_jill_is_in_danger_in_the_corner_and_safe_on_the_crate():
    assert deadly_turns(box_of("first-1")) == {Kind.TURN_RIGHT}
    assert deadly_turns(box_of("first-3")) == set()


def test_the_blast_reaches_what_is_shaded():
    blast, rules = DIAGRAMS["blast"], box_of("blast").rules
    reached = {
        space for space in rules.spaces if distance(space, at(blast.data["bomb"])) <= rules.blast_range
    }
    assert set(map(at, blast.overlay.shade)) == reached


@pytest.mark.parametrize("spoiled", [False, True])
def test_birdy_wins_as_blues_turn_starts_unless_the_box_is_turned_over(spoiled):
    box = box_of("flight")
    if spoiled:
        act(box, Play(card(Kind.TURN_OVER)))
    box.turn += 1
    box.start_turn()
    assert box.winner == (None if spoiled else SEATS["Blue"])


@pytest.mark.parametrize("floor", WALLS)
def test_the_quick_reference_names_the_turns_that_kill(floor):
    rules = position("").rules
    columns = rules.columns[WALLS.index(floor)]
    for index, column in enumerate(columns):
        box = position("A", floor)
        box.things = {column[0]: box.things[at("a5")]}
        deadly = deadly_turns(box)
        if floor in ("left", "right"):
            assert deadly == {Kind.TURN_OVER}
        else:
            assert Kind.TURN_OVER not in deadly and len(deadly) == (index in (0, len(columns) - 1))
