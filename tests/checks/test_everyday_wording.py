"""The many ways in which designers word one fault, and innocent text that looks like one."""

import pytest

from printkit.analysis.checks.run import check_deck

CARDS = [
    {"name": "Fire Bolt", "type": "Spell", "count": 4, "cost": 2, "text": "Deal 3 damage to a creature."},
    {"name": "Healing Potion", "type": "Item", "count": 3, "text": "Gain 4 life."},
    {"name": "Iron Shield", "type": "Item", "count": 3, "text": "Prevent 1 damage."},
    {"name": "Goblin Scout", "type": "Creature", "count": 10, "text": "Draw a card."},
]


@pytest.fixture
def reported(make_deck, underlined):
    """Each finding's code and words, with one more card's `text` or one more `rule`."""

    def report(text="", rule="", more='players = "2-4"'):
        extra = [{"name": "Frost Nova", "type": "Spell", "text": text}] if text else []
        deck = make_deck(*CARDS, *extra, rules=f"Players take turns.\n\n{rule}", more=more)
        return [(finding.code, underlined(finding)) for finding in check_deck(deck, draw=False).findings]

    return report


@pytest.mark.parametrize(
    "rule",
    [
        "## Cards\n\n- Fire Bolt (x7)",
        "The deck contains:\n\n- Fire Bolt – 7 copies",
        "The deck contains:\n\n- 7 Items",
        "## Components\n\nCards: 7",
        "The deck (7 cards) goes in the middle.",
        "You play with a deck of 7 cards.",
        "Only 7 Fire Bolts exist.",
        "Fire Bolt appears 7 times in the deck.",
        "The cost of Fire Bolt is 7.",
        "A Healing Potion restores 7 life.",
        "Two Fire Bolts deal 7 damage each.",
        "Players begin with 7 cards.",
    ],
)
def test_wrong_numbers(reported, rule):
    assert reported(rule=rule) == [("number-mismatch", "7")]


@pytest.mark.parametrize(
    "rule",
    [
        "A set consists of 3 cards.",
        "The game has 3 card types.",
        "There is one card face up at all times.",
        "Discard all 5 cards.",
        "There are two Items: Healing Potion and Iron Shield.",
        "Two Fire Bolts deal 6 damage.",
        "Playing Healing Potion twice lets you gain 8 life.",
        "## Combos\n\n- 2 Fire Bolts\n- 3 Items",
        "## Scoring\n\n- Fire Bolt: 2",
        "## Starter deck\n\n- Fire Bolt x2",
        "You win with any of these:\n\n- 3 Items",
        "Each player gets:\n\n- 5 cards\n- 1 Fire Bolt",
        "## Components\n\n- Reference cards: 4",
        "Spare cards can stay in the box.",
    ],
)
def test_innocent_rules(reported, rule):
    assert reported(rule=rule) == []


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("Search your deck for a card named Magic Lantern.", "unknown-card", "Magic Lantern"),
        ('Find a card called "Lantern".', "unknown-card", "Lantern"),
        ('Cancel the effect of "Lightning Strike".', "unknown-card", "Lightning Strike"),
        ("Return a Goblin Warrior to your hand.", "unknown-card", "Goblin Warrior"),
        ("Set the Magic Lantern card aside.", "unknown-card", "Magic Lantern"),
        ("Draw a card for each Trap you control.", "unknown-type", "Trap"),
        ("Search your deck for a Vehicle.", "unknown-type", "Vehicle"),
        ("There are three types of card: Spell, Item and Trap.", "unknown-type", "Trap"),
        ("Chose a player.", "spelling", "Chose"),
        ("Take a card form the deck.", "spelling", "form"),
        ("A creature cant attack.", "spelling", "cant"),
        ("Give it too another player.", "spelling", "too"),
    ],
)
def test_faulty_cards(reported, text, code, words):
    assert reported(text) == [(code, words)]


@pytest.mark.parametrize(
    "text",
    [
        "As a token of thanks, draw a card.",
        "Pre-emptively un-summon a creature.",
        "Duration: one turn.",
        "Three cards form the base.",
        'Create a card named "Magic Lantern".',
    ],
)
def test_innocent_cards(reported, text):
    assert reported(text) == []


def test_a_phrase_drifts_in_any_tense(reported):
    terms = '[terms.destroy]\nmeans = "Discard it."\ninstead_of = ["remove from play"]'
    text = "Destroy an Item. This is removed from play."
    assert reported(text, more=terms) == [("term-drift", "removed from play")]


def test_like_phrases_stray(found):
    usual = "Each opponent discards a card from their hand."
    assert len(found("odd-one-out", usual, usual, usual.replace("their", "his or her"), all_rules=True)) == 1
