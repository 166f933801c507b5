import hashlib
import shutil
import subprocess

import pdfplumber
import pytest
from PIL import Image

from printkit.analysis.changes.reprint import plan_reprint
from printkit.base.findings import PrintkitError
from printkit.deck.loading.load import load_deck
from printkit.deck.loading.palette import _PALETTE

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="no git")
EVERY_CARD = {"Rat": 3, "Cat": 2, "Map": 1}


def plan(game, old="mark:one"):
    reprint = plan_reprint(load_deck(game.path), old)
    return {card.name: count for card, count in reprint.copies.items()}, dict(reprint.pull)


def commit(folder):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Save"]):
        subprocess.run(["git", "-C", folder, *arguments], check=True, capture_output=True)


@pytest.mark.parametrize(
    ("old", "new", "printed", "pulled"),
    [
        ("hand = 5", "hand = 6", {"Rat": 3}, {"Rat": 3}),
        ("a rodent", "a **rodent**", {"Cat": 2}, {"Cat": 2}),
        ('"Cat"', '"Kitten"', {"Kitten": 2}, {"Cat": 2}),
        ("count = 3", "count = 5", {"Rat": 2}, {}),
        ("count = 3", "count = 0", {}, {"Rat": 3}),
        ("20x20mm", "22x22mm", {"Cheese": 1}, {"Cheese": 1}),
        ('"Game"', '"Game"\nback = "map.png"', EVERY_CARD, EVERY_CARD),
        ("too strong?", "fine", {}, {}),
        ("count = 3", 'count = 3\npile = "side"\nid = "r"', {}, {}),
        ("[values]", '[print]\nstamp = "v2"\nbleed = 3\n[values]', {}, {}),
    ],
)
def test_what_prints_differently_is_reprinted(game, old, new, printed, pulled):
    game.mark()
    game.edit(old, new)
    assert plan(game) == (printed, pulled)


def test_a_new_type_that_recolours_others_says_how_to_keep_them(game):
    game.edit('"Rat"', '"Rat"\ntype = "Y"')
    game.edit('"Cat"', '"Cat"\ntype = "Z"')
    game.mark()
    game.edit("[[piece]]", '[[card]]\nname = "Dog"\ntype = "A"\n[[piece]]')
    # Only a type that is named for it can take a marked colour.
    taken = next(name for name, color in _PALETTE.items() if color == load_deck(game.path).types["Y"].color)
    game.edit('type = "A"', f'type = "{taken}"')
    (warning,) = plan_reprint(load_deck(game.path), "mark:one").findings
    assert warning.code == "types-recoloured"
    assert len(plan(game)[0]) > 1
    lines = warning.hint.partition(": ")[2].removesuffix(".").replace("; ", "\n")
    game.edit("[values]", f"[types]\n{lines}\n[values]")
    assert plan(game) == ({"Dog": 1}, {})
    assert plan_reprint(load_deck(game.path), "mark:one").findings == ()


def test_art_and_templates_count_by_their_look(game):
    game.mark()
    (game.folder / "map.png").rename(game.folder / "chart.png")
    game.edit("map.png", "chart.png")
    game.edit("<card", "{# a remark #}<card", "map.j2")
    assert plan(game) == ({}, {})
    game.paint("navy", "chart.png")
    assert plan(game) == ({"Map": 1}, {"Map": 1})
    game.paint("teal", "chart.png")
    game.edit("white", "ivory", "map.j2")
    assert plan(game) == ({"Map": 1}, {"Map": 1})


def test_namesakes_to_pull_are_told_apart(game):
    game.edit('"Cat"', '"Rat"')
    game.mark()
    game.edit("hand = 5", "hand = 6")
    assert plan(game)[1] == {"Rat (Draw up to 5 cards.)": 3}


def test_marks_share_one_file_and_survive_a_move(game, tmp_path):
    size = game.mark("one").stat().st_size
    game.edit("hand = 5", "hand = 6")
    path = game.mark("two")
    assert path.stat().st_size < 1.6 * size < 2600
    game.path = game.folder.rename(tmp_path / "moved") / "deck.toml"
    assert (plan(game, "mark:one")[0], plan(game, "mark:two")[0]) == ({"Rat": 3}, {})
    with pytest.raises(PrintkitError, match="no mark 'tow'") as caught:
        plan(game, "mark:tow")
    assert caught.value.findings[0].hint == "Did you mean 'two'?"


@pytest.mark.parametrize(
    ("old", "new"), [('"count":3', '"count":"3"'), ('"cards":{', '"cards":['), ("printkit_marks", "x")]
)
def test_a_damaged_marks_file_is_neither_used_nor_replaced(game, old, new):
    game.edit(old, new, game.mark().name)
    for action in (game.mark, lambda: plan(game)):
        with pytest.raises(PrintkitError, match="damaged"):
            action()


@needs_git
def test_a_revision_brings_its_own_art_and_template(game, tmp_path):
    commit(tmp_path)
    assert plan(game, "git:HEAD") == ({}, {})
    game.paint("navy")
    game.edit("count = 2", "count = 3")
    assert plan(game, "git:HEAD") == ({"Cat": 1, "Map": 1}, {"Map": 1})
    for revision in ("nowhere", "--all", ""):
        with pytest.raises(PrintkitError, match="no revision"):
            plan(game, f"git:{revision}")


@needs_git
def test_art_in_large_file_storage_is_recognised(game):
    art = game.folder / "map.png"
    picture = art.read_bytes()
    art.write_text(
        f"version https://git-lfs.github.com/spec/v1\noid sha256:{hashlib.sha256(picture).hexdigest()}\n"
    )
    commit(game.folder)
    art.write_bytes(picture)
    assert plan(game, "git:HEAD") == ({}, {})


@needs_git
def test_a_mistake_in_a_revision_names_the_revision(game, run):
    game.edit("count = 2", "count = -2")
    commit(game.folder)
    game.edit("count = -2", "count = 2")
    assert "deck.toml:13" in run("diff", "git:HEAD", "game", status=1).stderr.partition("git:HEAD")[2]


def test_the_loop_on_a_spreadsheet(run, write, tmp_path):
    write("cards.csv", "name,count,text\nRat,3,Squeak once.\nCat,1,Purr.\nOwl,1,Hoot.\n")
    run("build", "cards.csv", "--mark", "one", "--stamp", "v1")
    full = (tmp_path / "output/cards/cards-cards.pdf").read_bytes()
    assert (
        "Nothing has changed"
        in run("build", "cards.csv", "--changed-since", "mark:one", "--stamp", "v2").stdout
    )
    write("cards.csv", "name,count,text\nOwl,1,Hoot.\nCat,2,Purr.\nRat,3,Squeak twice.\n")
    assert "3 x Rat" in run("build", "cards.csv", "--changed-since", "mark:one").stdout
    with pdfplumber.open(tmp_path / "output/cards/cards-changes.pdf") as pdf:
        text = pdf.pages[0].extract_text()
    assert [text.count(word) for word in ("twice", "Purr", "Hoot")] == [3, 1, 0]
    assert (tmp_path / "output/cards/cards-cards.pdf").read_bytes() == full


@pytest.mark.parametrize(
    ("old", "new"),
    [("corner_radius = 1", "corner_radius = 4"), ('"hexagon"', '"round"'), ("page=1", "page=2")],
)
def test_another_cut_or_page_of_a_pdf_is_reprinted(game, old, new):
    pages = [Image.new("RGB", (600, 700), color) for color in ("red", "blue")]
    pages[0].save(game.folder / "art.pdf", save_all=True, append_images=pages[1:])
    shaped = (
        'size = "52x60mm"\nprintkit.shape = "hexagon"\nprintkit.corner_radius = 1\nback = "art.pdf#page=1"'
    )
    game.edit('name = "Map"', f'name = "Map"\n{shaped}')
    game.mark()
    game.edit(old, new)
    assert plan(game) == ({"Map": 1}, {"Map": 1})
