"""Rulebooks for a card box, as a leaflet and for a press, read back from their PDFs; and floating figures."""

import random
import re

import pdfplumber
import pytest
from PIL import Image
from pypdf import PdfReader

from printkit import PrintkitError, build_deck
from printkit.base.units import MM
from printkit.layout.rulebook.flow import Anchor, Strip, height_of
from printkit.layout.rulebook.paginate import paginate
from printkit.scene.items import Picture
from printkit.scene.walk import leaves

BREAK, BACK = "\n\n```printkit page-break\n```\n\n", "\n\n```printkit back-page\n```\n\n"


@pytest.fixture
def build(deck_with, tmp_path):
    def built(pages, back="", **options):
        """A book whose page N says pNp; the cover is page 1."""
        rules = "# p1p\n\n" + BREAK.join(f"p{number}p" for number in range(2, pages + 1))
        deck = deck_with(rules + (BACK + back if back else ""))
        result = build_deck(deck, out=tmp_path / "out", parts="rules", **options)
        return {file.part: file.path for file in result.files}, [finding.code for finding in result.findings]

    return built


def places(page):
    """The middle of each page's mark, by its number, and whether it is upright."""
    text = "".join(char["text"] for char in page.chars)
    marks = {int(match[1]): page.chars[match.start()] for match in re.finditer(r"p(\d+)p", text)}
    return {number: (char["x0"], char["top"], char["matrix"][0] > 0) for number, char in marks.items()}


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize(("size", "width", "height"), [("cards", 180, 252), ("tarot", 198, 342)])
def test_each_page_of_a_small_booklet_has_the_next_behind_it(build, flip, size, width, height):
    files, _ = build(20, rules_size=size, flip=flip)
    assert [float(side) for side in PdfReader(files["rules"]).pages[0].mediabox[2:]] == [width, height]
    seen = []
    with pdfplumber.open(files["booklet"]) as pdf:
        for front, back in zip(pdf.pages[::2], pdf.pages[1::2], strict=True):
            like_a_book = (front.height > front.width) == (flip == "long")
            fronts, backs = places(front), places(back)
            seen += [*fronts, *backs]
            for number, (x, y, _) in fronts.items():
                back_x, back_y, is_upright = backs[number + 1 if number % 2 else number - 1]
                assert is_upright == like_a_book
                behind = (back.width - back_x, back_y) if like_a_book else (back_x, back.height - back_y)
                # A mark starts its page's first line, so the one behind it is at the other margin.
                assert 0 < behind[0] - x < width and abs(behind[1] - y) < 25
                if number % 2:
                    assert 0.5 * width < x - fronts[21 - number][0] < 1.5 * width
    assert sorted(seen) == list(range(1, 21))


@pytest.mark.parametrize(
    ("pages", "options", "outside", "inside"),
    [
        (6, {}, [5, 6, 1], [2, 3, 4]),
        (5, {"back": "p99p"}, [4, 5, 1], [2, 3, 99]),
        (7, {"back": "p99p", "rules_size": "poker"}, [99, 6, 7, 1], [2, 3, 4, 5]),
    ],
)
def test_a_leaflet_reads_inside_first_and_shows_its_back(build, pages, options, outside, inside):
    files, _ = build(pages, rules_fold="leaflet", flip="short", **options)
    with pdfplumber.open(files["leaflet"]) as pdf:
        assert [sorted(found := places(page), key=found.get) for page in pdf.pages] == [outside, inside]


def test_rules_too_long_for_a_leaflet_make_a_booklet_and_the_old_leaflet_goes(build):
    leaflet = build(2, rules_fold="leaflet")[0]["leaflet"]
    files, codes = build(7, rules_fold="leaflet")
    assert "booklet" in files and "leaflet-too-long" in codes and not leaflet.exists()


def test_the_back_page_is_last_and_links_name_it(build):
    files, _ = build(2, back="## Turn\n\np99p [see](#turn)")
    with pdfplumber.open(files["booklet"]) as pdf:
        outer = places(pdf.pages[0])
        assert set(outer) == {1, 99} and outer[99][0] < outer[1][0]
        assert "see (back page)" in pdf.pages[0].extract_text()


@pytest.mark.parametrize(("fold", "part", "count"), [("booklet", "rules", 4), ("leaflet", "leaflet", 2)])
def test_a_press_gets_bleed_with_the_cover_running_into_it(build, fold, part, count):
    import pypdfium2

    files, _ = build(3, layout="single", bleed=3, rules_fold=fold, rules_size="poker")
    pages = PdfReader(files[part]).pages
    assert len(pages) == count
    for page in pages:
        margins = [abs(a - b) for a, b in zip(page.trimbox, page.bleedbox, strict=True)]
        assert margins == pytest.approx([3 * MM] * 4, abs=0.01)
        assert page.trimbox.height == pytest.approx(252, abs=0.01)
    cover = pypdfium2.PdfDocument(files[part].read_bytes())[0].render().to_pil().convert("L")
    assert cover.getpixel((cover.width - 2, 1)) < 128


@pytest.mark.parametrize("size", ["20x30mm", "200x280mm"])
def test_a_size_that_cannot_be_printed_is_refused(build, size):
    with pytest.raises(PrintkitError) as error:
        build(2, rules_size=size)
    assert "bad-size" in [finding.code for finding in error.value.findings]


@pytest.mark.parametrize(("lead_in", "floats"), [("Look.", True), ("Like this:", False)])
def test_text_fills_the_page_that_a_figure_leaves(typeset, tmp_path, lead_in, floats):
    Image.new("RGB", (1500, 1500), "teal").save(tmp_path / "map.png")
    book = typeset("Before.\n\n" * 20 + f"{lead_in}\n\n![Map](map.png)\n\n" + "After.\n\n" * 20)
    assert ("After." in book.text(1)) == floats
    assert any(isinstance(item, Picture) for item, _ in leaves(book.pages[2].items))
    assert book.body.count("After.") == 20


def test_floating_loses_nothing_and_keeps_both_orders():
    chance = random.Random(19)
    header = Strip(8, ["header"])
    for _ in range(400):
        strips = [
            Strip(chance.uniform(20, 85), [n], 4, floats=chance.choice(["anywhere", "in section"]))
            if chance.random() < 0.15
            else Strip(
                chance.uniform(3, 14),
                [n],
                2,
                keep=chance.random() < 0.3,
                new_page=chance.random() < 0.03,
                header=header if chance.random() < 0.2 else None,
                anchors=(Anchor("a", "A", 0),) * (chance.random() < 0.1),
            )
            for n in range(40)
        ]
        pages = paginate(strips, 100)
        assert all(page and height_of(page) <= 100.001 for page in pages)
        assert not any(page[-1].items == ["header"] for page in pages)
        placed = [strip for page in pages for strip in page if strip.items != ["header"]]
        for is_figure in (True, False):
            assert [s.items for s in placed if bool(s.floats) == is_figure] == [
                s.items for s in strips if bool(s.floats) == is_figure
            ]
