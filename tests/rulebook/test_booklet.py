"""Prints booklets, turns each sheet over as a printer would, folds the stack and reads it."""

import io
import re

import pdfplumber
import pytest

from printkit.base.findings import Findings
from printkit.base.richtext import Span
from printkit.base.units import MM, PAPERS, Size
from printkit.layout.rulebook.booklet import booklet_pages
from printkit.layout.text.style import TextStyle
from printkit.layout.text.typesetter import Typesetter
from printkit.outputs.pdf.writer import write_pdf
from printkit.scene.items import Page


def printed(count, paper, flip):
    typesetter, size = Typesetter(None, Findings()), Size(paper.height / 2, paper.width)
    labels = (typesetter.paragraph([Span(f"#{number}")], TextStyle()) for number in range(1, count + 1))
    pages = [Page(size, label.draw(30, 40)) for label in labels]
    return io.BytesIO(write_pdf(booklet_pages(pages, paper, typesetter, flip), title="Booklet"))


def halves(side, upside_down):
    """The page number on the left and on the right, each checked to be upright and in its place."""
    found = [None, None]
    text = "".join(char["text"] for char in side.chars)
    for label in re.finditer(r"#(\d+)", text):
        across, _, _, _, x, y = side.chars[label.start()]["matrix"]
        if upside_down:
            across, x, y = -across, side.width - x, side.height - y
        assert across > 0 and y > side.height - 60
        assert x % (side.width / 2) == pytest.approx(30, abs=0.05)
        found[x > side.width / 2] = int(label[1])
    return found


@pytest.mark.parametrize("flip", ["long", "short"])
def test_folding_gives_reading_order_for_1_to_40_pages(flip):
    for count in range(1, 41):
        with pdfplumber.open(printed(count, PAPERS["a4" if count % 3 else "letter"], flip)) as pdf:
            assert all(side.width > side.height for side in pdf.pages)
            # A reader turns the sheet about its short edge; a flip on the long one inverts the back.
            sides = [halves(side, index % 2 and flip == "long") for index, side in enumerate(pdf.pages)]
        sheets = list(zip(sides[::2], sides[1::2], strict=True))
        inwards = [page for outside, inside in sheets for page in (outside[1], inside[0])]
        outwards = [page for outside, inside in reversed(sheets) for page in (inside[1], outside[0])]
        assert inwards + outwards == [*range(1, count + 1), *[None] * (-count % 4)]


@pytest.mark.parametrize("flip", ["long", "short"])
def test_the_back_page_says_how_to_print(flip):
    with pdfplumber.open(printed(7, PAPERS["a4"], flip)) as pdf:
        side = pdf.pages[0]
        back_page = side.within_bbox((4 * MM, 0, side.width / 2, side.height - 4 * MM)).extract_text()
    assert "2 sheets" in back_page and f"{flip} edge" in back_page and "fold" in back_page


def test_build_moves_only_the_backs_by_the_offset(run, deck_with, tmp_path):
    deck_with("Inside")

    def first_letters(*flags):
        run("build", "deck.toml", "--parts", "rules", *flags)
        (path,) = tmp_path.glob("output/*/*-booklet.pdf")
        with pdfplumber.open(path) as pdf:
            return [n for side in pdf.pages for n in (side.chars[0]["x0"], side.chars[0]["top"])]

    shifts = [
        (b - a) / MM for a, b in zip(first_letters(), first_letters("--back-offset", "2,-1"), strict=True)
    ]
    assert shifts == pytest.approx([0, 0, 2, -1], abs=0.01)
