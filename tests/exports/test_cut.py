"""Files for cutting machines. Each outline must lie on its card."""

import io
import re

import ezdxf
import ezdxf.path
import pytest
import resvg_py
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from printkit import export_deck
from tests.sheets.paper import picture, read_sides, write_deck
from tests.sheets.test_backs import cards_with_their_backs

SCALE = 4
SHAPED = [
    'printkit.shape = "hexagon"\nsize = "26x30mm"\ncount = 9',
    'printkit.shape = "round"\nsize = "40x25mm"\ncount = 3',
    'printkit.shape = "round"\nsize = "20x20mm"',
    'printkit.shape = "ell.svg"\nsize = "50x50mm"\ncount = 2',
]


@pytest.fixture
def cut(tmp_path, write):
    def export(cards, pieces=(), **options):
        write("trial/ell.svg", '<svg viewBox="0 0 9 9"><path d="M0 0H4V4H9V9H0Z"/></svg>')
        deck = write_deck(tmp_path / "trial", cards, pieces=pieces)
        return export_deck(deck, to="cut", out=tmp_path / "out", **options)

    return export


def dxf_outlines(path, height):
    document = ezdxf.readfile(path)
    assert not document.audit().has_errors and all(entity.is_closed for entity in document.modelspace())
    paths = map(ezdxf.path.make_path, document.modelspace())
    return [[(point.x, height - point.y) for point in path.flattening(0.01)] for path in paths]


def filled(outlines, size):
    mask = Image.new("L", size)
    for outline in outlines:
        ImageDraw.Draw(mask).polygon([(x * SCALE - 0.5, y * SCALE - 0.5) for x, y in outline], fill=255)
    return mask


def differs(one, other):
    """By more than a line of pixels."""
    return ImageChops.difference(one, other).filter(ImageFilter.MinFilter(3)).getextrema()[1] > 128


def yellow(image):
    red, _, blue = image.convert("RGB").split()
    return ImageChops.subtract(red, blue).point(lambda level: 255 * (level > 128))


def test_each_outline_lies_on_its_card(cut):
    result = cut(["count = 9", 'printkit.shape = "ell.svg"\nsize = "80x80mm"'], SHAPED, bleed=0)
    folder, count = result.folder / "silhouette", 0
    for page, path in enumerate(sorted(folder.glob("*.dxf"))):
        sheet = picture(folder / "trial-sheets.pdf", page, SCALE)
        outlines = dxf_outlines(path, 210)
        count += len(outlines)
        from_dxf = filled(outlines, sheet.size)
        printed = yellow(sheet).filter(ImageFilter.MaxFilter(3)).filter(ImageFilter.MinFilter(3))
        assert not differs(from_dxf, printed), path.name
        svg = path.with_suffix(".svg").read_text().replace('fill="none" stroke="#f00"', 'fill="#fc0"')
        drawn = Image.open(
            io.BytesIO(resvg_py.svg_to_bytes(svg_string=svg, dpi=25.4 * SCALE, background="white"))
        )
        assert not differs(from_dxf, yellow(drawn).crop((0, 0, *sheet.size))), path.name
        xs, ys = zip(*(point for outline in outlines for point in outline), strict=True)
        assert (min(xs) + max(xs), min(ys) + max(ys)) == pytest.approx((297, 210), abs=0.02)
    assert count == 25


def test_corners_are_true_arcs(cut):
    path = cut([""], round_corners=True).folder / "silhouette/sheet-01.dxf"
    (polyline,) = ezdxf.readfile(path).modelspace()
    arcs = [part for part in polyline.virtual_entities() if part.dxftype() == "ARC"]
    assert sorted((round(arc.dxf.center.x, 2), round(arc.dxf.center.y, 2)) for arc in arcs) == [
        (x, y) for x in (119.75, 177.25) for y in (63.55, 146.45)
    ]


@pytest.mark.parametrize(("paper", "size"), [("a4", (297, 210)), ("letter", (279.4, 215.9))])
def test_eight_cards_keep_clear_of_the_marks_and_meet_their_backs(cut, paper, size):
    result = cut(["count = 8"], paper=paper)
    arm = int(re.search(r"length (\d+) mm", result.instructions)[1])
    sheet = picture(result.folder / "silhouette/trial-sheets.pdf", 0, 10)
    (width, height), reach = size, 10 + arm
    marks = [
        (9.5, 9.5, 15.5, 15.5),
        (width - reach, 9.5, width - 9.5, reach),
        (9.5, height - reach, reach, height - 9.5),
    ]
    for mark in marks:
        around = [round(10 * (side + grow)) for side, grow in zip(mark, (-1.5, -1.5, 1.5, 1.5), strict=True)]
        inked = ImageChops.invert(sheet.crop(around)).getbbox()
        assert inked == pytest.approx(
            (15, 15, around[2] - around[0] - 15, around[3] - around[1] - 15), abs=1.5
        )
    sides = read_sides(result.folder / "silhouette/trial-sheets-with-backs.pdf")
    assert len(sides) == 2 and cards_with_their_backs(sides, "long") == {"0": 8}


def test_cricut_sheets_are_clear_between_the_cards_and_name_their_width(cut):
    first, _ = sorted((cut(["count = 11"]).folder / "cricut").iterdir())
    with Image.open(first) as sheet:
        assert float(re.search(r"width-(.*)in", first.name)[1]) == pytest.approx(sheet.width / 300, abs=0.001)
        assert sheet.width / 300 < 7.2 and sheet.height / 300 < 9.25
        alpha = sheet.getchannel("A")
        assert alpha.histogram()[255] == pytest.approx(6 * 750 * 1050, rel=0.005)
        assert (alpha.getpixel((sheet.width // 2, 100)), sheet.getpixel((0, 0))) == (0, (255, 204, 0, 255))


def test_what_is_too_large_is_named(cut):
    result = cut([""], ['size = "300x300mm"'])
    assert [(f.code, "p0" in f.message) for f in result.findings] == [("too-large-to-cut", True)] * 2
