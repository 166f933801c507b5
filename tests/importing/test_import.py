import csv
import io
import json
import random

import openpyxl
import pytest

from printkit.base.findings import PrintkitError
from printkit.base.sources import ReadOptions
from printkit.deck.loading.load import load_deck
from printkit.jobs.importing.run import import_list

LIST = 'Title,Qty,Rules Text,VP,Size\nRat,3,"Say ""eek"".\nDraw.",2,Tiny\nCat,1,**Not** bold,,\n'
DECK = """# Imported from harbour_rats.csv.
format = 1

[deck]
name = "Harbour Rats"

[fields]
vp = { label = "VP" }
size = { label = "Size" }

[[card]]
name = "Rat"
count = 3
vp = 2
fields.size = "Tiny"
text = '''
Say "eek".
Draw.'''

[[card]]
name = "Cat"
text = '\\*\\*Not\\*\\* bold'
"""
HEADERS = [
    "Type",
    "Text",
    "Flavour",
    "Cost",
    "Size",
    "ID",
    "Pile",
    "Hit points",
    "cuont",
    "fields",
    "♥",
    "",
    "a.b",
]
PIECES = [
    *"ab *\\\"'[]{}\n\t#=é鼠\x01\x7f\u2028",
    "**",
    "[[",
    "]]",
    "'''",
    '"""',
    "{icon:heart}",
    "007",
    "2.5",
    "-1",
]


def content(deck):
    return [
        (
            c.id,
            c.name,
            c.type,
            c.count,
            c.text.spans,
            c.flavor.spans,
            c.pile,
            c.template,
            c.given_only,
            c.fields,
        )
        for c in deck.cards
    ]


def test_the_deck_file_is_tidy_and_lands_beside_the_list(run, write):
    source = write("game/harbour_rats.csv", LIST)
    result = run("import", source)
    assert "name = Title, count = Qty, text = Rules Text" in result.stderr
    assert "2 cards, 4 copies" in result.stderr
    assert source.with_name("deck.toml").read_text(encoding="utf-8") == DECK


def test_flags(run, write, tmp_path):
    write("a.csv", "Mot;Combien;Texte\nŻółw;2;**Bold**\n".encode("cp1250"))
    flags = ("--map", "name=Mot", "--map", "count=B", "--encoding", "cp1250", "--markup")
    assert "warning" not in run("import", "a.csv", "--out", "new", *flags).stderr
    (card,) = json.loads(run("cards", "new", "--format", "json").stdout)
    assert (card["name"], card["count"], card["text"]) == ("Żółw", 2, "Bold")


def test_nothing_is_overwritten_without_force(write, tmp_path):
    source = write("a.wiki", "Be kind.\n{{card|title=Rat}}")
    rules = write("rules.md", "mine")
    with pytest.raises(PrintkitError, match=r"rules\.md exists already"):
        import_list(source)
    assert (rules.read_text(), (tmp_path / "deck.toml").exists()) == ("mine", False)
    result = import_list(source, force=True)
    assert load_deck(result.deck_file).rules.text == rules.read_text() == "Be kind.\n"


def test_even_force_spares_the_source(write):
    source = write("rules.md", "Be kind.\n{{card|title=Rat}}")
    with pytest.raises(PrintkitError):
        import_list(source, force=True)
    assert "{{card" in source.read_text()


def test_a_list_with_errors_writes_nothing(write, tmp_path):
    with pytest.raises(PrintkitError, match="Dog"):
        import_list(write("a.csv", "Name,Text\nRat,Flee [[Dog]]\n"), options=ReadOptions(markup=True))
    assert not (tmp_path / "deck.toml").exists()


def test_pictures_follow_the_deck_to_another_folder(write, tmp_path):
    for name in ("Pics/Rat.PNG", "art/cat.jpg", "art/unused.png"):
        write(f"old/{name}", name)
    write("secret.png", "secret")
    source = write("old/a.csv", "Name,Image\nRat,pics\\rat\nCat,\nSpy,../secret.png\n")
    result = import_list(source, out=tmp_path / "new")
    copied = {path.relative_to(tmp_path / "new").as_posix(): path.read_text() for path in result.copied}
    assert copied == {name: name for name in ("Pics/Rat.PNG", "art/cat.jpg")}
    assert load_deck(result.deck_file).cards[0].image == "Pics/Rat.PNG"


def test_a_live_source_keeps_its_settings(write):
    write("more.csv", "Mot,VP,Designer notes\nRat,2,weak\n")
    deck = load_deck(
        write("deck.toml", '[deck]\nname = "a"\n[[source]]\nfile = "more.csv"\nmap = { name = "Mot" }')
    )
    assert (deck.cards[0].name, deck.fields["vp"].label, deck.fields["designer_notes"].show) == (
        "Rat",
        "VP",
        False,
    )


def random_list(rng, folder):
    def cell():
        return "".join(rng.choices(PIECES, k=rng.choice([0, 1, 1, 3, 8])))

    form = rng.choice(["csv", "csv", "xlsx", "wiki"])
    header = rng.sample(HEADERS, rng.randrange(6))
    rows = [
        [rng.choice(["Rat", "", cell()]), rng.choice("0123"), *(cell() for _ in header)] for _ in range(6)
    ]
    rows = [["Name", "Qty", *header], *rows, rng.choice(rows)]
    path = folder / f"cards.{form}"
    if form == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([text.replace("\x01", "") for text in row])
        book.save(path)
    elif form == "wiki":
        kinds = ["Thing", "Extra"]
        calls = (
            f"{{{{card|title={cell()}|type={rng.choice(kinds)}|cornervalue={cell()}|text={cell()} }}}}"
            for _ in rows
        )
        path.write_bytes("\n".join(calls).encode())
    else:
        out = io.StringIO()
        csv.writer(out, delimiter=rng.choice(",;")).writerows(rows)
        path.write_bytes(out.getvalue().encode(rng.choice(["utf-8", "utf-16"])))
    return path


@pytest.mark.parametrize("seed", range(5))
def test_importing_any_list_gives_the_same_cards(tmp_path, seed):
    rng = random.Random(seed)
    for _ in range(40):
        source = random_list(rng, tmp_path)
        imported = load_deck(import_list(source, force=True).deck_file)
        assert content(imported) == content(load_deck(source))
        assert not list(imported.findings)


def test_real_lists_import_to_the_same_cards(shared, tmp_path):
    sources = [*(shared / "corpus").glob("*/*.*"), shared / "sources" / "4-walls.txt"]
    for number, source in enumerate(sources):
        imported = load_deck(import_list(source, out=tmp_path / str(number)).deck_file)
        assert content(imported) == content(load_deck(source)), source.name


def test_a_live_source_in_a_subfolder_finds_the_pictures_beside_it(write):
    write("data/more.csv", "Name,Image\nRat,pics/rat.png\nCat,cat.png\n")
    write("data/pics/rat.png", b"")
    deck = load_deck(write("deck.toml", '[deck]\nname = "a"\n[[source]]\nfile = "data/more.csv"'))
    assert [card.image for card in deck.cards] == ["data/pics/rat.png", "cat.png"]
