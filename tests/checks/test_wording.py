"""term-drift, undefined-term, missing-component, odd-one-out and unused-term."""

import pytest

TERM = '[terms.sink]\nmeans = "To scuttle a ship."\ninstead_of = ["scuttle", "send down"]'


@pytest.mark.parametrize("words", ["Scuttle", "scuttled", "scuttling", "send down"])
def test_term_drift_in_any_form(found, underlined, words):
    (finding,) = found("term-drift", f"Sink it. {words} ships are out.", more=TERM)
    assert underlined(finding) == words


def test_drift_spares_flavour_names_and_the_definition(found):
    cards = [{"name": "Coal Scuttle", "flavor": "Scuttle her!"}, "Sink the Coal Scuttle."]
    assert found("term-drift", *cards, more=TERM) == []


@pytest.mark.parametrize(
    "rules",
    ["Next to: one space away.", '"Next to" means adjacent.', "Ships that touch are **next to** each other."],
)
def test_built_in_synonyms_serve_where_a_term_is_defined(found, rules):
    (finding,) = found("term-drift", "Ram an adjacent ship.", rules=rules)
    assert finding.card == "Item 0"


def test_synonyms_are_free_where_nothing_or_both_are_defined(found):
    assert found("term-drift", "Ram an adjacent ship.", rules="Sail next to the dock.") == []
    assert found("term-drift", "Ram an adjacent ship.", rules="Next to: beside.\n\nAdjacent: diagonal.") == []
    assert found("term-drift", "Move 2 spaces.", rules="Space: one card. A square board is best.") == []


@pytest.mark.parametrize(
    ("text", "words"),
    [("**Scurry:** draw.", "Scurry"), ("Plunder 2: take gold.", "Plunder"), ("Gain 2 ZP.", "ZP")],
)
def test_undefined_term(found, underlined, text, words):
    (finding,) = found("undefined-term", text, rules="Draw a card.", all_rules=True)
    assert underlined(finding) == words
    assert found("undefined-term", text, rules=f"{words} is explained here.") == []


@pytest.mark.parametrize(
    "text",
    [
        "Action: draw. When played: discard. Note: only once.",
        "**Scurry** (Move twice a turn.)",
        "You may **never** pass. STOP the game, OK? See part II.",
        "Gain 2 VP: victory points win.",
        "When GRK moves, draw.",
    ],
)
def test_words_that_need_no_definition(found, text):
    assert found("undefined-term", text, {"name": "The Great Rat King"}, rules="Draw a card.") == []


def test_abbreviation_that_fits_two_cards(found):
    (finding,) = found(
        "undefined-term", {"name": "Big Red Rat", "text": "BRR bites."}, {"name": "Bad River Rat"}
    )
    assert len(finding.related) == 2


def test_near_miss_of_a_keyword_needs_no_rulebook(found):
    (finding,) = found("undefined-term", "Plunder: draw.", "Plunder: pay.", "Plundr: hide.")
    assert finding.hint == "Did you mean 'Plunder'?"


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("Roll a d8.", "a d6", "an eight-sided die"),
        ("Roll 2d6.", "a coin", "two dice"),
        ("Roll a die.", "a coin", "1 die"),
        ("Flip a coin.", "a d6", "a coin"),
        ("Add 2 ammo counters.", "5 wound counters", "ammo tokens"),
        ("Put a poison token on it.", "a d6", "some counters"),
    ],
)
def test_missing_component(found, text, wrong, right):
    assert len(found("missing-component", text, text + " Pass.", more=f'components = ["{wrong}"]')) == 1
    assert found("missing-component", text, more=f'components = ["{right}"]') == []
    assert found("missing-component", text, rules=f"## What you need\n\n- {right}") == []


def test_a_piece_lists_its_counters(found):
    assert found("missing-component", "Add an ammo counter.", more='[[piece]]\nname = "Ammo"') == []


def test_other_senses_of_counter_and_die(found):
    text = "Turn counter-clockwise. You may counter an Action. Rats die. This counters the spell. Go to d4."
    assert found("missing-component", text) == []


@pytest.mark.parametrize(
    ("odd", "words"),
    [
        ("Sink the rival's top ship within 2 leagues", "leagues"),
        ("Sink the rivals top ship within 5 leagues.", "rivals"),
        ("Sink the rival's top Ship within 2 leagues.", "Ship"),
        ("Sink rival's top ship within 2 leagues.", "rival's"),
    ],
)
def test_stray_wording(found, underlined, odd, words):
    usual = "Sink the rival's top ship within 2 leagues."
    (finding,) = found("odd-one-out", odd, usual, f"Draw a card. {usual}", all_rules=True)
    assert (finding.card, underlined(finding)) == ("Item 0", words)


def test_differences_that_are_meant(found):
    texts = [
        "Turn the ship left by 2 points.",
        "Turn the ship right by 2 points.",
        "Turn the ship left by 3 points.",
    ]
    assert (
        found(
            "odd-one-out",
            *texts,
            "Turn a ship left by 2 points.",
            "Your rats get +1 bite.",
            "Your rats get -1 bite.",
            all_rules=True,
        )
        == []
    )


def test_missing_keyword(found):
    kegs = [{"type": "Keg", "text": f"Burst: lose {n}."} for n in range(3)]
    (finding,) = found("odd-one-out", *kegs, {"name": "Dud", "type": "Keg", "text": "Lose 9."})
    assert finding.card == "Dud"
    assert found("odd-one-out", *kegs, {"type": "Keg"}, {"type": "Keg"}) == []


def test_names_out_of_style(found):
    def odd(*names):
        return [
            finding.card
            for finding in found("odd-one-out", *({"name": name} for name in names), all_rules=True)
        ]

    assert odd("Bilge Rat", "Eye of the Storm", "Powder Keg", "Rope ladder", "plank") == [
        "Rope ladder",
        "plank",
    ]
    assert odd("Bilge rat", "Rope ladder", "Powder keg", "Anne Bonny", "iSpy") == []
    assert odd("bilge rat", "rope ladder", "powder keg", "Anne Bonny") == []


def test_unused_term(found):
    assert found("unused-term", "Draw a card.", more=TERM)
    assert found("unused-term", "Draw a card for each sinking ship.", more=TERM) == []


def test_a_deck_that_names_each_ability_has_no_keywords(found):
    texts = [f"{name}: draw a card." for name in ("Broadside", "Mutiny", "Parley", "Keelhaul")]
    assert found("undefined-term", *texts, rules="Draw a card.") == []


def test_lines_that_go_on_in_the_next_cell_or_row_are_not_unfinished(found):
    assert (
        found("unfinished-text", {"text": "Shuffle two of your", "more": "cards back into the deck."}) == []
    )
    assert found("unfinished-text", "Draw a card and", "give it to the", "player who has a") == []
    assert len(found("unfinished-text", "Draw a card and", "Gain a coin.")) == 1


def test_until_a_turn_begins_is_no_other_wording_of_when_it_begins(found):
    usual = [f"When your turn begins, draw {number} cards." for number in (2, 3, 4)]
    assert found("term-drift", *usual, "Nobody may draw until the beginning of your next turn.") == []
    assert len(found("term-drift", *usual, "At the beginning of your turn, draw a card.")) == 1


def test_a_kind_that_several_types_belong_to_is_no_wrong_type(found):
    plain = {"type": "Minion", "text": "Draw a card."}
    tribes = [{"type": tribe, "text": "This Minion flies."} for tribe in ("Golem", "Mech", "Wisp")]
    assert found("card-mismatch", plain, *tribes) == []
    assert len(found("card-mismatch", plain, tribes[0])) == 1


def test_another_games_word_in_a_phrase_of_this_one(found):
    rules = "On your turn, invite a guest from your hand. When you invite a guest, draw a card. " * 10
    usual = "When you invite this, draw a card."
    (finding,) = found("term-drift", usual, "When you recruit this, draw two cards.", rules=rules)
    assert "'recruit' is used where other cards say 'invite'" in finding.message
    assert found("term-drift", usual, "When you discard this, draw two cards.", rules=rules) == []
