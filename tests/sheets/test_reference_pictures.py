import pytest
from PIL import Image

from tests.faces.reference_pictures import look_alike
from tests.sheets.reference_pictures import FOLDER, SHEETS, draw


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_looks_as_it_did(name, tmp_path):
    with Image.open(FOLDER / f"{name}.png") as reference:
        assert look_alike(draw(name, tmp_path), reference)
