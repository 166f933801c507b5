import io
import os
import random
import struct
import zlib

import pytest
from PIL import Image, ImageOps
from pypdf import PdfReader

from printkit.base.files.user_folders import cache_folder
from printkit.layout.art import cache, pixels
from printkit.outputs.pdf.writer import write_pdf
from printkit.scene.items import Page, Placed

RED, GREEN, BLUE, BLACK, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0), (255, 255, 255)


def quarters(size=(400, 400)):
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, BLACK])
    return image.resize(size, Image.Resampling.NEAREST)


def noise(size):
    return Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1]))


def corners(image, inset=3):
    far = image.width - 1 - inset, image.height - 1 - inset
    return [pytest.approx(image.getpixel((x, y)), abs=8) for y in (inset, far[1]) for x in (inset, far[0])]


def pdf_of(*drawings):
    return write_pdf([Page(drawing.size, [Placed(drawing)]) for drawing in drawings], title="T")


def embedded(pdf):
    return [image.image for page in PdfReader(io.BytesIO(pdf)).pages for image in page.images]


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "gif", "bmp", "tif"])
def test_each_format_prints(studio, suffix):
    studio.save(f"a.{suffix}", quarters())
    assert corners(studio.see(f"a.{suffix}")) == [RED, GREEN, BLUE, BLACK]
    assert studio.codes() == []


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif", "webp"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_rotation_is_honoured(studio, orientation, suffix):
    exif = Image.Exif()
    exif[0x0112] = orientation
    upright = ImageOps.exif_transpose(Image.open(studio.save("a.png", quarters((400, 200)), exif=exif)))
    studio.save(f"b.{suffix}", quarters((400, 200)), exif=exif)
    assert studio.library.aspect(f"b.{suffix}") == upright.width / upright.height
    assert corners(studio.see(f"b.{suffix}", fit="stretch")) == [c.expected for c in corners(upright)]


@pytest.mark.parametrize(
    ("name", "mode", "value", "options", "printed"),
    [
        ("a.png", "RGBA", (255, 0, 0, 128), {}, (255, 127, 127)),
        ("a.png", "LA", (0, 64), {}, (191, 191, 191)),
        ("a.png", "P", 0, {"transparency": 0}, WHITE),
        ("a.png", "I;16", 0x4000, {}, (64, 64, 64)),
        ("a.png", "I;16", 0x4000, {"transparency": 0x4000}, WHITE),
        ("a.tif", "I;16B", 0x4000, {}, (64, 64, 64)),
        ("a.png", "1", 0, {}, BLACK),
        ("a.jpg", "L", 90, {}, (90, 90, 90)),
        ("a.jpg", "CMYK", (255, 0, 0, 0), {}, (0, 255, 255)),
        ("a.jpg", "RGB", RED, {"icc_profile": b"junk"}, RED),
    ],
)
def test_every_kind_of_pixel_keeps_its_colour(studio, name, mode, value, options, printed):
    studio.save(name, Image.new(mode, (300, 300), value), **options)
    assert studio.see(name).getpixel((50, 50)) == pytest.approx(printed, abs=3)


def test_cover_keeps_the_focus_and_contain_keeps_everything(studio):
    studio.save("a.png", quarters((1200, 300)))
    assert corners(studio.see("a.png", focus=(0.1, 0.5))) == [RED, RED, BLUE, BLUE]
    assert corners(studio.see("a.png", focus=(0.7, 0.5))) == [GREEN, GREEN, BLACK, BLACK]
    whole = studio.see("a.png", fit="contain")
    assert corners(whole) == [WHITE] * 4
    assert corners(whole.crop((0, 38, 100, 62))) == [RED, GREEN, BLUE, BLACK]


def test_art_without_bleed_has_its_edge_extended(studio):
    studio.save("a.png", ImageOps.expand(Image.new("RGB", (368, 368), BLUE), 16, RED))
    seen = studio.see("a.png", bleed=10)
    assert corners(seen, 0) + corners(seen, 12) == [RED] * 8
    assert corners(seen, 15) == [BLUE] * 4


def test_art_with_bleed_is_placed_by_its_trim(studio):
    studio.save("a.png", ImageOps.expand(Image.new("RGB", (400, 400), BLUE), 24, RED))
    assert corners(studio.see("a.png", own_bleed=6), 1) == [BLUE] * 4
    wider = studio.see("a.png", own_bleed=6, bleed=10)
    assert corners(wider, 0) + corners(wider, 8) == [RED] * 8
    assert corners(wider, 11) == [BLUE] * 4


def test_a_picture_is_embedded_once_at_300_dpi_and_never_enlarged(studio):
    studio.save("a.jpg", quarters((2000, 2000))), studio.save("copy.jpg", quarters((2000, 2000)))
    pdf = pdf_of(studio.drawing("a.jpg", (72, 72)), studio.drawing("copy.jpg", (36, 36)))
    assert pdf.count(b"/Subtype/Image") == 1
    assert embedded(pdf)[0].size == (300, 300)
    small = studio.save("small.jpg", quarters((200, 200)))
    assert small.read_bytes() in pdf_of(studio.drawing("small.jpg", (72, 72)))


def test_low_resolution_is_one_warning_a_file(studio):
    studio.save("sharp.png", quarters((150, 150))), studio.save("coarse.png", quarters((149, 149)))
    for name in ("sharp.png", "coarse.png", "coarse.png"):
        studio.drawing(name, (72, 72))
    assert "'coarse.png' prints at 149 dpi" in studio.finding().message


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "gif", "bmp", "tif"])
@pytest.mark.parametrize("kept", [0, 0.001, 0.5, 0.95])
def test_a_cut_off_picture_is_an_error(studio, suffix, kept):
    data = studio.save(f"a.{suffix}", noise((100, 100))).read_bytes()
    studio.save(f"a.{suffix}", data[: int(len(data) * kept)])
    assert studio.library.aspect(f"a.{suffix}") is None
    assert (studio.finding().code, studio.finding().severity) == ("bad-image", "error")


def test_more_than_150_megapixels_is_refused_from_the_header(studio):
    data = bytearray(studio.save("a.png").read_bytes())
    data[16:24] = struct.pack(">II", 15_000, 10_001)
    data[29:33] = zlib.crc32(data[12:29]).to_bytes(4)
    studio.save("a.png", bytes(data))
    studio.drawing("a.png")
    assert studio.finding().message.endswith("15,000 x 10,001 pixels; the limit is 150 megapixels")


def test_a_rebuild_decodes_nothing_and_gives_the_same_bytes(studio, monkeypatch):
    os.utime(studio.save("a.jpg", noise((900, 900))), (0, 0))
    first = pdf_of(studio.drawing("a.jpg"))
    monkeypatch.delattr(pixels, "_opened")
    studio.open()
    assert pdf_of(studio.drawing("a.jpg")) == first


def test_the_cache_follows_a_changed_file(studio):
    for color in (RED, BLUE):
        os.utime(studio.save("a.bmp", Image.new("RGB", (300, 300), color)), (color[0], color[0]))
        studio.open()
        assert studio.see("a.bmp").getpixel((9, 9)) == color


def test_a_damaged_or_unwritable_cache_changes_nothing(studio, monkeypatch):
    path = studio.save("a.png", noise((500, 500)))
    first = pdf_of(studio.drawing("a.png"))
    (entry,) = (cache_folder() / "images").iterdir()
    entry.write_bytes(entry.read_bytes()[:-9])
    assert pdf_of(studio.drawing("a.png")) == first
    monkeypatch.setenv("PRINTKIT_CACHE_DIR", str(path))
    studio.open()
    assert pdf_of(studio.drawing("a.png")) == first


def test_the_cache_drops_what_was_used_longest_ago(studio, monkeypatch):
    folder = cache_folder() / "images"
    folder.mkdir(parents=True)
    for age in range(4):
        (folder / f"old{age}").write_bytes(bytes(100))
        os.utime(folder / f"old{age}", (1000 - age, 1000 - age))
    monkeypatch.setattr(cache, "MOST_BYTES", 250)
    studio.save("a.png")
    studio.see("a.png")
    assert sorted(path.name for path in folder.glob("old*")) == ["old0", "old1"]
