import re

import pytest
from PIL import Image

from printkit import diff_decks, import_list, load_deck, new_deck


@pytest.mark.parametrize(
    "lines",
    [
        ["Sing a song, loudly", "Swap seats, then drink", "Tell a joke, or drink", "Dance, badly"],
        ["Stand up; then sit", "Wave; then bow"],
        ["Rome, Paris, Oslo", "Red, Blue", "Tea, Milk", "Sun, Moon"],
    ],
)
def test_phrases_are_not_split_at_their_punctuation(read, lines):
    cards = read("\n".join(lines), "cards.txt").cards
    assert [card["name"] or card["text"] for card in cards] == lines


@pytest.mark.parametrize("text", ["Rat, 3\nCat, 2\n", "Rat,small\nOwl,wise\n", "Rat, Beast\nOwl, Bird\n"])
def test_a_split_without_a_header_is_owned_up_to(read, text):
    reading = read(text, "cards.txt")
    assert reading.cards[0]["name"] == "Rat"
    assert "split at their commas" in reading.warnings[0].message
    assert "put the line Text above" in reading.warnings[0].hint


@pytest.mark.parametrize(
    "date", ["01. Feb", "1. Mrz", "Jan-02", "01-févr", "01.02.2026", "1/2/2026", "2026-02-01"]
)
def test_a_date_among_numbers(read, date):
    [warning] = read(f"Name;Points\nA;1,5\nB;2\nC;{date}\n").warnings
    assert (warning.code, warning.position.line) == ("doubtful-cell", 4)
    assert read(f"Name;Day\nA;{date}\nB;{date}\nC;never\n").warnings == []


@pytest.mark.parametrize(
    ("twice", "words"),
    [
        ("--sheet A --sheet B", "[[source]]"),
        ("--parts cards --parts rules", "cards,rules"),
        ("--map name=A --map name=B", "two columns"),
    ],
)
def test_an_option_given_twice_is_refused(run, workbook, twice, words):
    path = workbook(A=[["Name"], ["Rat"]], B=[["Name"], ["Cat"]])
    assert words in run("build", path, *twice.split(), status=2).stderr


@pytest.mark.parametrize(
    "text",
    ["Who is it,Count\nRat,1\nCat,2\n", "Rat,2\nCat,3\n", "Name,Text\nRat,**Run**\n", b"Name\nM\xfchle\n"],
)
def test_hints_for_a_source_name_its_keys(write, text):
    write("cards.csv", text)
    deck = '[deck]\nname = "G"\n[[source]]\nfile = "cards.csv"\n'
    [hint] = [finding.hint for finding in load_deck(write("deck.toml", deck)).findings if finding.hint]
    assert "--" not in hint
    key = re.search(r'map = \{.*?\}|markup = true|encoding = "\w+"', hint)[0]
    assert not [finding for finding in load_deck(write("deck.toml", deck + key)).findings if finding.hint]


def test_an_import_is_no_change_however_pictures_were_named(write, tmp_path):
    path = write(
        "old/c.csv", "Name,Image\nA,bilder\\a.png\nB,b.png\nC,C:\\Jo\\Bilder\\c.png\nD,x\\gone.png\n"
    )
    (path.parent / "bilder").mkdir()
    for name in "abc":
        Image.new("RGB", (600, 600), "teal").save(path.parent / f"bilder/{name}.png")
    result = import_list(path, out=tmp_path / "new")
    assert (len(result.copied), diff_decks(path, result.deck_file).changed) == (3, ())


def test_new_imports_a_folder_of_pictures(tmp_path):
    (tmp_path / "scans").mkdir()
    Image.new("RGB", (750, 1050), "teal").save(tmp_path / "scans/Coin x4.png")
    made = new_deck(tmp_path / "game", start_from=tmp_path / "scans")
    assert [(card.name, card.count) for card in load_deck(made.path).cards] == [("Coin", 4)]
    assert diff_decks(tmp_path / "scans", made.path).changed == ()


def test_new_imports_a_wiki_page_with_its_rules(write, tmp_path):
    page = write(
        "game.wiki",
        "==Special rules==\nDraw two cards.\n==Cards==\n{{card|title=Rat|type=Thing|text=Run.}}\n",
    )
    deck = load_deck(new_deck(tmp_path / "game", start_from=page).path)
    assert ([card.name for card in deck.cards], "Draw two cards." in deck.rules.text) == (["Rat"], True)
