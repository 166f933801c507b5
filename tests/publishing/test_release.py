"""`release`, judged by unpacking its zip."""

import io
import zipfile

import pypdfium2
import pytest
from PIL import Image, ImageStat

from printkit import PrintkitError, release_deck

DECK = """
[deck]
name = "Harbour Rats"
players = "2-5"
age = 8
playing_time = "25"
rules = "rules.md"
components = ["a die"]
[[card]]
name = "Stowaway"
count = 10
text = "Pay {icon:coin}."
image = "icon:rat"
[[piece]]
name = "Cheese"
size = "20x20mm"
count = 4
"""


@pytest.fixture
def rats(write):
    def with_extra(extra=""):
        write("rats/rules.md", "# Harbour Rats\n\nPlay a [[Stowaway]], roll a die, and take a Cheese.")
        return write("rats/deck.toml", DECK + extra)

    return with_extra


def unpacked(result):
    with zipfile.ZipFile(result.path) as archive:
        return {name.removeprefix("rats/"): archive.read(name) for name in archive.namelist()}


def words(pdf):
    return " ".join(
        " ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)
    )


def test_a_release_holds_all_that_a_player_needs(rats, tmp_path):
    result = release_deck(rats(), out=tmp_path / "out")
    files = unpacked(result)
    assert list((tmp_path / "out").iterdir()) == [result.path]
    folders = {"A4": 595, "A4-low-ink": 595, "Letter": 612, "Letter-low-ink": 612}
    parts = ("cards", "cards-with-backs", "pieces", "booklet", "box")
    sheets = {f"{folder}/rats-{folder.lower()}-{part}.pdf" for folder in folders for part in parts}
    assert set(files) == sheets | {"START-HERE.pdf", "rats-rules.pdf", "cover.png", "credits.txt"}
    ink = {}
    for folder, width in folders.items():
        cards = files[f"{folder}/rats-{folder.lower()}-cards.pdf"]
        page = pypdfium2.PdfDocument(cards)[0]
        assert (round(page.get_width()), words(cards).count("Stowaway")) == (width, 10)
        ink[folder] = 255 - ImageStat.Stat(page.render(scale=0.5).to_pil().convert("L")).mean[0]
    assert ink["A4-low-ink"] < ink["A4"] / 2 and ink["Letter-low-ink"] < ink["Letter"] / 2
    assert Image.open(io.BytesIO(files["cover.png"])).size == (1260, 1000)

    assert len(pypdfium2.PdfDocument(files["START-HERE.pdf"])) == 1
    said = (*folders, *(f"{part}.pdf" for part in parts), "Players: 2-5", "8+", "25 min", "10 cards", "a die")
    assert [each for each in said if each not in words(files["START-HERE.pdf"])] == []
    credits = files["credits.txt"].decode()
    assert "recoloured: rat." in credits and "Alegreya" in credits and "Lilita" not in credits


def test_the_same_deck_gives_the_same_bytes(rats, tmp_path, run):
    deck = rats('[release]\npapers = "a4"')
    for seed in "12":
        run("release", deck, "--out", tmp_path / seed, env={"PYTHONHASHSEED": seed})
    first, second = (path.read_bytes() for path in tmp_path.glob("*/*.zip"))
    assert first == second


def test_the_deck_chooses_what_goes_in(rats, tmp_path, write):
    write("rats/LICENCE.txt", "Free")
    extra = 'parts = ["cards", "backs"]\npapers = ["a3"]\nlow_ink = false\nbacks = "separate"'
    extra += '\nfiles = "LICENCE.txt"'
    files = unpacked(release_deck(rats(f"[release]\n{extra}"), out=tmp_path))
    assert list(files)[:2] == ["A3/rats-a3-cards.pdf", "A3/rats-a3-backs.pdf"]
    assert list(files)[2:] == ["START-HERE.pdf", "credits.txt", "extras/LICENCE.txt"]
    assert files["extras/LICENCE.txt"] == b"Free"


@pytest.mark.parametrize(
    ("extra", "code"),
    [
        ('[[require]]\ncount = 3\nmessage = "Three in all."', "requirement"),
        ('[release]\nfiles = "gone.txt"', "missing-file"),
        ('[release]\nparts = ["cover"]', "nothing-to-print"),
    ],
)
def test_an_error_stops_it(rats, tmp_path, extra, code):
    with pytest.raises(PrintkitError) as raised:
        release_deck(rats(extra), out=tmp_path / "out")
    assert [finding.code for finding in raised.value.findings if finding.severity == "error"] == [code]
    assert not (tmp_path / "out").exists()


def test_a_box_that_is_too_large_is_left_out(rats, tmp_path):
    result = release_deck(rats('[release]\nparts = ["cards", "box"]\n[box]\nstack = 300'), out=tmp_path)
    assert {finding.code for finding in result.findings} == {"box-left-out"}
    assert not [name for name in result.names if "box" in name]


def test_a_zip_that_the_user_changed_is_kept(rats, tmp_path):
    deck = rats('[release]\nparts = "cards"\npapers = "a4"')
    release_deck(deck, out=tmp_path)
    with zipfile.ZipFile(release_deck(deck, out=tmp_path).path, "a") as archive:
        archive.writestr("mine.txt", "Mine")
    with pytest.raises(PrintkitError):
        release_deck(deck, out=tmp_path)
    assert "mine.txt" not in unpacked(release_deck(deck, out=tmp_path, force=True))


@pytest.mark.parametrize(
    ("choice", "tags"), [("", ["de", "fr"]), ('languages = ["fr"]', ["fr"]), ("languages = []", [])]
)
def test_it_holds_every_language(rats, tmp_path, write, choice, tags):
    names = {"de": "Schwarzfahrer", "fr": "Clandestin"}
    for tag, name in names.items():
        write(f"rats/translations/{tag}.po", f'msgctxt "name"\nmsgid "Stowaway"\nmsgstr "{name}"\n')
    files = unpacked(release_deck(rats(f'[release]\npapers = "a4"\nlow_ink = false\n{choice}'), out=tmp_path))
    translated = [f"{tag}/A4/rats-{tag}-a4-cards.pdf" for tag in tags]
    assert [name for name in files if name.endswith("cards.pdf")] == ["A4/rats-a4-cards.pdf", *translated]
    for tag, name in zip(tags, translated, strict=True):
        assert names[tag] in words(files[name]) and f"{tag}/rats-{tag}-rules.pdf" in files
    assert ("French" in words(files["START-HERE.pdf"])) == bool(tags)


def test_a_translation_that_is_hardly_begun_gets_one_warning(rats, tmp_path, write):
    write("rats/translations/fr.po", 'msgctxt "name"\nmsgid "Stowaway"\nmsgstr "Clandestin"\n')
    cards = "".join(f'[[card]]\nname = "Crate {letter}"\n' for letter in "ABCDEFGH")
    result = release_deck(rats(f'{cards}[release]\npapers = "a4"\nlow_ink = false'), out=tmp_path)
    (finding,) = [finding for finding in result.findings if finding.code == "untranslated"]
    assert finding.position.file.name == "fr.po" and "--language fr" in finding.hint
