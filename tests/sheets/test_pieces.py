from collections import Counter

import pytest
from PIL import Image, ImageChops

from tests.sheets.paper import build, picture, read_sides
from tests.sheets.test_backs import cards_with_their_backs

YELLOW, WHITE = (255, 204, 0), (255, 255, 255)


def test_pieces_of_several_sizes_share_a_sheet(tmp_path):
    pieces = ['size = "20x20mm"\ncount = 12', 'size = "180x100mm"', 'size = "40x60mm"\ncount = 3']
    _, file = build(tmp_path, [""], pieces=pieces).files
    (side,) = read_sides(file.path)
    assert file.path.name == "trial-pieces.pdf"
    assert Counter(face.label for face in side.faces) == {"Fp0": 12, "Fp1": 1, "Fp2": 3}


def test_a_round_token_is_printed_round(tmp_path):
    path = build(tmp_path, [""], pieces=['size = "30x30mm"\nprintkit.shape = "round"']).files[1].path
    (face,) = read_sides(path)[0].faces
    image = picture(path, 0)
    assert image.getpixel((int((face.x + 14) * 4), int(face.y * 4))) == YELLOW
    assert image.getpixel((int((face.x + 13) * 4), int((face.y + 13) * 4))) == WHITE


@pytest.mark.parametrize(("width", "height", "sheets"), [(300, 260, 2), (420, 400, 6), (700, 60, 3)])
def test_tiles_overlap_and_join_into_the_whole_board(tmp_path, width, height, sheets):
    path = build(tmp_path, [""], pieces=[f'size = "{width}x{height}mm"']).files[1].path
    sides = read_sides(path)
    assert len(sides) == sheets
    board, area = Image.new("1", (width, height)), 0
    for number, side in enumerate(sides):
        (face,) = side.faces
        assert (face.width, face.height) == pytest.approx((width, height), abs=0.01)
        assert f"part {number + 1} of {sheets}" in side.text
        # Where the sheet shows yellow, in the board's own coordinates.
        red, _, blue = picture(path, number, 2).split()
        yellow = ImageChops.subtract(red, blue).point(lambda level: 255 * (level > 100))
        left, top, right, bottom = (n / 2 for n in yellow.getbbox())
        assert min(left, top, side.width - right, side.height - bottom) >= 4.3
        x, y = face.x - width / 2, face.y - height / 2
        board.paste(255, (round(left - x), round(top - y), round(right - x), round(bottom - y)))
        area += (right - left) * (bottom - top)
    assert board.getextrema() == (255, 255)
    assert area >= width * height + 10 * min(width, height)
    assert "Glue part 2 over this strip" in sides[0].text
    assert "Glue" not in sides[-1].text


@pytest.mark.parametrize("flip", ["long", "short"])
def test_two_sided_tokens_and_boards_meet_their_backs(tmp_path, flip):
    back = 'back = "back.j2"\nback_fill = "#0066cc"'
    pieces = [f'size = "20x20mm"\nprintkit.shape = "round"\ncount = 5\n{back}', f'size = "300x260mm"\n{back}']
    path = build(tmp_path, [""], pieces=pieces, layout="duplex", flip=flip).files[1].path
    assert cards_with_their_backs(read_sides(path), flip) == {"p0": 5, "p1": 2}


def test_pieces_without_a_back_stay_one_sided(tmp_path):
    file = build(tmp_path, [""], pieces=['size = "20x20mm"'], layout="duplex").files[1]
    assert (len(read_sides(file.path)), file.duplex) == (1, None)


@pytest.mark.parametrize(("layout", "size"), [("grid", "20x20mm"), ("fold", "180x200mm")])
def test_a_back_is_not_left_out_in_silence(tmp_path, layout, size):
    result = build(tmp_path, [""], pieces=[f'size = "{size}"\nback = "back.j2"'], layout=layout)
    assert [finding.code for finding in result.findings] == ["back-left-out"]
