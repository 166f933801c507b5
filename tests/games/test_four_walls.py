import re
import shutil
import zipfile
from collections import Counter

import pdfplumber
import pypdfium2
import pytest

from printkit import release_deck
from printkit.base.bundled.resources import DECKS
from printkit.base.findings import Findings
from printkit.base.units import MM
from printkit.deck.loading.load import load_deck
from printkit.jobs.printing.build import build_deck
from printkit.layout.faces.renderer import FaceRenderer
from printkit.scene.items import Picture, Placed
from printkit.scene.walk import leaves

FOLDER = DECKS / "4-walls"
BOX = "4-walls/A4/4-walls-a4-box.pdf"
CARDS = {
    "Action": {
        **{"Turn Right": 5, "Turn Left": 5, "Turn Over": 5},
        **{"Bazooka Bubblegum": 1, "Give the Gift of Frying Pan": 1, "Snooze": 1},
    },
    "Thing-Living": {
        **{"Albino Freddy": 1, "Jill of the Cheese Cracker": 1, "Anonymouse": 1, "Aragog": 1},
        **{"Talking Muffin!": 1, "Birdy": 1, "The Terrible Turbo Slug": 1},
    },
    "Thing-Object": {"Crate": 5},
    "Thing-Object-Fragile": {
        **{"Motion Bomb": 1, "Super Motion Bomb": 1, "Sensitive Motion Bomb": 1, "Trigger Bomb": 1}
    },
    "Extra": {"Trigger": 1, "Bazooka": 1, "Sleep": 1, "Nothing": 1},
}


@pytest.fixture(scope="module")
def deck():
    return load_deck(FOLDER)


def test_the_cards_are_the_designers(deck):
    assert {kind: {c.name: c.count for c in deck.cards if c.type == kind} for kind in CARDS} == CARDS
    assert len(deck.cards) == 22
    assert {card.name for card in deck.cards if card.pile != "draw"} == set(CARDS["Extra"])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Turn Right", ["wall counter-clockwise"]),
        ("Turn Left", ["wall clockwise"]),
        ("Turn Over", ["opposite"]),
        ("Motion Bomb", ["within 3 spaces", "fall of 3", "never in the turn"]),
        ("Super Motion Bomb", ["within 5 spaces", "fall of 3", "never in the turn"]),
        ("Sensitive Motion Bomb", ["within 3 spaces", "1 space", "next to", "never in the turn"]),
        ("Trigger Bomb", ["within 3 spaces", "later turn", "fall of 3"]),
        ("Bazooka", ["5 ammo counters", "once a turn"]),
        ("Sleep", ["once a turn", "next to"]),
        ("Birdy", ["never falls", "as your turn starts"]),
        ("Aragog", ["fall of 5 spaces"]),
    ],
)
def test_the_effects_keep_their_numbers(deck, name, words):
    (card,) = (card for card in deck.cards if card.name == name)
    assert [word for word in words if word not in card.text] == []


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_it_builds_without_a_finding_on_five_sheets(deck, tmp_path, paper):
    assert list(build_deck(FOLDER, out=tmp_path, paper=paper).findings) == []
    with pdfplumber.open(tmp_path / "4-walls" / "4-walls-cards.pdf") as pdf:
        assert len(pdf.pages) == 5
        titles = [c["text"] for page in pdf.pages for c in page.chars if "Lilita" in c["fontname"]]
    assert "".join(titles).replace(" ", "") == "".join(c.name * c.count for c in deck.cards).replace(" ", "")
    with pdfplumber.open(tmp_path / "4-walls" / "4-walls-pieces.pdf") as pdf:
        assert len(pdf.pages) == 3, "the board is on one sheet"
    with pdfplumber.open(tmp_path / "4-walls" / "4-walls-booklet.pdf") as pdf:
        assert len(pdf.pages) == 6, "the booklet is three sheets, on both sides"
    pages = pypdfium2.PdfDocument((tmp_path / "4-walls" / "4-walls-rules.pdf").read_bytes())
    texts = [page.get_textpage().get_text_bounded() for page in pages]
    starts = {2: "Setting up", 3: "A first turn", 4: "Your turn", 11: "Quick reference"}
    assert [head for index, head in starts.items() if not texts[index].startswith(head)] == []


def test_its_release_has_a_box_and_no_warning(tmp_path):
    release = release_deck(FOLDER, out=tmp_path)
    assert [finding for finding in release.findings if finding.severity != "notice"] == []
    with zipfile.ZipFile(release.path) as archive:
        text = pypdfium2.PdfDocument(archive.read(BOX))[0].get_textpage().get_text_bounded()
    assert all(words in text for words in ("8+", "5-15 min", "38 cards"))


def test_it_passes_the_strict_check(run):
    run("check", "4-walls", "--strict")


def test_only_the_waiver_keeps_nothing_quiet(run, tmp_path):
    file = shutil.copytree(FOLDER, tmp_path / "copy") / "deck.toml"
    file.write_text(re.sub(r'.*"never-given".*', "", file.read_text("utf-8")), "utf-8")
    assert "never-given" in run("check", "copy", "--strict", status=1).stdout


def test_every_card_has_a_vector_picture_of_its_own(deck):
    renderer = FaceRenderer(deck, Findings())
    pictures = {renderer.art.for_card(card) for card in deck.cards}
    assert len(pictures) == 22 and all(name.endswith(".svg") for name in pictures)
    for card in deck.cards:
        assert not any(isinstance(leaf, Picture) for leaf, _ in leaves([Placed(renderer.front(card))]))


def test_every_thing_has_a_token_with_its_picture_that_fits_a_space(deck):
    art = FaceRenderer(deck, Findings()).art
    tokens = [piece for piece in deck.pieces if piece.type.endswith("token")]

    def pictures(cards, *types):
        return Counter(
            {art.for_card(card).removeprefix("art/"): card.count for card in cards if card.type in types}
        )

    objects = pictures(deck.cards, "Thing-Object", "Thing-Object-Fragile")
    assert pictures(tokens, "Object token", "Bomb token") == objects
    board = (FOLDER / "templates" / "board.j2").read_text("utf-8")
    for owner in ("Red token", "Green token", "Blue token", "Purple token"):
        assert pictures(tokens, owner) == pictures(deck.cards, "Thing-Living")
        assert f'"{deck.types[owner].icon}", "{deck.types[owner].color}"' in board, "it matches a wall"
    assert all(max(token.size) < 30 * MM for token in tokens)


def test_there_is_a_counter_for_each_shot(deck):
    assert [piece.count for piece in deck.pieces if piece.name == "Ammo counter"] == [deck.values["ammo"]]


def test_the_draw_pile_shares_one_back_and_the_extras_have_another(deck):
    renderer = FaceRenderer(deck, Findings())
    backs = {pile: {renderer.back(c) for c in deck.cards if c.pile == pile} for pile in ("draw", "extras")}
    assert len(backs["draw"]) == 1 and not backs["draw"] & backs["extras"]


def test_no_tower_can_be_built_in_the_first_turn(deck):
    assert deck.values["actions"] < deck.values["short_wall"]


def test_no_sentence_is_the_original_pages(deck, shared):
    def runs(text):
        words = re.findall(r"[a-z0-9']+", text.lower().replace("’", "'"))
        return {tuple(words[i : i + 8]) for i in range(len(words) - 7)}

    ours = " ".join([deck.rules.text, *(f"{card.text} {card.flavor}" for card in deck.cards)])
    assert runs(ours) & runs((shared / "sources" / "4-walls.txt").read_text("utf-8")) == set()
