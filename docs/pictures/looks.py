"""The picture of docs/looks.md: two cards and the back in each look."""

import shutil
import tempfile
from pathlib import Path

from PIL import Image

from docs.pictures.panels import DOCS, GROUND, side_by_side
from printkit.base.findings import Findings
from printkit.deck.loading.load import load_deck
from printkit.deck.looks import bundled_looks, with_template
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.pdf.raster import rasterize

DECK = """
[deck]
name = "Harbour Rats"
[types]
Ship.color = "#1f6f8b"
Trick.color = "#b3402f"
[[card]]
name = "Stowaway"
type = "Ship"
text = "**Squeak:** pay 1 {icon:coin} to board any ship in the harbour."
image = "harbour.svg"
cost = 2
attack = 3
health = 4
[[card]]
name = "Signal Fire"
type = "Trick"
text = "Each ship at anchor must sail at once."
flavor = "Nobody asks who lit it."
cost = 4
range = 3
noise = "Loud"
"""
_COLUMNS, _DPI = 3, 66


def main():
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(Path(__file__).with_name("harbour.svg"), folder)
        Path(folder, "deck.toml").write_text(DECK, "utf-8")
        deck = load_deck(folder)
        strips = [_strip(with_template(deck, look.name)) for look in bundled_looks() if look.kind == "card"]
    width, height = strips[0].size
    picture = Image.new("RGB", (_COLUMNS * width, -(-len(strips) // _COLUMNS) * height), GROUND)
    for index, strip in enumerate(strips):
        picture.paste(strip, (index % _COLUMNS * width, index // _COLUMNS * height))
    picture.save(DOCS / "images" / "looks.jpg", quality=88, subsampling=0)


def _strip(deck):
    renderer = FaceRenderer(deck, Findings())
    faces = [*map(renderer.front, deck.cards), renderer.back(deck.cards[0])]
    images = [rasterize(face, 3 * _DPI).reduce(3) for face in faces]
    return side_by_side(dict(zip(("", deck.template, " "), images, strict=True)), space=8)
