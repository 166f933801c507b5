import random
import re
from pathlib import Path

import pytest

from printkit.layout.rulebook.reading import document as doc

MANUAL = Path(__file__).parents[2] / "docs" / "rulebooks.md"


def directive(name, body=""):
    return f"```printkit {name}\n{body}\n```\n"


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Draw {hand_size} of [[stowaway]].", "Draw 5 of Stowaway."),
        ("[[Stowaway|the *big*\nrat]]", "the big rat"),
        ("{count:type=Rat} rats, {count:cost>9} dear, {count:Cheese counter}", "4 rats, 0 dear, 7"),
        ("{card:Captain.cost} and {card:whistle.count}", "4 and 2"),
        (
            r"\[[Nobody]] \{hand_size} `[[a|b]] {x}` {{ seven }} {{x}}",
            "[[Nobody]] {hand_size} [[a|b]] {x} {{ seven }} {{x}}",
        ),
        (r"\<b>bold</b> &amp;<!-- aside -->", "<b>bold</b> &"),
        (
            "[site](https://example.com/é) <https://example.com>",
            "site (https://example.com/é) https://example.com",
        ),
        ("[site][ref]\n\n[ref]: https://example.com", "site (https://example.com)"),
    ],
)
def test_inline_text(parse, typed, printed):
    book, findings = parse(typed)
    assert ([passage.text for passage in book.passages], findings) == ([printed], [])


def test_a_bar_in_a_reference_does_not_split_a_cell(parse):
    book, findings = parse("| [[Whistle|toot]] | b |\n|-|-|\n| [[Stowaway|rat]] | [[Captain\\|boss]] |")
    assert ([passage.text for passage in book.passages], findings) == (["toot", "b", "rat", "boss"], [])


def test_cells_beyond_the_header_are_kept(parse):
    book, findings = parse("> | a |\n> |-|\n> | b | c |\n> | d |")
    assert [passage.text for passage in book.passages] == ["a", "b", "c", "d"]
    assert [(each.code, each.position.line) for each in findings] == [("ragged-table", 3)]


def test_words_are_located_across_lines_and_emphasis(parse):
    book, _ = parse("Intro\n\n> the cats sat by the *cat*\n> flap and the cat")
    passage = book.passages[1]
    places = [passage.where("cat"), passage.where("cat", 1), passage.where("cat flap")]
    assert [(place.line, place.column) for place in places] == [(3, 24), (4, 16), (3, 24)]


def test_only_a_lone_top_heading_is_the_title(parse):
    assert parse("# Rats\n## Play")[0].title.text == "Rats"
    assert parse("# Setup\nDeal.\n# Play")[0].title is None
    assert parse("Hello\n\n# Play")[0].title is None


GRID = 'grid = [["Stowaway", ""], ["?", ""]]\n'


@pytest.mark.parametrize(
    ("rules", "code", "line", "words"),
    [
        ("One\n\ntwo\n[[Stowawy]]", "broken-reference", 4, "Stowaway"),
        ("Score\n2*3*4", "stray-emphasis", 2, "×"),
        (
            directive("diagram", GRID + '[[step]]\nshow = true\nview = "a1"\nmarks.b2 = 1'),
            "bad-directive",
            5,
            "b2",
        ),
        (
            directive("diagram", GRID + 'data.x = "Ghost"\ntext = "[[{data.x}]]"'),
            "broken-reference",
            4,
            "Ghost",
        ),
        ("{hand_sise}", "unknown-value", 1, "hand_size"),
        ("{card:Captain.cots}", "unknown-value", 1, "cost"),
        ("{count:kind=Rat}", "bad-filter", 1, "kind"),
        ("## Play\n[see](#plya)", "unknown-heading", 2, "play"),
        (directive("glosary"), "bad-directive", 1, "glossary"),
        (directive("cards", 'cards = [\n"Whistle",\n"Ghost",\n]'), "broken-reference", 4, "Ghost"),
        (directive("cards", 'cards = ["Whistle"]\ncaptoin = "x"'), "bad-directive", 3, "caption"),
        (directive("cards", 'cards = ["Whistle"]\ncaption = oops'), "bad-directive", 3, "TOML"),
        (directive("cards", 'cards = ["Whistle"]\nwidth = "0%"'), "bad-value", 3, "5%"),
        (directive("cards", 'where = "type=Cat"'), "bad-filter", 2, "type=Cat"),
        (directive("cards"), "bad-directive", 1, "no card"),
        (directive("parts", 'card = "Ghost"'), "broken-reference", 2, "Ghost"),
        (directive("components", 'by = "cots"'), "bad-filter", 2, "cost"),
        (directive("diagram", 'grid = [["", ""], [""]]'), "bad-directive", 2, "2 cells"),
        (directive("diagram", "columns = 9999\nrows = 2"), "bad-directive", 1, "26"),
        (directive("diagram", GRID + 'path = ["a1", "c1"]'), "bad-directive", 3, "a1 to b2"),
        (directive("diagram", GRID + 'labels = "yes"'), "bad-directive", 3, "true or false"),
        (
            directive("diagram", GRID + '[[step]]\ntext = "a"\n[[step]]\ntext = "{data.x}"'),
            "unknown-value",
            6,
            "'x'",
        ),
        (directive("diagram", GRID + '[[step]]\nshade = ["a1"]'), "bad-directive", 4, "show = true"),
        (directive("diagram", GRID + '[[step]]\npath = ["a1"]'), "bad-directive", 4, "no key"),
        (directive("cover") + directive("cover"), "bad-directive", 4, "already"),
        (">" * 150 + " deep", "limit", 1, "100 levels"),
    ],
)
def test_a_mistake_is_reported_at_its_line(parse, rules, code, line, words):
    _, (finding,) = parse(rules)
    assert (finding.code, finding.position.file.name, finding.position.line) == (code, "rules.md", line)
    assert words in f"{finding.message} {finding.hint}"


def test_every_use_of_a_missing_card_is_reported(parse):
    _, findings = parse("[[Ghost]] and [[Ghost]]\n\n" + directive("cards", 'cards = ["Ghost"]'))
    assert [(each.position.line, each.position.column) for each in findings] == [(1, 1), (1, 15), (4, 11)]


def test_steps_carry_the_position_forward(parse):
    body = """id = "raid"
columns = 2
rows = 3
first_row = "bottom"
place = { "a1:b1" = "?Whistle", a3 = "Captain" }
piles = { Hand = [], Loot = ["Stowaway"] }
data = { gold = 0, hero = "Ann" }
[[step]]
text = "{data.hero} has {data.gold}."
data = { gold = 2 }
to = "B1"
place = { b1 = "" }
piles = { Hand = ["Whistle"] }
[[step]]
place = { a1 = "Whistle" }"""
    book, findings = parse(directive("diagram", body))
    raid = book.diagram("raid")
    first, second = raid.steps
    assert not findings
    assert raid.board.locate("a1") == (0, 2)
    assert (set(raid.board.cells), set(second.board.cells)) == ({"a1", "b1", "a3"}, {"a1", "a3"})
    assert [step.board.cells["a1"].face_down for step in raid.steps] == [True, False]
    assert {name: len(cells) for name, cells in second.board.piles.items()} == {"Hand": 1, "Loot": 1}
    assert (first.to, first.data, book.passages[0].text) == (("b1",), {"gold": 2}, "Ann has 2.")


def test_the_manuals_examples_print(typeset):
    examples = re.findall(r"(?ms)^(`{3,4})markdown\n(.*?)^\1$", MANUAL.read_text(encoding="utf-8"))
    assert len(examples) >= 4
    assert "You now have 2 cheese." in typeset("\n".join(text for _, text in examples)).body


def test_any_value_for_any_key_is_read_or_refused(deck_with):
    from dataclasses import replace

    from printkit.base.findings import Findings
    from printkit.base.units import PAPERS
    from printkit.layout.faces.renderer import FaceRenderer
    from printkit.layout.rulebook.pages import rulebook_pages
    from printkit.layout.rulebook.reading.directives import DIRECTIVES

    values = [
        '""',
        '" "',
        '"a1"',
        '"Whistle"',
        '"?"',
        '"5%"',
        "0",
        "-1",
        "3",
        "1e99",
        "nan",
        "true",
        "1979-05-27",
        "[]",
        "{}",
    ]
    values += [
        "[[]]",
        '[["a1", "a1"]]',
        '["a1", 2]',
        "{ a1 = 1 }",
        '{ "" = "" }',
        "[{}]",
        '[{ to = "b2", show = true }]',
    ]
    values += ['{ a1 = { text = " ", turn = 45 } }', '{ name = "x" }', "[{ card = 1 }]", '"![a](b.png)"']
    sound = {
        "diagram": {"columns": "2", "rows": "2"},
        "cards": {"cards": '["Whistle"]'},
        "parts": {"card": '"Whistle"'},
    }
    deck, rng = deck_with("Text"), random.Random(3)
    renderer = FaceRenderer(deck, Findings())
    cases = [(name, key, value) for name, (_, keys) in DIRECTIVES.items() for key in keys for value in values]
    rng.shuffle(cases)
    for start in range(0, len(cases), 100):
        for is_cover in (False, True):
            text = "".join(
                directive(
                    name, "\n".join(f"{k} = {v}" for k, v in (sound.get(name, {}) | {key: value}).items())
                )
                for name, key, value in cases[start : start + 100]
                if (name == "cover") == is_cover
            )
            deck.rules, findings = replace(deck.rules, text=text), Findings()
            assert rulebook_pages(deck, renderer, PAPERS["a4"], findings)
            assert all(finding.position.line for finding in findings)


def test_plain_code_is_no_directive(parse):
    (block,) = parse("```cards\nx = [[a|b]]\n```")[0].blocks
    assert isinstance(block, doc.Code)
    assert block.text == "x = [[a|b]]"
