import pytest
from PIL import Image

from printkit.outputs.pdf.raster import rasterize
from tests.faces import reference_pictures
from tests.faces.reference_pictures import DPI, FACES, FOLDER, look_alike

TEMPLATE = '<card fill="{fill}" padding="{padding}"><text size="9">Draw {number} cards.</text></card>'
USUAL = {"fill": "#d0e0f0", "padding": 5, "number": 2}


@pytest.mark.parametrize("name", FACES)
def test_a_face_looks_as_it_did(name, tmp_path):
    drawn, path = reference_pictures.draw(*FACES[name]), tmp_path / f"{name}.png"
    drawn.save(path)
    with Image.open(FOLDER / path.name) as expected:
        advice = f"See {path}. If that is meant, run: python -m tests.faces.reference_pictures"
        assert look_alike(drawn, expected), advice


@pytest.mark.parametrize(
    ("change", "is_alike"),
    [
        ({"padding": 5.02}, True),
        ({"number": 3}, False),
        ({"padding": 5.4}, False),
        ({"fill": "#d0e0f4"}, False),
    ],
)
def test_the_tolerance_forgives_only_what_nobody_would_see(draw, change, is_alike):
    before, after = (
        rasterize(draw(TEMPLATE.format(**keys)).drawing, DPI) for keys in (USUAL, USUAL | change)
    )
    assert look_alike(before, after) == is_alike
