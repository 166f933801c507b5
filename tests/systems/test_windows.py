"""What differs on Windows. The tests that hold a file as another program would run only there."""

import contextlib
import re
import sys
import zipfile
from pathlib import PureWindowsPath

import pypdf
import pytest

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows' file sharing")
READ, WRITE, SHARE_READ, OPEN_EXISTING = 0x80000000, 0x40000000, 1, 3
AWKWARD = [
    "CON",
    "nul",
    "Aux.",
    "COM1",
    "lpt9.txt",
    "Rat",
    "RAT",
    'a<b>:c|d?*"e',
    "back\\slash",
    "W" * 300,
    "Ёж 猫",
]
TARGETS = ["lackey", "mush", "wiki", "tts", "vtt", "png", "pdfx", "cut", "csv"]


@contextlib.contextmanager
def held(path, access, sharing):
    import _winapi

    handle = _winapi.CreateFile(str(path), access, sharing, 0, OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


def words_in(pdf):
    return " ".join(page.extract_text() for page in pypdf.PdfReader(pdf).pages)


def assert_windows_takes(names):
    assert names and len({name.casefold() for name in names}) == len(names)
    for name in names:
        assert len(name) < 170, "leave room for the user's folder in Windows' 260 characters"
        for part in name.split("/"):
            assert not PureWindowsPath(part).is_reserved() and not re.search(r'[<>:"\\|?*]|[. ]$', part), name


@on_windows
def test_a_pdf_that_a_viewer_holds_is_named_and_nothing_changes(run, write, tmp_path):
    write("cards.csv", "name\nRat\n")
    run("build", "cards.csv", "--layout", "duplex", "--split")
    write("cards.csv", "name\nCat\n")
    before = {path: path.read_bytes() for path in (tmp_path / "output/cards").iterdir()}
    with held(pdf := max(before), READ, SHARE_READ):
        told = run("build", "cards.csv", "--layout", "duplex", "--split", status=1).stderr
    assert pdf.name in told and "Close any program" in told
    assert {path: path.read_bytes() for path in (tmp_path / "output/cards").iterdir()} == before


@on_windows
def test_a_list_that_excel_holds_is_read_and_not_written(run, write, tmp_path):
    path = write("cards.csv", "name,text\nRat,Hide.\nCat,Catch a Rat.\n")
    with held(path, READ | WRITE, SHARE_READ):
        run("build", "cards.csv")
        told = run("rename", "cards.csv", "Rat", "Vole", "--fix", status=1).stderr
    assert "Catch a Rat" in words_in(tmp_path / "output/cards/cards-cards.pdf")
    assert "Close any program" in told and b"Vole" not in path.read_bytes()


@on_windows
def test_a_list_that_is_locked_against_reading_names_the_cause(run, write):
    with held(write("cards.csv", "name\nRat\n"), READ | WRITE, 0):
        assert "Close any program" in run("build", "cards.csv", status=1).stderr


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_a_console_that_is_not_utf_8_stops_no_command(run, write, encoding):
    write("Ёж.csv", "name,text\nЁж,“Draw” a crad — ☃.\n")
    env = {"PYTHONIOENCODING": encoding, "PYTHONUTF8": "0"}
    assert "Ёж" in run("cards", "Ёж.csv", "--format", "json", env=env).stdout
    for command in ("build", "check", "terms", "odds"):
        run(command, "Ёж.csv", env=env)


@pytest.mark.parametrize("folder", ["_con_", "Mes jeux é"])
def test_every_written_name_is_one_that_windows_takes(run, write, tmp_path, folder):
    cards = "".join(f"[[card]]\nname = '{name}'\nsize = 'poker'\n" for name in AWKWARD)
    deck = write(f"{folder}/deck.toml", f"[deck]\nname = '{folder.strip('_')}'\n{cards}")
    out = tmp_path / "mon dossier à imprimer"
    run("build", deck, "--out", out)
    for target in TARGETS:
        run(
            "export",
            deck,
            "--to",
            target,
            "--out",
            out,
            *(["--dpi", "72"] if target in ("png", "pdfx") else []),
        )
    run("release", deck, "--out", out)
    assert_windows_takes([path.relative_to(out).as_posix() for path in out.rglob("*")])
    for archive in out.rglob("*.zip"):
        with zipfile.ZipFile(archive) as packed:
            assert_windows_takes(packed.namelist())


def test_a_path_typed_on_windows_finds_its_file_anywhere(run, write, tmp_path):
    write(
        "Art Été/Rat.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0H1V1Z"/></svg>',
    )
    write("cards.csv", "name,image\r\nRat,art été\\rat.SVG\r\n")
    assert "missing-art" not in run("build", "cards.csv").stderr
