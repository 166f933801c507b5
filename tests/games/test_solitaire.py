import itertools
import re
import shutil
import zipfile

import pdfplumber
import pytest

from printkit.analysis.playtest.simulate import playtest_deck
from printkit.base.bundled.resources import DECKS
from printkit.base.findings import Findings
from printkit.deck.loading.load import load_deck
from printkit.layout.rulebook.reading.parse import parse_rules
from printkit.scene.items import Group, Placed, Text
from printkit.scene.walk import leaves
from tests.games.difficulty import assert_as_printed

VALUES = {**{number: number for number in range(2, 11)}, "Jack": 11, "Queen": 12, "King": 13, "Ace": 14}
SUITS = {"Spades": "spade", "Hearts": "heart", "Clubs": "club", "Diamonds": "diamond"}


@pytest.fixture(scope="module")
def deck():
    return load_deck(DECKS / "solitaire-roguelike")


@pytest.fixture(scope="module")
def pack(deck):
    return [card for card in deck.cards if card.pile == "draw"]


@pytest.fixture(scope="module")
def renderer(deck):
    from printkit.layout.faces.renderer import FaceRenderer

    return FaceRenderer(deck, Findings())


def test_the_pack_is_standard_and_made_by_a_combination(deck, pack):
    assert {(card.fields["rank"], card.fields["suit"]) for card in pack} == set(
        itertools.product(VALUES, SUITS)
    )
    assert all(card.fields["value"] == VALUES[card.fields["rank"]] for card in pack)
    assert {(card.count, card.made_by) for card in pack} == {(1, "combination")}
    assert (
        len({card.fields["title"] for card in pack}) == len({card.image for card in pack}) == len(pack) == 52
    )
    assert len(deck.cards) == 53


def test_rank_and_value_read_from_both_ends(pack, renderer):
    for card in pack:
        runs = [(item, at) for item, at in leaves(renderer.front(card).items) if isinstance(item, Text)]
        corners = {
            (item.plain, at.a > 0, at.apply(item.x, item.y)[0] < 90, at.apply(item.x, item.y)[1] < 126)
            for item, at in runs
        }
        rank, value = card.fields["rank"], str(card.fields["value"])
        index = str(rank) if isinstance(rank, int) else rank[0]
        assert {(index, True, True, True), (index, False, False, False)} <= corners
        assert {(value, True, False, True), (value, False, True, False)} <= corners
        assert card.fields["title"] in [item.plain for item, _ in runs]


def icons_in(items):
    for item in items:
        if isinstance(item, Group):
            yield from icons_in(item.items)
        elif isinstance(item, Placed):
            yield item.drawing


def test_each_card_has_its_number_of_pips_in_its_suits_colour(pack, renderer):
    from printkit.base.colors import parse_color

    for card in pack:
        rank, suit, ink = card.fields["rank"], card.fields["suit"], parse_color(card.fields["ink"])
        pip = renderer.art.icon(SUITS[suit], ink)
        in_the_field = rank if isinstance(rank, int) else int(rank == "Ace")
        assert list(icons_in(renderer.front(card).items)).count(pip) == in_the_field + 2
        assert (ink.red > 0.5) == (suit in ("Hearts", "Diamonds"))


def test_no_back_gives_its_card_away(pack, renderer):
    assert len({renderer.back(card) for card in pack}) == 1


def test_the_set_up_figure_agrees_with_the_values(deck, pack):
    figure = parse_rules(deck, Findings()).diagram("set-up")
    side, hand = deck.values["dungeon_size"], deck.values["hand_size"]
    assert (figure.board.columns, figure.board.rows) == (side, side)
    assert figure.data == {"dungeon": side * side, "draw_pile": len(pack) - side * side - hand}
    assert [square for square, cell in figure.board.cells.items() if not cell.face_down] == ["c3"]


def test_the_example_quotes_the_cards_values(deck):
    example = parse_rules(deck, Findings()).diagram("first-fights")
    values = {card.name: card.fields.get("value") for card in deck.cards}
    for step in example.steps:
        assert step.data["enemy"] == example.board.cells[step.data["attack"]].card.name
        assert step.data["against"] == values[step.data["enemy"]]
        assert step.data["total"] == sum(values[name] for name in step.data["play"])


def test_every_card_has_a_drawing_of_its_own(pack):
    assert len({(DECKS / "solitaire-roguelike" / "art" / card.image).read_bytes() for card in pack}) == 52


def test_the_printed_difficulties_are_those_of_the_simulation(deck):
    def play(variant, strategy="sensible"):
        return playtest_deck(deck, variant=variant, games=600, strategies=[strategy]).results[0]

    rows = re.findall(r"\| (\d+) \| (\d+)% \| (\d+) \|", deck.rules.text)
    for variant, (to_draw, percent, score) in zip(("v2", "hard", "deadly"), rows, strict=True):
        assert int(to_draw) == 24 - deck.values.get(f"{variant}_loss", 0)
        assert_as_printed(play(variant), int(percent), int(score))
    for strategy, percent in zip(
        ("sensible", "no-ties"), re.findall(r"won (\d+)%", deck.rules.text), strict=True
    ):
        assert_as_printed(play("v1", strategy), int(percent))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_it_builds_in_silence_and_passes_a_strict_check(run, tmp_path, paper):
    assert not re.search("warning|error", run("build", "solitaire-roguelike", "--paper", paper).stderr)
    run("check", "solitaire-roguelike", "--strict")
    folder = tmp_path / "output" / "solitaire-roguelike"
    with pdfplumber.open(folder / "solitaire-roguelike-rules.pdf") as rules:
        assert len(rules.pages) == 8
        assert "Jeremy Penner" in rules.pages[0].extract_text()
        assert "The goal\nAny ordinary pack" in rules.pages[1].extract_text()
        assert rules.pages[3].extract_text().startswith("Your first four fights")
        assert rules.pages[7].extract_text().startswith("Quick reference")
    with pdfplumber.open(folder / "solitaire-roguelike-cards.pdf") as cards:
        assert len(cards.pages) == 6
        assert "Beat its value" in cards.pages[-1].extract_text()


def test_the_box_and_the_cover_are_released_in_silence(run, tmp_path):
    folder = shutil.copytree(DECKS / "solitaire-roguelike", tmp_path / "game")
    with (folder / "deck.toml").open("a", encoding="utf-8") as file:
        file.write('\n[release]\nparts = ["box", "cover"]\n')
    assert "warning" not in run("release", folder, "--out", "upload").stderr
    with zipfile.ZipFile(next((tmp_path / "upload").glob("*.zip"))) as archive:
        assert sum(name.endswith(("box.pdf", "cover.png")) for name in archive.namelist()) == 5
