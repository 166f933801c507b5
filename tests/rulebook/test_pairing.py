"""--rules pairs a rulebook with a card list."""

import pytest
from PIL import Image
from pypdf import PdfReader

from printkit import PrintkitError, ReadOptions, build_deck, check_deck, load_deck


@pytest.fixture
def cards(tmp_path):
    (tmp_path / "list").mkdir()
    (tmp_path / "book").mkdir()
    path = tmp_path / "list" / "cards.csv"
    path.write_text("name,count,text\nHeron,2,Wade.\nPike,1,Bite.\n")
    return path


def test_a_rulebook_in_another_folder_prints_with_its_pictures(cards, tmp_path):
    Image.new("RGB", (600, 400), "teal").save(tmp_path / "book" / "pond.png")
    rules = tmp_path / "book" / "RULES.md"
    rules.write_text("# Pond\n\nDeal [[Heron]].\n\n![The pond](pond.png)\n")
    result = build_deck(cards, out=tmp_path / "out", options=ReadOptions(rules=rules))
    page = PdfReader(tmp_path / "out" / "cards" / "cards-rules.pdf").pages[1]
    assert "Deal Heron" in " ".join(page.extract_text().split())
    assert len(page.images) == 1
    assert [finding for finding in result.findings if finding.severity != "notice"] == []


def test_its_pictures_stay_inside_its_folder(cards, tmp_path):
    Image.new("RGB", (600, 400), "teal").save(tmp_path / "private.png")
    rules = tmp_path / "book" / "RULES.md"
    rules.write_text("![Mine](../private.png)\n")
    assert "outside-root" in {f.code for f in check_deck(cards, options=ReadOptions(rules=rules)).findings}


def test_check_points_into_the_paired_file(cards, tmp_path):
    rules = tmp_path / "book" / "RULES.md"
    rules.write_text("# Pond\n\nDeal [[Herron]].\n")
    findings = check_deck(cards, options=ReadOptions(rules=rules)).findings
    (broken,) = [finding for finding in findings if finding.code == "broken-reference"]
    assert (broken.position.file, broken.position.line) == (rules, 3)


def test_it_replaces_the_rulebook_of_a_deck_file(tmp_path):
    (tmp_path / "deck.toml").write_text('[deck]\nname = "A"\nrules = "old.md"\n[[card]]\nname = "Heron"\n')
    (tmp_path / "new.md").write_text("New rules.")
    deck = load_deck(tmp_path, ReadOptions(rules=str(tmp_path / "new.md")))
    assert (deck.rules.text, list(deck.findings)) == ("New rules.", [])


@pytest.mark.parametrize(
    ("name", "said"), [("gone.md", "there is no rulebook"), ("a.docx", "not a Markdown")]
)
def test_a_wrong_file_is_named(cards, tmp_path, name, said):
    (tmp_path / "a.docx").write_bytes(b"PK")
    with pytest.raises(PrintkitError, match=said):
        load_deck(cards, ReadOptions(rules=tmp_path / name))
