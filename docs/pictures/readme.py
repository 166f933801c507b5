"""The picture at the top of the README: two cards of each game."""

from PIL import Image, ImageDraw, ImageFilter

from docs.pictures.panels import save
from printkit import load_deck
from printkit.base.findings import Findings
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.pdf.raster import rasterize

CARDS = (
    ("4-walls", "Anonymouse"),
    ("4-walls", "Super Motion Bomb"),
    ("falling-tower", "Rusty Knight"),
    ("falling-tower", "The Minotaur"),
    ("solitaire-roguelike", "7 of Hearts"),
    ("solitaire-roguelike", "Queen of Spades"),
)
WIDTH, HEIGHT, GAP, RADIUS = 250, 350, 18, 12


def face(game, name):
    deck = load_deck(game)
    (card,) = [card for card in deck.cards if card.name == name]
    drawing = FaceRenderer(deck, Findings()).front(card)
    return rasterize(drawing, 300).resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS)


def main():
    picture = Image.new("RGB", (len(CARDS) * (WIDTH + GAP) + GAP, HEIGHT + 2 * GAP), "#e9e6df")
    corners = Image.new("L", (4 * WIDTH, 4 * HEIGHT))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *corners.size), 4 * RADIUS, fill=255)
    corners = corners.reduce(4)
    places = [(GAP + index * (WIDTH + GAP), GAP) for index in range(len(CARDS))]
    for x, y in places:
        picture.paste("#a5a199", (x, y + 3), corners)
    picture = picture.filter(ImageFilter.GaussianBlur(3))
    for place, card in zip(places, CARDS, strict=True):
        picture.paste(face(*card), place, corners)
    save("readme", picture, has_gradients=True)
