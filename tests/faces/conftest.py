import io
import json

import pdfplumber
import pytest

from printkit.base.findings import Findings
from printkit.base.units import MM
from printkit.deck.loading.load import load_deck
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.pdf.raster import rasterize
from printkit.outputs.pdf.writer import write_pdf
from printkit.scene.items import Page, Placed


class Face:
    """One card, drawn, and read back from its PDF."""

    def __init__(self, deck, bleed):
        self.findings = Findings()
        self.renderer = FaceRenderer(deck, self.findings)
        self.deck, self.card = deck, deck.cards[0]
        self.drawing = self.renderer.front(self.card, bleed * MM)
        self.renderer.finish()
        self.codes = [finding.code for finding in self.findings]

    @property
    def page(self):
        data = write_pdf([Page(self.drawing.size, [Placed(self.drawing)])], title="")
        return pdfplumber.open(io.BytesIO(data)).pages[0]

    @property
    def letters(self):
        return "".join(char["text"] for char in self.page.chars)

    def size_of(self, letter):
        return round(next(char["size"] for char in self.page.chars if char["text"] == letter), 2)

    def part(self, name):
        return pytest.approx([side / MM for side in self.renderer.parts(self.card)[name]], abs=0.01)

    def color_at(self, x, y):
        """The pixel at x and y millimetres from the trim's top left."""
        offset = self.drawing.bleed / MM
        return rasterize(self.drawing, 254).getpixel((int((x + offset) * 10), int((y + offset) * 10)))


@pytest.fixture
def draw(write):
    """Draw a 60 x 90 mm card with a template's source or a bundled template's name."""

    def draw_card(template, bleed=0, more="", size="60x90mm", deck="", **fields):
        if "<" in template or "{" in template:
            template = write("card.j2", template).name
        keys = {"name": "Stowaway", **fields}
        card = "\n".join(f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in keys.items())
        head = f'[deck]\nname = "Rats"\nsize = "{size}"\ntemplate = "{template}"\n{deck}'
        return Face(load_deck(write("deck.toml", f"{head}[[card]]\n{card}\n{more}")), bleed)

    return draw_card
