"""Every request here goes to a server of the test's own, on this computer."""

import json
import random
from pathlib import Path

import pytest
from PIL import Image

import printkit
from printkit import PrintkitError, ReadOptions
from printkit.readers.links import download
from printkit.readers.links.sheet_link import parse_link
from tests.links.sheet_server import sheet_server

SHEETS = "https://docs.google.com/spreadsheets"


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with sheet_server() as server:
        yield server


def names(deck, **options):
    return [card.name for card in printkit.load_deck(deck, ReadOptions(**options)).cards]


@pytest.mark.parametrize(
    ("link", "address"),
    [
        (f"{SHEETS}/d/K1/edit?usp=sharing", "K1/export?format=xlsx"),
        (f"{SHEETS}/u/1/d/K1/edit?gid=1#gid=27&range=A1", "K1/export?format=csv&gid=27"),
        (f" {SHEETS[8:]}/d/K1\n", "K1/export?format=xlsx"),
        (Path(f"{SHEETS}/d/K1/htmlview?resourcekey=0-x"), "K1/export?format=xlsx&resourcekey=0-x"),
        (f"{SHEETS}/d/e/2PACX-1/pubhtml", "e/2PACX-1/pub?output=xlsx"),
        (
            f"{SHEETS}/d/e/2PACX-1/pub?gid=0&single=true&output=tsv",
            "e/2PACX-1/pub?output=csv&gid=0&single=true",
        ),
    ],
)
def test_the_address_is_made_from_the_key(link, address):
    assert parse_link(link).download_address == f"{SHEETS}/d/{address}"


def test_no_damaged_link_gives_another_hosts_address():
    chance, read = random.Random(3), 0
    for _ in range(3000):
        link = list(f"{SHEETS}/d/KEY/edit?gid=1#gid=1")
        for _ in range(chance.randrange(1, 3)):
            link.insert(chance.randrange(len(link)), chance.choice([*"@:/\\.#?[] é\0", "..", ".example"]))
        try:
            address = parse_link("".join(link)).download_address
        except PrintkitError:
            continue
        read += 1
        assert address.startswith(f"{SHEETS}/d/")
        assert ".." not in address
    assert read > 100


@pytest.mark.parametrize(
    ("location", "code"),
    [
        ("https://doc-0s-sheets.googleusercontent.com/export/x", None),
        ("https://accounts.google.com/v3/x", "private-sheet"),
        ("http://doc-0s-sheets.googleusercontent.com/export/x", "download-failed"),
        ("https://googleusercontent.com.example/x", "download-failed"),
    ],
)
def test_which_redirects_would_be_followed(location, code):
    link = parse_link(f"{SHEETS}/d/KEY")
    try:
        assert (download.next_address(link, link.download_address, location), code) == (location, None)
    except PrintkitError as error:
        assert error.findings[0].code == code


def test_a_link_stands_for_a_file(server, tmp_path):
    assert names(server.link) == names(f"{server.link}#gid=0") == ["Rat", "Cat"]
    assert names(f"{server.link}#gid=0", sheet="More") == ["Owl"]
    assert list(tmp_path.iterdir()) == []
    assert names(printkit.import_list(server.link).deck_file.resolve()) == ["Rat", "Cat"]


def test_pictures_and_marks_are_in_the_current_folder(server, tmp_path):
    Image.new("RGB", (600, 400), "red").save("rat.png")
    result = printkit.build_deck(server.link, mark="t")
    assert (result.files[0].path.name, result.mark) == ("Café Rats-cards.pdf", Path("Café Rats.marks.json"))
    assert b"/Image" in result.files[0].path.read_bytes()
    server.tabs["Cards"][1] = ("Cat", "Hiss.")
    server.requests.clear()
    assert [card.name for card in printkit.diff_decks("mark:t", server.link).changed] == ["Cat"]
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    "command", [["build"], ["check"], ["cards"], ["odds"], ["export", "--to", "csv"], ["import"]], ids=str
)
def test_commands_download_the_link_once(server, run, command):
    run(*command, f"{server.link}#gid=5", "--sheet", "More")
    assert server.requests == ["/spreadsheets/d/KEY_1-a/export?format=xlsx", "/signed-secret?format=xlsx"]


def test_a_deck_reads_its_copy_until_it_is_refreshed(server, run):
    run("new", "game", "--from", server.link)
    server.tabs["Cards"] = [("Rat", "Squeak twice."), ("Dog", "Bark.")]
    server.requests.clear()
    assert [card["name"] for card in json.loads(run("cards", "game", "--format", "json").stdout)] == [
        "Rat",
        "Cat",
    ]
    assert server.requests == []
    told = run("refresh", "game").stdout
    assert all(words in told for words in ("+ Dog", "- Cat", "[-once-]{+twice+}"))
    assert names("game") == ["Rat", "Dog"]
    assert printkit.refresh_deck("game").diff.changed == ()


@pytest.fixture
def deck(server, write):
    sources = "".join(f'[[source]]\nfile = "{server.link}"\nsheet = "{tab}"\n' for tab in server.tabs)
    return write("game/deck.toml", f'[deck]\nname = "G"\n{sources}')


def test_a_strangers_deck_makes_no_request(server, deck):
    with pytest.raises(PrintkitError, match="not been downloaded") as caught:
        printkit.build_deck(deck)
    assert (server.requests, caught.value.findings[0].position.line) == ([], 4)
    assert printkit.refresh_deck(deck).diff is None
    assert (names(deck), len(server.requests)) == (["Rat", "Cat", "Owl"], 2)


FAULTS = {
    "forbidden": (lambda h: h.answer(403), "private-sheet"),
    "sign-in": (lambda h: h.answer(302, Location="/ServiceLogin"), "private-sheet"),
    "web page": (lambda h: h.answer(200, b"<!DOCTYPE html><p>Sign in"), "private-sheet"),
    "deleted": (lambda h: h.answer(404), "no-sheet"),
    "busy": (lambda h: h.answer(429), "download-failed"),
    "circle": (lambda h: h.answer(302, Location="/signed"), "download-failed"),
    "short": (lambda h: h.answer(200, h.xlsx(), **{"Content-Length": 99_999}), "download-failed"),
    "short chunk": (
        lambda h: h.answer(200, b"ff\r\nPK", **{"Transfer-Encoding": "chunked"}),
        "download-failed",
    ),
    "half a workbook": (
        lambda h: h.answer(200, h.xlsx()[:900], **{"Content-Length": None}),
        "download-failed",
    ),
    "hung up": (lambda h: None, "download-failed"),
    "silent": (lambda h: h.rfile.read(1), "no-connection"),
    "huge": (lambda h: h.answer(200, **{"Content-Length": 10**9}), "limit"),
    "tab gone": (lambda h: (h.server.tabs.pop("More"), h.answer(200, h.xlsx())), "unknown-sheet"),
    "offline": (None, "no-connection"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_download_is_explained_and_the_old_copy_stays(server, deck, fault, monkeypatch):
    printkit.refresh_deck(deck)
    before = {path: path.read_bytes() for path in deck.parent.iterdir()}
    server.fault, code = FAULTS[fault]
    if fault == "silent":
        monkeypatch.setattr(download, "SECONDS_OF_SILENCE", 0.1)
    if fault == "offline":
        server.shutdown()
        server.socket.close()
    with pytest.raises(PrintkitError) as caught:
        printkit.refresh_deck(deck)
    error = caught.value.findings[0]
    assert (error.code, error.position.file) == (code, deck)
    assert "is kept" in error.hint
    assert "secret" not in f"{error.message}{error.hint}"
    assert {path: path.read_bytes() for path in deck.parent.iterdir()} == before
