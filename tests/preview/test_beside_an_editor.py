"""The files change under the page, edits are refused, and the page or the server goes away."""

import random
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.preview.user import DECK, changed, picture, png, read

RATS = [f'[[card]]\nname = "Rat"\ntext = "{words}"\n' for words in ("Bite.", "Gnaw the the rope.", "Squeak.")]
HEAD = '[deck]\nname = "D"\n'


def test_an_open_card_is_never_taken_for_its_namesake(user, write):
    deck = write("deck.toml", HEAD + "".join(RATS))
    page = user.start()
    user.view("Checks")
    page.locator(".findings li", has_text="the the").first.locator(".chip").click()
    expect(user.field("Text")).to_have_value("Gnaw the the rope.")
    user.view("Cards")
    user.open("Rat", 1)
    user.field("Flavour").fill("Mine.")
    deck.write_text(HEAD + "".join(RATS[1:]))
    user.names("Rat", "Rat")
    page.keyboard.press("Control+s")
    user.saved()
    assert [card.get("flavor") for card in read(deck)["card"]] == ["Mine.", None]

    user.field("Flavour").fill("Still mine.")
    deck.write_text(HEAD + RATS[2])
    expect(user.card).to_contain_text("no longer in the deck")
    expect(user.card).to_contain_text("Still mine.")
    page.keyboard.press("Control+s")
    expect(page.locator("#status")).to_have_text("1 not saved")
    assert deck.read_text() == HEAD + RATS[2]


def test_a_card_that_is_renamed_or_changed_in_the_file_stays_open_and_shows_the_conflict(user, deck):
    user.start()
    user.open("Stowaway")
    user.field("Cost").fill("7")
    deck.write_text(DECK.replace("Stowaway", "Castaway").replace("cost = 2", "cost = 3"))
    expect(user.card.get_by_role("heading")).to_have_text("Castaway")
    expect(user.card.get_by_role("alert")).to_contain_text("Changed in the file meanwhile, to 3")
    user.click("Keep mine")
    user.saved()
    assert read(deck)["card"][0] | {"name": "Castaway", "cost": 7} == read(deck)["card"][0]
    user.click("Duplicate")
    user.names("Castaway", "Castaway copy", "Whistle")


def test_errors_in_the_file_are_shown_and_do_not_stop_other_edits(user, deck):
    page = user.start()
    user.open("Whistle")
    deck.write_text(DECK.replace("[[Whistle]]", "[[Wistle]]"))
    expect(page.locator(".banner")).to_contain_text("no card 'Wistle'")
    user.save("Cost", "5")
    user.view("Checks")
    user.click("Fix", page.locator(".findings li", has_text="Wistle"))
    user.did("Change")
    sound = DECK.replace("cost = 4", "cost = 5")
    assert deck.read_text() == sound

    user.view("Cards")
    user.open("Whistle")
    deck.write_text(sound.replace("count = 3", "count = = 3"))
    expect(page.locator(".banner")).to_contain_text("last good cards")
    user.enter("Cost", "6")
    expect(user.card.get_by_role("alert")).to_contain_text("cannot be read")
    user.click("deck.toml, line 12", page.locator(".banner"))
    page.get_by_label("deck.toml", exact=True).fill(sound)
    user.click("Save")
    expect(page.locator(".banner")).to_be_hidden()
    page.keyboard.press("Control+s")
    user.saved()
    assert deck.read_text() == DECK.replace("cost = 4", "cost = 6")


def test_an_edit_that_would_break_the_deck_is_refused_and_later_ones_work(user, write):
    zones = '<text>{{ ["Keep", "Crypt", "Sky"][card.zone - 1] }}</text>'
    write("t.j2", f'<card><image src="{{{{ art }}}}"/>{zones}</card>')
    cards = "".join(f'[[card]]\nname = "{name}"\nzone = 1\n' for name in ("Hero", "Rats"))
    deck = write("deck.toml", before := f'{HEAD}template = "t.j2"\n{cards}')
    user.start()
    user.open("Rats")
    for label, text in (("Zone", "4"), ("Picture", "../secret.png"), ("Copies", "many")):
        user.enter(label, text)
        expect(user.card.get_by_role("alert")).to_contain_text("Not saved")
        assert deck.read_text() == before
        user.click("Discard")
    user.save("Zone", "2")
    assert read(deck)["card"][1]["zone"] == 2


def test_templates_art_and_lists_are_followed(user, write):
    write("deck.toml", HEAD + 'template = "t.j2"\n[[source]]\nfile = "cards.csv"\n')
    write("cards.csv", "Name,Text\nImp,Hop.\n")
    write("t.j2", template := '<card><image src="{{ art }}"/><text>{{ card.text }}</text></card>')
    page = user.start()
    seen = picture(image := user.tile("Imp").locator("img"))
    for name, content in (
        ("cards.csv", "Name,Text\nImp,Skip.\n"),
        ("art/imp.png", png()),
        ("t.j2", template.replace("<card", '<card fill="gold"')),
    ):
        write(name, content)
        seen = changed(image, seen)
    write("t.j2", "<card>{{ oops </card>")
    expect(page.locator(".banner")).to_contain_text("t.j2, line 1")
    assert picture(image) == seen


def test_nothing_typed_is_lost_to_a_reload_a_stopped_server_or_a_closed_tab(user, deck, serve, tmp_path):
    page = user.start()
    user.open("Stowaway")
    user.save("Cost", "8")
    user.field("Text").fill("Half a tho")
    page.reload()
    expect(user.field("Text")).to_have_value("Half a tho")
    serve.stop()
    expect(page.locator("#status")).to_contain_text("stopped")
    user.enter("Text", "Half a thought.")
    serve(port=urlsplit(user.address).port)
    expect(page.locator("#status")).to_have_text("1 not saved")
    expect(user.field("Text")).to_have_value("Half a thought.")
    page.wait_for_function("() => !Object.keys(localStorage).some((name) => name.includes('unsaved'))")

    user.page = page.context.new_page()
    page.close()
    serve.stop()
    user.start()
    user.click("1 not saved")
    user.click("Save all")
    user.saved()
    assert read(deck)["card"][0]["text"] == "Half a thought."


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_outside_changes_and_undo_leave_what_a_model_says(user, write, seed):
    """The cards share two names, so only their texts tell them apart."""
    chance, is_csv = random.Random(seed), seed % 2
    cards = [(chance.choice(["Rat", "Cat"]), f"Start {n}.") for n in range(5)]

    def entry(name, text):
        return f"{name},{text}\n" if is_csv else f'\n[[card]]\nname = "{name}"\ntext = "{text}"\n'

    def file_text():
        return ("Name,Text\n" if is_csv else HEAD) + "".join(entry(*card) for card in cards)

    def on_show():
        tiles = page.locator(".tile")
        expect(tiles).to_have_count(len(cards))
        for index, (_, text) in enumerate(cards):
            expect(tiles.nth(index)).to_have_attribute("aria-description", text)
        user.saved()

    path = write("cards.csv" if is_csv else "deck.toml", file_text())
    page = user.start(path.name)
    page.goto(f"{user.address}#zoom=110")
    earlier, later = [], []
    for step in range(24):
        on_show()
        index, before = chance.randrange(len(cards)), list(cards)
        action = chance.choice(["type", "type beside", "delete", "move", "outside", "undo", "undo", "redo"])
        if action in ("undo", "redo"):
            source, target = (earlier, later) if action == "undo" else (later, earlier)
            if source:
                user.click(re.compile(f"^{action.title()}: "))
                target.append(before)
                cards[:] = source.pop()
            continue
        if action == "outside":
            cards.insert(index, ("Rat", f"Added {step}."))
            write(path.name, file_text())
            earlier, later = [], []
            continue
        page.locator(".tile").nth(index).click()
        expect(user.field("Text")).to_have_value(cards[index][1])
        if action == "delete" and len(cards) > 3:
            user.click("Delete")
            del cards[index]
        elif action == "move" and index:
            page.keyboard.press("Escape")
            page.locator(".tile").nth(index).press("Alt+ArrowLeft")
            cards.insert(index - 1, cards.pop(index))
        else:
            user.field("Text").fill(f"Typed {step}.")
            if action == "type beside" and index and len(cards) > 3:
                del cards[0]
                write(path.name, file_text())
                index, before, earlier = index - 1, list(cards), []
            page.keyboard.press("Control+s")
            cards[index] = (cards[index][0], f"Typed {step}.")
        earlier, later = [*earlier, before], []
        on_show()
        assert path.read_text() == file_text()
    on_show()
    assert path.read_text() == file_text()


def test_undo_keeps_what_an_editor_has_changed_since(user, deck):
    user.start()
    user.open("Whistle")
    user.save("Cost", "9")
    deck.write_text(deck.read_text().replace("Stowaway", "Castaway"))
    user.names("Castaway", "Whistle")
    user.undo()
    assert deck.read_text() == DECK.replace("Stowaway", "Castaway")
