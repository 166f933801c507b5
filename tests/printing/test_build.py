import os
from collections import Counter

import pdfplumber
import pytest
from PIL import Image
from pypdf import PdfReader, PdfWriter

from printkit.base.findings import PrintkitError
from printkit.jobs.printing.build import build_deck
from tests.sheets.paper import MM, read_sides, write_deck

CARDS = ['type = "Rat"\ncount = 2', 'type = "Rat"', 'type = "Cat"', "count = 0"]


@pytest.fixture
def deck(tmp_path, write):
    write("trial/rules.md", "# Setup\n\nShuffle.\n\n## Deal\n\nFive each.\n\n# Play\n\nTake turns.\n")
    return write_deck(tmp_path / "trial", CARDS, pieces=['size = "20x20mm"'], extra='rules = "rules.md"')


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "output" / "trial"


def names(folder):
    return sorted(path.name.removeprefix("trial-").removesuffix(".pdf") for path in folder.iterdir())


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def labels(path):
    return Counter(face.label for side in read_sides(path) for face in side.faces)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_the_command_writes_every_part_and_the_same_bytes_twice(deck, folder, run):
    assert "4 cards on 1 A4 sheet, fronts only" in run("build", "trial").stdout
    first = contents(folder)
    assert names(folder) == ["booklet", "cards", "pieces", "rules"]
    assert labels(folder / "trial-cards.pdf") == {"F0": 2, "F1": 1, "F2": 1}
    assert PdfReader(folder / "trial-cards.pdf").viewer_preferences["/PrintScaling"] == "/None"
    run("build", "trial")
    assert contents(folder) == first


def test_parts(deck, folder):
    build_deck(deck, out=folder.parent, parts="pieces, rules")
    assert names(folder) == ["booklet", "pieces", "rules"]


def test_only_adds_up_and_leaves_the_full_file_alone(deck, folder, run):
    build_deck(deck, out=folder.parent)
    before = contents(folder)
    run("build", "trial", "--only", "type=Rat", "--only", "0", "--only", "p0")
    assert labels(folder / "trial-selection.pdf") == {"F0": 2, "F1": 1, "Fp0": 1}
    assert before.items() < contents(folder).items()


@pytest.mark.parametrize("only", ["Nobody", "type=Dog", "3"])
def test_a_filter_that_picks_nothing_to_print_is_an_error(deck, folder, only):
    with pytest.raises(PrintkitError):
        build_deck(deck, out=folder.parent, only=["0", only])
    assert not folder.exists()


def test_a_mark_and_what_changed_since(deck, folder, run):
    run("build", "trial", "--mark", "one", "--stamp", "v1")
    assert (
        "Nothing has changed" in run("build", "trial", "--changed-since", "mark:one", "--stamp", "v2").stdout
    )
    edit(deck, "count = 2", "count = 5")
    edit(deck, 'type = "Cat"', 'type = "Cat"\nfront_fill = "red"')
    assert "1 x 2" in run("build", "trial", "--changed-since", "mark:one", "--mark", "two").stdout
    assert labels(folder / "trial-changes.pdf") == {"F0": 3, "F2": 1}
    assert "trial-changes.pdf was left" in run("build", "trial", "--changed-since", "mark:two").stderr
    assert "changes" in names(folder)


def test_the_stamp_is_on_every_card_and_is_no_finding(deck, folder):
    result = build_deck(deck, out=folder.parent, parts="cards", stamp="v7")
    assert PdfReader(result.files[0].path).pages[0].extract_text().count("v7") == 4
    assert not result.findings


def test_dpi_lowers_the_images(tmp_path, write):
    Image.effect_noise((1500, 2100), 40).save(write("trial/art.jpg", b""))
    write("trial/art.j2", '<card><image src="art.jpg"/></card>')
    deck = write_deck(tmp_path / "trial", ['template = "art.j2"'])
    for dpi, width in ((300, 750), (100, 250)):
        (image,) = PdfReader(build_deck(deck, out=tmp_path, dpi=dpi).files[0].path).pages[0].images
        assert image.image.width == pytest.approx(width, abs=1)


def test_an_error_in_one_part_changes_no_file(deck, folder, write):
    build_deck(deck, out=folder.parent)
    before = contents(folder)
    edit(deck, "count = 2", "count = 7")
    write("trial/rules.md", "# Setup\n\nPlay [[No such card]].\n")
    with pytest.raises(PrintkitError):
        build_deck(deck, out=folder.parent, mark="one")
    assert contents(folder) == before
    assert not [path for path in deck.parent.rglob("*") if "one" in path.name]


@pytest.mark.parametrize("incremental", [False, True])
def test_a_pdf_that_the_user_saved_is_neither_replaced_nor_removed(deck, folder, incremental):
    path = build_deck(deck, out=folder.parent, parts="cards").files[0].path
    writer = PdfWriter(path, incremental=True) if incremental else PdfWriter()
    writer.add_blank_page(100, 100)
    writer.write(path)
    before = path.read_bytes()
    with pytest.raises(PrintkitError, match="exists already"):
        build_deck(deck, out=folder.parent)
    assert names(folder) == ["cards"]
    build_deck(deck, out=folder.parent, layout="duplex", split=True)
    assert path.read_bytes() == before
    build_deck(deck, out=folder.parent, force=True)
    assert path.read_bytes() != before


def test_files_that_a_build_supersedes_are_removed(deck, folder):
    build_deck(deck, out=folder.parent, layout="duplex", split=True)
    assert names(folder) == [
        "booklet-backs",
        "booklet-fronts",
        "cards-backs",
        "cards-fronts",
        "pieces",
        "rules",
    ]
    write_deck(deck.parent, CARDS)
    (deck.parent / "rules.md").unlink()
    build_deck(deck, out=folder.parent)
    assert names(folder) == ["cards"]


def test_files_left_alone_are_named_once_the_deck_is_newer(deck, folder):
    pieces = build_deck(deck, out=folder.parent, parts="pieces").files[0].path
    assert not build_deck(deck, out=folder.parent, parts="cards").findings
    os.utime(pieces, (0, 0))
    (finding,) = build_deck(deck, out=folder.parent, parts="cards").findings
    assert finding.message.startswith("trial-pieces.pdf was not rebuilt")


def test_mistakes_of_every_stage_come_in_one_run(tmp_path, write):
    write("trial/broken.j2", "<card>{{ card.nmae }}</card>")
    cards = ['count = 1.5\ntext = "[[Nobody]]"', 'size = "400x400mm"', 'template = "broken.j2"']
    with pytest.raises(PrintkitError) as raised:
        build_deck(write_deck(tmp_path / "trial", cards, extra='desinger = "x"'), out=tmp_path / "out")
    errors = [finding.message for finding in raised.value.findings if finding.severity == "error"]
    assert len(errors) == 5
    for words in ("desinger", "1.5", "Nobody", "400 x 400", "nmae"):
        assert any(words in message for message in errors)


def test_a_broken_deck_does_not_stop_the_next(deck, folder, write, run):
    write("broken.toml", "[deck\n")
    assert "broken.toml" in run("build", "broken.toml", "trial", "--parts", "cards", status=1).stderr
    assert names(folder) == ["cards"]


@pytest.mark.parametrize(
    "options",
    [
        {"paper": "a44"},
        {"paper": "10x10mm"},
        {"layout": "duplx"},
        {"flip": "top"},
        {"marks": "dots"},
        {"parts": "cards,tin"},
        {"parts": []},
        {"parts": "rules", "only": "0"},
        {"back_offset": "1,5,2"},
        {"back_offset": (float("nan"), 0)},
        {"back_offset": "100,0"},
        {"bleed": -1},
        {"gap": "wide"},
        {"dpi": 0},
        {"mark": "one", "only": "0"},
    ],
)
def test_a_bad_option_is_refused(deck, folder, options):
    with pytest.raises(PrintkitError) as raised:
        build_deck(deck, out=folder.parent, **options)
    assert [finding.code for finding in raised.value.findings] == ["bad-option"]


def test_a_bad_option_is_a_wrong_call(deck, run):
    assert "Did you mean 'duplex'?" in run("build", "trial", "--layout", "duplx", status=2).stderr


@pytest.mark.parametrize("options", [{"split": True}, {"back_offset": "1,1"}])
def test_an_option_that_does_nothing_is_a_warning(deck, folder, options):
    result = build_deck(deck, out=folder.parent, parts="cards", **options)
    assert [finding.code for finding in result.findings] == ["idle-option"]


def letters_of(path, page):
    """Each letter's place in millimetres, and whether it stands upright."""
    with pdfplumber.open(path) as pdf:
        return [(c["x0"] / MM, c["top"] / MM, c["matrix"][0] > 0) for c in pdf.pages[page].chars]


@pytest.mark.parametrize(("flip", "backs_are_upright"), [("long", False), ("short", True)])
def test_the_booklet_obeys_the_flip_edge_and_the_offset(deck, folder, flip, backs_are_upright):
    path = build_deck(deck, out=folder.parent, parts="rules", flip=flip).files[1].path
    assert PdfReader(path).viewer_preferences["/Duplex"] == f"/DuplexFlip{flip.title()}Edge"
    front, back = letters_of(path, 0), letters_of(path, 1)
    assert back[0][2] == backs_are_upright
    build_deck(deck, out=folder.parent, parts="rules", flip=flip, back_offset="2,-1")
    assert letters_of(path, 0) == front
    assert letters_of(path, 1)[0][:2] == pytest.approx((back[0][0] + 2, back[0][1] - 1), abs=0.01)
