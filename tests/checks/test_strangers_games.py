"""A game is read by what its cells and sentences say, whatever its designer calls them."""

import pytest

from printkit.analysis.checks.run import check_deck
from printkit.analysis.vocabulary.vocabulary import learn_vocabulary
from printkit.deck.loading.load import read_deck

RULES = """\
# Lamplighters

## I. In the tin

There are 12 Lamps and 6 Moths. Oil is always shown as {oil}.

## II. Getting ready

Shuffle the cards to make the **Alley**. Every keeper draws 4 cards and starts with $20.
To **snuff** a card is to put it in the **Gutter Pile**. A Lamp gives its Glow.

## III. A night

At the start of each night, every keeper draws a card. Pay a card's Wick to play it, then move as many
spaces as its Glow. At the end of each night, gain 1 soot. If you have 9 soot or more, you are swept
(Section IV).

## IV. Sweeping

A sweep comes at 9 soot. Snuff a Lamp, and lose all of your soot. Whoever has kept more of their
original $20 then draws a card from the Alley.

## V. Shouted words

STEADY. When this is snuffed, gain {oil}.

FLICKER. Draw a card when you play this.
"""
CARDS = """\
Post,Name,Sort,Wick,Glow,Copies,Text,Muttered
7,Gas Lamp,Lamp,2,4,3,"At the end of each night, gain 1 {oil}.",Grandmother never trusted the hiss.
8,Storm Lantern,Lamp,3,5,3,"STEADY (When this is snuffed, gain {oil}.)",Wind howls; nobody blinks.
9,Tallow Stub,Lamp,1,2,3,"At the end of each night, gain 2 {oil}.",Smells faintly of mutton.
10,Beacon,Lamp,5,7,3,"STEADY (When this is snuffed, gain {oil}.)",Sailors toast it weekly.
11,Hawk Moth,Moth,2,3,2,Snuff a Lamp.,Velvet wings and wicked habits.
12,Ghost Moth,Moth,1,1,2,FLICKER [Draw a card when you play this.],Pale as curdled milk.
13,Plume Moth,Moth,2,6,2,Take a card from the Gutter Pile.,Mostly fluff.
"""


@pytest.fixture
def game(write):
    def make(old="", new=""):
        assert not old or old in RULES + CARDS
        write("rules.md", RULES.replace(old, new, 1))
        write("cards.csv", CARDS if old in RULES else CARDS.replace(old, new, 1))
        return write(
            "deck.toml", '[deck]\nname = "Lamplighters"\nrules = "rules.md"\n[[source]]\nfile = "cards.csv"\n'
        )

    return make


def warnings_in(deck):
    return [f for f in check_deck(deck, draw=False).findings if f.severity != "notice"]


def test_the_sound_game_is_quiet_also_about_its_own_sign_in_the_rules(game):
    assert warnings_in(game()) == []


def test_a_sign_that_no_card_has_is_still_reported(game):
    assert [f.code for f in warnings_in(game("shown as {oil}", "shown as {oli}"))] == ["unknown-value"]


def test_flavour_and_kinds_are_known_by_their_cells(game):
    vocabulary = learn_vocabulary(read_deck(game()))
    assert {text.column for text in vocabulary.game.flavor} == {"muttered"}
    assert [term.name for term in vocabulary.of_kind("type")] == ["Lamp", "Moth"]


@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        ("Snuff a Lamp.,", "Destroy a Lamp.,", "term-drift", "'Destroy' is used where the rules say 'snuff'"),
        ("from the Gutter Pile", "from the Glow Pile", "undefined-term", "Glow Pile"),
        ("At the end of each night, gain 2", "After every night, gain 2", "term-drift", "After every night"),
        ("gain 2 {oil}", "gain 2 oil", "term-drift", "'oil' is written out"),
        ('5,7,3,"STEADY', '5,7,3,"STURDY', "undefined-term", "The rules call this 'STEADY'"),
        ('gain {oil}.)",Sailors', 'gain {wax}.)",Sailors', "reminder-mismatch", "{wax}"),
        ("[Draw a card", "[Draw two cards", "reminder-mismatch", "Draw two cards"),
        ("comes at 9 soot", "comes at 11 soot", "number-mismatch", "'11 soot'"),
        ("original $20", "original $25", "number-mismatch", "'$25'"),
        ("Snuff a Lamp.,", "Move 8 spaces instead of 5.,", "number-mismatch", "it has Glow 3"),
        ("12 Lamps", "14 Lamps", "number-mismatch", "the deck has 12"),
        ("Tallow Stub,Lamp,1,2", "Tallow Stub,Lamp,1,", "missing-stat", "3 other Lamp cards"),
        ("13,Plume", "12,Plume", "duplicate-number", "Ghost Moth"),
        ("(Section IV)", "(Section IX)", "unknown-heading", "section IX"),
        ("Snuff a Lamp.,", "Snuff a Lamp. (or any card? try it),", "unfinished-text", "any card?"),
        ("Snuff a Lamp.,", "Snuff a Lamp and gain,", "unfinished-text", "'Hawk Moth' breaks off"),
        ("curdled milk", "curdeld milk", "spelling", "curdled"),
    ],
)
def test_one_fault_is_one_finding(game, old, new, code, words):
    (finding,) = warnings_in(game(old, new))
    assert finding.code == code and words in f"{finding.message} {finding.hint}"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Snuff a Lamp.,", '"If it is dark, its Glow is 5 rather than 3.",'),
        ("Snuff a Lamp.,", "Draw 6 cards instead of 4.,"),
        ("Snuff a Lamp.,", "Snuff your rightmost Lamp.,"),
        ("Snuff a Lamp.,", '"After each draw, snuff a Lamp.",'),
        ("Oil is always", "You also get 2 card summary sheets. Oil is always"),
        ("Snuff a Lamp, and", "In a short game, a sweep comes at 7 soot. Snuff a Lamp, and"),
    ],
)
def test_innocent_changes(game, old, new):
    assert warnings_in(game(old, new)) == []


def test_a_column_of_copies_that_was_not_read_so_is_one_finding(game):
    (finding,) = [f for f in warnings_in(game("Copies", "Bundle")) if f.rule]
    assert 'map = { count = "Bundle" }' in finding.hint and len(finding.places) == 2


def test_in_long_rules_two_large_amounts_may_be_two_things(game):
    advice = "\n\nThink about what the others hold, then draw a card from the Alley." * 130
    result = check_deck(game("comes at 9 soot.", f"comes at 11 soot.{advice}"), draw=False)
    assert [[f.rule for f in found if f.rule] for found in (result.findings, result.hidden)] == [
        [],
        ["thresholds/guess"],
    ]
