"""Works the page as a person would: by the names of what is on it."""

import io
import re
import tomllib

import pypdf
from playwright.sync_api import expect

DECK = """\
# The harbour deck
[deck]
name = "Harbour Rats"
rules = "rules.md"

[values]
hand = 5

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
RULES = "# Playing\n\nDraw {hand} cards. Whoever holds a Whistle starts.\n"
_DROP = """([name, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], name));
  return data;
}"""
_PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


class User:
    def __init__(self, page, serve):
        self.page, self._serve = page, serve

    def start(self, *arguments):
        self.address = self._serve(*arguments)
        self.page.goto(self.address)
        expect(self.page.locator(".app")).to_be_visible()
        return self.page

    def view(self, name):
        self.page.get_by_role("navigation", name="Views").get_by_role("button", name=name).click()

    def button(self, name, inside=None):
        return (inside or self.page).get_by_role("button", name=name, exact=isinstance(name, str))

    def click(self, name, inside=None):
        self.button(name, inside).click()

    def tile(self, name):
        return self.page.locator(".grid").get_by_role("option", name=name, exact=True)

    def open(self, name, which=0):
        self.tile(name).nth(which).click()
        expect(self.card.get_by_role("heading")).to_have_text(name)

    @property
    def card(self):
        return self.page.locator(".inspector")

    @property
    def dialog(self):
        return self.page.locator("dialog")

    def field(self, label, inside=None):
        return (inside or self.page).locator(".field").get_by_label(label, exact=True)

    def enter(self, label, text, inside=None):
        self.field(label, inside).fill(text)
        self.field(label, inside).press("Control+s")

    def save(self, label, text, inside=None):
        self.enter(label, text, inside)
        self.saved()

    def saved(self):
        expect(self.page.locator("#status")).to_have_text("Saved")

    def did(self, label):
        """Wait until this is the last step that can be undone."""
        expect(self.button(re.compile(f"^Undo: {label}"))).to_be_enabled()
        self.saved()

    def undo(self):
        self.click(re.compile("^Undo: "))
        self.saved()

    def names(self, *names):
        expect(self.page.locator(".tile .caption > span")).to_have_text(list(names))

    def drop(self, target, name, data):
        target.dispatch_event("drop", {"dataTransfer": self.page.evaluate_handle(_DROP, [name, list(data)])})

    def paste(self, text):
        self.page.evaluate(_PASTE, text)

    def drag(self, target, across, down):
        box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + across, y + down, steps=4)
        self.page.mouse.up()

    def download(self, name, inside=None):
        with self.page.expect_download(timeout=90_000) as waiting:
            self.click(name, inside)
        return waiting.value.path().read_bytes()


def picture(image):
    """The address of an image, without its size, once it has been drawn."""
    expect(image).to_have_attribute("src", re.compile("."))
    expect(image).to_have_js_property("complete", True)
    assert image.evaluate("image => image.naturalWidth") > 0
    return image.get_attribute("src").partition("?")[0]


def changed(image, before):
    expect(image).not_to_have_attribute("src", re.compile(re.escape(before)))
    return picture(image)


def read(path):
    return tomllib.loads(path.read_text("utf-8"))


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(pdf)).pages).split())


def png(size=(900, 300)):
    from PIL import Image

    Image.linear_gradient("L").rotate(90).resize(size).save(file := io.BytesIO(), "png")
    return file.getvalue()
