import pytest

from printkit.base.findings import Problem
from printkit.readers.tables.header_words import header_for_field

ROW = "Rat,Beast,3,Draw a card and keep it.,It squeaks all night.,rat.png\n"
CARD = dict(zip(("name", "type", "count", "text", "flavor", "image"), ROW.strip().split(","), strict=True))


@pytest.mark.parametrize(
    "header",
    [
        "Title,Kind,Copies,Rules Text,Flavour,Art",
        "CARD NAME,card_type,# of cards,CardText,FlavorText,ImageFile",
        "Spell name,Spell type,Qty.,Spell effect,Flavour quote,@picture",
        "Card,Category,Number in deck,Ability,Quote,File",
        "Name *,Type:,Quantity (per deck),Effect(s),Flavor Text [optional],Image path",
        "Nom de la carte,Catégorie,Nombre d'exemplaires,Effets,Texte d'ambiance,Illustration",
        "Nom,Type,Nombre,Description,Citation,Image",
        "Nombre,Tipo,Cantidad,Efecto,Cita,Imagen",
        "Nome,Tipo,Quantidade,Descrição,Citação,Imagem",
        "Kartenname,Kartentyp,Anzahl,Kartentext,Zitat,Bild",
        "Naam,Soort,Aantal,Tekst,Citaat,Afbeelding",
        "Nazwa karty,Rodzaj,Liczba kart,Efekt,Cytat,Obraz",
        "Название,Тип карты,Кол-во,Описание,Цитата,Картинка",
        "カード名,種類,枚数,効果,フレーバーテキスト,画像",
        "卡牌名称,类型,数量,效果,背景故事,图片",
    ],
)
def test_usual_headers(read, header):
    result = read(f"{header}\n{ROW}")
    assert (result.cards, result.codes) == ([CARD | {"count": 3}], [])


def test_it_says_how_it_read_the_file(read):
    said = read("My game\nTitre;Quantité;Coût\nRat;2;1\n".encode("utf-16")).said
    assert (
        "read cards.csv (UTF-16, semicolons, header in row 2): name = Titre, count = Quantité; fields: Coût"
        in said
    )


def test_only_numbers_that_print_the_same_become_numbers(read):
    cells = ["3", "-2", "2.5", "007", "1/2", "+1", "2.50", "3.0", "1e3", "TRUE", "-0", "1_000", "٣"]
    result = read("Name,V\n" + "".join(f"c{n},{cell}\n" for n, cell in enumerate(cells)))
    assert result.each("v") == [3, -2, 2.5, *cells[3:]]


def test_counts(read):
    cells = {
        "3.0": 3,
        "": 1,
        "0": 0,
        "x4": 4,
        "2x": 2,
        "３": 3,
        '"2,0"': 2,
        '"1,200"': 1200,
        "-1": 1,
        "2.5": 1,
    }
    result = read("Name,Qty\n" + "".join(f"c{n},{cell}\n" for n, cell in enumerate(cells)))
    assert result.each("count") == list(cells.values())
    assert [(f.code, f.position.line, f.card) for f in result.warnings] == [
        ("bad-count", 10, "c8"),
        ("bad-count", 11, "c9"),
    ]


def test_equal_rows_fold_and_all_others_survive(read):
    result = read("Name,Qty,Text\nRat,2,Bite\nRat,1,Flee\n,1,Blank\nRat,3,Bite\n")
    assert [(c["name"], c["count"]) for c in result.cards] == [("Rat", 5), ("Rat", 1), ("", 1)]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Count", [1, 10, 100, 1000, 100000, 100000]),
        ("Amount", [1, 5, 20, 100, 500]),
        ("Count", [1, 2, 3, 4, 5, 6, 7]),
        ("Count", [1001, 1004, 1009]),
        ("Amount", ["low", "high", "high"]),
        ("#", [2, 2, 1, 2, 1]),
        ("Qty 2p", [2, 3, 1]),
    ],
)
def test_a_doubtful_count_is_a_field_and_names_the_flag(read, header, cells):
    result = read(f"Name,{header}\n" + "".join(f"c{n},{cell}\n" for n, cell in enumerate(cells)))
    assert result.each("count") == [1] * len(cells)
    assert [next(iter(card["fields"].values())) for card in result.cards] == cells
    assert result.codes == ["ambiguous-column"]
    assert f"count={header}" in result.said


@pytest.mark.parametrize(
    "header", ["Number", "No", "#", "Card number", "ID", "Player count", "Damage amount"]
)
def test_other_numbers_are_fields_without_a_word(read, header):
    result = read(f"Name,{header}\nA,4\nB,5\nC,6\n")
    assert (result.each("count"), result.codes) == ([1, 1, 1], [])


def test_one_huge_count_is_left_for_the_limit_to_refuse(read):
    assert read("Name,Count\nA,2\nB,1000000\n").each("count") == [2, 1000000]


def test_the_sound_one_of_two_counts_wins(read):
    result = read("Name,Amount,Copies\nA,100,4\nB,500,2\n")
    assert (result.each("count"), result.codes) == ([4, 2], [])
    assert read("Name,Amount,Copies\nA,2,4\nB,5,2\n").each("count") == [4, 2]


def test_size_and_template_are_ours_only_with_our_values(read):
    theirs = read("Name,Size,Template,Back,ID\nOgre,Huge,monster,Roar,7\n").cards[0]
    assert theirs["fields"] == {"size": "Huge", "template": "monster", "back": "Roar", "id": 7}
    ours = read("Name,Size,Template,Back,ID\nOgre,tarot,big.j2,b.png,og\n").cards[0]
    assert ours == {
        "name": "Ogre",
        "count": 1,
        "size": "tarot",
        "template": "big.j2",
        "back": "b.png",
        "id": "og",
    }


def test_a_heading_is_held_against_its_cells(read):
    card = read(
        "Name,Art,Text size,Artist name,Damage type\nRat,A rat in a very tall hat,9,Ann,fire\n"
    ).cards[0]
    assert card.keys() == {"name", "count", "fields"}


def test_two_effect_columns_keep_their_labels(read):
    result = read("Name,Good effect,Bad effect\nRat,Draw two more cards now.,Discard all of your hand.\n")
    assert "text" not in result.cards[0]
    assert result.list.data["fields"]["bad_effect"] == {"label": "Bad effect"}


def test_twin_headers_both_survive(read):
    result = read("Name,Name,Cost,Cost\nRat,Ratte,1,2\n")
    assert result.cards[0]["fields"] == {"name": "Ratte", "cost": 1, "cost_2": 2}
    assert "--map name=B" in result.said


def test_no_header(read):
    text = "Rat;Effect;2;Draw a card and keep it.\nTitle;Effect;1;Lose it all.\nCat;Item;1;Eat.\n"
    result = read(text)
    assert (result.each("name"), result.each("count")) == (["Rat", "Title", "Cat"], [1, 1, 1])
    assert "--map name=A" in result.warnings[0].hint
    settled = read(text, columns={"name": "A", "count": "3", "kind": "b"})
    assert (settled.each("count"), settled.each("kind")[2], settled.codes) == ([2, 1, 1], "Item", [])


def test_a_header_of_unknown_words(read):
    text = "Ainm,Luach,Cumhacht\nRat,2,Draw a card and keep it.\nCat,3,Eat a rat next to it.\n"
    result = read(text)
    assert (result.each("name"), result.each("luach")) == (["Rat", "Cat"], [2, 3])
    assert "--map name=Ainm" in result.warnings[0].hint
    assert read(text, columns={"name": "ainm", "count": "Luach"}).each("count") == [2, 3]


def test_no_name_and_the_flag_that_says_so(read):
    text = "Suit,Value\nRed,1\nRed,2\nRed,3\nBlue,1\n"
    assert (read(text).each("name"), read(text).codes) == ([""] * 4, ["ambiguous-column"])
    assert read(text, columns={"name": ""}).codes == []


def test_map_to_a_missing_column(read):
    with pytest.raises(Problem) as refusal:
        read("Title,Qty\nA,1\n", columns={"name": "Titel"})
    assert refusal.value.hint == "Did you mean 'Title'?"


@pytest.mark.parametrize("label", ["Total", "TOTAL CARDS:", "Gesamt", ""])
def test_a_sum_is_no_card(read, label):
    result = read(f"Name,Qty\nA,2\nB,3\nC,1\n{label},6\n")
    assert (result.each("name"), result.codes) == (["A", "B", "C"], ["row-skipped"])


def test_cards_that_resemble_a_sum_stay(read):
    assert read("Name,Qty\nA,1\nB,1\nTotal Eclipse,2\n").each("name") == ["A", "B", "Total Eclipse"]
    assert read("Name,Qty,Text\nA,1,x\nB,1,y\nTotal,2,Add up\n").each("name") == ["A", "B", "Total"]


def test_a_heading_among_the_cards_is_kept_with_a_warning(read):
    result = read("Name,Qty,Text\nA,1,x\nWEAPONS,,\nB,1,y\nC,1,z\n")
    assert (len(result.cards), [(f.code, f.position.line) for f in result.warnings]) == (4, [("odd-row", 3)])


def test_unticked_boxes_are_no_cards(read):
    assert read("Name,Done\nA,TRUE\n,FALSE\n,FALSE\n").each("name") == ["A"]


def test_a_second_table_has_its_own_header(read):
    result = read("Name,Qty,Attack\nRat,2,1\n\nItems\nQty,Title,Price\n3,Rope,5\n")
    assert result.cards == [
        {"name": "Rat", "count": 2, "fields": {"attack": 1}},
        {"name": "Rope", "count": 3, "fields": {"price": 5}},
    ]


def test_working_notes_are_kept_off_the_card(read):
    result = read("Name,Designer notes,Link\nRat,too strong,https://example.com/rat\n")
    assert [spec["role"] for spec in result.list.data["fields"].values()] == ["working"] * 2
    assert "kept but not printed: Designer notes and Link" in result.said


def test_cells_that_want_markup_are_mentioned(read):
    assert "add --markup" in read("Name,Text\nA,**Bite** now\n").said
    assert "markup" not in read("Name,Text\nA,**Bite** now\n", markup=True).said
    assert "markup" not in read("Name,Text\nA,2*3*4 or */*\n").said


@pytest.mark.parametrize("name", ["cost", "Hit points", "title", "qty", "size", "description", "VP", "a-b"])
def test_a_fields_header_brings_it_back(read, name):
    assert read(f"name,{header_for_field(name)}\nRat,2\n").cards[0]["fields"] == {name: 2}


@pytest.mark.parametrize("second", [",,Gold,Wood,", "Name,Qty,Gold,Wood,Text"])
def test_a_header_of_two_rows(read, second):
    result = read(f"Name,Qty,Cost,,Text\n{second}\nHut,2,1,3,Sleep.\nMine,1,4,0,Dig.\n")
    assert result.cards[0] == {
        "name": "Hut",
        "count": 2,
        "text": "Sleep.",
        "fields": {"cost_gold": 1, "cost_wood": 3},
    }
    assert (len(result.cards), result.codes) == (2, [])


def test_a_nameless_first_card_is_no_second_header(read):
    assert read("Name,Cost,Text\n,X,Wild\nHut,1,Sleep\nMine,4,Dig\n").each("name") == ["", "Hut", "Mine"]


def test_repeated_rows_do_not_hide_the_names(read):
    assert read("Goblin kin,Cost\n" + "Snig,1\n" * 5 + "Snag,2\n" * 4).each("name") == ["Snig", "Snag"]


def test_what_a_spreadsheet_spoilt_is_pointed_out(read):
    result = read("Name,Text,Range\nRat,#NAME?,2-Jan\nCat,#NAME?,3\n")
    assert [finding.position.cell for finding in result.warnings] == [
        "row 2, column B (Text)",
        "row 2, column C (Range)",
    ]


def test_art_is_the_type_among_german_headings(read):
    assert read("Titel;Art;Beschreibung\nRatte;Tier;Friss.\n").cards == [
        {"name": "Ratte", "type": "Tier", "text": "Friss.", "count": 1}
    ]


def test_of_two_languages_the_first_is_taken_and_the_other_is_its_translation(read):
    result = read("Name (EN),Name (DE),Text (EN),Text (DE)\nRat,Ratte,Bite a card.,Beiss eine Karte.\n")
    assert (result.each("name"), result.each("text"), len(result.warnings)) == (["Rat"], ["Bite a card."], 0)


def test_numbered_but_empty_rows_are_pointed_out_once(read):
    result = read("No,Name,Qty\n1,Rat,1\n2,Cat,1\n3,,\n4,,\n")
    assert (len(result.cards), [(f.code, f.position.line) for f in result.warnings]) == (4, [("odd-row", 4)])


def test_a_first_line_that_could_be_a_card(read):
    assert (read("Hero\nWizard\nRat\n").codes, read("Card\nWizard\nRat\n").codes) == (["row-skipped"], [])
    assert read("Name\nHero\nRat\n").each("name") == ["Hero", "Rat"]


def test_a_deck_list_gives_its_copies(read):
    text = "4x Lightning Bolt\n12 × Island\n"
    reading = read(text, "list.txt")
    assert (reading.each("name"), reading.each("count")) == (["Lightning Bolt", "Island"], [4, 12])
    assert read(text, "list.txt", columns={"count": ""}).each("count") == [1, 1]
    assert read("Name\n2x Damage\nShield\n").each("name") == ["2x Damage", "Shield"]


def test_an_amount_that_could_be_money_is_not_taken_in_silence(read):
    text = "Name,Amount\nLoan,3\nFine,25\nTax,150\n"
    assert read(text).codes == ["ambiguous-column"]
    assert read(text, columns={"count": "Amount"}).codes == []
    assert read(text.replace("150", "15")).codes == []


@pytest.mark.parametrize(
    ("name", "text", "form"),
    [
        ("cards.txt", "%PDF-1.7\n", "a PDF or a picture"),
        ("cards.txt", "<cards>\n<card name='A'/>\n</cards>", "XML"),
        ("cards.csv", "{\\rtf1 Name,Text\\par\nA,b}", "RTF"),
        ("deck.toml.txt", '[deck]\nname = "A"\n[[card]]\nname = "B"\n', "TOML"),
    ],
)
def test_other_formats_are_refused_and_not_cut_into_cards(read, name, text, form):
    with pytest.raises(Problem, match=f"is {form}, not a card list"):
        read(text, name)


def test_headings_above_short_sections_are_pointed_out(read):
    reading = read("Name,Qty,Text\nMONSTERS,,\nOrc,2,Hit.\nITEMS,,\nAxe,1,Chop.\n")
    assert reading.codes == ["odd-row", "odd-row"]


def table(header, *columns):
    rows = (",".join(f'"{cell}"' for cell in row) for row in zip(*columns, strict=True))
    return "\n".join((header, *rows))


BIRDS = ["Wren", "Barn Owl", "Rook", "Grey Heron", "Swift"]
CODES = [f"BD-0{n}" for n in range(5)]
QUIPS = [f"Nobody asked the {bird} to stay." for bird in BIRDS]
COPIES = [4, 2, 2, 1, 2]


@pytest.mark.parametrize("heading", ["Label", "Caption", "Card"])
@pytest.mark.parametrize("cells", [QUIPS, ["", "New", "", "", "Rare"]])
def test_titles_are_the_name_before_sentences_or_gaps(read, heading, cells):
    text = table(f"Code,Bird or Nest,{heading}", CODES, BIRDS, cells)
    result = read(text)
    assert (result.each("name"), result.codes) == (BIRDS, ["ambiguous-column"])
    assert '--map "name=Bird or Nest"' in result.said
    assert read(text, columns={"name": "Bird or Nest"}).codes == []


@pytest.mark.parametrize(
    ("header", "other", "names", "codes"),
    [
        ("Bird,Name", BIRDS, QUIPS, []),
        ("Bird,Title", BIRDS, QUIPS, ["ambiguous-column"]),
        ("Bird,Label", BIRDS, ["Tiny", "Pale", "Loud", "Tall", "Fast"], ["ambiguous-column"]),
        ("Bird,Card", BIRDS, [f"The Long Night of the {bird}" for bird in BIRDS], []),
        ("Code,Card", CODES, QUIPS, []),
        ("Code,Label", CODES, QUIPS, ["ambiguous-column"]),
        ("Artist,Card", BIRDS, QUIPS, []),
        ("Home,Card", ["Wood", "Wood", "Barn", "Barn", "Wood"], QUIPS, []),
    ],
)
def test_a_headed_name_stays_unless_it_is_plainly_wrong(read, header, other, names, codes):
    result = read(table(header, other, names))
    assert (result.each("name"), result.codes) == (names, codes)


def test_a_column_of_numbers_is_no_flavour(read):
    assert read(table("Name,Lore", BIRDS, COPIES)).each("flavor") == [None] * 5


def test_titles_are_guessed_before_codes(read):
    assert read(table("Code,Bird,Qty", CODES, BIRDS, COPIES)).each("name") == BIRDS
    assert read(table("Code,Qty", CODES, COPIES)).each("name") == CODES
    assert read(table("Card #,Bird,Qty", CODES, BIRDS, COPIES)).each("name") == BIRDS
    assert read(table("Card #,Qty", CODES, COPIES)).each("name") == CODES
    dockets = [f"SP/0{number}" for number in range(5)]
    assert read(table("Docket,Bird,Qty", dockets, BIRDS, COPIES)).each("name") == BIRDS


@pytest.mark.parametrize(
    "heading", ["No. in deck", "Nr of cards", "Cards per deck", "# in the box", "No. to print", "Qty needed"]
)
def test_phrases_for_the_copies(read, heading):
    result = read(table(f"Name,{heading}", BIRDS, COPIES))
    assert (result.each("count"), result.codes) == (COPIES, [])


@pytest.mark.parametrize(
    ("heading", "cells", "codes"),
    [
        *((heading, COPIES, ["ambiguous-column"]) for heading in ("Print run", "Pcs", "Per deck", "×")),
        ("No. in deck", [3, 1, 2, 5, 4], ["ambiguous-column"]),
        *((heading, COPIES, []) for heading in ("No. in set", "Times per game", "Run", "Cards drawn")),
    ],
)
def test_phrases_that_need_not_be_the_copies(read, heading, cells, codes):
    result = read(table(f"Name,{heading}", BIRDS, cells))
    assert (result.each("count"), result.codes) == ([1] * 5, codes)


def test_two_phrases_for_the_copies_are_pointed_out(read):
    result = read(table("Name,No. in deck,No. to print", BIRDS, COPIES, [8, 4, 4, 2, 4]))
    assert (result.each("count"), result.codes) == (COPIES, ["ambiguous-column"])


@pytest.mark.parametrize("heading", ["What It Does", "How it works", "What does this card do?"])
def test_a_plain_heading_for_the_text_needs_no_warning(read, heading):
    rules = ["Draw a card."] * 5
    result = read(table(f"Name,Chatter,{heading}", BIRDS, QUIPS, rules))
    assert (result.each("text"), result.each("chatter"), result.codes) == (rules, QUIPS, [])
