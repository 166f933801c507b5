import datetime
import random
import zipfile
from pathlib import Path

import pytest

from printkit.base.findings import Problem
from printkit.readers.workbooks.number_format import shown

CARDS = [["Name", "Qty", "Code"], ["Rat", 3.0, "007"], ["Cat", None, 2]]


@pytest.mark.parametrize(
    ("number", "code", "text"),
    [
        (3.0, "General", "3"),
        (0.1 + 0.2, "General", "0.3"),
        (7, "000", "007"),
        (1, "+0;-0;0", "+1"),
        (-1, "+0;-0;0", "-1"),
        (0, "+0;-0;0", "0"),
        (0.25, "0%", "25%"),
        (2.675, "0.00", "2.68"),
        (-0.2, "0", "0"),
        (2.5, "0.0#", "2.5"),
        (-1234.5, '"$"#,##0.00', "-$1,234.50"),
        (5, "#,##0\\ [$€-407]", "5 €"),
        (-3, "[Red]0;[Blue](0)", "(3)"),
        (0, '_(* #,##0_);_(* \\(#,##0\\);_(* "-"??_);_(@_)', "-"),
        (12000, '#,##0,"k"', "12k"),
        (3, 'General" days"', "3 days"),
        (500, '[>100]"many";0', "many"),
        (0.5, "# ?/?", "1/2"),
        (1.75, "# ?/?", "1 3/4"),
        (1234.5, "0.00E+00", "1.23E+03"),
        (45293, "m/d", "1/2"),
        (45293.75, "ddd d mmmm yyyy h:mm AM/PM", "Tue 2 January 2024 6:00 PM"),
        (1.5, "[h]:mm", "36:00"),
        (1e300, "yyyy", "1E+300"),
    ],
)
def test_numbers_as_shown(number, code, text):
    assert shown(float(number), code) == text


def test_no_format_code_crashes():
    rng = random.Random(1)
    parts = [*'0#?.,%/ ;"\\_*[]@dmyhs$-', "E+", "[<1]", "AM/PM", "General", "16", "[h]"]
    for _ in range(4000):
        code = "".join(rng.choices(parts, k=rng.randrange(1, 9)))
        assert isinstance(shown(rng.choice([0.0, -2.5, 1e-9, 1e300, 45293.5]), code), str)


def test_a_workbook_with_formats_merges_and_a_title(read, workbook):
    def change(book):
        book.active["D4"].number_format = "000"
        book.active.merge_cells("A1:D1")
        book.active.merge_cells("A4:A5")

    rows = [
        ["My deck"],
        [],
        ["Type", "Name", "Qty", "No"],
        ["Beast", "Rat", 3.0, 7],
        [None, "Cat", "2", True],
    ]
    result = read(workbook(change, Cards=rows))
    assert result.cards == [
        {"name": "Rat", "type": "Beast", "count": 3, "fields": {"no": "007"}},
        {"name": "Cat", "type": "Beast", "count": 2, "fields": {"no": "TRUE"}},
    ]
    place = (result.list.origin / "card" / 1 / "count").position()
    assert (place.line, place.cell) == (5, "sheet Cards, row 5, column C (Qty)")


def test_doubtful_cells_are_named(read, workbook):
    def change(book):
        book.active["B4"].number_format = "d-mmm"
        book.active.row_dimensions[5].hidden = True

    rows = [["Name", "V"], ["A", "=1+1"], ["B", "#REF!"], ["C", datetime.date(2024, 1, 2)], ["D", 1]]
    result = read(workbook(change, Cards=rows))
    assert result.each("v") == ["=1+1", "#REF!", "2-Jan", 1]
    assert [(f.code, f.position.line) for f in result.warnings] == [
        ("doubtful-cell", n) for n in (2, 3, 4, 5)
    ]


def rewritten(path, part, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts[part]
    parts[part] = parts[part].replace(old, new)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return path


def test_a_formula_gives_its_value(read, workbook):
    path = workbook(Cards=[["Name", "Qty"], ["Rat", "=2*2"]])
    result = read(rewritten(path, "xl/worksheets/sheet1.xml", b"</f><v />", b"</f><v>4</v>"))
    assert (result.each("count"), result.codes) == ([4], [])


def test_sheets(read, workbook):
    path = workbook(Rats=CARDS, Dogs=[["Name"], ["Rex"]])
    assert read(path).each("name") == ["Rat", "Cat"]
    assert "other sheets, which were not read: Dogs" in read(path).said
    assert read(path, sheet="dogs").each("name") == read(path, sheet="2").each("name") == ["Rex"]
    with pytest.raises(Problem) as refusal:
        read(path, sheet="Dog")
    assert "Rats and Dogs" in refusal.value.hint


def test_a_first_sheet_of_notes_is_passed_over_with_a_warning(read, workbook):
    result = read(workbook(About=[["Read me first"], ["Second draft"]], Cards=CARDS))
    assert (result.each("name"), result.codes) == (["Rat", "Cat"], ["other-sheets"])


def test_a_cell_in_the_far_corner_costs_nothing(read, workbook):
    result = read(workbook(lambda book: book.active.cell(1_048_576, 16_384, "x"), Cards=CARDS))
    assert result.each("name") == ["Rat", "Cat", ""]


def test_the_content_decides_and_not_the_name(read, workbook):
    assert read(workbook(Cards=CARDS).read_bytes(), "cards.csv").each("name") == ["Rat", "Cat"]
    assert read("Name\tQty\nRat\t2\n", "cards.xls").each("count") == [2]


def test_damage_anywhere_is_a_message(read, workbook):
    whole = workbook(Cards=CARDS).read_bytes()
    for data in (b"", whole[:3], whole[:200], whole[:-30], b"\xd0\xcf\x11\xe0" + bytes(600)):
        with pytest.raises(Problem, match="cut off, damaged"):
            read(data, "cut.xlsx")
    rng, outcomes = random.Random(2), set()
    for _ in range(150):
        at = rng.randrange(len(whole))
        try:
            assert read(whole[:at] + rng.randbytes(2) + whole[at + 2 :], "cut.xlsx").each("name") == [
                "Rat",
                "Cat",
            ]
        except Problem as problem:
            outcomes.add(problem.code)
    assert "bad-workbook" in outcomes


def test_an_entity_is_never_expanded(read, workbook):
    doctype = b'<!DOCTYPE x [<!ENTITY e SYSTEM "secret.txt">]><worksheet '
    with pytest.raises(Problem, match="damaged"):
        read(rewritten(workbook(Cards=CARDS), "xl/worksheets/sheet1.xml", b"<worksheet ", doctype))


def test_a_workbook_that_unpacks_too_far_is_refused(read, workbook):
    path = workbook(Cards=CARDS)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("xl/padding.xml", b" ")
        archive.getinfo("xl/padding.xml").file_size = 501_000_000
    with pytest.raises(Problem, match="unpacks to 501 MB; the limit is 500 MB"):
        read(path)


def ods(path, rows):
    space = 'xmlns:{0}="urn:oasis:names:tc:opendocument:xmlns:{0}:1.0"'
    spaces = " ".join(map(space.format, ("office", "table", "text")))
    body = f'<table:table table:name="Cards">{rows}</table:table>'
    body = body.replace("<row", "<table:table-row").replace("</row", "</table:table-row")
    body = body.replace("<cell", "<table:table-cell").replace("</cell", "</table:table-cell")
    body = body.replace("<p>", "<text:p>").replace("</p>", "</text:p>")
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    return path


def test_ods(read, tmp_path):
    rows = (
        "<row><cell><p>Name</p></cell><cell><p>Text</p></cell><cell><p>No</p></cell>"
        '<cell table:number-columns-repeated="16000"/></row>'
        '<row table:number-rows-repeated="2"><cell>'
        "<office:annotation><p>note</p></office:annotation><p>Rat</p></cell>"
        '<cell><p>One <text:s text:c="2"/><text:span>two</text:span></p><p>three</p></cell>'
        '<cell office:value="7"><p>007</p></cell></row>'
        '<row table:number-rows-repeated="1048000"><cell table:number-columns-repeated="1024"/></row>'
    )
    cards = read(ods(tmp_path / "a.ods", rows)).cards
    assert cards == [{"name": "Rat", "count": 2, "text": "One   two\nthree", "fields": {"no": "007"}}]


@pytest.mark.parametrize(
    "repeated",
    ['<row table:number-rows-repeated="{}"><cell>', '<row><cell table:number-columns-repeated="{}">'],
)
def test_ods_repeats_are_bounded(read, tmp_path, repeated):
    with pytest.raises(Problem, match="the limit is"):
        read(ods(tmp_path / "a.ods", repeated.format(10**12) + "<p>x</p></cell></row>"))


def test_a_hidden_column_is_kept_and_not_printed(read, workbook):
    def change(book):
        book.active.column_dimensions["C"].hidden = True

    result = read(workbook(change, Cards=CARDS))
    assert (result.each("code"), result.list.data["fields"]["code"]["role"]) == (["007", 2], "working")


@pytest.mark.parametrize("name", ["libreoffice.ods", "libreoffice.xls"])
def test_files_that_libreoffice_saved(read, name):
    result = read(Path(__file__).parent / "files" / name)
    assert result.each("count") == [3, 1, 2, 12]
    assert result.each("no") == ["007", "008", "1/2", "010"]
    assert result.each("cost") == [2, 1.5, -1, 1200]
    assert (result.cards[1]["name"], result.cards[1]["text"]) == (
        "Café owner",
        "+1 cheese; then\ndiscard one.",
    )
