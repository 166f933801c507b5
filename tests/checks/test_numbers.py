"""number-mismatch."""

import pytest

CARDS = [
    {"name": "Crate", "type": "Thing-Object", "count": 5},
    {"name": "Musket", "type": "Weapon", "count": 3, "cost": 2, "text": "Deal 2 damage within 4 spaces."},
    {"name": "Cannon", "type": "Weapon", "count": 4, "cost": 5, "text": "It starts with 5 ammo counters."},
    {"name": "Lantern", "type": "Extra", "count": 2},
]
MORE = 'players = "2-4"\n[types.Extra]\ngiven_only = true'


@pytest.mark.parametrize(
    ("rule", "right"),
    [
        ("The deck has # cards.", 14),
        ("The draw pile contains # cards.", 12),
        ("Shuffle the #-card deck.", 14),
        ("Shuffle all # cards.", 12),
        ("This is a deck of # cards.", 14),
        ("The game is played with # cards.", 14),
        ("There are # cards in the deck.", 14),
        ("There are # Crates.", 5),
        ("There are # copies of [[Crate]].", 5),
        ("The deck holds 7 Weapons, 5 Crates and # Extras.", 2),
        ("The deck has 14 cards: # Weapon cards and some others.", 7),
        ("Set aside the # Extras.", 2),
        ("The # Extras are kept apart.", 2),
        ("Shuffle the # Objects.", 5),
        ("## Components\n\n- # cards\n- a die", 14),
        ("## Contents\n\n- Crate x#", 5),
        ("## In the box\n\n* # × Crate", 5),
        ("| Card | Copies |\n|---|---|\n| Crate | # |", 5),
        ("| Card | Cost |\n|---|---|\n| Musket | # |", 2),
        ("The Musket costs #.", 2),
        ("[[Musket]] has a cost of #, and Cannon costs 5.", 2),
        ("A Musket deals # damage.", 2),
        ("The Musket hits anything within # spaces.", 4),
        ("The Cannon has # ammo counters.", 5),
        ("Deal # cards to each player.", 3),
        ("Each player starts with a hand of # cards.", 3),
        ("Draw # cards each.", 3),
    ],
)
def test_a_wrong_number_is_found_and_the_right_one_is_not(found, underlined, rule, right):
    def with_number(number):
        return rule.replace("##", "\0").replace("#", str(number)).replace("\0", "##")

    assert found("number-mismatch", *CARDS, rules=with_number(right), more=MORE) == []
    (finding,) = found("number-mismatch", *CARDS, rules=with_number(19), more=MORE)
    assert underlined(finding) == "19"


@pytest.mark.parametrize(
    "rule",
    [
        "Draw 2 cards, then play up to three Weapons.",
        "If there are two Crates in a row, both fall.",
        "There are 2 Crates on the board.",
        "When the draw pile has 3 cards left, the game ends.",
        "Each player builds a deck of 30 cards.",
        "Put 2 Crates in the middle. Look at the top 3 cards of the deck.",
        "## Example\n\nShuffle the two Crates.",
        "A Musket that falls 3 spaces breaks.",
        "With a sight, the Musket deals 3 damage instead.",
        "With 2 players, deal 6 cards to each player.",
        "The deck has 4 different cards.",
        "The two Crates swap places.",
        "Your hand has 5 cards.",
        "The discard pile has 3 cards.",
    ],
)
def test_numbers_that_count_something_else(found, rule):
    assert found("number-mismatch", *CARDS, rules=rule, more=MORE) == []


def test_numbers_in_words(found):
    (finding,) = found("number-mismatch", *CARDS, rules="The deck has twenty-one cards.", more=MORE)
    assert (
        finding.message
        == "the rules say 21 cards ('twenty-one cards'), but the deck has 14, 12 of them in the draw pile"
    )


def test_a_value_is_held_to_the_deck_too(found, underlined):
    (finding,) = found(
        "number-mismatch", *CARDS, rules="There are {crates} Crates.", more="[values]\ncrates = 6"
    )
    assert underlined(finding) == "{crates}"


def test_a_part_of_a_type_may_be_counted(found):
    rooms = [{"type": "Room", "zone": zone, "count": count} for zone, count in ((1, 15), (2, 12))]
    assert found("number-mismatch", *rooms, rules="For zone 2, shuffle the 12 rooms.") == []
    assert found("number-mismatch", *rooms, rules="For zone 2, shuffle the 13 rooms.")


def test_a_stat_that_is_called_a_number_may_repeat(found):
    assert found("duplicate-number", *({"ally_number": number} for number in (3, 3, 3, 2, 4))) == []
