"""Exporting into a folder that is already there, and the command itself."""

import hashlib
import json
import zipfile

import pytest

from printkit.base.findings import PrintkitError
from printkit.outputs.exports.folder import RECORD
from printkit.outputs.exports.run import export_deck
from printkit.outputs.exports.targets import TARGETS
from tests.exports.decks import HARBOUR, codes

WITHOUT_TIDE = HARBOUR.replace("count = 2\ntext", "count = 0\ntext")
SMALL = {"to": "png", "dpi": 20}


def snapshot(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("target", TARGETS)
def test_a_second_export_is_as_a_fresh_one_but_for_the_users_files(harbour, out, tmp_path, target):
    options = {"to": target} | ({"base_url": "https://example.org"} if target == "tts" else {})
    first = export_deck(harbour, out=out, zipped=True, **options)
    mine = first.files[0].with_name("mine" + first.files[0].suffix)
    mine.write_bytes(b"mine")
    harbour.write_text(WITHOUT_TIDE)
    export_deck(harbour, out=out, **options)
    assert mine.read_bytes() == b"mine"
    mine.unlink()
    export_deck(harbour, out=tmp_path / "fresh", **options)
    assert snapshot(out) == snapshot(tmp_path / "fresh")


def test_an_edited_file_is_the_users(harbour, out):
    face = export_deck(harbour, out=out, **SMALL).folder / "faces/high-tide.png"
    face.write_bytes(b"retouched")
    before = snapshot(out)
    with pytest.raises(PrintkitError) as error:
        export_deck(harbour, out=out, to="png", dpi=21)
    assert "would-overwrite" in codes(error.value) and snapshot(out) == before
    export_deck(harbour, out=out, force=True, **SMALL)
    assert face.read_bytes().startswith(b"\x89PNG")

    face.write_bytes(b"retouched")
    harbour.write_text(WITHOUT_TIDE)
    assert "stale-file" in codes(export_deck(harbour, out=out, **SMALL))
    assert face.read_bytes() == b"retouched"


def test_an_interrupted_export_leaves_the_earlier_one(harbour, out):
    def interrupt(what, done, total):
        if (what, done) == ("Drawing", 3):
            raise KeyboardInterrupt

    export_deck(harbour, out=out, **SMALL)
    before = snapshot(out)
    with pytest.raises(KeyboardInterrupt):
        export_deck(harbour, out=out, to="png", dpi=21, progress=interrupt)
    assert snapshot(out) == before


def test_a_record_cannot_claim_a_file_outside_the_folder(harbour, out, write):
    digest = hashlib.sha256(harbour.read_bytes()).hexdigest()
    write(
        f"output/harbour/csv/{RECORD}",
        json.dumps({"../../../harbour/deck.toml": digest, str(harbour): digest}),
    )
    export_deck(harbour, to="csv", out=out)
    assert harbour.exists()


def test_the_zip_holds_the_export_and_is_the_same_each_time(harbour, out, tmp_path):
    result = export_deck(harbour, to="lackey", dpi=20, out=out, zipped=True)
    with zipfile.ZipFile(result.archive) as archive:
        packed = {result.folder / name: archive.read(name) for name in archive.namelist()}
    assert packed == {path: path.read_bytes() for path in result.files[:-1]}
    again = export_deck(harbour, to="lackey", dpi=20, out=tmp_path / "other", zipped=True)
    assert again.archive.read_bytes() == result.archive.read_bytes()


def test_the_command_ends_by_saying_how_to_load_the_files(harbour, run, out):
    done = run("export", "harbour", "--to", "mush", "--zip")
    assert done.stdout == ""
    assert "paste the whole of harbour-mush.txt" in done.stderr.splitlines()[-2]
    assert (out / "harbour/mush/harbour-mush.zip").is_file()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--to lacky", "Did you mean 'lackey'?"),
        ("--to csv --dpi 100", "It is for lackey, vtt, png and pdfx."),
        ("--to png --dpi 0", "from 10 to 2400"),
        ("--to png --preset game-crafter --bleed 1", "its own bleed"),
        ("--to tts --base-url example.org", "not the web address"),
    ],
)
def test_a_wrong_call(harbour, run, out, arguments, words):
    assert words in run("export", "harbour", *arguments.split(), status=2).stderr
    assert not out.exists()
