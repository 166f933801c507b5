"""The same fault is found however a designer words the sentence round it."""

import pytest

from printkit.analysis.vocabulary.vocabulary import learn_vocabulary
from printkit.deck.loading.load import read_deck


@pytest.mark.parametrize(
    ("usual", "odd", "is_drift"),
    [
        ("Whenever you moor this", "Each time you moor this", True),
        ("After you moor this", "Upon mooring this", True),
        ("Upon mooring this card", "When this card is moored", True),
        ("Once per tide", "One time each tide", True),
        ("Before you sail", "Prior to sailing", True),
        ("At the start of your watch", "At the top of your watch", True),
        ("First thing each tide", "When a new tide starts", True),
        ("At the top of your watch", "As your watch kicks off", True),
        ("At the top of your watch", "As your watch wraps up", False),
        ("At the top of your watch", "When a Chest breaks", False),
        ("Whenever you moor this", "When you moor this", False),
        ("After you moor this", "Once you sink this", False),
        ("Whenever you moor this", "Each time you moor another", False),
    ],
)
def test_one_moment_in_two_wordings(found, usual, odd, is_drift):
    cards = (f"{usual}, draw a card.", f"{usual}, gain a coin.", f"{odd}, draw 2 cards.")
    findings = found(
        "term-drift", *cards, rules="You moor a ship, sink it or sail it, on each tide or watch."
    )
    assert [(odd[-14:] in f.message, usual[-14:] in f.message) for f in findings] == [(True, True)] * is_drift


@pytest.mark.parametrize(
    "text",
    [
        "While this is moored, its Sail is 2 rather than the printed {}.",
        "If you own a Quay, moor this for 1 coin, not the listed {}.",
        "In a storm, this has 2 Sail in place of its printed Sail of {}.",
        "This normally costs {} coins, but 1 less if you own a Quay.",
        "In a storm, her Sail is 2 rather than the {} shown.",
        "Base Sail {}. Draw a card.",
        "The {} Sail from this card counts twice.",
    ],
)
def test_a_text_quotes_its_own_column(found, text):
    rules = "To moor a ship, pay its Toll."
    for quoted in (4, 5):
        card = {"text": text.format(quoted), "sail": 4, "toll": 4}
        assert len(found("number-mismatch", card, rules=rules)) == (quoted != 4)


def test_the_cost_is_the_column_that_the_rules_say_is_paid(found):
    card = {"name": "Old Skiff", "sail": 2, "toll": 3}
    example = "\n\nExample: Ada pays 2 coins for an Old Skiff."
    (finding,) = found("number-mismatch", card, rules="To moor a ship, pay its Toll." + example)
    assert "has Toll 3" in finding.message
    assert not found("number-mismatch", card, rules="To moor a ship, pay its Sail." + example)


@pytest.mark.parametrize(
    ("rules", "is_wrong"),
    [
        ("Total: 22 cards.", True),
        ("That makes 22 cards.", True),
        ("| Type | Number supplied |\n|---|---|\n| Ship | 22 |", True),
        ("That makes 20 cards.", False),
        ("Deal 2, then 3. That makes 5 cards.", False),
    ],
)
def test_a_total_is_a_count_of_the_deck(found, rules, is_wrong):
    assert len(found("number-mismatch", {"type": "Ship", "count": 20}, rules=rules)) == is_wrong


@pytest.mark.parametrize("pointer", ["(consult {})", "(look under {} if you forget)", '(check out "{}")'])
def test_other_ways_to_point_to_a_section(found, pointer):
    rules = f"## Play\n\nDraw a card {pointer}.\n\n## Scoring\n\nCount your cards."
    assert not found("unknown-heading", "Draw a card.", rules=rules.format("Scoring"))
    assert found("unknown-heading", "Draw a card.", rules=rules.format("Prize Money"))


def test_a_short_reminder_in_square_brackets_is_read(found):
    rules = "## Keywords\n\n- **Roofed**: This ignores rain."
    cards = ["Roofed [This ignores rain.]", "Roofed [This ignores rain.] Draw a card."]
    assert not found("reminder-mismatch", *cards, rules=rules)
    assert found("reminder-mismatch", *cards, "Roofed [This ignores wind.]", rules=rules)


def test_the_slip_may_be_in_the_cards_own_name(found):
    (finding,) = found("unknown-card", {"name": "Iron Sheild"}, "Search your deck for Iron Shield.")
    assert finding.hint == "The nearest is 'Iron Sheild'. Correct whichever is misspelled."


@pytest.mark.parametrize("text", ["Summon two treants.", '"There there," says the nurse.'])
def test_fantasy_words_and_idioms_are_sound(found, text):
    assert not found("spelling", text, all_rules=True)


def test_a_number_is_named_with_whole_words(make_deck):
    deck = read_deck(make_deck("Draw a card.", rules="Each player starts with 20 life and 2 horses."))
    names = {term.name for term in learn_vocabulary(deck).of_kind("number")}
    assert names == {"starting life", "starting horse"}


def test_a_moment_under_a_name_that_the_game_never_uses(found):
    rules = "Each morning, draw a card or gain a coin. Each evening, pay a coin."
    cards = ["Each morning, draw a card.", "Each morning, gain a coin."]
    assert not found("term-drift", *cards, "Every evening, draw a card.", rules=rules)
    (finding,) = found("term-drift", *cards, "Every dawn, draw a card.", rules=rules)
    assert "'Every dawn' is used where other cards say 'Each morning'" in finding.message


def test_a_name_is_read_in_a_sentence_of_capitalised_terms(found):
    rules = "To **lift** a card, move it from the **Lagoon** to your **Shore**."
    cards = [{"name": "Heron Landing"}, {"name": "Reef Divers"}]
    text = "Lift a Heron {} or a Reef Divers from the Lagoon onto your Shore."
    assert not found("unknown-card", *cards, text.format("Landing"), rules=rules)
    assert found("unknown-card", *cards, text.format("Jetty"), rules=rules)


def test_a_table_of_counts_needs_no_heading(found):
    cards = [{"type": kind, "count": count} for kind, count in (("Ship", 9), ("Port", 6), ("Storm", 4))]
    rules = "| Article | Held |\n|---|---|\n| Ships | {} |\n| Ports | {} |\n| Storms | 4 |"
    assert len(found("number-mismatch", *cards, rules=rules.format(8, 6))) == 1
    assert not found("number-mismatch", *cards, rules=rules.format(1, 2))


def test_a_keyword_in_square_brackets_is_one(found):
    rules = "## Keywords\n\n- **Roofed**: This ignores rain.\n- **Swift**: This moves first."
    cards = ["[Roofed] (This ignores rain.)", "[Swift] [Roofed] Draw a card."]
    assert not found("unused-term", *cards, rules=rules)
    assert found("unused-term", *cards, rules=rules + "\n- **Armoured**: This ignores hail.")
    assert found("reminder-mismatch", *cards, "[Roofed] (This ignores wind.)", rules=rules)


def test_a_status_is_no_unfinished_text(found):
    assert found("unfinished-text", {"render": "blue"}, {"render": "WIP"})
    assert not found("unfinished-text", {"render": "approved"}, {"render": "WIP"})
    assert found("unfinished-text", "Draw a card. (wording to follow)")


def test_a_player_in_an_example_is_neither_a_card_nor_a_stat(found):
    card = {"name": "Old Skiff", "coins": 3}
    rules = "Example: Mrs Okoro starts with her Old Skiff, 7 coins and a card."
    rules += " She rigs an Old Skiff for {} coins."
    assert not found("unknown-card", card, rules=rules.format(3), all_rules=True)
    assert not found("number-mismatch", card, rules=rules.format(3), all_rules=True)
    assert found("number-mismatch", card, "Draw a card.", rules=rules.format(2))
