"""The pictures of docs/printing.md."""

import tempfile

import pypdfium2
from PIL import Image

from docs.pictures.panels import save, side_by_side
from printkit.jobs.printing.build import build_deck
from printkit.jobs.printing.calibrate import calibration_sheet


def render(path, index, scale, crop=None):
    """A page at `scale` pixels a millimetre, or the part of it within `crop`."""
    page = pypdfium2.PdfDocument(path.read_bytes())[index]
    image = page.render(scale=2 * scale * 25.4 / 72).to_pil().convert("RGB").reduce(2)
    return image.crop([round(side * scale) for side in crop]) if crop else image


def page(deck, index, scale, crop=None, parts="cards", **options):
    with tempfile.TemporaryDirectory() as out:
        return render(build_deck(deck, out=out, parts=parts, **options).files[0].path, index, scale, crop)


def show(name, panels):
    save(f"printing-{name}", side_by_side(panels))


def main():
    show(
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
    show("marks", panels | {"--guides": page("solitaire-roguelike", 0, 4, corner, guides=True)})
    row = (9.75, 15.15, 200.25, 104.05)
    saving = page("falling-tower", 1, 3.6, row, ink_saver=True)
    show("ink-saver", {"normal": page("falling-tower", 1, 3.6, row), "--ink-saver": saving})

    save("printing-box", page("4-walls", 0, 4, (10, 75, 200, 225), parts="box"))

    with tempfile.TemporaryDirectory() as out:
        path = calibration_sheet(out=out).path
        front, back = (render(path, index, 5) for index in (0, 1))
    # The front, faint and mirrored, as it shows through a back that was printed 1.5 mm right and 2 mm high.
    through = Image.new("RGB", front.size, "white")
    through.paste(front.transpose(Image.Transpose.FLIP_LEFT_RIGHT), (round(-1.5 * 5), 2 * 5))
    through = Image.blend(through, Image.new("RGB", front.size, "white"), 0.4)
    lit = Image.composite(back, through, back.convert("L").point(lambda level: min(255, 3 * (255 - level))))
    show("calibration", {"A simulated view against the light": lit.crop((50, 430, 1000, 1060))})
