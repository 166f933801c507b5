"""The faces that are held to a picture. To remake the pictures: python -m tests.faces.reference_pictures"""

from pathlib import Path

from PIL import ImageChops, ImageFilter, ImageStat

from printkit.base.findings import Findings
from printkit.deck.loading.load import load_deck
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.pdf.raster import rasterize

FOLDER = Path(__file__).with_name("reference")
DPI = 80
# Each picture's deck, card and side.
FACES = {
    **{name: (FOLDER, name, "front") for name in ("classic", "plain", "dvorak", "full-art", "piece")},
    "back": (FOLDER, "classic", "back"),
    "4-walls": ("4-walls", "bazooka-bubblegum", "front"),
    "falling-tower": ("falling-tower", "wolf-trap", "front"),
    "solitaire-roguelike": ("solitaire-roguelike", "king-of-spades", "front"),
}
_MOST_AT_A_PIXEL, _MOST_ON_AVERAGE = 24, 1.0


def draw(source, card_id, side):
    deck, findings = load_deck(source), Findings()
    (card,) = (card for card in (*deck.cards, *deck.pieces) if card.id == card_id)
    face = getattr(FaceRenderer(deck, findings), side)(card)
    assert not list(findings), list(findings)
    return rasterize(face, DPI)


def look_alike(first, second):
    """Blurring forgives another rasteriser's smoothing of edges, and not another letter, place or colour."""
    if first.size != second.size:
        return False
    blurred = (image.convert("RGB").filter(ImageFilter.GaussianBlur(1)) for image in (first, second))
    difference = ImageStat.Stat(ImageChops.difference(*blurred))
    largest = max(high for _, high in difference.extrema)
    return largest <= _MOST_AT_A_PIXEL and max(difference.mean) <= _MOST_ON_AVERAGE


if __name__ == "__main__":
    for name, face in FACES.items():
        draw(*face).save(FOLDER / f"{name}.png", optimize=True)
