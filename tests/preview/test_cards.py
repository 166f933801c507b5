"""Editing cards in the grid, in the open card and in the table."""

import re

from playwright.sync_api import expect

from printkit import load_deck
from tests.preview.user import DECK, RULES, changed, picture, png, read


def test_typing_redraws_the_card_and_only_its_values_change_in_the_file(user, deck):
    user.start()
    other = picture(user.tile("Whistle").locator("img"))
    user.open("Stowaway")
    before = picture(face := user.card.locator(".stage img"))
    user.field("Text").fill("Hide.")
    changed(face, before)
    assert deck.read_text() == DECK
    user.save("Cost", "X")
    user.save("Cost", "2")
    user.save("Copies", "4")
    assert deck.read_text() == DECK.replace("Give [[Whistle]] to a rat.", "Hide.").replace("= 3", "= 4")
    assert picture(user.tile("Whistle").locator("img")) == other


def test_cards_are_renamed_copied_moved_and_deleted_with_references_following(user, deck, tmp_path):
    page = user.start()
    user.open("Whistle")
    user.save("Name", "Oboe")
    assert read(deck)["card"][0]["text"] == "Give [[Oboe]] to a rat."
    assert (tmp_path / "rules.md").read_text() == RULES.replace("a Whistle", "an Oboe")
    user.click("Duplicate")
    user.names("Stowaway", "Oboe", "Oboe copy")
    page.keyboard.press("Escape")
    user.tile("Oboe copy").drag_to(user.tile("Stowaway"), target_position={"x": 9, "y": 90})
    user.names("Oboe copy", "Stowaway", "Oboe")
    user.open("Oboe")
    user.click("Delete")
    user.names("Oboe copy", "Stowaway")
    assert load_deck(deck).cards[1].text.source == "Give Oboe to a rat."
    for _ in range(4):
        user.undo()
    assert (deck.read_text(), (tmp_path / "rules.md").read_text()) == (DECK, RULES)
    page.keyboard.press("Control+Shift+z")
    user.names("Stowaway", "Oboe")


def test_a_reference_to_one_of_several_namesakes_follows_it(user, write):
    rats = "".join(f'[[card]]\nname = "Rat"\ntext = "{n}"\n' for n in ("One.", "Two.", "Three."))
    deck = write("deck.toml", f'[deck]\nname = "D"\n{rats}[[card]]\nname = "Cat"\ntext = "Eat [[rat-2]]."\n')
    user.start()
    user.open("Rat")
    user.click("Delete")
    user.names("Rat", "Rat", "Cat")
    two, _, cat = load_deck(deck).cards
    assert (two.text, [span.reference for span in cat.text.spans if span.reference]) == ("Two.", [two.id])


def test_marks_are_completed_and_a_finding_is_fixed_as_it_is_typed(user, deck):
    page = user.start()
    user.open("Whistle")
    user.field("Text").fill("")
    page.keyboard.type("Give [[sto\n {ha\n ")
    user.click("Bold", user.card.locator(".field", has_text="Text"))
    page.keyboard.type("now")
    page.keyboard.press("End")
    page.keyboard.type(" {icon:swor")
    page.get_by_role("option", name="sword", exact=True).click()
    expect(user.field("Text")).to_have_value("Give [[Stowaway]] {hand} **now** {icon:sword}")
    user.field("Text").fill("Find the [[Stowawy]].")
    expect(user.card.locator(".findings")).to_contain_text("no card 'Stowawy'")
    user.click("Fix")
    user.saved()
    assert read(deck)["card"][1]["text"] == "Find the [[Stowaway]]."


def test_the_table_edits_a_csv_in_its_own_encoding_and_takes_a_paste(user, write):
    rows = 'Name;Text;Cost\r\nCafé;"Sip; rest.";1\r\nImp;Hop.;2\r\n'
    cards = write("cards.csv", rows.encode("cp1252"))
    page = user.start("cards.csv")
    user.view("Table")
    page.locator('[data-field="cost"]').first.click()
    page.keyboard.type("5\n")
    user.did("Edit Café")
    user.paste("7\tLeap; land.\n")
    user.did("Edit Imp")
    page.keyboard.press("ArrowDown")
    user.paste('Name\tText\tSpeed\r\nÉlan\t"Run.\nRest."\t3\r\n')
    user.did("Add 1 card")
    wanted = (
        'Name;Text;Cost;speed\r\nCafé;"Sip; rest.";5\r\nImp;"Leap; land.";7\r\nÉlan;"Run.\r\nRest.";;3\r\n'
    )
    assert cards.read_bytes() == wanted.encode("cp1252")
    user.click("Add a field")
    user.dialog.get_by_label("Name").fill("Luck")
    user.click("Add")
    page.locator('[data-field="luck"]').first.click()
    page.locator('[data-field="luck"]').nth(2).click(modifiers=["Shift"])
    user.paste("9")
    user.did("Edit 3 cards")
    assert [card.fields["luck"] for card in load_deck(cards).cards] == [9, 9, 9]
    page.locator('[data-field="name"]').last.click()
    page.keyboard.type("Owl")
    expect(page.locator(".editing textarea")).to_have_value("Owl")
    page.keyboard.press("Enter")
    user.did("Rename")
    assert load_deck(cards).cards[-1].name == "Owl"
    for _ in range(7):
        user.undo()
    assert cards.read_bytes() == rows.encode("cp1252")


def test_find_and_replace_reaches_cards_and_rules(user, deck, write):
    rules = write("rules.md", RULES + "\nA rat is fast. Do not berate it.\n")
    page = user.start()
    page.keyboard.press("Control+h")
    page.get_by_label("Find", exact=True).fill("rat")
    page.get_by_label("Replace with").fill('"mouse"')
    page.get_by_label("Match case").check()
    page.get_by_label("Whole words").check()
    expect(user.button("Replace 3")).to_be_enabled()
    page.get_by_role("checkbox", name=re.compile("Move one")).uncheck()
    user.click("Replace 2")
    user.did("Replace")
    assert deck.read_text() == DECK.replace("a rat", 'a \\"mouse\\"')
    assert rules.read_text().endswith('A "mouse" is fast. Do not berate it.\n')


def test_a_picture_is_dropped_and_framed_also_on_a_row_and_an_icon_is_found(user, write, tmp_path):
    cards = write("cards.csv", "Name,Text\nImp,Hop.\nCat,Purr.\n")
    page = user.start("cards.csv")
    user.drop(user.tile("Imp"), "Wide view.png", png())
    user.did("Add a picture")
    assert (tmp_path / "art/Wide view.png").read_bytes() == png()
    user.open("Imp")
    before = picture(face := user.card.locator(".stage img"))
    user.drag(user.button(re.compile("Frame the picture")), 40, 0)
    user.did("Edit Imp")
    changed(face, before)
    imp = load_deck(cards).cards[0]
    assert (imp.image, imp.fields, imp.focus[1]) == ("art/Wide view.png", {}, 0.5) and imp.focus[0] < 0.45
    user.drop(user.tile("Cat"), "broken.png", b"not a picture")
    expect(page.locator(".toast.error")).to_contain_text("broken.png")
    assert not (tmp_path / "art/broken.png").exists()
    user.open("Cat")
    user.click("Search the icons")
    page.get_by_label("Search the icons").last.fill("cat")
    user.click("cat", user.dialog)
    user.did("Edit Cat")
    assert load_deck(cards).cards[1].image == "icon:cat"


def test_the_page_works_by_keyboard_in_a_narrow_window(user, deck):
    user.page.set_viewport_size({"width": 380, "height": 640})
    page = user.start()
    user.tile("Stowaway").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Alt+ArrowLeft")
    user.names("Whistle", "Stowaway")
    expect(user.tile("Whistle")).to_be_focused()
    page.keyboard.press("Enter")
    for key in ["Tab"] * 25 + ["Shift+Tab"] * 30:
        page.keyboard.press(key)
        assert user.card.evaluate("card => card.contains(document.activeElement)")
    page.go_back()
    expect(user.card).to_be_hidden()
    expect(user.tile("Whistle")).to_be_focused()
    for view in ("Table", "Rules", "Look", "Game", "Checks", "Statistics", "Changes", "Print", "Export"):
        user.view(view)
        assert page.locator("main").evaluate("main => main.scrollWidth <= innerWidth"), view


def test_two_thousand_cards_are_not_all_on_the_page_and_the_search_survives_a_reload(user, write):
    many = "".join(f'[[card]]\nname = "Crate {n}"\ntext = "Holds {n}."\n' for n in range(2000))
    deck = write("deck.toml", f'[deck]\nname = "D"\n{many}')
    page = user.start()
    user.tile("Crate 0").press("End")
    user.open("Crate 1999")
    assert page.locator(".tile").count() < 60
    before = picture(face := user.card.locator(".stage img"))
    user.field("Text").fill("Holds **[[Crate 7]]**.")
    sketched = changed(face, before)
    page.keyboard.press("Control+s")
    user.saved()
    page.get_by_label("Search the cards").fill("crate 1999")
    page.reload()
    user.names("Crate 1999")
    assert picture(face) == sketched and read(deck)["card"][-1]["text"] == "Holds **[[Crate 7]]**."
