"""Follows docs/tutorial.md in a browser. `python -m docs.pictures tutorial` takes its pictures on the way."""

import csv
import io

from playwright.sync_api import expect

from tests.manual.pages import blocks_of, text_of
from tests.preview.user import picture
from tests.preview.user import text_of as text_of_pdf

TUTORIAL = text_of("tutorial.md")


def spreadsheet():
    rows = [line.split("|")[1:-1] for line in TUTORIAL.splitlines() if line.startswith("| ")]
    csv.writer(file := io.StringIO()).writerows([cell.strip() for cell in row] for row in rows)
    return file.getvalue().encode()


def follow(user, shoot=lambda name: None):
    page = user.page

    def told(name):
        assert f"**{name}**" in TUTORIAL
        return name

    user.drop(page.locator(".dropzone"), "harbour.csv", spreadsheet())
    expect(page.get_by_label("The column Count holds")).to_have_value("count")
    shoot("columns")
    user.click(told("Make the game"))
    user.names("Harbour Cat", "Old Lighthouse", "Sudden Squall", "Kraken")

    user.view(told("Look"))
    user.click(told("Market"))
    user.saved()
    expect(user.button(told("Design"))).to_be_visible()
    shoot("gallery")

    user.view(told("Checks"))
    expect(page.locator("main")).to_contain_text("discrad")
    user.view(told("Cards"))
    user.open("Sudden Squall")
    shoot("card")
    user.click(told("Fix"))
    expect(user.field("Text")).to_have_value("Each player must discard a card.")

    user.view(told("Rules"))
    page.get_by_label("rules.md", exact=True).fill(blocks_of("tutorial.md", "text")[0])
    user.click(told("Save"))
    user.saved()
    picture(page.locator(".pages img").first)
    shoot("rules")

    user.view(told("Print"))
    shoot("print")
    user.click(told("Download and remember…"))
    user.download("Download", user.dialog)

    user.view("Cards")
    user.open("Kraken")
    user.save("Cost", "6")
    user.view(told("Changes"))
    picture(page.get_by_role("region", name="Kraken").get_by_alt_text("as it is"))
    shoot("changes")
    sheet = text_of_pdf(user.download(told("Only the changes")))
    assert "Kraken" in sheet and "6" in sheet and "Squall" not in sheet
    expect(page.locator(".said")).to_contain_text("1 x Kraken")

    user.view("Cards")
    user.click("Add a card")
    user.view("Checks")
    expect(page.locator("main")).to_contain_text("7 cards")


def test_the_tutorial(user):
    user.start()
    follow(user)
