import io
import re

import pypdf
import pytest
from PIL import Image
from playwright.sync_api import expect

DECK = """\
# The harbour deck
[deck]
name = "Harbour Rats"
rules = "rules.md"

[[card]]
name = "Stowaway"   # the first card
type = "Rat"
count = 3
text = "Give [[Whistle]] to a rat."
cost = 2

[[card]]
name = "Whistle"
type = "Item"
text = 'Move one rat.'
cost = 4
"""
MANY = "".join(f'[[card]]\nname = "Crate {n}"\ntype = "Item"\ntext = "Holds {n}."\n' for n in range(60))


@pytest.fixture
def deck(write):
    write("rules.md", "# Playing\n\nTake turns.\n")
    return write("deck.toml", DECK)


def tile(page, card_id):
    return page.locator(f'.tile[data-id="{card_id}"]')


def picture(image):
    """The address of an image, once it has been drawn."""
    expect(image).to_have_attribute("src", re.compile("."))
    expect(image).to_have_js_property("complete", True)
    assert image.evaluate("image => image.naturalWidth") > 0
    return image.get_attribute("src")


def changed(image, before):
    expect(image).not_to_have_attribute("src", before)
    return picture(image)


def field(page, key):
    return page.locator(f'#fields [data-key="{key}"]')


def test_a_save_redraws_its_card_alone_and_a_broken_one_keeps_the_cards(page, serve, deck, write):
    page.goto(serve())
    whistle, stowaway = tile(page, "whistle").locator("img"), tile(page, "stowaway").locator("img")
    first, untouched = picture(whistle), picture(stowaway)

    write("deck.toml.new", DECK.replace("one rat", "two rats")).replace(deck)
    second = changed(whistle, first)
    expect(whistle).to_have_attribute("alt", "Move two rats.")
    assert picture(stowaway) == untouched

    deck.write_text(DECK.replace("count = 3", "count = "))
    expect(page.get_by_role("alert")).to_contain_text("deck.toml, line 9")
    assert picture(whistle) == second

    deck.write_text(DECK)
    expect(page.locator("#broken")).to_be_hidden()
    assert changed(whistle, second) == first


def test_templates_art_and_rules_are_followed(page, serve, deck, write, tmp_path):
    deck.write_text(DECK.replace("[deck]", '[deck]\ntemplate = "looks/card.j2"'))
    write("looks/card.j2", '<card><image src="{{ art }}"/></card>')
    address = serve()
    page.goto(address)
    face = tile(page, "whistle").locator("img")
    source = picture(face)

    def middle():
        image = Image.open(io.BytesIO(page.request.get(address + source[1:]).body()))
        return image.getpixel((image.width // 2, image.height // 2))

    (tmp_path / "art").mkdir()
    for color in [(255, 0, 0), (0, 0, 255)]:
        Image.new("RGB", (600, 800), color).save(tmp_path / "new.tmp", "png")
        (tmp_path / "new.tmp").replace(tmp_path / "art" / "whistle.png")
        source = changed(face, source)
        assert middle() == pytest.approx(color, abs=2)

    write("looks/card.j2", "<card>\n<colunm/></card>")
    expect(page.get_by_role("alert")).to_contain_text("looks/card.j2, line 2")
    assert picture(face) == source
    write("looks/card.j2", '<card fill="#00ff00"/>')
    source = changed(face, source)
    assert middle() == (0, 255, 0)

    write("rules.md", "# Playing\n\nTake [[Wistle]].\n")
    page.get_by_role("button", name="Findings").click()
    expect(page.locator("#findings")).to_contain_text("rules.md, line 3")


def test_an_edit_in_the_page_changes_only_its_values_in_the_file(page, serve, deck):
    deck.write_bytes(b"\xef\xbb\xbf" + DECK.replace("\n", "\r\n").encode())
    page.goto(serve())
    tile(page, "stowaway").click()
    before = picture(page.locator("#editor-face"))
    field(page, "text").fill('Say "**boo**".')
    field(page, "cost").fill("5")
    changed(page.locator("#editor-face"), before)
    assert "boo" not in deck.read_text("utf-8")

    page.keyboard.press("Control+s")
    expect(page.locator("#saved")).to_have_text("Saved.")
    wanted = DECK.replace("Give [[Whistle]] to a rat.", 'Say \\"**boo**\\".').replace("cost = 2", "cost = 5")
    assert deck.read_bytes() == b"\xef\xbb\xbf" + wanted.replace("\n", "\r\n").encode()

    field(page, "name").fill("Castaway")
    field(page, "name").press("Enter")
    expect(page.locator("#editor-name")).to_have_text("Castaway")
    assert 'name = "Castaway"   # the first card' in deck.read_text("utf-8")


def test_a_save_is_refused_if_the_file_changed_or_would_break(page, serve, deck):
    page.goto(serve())
    tile(page, "whistle").click()
    field(page, "count").fill("many")
    page.locator("#save").click()
    expect(page.locator("#saved")).to_have_text("Not saved.")
    assert deck.read_text() == DECK

    field(page, "count").fill("2")
    theirs = DECK.replace("cost = 4", "cost = 9").replace("Harbour Rats", "Dock Rats")
    deck.write_text(theirs)
    expect(page.locator("h1")).to_have_text("Dock Rats")
    page.locator("#save").click()
    expect(page.locator("#editor-findings")).to_contain_text("changed on disk")
    assert deck.read_text() == theirs

    page.get_by_role("button", name="Load again").click()
    expect(field(page, "cost")).to_have_value("9")
    page.locator("#save").click()
    expect(page.locator("#saved")).to_have_text("Saved.")
    assert deck.read_text() == theirs + "count = 2\n"


def test_a_spreadsheets_card_says_where_to_edit_it_and_its_text_stays_text(page, serve, write):
    typed = "<img src=x onerror=document.title=1>"
    sheet = write("cards.csv", f"Name,Text\nRope,Climb.\n{typed},{typed}\n")
    page.goto(serve("cards.csv"))
    page.locator(".tile").nth(1).click()
    expect(page.locator("#elsewhere")).to_contain_text("cards.csv, row 3")
    expect(page.locator("#editor-name")).to_have_text(typed)
    assert page.locator('img[src="x"]').count() == 0
    sheet.write_text("Name,Text\nRope,Climb twice.\n")
    expect(tile(page, "rope").locator("img")).to_have_attribute("alt", "Climb twice.")


def test_filters_and_scroll_survive_an_update(page, serve, deck):
    deck.write_text(DECK + MANY)
    page.goto(serve())
    page.get_by_label("Search the cards").fill("holds")
    page.get_by_label("Type", exact=True).select_option("Item")
    expect(page.locator("#tally")).to_have_text("60 cards, 60 copies")
    tile(page, "crate-40").scroll_into_view_if_needed()
    before = picture(tile(page, "crate-40").locator("img"))
    scrolled = page.evaluate("document.querySelector('main').scrollTop")
    assert scrolled > 1000

    deck.write_text(DECK + MANY.replace("Holds 40", "Holds forty"))
    changed(tile(page, "crate-40").locator("img"), before)
    assert page.evaluate("document.querySelector('main').scrollTop") == scrolled
    page.reload()
    expect(page.locator("#tally")).to_have_text("60 cards, 60 copies")


def test_backs_guides_findings_links_and_charts(page, serve, deck):
    deck.write_text(DECK.replace("Move one rat", "Move the the rat"))
    page.goto(serve())
    whistle, stowaway = tile(page, "whistle").locator("img"), tile(page, "stowaway").locator("img")
    front = picture(whistle)
    page.get_by_label("Backs").check()
    back = changed(whistle, front)
    expect(stowaway).to_have_attribute("src", back)
    page.get_by_label("Guides").check()
    changed(whistle, back)

    page.get_by_label("With findings").check()
    expect(page.locator(".tile:visible")).to_have_text([re.compile("Whistle")])
    tile(page, "whistle").click()
    expect(page.locator("#editor-findings")).to_contain_text("spelling")
    expect(page.locator("#links")).to_have_text("Named byStowaway")

    page.get_by_role("button", name="Make-up").click()
    rows = ["Rat375%", "Item125%", "2375%", "300%", "4125%"]
    expect(page.locator(".chart tr")).to_have_text(rows)


def test_sheets_and_rulebook_are_shown_and_download_as_built(page, serve, deck, run, write, tmp_path):
    write("rules.md", "".join(f"# Part {n}\n\n{'Take turns. ' * 200}\n\n" for n in range(8)))
    page.goto(serve())
    run("build", "--paper", "letter")
    for view, section, part in [("Sheets", "#sheets", "cards"), ("Rulebook", "#rules", "rules")]:
        page.get_by_role("button", name=view).click()
        page.get_by_label("Paper").select_option("letter")
        link = page.locator(f"{section} a").first
        expect(link).to_have_attribute("href", re.compile("letter"))
        for image in page.locator(f"{section} img").all()[:3]:
            picture(image)
        with page.expect_download() as download:
            link.click()
        (built,) = tmp_path.glob(f"output/*/*-{part}.pdf")
        assert download.value.suggested_filename == built.name
        assert download.value.path().read_bytes() == built.read_bytes()
        assert "Harbour Rats" in pypdf.PdfReader(built).pages[0].extract_text()


def test_the_page_works_by_keyboard_in_a_narrow_window(page, serve, deck):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(serve())
    picture(tile(page, "whistle").locator("img"))
    page.keyboard.press("/")
    expect(page.get_by_label("Search the cards")).to_be_focused()
    for _ in range(12):
        if page.evaluate("document.activeElement.dataset.id"):
            break
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#editor-name")).to_be_focused()
    expect(field(page, "name")).to_have_value("Whistle")
    widths = "[document.body, ...document.querySelectorAll('main, aside')].map(box => box.scrollWidth)"
    assert max(page.evaluate(widths)) <= 360
    page.keyboard.press("Escape")
    expect(tile(page, "whistle")).to_be_focused()
