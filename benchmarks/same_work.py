"""Reads the sheets back, to show that both programs did the same work."""

from pathlib import Path

import pypdfium2
from bench import BenchmarkError
from cards import Card

from printkit.base.units import MM

WIDTH, HEIGHT = 180, 252
ACROSS = 3
FULL_SIZES = {"name": 13, "text": 9}
# From the card's top left, a point in the first letter of each part that may shrink.
_FIRST_LETTERS = {"name": (3.6 * MM, 7.5 * MM), "text": (6.1 * MM, 47 * MM)}


def sizes_in(pdf: Path, cards: list[Card]) -> list[dict[str, float]]:
    """The sizes of each card's name and text. Fails unless every card holds its words and no others."""
    found = []
    with pypdfium2.PdfDocument(pdf) as document:
        for index, card in enumerate(cards):
            sheet, place = divmod(index, ACROSS**2)
            if place == 0:
                page = document[sheet]
                letters = page.get_textpage()
            left = (page.get_width() - ACROSS * WIDTH) / 2 + place % ACROSS * WIDTH
            top = (page.get_height() + ACROSS * HEIGHT) / 2 - place // ACROSS * HEIGHT
            printed = letters.get_text_bounded(left, top - HEIGHT, left + WIDTH, top)
            meant = f"{card.name} {card.cost} {card.type} {card.plain} {card.number}"
            if "".join(printed.split()) != "".join(meant.split()):
                raise BenchmarkError(f"{pdf} holds {printed!r} in place of {meant!r}")
            found.append({part: _size(letters, left + x, top - y) for part, (x, y) in _FIRST_LETTERS.items()})
    return found


def _size(letters: pypdfium2.PdfTextPage, x: float, y: float) -> float:
    text = letters.get_textobj(letters.get_index(x, y, 4, 4))
    return round(text.get_font_size() * abs(text.get_matrix().a), 2)


def compare(ours: Path, theirs: Path, cards: list[Card]) -> str:
    both = sizes_in(ours, cards), sizes_in(theirs, cards)
    shrunk = {
        part: [sum(sizes[part] < full for sizes in side) for side in both]
        for part, full in FULL_SIZES.items()
    }
    alike = sum(mine == other for mine, other in zip(*both, strict=True))
    return (
        f"{len(cards):,} cards: both PDFs hold every card's text. "
        f"printkit shrank {shrunk['name'][0]:,} names and {shrunk['text'][0]:,} texts, "
        f"Typst {shrunk['name'][1]:,} and {shrunk['text'][1]:,}; {alike:,} cards got the same sizes in both."
    )
