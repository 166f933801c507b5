import json
import random
import re
import shutil

import pdfplumber
import polib
import pytest

import printkit
from printkit.base.bundled.resources import DECKS
from printkit.base.bundled.wording import wordings
from printkit.base.files.textfile import unsaved
from printkit.jobs.translating.editor import card_messages, languages_of, load_edition, po_text_with
from tests.translations.pseudo import fill

FRENCH = printkit.ReadOptions(language="fr")
DECK = """\
[deck]
name = "River"
language = "en"
rules = "rules.md"
template = "card.j2"
[values]
draw = 2
[symbols]
wood = "wood-pile"
[keywords]
Swift = "It acts first."
[[card]]
name = "Raft"
type = "Boat"
side = "left"
text = "Discard [[Rope]] to draw {draw} cards."
[[card]]
name = "Rope"
type = "Tool"
side = "right"
text = "Swift. Pay 3 wood, then move 4 spaces."
"""
TEMPLATE = """<card padding="5"><text>{{ card.name }}</text><image src="{{ art }}" height="10"/>
<text align="{{ card.side }}">{{ card.text }}</text>
<text>{{ "Floats" if card.type == "Boat" else "Sinks" }}
with <b>{{ card.type | upper }}</b> {{ 7 }}</text></card>"""
RULES = """# River\n\n## Setup\n\nTake the {count:type=Boat} boat.\nSee [play](#play).\n\n## Play\n
> [!TIP] Ropes\n> Keep [[Rope]].\n\n<div>Hold on.</div>\n\n- [x] Done\n
```printkit diagram\ngrid = [[{ text = "Dock" }]]\npiles = { Hand = ["Raft"] }
data = { next = "row" }\ncaption = "Now {data.next}."\n```\n
```printkit components\nby = "pile"\n```\n"""
WORDS = {
    "Raft": "Radeau",
    "Rope": "Corde",
    "Boat": "Bateau",
    "left": "gauche",
    "wood": "bois",
    "Swift": "Rapide",
    "It acts first.": "Agit en premier.",
    "Discard [[Rope]] to draw {draw} cards.": "Défaussez [[Rope]] pour piocher {draw} cartes.",
    "Swift. Pay 3 wood, then move 4 spaces.": "Rapide. Avancez de 4 cases après avoir payé 3 bois.",
    "Floats with <b>{1}</b> {2}": "{2} flotte & <b>{1}</b>",
    "Play": "Jouer",
}


@pytest.fixture
def game(write, tmp_path):
    write("river/deck.toml", DECK)
    write("river/card.j2", TEMPLATE)
    write("river/rules.md", RULES)
    write(
        "river/art/raft.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0H1V1z"/></svg>',
    )
    fill(printkit.translate_deck(tmp_path / "river", "fr").path, lambda words: WORDS.get(words, words))
    return tmp_path / "river"


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def text_of(path):
    with pdfplumber.open(path) as pdf:
        return " ".join(" ".join(page.extract_text().split()) for page in pdf.pages)


def faults(deck, options=FRENCH):
    return [f for f in printkit.check_deck(deck, options=options).findings if f.severity != "notice"]


def test_an_edition_prints_beside_its_source(game, run, tmp_path):
    run("build", game)
    english = (tmp_path / "output/river/river-cards.pdf").read_bytes()
    assert "warning" not in run("build", game, "--language", "fr").stderr
    cards, rules = (text_of(tmp_path / f"output/river/river-fr-{part}.pdf") for part in ("cards", "rules"))
    for words in ("Radeau", "Défaussez Corde", "7 flotte & BATEAU", "Agit en premier", "feuille 1 sur 1"):
        assert words in cards
    assert "Take the 1 boat. See play (page 2)" in rules and "Jouer" in rules and "Keep Corde" in rules
    assert (tmp_path / "output/river/river-cards.pdf").read_bytes() == english
    assert faults(game) == []


def test_ids_art_and_filters_follow_the_card(game, run, tmp_path):
    from printkit.base.findings import Findings
    from printkit.deck.filters import parse_filter
    from printkit.layout.art.library import ArtLibrary

    deck = printkit.load_deck(game, FRENCH)
    raft = deck.cards[0]
    assert (raft.id, raft.name, ArtLibrary(deck, Findings()).for_card(raft)) == (
        "raft",
        "Radeau",
        "art/raft.svg",
    )
    for typed in ("Raft", "Radeau", "type=Boat", "type=Bateau", "type!=Tool"):
        assert list(filter(parse_filter(typed, deck), deck.cards)) == [raft]
    run("export", game, "--to", "csv", "--language", "fr")
    assert "payé 3 bois" in (tmp_path / "output/river/csv-fr/river-fr.csv").read_text("utf-8")


def test_the_file_holds_every_kind_of_text_with_its_place(game):
    entries = {entry.msgid: entry for entry in polib.pofile(str(game / "translations/fr.po"))}
    assert {
        "Side",
        "Tip",
        "Ropes",
        "Hold on.",
        "Done",
        "Dock",
        "Hand",
        "Now {data.next}.",
        "row",
        "draw",
    } < entries.keys()
    assert entries["Take the {count:type=Boat} boat. See [play](#play)."].occurrences == [("rules.md", "5")]
    assert all(entry.comment for entry in entries.values())


def test_a_changed_source_is_printed_until_its_translation_is_reviewed(game):
    po = game / "translations/fr.po"
    edit(po, "#. name of the card raft.", "# Ask about this.\n#. name of the card raft.")
    assert printkit.translate_deck(game, "fr").missing == 0
    before = po.read_bytes()
    printkit.translate_deck(game, "fr")
    assert po.read_bytes() == before
    edit(game / "deck.toml", "Swift. Pay 3 wood, then move 4 spaces.", "Rest.")
    edit(game / "rules.md", "Keep [[Rope]].", "Keep your [[Rope]].")
    for _ in range(2):
        assert [(f.code, f.position.file.name) for f in faults(game)] == [("stale-translation", "fr.po")] * 2
        assert printkit.load_deck(game, FRENCH).cards[1].text == "Rest."
        assert printkit.translate_deck(game, "fr").fuzzy == 2
    entry = polib.pofile(str(po)).find("Rest.")
    assert entry.fuzzy and entry.previous_msgid.startswith("Swift.") and entry.msgstr.startswith("Rapide.")
    assert "# Ask about this." in po.read_text("utf-8")


def test_the_translation_of_a_text_that_went_returns_with_it(game):
    edit(game / "deck.toml", 'type = "Boat"', "")
    printkit.translate_deck(game, "fr")
    edit(game / "deck.toml", 'side = "left"', 'side = "left"\ntype = "Boat"')
    printkit.translate_deck(game, "fr")
    assert printkit.load_deck(game, FRENCH).cards[0].type == "Bateau"


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("de 4 cases", "de 5 cases", "translation-mismatch"),
        ("payé 3 bois", "payé 2 bois", "translation-mismatch"),
        ("payé 3 bois", "payé 3 planches", "translation-mismatch"),
        ("Défaussez [[Rope]]", "Défaussez [[Radeau]]", "translation-mismatch"),
        ("piocher {draw}", "piocher des", "translation-mismatch"),
        ("{2} flotte", "flotte", "translation-mismatch"),
        ("Rapide. Av", "Véloce. Av", "translation-drift"),
        ('"Corde"', '"Radeau"', "translation-drift"),
        ("Défaussez [[Rope]]", "Défaussez [[Cord]]", "broken-reference"),
        ("pour piocher", "pour " + "longuement " * 700, "text-overflow"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_found_at_its_line_of_the_translation(game, old, new, code):
    edit(game / "translations/fr.po", old, new)
    found = next(finding for finding in faults(game) if finding.code == code)
    lines = found.position.file.read_text("utf-8").split("\n")
    assert found.position.file.name == "fr.po"
    assert new[:12] in "".join(lines[found.position.line - 1 : found.position.line + 1])
    assert faults(game, None) == []


def test_columns_translate_and_are_proofread(write):
    sheet = write(
        "cards.csv",
        "Name (FR),Name,Text,Text (FR),text_de\n"
        'Radeau,Raft,"Ambush: gain 1,000 gold.",Embuscade : gagnez 1 000 or.,\n'
        "Corde,Rope,Ambush: draw 1 card.,Embuscade : piochez une carte.,\n"
        "Filet,Net,Ambush: take {W}.,Surprise : prenez {B}.,\n"
        ",Oar,Row 2 spaces.,,Rudere 2 Felder.\n",
    )
    source, edition = printkit.load_deck(sheet), printkit.load_deck(sheet, FRENCH)
    assert ([card.name for card in source.cards], languages_of(source)) == (
        ["Raft", "Rope", "Net", "Oar"],
        ["de", "fr"],
    )
    assert source.working_fields == set(source.cards[0].fields) | {"text_de"}
    assert [card.name for card in edition.cards] == ["Radeau", "Corde", "Filet", "Oar"]
    found = sorted((finding.position.line, finding.code) for finding in faults(sheet))
    assert found == [(4, "translation-drift"), (4, "translation-mismatch"), *[(5, "untranslated")] * 2]
    left = polib.pofile(str(printkit.translate_deck(sheet, "fr").path))
    assert [entry.msgid for entry in left] == ["Oar", "Row 2 spaces."]


def test_a_faulty_file_stops_only_its_own_language_and_is_left_alone(game, run, write):
    path = write("river/translations/de.po", 'msgid "Raft"\nmsgstr "Floß\n')
    run("build", game, "--language", "fr")
    assert "de.po:2" in run("build", game, "--language", "de", status=1).stderr
    run("translate", game, "--to", "de", status=1)
    assert path.read_text("utf-8").endswith("Floß\n")
    assert "It has de and fr" in run("build", game, "--language", "it", status=1).stderr
    run("build", game, "--language", "../x", status=2)


def test_decks_in_one_folder_keep_their_own_files(write):
    paths = [
        printkit.translate_deck(write(f"{n}.csv", f"Name\n{n}\n"), "pt_br").path for n in ("a", "b", "a")
    ]
    assert [path.parts[-2:] for path in paths[:2]] == [("translations", "pt-BR.po"), ("b", "pt-BR.po")]
    assert paths[2] == paths[0]


def test_an_editor_changes_one_message(game):
    deck = printkit.load_deck(game)
    edition = load_edition(deck, "fr")
    messages = card_messages(edition, edition.cards[0])
    assert [message.context for message in messages] == ["name", "text", "field", "type", "label"]
    chance = random.Random(3)
    for _ in range(30):
        typed = (
            "a" + "".join(chance.choices(['"', "\\", "\n", " ", "é", "#", "word ", "\t", "n"], k=60)) + "z"
        )
        path, text = po_text_with(edition, messages[0], typed)
        with unsaved({path.resolve(): text.encode()}):
            assert [card.name for card in load_edition(deck, "fr").cards] == [typed, "Corde"]


def test_each_language_has_its_own_marks(game, run):
    run("build", game, "--language", "fr", "--mark", "one")
    edit(game / "translations/fr.po", "{2} flotte", "{2} nage")
    diff = json.loads(run("diff", "mark:one", game, "--language", "fr", "--format", "json").stdout)
    assert [(card["name"], card["redrawn"]) for card in diff["changed"]] == [("Radeau", ["front"])]
    run("diff", "mark:one", game, status=1)


def test_printkits_own_words(game):
    for english, translations in wordings().items():
        assert len(translations) == 11
        for words in translations.values():
            assert sorted(re.findall(r"\{\w+\}", words)) == sorted(re.findall(r"\{\w+\}", english))
    fill(printkit.translate_deck(game, "fi").path, lambda words: words.replace("Contents", "Sisällys"))
    assert printkit.load_deck(game, printkit.ReadOptions(language="fi")).wording("Contents") == "Sisällys"


def test_nothing_of_a_whole_game_stays_english(tmp_path):
    game = shutil.copytree(
        DECKS / "4-walls", tmp_path / "game", ignore=shutil.ignore_patterns("translations")
    )
    fill(printkit.translate_deck(game, "ru").path)
    built = printkit.build_deck(game, out=tmp_path, options=printkit.ReadOptions(language="ru"))
    words = {
        word
        for file in built.files
        if file.part != "booklet"
        for word in re.findall("[A-Za-z]{3,}", text_of(file.path))
    }
    assert words <= set(re.findall(r"\w+", built.deck.designer))
    assert "untranslated" not in {finding.code for finding in built.findings}


def test_a_template_that_takes_texts_apart_prints_their_translations(game, run, tmp_path):
    parts = "{{ card.name | first }}{{ card.name[1:] }} {{ [card.type, card.side] | join('/') | title }}"
    (game / "card.j2").write_text(
        f'<card padding="5"><text>{parts} {{{{ card.side.split()[0] }}}}</text></card>'
    )
    assert "warning" not in run("build", game, "--language", "fr").stderr
    assert "Corde" in (text := text_of(tmp_path / "output/river/river-fr-cards.pdf")) and " gauche" in text
    assert "Radeau Bateau/gauche" in text


def test_a_paragraph_keeps_only_the_line_ends_that_print(game):
    (game / "rules.md").write_text("**Solo**\nPlay alone.\n\nA line that\nwraps.\n**Bold** goes on.\n")
    entries = polib.pofile(str(printkit.translate_deck(game, "de").path))
    paragraphs = [entry.msgid for entry in entries if entry.msgctxt == "rules"]
    assert paragraphs == ["**Solo**\nPlay alone.", "A line that wraps. **Bold** goes on."]
