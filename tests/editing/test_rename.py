import json

import openpyxl
import pytest

from printkit import PrintkitError, ReadOptions, load_deck, rename_term
from printkit.jobs.editing.word_forms import in_the_form_of

DECK = """\
[deck]
name = "Cellar"   # no Rat King here is renamed
rules = "rules.md"

[values]
warning = "Beware a Rat King."

[terms.shatter]
means = "Shattered walls are discarded."

[[card]]
name = 'Rat King'
text = "All Rat Kings **shatter** a wall."

[[card]]
name = "Cat"
text = '''Eat a [[Rat King]], [[rat-king|him]] or
two [[Rat King|rat kings]]. {warning}'''
flavor = "Vases shatter."

[[card]]
name = "Spare"
count = 0
text = "Tab\\tand \\"RAT KING\\"."
"""
RULES = """\
# Rules

The Rat
King's turn has {count:Rat King} step. Shatter means to break.

```printkit cards
cards = ["?Rat King", "Cat"]
```
"""


def saved(text):
    return b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()


def test_a_card_is_renamed_in_every_form_and_nothing_else_changes(write, run):
    deck, rules = write("deck.toml", saved(DECK)), write("rules.md", saved(RULES))
    listed = run("rename", ".", "Rat King", "Ogre's Wolf").stdout
    assert "deck.toml:13:13: Rat Kings -> Ogre's Wolves" in listed
    assert (deck.read_bytes(), rules.read_bytes()) == (saved(DECK), saved(RULES))
    run("rename", ".", "Rat King", "Ogre's Wolf", "--fix")
    wanted = DECK
    for old, new in {
        "Beware a Rat King": "Beware an Ogre's Wolf",
        "'Rat King'": '"Ogre\'s Wolf"',
        "Rat Kings": "Ogre's Wolves",
        "a [[Rat King]]": "an [[Ogre's Wolf]]",
        "rat-king": "ogres-wolf",
        "Rat King|rat kings": "Ogre's Wolf|ogre's wolves",
        "RAT KING": "OGRE'S WOLF",
    }.items():
        wanted = wanted.replace(old, new)
    assert deck.read_bytes() == saved(wanted)
    assert rules.read_bytes() == saved(
        RULES.replace("Rat King", "Ogre's Wolf").replace("Rat\nKing", "Ogre's\nWolf")
    )


def test_a_term_keeps_its_tenses_and_leaves_flavour_for_the_designer(write):
    deck, rules = write("deck.toml", DECK), write("rules.md", RULES)
    result = rename_term(deck, "shatter", "tear down", fix=True)
    assert [(use.card, use.old) for use in result.uses if use.left_because] == [("Cat", "shatter")]
    assert '[terms."tear down"]' in deck.read_text() and "**tear down**" in deck.read_text()
    assert "Tear down means" in rules.read_text() and "Vases shatter." in deck.read_text()


def test_a_csv_keeps_its_encoding_and_gets_quotes_where_it_needs_them(write):
    rows = 'Name;Text;Cost\r\nRat;Café rats bite a Rat;1\r\n"Cat";"Eat 2 Rats; purr";2\r\n'
    path = write("cards.csv", rows.encode("cp1252"))
    rename_term(path, "Rat", "Fly; é", fix=True)
    wanted = 'Name;Text;Cost\r\n"Fly; é";"Café rats bite a Fly; é";1\r\n"Cat";"Eat 2 Fly; és; purr";2\r\n'
    assert path.read_bytes() == wanted.encode("cp1252")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "cards.json",
            '[\n {"name": "Imp", "text": "A \\"sly\\" Imp."},\n {"name": "Cat", "text": "Eat Imps."}]',
        ),
        ("cards.yaml", "- name: Imp\n  text: >\n    A sly\n    Imp.\n- name: Cat # x\n  text: 'Eat Imps.'\n"),
        ("cards.md", "# Cards\n\n| Name | Text |\n|---|---|\n| Imp | A sly Imp. |\n| Cat | Eat Imps. |\n"),
        ("cards.tsv", "Name\tText\nImp\tA sly Imp.\nCat\tEat Imps.\n"),
    ],
)
def test_text_lists_are_changed_in_place(write, name, text):
    path = write(name, text)
    rename_term(path, "Imp", "Orc", fix=True)
    assert path.read_text() == text.replace("Imp", "Orc")


def test_the_cells_of_a_workbook_are_listed_and_left(write, run, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "Text"], ["Imp", "Hop."], ["Cat", "Eat an Imp."]):
        book.active.append(row)
    book.save(tmp_path / "cards.xlsx")
    before, rules = (tmp_path / "cards.xlsx").read_bytes(), write("rules.md", "An Imp starts.\n")
    answer = run("rename", "cards.xlsx", "Imp", "Bat", "--rules", "rules.md", "--fix", "--format", "json")
    left = [use["cell"] for use in json.loads(answer.stdout) if not use["changed"]]
    assert left == ["sheet Sheet, row 2, column A (Name)", "sheet Sheet, row 3, column B (Text)"]
    assert (rules.read_text(), (tmp_path / "cards.xlsx").read_bytes()) == ("A Bat starts.\n", before)


@pytest.mark.parametrize("text", ["", 'text = "All imps and an Imp hop."\n'])
def test_diff_and_art_follow_the_card(write, run, tmp_path, text):
    for folder in ("old", "new"):
        write(f"{folder}/deck.toml", f'[deck]\nname = "D"\n[[card]]\nname = "Imp"\n{text}')
        write(f"{folder}/art/imp.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>')
    run("rename", "new", "Imp", "Dragon", "--fix")
    report = run("diff", "old", "new", status=None).stdout
    assert "Dragon" in report and "Added" not in report and "Removed" not in report
    [card] = load_deck(tmp_path / "new").cards
    assert [path.stem for path in (tmp_path / "new/art").iterdir()] == [card.id]


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [("Rat Kong", "X", "unknown-term"), ("Cat", "rat king", "name-taken"), ("Cat", " ", "bad-value")],
)
def test_a_bad_name_changes_nothing(write, old, new, code):
    deck, _ = write("deck.toml", DECK), write("rules.md", RULES)
    with pytest.raises(PrintkitError) as caught:
        rename_term(deck, old, new, fix=True)
    assert (caught.value.findings[0].code, deck.read_text()) == (code, DECK)


@pytest.mark.parametrize(
    ("typed", "old", "new", "wanted"),
    [
        ("Knights of Cups", "Knight of Cups", "Lady of Swords", "Ladies of Swords"),
        ("mice", "Mouse", "Fox", "foxes"),
        ("Mouse", "Mice", "Foxes", "Fox"),
        ("cellar rat", "Cellar Rats", "Flies", "fly"),
        ("Tower", "The Tower", "The Keep", "Keep"),
        ("Shattering", "shatter", "stun", "Stunning"),
        ("shattered", "shatter", "erase", "erased"),
        ("Rat** King", "Rat King", "Big Ogre", "Big** Ogre"),
        ("Rat** King", "Rat King", "Ogre", "Ogre**"),
    ],
)
def test_the_new_name_takes_the_form_of_the_old(typed, old, new, wanted):
    assert in_the_form_of(typed, old, new) == wanted


def test_a_translation_keeps_printing_after_a_card_that_it_names_is_renamed(write):
    deck = write(
        "deck.toml",
        '[deck]\nname = "D"\n[[card]]\nname = "Imp"\n[[card]]\nname = "Cat"\ntext = "Eat [[Imp]]."\n',
    )
    write("translations/fr.po", 'msgctxt "text"\nmsgid "Eat [[Imp]]."\nmsgstr "Mange [[Imp]]."\n')
    rename_term(deck, "Imp", "Orc", fix=True)
    assert load_deck(deck, ReadOptions(language="fr")).cards[1].text == "Mange Orc."
