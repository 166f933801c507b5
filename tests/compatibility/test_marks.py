"""The decks in marks/ were marked by printkit 0.1.0. Neither they nor their marks ever change."""

import json
import os
import shutil
import time
from pathlib import Path

import pytest
from PIL import Image

from printkit import build_deck, diff_decks, load_deck
from printkit.analysis.changes import snapshot
from printkit.analysis.changes.marks import marking
from printkit.analysis.changes.reprint import plan_reprint

MARKED = Path(__file__).with_name("marks")
DECKS = ["orchard", "market/cards.csv", "omens", "slots/cards.csv"]
TOOLS = {"Ladder", "Basket"}


@pytest.fixture
def folder(tmp_path):
    """The marked decks, with the dates that they had on the day of the marking."""
    shutil.copytree(MARKED, tmp_path / "marked")
    for path in (tmp_path / "marked").rglob("*.*"):
        saved = time.time() - (3600 if path.suffix == ".json" else 7200)
        os.utime(path, (saved, saved))
    return tmp_path / "marked"


def update_printkit(monkeypatch):
    """From here on every drawing has another fingerprint, as after a change of the scene's classes."""
    real = snapshot.Fingerprints.of
    monkeypatch.setattr(snapshot.Fingerprints, "of", lambda self, thing: real(self, thing)[::-1])
    monkeypatch.setattr(snapshot, "printkit_fingerprint", lambda: "a later printkit")


def edit(path, old, new):
    if path.suffix == ".png":
        Image.new("RGB", Image.open(MARKED / old).size, new).save(path)
    else:
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new), "utf-8")


def reprinted(deck):
    plan = plan_reprint(load_deck(deck), "mark:table")
    return {card.name for card in plan.copies}, {finding.code for finding in plan.findings}


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("dates", ["kept", "lost in copying"])
def test_an_untouched_deck_has_no_changes(folder, tmp_path, deck, dates, monkeypatch):
    if dates != "kept":
        folder = shutil.copytree(MARKED, tmp_path / "copy", copy_function=shutil.copy)
    for is_updated in (False, True):
        if is_updated:
            update_printkit(monkeypatch)
        diff = diff_decks("mark:table", folder / deck)
        assert (diff.added, diff.removed, diff.changed) == ((), (), ())
        result = build_deck(folder / deck, out=tmp_path / "out", changed_since="mark:table")
        assert (result.files, result.pull) == ((), ())
    assert [finding.code for finding in diff.findings] == ["other-version"]


CHANGES = [
    ("orchard/deck.toml", "Spoil one", "Spoil every", {"Wasp"}),
    ("orchard/deck.toml", "cost = 1", "cost = 2", {"Pear"}),
    ("orchard/deck.toml", "reach = 2", "reach = 3", {"Ladder"}),
    ("orchard/deck.toml", "Too cheap?", "Fine.", set()),
    ("orchard/deck.toml", "count = 3", "count = 2", set()),
    ("orchard/deck.toml", "20x20mm", "25x25mm", {"Pip"}),
    ("orchard/deck.toml", '"art/nest.png"', '"art/sunrise.png"', {"Wasp"}),
    ("orchard/deck.toml", '"art/leaf.svg"', '"art/pear.png"', {"Leaf"}),
    ("orchard/deck.toml", "basket = 4", "basket = 5", {"Pear", *TOOLS}),
    ("orchard/deck.toml", "[types.Fruit]", '[types.Fruit]\ncolor = "gold"', {"Pear"}),
    ("orchard/deck.toml", '"Orchard"', '"Grove"', {"Pear", "Ladder", "Sunrise", "Leaf"}),
    ("orchard/deck.toml", "reach = 2", 'reach = 2\nback = "icon:key"', {"Ladder"}),
    ("orchard/tool.j2", "ivory", "white", TOOLS),
    ("orchard/reach.j2", "Reach", "Height", TOOLS),
    ("orchard/tool-back.j2", "Tool", "Gear", {"Basket"}),
    ("orchard/art/pear.png", "orchard/art/pear.png", "red", {"Pear"}),
    ("orchard/art/nest.png", "orchard/art/nest.png", "red", {"Wasp"}),
    ("market/cards.csv", "Trader,1,3", "Trader,1,4", {"Cooper"}),
    ("market/cards.csv", "#2255aa", "#22aa55", {"Cooper"}),
    ("market/cards.csv", "Needs art", "Has art", set()),
    ("omens/Star.png", "omens/Star.png", "red", {"Star"}),
    ("omens/back.png", "omens/back.png", "red", {"Moon"}),
]
ONLY_IN_LATER_MARKS = [
    ("orchard/deck.toml", "**pick/pass**", "pick/pass", {"Pear"}),
    ("orchard/deck.toml", "show = false", "show = true", {"Pear"}),
    ("orchard/deck.toml", '"full-art"', '"classic"', {"Leaf"}),
    ("orchard/deck.toml", "windfalls", "harvests", {"Pear", "Ladder", "Sunrise", "Leaf"}),
]


def deck_of(file):
    return next(deck for deck in DECKS if deck.split("/")[0] == file.split("/")[0])


@pytest.mark.parametrize(("file", "old", "new", "cards"), CHANGES)
def test_real_changes_are_found_with_an_old_mark(folder, monkeypatch, file, old, new, cards):
    update_printkit(monkeypatch)
    edit(folder / file, old, new)
    assert reprinted(folder / deck_of(file))[0] == cards


@pytest.mark.parametrize(("file", "old", "new", "cards"), CHANGES + ONLY_IN_LATER_MARKS)
def test_real_changes_are_found_after_an_update(folder, monkeypatch, file, old, new, cards):
    remember(folder / deck_of(file), "table")
    update_printkit(monkeypatch)
    edit(folder / file, old, new)
    assert reprinted(folder / deck_of(file))[0] == cards


def remember(deck, name):
    with marking(load_deck(deck), name) as files:
        [(path, data)] = files.items()
        path.write_bytes(data)
    return json.loads(data)


def test_an_old_mark_says_what_it_cannot_tell(folder, monkeypatch):
    update_printkit(monkeypatch)
    edit(folder / "orchard/deck.toml", "**pick/pass**", "pick/pass")
    assert reprinted(folder / "orchard") == (set(), {"other-version", "old-mark"})


def test_an_old_mark_outlives_a_new_one_in_its_file(folder, monkeypatch):
    update_printkit(monkeypatch)
    edit(folder / "orchard/tool.j2", "ivory", "white")
    remember(folder / "orchard", "later")
    assert reprinted(folder / "orchard")[0] == TOOLS


def test_marking_an_untouched_deck_again_keeps_no_earlier_printing(folder, monkeypatch):
    update_printkit(monkeypatch)
    assert list(remember(folder / "orchard", "table")["marks"]) == ["table"]


def test_a_printkit_that_really_draws_differently(folder, tmp_path, run):
    project = Path(__file__).parents[2]
    later = tmp_path / "later"
    for name in ("printkit", "templates"):
        shutil.copytree(project / name, later / name)
    (later / "decks").mkdir()
    for name in ("classic", "back", "piece"):
        (later / f"templates/{name}.j2").write_text('<card fill="pink"><text>{{ card.name }}</text></card>')
    remember(folder / "orchard", "today")
    edit(folder / "orchard/deck.toml", "Spoil one", "Spoil every")
    for mark in ("mark:table", "mark:today"):
        result = run("diff", mark, folder / "orchard", "--format", "json", env={"PYTHONPATH": str(later)})
        assert [card["name"] for card in json.loads(result.stdout)["changed"]] == ["Wasp"]
        assert "is not counted as a change" in result.stderr
