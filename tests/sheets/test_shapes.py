"""Cut shapes: their geometry, and the sheets that follow them."""

import itertools
import math
import random

import pytest
from PIL import ImageChops

from printkit.base.findings import PrintkitError
from printkit.base.units import Size
from printkit.outputs.sheets.blocks import CutCell
from printkit.scene import polygons
from printkit.scene.cut_shape import CutShape
from printkit.scene.geometry import translation
from tests.sheets.paper import build, picture, read_sides
from tests.sheets.test_backs import cards_with_their_backs

YELLOW, BLUE, WHITE = (255, 204, 0), (0, 102, 204), (255, 255, 255)
ELL = ((0, 0), (40, 0), (40, 70), (100, 70), (100, 120), (0, 120))
SHAPES = [
    CutShape(Size(100, 140), radius=12),
    CutShape(Size(100, 100), "round"),
    CutShape(Size(104, 120), "hexagon"),
    CutShape(Size(120, 104), "hexagon", 8),
    CutShape(Size(100, 120), "outline", traced=(ELL,)),
]


def distance(point, outline):
    edges = polygons.edges_of(polygons.rings_of(outline))
    return min(polygons.distance_to_edge(point, *edge) for edge in edges)


def with_outline(tmp_path, body, **options):
    (tmp_path / "trial").mkdir(exist_ok=True)
    (tmp_path / "trial/cut.svg").write_text(f'<svg viewBox="0 0 99 99">{body}</svg>')
    return build(tmp_path, ['printkit.shape = "cut.svg"'], size="60x60mm", **options)


@pytest.mark.parametrize("shape", SHAPES)
def test_grown_and_inset_lines_keep_their_distance(shape):
    for outline, is_inside in ((shape.grow(6), False), (shape.inset(6), True)):
        edges = polygons.edges_of(polygons.rings_of(outline))
        points = [((x1 + x2) / 2, (y1 + y2) / 2) for (x1, y1), (x2, y2) in edges]
        assert {shape.contains(point) for point in points} == {is_inside}
        assert min(distance(point, shape.outline) for point in points) == pytest.approx(6, abs=0.1)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_text_area_is_safe_and_could_not_be_larger(shape):
    area = shape.text_area(5)
    assert shape.clearance(area) >= 4.9
    assert shape.clearance(area.grown(3)) < 4.9


def test_staggered_hexagons_keep_their_gap_and_stay_on_the_paper():
    chance = random.Random(3)
    for _ in range(40):
        shape = CutShape(Size(chance.uniform(60, 110), chance.uniform(60, 110)), "hexagon")
        cell = CutCell(shape, chance.uniform(1, 9), 0, 0, 4, None, chance.choice(["shifted", "indented"]))
        columns, rows = cell.grid_in(280, 300)
        rects = [cell.rect(n, columns) for n in range(cell.capacity(columns, rows))]
        width, height = cell.footprint(columns, rows)
        assert max(rect.right for rect in rects) + 8 == pytest.approx(width) and width <= 280
        assert max(rect.bottom for rect in rects) + 8 == pytest.approx(height) and height <= 300
        outlines = [shape.outline.transformed(translation(*rect[:2])) for rect in rects[:7]]
        pairs = itertools.permutations(outlines, 2)
        least = min(distance(point, other) for one, other in pairs for point in polygons.rings_of(one)[0])
        assert least == pytest.approx(cell.gap, abs=1e-6)


@pytest.mark.parametrize("size", ["26x30mm", "30x26mm"])
def test_hexagons_pack_closely_and_meet_their_backs(tmp_path, size):
    cards = ['printkit.shape = "hexagon"\ncount = 70']
    path = build(tmp_path, cards, size=size, layout="duplex", gap=2).files[0].path
    sides = read_sides(path)
    assert cards_with_their_backs(sides, "long") == {"0": 70}
    assert len(sides) == 2  # A plain grid holds 60.
    centres = [face[1:3] for face in sides[0].faces]
    gaps = sorted(math.dist(*pair) for pair in itertools.combinations(centres, 2))
    assert gaps[160] == pytest.approx(28, abs=0.1)


def test_a_lopsided_outline_is_mirrored_on_the_back(tmp_path):
    path = with_outline(tmp_path, '<path d="M0 0H20V25H60V60H0Z"/>', layout="duplex", bleed=0).files[0].path
    front, back = read_sides(path)
    for page, side, color, filled in ((0, front, YELLOW, -1), (1, back, BLUE, 1)):
        ((_, x, y, *_),), image = side.faces, picture(path, page)
        assert image.getpixel((int((x + 22 * filled) * 4), int((y - 22) * 4))) == color
        assert image.getpixel((int((x - 22 * filled) * 4), int((y - 22) * 4))) == WHITE


def test_bleed_follows_the_outline(tmp_path):
    body = '<polygon points="0,0 60,0 60,60" fill="none" stroke="red"/>'
    result = with_outline(tmp_path, body, layout="single", bleed=3)
    image = picture(result.files[0].path, 0)
    # The diagonal passes through (13, 13), and these points are 2 and 4 mm outside it.
    assert [image.getpixel((4 * 13, int(4 * (13 + mm * 2**0.5)))) for mm in (2, 4)] == [YELLOW, WHITE]
    assert "outside-safe-area" in [finding.code for finding in result.findings]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('<circle cx="9" cy="9" r="5"/><circle cx="50" cy="50" r="5"/>', "2 separate parts"),
        ("<text>A</text>", "holds text"),
        ("", "encloses nothing"),
        ('<path d="M0 0' + "l1 1l1 -1" * 3000 + '"/>', "6,000 points"),
    ],
    ids=["parts", "text", "empty", "limit"],
)
def test_an_outline_that_cannot_be_cut_is_refused(tmp_path, body, words):
    with pytest.raises(PrintkitError) as raised:
        with_outline(tmp_path, body)
    assert [words in finding.message for finding in raised.value.findings] == [True]


def test_a_distorted_hexagon_is_told_its_regular_size(tmp_path):
    (finding,) = build(tmp_path, ['printkit.shape = "hexagon"'], size="60x60mm").findings
    assert "52 x 60 mm is regular" in finding.message


def test_rounded_cards_still_share_their_cuts(tmp_path):
    plain = build(tmp_path / "a", ["count = 9"]).files[0].path
    rounded = build(tmp_path / "b", ["count = 9"], extra="corner_radius = 3").files[0].path
    assert read_sides(rounded)[0].faces == read_sides(plain)[0].faces
    assert ImageChops.difference(picture(plain, 0), picture(rounded, 0)).getbbox()


def test_a_card_can_have_no_back(tmp_path):
    path = build(tmp_path, ["", 'back = "none"'], layout="duplex").files[0].path
    assert sorted(face.label for side in read_sides(path) for face in side.faces) == ["B0", "F0", "F1"]


def test_marks_on_the_back_lie_behind_those_on_the_front(tmp_path):
    front, back = read_sides(build(tmp_path, ["count = 4"], layout="duplex", back_marks=True).files[0].path)
    behind = {(round(front.width - x, 2), round(y, 2)) for x, y, _, _ in back.lines}
    assert len(behind) >= 12
    assert behind <= {(round(x, 2), round(y, 2)) for x, y, _, _ in front.lines}
