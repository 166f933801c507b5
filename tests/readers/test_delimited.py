import csv
import io
import random
import unicodedata

import pytest

from printkit.base.findings import Problem

ROWS = [
    ["Name", "Qty", "Text", "Code"],
    ["Café", "3", 'Say "cheese", then; draw.\nKeep one.', "007"],
    ["Whistle", "", "+1 to each rat", "1/2"],
]
CARDS = [
    {"name": "Café", "count": 3, "text": ROWS[1][2], "fields": {"code": "007"}},
    {"name": "Whistle", "count": 1, "text": "+1 to each rat", "fields": {"code": "1/2"}},
]


def saved(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_every_way_of_saving_gives_the_same_cards(read, separator, newline, encoding):
    result = read(saved(ROWS, delimiter=separator).replace("\n", newline).encode(encoding))
    assert result.cards == CARDS
    assert result.codes == (["encoding-guessed"] if encoding == "cp1252" else [])


@pytest.mark.parametrize(
    "text",
    [
        saved(ROWS, quoting=csv.QUOTE_ALL),
        saved(ROWS, quoting=csv.QUOTE_ALL, delimiter="\t"),
        "sep=;\n" + saved(ROWS, delimiter=";"),
        "Harbour Rats, second draft\n\n" + saved(ROWS, delimiter=";"),
        "Cards,,,\n,,,\n" + saved(ROWS),
        "Title,Harbour Rats\nVersion,3\n" + saved(ROWS),
        "Basics,,Printed,\n" + saved(ROWS),
        "# Exported: today\n# Source: here\n" + saved(ROWS),
        "```csv\n" + saved(ROWS) + "```\n",
        saved([["", *row, *[""] * 1000] for row in ROWS]),
        saved([row[::-1] for row in ROWS]),
        saved([[f" {cell.upper()} " for cell in ROWS[0]], [], ROWS[1], [""] * 4, ROWS[2], [" "]]),
        saved([ROWS[0], ROWS[1], ROWS[0], ROWS[2]]),
        saved(zip(*ROWS, strict=True)),
        unicodedata.normalize("NFD", saved(ROWS)),
        saved(ROWS).replace("007", '="007"').replace(",3,", ", 3.0, "),
    ],
)
def test_layouts(read, text):
    result = read(text)
    assert (result.cards, result.codes) == (CARDS, [])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Nazwa;Ilość\nŻółw;2\n", "cp1250"),
        ("Название;Количество\nКрыса;2\n", "cp1251"),
        ("名前,枚数\n鼠,2\n", "cp932"),
        ("名称,数量\n老鼠,2\n", "gbk"),
        ("이름,수량\n쥐,2\n", "cp949"),
        ("Nom;Quantité\nCafé;2\n", "mac-roman"),
        ("Nom;Quantité\nŒuf;2\n", "cp1252"),
    ],
)
def test_a_regional_encoding_is_told_by_its_headers(read, text, encoding):
    result = read(text.encode(encoding))
    assert result.cards == [{"name": text.split("\n")[1][:-2], "count": 2}]
    assert result.codes == ["encoding-guessed"]


def test_a_named_encoding_is_obeyed_in_silence(read):
    result = read("Name\nŻółw\n".encode("cp1250"), encoding="cp1250")
    assert (result.each("name"), result.codes) == (["Żółw"], [])


def test_twice_encoded_letters_are_pointed_out(read):
    assert read("Name\nCafÃ©\n").codes == ["garbled-text"]


@pytest.mark.parametrize(
    ("text", "texts"),
    [
        ('Name\tText\nA\t"Loud" noise\nB\t"Hush, now."\n', ['"Loud" noise', '"Hush, now."']),
        ('Name\tText\nA\t"Hush."\nB\tDraw\n', ['"Hush."', "Draw"]),
        ('Name\tText\nA\t"One, two"\nB\tDraw\n', ["One, two", "Draw"]),
        ('Name\tText\nA\t"Open\nB\tshut"\n', ['"Open', 'shut"']),
        ('Name,Text\nA,"Loud" noise\nB,a 6" nail\n', ['"Loud" noise', 'a 6" nail']),
        ('Name,Text,Qty\nA,"Say "hi", then go",1\n', ['Say "hi", then go']),
        ('Name,Text,Qty\nA,"Say \\"hi\\", then go",1\n', ['Say "hi", then go']),
    ],
)
def test_quotes_that_were_typed_stay(read, text, texts):
    result = read(text)
    assert (result.each("text"), result.codes) == (texts, [])


def test_an_open_quote_swallows_no_row(read):
    result = read('Name,Text\nA,"Open\nB,Plain\nC,"One, two"\n')
    assert result.each("text") == ['"Open', "Plain", "One, two"]
    assert [(f.code, f.position.line) for f in result.warnings] == [("open-quote", 2)]


def test_an_unquoted_comma_is_reported_and_loses_nothing(read):
    last = read("Name,Text\nA,Draw, then discard\n")
    assert (last.each("text"), last.codes) == (["Draw, then discard"], ["long-row"])
    middle = read("Name,Text,Cost\nA,Draw, then discard,3\n")
    assert middle.cards[0]["fields"] == {"cost": "then discard", "column_d": 3}
    assert middle.codes == ["long-row"]


def test_one_column_keeps_its_commas(read):
    assert read("Name\nRats, again\nCats, too\nFleas\n").each("name") == ["Rats, again", "Cats, too", "Fleas"]


def test_a_markdown_table(read):
    assert read("| Name | Qty |\n|---|--:|\n| Rat | 2 |\n", "cards.txt").cards == [
        {"name": "Rat", "count": 2}
    ]


def test_a_place_is_the_files_line_and_the_sheets_cell(read):
    origin = read(saved(ROWS)).list.origin / "card"
    place = (origin / 0 / "text").position("one")
    assert (place.line, place.column, place.length, place.cell) == (3, 6, 3, "row 2, column C (Text)")
    place = (origin / 1 / "fields" / "code").position()
    assert (place.line, place.column, place.cell) == (4, 25, "row 3, column D (Code)")


@pytest.mark.parametrize(
    ("content", "name", "code"),
    [
        ("", "a.csv", "no-cards"),
        ("Name,Qty\n", "a.csv", "no-cards"),
        ("<!DOCTYPE html><html>Sign in</html>", "a.csv", "not-a-list"),
        ("Chapter one\n\n" + "It goes on and on. " * 30, "a.txt", "not-a-list"),
        (b"%PDF-1.4\0\0\x81\x8d", "a.csv", "not-a-list"),
        (b"binary\0\0\x81\x8d", "a.csv", "bad-encoding"),
        ("Name\n" + "a\n" * 100_200, "a.csv", "limit"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_refusals(read, content, name, code):
    with pytest.raises(Problem) as refusal:
        read(content, name)
    assert refusal.value.code == code


def test_a_list_past_50_mb_is_refused_unread(read, tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(Problem, match="the limit is 50 MB"):
        read(tmp_path / "big.csv")


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_csv_module_writes_is_read_back(read, seed):
    rng = random.Random(seed)
    for _ in range(40):
        texts = ["x" + "".join(rng.choices('ab ,;"\n|é', k=rng.randrange(12))) + "x" for _ in range(5)]
        rows = [["Name", "Text", "Qty"], *([f"Card {n}", text, 2] for n, text in enumerate(texts))]
        quoting = rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL, csv.QUOTE_NONNUMERIC])
        assert read(saved(rows, delimiter=rng.choice(",;\t"), quoting=quoting)).each("text") == texts


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_file_saved_again_under_the_wrong_separator(read, quoting):
    lines = [["Name,Qty,Text"], ['Rat,2,"Bite, then run"'], ["Cat,1,Eat"]]
    result = read(saved(lines, delimiter=";", quoting=quoting))
    assert (result.each("text"), result.each("count")) == (["Bite, then run", "Eat"], [2, 1])
    assert result.codes == ["wrapped-row"]


def test_rows_between_two_stray_quotes_are_pointed_out(read):
    assert read('Name,Text\nRat,"Draw.\nCat,Eat.\nEel,Grow 5"\n').codes == ["open-quote"]


def test_no_jumble_of_cells_crashes_or_loses_its_place(read):
    rng, lists = random.Random(5), 0
    pieces = [
        *',,,,;\t""\n\n\n 12|',
        "Name",
        "Qty",
        "Text",
        "Total",
        "Art",
        "FALSE",
        "Rat",
        "a b c d e.",
        "#REF!",
    ]
    for _ in range(1500):
        try:
            result = read("".join(rng.choices(pieces, k=rng.randrange(40))))
        except Problem as problem:
            assert problem.code == "no-cards"
            continue
        assert all(
            (result.list.origin / "card" / n / "text").position().line for n in range(len(result.cards))
        )
        lists += 1
    assert lists > 1000
