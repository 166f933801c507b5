import csv
import json

import pytest

import printkit
from printkit.analysis.changes.fingerprints import Fingerprints
from printkit.base.findings import Findings
from printkit.layout.faces.renderer import FaceRenderer
from tests.manual.pages import blocks_of
from tests.translations.pseudo import fill

BASE = """\
[deck]
name = "Rats"
color = "#224466"
rules = "rules.md"
numbering = true
[values]
hand = 5
[terms.exile]
means = "Put it in the box."
instead_of = ["banish"]
[types.Beast]
template = "beast.j2"
[[card]]
name = "Rat"
type = "Beast"
[[card]]
name = "Cheese"
type = "Food"
image = "art/1.svg"
text = "Lure [[Rat]], then exile it."
[[card]]
name = "Trap"
"""
SEWERS = """\
[deck]
name = "Rats: Deep Sewers"
extends = "../rats"
removes = "Trap"
replaces = { Rat = "Sewer Rat" }
[[card]]
name = "Sewer Rat"
type = "Beast"
image = "art/1.svg"
text = "Eats [[Cheese]]. Draw {hand}."
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path fill="{}" d="M0 0H1V1z"/></svg>'


@pytest.fixture
def sewers(write):
    write("rats/deck.toml", BASE)
    write("rats/beast.j2", '<card padding="6"><text>{{ card.name }}</text><image src="paw.svg"/></card>')
    write("rats/rules.md", "# Rats\n\n## Play\n\nThere are 3 cards. Exile a card to win.\n")
    for name, color in (("rats/art/1", "red"), ("rats/art/paw", "grey"), ("sewers/art/1", "blue")):
        write(f"{name}.svg", SVG.format(color))
    return write("sewers/deck.toml", SEWERS)


@pytest.fixture
def read(tmp_path):
    return lambda path, **more: printkit.load_deck(path, printkit.ReadOptions(root=tmp_path, **more))


def test_alone_it_has_the_bases_words_and_backs_and_its_own_mark(sewers, read, tmp_path):
    deck, base, findings = read(sewers), read(tmp_path / "rats"), Findings()
    (card,) = deck.cards
    assert (card.text, card.number, card.set_mark) == ("Eats Cheese. Draw 5.", "001/001", "DS")
    assert deck.types["Beast"].color == base.types["Beast"].color
    renderer, prints = FaceRenderer(deck, findings), Fingerprints()
    assert prints.of(renderer.back(card)) == prints.of(FaceRenderer(base, findings).back(base.cards[1]))
    assert renderer.front(card).items[-1].drawing.items[-1].plain == "DS"
    renderer.finish()
    assert not findings


def test_with_the_base(sewers, read, run, tmp_path):
    deck = read(sewers, with_base=True)
    cheese, rat = (card for card in deck.cards if card.count)
    art = FaceRenderer(deck, Findings()).art
    assert (cheese.text, cheese.number, cheese.set_mark) == ("Lure Sewer Rat, then exile it.", "002/003", "")
    assert [art.for_card(card) for card in (cheese, rat)] == ["../rats/art/1.svg", "art/1.svg"]
    for target in ("csv", "tts"):
        run("export", sewers, "--root", tmp_path, "--with-base", "--to", target)
    with (tmp_path / "output/sewers/csv-with-base/sewers-with-base.csv").open(encoding="utf-8-sig") as file:
        assert {row["set"] for row in csv.DictReader(file)} == {"Rats", "Rats: Deep Sewers"}
    saved = json.loads((tmp_path / "output/sewers/tts-with-base/sewers-with-base.json").read_text("utf-8"))
    assert len(saved["ObjectStates"]) == 2


def test_it_is_checked_against_the_base_whose_own_counts_still_hold(sewers, write, tmp_path):
    def codes():
        found = printkit.check_deck(sewers, options=printkit.ReadOptions(root=tmp_path)).findings
        return sorted(finding.code for finding in found if finding.severity != "notice")

    assert codes() == []
    write("sewers/deck.toml", SEWERS + '[[card]]\nname = "Pipe"\ntext = "Banish [[Trap]]."')
    assert codes() == ["removed-card", "term-drift"]


@pytest.mark.parametrize(
    ("extends", "code"),
    [
        ("../mice", "missing-base"),
        (".", "circular-base"),
        ("other.toml", "circular-base"),
        ("../..", "outside-root"),
    ],
)
def test_a_base_that_cannot_be(sewers, write, read, extends, code):
    write("sewers/other.toml", SEWERS.replace("../rats", "deck.toml"))
    write("sewers/deck.toml", SEWERS.replace("../rats", extends))
    with pytest.raises(printkit.PrintkitError) as raised:
        read(sewers)
    assert [(finding.code, finding.position.line) for finding in raised.value.findings] == [(code, 3)]


def test_a_chain_that_starts_at_a_spreadsheet(write):
    write("cards.csv", "Name,Text\nRat,Bite.\nCat,Purr.\n")
    write("one.toml", '[deck]\nname = "One"\nextends = "cards.csv"\n[[card]]\nname = "Rat"\ntext = "Gnaw."')
    two = write(
        "two.toml", '[deck]\nname = "Two"\nextends = "one.toml"\n[[card]]\nname = "Dog"\ntext = "[[Cat]]"'
    )
    cards = printkit.load_deck(two, printkit.ReadOptions(with_base=True)).cards
    assert [(card.text, card.set_mark) for card in cards] == [("Purr.", ""), ("Gnaw.", "O"), ("Cat", "T")]


def test_its_translation_builds_on_the_bases(sewers, read, tmp_path):
    words = {
        "Cheese": "Fromage",
        "Beast": "Bête",
        "Eats [[Cheese]]. Draw {hand}.": "Mange [[Cheese]]. {hand}",
    }
    results = []
    for deck in (tmp_path / "rats", sewers):
        results.append(printkit.translate_deck(deck, "fr", options=printkit.ReadOptions(root=tmp_path)))
        fill(results[-1].path, lambda source: words.get(source, source))
    edition = read(sewers, language="fr")
    assert results[1].missing == 3
    assert [(card.type, card.text) for card in edition.cards] == [("Bête", "Mange Fromage. 5")]
    assert not edition.findings
    assert read(sewers, language="fr", with_base=True).slug == "sewers-with-base-fr"


def test_the_manuals_example(write):
    cards = "".join(f'[[card]]\nname = "{name}"\n' for name in ("Rat", "Cheese", "Mousetrap"))
    write("deck.toml", f'[deck]\nname = "Rats"\n[values]\nhand_size = 5\n{cards}')
    deck = printkit.load_deck(write("sewers.toml", blocks_of("expansions.md", "toml")[0]))
    assert ([card.text for card in deck.cards], list(deck.findings)) == (
        ["Eats Cheese. Draw up to 5 cards."],
        [],
    )
