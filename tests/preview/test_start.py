"""From an empty folder to a game."""

import io

import openpyxl
from playwright.sync_api import expect

from printkit import load_deck
from tests.links.sheet_server import sheet_server
from tests.preview.user import png, read, text_of


def test_a_new_game_is_started_edited_and_printed_and_undo_leaves_the_folder_empty(user, tmp_path):
    page = user.start()
    page.get_by_label("The game's name").fill("Moon Market")
    user.click("Start a new game")
    expect(page.get_by_role("heading", level=1)).to_have_text("Moon Market")
    user.click("Add a card")
    expect(user.field("Name")).to_be_focused()
    page.keyboard.type("Comet\n")
    user.did("Rename")
    user.save("Text", "Gain **2** dust.")
    user.view("Print")
    assert "Gain 2 dust." in text_of(user.download(f"Download {tmp_path.name}-cards.pdf"))
    for _ in range(3):
        user.undo()
    user.click("Undo: Start the game")
    expect(user.button("Start a new game")).to_be_visible()
    assert [file.name for file in tmp_path.rglob("[!.]*") if file.is_file()] == []


def test_a_dropped_spreadsheet_shows_its_columns_which_can_be_corrected(user, tmp_path):
    page = user.start()
    rows = b"Name,Blurb,Qty,Secret\nImp,Hop about the room now.,2,a\nCat,Purr and draw a card.,3,b\n"
    user.drop(page.locator(".dropzone"), "my cards.csv", rows)
    expect(page.get_by_label("The column Qty holds")).to_have_value("count")
    page.get_by_label("The column Secret holds").select_option("hidden")
    expect(page.locator("td.hidden")).to_have_count(2)
    page.get_by_label("The column Blurb holds").select_option("flavor")
    expect(page.locator("td.flavor")).to_have_count(2)
    user.click("Make the game")
    user.names("Imp", "Cat")
    deck = load_deck(tmp_path)
    assert (deck.cards[1].flavor, deck.cards[1].count) == ("Purr and draw a card.", 3)
    assert not deck.fields["secret"].show and (tmp_path / "my cards.csv").read_bytes() == rows


def test_dropped_pictures_become_cards_and_a_wrong_link_or_file_is_explained(user, tmp_path):
    page = user.start()
    page.get_by_label("A Google Sheet's link").fill("my cards")
    user.click("Read it")
    expect(page.locator(".findings")).to_contain_text("Google Sheet")
    user.click("Back")
    user.drop(page.locator(".dropzone"), "song.mp3", b"ID3")
    expect(page.locator(".findings")).to_contain_text("is not a card list")
    user.click("Back")
    with page.expect_file_chooser() as chooser:
        user.click("Choose a file…")
    files = [
        {"name": f"{name}.png", "mimeType": "image/png", "buffer": png((250, 350))} for name in ("Ant", "Bee")
    ]
    chooser.value.set_files(files)
    user.click("Make the game")
    user.names("Ant", "Bee")
    assert len(load_deck(tmp_path).cards) == len(list(tmp_path.rglob("*.png"))) == 2


def test_a_workbooks_card_says_where_its_cell_is_and_can_be_moved(user, write, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "Text", "Cost"], ["Imp", "<img src=x> *hops* *far*", 1], ["Cat", "Purr.", 2]):
        book.active.append(row)
    book.save(file := io.BytesIO())
    write("cards.xlsx", file.getvalue())
    page = user.start("cards.xlsx")
    user.open("Imp")
    expect(user.field("Text")).to_be_disabled()
    expect(user.card).to_contain_text("row 2, column B (Text)")
    user.click("Move the cards into a file I can edit")
    user.did("Move the cards")
    user.save("Cost", "7")
    assert [card["cost"] for card in read(tmp_path / "deck.toml")["card"]] == [7, 2]
    assert load_deck(tmp_path).cards[0].text == "<img src=x> *hops* *far*"
    assert (tmp_path / "cards.xlsx").read_bytes() == file.getvalue()
    assert page.locator('img[src="x"]').count() == 0


def test_a_sheets_link_is_fetched_only_when_the_user_asks(user, tmp_path):
    with sheet_server() as sheet:
        page = user.start()
        page.get_by_label("A Google Sheet's link").fill(sheet.link)
        user.click("Read it")
        user.click("Make the game")
        user.names("Rat", "Cat")
        assert read(tmp_path / "deck.toml")["source"][0]["file"] == sheet.link
        sheet.tabs["Cards"].append(("Dog", "Bark."))
        sheet.requests.clear()
        page.reload()
        user.open("Rat")
        expect(user.card).to_contain_text("copy of a Google Sheet")
        assert not sheet.requests
        user.click("Download the sheet again")
        user.names("Rat", "Cat", "Dog")
