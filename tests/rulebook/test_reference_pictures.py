from PIL import Image

from tests.faces.reference_pictures import look_alike
from tests.rulebook.reference_pictures import FOLDER, draw


def test_pages_look_as_they_did():
    for name, picture in draw().items():
        with Image.open(FOLDER / f"{name}.png") as reference:
            assert look_alike(picture, reference), name
