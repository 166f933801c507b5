"""The look, the rulebook, the forms of the deck file, and translations."""

import re

import polib
from playwright.sync_api import expect

from printkit import check_deck, load_deck
from tests.preview.user import DECK, RULES, changed, picture, read, text_of


def test_a_look_is_chosen_restyled_and_its_boxes_are_changed_in_the_decks_own_copy(user, deck, tmp_path):
    page = user.start()
    user.view("Look")
    user.click("Trading")
    user.did("Use the look")
    user.click("Design")
    seen = picture(face := page.locator(".easel img"))
    user.save("Paper", "#ffeecc")
    user.field("Title font").click()
    user.click(re.compile("Comic$"))
    user.did("Change look title_font")
    assert read(deck)["look"] == {"paper": "#ffeecc", "title_font": "comic"}
    seen = changed(face, seen)

    size = page.locator(".overlay").bounding_box()
    page.locator(".overlay").click(position={"x": size["width"] * 0.3, "y": size["height"] * 0.08})
    expect(page.locator(".settings h2")).to_have_text("Name")
    user.save("Size (pt)", "17")
    own = tmp_path / read(deck)["deck"]["template"]
    assert re.search(r'<text part="name" .*size="17"', own.read_text()) and own.name == "my-trading.j2"
    changed(face, seen)

    user.click("Add a box: Text")
    user.save("Words", "<b> {{ 1 }}")
    page.get_by_role("combobox", name="Shows").select_option("cost")
    user.did("Change what a box shows")
    user.drag(page.locator(".outline.selected"), size["width"] / 63.5 * 5, 0)
    user.did("Move a box")
    user.drag(page.locator('[data-handle="1 0.5"]'), -size["width"] / 63.5 * 10, 0)
    expect(user.field("Width")).to_have_value(re.compile(r"^2[12](\.\d)?$"))
    x = re.search(r'<text at="top-left" x="([\d.]+)".*>\{\{ card.cost \}\}</text>', own.read_text())[1]
    assert abs(float(x) - 21) < 0.4
    user.click("Remove the box")
    user.did("Remove a box")
    assert "card.cost" not in own.read_text()

    user.click("Source")
    source = page.get_by_label("templates/my-trading.j2", exact=True)
    source.fill(own.read_text().replace('size="17"', 'size="huge"'))
    line = own.read_text()[: own.read_text().index('size="17"')].count("\n") + 1
    expect(user.button(f"Line {line}")).to_be_visible()
    source.fill(own.read_text())
    while page.get_by_role("button", name="Undo: ").count():
        user.undo()
    assert deck.read_text() == DECK and not own.exists()


def test_types_values_terms_and_symbols_have_forms(user, deck, tmp_path):
    page = user.start()
    user.view("Game")
    user.save("Designer", "A. Designer")
    user.click("Types")
    user.click("Rat")
    user.save("Colour", "#804020")
    user.click("Rename Rat")
    page.get_by_label("New name").fill("Mouse")
    user.click("Rename")
    user.did("Rename Rat")
    user.click("Values")
    user.save("hand", "7")
    user.click("Rename hand")
    page.get_by_label("New name").fill("start")
    user.click("Rename")
    user.did("Rename hand")
    for section, noun, name, first in (
        ("Terms", "term", "aboard", "On the ship."),
        ("Symbols", "symbol", "coin", ""),
    ):
        user.click(section)
        user.click(f"Add a {noun}")
        user.dialog.get_by_role("textbox").first.fill(name)
        user.dialog.get_by_role("textbox").last.fill(first)
        user.click("Add")
        user.did(f"Add {name}")
    user.save("Letters", "C")
    user.enter("Colour", "no colour")
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    loaded = load_deck(deck)
    assert (loaded.designer, loaded.values, loaded.symbols["coin"].letters) == (
        "A. Designer",
        {"start": 7},
        "C",
    )
    assert (loaded.types["Mouse"].color, loaded.terms["aboard"].means) == ("#804020", "On the ship.")
    assert (loaded.cards[0].type, loaded.cards[1].text) == ("Mouse", "Move one mouse.")
    assert "{start}" in (tmp_path / "rules.md").read_text()


def test_the_rulebook_is_edited_beside_its_pages_and_an_outside_change_is_kept(user, deck, write):
    rules = write("rules.md", RULES + "\n## Winning\n\nThe last rat wins.\n")
    page = user.start()
    user.view("Rules")
    picture(page.locator(".pages img").first)
    text = page.get_by_label("rules.md", exact=True)
    text.fill(rules.read_text().replace("last rat", "[[Stowawy]]"))
    expect(user.button("Line 7")).to_be_visible()
    expect(user.button(re.compile("^Download"))).to_be_disabled()
    text.fill(rules.read_text().replace("last rat", "[[Stowaway]]"))
    rules.write_text(rules.read_text().replace("# Playing", "# How to play"))
    user.click("Save")
    user.saved()
    expect(text).to_have_value(rules.read_text())
    printed = text_of(user.download(re.compile("^Download")))
    assert "How to play" in printed and "The Stowaway wins" in printed


def test_two_languages_stand_side_by_side_and_the_translation_is_edited(user, deck, tmp_path):
    page = user.start()
    user.view("Translate")
    user.click("Add a language")
    user.dialog.get_by_role("combobox").fill("French")
    user.click("Add")
    original, french = (
        picture(image) for image in (page.locator("figure img").first, page.locator("figure img").last)
    )
    page.get_by_label("Translation of the name of the card").fill("Passager clandestin")
    changed(page.locator("figure img").last, french)
    page.keyboard.press("Control+s")
    user.saved()
    assert picture(page.locator("figure img").first) == original
    page.get_by_label("Translation of the text of the card").fill("Piochez 77 cartes.")
    page.keyboard.press("Control+s")
    expect(page.get_by_text(re.compile("translation (has|adds) 77"))).to_be_visible()
    user.click("Rules and other words")
    page.locator(".message-pair", has_text="Whoever holds").get_by_role("textbox").fill("Piochez 88.")
    page.keyboard.press("Control+s")
    expect(page.get_by_text(re.compile("translation (has|adds) 88"))).to_be_visible()
    page.locator(".message-pair", has_text="Whoever holds").get_by_role("textbox").fill(
        "Piochez {hand} cartes."
    )
    page.keyboard.press("Control+s")
    user.saved()
    translated = {
        entry.msgstr for entry in polib.pofile(tmp_path / "translations/fr.po").translated_entries()
    }
    assert translated >= {"Passager clandestin", "Piochez {hand} cartes."}
    user.view("Print")
    page.get_by_role("combobox", name="Language").select_option("fr")
    assert "Passager clandestin" in text_of(user.download(f"Download {tmp_path.name}-fr-cards.pdf"))


def test_a_box_that_is_dragged_over_the_picture_stays_in_view(user, deck, tmp_path):
    page = user.start()
    user.view("Look")
    user.click("Trading")
    user.did("Use the look")
    user.click("Design")
    size = page.locator(".overlay").bounding_box()
    page.locator(".overlay").click(position={"x": size["width"] * 0.3, "y": size["height"] * 0.08})
    user.click("Place it freely")
    user.did("Move a box")
    user.drag(page.locator(".outline.selected"), 0, size["height"] * 0.2)
    expect(user.field("Y")).to_have_value(re.compile(r"^[12]\d"))
    assert 'front="true"' in (tmp_path / read(deck)["deck"]["template"]).read_text()
    assert "text-covered" not in {finding.code for finding in check_deck(deck).findings}
