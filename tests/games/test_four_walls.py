import re
import shutil
from collections import Counter

import pdfplumber
import pytest

from printkit.base.findings import Findings
from printkit.base.resources import DECKS
from printkit.base.units import MM
from printkit.deck.loading.load import load_deck
from printkit.jobs.printing.build import build_deck
from printkit.layout.faces.renderer import FaceRenderer
from printkit.layout.rulebook.reading.parse import parse_rules
from printkit.scene.items import Picture, Placed
from printkit.scene.walk import leaves

FOLDER = DECKS / "4-walls"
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
CLOCKWISE = {"bottom": (0, 1), "left": (-1, 0), "top": (0, -1), "right": (1, 0)}


@pytest.fixture(scope="module")
def deck():
    return load_deck(FOLDER)


@pytest.fixture(scope="module")
def rules(deck):
    return parse_rules(deck, Findings())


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
        ("Trigger Bomb", ["within 3 spaces", "later turn"]),
        ("Bazooka", ["5 ammo counters", "once a turn"]),
        ("Sleep", ["once a turn", "next to"]),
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
    things = Counter({art.for_card(c): c.count for c in deck.cards if c.type.startswith("Thing")})
    tokens = [piece for piece in deck.pieces if piece.type.endswith("token")]
    assert Counter({f"art/{token.image}": token.count for token in tokens}) == things
    assert all(max(token.size) < 30 * MM for token in tokens)


def test_there_is_a_counter_for_each_shot(deck):
    assert [piece.count for piece in deck.pieces if piece.name == "Ammo counter"] == [deck.values["ammo"]]


def test_the_draw_pile_shares_one_back_and_the_extras_have_another(deck):
    renderer = FaceRenderer(deck, Findings())
    backs = {pile: {renderer.back(c) for c in deck.cards if c.pile == pile} for pile in ("draw", "extras")}
    assert len(backs["draw"]) == 1 and not backs["draw"] & backs["extras"]


def spot(square):
    return ord(square[0]) - ord("a"), int(square[1:]) - 1


def tokens_of(diagram):
    return {spot(square): cell.card.name for square, cell in diagram.board.cells.items() if cell.card}


def fallen(tokens, floor, deck):
    """Each token's landing place, with its name and the length of its fall."""
    (dx, dy), landed = CLOCKWISE[floor], {}
    across, down = range(deck.values["long_wall"]), range(deck.values["short_wall"])
    for (x, y), name in sorted(tokens.items(), key=lambda token: -token[0][0] * dx - token[0][1] * dy):
        fall = 0
        while x + dx in across and y + dy in down and (x + dx, y + dy) not in landed:
            x, y, fall = x + dx, y + dy, fall + 1
        landed[x, y] = name, fall
    return landed


@pytest.mark.parametrize("name", ["gravity", "win"])
def test_the_turns_in_the_rules_end_as_pictured(deck, rules, name):
    before, after = rules.diagram(name), rules.diagram(f"{name}-after")
    walls = list(CLOCKWISE)
    assert before.data["play"] == "Turn Right"
    assert after.edge == walls[walls.index(before.edge) - 1]
    landed = fallen(tokens_of(before), after.edge, deck)
    assert {place: token for place, (token, _) in landed.items()} == tokens_of(after)
    falls = {token.split()[0].lower(): fall for token, fall in landed.values()}
    assert all(falls[who] == fall for who, fall in after.data.items())
    assert max(falls.values()) < deck.values["splat_fall"]


@pytest.mark.parametrize("name", ["gravity", "gravity-after", "climb", "blast", "win", "win-after"])
def test_no_token_floats_in_a_diagram(deck, rules, name):
    diagram = rules.diagram(name)
    assert {fall for _, fall in fallen(tokens_of(diagram), diagram.edge, deck).values()} == {0}


def test_the_climb_in_the_rules_takes_the_steps_rolled(rules):
    climb = rules.diagram("climb")
    assert len(climb.overlay.path) - 1 == climb.data["roll"]
    assert not set(climb.overlay.path[1:]) & set(climb.board.cells)


def test_the_blast_in_the_rules_reaches_what_is_shaded(deck, rules):
    blast = rules.diagram("blast")
    x, y = spot(blast.data["bomb"])
    reached = {
        (a, b) for a in range(6) for b in range(5) if abs(a - x) + abs(b - y) <= deck.values["blast_range"]
    }
    assert set(map(spot, blast.overlay.shade)) == reached
    assert set(tokens_of(blast)) - reached == set(map(spot, blast.data["survivors"]))


@pytest.mark.parametrize(
    ("floor", "new_floor", "deadly"),
    [
        ("bottom", "top", []),
        ("bottom", "right", [(0, 4)]),
        ("left", "top", []),
        ("left", "bottom", []),
        ("left", "right", [(0, y) for y in range(5)]),
    ],
)
def test_some_turns_of_the_box_kill_and_most_do_not(deck, floor, new_floor, deadly):
    spaces = [(x, 4) for x in range(6)] if floor == "bottom" else [(0, y) for y in range(5)]
    falls = {space: fall for space in spaces for _, fall in fallen({space: ""}, new_floor, deck).values()}
    assert [space for space, fall in falls.items() if fall >= deck.values["splat_fall"]] == deadly


def test_no_tower_can_be_built_in_the_first_turn(deck):
    assert deck.values["actions"] < deck.values["short_wall"]


def test_no_sentence_is_the_original_pages(deck, shared):
    def runs(text):
        words = re.findall(r"[a-z0-9']+", text.lower())
        return {tuple(words[i : i + 8]) for i in range(len(words) - 7)}

    ours = " ".join([deck.rules.text, *(f"{card.text} {card.flavor}" for card in deck.cards)])
    assert runs(ours) & runs((shared / "sources" / "4-walls.txt").read_text("utf-8")) == set()
