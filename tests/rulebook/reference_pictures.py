"""The pages that are held to a picture. To remake them: python -m tests.rulebook.reference_pictures"""

from pathlib import Path

from printkit.base.findings import Findings
from printkit.base.units import PAPERS
from printkit.deck.loading.load import load_deck
from printkit.layout.faces.renderer import FaceRenderer
from printkit.layout.rulebook.pages import rulebook_pages
from printkit.outputs.pdf.raster import rasterize

FOLDER = Path(__file__).with_name("reference")
NAMES = ("cover", "github-markdown", "mixed-direction")
DPI = 90


def draw():
    deck, findings = load_deck(FOLDER), Findings()
    pages = rulebook_pages(deck, FaceRenderer(deck, findings), PAPERS["a4"], findings)
    assert not list(findings), list(findings)
    return {name: rasterize(page, DPI) for name, page in zip(NAMES, pages, strict=True)}


if __name__ == "__main__":
    for name, picture in draw().items():
        picture.save(FOLDER / f"{name}.png", optimize=True)
