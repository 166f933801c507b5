import pdfplumber
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from printkit.base.colors import WHITE, Color
from tests.sheets.paper import build, picture

DARK = """<card fill="{{ color }}" padding="4" gap="3" color="white">
  <text size="14" bold="true">{{ card.name }} title</text>
  <shape kind="ellipse" width="6" height="6" fill="black"><text size="8">7</text></shape>
  <icon name="heart" height="6" self="start"/>
  <column grow="1" fill="linear(180, navy, black)" padding="2"><text color="gold">Body</text></column>
</card>"""
TYPES = '[types.A]\ncolor = "#b01010"\n[types.B]\ncolor = "#1030b0"\n'


def ink(image):
    return 1 - ImageStat.Stat(image.convert("L")).mean[0] / 255


@pytest.fixture
def dark_cards(tmp_path, write):
    write("trial/dark.j2", DARK)

    def built(**options):
        cards = [f'template = "dark.j2"\ntype = "{kind}"' for kind in "AB"]
        return build(tmp_path, cards, extra=TYPES, layout="single", bleed=0, **options).files[0].path

    return built


def test_a_dark_template_loses_its_fills(dark_cards):
    assert ink(picture(dark_cards(), 0)) > 0.7
    assert ink(picture(dark_cards(ink_saver=True), 0)) < 0.08


def test_every_letter_stays_and_is_dark_on_light(dark_cards):
    with pdfplumber.open(dark_cards()) as pdf:
        before = pdf.pages[0].extract_text()
    path = dark_cards(ink_saver=True)
    image = picture(path, 0, 72 / 25.4 * 4).convert("L")
    with pdfplumber.open(path) as pdf:
        assert pdf.pages[0].extract_text() == before
        for char in pdf.pages[0].chars:
            assert Color(*char["non_stroking_color"]).contrast(WHITE) >= 4.45
            box = image.crop([round(char[side] * 4) for side in ("x0", "top", "x1", "bottom")])
            assert ImageStat.Stat(box).median[0] > 200


def test_a_white_icon_turns_dark(dark_cards):
    normal = picture(dark_cards(), 0).convert("L").point(lambda level: 255 * (level == 255))
    saved = picture(dark_cards(ink_saver=True), 0).convert("L")
    assert ImageStat.Stat(normal).sum[0] > 255 * 200
    assert ImageStat.Stat(saved, normal).extrema[0][1] < 200


def test_a_small_shape_stays_solid_however_it_is_turned(tmp_path, write):
    write("trial/dot.j2", '<card padding="20"><shape width="6" height="6" fill="black" rotate="45"/></card>')
    path = build(tmp_path, ['template = "dot.j2"'], layout="single", bleed=0, ink_saver=True).files[0].path
    assert ink(picture(path, 0)) * 63.5 * 88.9 == pytest.approx(36, abs=2)


def test_types_keep_their_colours(dark_cards):
    path = dark_cards(ink_saver=True)
    for page, color in ((0, (176, 16, 16)), (2, (16, 48, 176))):
        counts = {rgb: count for count, rgb in picture(path, page, 8).getcolors(1 << 20)}
        assert counts[color] > 250 * 8


def test_a_picture_keeps_its_lettering_and_loses_its_ground(tmp_path, write):
    art = Image.new("RGB", (750, 1050), "#407030")
    ImageDraw.Draw(art).rectangle((300, 500, 450, 504), fill="black")
    art.save(write("trial/art.png", b""))
    write("trial/art.j2", '<card><image src="art.png"/></card>')
    path = build(tmp_path, ['template = "art.j2"'], layout="single", bleed=0, ink_saver=True).files[0].path
    image = picture(path, 0, 300 / 25.4)
    assert ink(image) < 0.01
    lettering = ImageChops.invert(image.convert("L")).point(lambda level: 255 * (level > 70))
    assert lettering.getbbox() == pytest.approx((300, 500, 451, 505), abs=2)


@pytest.mark.parametrize("icon", ['name="square" color="#bbb"', 'name="grey.png"'])
def test_a_grey_icon_in_a_black_box_stays_grey_and_visible(tmp_path, write, icon):
    write("trial/box.j2", f'<card fill="black" justify="center"><icon {icon} height="8"/></card>')
    bitmap = Image.new("RGBA", (200, 200))
    bitmap.paste("#e8e8e8", (20, 20, 180, 180))
    bitmap.save(tmp_path / "trial/grey.png")
    result = build(tmp_path, ['template = "box.j2"'], layout="single", bleed=0, ink_saver=True)
    image = picture(result.files[0].path, 0).convert("L")
    assert 90 < image.getpixel((image.width // 2, image.height // 2)) < 160
