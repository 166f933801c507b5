"""The designer's own columns, those of colours and icons, and formatting in cells."""

import json

import pdfplumber
import pytest

from printkit import ReadOptions, build_deck, diff_decks, export_deck, import_list, load_deck, new_deck
from printkit.base.findings import Problem
from printkit.deck.filters import parse_filter

LIST = (
    "Name,Text,Cost,Notes,Icon,Color,Status\n"
    "Gull,Steal a chip.,2,my secret worry,seagull,#1f6f8b,needs art\nCrab,Pinch.,1,,Crab,#7a4b2a,done\n"
)


@pytest.mark.parametrize(
    ("heading", "cells", "role"),
    [
        ("Status", "done|needs art", "working"),
        ("Status", "Poisoned|Stunned", None),
        ("Stage", "Early|Final", None),
        ("Version", "0.4|v2", "working"),
        ("Version", "Day|Night", None),
        ("Notes", "fine|retest", "working"),
        ("Notes", "C E G|F#", None),
        ("Kommentar", "zu stark|gut", "working"),
        ("To do", "art|wording", "working"),
        ("Tested", "TRUE|FALSE", "working"),
        ("Flying", "TRUE|FALSE", None),
        ("Last updated", "2025-03-01|2025-04-02", "working"),
        ("Source", "art/gull.psd|art/crab.psd", "working"),
        ("Source", "Sea|Shore", None),
        ("Est. value", "1.5|2", "working"),
        ("Value", "1.5|2", None),
        ("ID", "sea_gull|shore_crab", "working"),
        ("ID", "007|008", None),
        ("Colour", "Red|Blue", None),
        ("Colour", "1F6F8B|7A4B2A", "color"),
        ("Frame", "#1f6f8b|rgb(1,2,3)", "color"),
        ("Number", "#001|#002", None),
        ("Icon", "seagull|lorc/crab", "icon"),
        ("Icon", "Xyzzy|Plugh", None),
        ("Suit", "heart|crab", None),
    ],
)
def test_a_column_is_judged_by_its_heading_and_its_cells(read, heading, cells, role):
    first, second = cells.split("|")
    result = read(f"Name;Text;{heading}\nGull;Steal a chip.;{first}\nCrab;Pinch.;{second}\n")
    (key,) = result.cards[0]["fields"]
    assert result.list.data["fields"].get(key, {}).get("role") == role


def test_notes_that_are_the_only_text_print(write):
    assert not load_deck(write("a.csv", "Name,Notes\nGull,Steals a chip.\nCrab,Pinches.\n")).working_fields


@pytest.mark.parametrize("heading", ["Playtest feedback", "Dev description", "To do"])
def test_working_notes_never_become_the_text(read, heading):
    result = read(f"Name,{heading}\nGull,This one is far too strong.\nCrab,Nobody ever plays this one.\n")
    assert result.each("text") == [None, None]


def test_what_prints(write, tmp_path):
    path = write("shore.csv", LIST)
    for source in (path, import_list(path).deck_file):
        deck = load_deck(source)
        assert [deck.color_of(card) for card in deck.cards] == ["#1f6f8b", "#7a4b2a"]
        assert [deck.icon_art_of(card) for card in deck.cards] == ["icon:seagull", "icon:crab"]
        assert deck.cards[0].fields["notes"] == "my secret worry"
    build_deck(path, out=tmp_path / "out")
    with pdfplumber.open(tmp_path / "out" / "shore" / "shore-cards.pdf") as pdf:
        words = pdf.pages[0].extract_text()
    assert "Pinch." in words
    assert [word for word in ("secret", "needs", "seagull", "1f6f8b") if word in words] == []


def test_a_new_deck_keeps_the_colours_of_its_list(write, tmp_path):
    path = write("a.csv", "Name,Type,Color\nGull,Bird,#1f6f8b\n")
    new_deck(tmp_path / "game", start_from=path)
    deck = load_deck(tmp_path / "game")
    assert deck.color_of(deck.cards[0]) == "#1f6f8b"


@pytest.mark.parametrize("target", ["lackey", "wiki", "mush", "tts"])
def test_no_export_for_players_has_a_hidden_column(write, tmp_path, target):
    path = write("a.csv", "Name,Text,Creator,Corner,Set,Tier\nGull,Fly.,secret1,secret2,secret3,secret4\n")
    options = ReadOptions(hide=["Creator,Corner,Set,Tier"])
    folder = export_deck(path, to=target, out=tmp_path / "out", options=options).folder
    files = [file for file in folder.rglob("*") if file.is_file()]
    assert any(b"Gull" in file.read_bytes() for file in files)
    assert not any(b"secret" in file.read_bytes() for file in files)


def test_show_and_hide_overrule(write):
    path = write("a.csv", LIST)
    assert load_deck(path, ReadOptions(show=["notes,Color"], hide=["Cost"])).working_fields == {
        "cost",
        "icon",
        "status",
    }
    assert load_deck(path, ReadOptions(show=["all"])).working_fields == set()
    with pytest.raises(Problem) as caught:
        load_deck(path, ReadOptions(show=["Nots"]))
    assert caught.value.hint == "Did you mean 'Notes'?"


@pytest.mark.parametrize("show", [(), ("Notes",)])
def test_players_get_the_notes_only_if_asked(write, tmp_path, show):
    old, new = (
        write("old.csv", LIST),
        write("new.csv", LIST.replace("my secret", "a new secret").replace("a chip", "it")),
    )
    options = ReadOptions(show=show)
    assert ("secret" in json.dumps(diff_decks(old, new, options=options).as_json())) == bool(show)
    folder = export_deck(new, to="lackey", out=tmp_path / "out", options=options).folder
    assert any("secret" in file.read_text("utf-8") for file in folder.rglob("*.txt")) == bool(show)


def test_title_is_the_name_where_name_holds_labels(read):
    result = read("Name,Title\nSlot A,Rumour\nSlot B,Convoy\n")
    assert (result.each("name"), result.codes) == (["Rumour", "Convoy"], ["ambiguous-column"])
    assert read("Name,Title\nMara,The Pilot\nOdo,The Cook\n").each("name") == ["Mara", "Odo"]


@pytest.mark.parametrize("end", [",", ";", ",,", ""])
def test_one_quoted_column(read, end):
    result = read("".join(f'"{line}"{end}\n' for line in ("text", "and then, rain", "but first, tea")))
    assert result.each("text") == ["and then, rain", "but first, tea"]


def test_other_tools_marks_are_named_and_then_read(write):
    path = write(
        "a.csv",
        "Name,Text\nA,<b>Hit:</b> 2.<br>Rest.<hr>Go%n<red>on</red> [B] <Fire>\nB,<i>So</i> **loud**\n",
    )
    (warning,) = [f for f in load_deck(path).findings if f.severity == "warning"]
    assert all(mark in warning.message for mark in ("<b>", "<br>", "<hr>", "%n", "<red>", "**"))
    assert "--markup" in warning.hint
    first, second = (card.text for card in load_deck(path, ReadOptions(markup=True)).cards)
    assert (first, first.spans[0][:2]) == ("Hit: 2.\nRest.\n---\nGo\non [B] <Fire>", ("Hit:", True))
    assert [span[:3] for span in second.spans if span.text.strip()] == [
        ("So", False, True),
        ("loud", True, False),
    ]


@pytest.mark.parametrize(
    ("costs", "test", "names"),
    [
        ("1,5|1|0,5", "cost>1", "A"),
        ("1,5|1|2", "cost<=1,5", "AB"),
        ("1,5|1|2", "cost=1.5", "A"),
        ("1,250|0,5|3", "cost>2", "C"),
        ("1,250|900|3", "cost>1000", "A"),
    ],
)
def test_a_decimal_comma_is_a_number_to_filters(write, costs, test, names):
    rows = "".join(f"{name};{cost}\n" for name, cost in zip("ABC", costs.split("|"), strict=True))
    deck = load_deck(write("a.csv", f"Name;Cost\n{rows}"))
    assert "".join(card.name for card in filter(parse_filter(test, deck), deck.cards)) == names


def test_lackeys_card_back_in_the_plugins_root(write):
    write("plugin/sets/carddata.txt", "Name\tSet\tImageFile\nRat\tcore\trat\n")
    assert load_deck(write("plugin/CardBack.jpg", b"").parent).cards[0].back == "CardBack.jpg"
