"""Printing, exporting, and what has changed since a printing."""

import io
import re
import zipfile

from playwright.sync_api import expect

from printkit.outputs.exports.targets import TARGETS
from tests.preview.user import changed, picture, text_of


def test_a_download_is_what_build_writes_and_an_error_takes_the_sheets_away(user, deck, run, write, tmp_path):
    page = user.start()
    user.view("Print")
    page.get_by_role("combobox", name="Paper").select_option("letter")
    page.get_by_role("combobox", name="Layout").select_option("duplex")
    page.get_by_text("More options").click()
    page.get_by_role("textbox", name="Stamp", exact=True).fill("v2")
    name = f"{tmp_path.name}-cards.pdf"
    downloaded = user.download(f"Download {name}")
    run("build", "--paper", "letter", "--layout", "duplex", "--stamp", "v2")
    assert downloaded == (tmp_path / "output" / tmp_path.name / name).read_bytes()

    page.get_by_role("textbox", name="Margin", exact=True).fill("90")
    expect(page.get_by_role("alert")).to_contain_text("cannot be printed yet")
    expect(page.locator(".pages img")).to_have_count(0)
    page.get_by_role("textbox", name="Margin", exact=True).fill("")
    picture(page.locator(".pages img").first)
    write("rules.md", "# Playing\n\nTake [[Nothing]].\n")
    expect(page.get_by_role("alert")).to_contain_text("no card 'Nothing'")
    expect(user.button("Download the PDF")).to_be_disabled()


def test_every_export_and_the_release_is_a_download(user, deck):
    page = user.start()
    user.view("Export")
    links = page.get_by_role("navigation", name="Exports").get_by_role("button")
    expect(links).to_have_count(len(TARGETS) + 1)
    for link in links.all():
        link.click()
        data = user.download("Download")
        assert not zipfile.ZipFile(io.BytesIO(data)).testzip() if data.startswith(b"PK") else len(data) > 50


def test_the_changes_since_a_printing_stand_side_by_side_and_print_alone(user, deck):
    page = user.start()
    printed = picture(user.tile("Whistle").locator("img"))
    user.view("Changes")
    user.click("Download and remember…")
    user.download("Download", user.dialog)
    expect(page.get_by_text("Nothing has changed")).to_be_visible()
    deck.write_text(deck.read_text().replace("Move one rat.", "Move two rats."))
    change = page.get_by_role("region", name="Whistle")
    expect(change.locator("ins").first).to_contain_text("two")
    assert picture(change.get_by_alt_text("as it was")) == printed
    assert picture(change.get_by_alt_text("as it is")) != printed
    sheets = text_of(user.download("Only the changes"))
    assert "Move two rats." in sheets and "Stowaway" not in sheets
    expect(page.locator(".said")).to_contain_text(re.compile("Pull.*1 x Whistle", re.DOTALL))


def test_backs_guides_and_statistics(user, deck):
    page = user.start()
    front = picture(image := user.tile("Whistle").locator("img"))
    for label in ("Show the backs", "Show the cut and safe lines"):
        user.click(label)
        changed(image, front)
        user.click(label)
        expect(image).to_have_attribute("src", re.compile(front))
    user.view("Statistics")
    expect(page.locator(".chart", has_text="By Cost")).to_contain_text("4 copies have it; the mean is 2.5")
