"""The sheets that are held to a picture. To remake them: python -m tests.sheets.reference_pictures"""

import tempfile
from pathlib import Path

from tests.sheets.paper import build, picture

FOLDER = Path(__file__).with_name("reference")
_PIXELS_A_MILLIMETRE = 3
_CARDS = ["count = 5", 'count = 2\nfront_fill = "#66bb88"\nback_fill = "#802020"']
_SHAPES = [
    'printkit.shape = "hexagon"\nsize = "26x30mm"\ncount = 17',
    'printkit.shape = "round"\nsize = "25x25mm"\ncount = 4',
    'printkit.corner_radius = 4\nsize = "mini"\ncount = 2',
]
# Each picture's page, cards and options. The cards are plain fills, so that only the sheet can change it.
SHEETS = {
    "grid": (0, _CARDS, {}),
    "letter-crosses-bleed": (0, _CARDS, {"paper": "letter", "marks": "crosses", "bleed": 2, "guides": True}),
    "duplex-backs": (1, _CARDS, {"layout": "duplex", "back_marks": True, "back_offset": (1, -1)}),
    "fold": (0, _CARDS, {"layout": "fold"}),
    "single": (0, _CARDS, {"layout": "single", "marks": "margin"}),
    "ink-saver": (0, _CARDS, {"ink_saver": True, "marks": "lines"}),
    "shapes": (0, [], {"pieces": _SHAPES}),
    "large-piece": (0, [], {"pieces": ['size = "350x250mm"']}),
    "box": (0, ["count = 54"], {"parts": "box", "extra": '[box]\ntemplate = "box.j2"'}),
}


def draw(name, folder):
    page, cards, options = SHEETS[name]
    (folder / "trial").mkdir(exist_ok=True)
    (folder / "trial/box.j2").write_text(
        '<card fill="#ffcc00" justify="center"><text align="center">{{ box.panel }}</text></card>'
    )
    return picture(build(folder, cards, **options).files[0].path, page, _PIXELS_A_MILLIMETRE)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in SHEETS:
        with tempfile.TemporaryDirectory() as folder:
            draw(name, Path(folder)).save(FOLDER / f"{name}.png", optimize=True)
