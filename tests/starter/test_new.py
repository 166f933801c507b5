import json
import shutil
import tomllib

import jsonschema
import pytest
from PIL import Image

from printkit.analysis.changes.diff import diff_decks
from printkit.base.bundled.resources import bundled_games
from printkit.base.findings import PrintkitError
from printkit.base.sources import ReadOptions
from printkit.deck.loading.load import load_deck
from printkit.jobs.starter.new import new_deck

SAME = {"added": [], "removed": [], "changed": []}


def test_the_starter_builds_and_passes_untouched(run, tmp_path):
    run("new", "mon café")
    run("check", "mon café", "--strict")
    assert "warning" not in run("build", "mon café").stderr
    assert {path.name for path in (tmp_path / "output/mon café").iterdir()} == {
        f"mon café-{part}.pdf" for part in ("cards", "rules", "booklet")
    }
    text = (tmp_path / "mon café/deck.toml").read_text("utf-8")
    schema = json.loads((tmp_path / "mon café" / text.splitlines()[0].removeprefix("#:schema ")).read_text())
    jsonschema.validate(tomllib.loads(text), schema)
    assert tomllib.loads(text)["deck"]["name"] == "Mon Café"


def test_nothing_is_overwritten_without_force(write, tmp_path):
    rules = write("game/rules.md", "Mine.")
    with pytest.raises(PrintkitError, match="exists already"):
        new_deck(rules.parent)
    assert (list(rules.parent.iterdir()), rules.read_text()) == ([rules], "Mine.")
    new_deck(rules.parent, force=True)
    assert "Winning" in rules.read_text()


@pytest.mark.parametrize("game", bundled_games())
def test_a_copy_of_a_game_prints_like_the_game(tmp_path, game):
    diff = diff_decks(game, new_deck(tmp_path / "mine", start_from=game).path)
    assert (diff.as_json(), diff.findings) == (SAME, ())


def test_a_spreadsheet_comes_along_with_its_art(run, write, tmp_path):
    sheet = write("old/cards.csv", "Wie,Type,Count,Text,VP\nRat,Wild Beast,2,Draw a card.,3\n")
    (sheet.parent / "art").mkdir()
    Image.new("RGB", (800, 800), "teal").save(sheet.parent / "art/rat.png")
    write("old/taxes.txt", "private")
    options = ReadOptions(columns={"name": "Wie"})
    made = new_deck(tmp_path / "game", start_from=sheet, options=options)
    [card] = diff_decks(load_deck(sheet, options), made.path).changed
    assert (card.changes, card.redrawn) == ((), ("back",))
    shutil.rmtree(sheet.parent)
    run("check", "game", "--strict")
    assert {path.name for path in made.files} == {
        "deck.toml",
        "deck.schema.json",
        "rules.md",
        "cards.csv",
        "rat.png",
    }


def test_a_copied_template_is_the_one_in_use(tmp_path):
    plain, own = new_deck(tmp_path / "a/game"), new_deck(tmp_path / "b/game", template="classic")
    assert diff_decks(plain.path, own.path).as_json() == SAME
    (tmp_path / "b/game/templates/my-classic.j2").write_text("<card><text>{{ card.name }}</text></card>")
    assert len(diff_decks(plain.path, own.path).changed) == 6


def test_a_template_is_copied_into_a_deck_that_exists(tmp_path):
    before = new_deck(tmp_path).path.read_bytes()
    made = new_deck(tmp_path, template="dvorak")
    assert (made.files, made.path.read_bytes()) == ((tmp_path / "templates/my-dvorak.j2",), before)
    assert 'template = "templates/my-dvorak.j2"' in made.findings[0].message
