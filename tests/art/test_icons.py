import subprocess
import sys

import pdfplumber
import pytest

from printkit.base.colors import BLACK, Color
from printkit.layout.art.icon_search import find_icons
from printkit.outputs.pdf.raster import rasterize

BLUE = Color(0, 0, 1)
HALVES = '<svg viewBox="0 0 20 10"><path d="M0 0h10v10H0z" {}/><path d="M10 0h10v10H10z" fill="red"/></svg>'


def test_a_bundled_icon_takes_the_colour_and_is_drawn_once(studio):
    heart = studio.library.icon("heart", BLUE)
    assert rasterize(heart, 9).getpixel((32, 32)) == (0, 0, 255)
    assert studio.library.icon("heart", BLUE) is heart
    assert studio.library.icon("no-such", BLUE) is None


@pytest.mark.parametrize("fill", ["", 'fill="currentColor"'])
def test_an_own_svg_icon_takes_the_colour_where_it_names_none(studio, fill):
    studio.save("flag.svg", HALVES.format(fill))
    seen = rasterize(studio.open(icons={"heart": "flag.svg"}).icon("heart", BLUE), 9)
    assert (seen.size, seen.getpixel((9, 9)), seen.getpixel((99, 9))) == ((128, 64), (0, 0, 255), (255, 0, 0))


def test_an_own_icon_may_be_a_bitmap_or_another_name(studio):
    studio.save("gem.png")
    library = studio.open(icons={"gem": "gem.png", "life": "icon:heart", "later": "later.png"})
    assert rasterize(library.icon("gem", BLUE), 9).getpixel((9, 9)) == (255, 0, 0)
    assert library.icon("life", BLUE).items == library.icon("heart", BLUE).items
    assert library.icon("later", BLACK).items
    assert studio.codes() == ["missing-art"]


def test_an_icon_as_a_picture_is_never_cropped(studio):
    left, top, right, bottom = studio.see("icon:circle", size=(200, 100)).point(lambda v: v < 99).getbbox()
    assert right - left == pytest.approx(bottom - top, abs=1)
    assert top > 0


def test_an_unknown_icon_as_a_picture_is_a_warning(studio):
    studio.drawing("icon:haert")
    assert (studio.finding().code, studio.finding().hint) == ("unknown-icon", "Did you mean 'heart'?")


def test_search_puts_whole_words_first():
    found = find_icons("Rat")
    assert found[0] == "rat" and "wooden-crate" in found[1:]
    assert find_icons("shields", "broken") == ["broken-shield"]


def test_the_command_lists_and_draws(run, tmp_path):
    names = run("icons", "dragon", "--pdf", "d.pdf").stdout.split()
    assert "dragon-head" in names
    with pdfplumber.open(tmp_path / "d.pdf") as pdf:
        assert set(names) <= set(pdf.pages[0].extract_text().split())
    (tmp_path / "mine.pdf").write_text("mine")
    assert "--force" in run("icons", "dragon", "--pdf", "mine.pdf", status=1).stderr
    assert "Did you mean 'dragon'?" in run("icons", "dargon", status=1).stderr


def test_bundled_icons_load_no_image_library(write):
    deck = write(
        "deck.toml", '[deck]\nname = "T"\n[[card]]\nname = "A"\nimage = "icon:rat"\ntext = "{icon:key}"'
    )
    program = """if True:
        import sys
        from printkit.base.findings import Findings
        from printkit.deck.loading.load import load_deck
        from printkit.layout.faces.renderer import FaceRenderer
        deck = load_deck(sys.argv[1])
        FaceRenderer(deck, Findings()).front(deck.cards[0])
        print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", program, deck], text=True).split()
    assert "printkit.layout.art.paths" in loaded
    assert not {"PIL", "resvg_py", "printkit.layout.art.svg"} & set(loaded)
