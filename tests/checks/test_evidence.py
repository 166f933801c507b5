"""A finding that the game gives little support is kept for `--all`; the same fault with support warns."""

import pytest

from printkit.analysis.checks.run import check_deck

WORDY = "Whistle, juggle, mime, yodel, crouch, sneeze, giggle, wink, salute or bow."
LONG = "\n\n## Advice\n\n" + "Think about what the others hold, then draw a card from the deck.\n\n" * 120


@pytest.fixture
def verdict(make_deck):
    def judge(code, *cards, **keys):
        result = check_deck(make_deck(*cards, **keys), draw=False)
        shown, hidden = (any(f.code == code for f in found) for found in (result.findings, result.hidden))
        return "warns" if shown else "guess" if hidden else "quiet"

    return judge


def test_a_rule_that_objects_to_many_things_has_misread_the_game(verdict):
    def rules(dead):
        names = "Sailing Fishing Trading Mutiny Storms Whales Tides Cargo Pilots".split()[:dead]
        return "## Setup\n\n" + " ".join(f"Wait (see {name})." for name in names) + "\n\n## Winning\n\nWin."

    assert verdict("unknown-heading", "Draw a card.", rules=rules(8)) == "warns"
    assert verdict("unknown-heading", "Draw a card.", rules=rules(9)) == "guess"
    assert verdict("unknown-heading", "Draw a card.", rules=rules(4) + LONG) == "warns"
    assert verdict("unknown-heading", "Draw a card.", rules=rules(5) + LONG) == "guess"


def test_a_name_must_be_treated_as_a_card_where_no_rules_vouch_for_it(verdict):
    named = {"name": "Pepper Trader", "text": "Draw a card."}
    assert verdict("unknown-card", named, "Discard a Pepper Exchange.") == "warns"
    assert verdict("unknown-card", named, "Take a free share in Pepper Exchange.") == "guess"


@pytest.mark.parametrize(
    "text", ["Cold Gaze of Doom", 'Motto: "Selling spices quickly across the whole Indies."']
)
def test_a_title_or_a_quoted_sentence_names_no_card(verdict, text):
    assert verdict("unknown-card", {"name": "Gaze of Dawn", "text": "Draw a card."}, text) == "quiet"


def test_codes_are_no_misspellings_of_each_other(verdict):
    def cards(*values):
        return [{"text": "Draw a card.", "makes": value} for value in values]

    assert verdict("spelling", *cards(*["ggw>$bbw"] * 3, "ggw>$bbg")) == "quiet"
    assert verdict("spelling", *cards(*["Timber"] * 3, "Tmiber")) == "warns"


def test_in_long_rules_a_second_number_must_be_called_by_the_same_name(verdict):
    limit = "## Turn\n\nYour hand limit is 6 cards.\n\n## Holds\n\n"
    unnamed, named = "You may hold at most 3 cards.", "The hand limit is 3 cards."
    assert verdict("number-mismatch", "Draw.", rules=limit + unnamed) == "warns"
    assert verdict("number-mismatch", "Draw.", rules=limit + unnamed + LONG) == "guess"
    assert verdict("number-mismatch", "Draw.", rules=limit + named + LONG) == "warns"


def test_in_long_rules_a_count_far_from_the_decks_may_be_of_other_cards(verdict):
    card = {"text": "Draw a card.", "count": 20}
    assert verdict("number-mismatch", card, rules="The deck has 22 cards." + LONG) == "warns"
    assert verdict("number-mismatch", card, rules="The deck has 80 cards." + LONG) == "guess"


def test_a_type_takes_in_its_narrower_types(verdict):
    cards = [{"type": "Ship", "count": 5}, {"type": "Legendary Ship", "count": 2}]
    assert verdict("number-mismatch", *cards, rules="There are 7 Ships in the deck.") == "quiet"
    assert verdict("number-mismatch", *cards, rules="There are 5 Ships in the deck.") == "quiet"
    assert verdict("number-mismatch", *cards, rules="There are 6 Ships in the deck.") == "warns"


def test_a_marker_down_a_whole_column_is_one_finding(found):
    (finding,) = found("unfinished-text", *[{"text": "Draw a card.", "price": "#REF!"}] * 8)
    assert len(finding.places) == 8 and "8 cards" in finding.message


def test_spaced_out_letters_and_the_endings_of_files_are_no_misspellings(verdict):
    assert (
        verdict("spelling", "Draw a card.", rules="C o s t a n d t o l l\n\nOpen the cards.fods.") == "quiet"
    )


def test_in_a_wordy_game_a_reading_of_one_sentence_is_a_guess_and_a_near_miss_is_not(verdict):
    spark = {"name": "Spark", "text": "Deal damage to an enemy ship."}
    quoted = 'Spark says "Deal damage to any ship".'
    assert verdict("card-mismatch", spark, rules=quoted) == "warns"
    assert verdict("card-mismatch", spark, rules=quoted + 3 * LONG) == "guess"
    hook = {"name": "Grappling Hook", "text": "Draw a card."}
    assert verdict("unknown-card", hook, "Discard a Grapling Hook.", rules=3 * LONG) == "warns"


def test_a_big_game_without_rules_is_warned_only_of_what_stands_by_itself(verdict):
    def cards(text, many):
        usual = [f"At the start of your turn, gain {number} gold." for number in range(many)]
        return [{"name": "Grappling Hook"}, *usual, text]

    stranger, near_miss = "Discard a Pepper Exchange.", "Discard a Grapling Hook."
    assert verdict("unknown-card", *cards(stranger, 10)) == "warns"
    assert verdict("unknown-card", *cards(stranger, 60)) == "guess"
    assert verdict("unknown-card", *cards(near_miss, 60)) == "warns"
    assert verdict("term-drift", *cards("At the beginning of your turn, pass.", 60)) == "warns"
    assert verdict("term-drift", *cards("When your turn begins, pass.", 60)) == "guess"


@pytest.mark.parametrize(
    "rules", ["The player whose turn it is is the leader.", "It is accom-\n\nplished by a vote."]
)
def test_sound_sentences_that_look_mistyped(verdict, rules):
    assert verdict("spelling", "Draw a card.", rules=rules) == "quiet"


def test_long_rules_are_trusted_if_the_cards_keep_to_their_words(verdict):
    card, rules = {"text": "Draw a card.", "count": 20}, "The deck has 22 cards."
    wordy = card | {"text": WORDY}
    assert verdict("number-mismatch", wordy, rules=rules) == "warns"
    assert verdict("number-mismatch", wordy, rules=rules + LONG) == "guess"
    assert verdict("number-mismatch", card, rules=rules + LONG) == "warns"
    assert verdict("number-mismatch", card, rules=rules + LONG * 3) == "guess"


def test_a_capital_that_only_opens_its_cell_is_no_other_spelling(found):
    cards = [{"type": kind} for kind in ("Sword & shield", "Shield & sword", "Sword & bow", "Bow & sword")]
    assert not found("unknown-type", *cards, all_rules=True)
    assert found("unknown-type", *cards, {"type": "Bow & Sword"}, all_rules=True)


def test_a_files_name_is_no_section(verdict):
    rules = '## Play\n\nDraw a card (see "{}").\n\n## End\n\nCount your cards.'
    assert verdict("unknown-heading", "Draw a card.", rules=rules.format("costs.xlsx")) == "quiet"
    assert verdict("unknown-heading", "Draw a card.", rules=rules.format("Costs")) == "warns"


def test_links_to_one_lost_heading_are_one_finding(found):
    rules = "## Play\n\nSee [scoring](#scoring).\n\n## End\n\nNow [score](#scoring)."
    (finding,) = found("unknown-heading", "Draw a card.", rules=rules)
    assert [place.position.line for place in finding.places] == [3, 7]


def test_numbers_of_different_things_are_not_compared(verdict):
    rules = "## Gifts\n\nA gift lets you grow two roots in one turn.\n\n## Play\n\n"
    rules += "Any gift lets you grow two roots in one turn."
    assert verdict("number-mismatch", "Draw a card.", rules=rules) == "quiet"


def test_a_word_with_two_slips_is_taken_for_one_that_the_game_uses(found):
    cards = ("Gain a resource.", "Pay a resource.", "Steal a resrouce.")
    (finding,) = found("spelling", *cards, all_rules=True)
    assert finding.hint == "Did you mean 'resource'?"


def test_the_bracket_that_is_shown_is_the_one_left_open(found):
    (finding,) = found("unfinished-text", "Dive (go under a ship. Then pay (at most) 2 coins.")
    assert "'(go under a ship.'" in finding.message


def test_a_preposition_may_end_a_whole_sentence(verdict):
    assert verdict("unfinished-text", "Find out what the ship is made of") == "quiet"
    assert verdict("unfinished-text", "Draw a card for each of") == "warns"


def test_a_task_boards_column_is_no_note(verdict):
    rules = "Put the card under TODO."
    assert verdict("unfinished-text", "Draw a card.", rules=rules) == "warns"
    assert verdict("unfinished-text", "Draw a card.", rules=rules + " Later move it to DONE.") == "quiet"


def test_cards_with_many_words_of_their_own_may_name_a_moment_freely(verdict):
    rules = "A turn has a **Sail Phase** and a **Trade Phase**. Draw a card in each."
    card = "Draw a card in the counting phase."
    assert verdict("undefined-term", card, rules=rules) == "warns"
    assert verdict("undefined-term", card, WORDY, rules=rules) == "guess"


def test_the_size_of_a_built_deck_is_no_count_of_the_list(verdict):
    card, rules = {"text": "Draw a card.", "count": 38}, "The deck has 30 cards."
    assert verdict("number-mismatch", card, rules=rules) == "warns"
    assert verdict("number-mismatch", card, rules="Each player must build a deck.\n\n" + rules) == "guess"


def test_two_verbs_for_two_things_are_no_synonyms(verdict):
    rules, usual = "Some cards restore ammo or hp.", ["Restore 1 ammo.", "Restore 2 ammo."]
    assert verdict("term-drift", *usual, "Heal 3 ammo.", rules=rules) == "warns"
    assert verdict("term-drift", *usual, "Heal 3 hp.", rules=rules) == "guess"


def test_a_word_that_describes_a_resource_is_none_itself(verdict):
    rules = "At the start of your turn, gain 1 coin and draw a card. Pay 2 coins to play a card. " * 4
    assert verdict("undefined-term", "Gain 1 gold.", rules=rules) == "warns"
    assert verdict("undefined-term", "Gain 1 gold coin.", rules=rules) == "quiet"
