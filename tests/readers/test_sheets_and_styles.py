"""Workbooks: several sheets at once, styles in cells, and what a format or a merge hides."""

import zipfile

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from printkit import ReadOptions, import_list, load_deck
from printkit.base.findings import Problem

HEADER = "<row><cell><p>Name</p></cell><cell><p>Qty</p></cell><cell><p>Text</p></cell></row>"


def ods(path, rows, styles="", manifest=""):
    rows = (
        (HEADER + rows)
        .replace("row>", "table-row>")
        .replace("<cell", "<table-cell")
        .replace("/cell", "/table-cell")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("content.xml", f'<content>{styles}<table name="S">{rows}</table></content>')
        archive.writestr("META-INF/manifest.xml", manifest)
    return path


def styles_of(text):
    return [span[:3] for span in text.spans]


def test_all_joins_the_sheets_of_cards(read, workbook):
    path = workbook(
        Readme=[["Read this first"]],
        Crew=[["Name", "Qty", "Text", "Rarity"], ["Pilot", 2, "Steer.", "C"], [None, None, None, "C"]],
        Gear=[["Title", "Effect"], ["Rope", "Climb."]],
        Mix=[["Type", "Count"], ["Crew", 2], ["Gear", 1]],
        **{"Removed cards": [["Name", "Text"], ["Cook", "Stew."]]},
    )
    result = read(path, sheet="all")
    assert (result.each("name"), result.each("type"), result.each("count")) == (
        ["Pilot", "Rope"],
        ["Crew", "Gear"],
        [2, 1],
    )
    assert "Readme, Mix and Removed cards" in result.said
    assert "sheet Gear, row 2" in load_deck(path, ReadOptions(sheet="all")).cards[1].where("text").cell
    assert read(path, sheet="all", columns={"flavor": "Effect"}).each("flavor") == [None, "Climb."]


def test_a_sheet_that_is_called_all(read, workbook):
    path = workbook(Crew=[["Name"], ["Pilot"]], all=[["Name"], ["Rope"]])
    assert read(path, sheet="all").each("name") == ["Rope"]


def test_bold_and_italics_in_xlsx(workbook):
    def change(book):
        book.active["B2"] = CellRichText(TextBlock(InlineFont(b=True), "Steer:"), " move 2*3. ")
        book.active["B3"].font = Font(italic=True)
        for cell in book.active["C"]:
            cell.font = Font(bold=True)

    path = workbook(change, Crew=[["Name", "Text", "Home"], *([name, "Rest.", "Port"] for name in "ABC")])
    decks = load_deck(path), load_deck(path, ReadOptions(markup=True)), load_deck(import_list(path).deck_file)
    for first, second, _ in (deck.cards for deck in decks):
        assert styles_of(first.text) == [("Steer:", True, False), (" move 2*3.", False, False)]
        assert styles_of(second.text) == [("Rest.", False, True)]
        assert styles_of(first.fields["home"]) == [("Port", False, False)]


def test_bold_in_ods(read, tmp_path):
    row = '<row><cell><p>A</p></cell><cell/><cell><p><span style-name="T1">Hit:</span> 2</p></cell></row>'
    path = ods(tmp_path / "a.ods", row, '<style name="T1"><text-properties font-weight="bold"/></style>')
    assert styles_of(read(path).cards[0]["text"]) == [("Hit:", True, False), (" 2", False, False)]


@pytest.mark.parametrize("code", ["0;-0;;@", "#", '0;-0;"-"'])
def test_a_count_of_zero_that_its_format_hides(read, workbook, code):
    def change(book):
        book.active["B3"].number_format = code

    result = read(workbook(change, Crew=[["Name", "Qty"], ["A", 2], ["B", 0]]))
    assert (result.each("count"), result.codes) == ([2, 0], [])


def test_ods_dates_and_what_a_merge_covers(read, tmp_path):
    rows = (
        '<row><cell><p>A</p></cell><cell/><cell value-type="date"><p>01/02/26</p></cell></row>'
        '<row><cell><p>B</p></cell><cell number-columns-spanned="2"><p>2</p></cell>'
        "<covered-table-cell><p>OLD</p></covered-table-cell></row>"
    )
    result = read(ods(tmp_path / "a.ods", rows))
    assert (result.each("text"), result.codes) == (["01/02/26", None], ["doubtful-cell"])


def test_an_encrypted_ods_is_called_so(read, tmp_path):
    with pytest.raises(Problem, match="is encrypted"):
        read(ods(tmp_path / "a.ods", "<", manifest="<manifest:encryption-data/>"))
