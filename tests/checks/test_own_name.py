"""In a game whose cards name themselves, another name in that place is an old one, or came with a copy."""

import pytest

BEASTS = ("Bog Wight", "Moor Hound", "Fen Adder", "Tarn Pike", "Crag Ram", "Heath Hare")
HABIT = [
    {"name": name, "text": f"When {name} dies, draw {number} cards."} for number, name in enumerate(BEASTS, 2)
]


def strays(found, text, others=HABIT):
    findings = found("unknown-card", *others, {"name": "Peat Troll", "text": text})
    return [finding for finding in findings if finding.rule == "own-name"]


@pytest.mark.parametrize("name", ["Marsh Ogre", "Peat Troll Chief", "Moor Hound"])
def test_another_name_is_reported_with_the_cards_own(found, underlined, name):
    (finding,) = strays(found, f"When {name} dies, draw 3 cards.")
    assert underlined(finding) == name and finding.card == "Peat Troll"
    assert "'Peat Troll'" in finding.message and finding.related


@pytest.mark.parametrize(
    "text",
    [
        "When Peat Troll dies, draw a card.",
        "When Troll dies, draw a card.",
        "When Moor Hound dies, gain a coin.",
        "Create a Mud Imp. When Mud Imp dies, draw a card.",
    ],
)
def test_a_name_that_may_be_meant_is_left_alone(found, text):
    assert not strays(found, text)


def test_a_few_cards_are_no_habit(found):
    assert not strays(found, "When Marsh Ogre dies, draw a card.", HABIT[:3])
