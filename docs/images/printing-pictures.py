"""Remakes the pictures of docs/printing.md from real output: python docs/images/printing-pictures.py"""

import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageDraw, ImageFont

from printkit.base.resources import ASSETS
from printkit.printing.build import build_deck
from printkit.printing.calibrate import calibration_sheet

GROUND, SPACE, CAPTION = "#dfe3e8", 20, 34
FONT = ImageFont.truetype(ASSETS / "fonts/SourceSans3-Regular.ttf", 20)


def render(path, index, scale, crop=None):
    """A page at `scale` pixels a millimetre, or the part of it within `crop`."""
    page = pypdfium2.PdfDocument(path.read_bytes())[index]
    image = page.render(scale=2 * scale * 25.4 / 72).to_pil().convert("RGB").reduce(2)
    return image.crop([round(side * scale) for side in crop]) if crop else image


def page(deck, index, scale, crop=None, **options):
    with tempfile.TemporaryDirectory() as out:
        return render(build_deck(deck, out=out, parts="cards", **options).files[0].path, index, scale, crop)


def save(name, panels):
    height = max(image.height for image in panels.values())
    width = sum(image.width + SPACE for image in panels.values()) + SPACE
    picture = Image.new("RGB", (width, SPACE + height + CAPTION), GROUND)
    x = SPACE
    for caption, image in panels.items():
        picture.paste(image, (x, SPACE + height - image.height))
        middle = (x + image.width / 2, SPACE + height + CAPTION / 2)
        ImageDraw.Draw(picture).text(middle, caption, "#222", FONT, "mm")
        x += image.width + SPACE
    reduced = picture.quantize(256, Image.Quantize.FASTOCTREE)
    reduced.save(Path(__file__).with_name(f"printing-{name}.png"), optimize=True)


def main():
    save(
        "layouts",
        {
            "grid, and duplex fronts": page("4-walls", 4, 1.6),
            "duplex backs": page("4-walls", 9, 1.6, layout="duplex"),
            "fold": page("4-walls", 5, 1.6, layout="fold"),
            "single": page("4-walls", 38, 1.6, layout="single"),
        },
    )
    corner = (3, 8, 86, 116)
    styles = ("margin", "crosses", "lines")
    panels = {f"--marks {style}": page("solitaire-roguelike", 0, 4, corner, marks=style) for style in styles}
    save("marks", panels | {"--guides": page("solitaire-roguelike", 0, 4, corner, guides=True)})
    row = (9.75, 15.15, 200.25, 104.05)
    saving = page("falling-tower", 1, 3.6, row, ink_saver=True)
    save("ink-saver", {"normal": page("falling-tower", 1, 3.6, row), "--ink-saver": saving})

    with tempfile.TemporaryDirectory() as out:
        path = calibration_sheet(out=out).path
        front, back = (render(path, index, 5) for index in (0, 1))
    # The front, faint and mirrored, as it shows through a back that was printed 1.5 mm right and 2 mm high.
    through = Image.new("RGB", front.size, "white")
    through.paste(front.transpose(Image.Transpose.FLIP_LEFT_RIGHT), (round(-1.5 * 5), 2 * 5))
    through = Image.blend(through, Image.new("RGB", front.size, "white"), 0.4)
    lit = Image.composite(back, through, back.convert("L").point(lambda level: min(255, 3 * (255 - level))))
    save("calibration", {"A simulated view against the light": lit.crop((50, 430, 1000, 1060))})


if __name__ == "__main__":
    main()
