import random

import pypdfium2
import pytest
from PIL import Image, ImageDraw

from printkit import build_deck, import_list, load_deck
from printkit.base.pictures.picture_shapes import SLIVER, card_shape, share_lost, size_as_typed
from printkit.base.units import MM, parse_size

RED, BLUE, MAGENTA, BLACK = (200, 0, 0), (0, 0, 200), (255, 0, 255), (0, 0, 0)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "game").mkdir()
    return tmp_path / "game"


def with_bleed(size, border):
    image = Image.new("RGB", size, MAGENTA)
    image.paste(BLUE, (border, border, size[0] - border, size[1] - border))
    return image


def build(folder, bleed=0):
    """The pages of the deck, one side each, and the findings by their codes."""
    result = build_deck(folder, out=folder.parent / "out", layout="single", bleed=bleed, parts="cards")
    pages = [
        page.render(scale=2).to_pil().convert("RGB")
        for page in pypdfium2.PdfDocument(result.files[0].path.read_bytes())
    ]
    return pages, {finding.code: finding for finding in result.findings}


def is_about(pixel, color):
    return max(abs(one - other) for one, other in zip(pixel, color, strict=True)) < 40


@pytest.mark.parametrize(
    ("pixels", "dpi", "size", "bleed"),
    [
        ((750, 1050), 0, "poker", 0),
        ((1500, 2100), 72, "poker", 0),
        ((744, 1039), 0, "poker", 0),
        ((488, 680), 0, "poker", 0),
        ((1050, 750), 0, "poker landscape", 0),
        ((822, 1122), 0, "poker", 3.05),
        ((825, 1125), 0, "poker", 3.18),
        ((1650, 2250), 0, "poker", 3.18),
        ((816, 1110), 0, "63x88mm", 3),
        ((825, 1425), 0, "tarot", 0),
        ((550, 950), 0, "tarot", 0),
        ((900, 1500), 0, "tarot", 3.18),
        ((750, 1125), 0, "bridge", 3.18),
        ((525, 750), 0, "mini", 0),
        ((1024, 1024), 0, "square", 0),
        ((1200, 1800), 300, "101.5x152.5mm", 0),
        ((600, 1200), 0, "53x106.5mm", 0),
    ],
)
def test_pixels_give_the_size_and_the_bleed(pixels, dpi, size, bleed):
    shape = card_shape(pixels, dpi)
    assert (size_as_typed(shape.size), shape.bleed / MM) == (size, pytest.approx(bleed, abs=0.06))


def test_a_guessed_size_crops_no_more_than_a_sliver():
    chance = random.Random(7)
    for _ in range(3000):
        pixels = chance.randrange(300, 3000), chance.randrange(300, 3000)
        size, bleed = card_shape(pixels, chance.choice([0, 96, 300]))
        size = parse_size(size_as_typed(size))
        assert share_lost(pixels, (size.width + 2 * bleed, size.height + 2 * bleed)) <= SLIVER


def test_each_picture_of_a_folder_keeps_its_shape_also_when_imported(folder):
    Image.new("RGB", (825, 1425)).save(folder / "a.png")
    with_bleed((1122, 822), 36).save(folder / "b.png")
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (1425, 825)).save(folder / "c.jpg", exif=exif)
    (folder / "d.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="44mm" height="68mm"/>')
    imported = import_list(folder, out=folder.parent / "copy").deck_file
    for deck in (folder, imported):
        sizes = [size_as_typed(card.size) for card in load_deck(deck).cards]
        assert sizes == ["tarot", "poker landscape", "tarot", "mini-euro"]
        assert load_deck(deck).cards[1].image_bleed == pytest.approx(0.12 * 72, abs=0.01)
    assert "2 pictures as tarot" in build(folder)[1]["picture-size"].message


@pytest.mark.parametrize("side_with_bleed", ["ace", "back"])
def test_bleed_is_cut_away_from_the_side_that_has_it(folder, side_with_bleed):
    for name in ("ace", "back"):
        image = with_bleed((822, 1122), 36) if name == side_with_bleed else with_bleed((750, 1050), 0)
        image.save(folder / f"{name}.png")
    pages, found = build(folder)
    assert all(is_about(page.getpixel((2, 2)), BLUE) for page in pages)
    assert "bleed" in found["picture-size"].message
    assert "picture-cropped" not in found


@pytest.mark.parametrize(
    ("key", "pixels", "code"),
    [
        ('template = "image"\nimage', (825, 1425), "picture-cropped"),
        ("back", (900, 900), "picture-cropped"),
        ('template = "image"\nimage', (822, 1122), "picture-bleed"),
        ('template = "image"\nimage', (744, 1039), None),
        ("image", (900, 900), None),
    ],
)
def test_a_deck_file_keeps_its_size_and_says_what_is_lost(folder, key, pixels, code):
    Image.new("RGB", pixels).save(folder / "p.png")
    (folder / "deck.toml").write_text(f'[deck]\nname = "G"\n[[card]]\nname = "A"\n{key} = "p.png"')
    pages, found = build(folder)
    assert (pages[0].size, list(found)) == ((360, 504), [code] if code else [])


def test_a_folder_that_a_deck_file_names_keeps_the_decks_size(folder):
    (folder / "cards").mkdir()
    for name, size in (("a", (825, 1425)), ("b", (750, 750))):
        Image.new("RGB", size).save(folder / f"cards/{name}.png")
    (folder / "deck.toml").write_text('[deck]\nname = "G"\ntemplate = "image"\n[[source]]\nfile = "cards"')
    pages, found = build(folder)
    assert {page.size for page in pages} == {(360, 504)}
    assert "picture-cropped" in found
    assert "picture-size" not in found


def test_an_upright_back_is_turned_whole_for_a_landscape_card(folder):
    back = Image.new("RGB", (750, 1050), "white")
    back.paste(RED, (0, 0, 750, 60))
    back.paste(BLUE, (0, 990, 750, 1050))
    back.save(folder / "b.png")
    (folder / "deck.toml").write_text(
        '[deck]\nname = "G"\nback = "b.png"\n[[card]]\nname = "A"\nsize = "poker landscape"'
    )
    (_, page), found = build(folder, bleed=3)
    assert is_about(page.getpixel((2, 2)), RED)
    assert is_about(page.getpixel((page.width - 3, page.height - 3)), BLUE)
    assert is_about(page.getpixel((60, 100)), (255, 255, 255))
    assert list(found) == ["back-turned"]


@pytest.mark.parametrize("name", ["clear.png", "white.jpg", "drawn.svg"])
def test_rounded_corners_are_filled_to_the_edge_of_the_bleed(folder, name):
    if name.endswith("svg"):
        (folder / name).write_text(
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 750 1050">'
            '<rect width="750" height="1050" rx="38"/></svg>'
        )
    else:
        image = Image.new("RGBA", (1500, 2100), (255, 255, 255, 0))
        ImageDraw.Draw(image).rounded_rectangle((0, 0, 1499, 2099), 76, "black")
        image = image.resize((750, 1050))
        paper = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
        (image if name.endswith("png") else paper).save(folder / name)
    page = build(folder, bleed=3)[0][0]
    assert page.crop((1, 1, page.width - 1, page.height - 1)).convert("L").getextrema()[1] < 40


def test_a_round_token_is_not_squared(folder):
    image = Image.new("RGBA", (750, 750))
    ImageDraw.Draw(image).ellipse((0, 0, 749, 749), "black")
    image.save(folder / "coin.png")
    assert build(folder, bleed=3)[0][0].getpixel((30, 30)) == (255, 255, 255)


def test_a_back_without_a_front_is_named(folder):
    for name in ("c1", "c1-back", "c9-back"):
        Image.new("RGB", (750, 1050)).save(folder / f"{name}.png")
    [warning] = [finding for finding in load_deck(folder).findings if finding.severity == "warning"]
    assert (warning.code, warning.position.file.name) == ("back-without-front", "c9-back.png")


@pytest.mark.parametrize(
    ("files", "names", "is_warned"),
    [
        (["art/rat.png"], ["Mouse"], True),
        (["rat.png", "cat.png"], ["Mouse", "Cat"], True),
        (["rat.png"], ["Giant Rat"], True),
        (["screenshot.png"], ["Mouse"], False),
        (["art/rat.png", "art/cat.png"], ["Cat"], False),
        (["art/beast.png", "art/cat.png"], ["Mouse", "Cat"], False),
    ],
)
def test_art_left_behind_by_a_renamed_card_is_named(folder, files, names, is_warned):
    (folder / "art").mkdir()
    for file in files:
        Image.new("RGB", (750, 500)).save(folder / file)
    cards = "".join(f'[[card]]\nname = "{name}"\ntype = "Beast"\n' for name in names)
    (folder / "deck.toml").write_text(f'[deck]\nname = "G"\n{cards}')
    assert ("unused-art" in build(folder)[1]) == is_warned
