"""unknown-card, never-given, short-supply, duplicate-name and unknown-type."""

import pytest

from printkit.analysis.vocabulary.language.english import fold

NAMED = [{"name": name, "type": "Gear"} for name in ("Grappling Hook", "The Black Spot", "Cutlass", "Wall")]
EXTRAS = "[types.Extra]\ngiven_only = true"
LANTERN = {"name": "Lantern", "type": "Extra"}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Fox", "foxes"),
        ("Zombie", "Zombies"),
        ("Copy", "copies"),
        ("Wolf", "Wolves"),
        ("Knife", "knives"),
        ("Bonus", "Bonuses"),
        ("Base", "Bases"),
        ("Axe", "Axes"),
        ("Glass", "Glasses"),
        ("Horse", "Horses"),
        ("Hero", "Heroes"),
        ("Cave", "Caves"),
        ("Die", "dice"),
        ("The Café!", "a cafe"),
        ("Salt & Pepper", "salt and pepper"),
    ],
)
def test_folding(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize(
    ("text", "words", "offered"),
    [
        ('Discard "Grapling Hook".', "Grapling Hook", "Grappling Hook"),
        ("Discard “Cutlas Hook” or pay.", "Cutlas Hook", None),
        ("If you hold Grappling Hock, climb.", "Grappling Hock", "Grappling Hook"),
        ("Swing your Cutless twice.", "Cutless", "Cutlass"),
        ('If "Golden Goose" is in play, draw.', "Golden Goose", None),
        ('Take the card "Spyglass".', "Spyglass", None),
        ('Combine with "Golden Goose".', "Golden Goose", None),
        ("Search the deck for Golden Goose.", "Golden Goose", None),
        ("Give the Golden Goose to a player.", "Golden Goose", None),
    ],
)
def test_unknown_card(found, underlined, text, words, offered):
    (finding,) = found("unknown-card", *NAMED, text)
    assert underlined(finding) == words
    assert (finding.hint == f"Did you mean '{offered}'?") == bool(offered)


@pytest.mark.parametrize(
    "text",
    [
        'Destroy all "grappling hooks", "Black Spot"s and "a cutlass."',
        'Cards that "fall" are "asleep" until you "wake them up".',
        'Shout "Land Ho" or say "Cutless".',
        'Put a "Poison" counter on a card with "Hook" in its name.',
        'Create a token called "Ghost Ship".',
        "Take the top card of the Draw Pile during your End Phase.",
        "Walk along the Well. Call a player.",
        "Discard the Hook.",
        "Discard a Gear card.",
    ],
)
def test_words_that_name_no_card_are_left_alone(found, text):
    assert found("unknown-card", *NAMED, text) == []


def test_a_numbered_name_is_no_slip_for_the_next(found):
    assert found("unknown-card", {"name": "Harbour Level 2"}, "Go on to Harbour Level 3.") == []


def test_a_mistyped_name_is_not_also_a_spelling_slip(found):
    assert found("spelling", {"name": "Treasure"}, "Take treasure.", 'Discard "Tresure".') == []


def test_never_given(found):
    (finding,) = found("never-given", {"name": "Nothing", "type": "Extra"}, "Nothing happens.", more=EXTRAS)
    assert finding.card == "Nothing"


def test_a_longer_name_does_not_give_the_card_inside_it(found):
    assert found("never-given", LANTERN, {"name": "Lantern Oil"}, "Take Lantern Oil.", more=EXTRAS)


def test_cards_that_only_give_each_other_are_never_given(found):
    cards = [
        LANTERN | {"text": "Take [[Wick]]."},
        {"name": "Wick", "type": "Extra", "text": "Take [[Lantern]]."},
    ]
    assert len(found("never-given", *cards, more=EXTRAS)) == 2
    assert found("never-given", *cards, "Take [[Wick]].", more=EXTRAS) == []


@pytest.mark.parametrize(
    "giver",
    [
        "Take [[Lantern]].",
        'Give "Lantern" away.',
        "Take a lantern.",
        "Take a random Extra.",
        {"gives": "lantern"},
    ],
)
def test_ways_to_give(found, giver):
    assert found("never-given", LANTERN, giver, more=EXTRAS) == []


@pytest.mark.parametrize(
    "givers",
    [
        ["Take [[Lantern]].", 'Give the Extra "Lantern" to a rat.'],
        ["Take two Lanterns."],
        [{"text": "Gain a Lantern.", "count": 2}],
    ],
)
def test_short_supply(found, underlined, givers):
    (finding,) = found("short-supply", LANTERN, *givers, more=EXTRAS)
    assert finding.message.endswith("can give 2")
    assert all("Lantern" in underlined(related) for related in finding.related)


def test_speaking_of_a_card_is_not_giving_it(found):
    others = ["Destroy [[Lantern]].", "Draw a card if you hold [[Lantern]].", "Put a coin on [[Lantern]]."]
    assert found("short-supply", LANTERN, "Take [[Lantern]].", *others, more=EXTRAS) == []


def test_giving_a_card_that_is_not_printed(found):
    assert found("short-supply", {"name": "Lantern", "count": 0}, "Take [[Lantern]].")


def test_duplicate_name_points_at_the_rarer_text(found, underlined):
    cards = [
        {"name": "ambush", "text": "Draw 3 cards."},
        {"name": "Ambush", "text": "Draw 2 cards.", "count": 2},
    ]
    (finding,) = found("duplicate-name", *cards)
    assert (underlined(finding), underlined(finding.related[0])) == ("3", "2")


def test_one_name_may_serve_several_suits_and_a_shelved_draft(found):
    cards = [{"name": "Ambush", "text": "Draw.", "suit": suit} for suit in "AB"]
    assert found("duplicate-name", *cards, {"name": "Ambush", "text": "Old.", "count": 0}) == []


@pytest.mark.parametrize(
    ("usual", "odd", "meant"),
    [
        ("Weapon", "Waepon", "Weapon"),
        ("Weapon", "Weapons", "Weapon"),
        ("Thing - Living", "Thing - Livng", "Thing - Living"),
    ],
)
def test_near_miss_of_a_type(found, usual, odd, meant):
    (finding,) = found("unknown-type", {"type": usual, "count": 2}, {"type": odd})
    assert finding.hint == f"Did you mean '{meant}'?"


def test_undeclared_type(found):
    cards = [{"type": "Rat"}, {"type": "Cat"}, LANTERN]
    (finding,) = found("unknown-type", *cards, more=f'[types.Rat]\ncolor = "teal"\n{EXTRAS}')
    assert "'Cat'" in finding.message
    assert found("unknown-type", *cards, more=EXTRAS) == []


@pytest.mark.parametrize(
    "rule", ["Trap cards are played face down.", "You may destroy all Traps.", "Keep each Trap card."]
)
def test_rule_about_a_type_that_no_card_has(found, underlined, rule):
    (finding,) = found("unknown-type", *NAMED, rules=rule)
    assert underlined(finding).startswith("Trap")


def test_rule_about_a_declared_type_without_cards(found):
    assert found("unknown-type", *NAMED, rules="Traps stay in play.", more="[types.Gear]\n[types.Trap]")


def test_sound_types_are_left_alone(found):
    cards = [{"type": "Spell", "count": 5, "suit": "Fire"}, {"type": "Shell"}]
    rules = "Shuffle cards well. Revealed cards are public. Play a Spell card, or any Fire card."
    assert found("unknown-type", *cards, rules=rules) == []


def test_one_name_may_serve_two_teams_with_a_text_for_each(found):
    spies = [
        {"name": "Spy", "team": team, "text": f"You win with the {team} team."} for team in ("red", "blue")
    ]
    assert found("duplicate-name", *spies, {"name": "Cook", "team": "red", "text": "Draw a card."}) == []
