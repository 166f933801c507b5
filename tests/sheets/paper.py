"""Reads sheets back as a person would measure them: in millimetres, from the top left of the page."""

import math
from typing import NamedTuple

import pypdfium2
from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTCurve, LTFigure
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from printkit.jobs.printing.build import build_deck

MM = 72 / 25.4
# Each face is one fill, and a label that says which side of which card it is.
TEMPLATE = """<card fill="{{ card.%s }}" justify="center"><text size="6" align="center">%s</text></card>"""


class Face(NamedTuple):
    label: str
    x: float
    y: float
    """The centre."""
    width: float
    height: float
    """Of its fill as it lies on the page, with any bleed."""
    up: tuple[int, int]
    right: tuple[int, int]


class Side(NamedTuple):
    width: float
    height: float
    faces: list[Face]
    lines: list[tuple[float, float, float, float]]
    dashed: list[tuple[float, float, float, float]]
    text: str


def write_deck(folder, cards, *, size="poker", pieces=(), extra=""):
    """Cards and pieces are TOML inline-table bodies; they are named 0, 1, 2... and p0, p1, p2..."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "front.j2").write_text(TEMPLATE % ("front_fill", "F{{ card.name }}"))
    (folder / "back.j2").write_text(TEMPLATE % ("back_fill", "B{{ card.name }}"))
    text = f'[deck]\nname = "Trial"\nsize = "{size}"\ntemplate = "front.j2"\nback = "back.j2"\n{extra}\n'
    text += '[fields.front_fill]\ndefault = "#ffcc00"\n[fields.back_fill]\ndefault = "#0066cc"\n'
    for index, card in enumerate(cards):
        text += f'[[card]]\nname = "{index}"\n{card}\n'
    for index, piece in enumerate(pieces):
        text += f'[[piece]]\nname = "p{index}"\ntemplate = "front.j2"\nfront_fill = "#ffcc00"\n{piece}\n'
    (folder / "deck.toml").write_text(text)
    return folder / "deck.toml"


def build(folder, cards, *, size="poker", pieces=(), extra="", **options):
    deck = write_deck(folder / "trial", cards, size=size, pieces=pieces, extra=extra)
    return build_deck(deck, out=folder / "out", **options)


def read_sides(path):
    manager = PDFResourceManager()
    device = PDFPageAggregator(manager)
    interpreter = PDFPageInterpreter(manager, device)
    sides = []
    with path.open("rb") as file:
        for page in PDFPage.get_pages(file):
            interpreter.process_page(page)
            sides.append(_side(device.get_result()))
    return sides


def _side(page):
    faces = [_face(figure, page.height) for figure in page if isinstance(figure, LTFigure)]
    lines, dashed = [], []
    for curve in page:
        if isinstance(curve, LTCurve) and curve.stroke and len(curve.pts) == 2:
            ends = tuple(n for x, y in curve.pts for n in (x / MM, (page.height - y) / MM))
            (dashed if curve.dashing_style and curve.dashing_style[0] else lines).append(ends)
    text = "".join(char.get_text() for char in page if isinstance(char, LTChar))
    return Side(page.width / MM, page.height / MM, faces, lines, dashed, text)


def _face(figure, page_height):
    fill = next(item for item in figure if isinstance(item, LTCurve))
    letters = [item for item in figure if isinstance(item, LTChar)]
    a, b, c, d, _, _ = letters[0].matrix
    unit = math.hypot(a, b)
    return Face(
        "".join(letter.get_text() for letter in letters),
        (fill.x0 + fill.x1) / 2 / MM,
        (page_height - (fill.y0 + fill.y1) / 2) / MM,
        fill.width / MM,
        fill.height / MM,
        up=(round(c / unit), round(-d / unit)),
        right=(round(a / unit), round(-b / unit)),
    )


def trim_of(face, size):
    """Left, top, right and bottom, for a card of `size` millimetres."""
    width, height = size if face.up[0] == 0 else size[::-1]
    return face.x - width / 2, face.y - height / 2, face.x + width / 2, face.y + height / 2


def overlap(one, other, slack=0.01):
    return all(one[i] < other[i + 2] - slack and other[i] < one[i + 2] - slack for i in (0, 1))


def box_of(line):
    x1, y1, x2, y2 = line
    return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)


def picture(path, page, pixels_a_millimetre=4):
    document = pypdfium2.PdfDocument(path.read_bytes())
    return document[page].render(scale=pixels_a_millimetre / MM).to_pil().convert("RGB")
