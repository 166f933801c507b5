import random

import pdfplumber
import pytest

import printkit
from printkit.analysis.vocabulary.vocabulary import learn_vocabulary
from printkit.base.colors import BLACK
from printkit.base.findings import Findings
from printkit.base.richtext import Span
from printkit.deck.notation.reader import Notation
from printkit.layout.rulebook.reading.parse import parse_rules
from printkit.layout.rulebook.reading.passage import Passage

VILLAGE = """
[values]
price = 4
[symbols]
wood = { icon = "wood-pile", amount = "repeat", typed = "W", means = "Builds houses." }
stone = { icon = "stone-block", badge = "hexagon", typed = ["S", "▲"] }
coin = { color = "gold", plural = "coins", typed = "$#", fields = "cost" }
[keywords]
Flying = "Hard to block."
Toll = { reminder = "Take {amount} {coin}.", forms = ["Tolls"] }
"""


def drawn(text):
    return "".join(f"<{s.icon.removeprefix('symbol:')}>" if s.icon else s.text for s in text.spans)


@pytest.fixture
def card_of(deck_of):
    return lambda keys: deck_of(f'{VILLAGE}[[card]]\nname = "Mill"\ncost = 1\n{keys}').cards[0]


@pytest.mark.parametrize(
    ("typed", "printed", "words"),
    [
        ("Gain 3 wood.", "Gain <wood><wood><wood>.", "Gain 3 wood."),
        ("{W}{W}{S}: rest", "<wood><wood><stone>: rest", "2 wood, 1 stone: rest"),
        ("[Wood] :stone: {{WOOD}} ▲", "<wood> <stone> <wood> <stone>", "wood stone wood stone"),
        (
            "$3, $1, {2 coin}, X coins",
            "<coin:3>, <coin:1>, <coin:2>, <coin:X>",
            "3 coins, 1 coin, 2 coins, X coins",
        ),
        ("Pay {price} coins", "Pay <coin:4>", "Pay 4 coins"),
        ("+2{S}", "+2 <stone>", "+2 stone"),
        (
            "2-3 wood or 12 wood or 0 wood",
            "2-3 <wood> or 12 <wood> or 0 <wood>",
            "2-3 wood or 12 wood or 0 wood",
        ),
        ("Chop wood with 2 woodsmen and 3 stone-cutters", None, None),
        (r"\{W} or \[wood]", "{W} or [wood]", "{W} or [wood]"),
    ],
)
def test_symbols_in_text(card_of, typed, printed, words):
    text = card_of(f"text = '{typed}'").text
    assert (drawn(text), str(text), text.source) == (printed or typed, words or typed, typed)


@pytest.mark.parametrize(
    ("field", "typed", "printed", "words"),
    [
        ("price", "WWS", "<wood><wood><stone>", "2 wood, 1 stone"),
        ("price", "2W", "<wood><wood>", "2 wood"),
        ("price", "wood, stone", "<wood>, <stone>", "wood, stone"),
        ("price", "Swamp", "Swamp", "Swamp"),
        ("cost", "2W", "<coin:2><wood>", "2 coins, 1 wood"),
        ("cost", "2 wood", "<wood><wood>", "2 wood"),
    ],
)
def test_symbols_in_fields(deck_of, field, typed, printed, words):
    value = deck_of(f'{VILLAGE}[[card]]\nname = "Mill"\n{field} = "{typed}"').cards[0].fields[field]
    assert (drawn(value), str(value)) == (printed, words)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Flying. It stays Flying.", "Flying. (Hard to block.) It stays Flying."),
        ("Flying, Toll 2", "Flying (Hard to block.), Toll 2 (Take 2 coins.)"),
        ("It gains Flying today. Draw.", "It gains Flying today. (Hard to block.) Draw."),
        ("Flying (as a bird)", "Flying (as a bird)"),
        ("No flying here.", "No flying here."),
    ],
)
def test_a_reminder_is_said_once(card_of, typed, words):
    text = card_of(f"text = '{typed}'").text
    assert text == words
    assert {span.text for span in text.spans if span.bold} <= {"Flying", "Toll 2"}
    assert any(span.bold for span in text.spans) == ("Flying" in typed)


def test_reminders_of_a_field_open_the_text_unless_the_card_has_none(card_of):
    assert card_of('skills = "Flying"\ntext = "Draw."').text == "Flying (Hard to block.)\nDraw."
    assert card_of('text = "Flying"\nprintkit.reminders = false').text == "Flying"


def test_a_deck_that_declares_nothing_prints_as_typed(deck_of):
    text = (
        deck_of('[terms.Flying]\nmeans = "Up."\n[[card]]\nname = "A"\ntext = "Flying: 3 wood [wood]"')
        .cards[0]
        .text
    )
    assert text.spans == (Span("Flying: 3 wood [wood]"),)


def test_a_spreadsheet_in_its_own_notation(write, deck_of):
    write("game/cards.csv", 'Name,Cost,Text\nBolt,{2}{R}{R},"{{R}}: deal 2 damage."\nFog,3,{Q}: rest.\n')
    deck = deck_of(
        '[[source]]\nfile = "cards.csv"\n[symbols]\nmana = { typed = "{#}", fields = "cost" }\n'
        'red = { icon = "flame", badge = "circle", typed = "R" }'
    )
    bolt, fog = deck.cards
    assert (drawn(bolt.fields["cost"]), bolt.fields["cost"]) == ("<mana:2><red><red>", "2 mana, 2 red")
    assert (drawn(bolt.text), fog.fields["cost"]) == ("<red>: deal 2 damage.", 3)
    assert [(f.code, f.position.line) for f in deck.findings if f.code != "columns"][-1:] == [
        ("unknown-symbol", 3)
    ]
    assert "unread-markup" not in {finding.code for finding in deck.findings}


def test_a_language_without_spaces(deck_of):
    deck = deck_of(
        '[symbols]\n"木材" = "wood-pile"\n[keywords]\n"飛行" = "防げない。"\n'
        '[[card]]\nname = "鳥"\ntext = "飛行を得る。2木材を払う。"'
    )
    assert drawn(deck.cards[0].text) == "飛行を得る。 (防げない。)2 <木材>を払う。"


def test_the_rulebook_and_the_vocabulary(write, deck_of):
    write(
        "game/rules.md",
        "# Game\n\n## Play\n\nTake 2 :wood: ([play](#play)), {W}{W} and `3 wood` for Tolls.\n",
    )
    deck = deck_of(
        f'rules = "rules.md"\n{VILLAGE}[[card]]\nname = "Mill"\ncost = 1\ntext = "Flying. Pay $2."'
    )
    findings = Findings()
    passage = [part for part in parse_rules(deck, findings).walk() if isinstance(part, Passage)][-1]
    assert drawn(passage.text) == "Take <wood><wood> (play), <wood><wood> and 3 wood for Tolls."
    assert passage.text.spans[next(iter(passage.page_links)) - 1].text == "play"
    assert not findings
    vocabulary = learn_vocabulary(deck)
    assert vocabulary.named("coins", "resource")[0].mentions[0].typed == "$2"
    assert str(vocabulary.named("Tolls", "keyword")[0].definition.meaning) == "Take X coins."


def test_numbers_and_the_set_mark_print(write, run, tmp_path):
    write("game/card.j2", "<card padding='5'><text>{{ set_mark }} {{ number }} {{ card.text }}</text></card>")
    cards = "".join(f'[[card]]\nname = "C{n}"\ncount = {n}\ncost = 1\ntext = "$7"\n' for n in range(3))
    write(
        "game/deck.toml",
        f'[deck]\nname = "G"\ntemplate = "card.j2"\nnumbering = true\nset_mark = "MB"\n{VILLAGE}{cards}',
    )
    run("build", "game")
    with pdfplumber.open(tmp_path / "output/game/game-cards.pdf") as pdf:
        text = pdf.pages[0].extract_text()
    assert (text.count("MB 001/002"), text.count("MB 002/002"), text.count("7")) == (1, 2, 3)


def test_reading_notation_loses_no_other_words(deck_of):
    notation = Notation(deck_of(f'{VILLAGE}[[card]]\nname = "Mill"'))
    parts = ["{W}", "[stone]", "3", " ", " wood", "$", "q", "Flying", ".", "\n", "{", ":", "W", "X", "Toll "]
    chance = random.Random(1)
    for _ in range(2000):
        spans = [Span(chance.choice(parts), bold=chance.random() < 0.2) for _ in range(chance.randrange(9))]
        for read in (
            notation.keywords.marked(notation.symbols.in_text(spans), set()),
            notation.symbols.in_field(spans, "cost"),
        ):
            assert sum(s.text.count("q") for s in read if not s.icon) == sum(s.text == "q" for s in spans)


def test_the_ink_saver_keeps_a_badge_readable(deck_of):
    from printkit.layout.faces.renderer import FaceRenderer
    from printkit.outputs.pdf.raster import rasterize
    from printkit.outputs.sheets.ink_saver import InkSaver

    deck = deck_of(
        '[symbols]\nlife = { icon = "heart", color = "#c00000", amount = "inside" }\n[[card]]\nname = "A"'
    )
    renderer = FaceRenderer(deck, Findings())
    heart = renderer.art.icon("symbol:life:8", BLACK)
    assert rasterize(InkSaver().face(heart), 9).tobytes() == rasterize(heart, 9).tobytes()


def test_rename_follows_a_keyword_and_refuses_a_symbol(deck_of):
    deck = deck_of(f'{VILLAGE}[[card]]\nname = "Mill"\ncost = 1\ntext = "Flying. Pay 2{{W}}."')
    printkit.rename_term(deck.path, "Flying", "Soaring", fix=True)
    assert printkit.load_deck(deck.path).cards[0].text == "Soaring. (Hard to block.) Pay 2 wood."
    with pytest.raises(printkit.PrintkitError, match="is a symbol"):
        printkit.rename_term(deck.path, "wood", "timber", fix=True)
