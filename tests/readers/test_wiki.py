import random

import pytest

from printkit.base.findings import PrintkitError
from printkit.base.markup_writer import write_markup
from printkit.base.richtext import Span
from printkit.deck.loading.load import load_deck, read_deck

SOURCE = """{{Infobox
| title = Harbour Rats | designer = [[User:Ann|Ann]] | designer2 = Bo
| players = 2-4 }}
A game of '''rats''' and [[Cheese|cheese]].
It is short.
==Special rules==
* Draw {five} cards.
** Or 2*3.
; Squeak : make a noise
{| class="wikitable"
! Players !! Cards
|-
| 2 || style="color:red" | 7
|}
==Card List==
<!-- {{card|title=|type=|text=}} -->
{{card|title=Rope|type=Thing|bgcolor=006|text='''Action:''' tie a [[Rat|rat]] = 1.<BR>2*3*4 &amp; {x} }}
{{Card
| title = Flood <!-- rename? -->
| type = Action
| text = All rats
swim.
| flavortext = ''Wet.''
| cornervalue = 007 | bgcolor = 0a0 | longtext = y
| creator = [[User:Bo|Bo]] 12:00, 1 March 2007 (UTC)
}}
{{Template:card|title=Key|type=Extra|text=<nowiki>''a|b''</nowiki> &lt;b&gt;}}
{{Template:card|title=Key|type=Extra|text=<nowiki>''a|b''</nowiki> &lt;b&gt;}}
[[Category:Decks]]
"""

RULES = """A game of **rats** and cheese. It is short.

## Special rules

- Draw \\{five} cards.
  - Or 2\\*3.

**Squeak:** make a noise

| Players | Cards |
|---|---|
| 2 | 7 |
"""

PAGE = """Rats deck

From Dvorak - A Blank-Card Game
Jump to navigationJump to search
Harbour Rats
Designer\tAnn
Date\t1/2/2010
Players\t2+
This deck has not been categorised.
Cards.gif Print this deck

Contents
1 Thing-Living
2 Card List

Thing-Living

Living things can *swim*.
  • Even rats.

Card List

Rope
Thing - Tool
Action: tie a rat.
Draw a card
Card by Bo
3
Action
Thing
Blank
Action
Tide
Event
The water rises.

Then it falls.
Storm!
Event
All rats hide.

Later cards

Key
Extra
Opens a door.
Retrieved from "https://example.com/Rats"
Navigation menu
Log in
"""


def test_source(write):
    deck = load_deck(write("rats.wiki", SOURCE))
    assert (deck.name, deck.designer, deck.players) == ("Harbour Rats", "Ann and Bo", "2-4")
    rope, flood, key = deck.cards
    assert rope.text.spans == (Span("Action:", bold=True), Span(" tie a rat = 1.\n2*3*4 & {x}"))
    assert (rope.fields, rope.template) == ({}, "dvorak")
    assert (flood.name, flood.text, flood.flavor.spans) == (
        "Flood",
        "All rats swim.",
        (Span("Wet.", italic=True),),
    )
    assert flood.fields == {"corner": "007", "color": "#00aa00", "creator": "Bo"}
    assert (key.text, key.count, key.pile, key.given_only) == ("''a|b'' <b>", 2, "extras", True)
    assert deck.rules.text == RULES
    assert (flood.where("text", "swim").line, deck.rules.position(5).line) == (22, 7)
    assert [finding.severity for finding in deck.findings] == ["notice"]


def test_slips_in_the_source_lose_no_card(read):
    source = "{{Subpage|page=More}}\n{{card|title=A|text=[[open\n{{card|title=B|text=this | that}}\n{{box|x}}"
    result = read(source, "a.txt")
    assert (result.each("name"), result.each("text")[1]) == (["A", "B"], "this | that")
    assert sorted(finding.position.line for finding in result.warnings) == [1, 2, 3, 4]


def test_deep_templates_are_refused(read):
    with pytest.raises(PrintkitError, match="100 levels"):
        read("{{card|text=" + "{{" * 200, "a.wiki")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_copied_page(read, newline):
    result = read(PAGE.replace("\n", newline), "page.txt")
    assert result.list.data["deck"] == {
        "name": "Harbour Rats",
        "designer": "Ann",
        "players": "2+",
        "template": "dvorak",
    }
    assert [(card["name"], card["type"], card.get("text"), card.get("fields")) for card in result.cards] == [
        ("Rope", "Thing - Tool", "Action: tie a rat.\nDraw a card", {"creator": "Bo"}),
        ("Action", "Thing", None, {"corner": 3}),
        ("Blank", "Action", None, None),
        ("Tide", "Event", "The water rises.\n\nThen it falls.", None),
        ("Storm!", "Event", "All rats hide.", None),
        ("Key", "Extra", "Opens a door.", None),
    ]
    assert result.list.rules.text == "## Thing-Living\n\nLiving things can \\*swim\\*.\n\n- Even rats.\n"
    assert "between the cards: Later cards" in result.said


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_just_the_cards_of_a_page(read, gap):
    lines = ["Rope", "Thing", "Tie a rat.", "Flood", "Action", "All rats swim."]
    assert read(gap.join(lines), "page.txt").each("text") == ["Tie a rat.", "All rats swim."]


@pytest.mark.parametrize("page", [SOURCE, PAGE], ids=["source", "page"])
def test_no_mangled_page_crashes(write, page):
    rng, read_whole = random.Random(3), 0
    marks = [
        "{{",
        "}}",
        "[[",
        "]]",
        "|",
        "'''",
        "<!--",
        "\n",
        "\n\n",
        "=",
        "<nowiki>",
        "{|",
        "\nThing\n",
        "&#0;",
        "",
    ]
    for _ in range(150):
        text = page
        for at in rng.sample(range(len(page)), 6):
            text = text[:at] + rng.choice(marks) + text[at + rng.randrange(30) :]
        try:
            deck = read_deck(write("page.txt", text))
        except PrintkitError:
            continue
        assert all(card.where("text").line for card in deck.cards)
        read_whole += 1
    assert read_whole > 100


def test_written_markup_prints_its_text_and_invents_no_style(write):
    rng = random.Random(4)
    pieces = ["rat", " ", " ", "*", "\\", "[[", "]]", "{a}", "{", ":", ".", "(", "\n", "鼠", "-", "2"]
    texts = [
        [Span("a ")]
        + [Span("".join(rng.choices(pieces, k=3)), rng.random() < 0.4, rng.random() < 0.3) for _ in range(4)]
        + [Span(" z")]
        for _ in range(1000)
    ]
    cards = "".join(
        f"[[card]]\nname = '{n}'\ntext = '''{write_markup(spans)}'''\n" for n, spans in enumerate(texts)
    )
    deck = load_deck(write("deck.toml", f"[deck]\nname = 'a'\n{cards}"))

    def letters(spans):
        return [(letter, span.bold, span.italic) for span in spans for letter in span.text]

    for card, spans in zip(deck.cards, texts, strict=True):
        for got, meant in zip(letters(card.text.spans), letters(spans), strict=True):
            assert got in (meant, (meant[0], False, False)), card.text.source
    assert sum(span.bold for card in deck.cards for span in card.text.spans) > 50
