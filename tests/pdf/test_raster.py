import io

import pytest
from PIL import Image

from printkit.base.colors import Color
from printkit.base.findings import Problem
from printkit.base.units import CARD_SIZES, Size
from printkit.outputs.pdf.raster import image_file, rasterize, rasterize_many
from printkit.scene.geometry import rectangle
from printkit.scene.items import Drawing, Shape


def filled(size, red=255, bleed=0):
    outline = rectangle(-bleed, -bleed, size.width + 2 * bleed, size.height + 2 * bleed)
    return Drawing(size, [Shape(outline, Color(red / 255, 0, 0))], bleed)


@pytest.mark.parametrize(
    ("size", "bleed", "pixels"),
    [("poker", 0, (750, 1050)), ("poker", 9, (825, 1125)), ("euro", 0, (697, 1087))],
)
def test_a_face_has_its_exact_size_and_no_pale_edge(size, bleed, pixels):
    image = rasterize(filled(CARD_SIZES[size], bleed=bleed), 300)
    assert (image.size, image.getcolors()) == (pixels, [(pixels[0] * pixels[1], (255, 0, 0))])


def test_many_come_back_in_order():
    files = rasterize_many((filled(Size(9, 9), red) for red in range(230)), 72, image_file)
    assert [Image.open(io.BytesIO(file)).getpixel((4, 4))[0] for file in files] == list(range(230))


def test_a_file_says_its_resolution():
    file = image_file(rasterize(filled(Size(9, 9)), 300), "jpeg", 300)
    assert Image.open(io.BytesIO(file)).info["dpi"] == (300, 300)


def test_too_many_pixels_are_refused():
    with pytest.raises(Problem, match="150 megapixels"):
        rasterize(filled(Size(7200, 7200)), 300)


@pytest.mark.parametrize("noise", [0, 90])
def test_a_png_file_holds_the_pixels_and_the_resolution(noise):
    image = Image.merge("RGB", [Image.effect_noise((101, 53), noise) for _ in range(3)])
    image.paste((200, 10, 30), (90, 0, 101, 20))
    read = Image.open(io.BytesIO(image_file(image, "png", 300)))
    assert (read.tobytes(), read.info["dpi"]) == (image.tobytes(), pytest.approx((300, 300), abs=0.01))
