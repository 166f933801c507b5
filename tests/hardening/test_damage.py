"""Damaged files, odd names and odd consoles get a message, and all of them in one run."""

import json
import os
import random
import sys

import pytest
from PIL import features

from printkit import PrintkitError, build_deck, export_deck
from printkit.base.bundled.resources import ASSETS

FONT = min((ASSETS / "fonts").glob("Lilita*.ttf")).read_bytes()
NAMES = ["a/b", "..", "CON", "nul.txt", "Été à l'œuf", 'a\\b:c*?"', "A", "a", "x " * 90, "\x1b[2J", "-rf"]


def _unfinished(data):
    return data[: len(data) // 2].ljust(len(data), b"\0")


def test_an_unfinished_download_is_not_printed(deck, write, errors, picture):
    write("game/a.jpg", _unfinished(picture("jpeg")))
    write("game/a.ttf", _unfinished(FONT))
    found = errors(deck('image = "a.jpg"\n[fonts]\ntitle = "a.ttf"'))
    assert sorted(error.code for error in found) == ["bad-font", "bad-image"]


def test_zeros_after_a_whole_file_do_no_harm(deck, write, picture, tmp_path):
    write("game/a.jpg", picture("jpeg") + bytes(500))
    write("game/a.ttf", FONT + bytes(500))
    assert not build_deck(deck('image = "a.jpg"\n[fonts]\ntitle = "a.ttf"'), out=tmp_path).findings


def test_a_font_with_a_scrambled_table_name(deck, write, errors):
    write("game/a.ttf", FONT[:12] + b"\xff" + FONT[13:])
    assert [error.code for error in errors(deck('[fonts]\ntitle = "a.ttf"'))] == ["bad-font"]


@pytest.mark.filterwarnings("ignore:::PIL")
@pytest.mark.parametrize("kind", ["png", "jpeg", "webp", "tiff", "avif"])
def test_a_scrambled_picture_is_printed_or_refused(deck, write, picture, tmp_path, kind):
    if kind == "avif" and not features.check("avif"):
        pytest.skip("this Pillow has no AVIF")
    chance, sound, codes = random.Random(kind), picture(kind), set()
    for _ in range(12):
        data = bytearray(sound)
        for _ in range(6):
            data[chance.randrange(12, 350)] = chance.randrange(256)
        write(f"game/a.{kind}", data)
        try:
            build_deck(deck(f'image = "a.{kind}"'), out=tmp_path)
        except PrintkitError as error:
            codes |= {finding.code for finding in error.findings if finding.severity == "error"}
    assert codes - {"limit"} == {"bad-image"}


def test_odd_exif_leaks_no_python_warning(deck, write, run, picture):
    write("game/a.jpg", picture("jpeg", exif=b"Exif\0\0II*\0\x08\0\0\0\x05\0\x12\x01\x03\0"))
    assert run("build", deck('image = "a.jpg"')).stderr == ""


def test_build_tells_the_mistakes_of_every_stage_at_once(deck, write, errors, picture):
    write("game/rules.md", "See [[Nobody]].\n")
    write("game/bad.j2", "<card><txt/></card>")
    write("game/a.png", picture("png")[:500])
    write("game/a.ttf", FONT[:5000])
    cards = {
        "syntax": "cost = two",
        "bad-size": 'size = "huge"',
        "template-error": 'template = "bad.j2"',
        "missing-template": 'template = "nope"',
        "text-overflow": f'text = "{"word " * 5000}"',
        "outside-root": 'image = "../a.png"',
        "bad-image": 'image = "a.png"',
    }
    body = "".join(f'[[card]]\nname = "{code}"\n{keys}\n' for code, keys in cards.items())
    found = errors(deck(f'{body}[fonts]\ntitle = "a.ttf"', 'rules = "rules.md"\nsise = 3'))
    assert sorted(error.code for error in found) == sorted(
        [*cards, "unknown-key", "bad-font", "broken-reference"]
    )
    assert all(error.position.line for error in found)


@pytest.fixture
def odd_deck(write):
    quoted = [json.dumps(name) for name in NAMES]
    cards = "".join(f"[[card]]\nname = {name}\ntype = {name}\npile = {name}\n" for name in quoted)
    return write("mon jeu é/deck.toml", f'[deck]\nname = "../Dé ck"\n{cards}')


@pytest.mark.parametrize("target", ["png", "lackey", "tts", "mush", "wiki", "csv"])
def test_odd_names_make_files_that_any_system_can_hold(odd_deck, tmp_path, target):
    export_deck(odd_deck, to=target, out=tmp_path / "out")
    files = [path for path in tmp_path.rglob("*") if path.is_file() and path != odd_deck]
    assert files and len({str(path).casefold() for path in files}) == len(files)
    for path in files:
        for part in path.relative_to(tmp_path / "out" / "mon jeu é" / target).parts:
            assert part.isprintable() and not set(part) & set('<>:"\\|?*') and part == part.rstrip(". ")
            assert part.partition(".")[0].upper() not in ("CON", "NUL")


@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_a_console_that_is_not_utf8(deck, run, encoding):
    path, console = deck('text = "[[Œuf\\u001b ☃]]"'), {"PYTHONIOENCODING": encoding}
    told = run("build", path, env=console, status=1).stderr
    assert "\\u2603" in told and "\x1b" not in told
    (finding,) = json.loads(run("check", path, "--format", "json", env=console, status=1).stdout)[:1]
    assert "☃" in finding["message"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_file_name_that_is_not_text(write, run):
    path = write(os.fsdecode(b"caf\xe9.csv"), "name\nRat\n")
    run("build", path)
    assert "error[bad-encoding]" in run("import", path, status=1).stderr
