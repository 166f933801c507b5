"""Choosing decks and cards, and showing them."""

import csv
import json
from pathlib import Path

import pytest

from printkit.base.bundled.resources import DECKS, bundled_games
from printkit.base.findings import PrintkitError
from printkit.deck.filters import parse_filter
from printkit.deck.loading.locate import find_deck, find_decks, slug_of

CARDS = """card = [
  { name = "Rat", type = "Beast", cost = 2, ways = ["up", "left"], text = "**Draw** one.", count = 3 },
  { name = "Stop, Thief!", type = "Trick", cost = 10, flying = true, size = "mini" },
  { name = "Cat", type = "Beast", cost = "X", fields = { size = "huge" } },
]
[deck]
name = "Game"
"""


@pytest.fixture
def picked(write):
    from printkit.deck.loading.load import load_deck

    deck = load_deck(write("deck.toml", CARDS))
    return lambda text: "".join(card.name[0] for card in filter(parse_filter(text, deck), deck.cards))


@pytest.mark.parametrize(
    ("text", "initials"),
    [
        *{
            "rat": "R",
            "Stop, Thief!": "S",
            "stop-thief|CAT": "SC",
            "Type=beast": "RC",
            "type!=Beast": "S",
        }.items(),
        *{"cost>2": "S", "cost <= 2.0": "R", "cost=2|x": "RC", "ways=left": "R", "ways!=left": "SC"}.items(),
        *{"text~draw": "R", "type=Beast, cost<5": "R", "name=Stop, Thief!": "S", "flying=true": "S"}.items(),
        *{"ways=": "SC", "size=mini": "S", "fields.size=huge": "C", "type=Beast,Cat": "C"}.items(),
    ],
)
def test_filters(picked, text, initials):
    assert picked(text) == initials


@pytest.mark.parametrize(
    ("text", "hint"),
    [("Rta", "'Rat'"), ("cots=2", "'cost'"), ("cost>a", "cost>2"), ("Beast", "type=Beast"), ("", "name")],
)
def test_a_filter_that_cannot_be_meant_is_refused(picked, text, hint):
    with pytest.raises(PrintkitError) as caught:
        picked(text)
    assert hint in caught.value.findings[0].hint


def test_default_decks(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert find_decks([]) == [DECKS / name / "deck.toml" for name in bundled_games()]
    write("decks/b.toml", CARDS)
    write("decks/a/deck.toml", CARDS)
    assert [slug_of(path) for path in find_decks([])] == ["a", "b"]
    with pytest.raises(PrintkitError, match="several decks"):
        find_deck(None)
    write("deck.toml", CARDS)
    assert find_decks([]) == [Path("deck.toml")]
    assert slug_of(find_deck(".")) == tmp_path.name


def test_a_deck_file_of_any_name_is_the_deck_of_its_folder(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("pyproject.toml", '[project]\nname = "rats"\n')
    assert len(find_decks([])) == len(bundled_games())
    write("rats.toml", CARDS)
    assert find_decks([]) == find_decks(["."]) == [Path("rats.toml")]
    write("cats.toml", CARDS)
    assert find_decks([]) == [Path("cats.toml"), Path("rats.toml")]


def test_two_decks_of_one_slug_are_refused(write):
    one, other = write("a/rats/deck.toml", CARDS), write("b/Rats.toml", CARDS)
    assert find_decks([one, one.parent]) == [one]
    with pytest.raises(PrintkitError, match="would both be written as"):
        find_decks([one, other])


def test_cards_in_each_format(run, write):
    write("deck.toml", CARDS)
    rat, _, cat = json.loads(run("cards", "--format", "json").stdout)
    assert rat == {
        **{"id": "rat", "name": "Rat", "type": "Beast", "count": 3, "text": "Draw one.", "flavor": ""},
        **{"pile": "draw", "cost": 2, "ways": ["up", "left"]},
    }
    assert cat["fields"] == {"size": "huge"}
    rows = list(csv.reader(run("cards", "--format", "csv", "--only", "cost=10").stdout.splitlines()))
    assert len(rows) == 2
    assert "Stop, Thief!" in rows[1]
    table = run("cards")
    assert table.stdout.splitlines()[1].split()[:5] == ["3", "Rat", "Beast", "Draw", "one."]
    assert "3 cards, 5 copies" in table.stderr
    assert "Did you mean 'deck.toml'?" in run("cards", "dekc.toml", status=1).stderr
