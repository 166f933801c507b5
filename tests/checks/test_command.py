import json

import openpyxl

from printkit.analysis.checks.confidence import confidence_of


def test_text_shows_the_line_the_other_place_and_a_hint(run, make_deck):
    make_deck({"name": "Grappling Hook"}, 'Discard "Grapling Hook".')
    result = run("check")
    assert result.stdout.splitlines() == [
        "warning[unknown-card]: no card is called 'Grapling Hook'",
        "  --> deck.toml:8:19 (card 'Item 1')",
        '    8 | text = "Discard \\"Grapling Hook\\"."',
        "      |                   ^^^^^^^^^^^^^",
        "  --> deck.toml:5:1: the nearest name",
        '    5 | name = "Grappling Hook"',
        "      | ^^^^",
        "  hint: Did you mean 'Grappling Hook'?",
        "",
    ]
    assert result.stderr == "deck.toml: 1 warning.\n"
    run("check", "--strict", status=1)


def test_json_is_a_list_even_when_the_deck_cannot_be_read(run, write):
    write("deck.toml", "[deck\n")
    for arguments in ([], ["nowhere"]):
        (finding,) = json.loads(run("check", *arguments, "--format", "json", status=1).stdout)
        assert list(finding) == [
            "code",
            "severity",
            "message",
            "file",
            "line",
            "column",
            "card",
            "hint",
            "places",
            "related",
            "rule",
            "confidence",
        ]


def test_json_of_a_sound_list_is_empty(run, write):
    write("cards.csv", "Name,Text\nRaft,Draw a card.\n")
    result = run("check", "cards.csv", "--format", "json", "--strict")
    assert json.loads(result.stdout) == []
    assert "read cards.csv" in result.stderr


def test_github_annotations_stay_on_one_line(run, write):
    write("a,b.toml", '[deck]\nname = "A"\n[[card]]\nname = "100%\\n::x"\ntext = "You recieve one."\n')
    (line,) = run("check", "a,b.toml", "--format", "github").stdout.splitlines()
    assert line.startswith("::warning file=a%2Cb.toml,line=5,col=13,endColumn=20,title=spelling::'recieve'")
    assert "100%25" in line


def test_a_spreadsheets_finding_names_its_row_and_column(run, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "Text"], ["Raft", "Float."], ["Plank", "You recieve a card."]):
        book.active.append(row)
    book.save(tmp_path / "cards.xlsx")
    assert "row 3, column B (Text)" in run("check", "cards.xlsx").stdout


def test_fix_says_what_it_did(run, make_deck):
    make_deck("Draw the the card.")
    assert "Fixed deck.toml:6: 'the the' is now 'the'" in run("check", "--fix", "--strict").stderr


def test_explain(run):
    assert run("check", "--explain", "term-drift").stdout.startswith("### term-drift\n")
    assert "Did you mean 'term-drift'?" in run("check", "--explain", "term-drif", status=2).stderr


def test_findings_of_check_never_stop_a_build(run, make_deck):
    make_deck("You recieve a card.", more='[[require]]\nmessage = "Forty cards"\ncount = 40')
    run("check", status=1)
    run("build")


def test_style_appears_only_with_all(run, make_deck):
    make_deck(*({"name": name} for name in ("Bilge Rat", "Powder Keg", "Rope Ladder", "plank")))
    assert run("check", "--strict").stderr == "deck.toml: nothing found; --all shows 1 more.\n"
    assert "'plank' is out of style" in run("check", "--all", "--strict", status=1).stdout


def test_repeats_are_one_finding_in_every_format(run, make_deck):
    make_deck("You recieve a card.", "Recieve a coin.")
    (finding,) = json.loads(run("check", "--format", "json").stdout)
    assert [(place["card"], place["line"]) for place in finding["places"]] == [("Item 0", 6), ("Item 1", 9)]
    assert finding["confidence"] == confidence_of("misspelt-word") < 1
    assert "(card 'Item 1'): here too" in run("check").stdout
    assert len(run("check", "--format", "github").stdout.splitlines()) == 2


def test_it_says_when_a_game_gets_fewer_warnings(run, make_deck):
    card = {"text": "Whistle, juggle, mime, yodel, crouch, sneeze, giggle, wink, salute or bow.", "count": 20}
    make_deck(card, rules="The deck has 22 cards.\n\n" + "Think, and then draw a card. " * 300)
    assert "only guesses, which --all shows" in run("check").stderr
    assert "only guesses" not in run("check", "--all").stderr
    make_deck(card, rules="The deck has 22 cards.")
    assert "only guesses" not in run("check").stderr


def test_a_list_named_under_the_wrong_key_gets_the_right_one(run, make_deck):
    make_deck("Draw a card.", more='cards = "cards.csv"')
    assert '[[source]], and under it file = "cards.csv"' in run("check", status=1).stdout
