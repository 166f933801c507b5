"""One sound game, with each kind of fault added in many wordings, and innocent text that is like them."""

import csv
import io

import pytest

from printkit.analysis.checks.run import check_deck

RULES = """\
# Tidewater

A game for 2 to 4 players.

## Components

- 30 cards: 18 Sailors, 8 Orders and 4 Ships
- 40 pearl tokens

## Setup

Shuffle the cards to make the deck. Deal 5 cards to each player.
Each player starts with 3 pearls and 20 morale. Lay out 4 cards to form the Harbour.

## Turn order

1. **Tide Phase.** Gain 2 pearls and draw a card. Effects at the start of your turn happen now.
2. **Action Phase.** Take 3 actions. Play Sailors, Orders and Ships from your hand onto your Quarterdeck.
3. **Night Phase.** If you hold more than 7 cards, discard down to 7. Put them in your discard pile.

A Sailor with damage equal to its Health is destroyed. To *maroon* a card is to put it in the box.
Your opponent may look through your discard pile. You exhaust a Sailor to attack.

## Keywords

- **Lookout:** When you play this, look at the top card of the deck.
- **Brawler X:** This deals X extra damage when it attacks.
- **Stowaway:** This cannot be chosen by Orders.

## Winning

The first player to reach 15 fame wins. The game also ends after 10 rounds.

## More

"""
HEADER = [
    "No",
    "Name",
    "Type",
    "Fleet",
    "Cost",
    "Attack",
    "Health",
    "Fame",
    "Copies",
    "Text",
    "Flavor",
    "Notes",
]
LOOKOUT = "Lookout (When you play this, look at the top card of the deck.)"
CARDS = [
    ["Cabin Boy", "Sailor", "Empire", 1, 1, 1, 0, 5, LOOKOUT],
    [
        "Master Gunner",
        "Sailor",
        "Empire",
        4,
        3,
        3,
        1,
        4,
        "Brawler 2 (This deals 2 extra damage when it attacks.)",
    ],
    ["Old Salt", "Sailor", "Corsair", 2, 1, 3, 1, 4, "Stowaway. At the start of your turn, gain 1 pearl."],
    ["Navigator", "Sailor", "Empire", 3, 1, 2, 2, 4, f"{LOOKOUT} At the start of your turn, draw a card."],
    ["Broadside", "Order", "Empire", 2, "", "", 0, 4, "Deal 3 damage to a Sailor."],
    [
        "Press Gang",
        "Order",
        "Corsair",
        3,
        "",
        "",
        0,
        4,
        "Return a Sailor from your discard pile to your hand.",
    ],
    ["The Grey Gull", "Ship", "Empire", 6, "", 8, 4, 1, "During your Tide Phase, gain 2 pearls."],
    ["Longboat", "Ship", "Corsair", 2, "", 3, 1, 3, "Destroy a Sailor. Maroon this."],
]
PLANTED = {
    "Name": "Deck Hand",
    "Type": "Sailor",
    "Fleet": "Empire",
    "Cost": 3,
    "Attack": 2,
    "Health": 4,
    "Fame": 2,
}


@pytest.fixture
def check(write):
    """The default findings, with one more `rule`, and with these cells on one more card."""

    def run(rule="", **cells):
        rows = [[f"TW{at:02}", *card, "", ""] for at, card in enumerate(CARDS, 1)]
        planted = {"No": "TW09", "Copies": 1} | PLANTED | cells
        table = io.StringIO()
        csv.writer(table).writerows([HEADER, *rows, [planted.get(title, "") for title in HEADER]])
        write("cards.csv", table.getvalue())
        write("rules.md", RULES + rule)
        deck = write(
            "deck.toml", '[deck]\nname = "Tidewater"\nrules = "rules.md"\n[[source]]\nfile = "cards.csv"'
        )
        return [found for found in check_deck(deck, draw=False).findings if found.severity != "notice"]

    return run


def cases(lines):
    """Each line is a text, and after '=>' words that its finding must hold."""
    return [line.replace("\\n", "\n").split(" => ") for line in lines.strip().splitlines()]


def assert_reported(findings, words):
    assert [words.casefold() in f"{found.message} {found.hint}".casefold() for found in findings] == [True], (
        findings
    )


@pytest.mark.parametrize(("text", "words"), cases("""
Sentry (When you play this, look at the top card of the deck.) => Lookout
Hidden. Draw a card. => Hidden
**Brawler 3** *(This deals 3 extra damage when it blocks.)* => Brawler
Banish a Sailor. => banish
Gain XX Fame. => XX
Draw two cards (check with the others). => check with
Stowaway, Nimble => Nimble
Ruffian 2: this deals 2 extra damage when it attacks. => Ruffian
Ruffian 2 => Ruffian
**Swift** => Swift
Ambush – Draw a card. => Ambush
A Sailor you control gains Evasion. => Evasion
Your Sailors have Flying and Stowaway. => Flying
Destroy a Sailor with Taunt. => Taunt
Give a Sailor Haste. => Haste
Return an Order from your graveyard to your hand. => graveyard
Shuffle your Discard Heap into the deck. => Discard Heap
Put a card from your scrap heap into your hand. => scrap heap
Search your library for a Ship. => library
Tap a Sailor. => Tap
Kill a Sailor. => Kill
Each rival discards a card. => rival
At the beginning of your turn, gain 1 pearl. => beginning
When your turn starts, gain 1 pearl. => turn starts
As you begin your turn, gain 1 pearl. => begin your turn
On your turn's start, gain 1 pearl. => start
During your Upkeep Phase, gain 1 pearl. => Upkeep
During the draw phase, gain 1 pearl. => draw phase
Skip your next Combat Step. => Combat
In your Night Step, gain 1 pearl. => Night Step
During Cleanup, gain 1 pearl. => Cleanup
Put a card from your hand into your Vault. => Vault
Put this in the Locker. => Locker
Take a card from the Market. => Market
Move a Sailor to your reserve. => reserve
Draw a card from the treasure pile. => treasure pile
Gain 2 gold. => gold
Pay 3 mana to draw a card. => mana
+2 doubloons. => doubloons
Gain two Energy. => Energy
Spend a gem to draw a card. => gem
Score 2 victory points. => victory points
Your Orders cost 1 coin less. => coin
Gain mana equal to its Cost. => mana
Destroy an Artifact. => Artifact
Your Minions get +1 Attack. => Minions
Creatures you control get +1 Attack. => Creatures
Draw a card for each Officer you control. => Officer
Discard a spell card. => spell
A Sailor gets +2 Strength. => Strength
Sailors you control get +1 Toughness. => Toughness
Lookout (When you play this, look at the top two cards of the deck.) => Lookout
Lookout (When you play this, reveal the top card of the deck.) => Lookout
Lookout (Draw a card.) => Lookout
Brawler 1 (This deals 2 extra damage when it attacks.) => Brawler
Stowaway (This cannot be chosen by Sailors.) => Stowaway
Stowaway (This can be chosen by Orders.) => Stowaway
Stowaway: this cannot be chosen by Ships. => Stowaway
This is worth 3 Fame. => Fame
Worth 3 fame at the end of the game. => Fame
Deck Hand has 5 Health. => Health
You may pay 1 pearl instead of this card's cost of 4. => Cost
This costs 1 instead of 4 if you control a Ship. => Cost
If you control a Ship, this has 4 Attack instead of 3. => Attack
When this is destroyed, deal its 3 Attack as damage to a Sailor. => Attack
Deal damage equal to this card's Attack (3). => Attack
Discard this to get back the 4 pearls it cost. => Cost
Its printed Health is 5. => Health
Maroon this Ship. => Ship
Search the deck for Stone Giant. => Stone Giant
Stone Giant gets +2 Attack. => Stone Giant
If you control Master Cannoneer, draw a card. => Master Cannoneer
Each Cabin Girl gets +1 Attack. => Cabin Girl
If Cannonade is in your discard pile, draw a card. => Cannonade
Return Volley from your discard pile to your hand. => Volley
If you control A Grey Gull, draw a card. => The Grey Gull
If you control a Grey Gull, draw a card. => The Grey Gull
Search the deck for The Old Salt. => Old Salt
Search the deck for a Old Salt. => a Old
Your hand limit is 9 instead of 6. => 7
Draw a card (see Mutiny). => Mutiny
Draw TBD cards. => TBD
Gain ? pearls. => ?
Draw a card. [check wording] => check wording
Draw a card. (fix this later) => fix this
Gain __ pearls. => __
Draw a card and => breaks off
Draw a card, then... => breaks off
"""))  # fmt: skip
def test_a_fault_on_a_card(check, text, words):
    assert_reported(check(Text=text), words)


@pytest.mark.parametrize(("rule", "words"), cases("""
Master Gunner costs 5. => Master Gunner
Ann plays a Master Gunner for 5 pearls. => Master Gunner
Ann pays 5 pearls to play Master Gunner. => Master Gunner
Ann spends five pearls and plays Master Gunner. => Master Gunner
Master Gunner (Attack 2, Health 3) attacks. => Master Gunner
Master Gunner, a Sailor with 3 Attack and 4 Health, attacks. => Master Gunner
Master Gunner's Health is 4. => Master Gunner
Ann attacks with her 2-Attack Master Gunner. => Master Gunner
Ann plays Master Gunner. It has 4 Health. => Master Gunner
The Grey Gull scores 5 fame. => Grey Gull
The Grey Gull is the dearest card, at a cost of 7. => Grey Gull
The Grey Gull gives you 3 pearls in each Tide Phase. => Grey Gull
Ann plays Broadside and deals 2 damage to Old Salt. => Broadside
Ann plays Broadside, which does 4 damage. => Broadside
Broadside reads "Deal 3 damage to a Ship." => Broadside
Master Gunner has Brawler 3. => Master Gunner
Navigator has Stowaway. => Navigator
Longboat is an Order. => Longboat
Orders such as Longboat are played once. => Longboat
Ann plays Cabin Boy, and Ben answers with Master Cannoneer. => Master Cannoneer
For example, Ann plays Cabin Boy and then Cannonade. => Cannonade
Cards such as Cabin Boy and Powder Monkey are cheap. => Powder Monkey
Ann buys The Grey Albatross. => Grey Albatross
There are 19 Sailors in the deck. => 19
The game has thirty-two cards. => 32
The deck holds five copies of Broadside. => 5
There are only two Ships. => 2
Each of the 6 Ships is worth having. => 6
Shuffle all 32 cards. => 32
### What's in the tin?\\n\\n- A dozen Orders\\n- Two dice => 12
### Your kit\\n\\n| Sailors | Orders | Ships |\\n|-|-|-|\\n| 18 | 9 | 4 | => 9
### Your kit\\n\\n- Sailors (18)\\n- Orders (9)\\n- Ships (4) => 9
Put the 30 pearl tokens in a heap. => 30
Your starting hand is 6 cards. => 6
Remember that you begin the game with six cards in hand. => six
If you dislike your opening hand of 4 cards, shuffle it back. => 4
Everyone begins with 4 pearls. => 4
Morale can never rise above its starting value of 25. => 25
The hand limit is 8. => 8
You may keep at most eight cards in your hand. => eight
Your maximum hand size is 6. => 6
You win as soon as you have 20 fame. => 20
Be the first to 12 fame! => 12
Once anyone has 12 or more fame, the game is over. => 12
Your aim is to earn 12 fame. => 12
The game is played over 12 rounds. => 12
If nobody has won by the end of round 12, the most fame wins. => 12
You get two actions each turn. => two
Refill the Harbour to 5 cards. => 5
The Harbour always has five cards in it. => five
Tide Phase: gain 3 pearls and draw a card. => 3
You gain 3 pearls in every Tide Phase. => 3
This is a game for 2-5 players. => 5
A turn has four phases. => four
Sailors may fight (see Combat). => Combat
See the Scoring section. => Scoring
This is explained under "Special Cards". => Special Cards
For more, read the section on Mutiny. => Mutiny
Ties are covered in *Final Scoring*, below. => Final Scoring
Sailors may fight (see "combat rules" above). => combat rules
Destroyed Sailors go to the graveyard. => graveyard
You may do this during your Cleanup Phase. => Cleanup
Pay 2 gold to draw again. => gold
Relic cards stay in play. => Relic
TODO: write this section. => TODO
"""))  # fmt: skip
def test_a_fault_in_the_rules(check, rule, words):
    assert_reported(check(rule), words)


@pytest.mark.parametrize(
    ("column", "cell", "words"),
    [
        ("Name", "Lightening Sheild", "Shield"),
        ("Name", "Harbour Mastre", "Master"),
        ("Name", "Shipwright's Aprentice", "Apprentice"),
        ("Fleet", "Emipre", "Empire"),
        ("Fleet", "Empires", "Empire"),
        ("Fleet", "", "Fleet"),
        ("Type", "Salior", "Sailor"),
        ("Type", "Tailor", "Sailor"),
        ("Flavor", "He never recieved his wages.", "received"),
        ("Flavor", "The sea is a cruel mistres.", "mistress"),
        ("Flavor", "Beleive nothing that the cook says.", "Believe"),
        ("Flavor", "It was a teh storm of the year.", "the"),
        ("Flavor", "Lorem ipsum dolor sit amet.", "Lorem"),
        ("Health", "", "Health"),
        ("Health", "?", "?"),
        ("Cost", "TBD", "TBD"),
        ("No", "TW04", "TW04"),
    ],
)
def test_a_fault_in_a_cell(check, column, cell, words):
    assert_reported(check(**{column: cell})[:1], words)


@pytest.mark.parametrize("text", """
Range: 3
Draw TWO cards. You may NOT play them this turn.
A player deals 1 damage to themself.
Choose a colour. Your neighbour reveals a card of their choice.
Pass this to the player on your left.
Take a card from the Harbour and put it on your Quarterdeck.
This costs 1 less if you control a Ship.
This has 5 Attack while you control a Ship.
Destroy a Sailor with 3 Health or less.
Destroy a Sailor that costs 2.
Choose a Sailor. It has 1 Health until your next turn.
Gain 1 fame for each Corsair you control.
Empire Sailors get +1 Attack. Other Ships cost 1 more.
Brawler 3 (This deals 3 extra damage when it attacks.)
Stowaway (This Sailor can't be chosen by Orders.)
Choose one: draw a card, or gain 2 pearls.
Once per game, take an extra turn.
Look at the top 3 cards of the deck and put them back in any order.
Swap the card you started with with another.
Heal 2 damage from a Sailor. Then repeat this 2 times.
If you control the Gunner or The Grey Gull, draw a card.
Take a random card from an opponent's hand.
Shout "Land Ho" and draw a card.
Reveal a card from your hand. If it is an Order, copy its effect.
Put a Sailor into play exhausted, under your control.
Each player with the fewest Ships gains 2 pearls.
When this attacks, the defender discards a card at random.
Deal 1 damage to each enemy Sailor. Lose 2 morale.
Put this card on the bottom of the deck, face up.
""".strip().splitlines())  # fmt: skip
def test_an_innocent_card(check, text):
    assert check(Text=text) == []


@pytest.mark.parametrize("rule", cases("""
### Table of Contents\\n\\n1. Components\\n2. Setup\\n3. Turn order\\n4. Winning
### What's in the tin?\\n\\n- Eighteen Sailors\\n- Eight Orders\\n- 4 Ships\\n- A cloth bag
You may NEVER look at the deck. ALWAYS shuffle.
**Trash:** put it in the box. This is not the same as a discard.
The 11 Corsair cards have black backs. Of the Sailors, 4 cards are Corsairs.
The Corsair fleet has 11 cards.
With 2 players, deal 6 cards to each player.
For a longer game, play to 20 fame.
The second player starts with 4 pearls.
### Solo\\n\\nStart with 5 pearls. You win at 25 fame.
When you reach 10 fame, draw a card.
Ann has 4 pearls. She plays Cabin Boy, which costs 1, and has 3 pearls left.
Ann attacks Master Gunner with Old Salt and deals 1 damage, so the Gunner has 2 Health left.
Ann plays Broadside on Ben's Navigator. Then Ben draws 2 cards and gives Ann 1 pearl.
Ann plays two Broadsides and deals 6 damage.
Master Gunner and Old Salt attack for 4 damage.
Each Ship is worth 1 to 4 fame.
You may play up to 2 Orders each turn, and have at most 5 Sailors in play.
A player with 3 Ships may draw 2 cards.
See Winning, and see the Tide Phase above (see also Stowaway).
You can see Ann's Sailors at all times.
Thanks to Grace Okafor and the Thursday Night Club for testing.
Keep the discard pile next to the deck, and the bank of pearls in reach.
A wyrm or a kraken may come in a later set, says Zorblax.
Each card shows a Name, a Cost and a Rules Box.
If the deck runs out, shuffle the discard pile to form a new one.
An effect may last for 2 rounds.
"""))  # fmt: skip
def test_an_innocent_rule(check, rule):
    assert check(*rule) == []


@pytest.mark.parametrize(
    "cells",
    [
        {"Name": "Skarn the Vorrish", "Flavor": "Ysolde of Dunmarrow rode a wyrm through the glimmerfen."},
        {"Flavor": "A grey, travelled neighbour of sceptical humour realised the manoeuvre."},
        {"Flavor": "Every graveyard was once a library."},
        {"Notes": "TODO: ask Stone Giant abuot the Cleanup Phase ???"},
        {"Health": "-", "Cost": "X"},
        {"Fleet": "Merchant"},
    ],
)
def test_innocent_cells(check, cells):
    assert check(**cells) == []


@pytest.mark.parametrize(("rule", "words"), cases("""
Cabin Boy: play him early.\\n\\nLongboat: a last resort.\\n\\nPowder Monkey: keep him safe. => Powder Monkey
| Card | Tip |\\n|-|-|\\n| Longboat | Wait |\\n| Navigator | Hurry |\\n| Cannonade | Aim | => Cannonade
Longboat: there are four in the box. => Longboat
The deck has 30 cards, of which five are Ships. => Ships
Longboat: this is an Order. => Longboat
Ann plays Broadside, dealing 2 damage. => Broadside
For ties, read "Final Scoring" below. => Final Scoring
"""))  # fmt: skip
def test_a_fault_in_notes_on_the_cards(check, rule, words):
    assert_reported(check(rule), words)


@pytest.mark.parametrize("rule", cases("""
Cabin Boy: play him early.\\n\\nLongboat: a last resort.\\n\\nShips: keep them safe.
Cabin Boy: play him early.\\n\\nLongboat: a last resort.\\n\\nNote: all this is advice.
Real pearls are found in Western Australia.
"""))  # fmt: skip
def test_innocent_notes_on_the_cards(check, rule):
    assert check(*rule) == []


def test_a_fault_on_three_cards_is_one_finding_with_three_places(make_deck):
    texts = [f"Search your deck for Stone Giant, and draw {number} cards." for number in (1, 2, 3)]
    (finding,) = check_deck(make_deck(*texts), draw=False).findings
    assert [(place.card, place.position.line) for place in finding.places] == [
        ("Item 0", 6),
        ("Item 1", 9),
        ("Item 2", 12),
    ]


def test_a_finding_shows_both_sides(check):
    (finding,) = check(Text="Your hand limit is 9 instead of 6.")
    assert "the rules say 7 (rules.md:19), and this card says 6" in finding.message
    assert (finding.position.file.name, finding.related[0].position.line) == ("cards.csv", 19)
