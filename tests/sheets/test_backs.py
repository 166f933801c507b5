import random
from collections import Counter

import pytest
from pypdf import PdfReader

from printkit.jobs.printing.build import build_deck
from printkit.jobs.printing.settings import save_settings
from tests.sheets.paper import MM, build, picture, read_sides, trim_of, write_deck

PAPERS = ("a4", "letter", "legal", "a3", "a4-landscape", "230x310mm")
POKER = (63.5, 88.9)
BLUE = (0, 102, 204)


def random_deck(rng):
    """Cards of up to three sizes, some with a back of another colour, and sometimes two-sided tokens."""
    sizes = [f"{rng.uniform(25, 90):.1f}x{rng.uniform(25, 130):.1f}mm" for _ in range(rng.randint(1, 3))]
    fills = ["#0066cc"] * rng.choice((1, 30)) + ["#cc0000"]
    counts = {str(index): rng.randint(1, 4) for index in range(rng.randint(1, 12))}
    cards = [
        f'count = {count}\nsize = "{rng.choice(sizes)}"\nback_fill = "{rng.choice(fills)}"'
        for count in counts.values()
    ]
    options = {"paper": rng.choice(PAPERS), "marks": rng.choice(("margin", "crosses", "lines", "none"))}
    options |= {"bleed": rng.choice((None, None, 1, 3)), "gap": rng.choice((None, None, 0, 5))}
    return cards, counts, options


def turned_over(side, flip):
    """Maps points and directions of a back page to the front page, as the printer's turn does."""
    long_edge_is_upright = side.height > side.width
    if long_edge_is_upright == (flip == "long"):
        return (lambda x, y: (side.width - x, y)), (lambda x, y: (-x, y))
    return (lambda x, y: (x, side.height - y)), (lambda x, y: (x, -y))


def cards_with_their_backs(sides, flip, offset=(0, 0)):
    found = Counter()
    assert len(sides) % 2 == 0
    for front, back in zip(sides[::2], sides[1::2], strict=True):
        assert (front.width, front.height) == (back.width, back.height)
        assert len(front.faces) == len(back.faces)
        point, direction = turned_over(back, flip)
        for face in back.faces:
            x, y = point(face.x - offset[0], face.y - offset[1])
            (before,) = [other for other in front.faces if abs(other.x - x) + abs(other.y - y) < 0.05]
            assert face.label == "B" + before.label[1:]
            assert direction(*face.up) == before.up
            assert direction(*face.right) == (-before.right[0], -before.right[1])
            found[face.label[1:]] += 1
    return found


@pytest.mark.parametrize("seed", range(30))
def test_every_back_is_behind_its_own_front_and_upright(tmp_path, seed):
    rng = random.Random(seed)
    cards, counts, options = random_deck(rng)
    flip = rng.choice(("long", "short"))
    offset = rng.choice([(0, 0), (round(rng.uniform(-4, 4), 2), round(rng.uniform(-4, 4), 2))])
    result = build(tmp_path, cards, layout="duplex", flip=flip, back_offset=offset, **options)
    assert cards_with_their_backs(read_sides(result.files[0].path), flip, offset) == counts


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize(("size", "is_landscape"), [("poker", False), ("mini", True)])
def test_both_orientations_ask_the_printer_for_the_flip_that_they_assume(tmp_path, flip, size, is_landscape):
    path = build(tmp_path, ["count = 20"], size=size, layout="duplex", flip=flip).files[0].path
    sides = read_sides(path)
    assert (sides[0].width > sides[0].height) == is_landscape
    assert cards_with_their_backs(sides, flip) == {"0": 20}
    preferences = PdfReader(path).trailer["/Root"]["/ViewerPreferences"]
    assert preferences["/Duplex"] == f"/DuplexFlip{flip.title()}Edge"


@pytest.mark.parametrize("seed", range(25))
def test_folding_puts_every_back_behind_its_own_front_and_upright(tmp_path, seed):
    cards, counts, options = random_deck(random.Random(seed))
    result = build(tmp_path, cards, layout="fold", **options | {"marks": "margin"})
    sizes = {card.name: (card.size.width / MM, card.size.height / MM) for card in result.deck.cards}
    found = Counter()
    for side in read_sides(result.files[0].path):
        for front in (face for face in side.faces if face.label[0] == "F"):
            left, top, right, bottom = trim_of(front, sizes[front.label[1:]])
            # Fold along each dashed line that runs along an edge of this front, and see what lands on it.
            landings = set()
            for x1, y1, x2, y2 in side.dashed:
                if abs(x1 - x2) < 0.01 and min(abs(x1 - left), abs(x1 - right)) < 0.05:
                    landings.add((2 * x1 - front.x, front.y, (-front.up[0], front.up[1])))
                if abs(y1 - y2) < 0.01 and min(abs(y1 - top), abs(y1 - bottom)) < 0.05:
                    landings.add((front.x, 2 * y1 - front.y, (front.up[0], -front.up[1])))
            (back,) = {
                face
                for face in side.faces
                for x, y, up in landings
                if abs(face.x - x) + abs(face.y - y) < 0.05 and face.up == up
            }
            assert back.label == "B" + front.label[1:]
            assert back.right == (-back.up[1], back.up[0]), "the back is mirrored"
            found[front.label[1:]] += 1
    assert found == counts


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_backs_of_one_edge_colour_keep_nine_a_sheet(tmp_path, paper):
    result = build(tmp_path, [""] * 10, layout="duplex", paper=paper)
    assert [len(side.faces) for side in read_sides(result.files[0].path)] == [9, 9, 1, 1]
    assert not result.findings


def test_only_sheets_with_unlike_backs_get_gaps(tmp_path):
    result = build(tmp_path, ["count = 13", 'count = 5\nback_fill = "#cc0000"'], layout="duplex")
    assert [len(side.faces) for side in read_sides(result.files[0].path)[::2]] == [9, 8, 1]
    assert [finding.code for finding in result.findings] == ["gap-opened"]


def test_a_back_with_a_graded_edge_gets_gaps_even_beside_itself(tmp_path):
    result = build(tmp_path, ['count = 9\nback_fill = "linear(90, red, blue)"'], layout="duplex")
    assert PdfReader(result.files[0].path).pages[0].extract_text().count("F0") == 8


def test_a_gap_that_is_asked_for_is_kept_with_a_warning(tmp_path):
    result = build(tmp_path, ["count = 4", 'count = 5\nback_fill = "#cc0000"'], layout="duplex", gap=0)
    assert len(read_sides(result.files[0].path)[0].faces) == 9
    assert [finding.code for finding in result.findings] == ["backs-touch"]


@pytest.mark.parametrize("other", ["#0066cc", "#cc0000"])
def test_a_millimetre_of_drift_shows_only_the_backs_own_colour(tmp_path, other):
    path = build(tmp_path, ["count = 4", f'count = 3\nback_fill = "{other}"'], layout="duplex").files[0].path
    image = picture(path, 1)
    colors = {"B0": BLUE, "B1": tuple(bytes.fromhex(other[1:]))}
    faces = read_sides(path)[1].faces
    assert len(faces) == 7
    for face in faces:
        left, top, right, bottom = trim_of(face, POKER)
        for x in (left - 1.2, face.x + 10, right + 1.2):
            for y in (top - 1.2, face.y + 10, bottom + 1.2):
                assert image.getpixel((int(x * 4), int(y * 4))) == colors[face.label]


def test_fronts_and_backs_as_two_files_in_either_order(tmp_path):
    for reverse in (False, True):
        result = build(tmp_path, [""] * 20, layout="duplex", split=True, reverse_backs=reverse)
        assert [file.path.name for file in result.files] == [
            "trial-cards-fronts.pdf",
            "trial-cards-backs.pdf",
        ]
        fronts, backs = (read_sides(file.path) for file in result.files)
        pairs = zip(fronts, backs[::-1] if reverse else backs, strict=True)
        assert len(cards_with_their_backs([side for pair in pairs for side in pair], "long")) == 20


def test_a_saved_offset_turns_landscape_sheets_the_way_it_was_measured(tmp_path):
    save_settings(back_offset="1.5,-0.5")
    deck = write_deck(tmp_path / "trial", ["count = 20"], size="mini")
    result = build_deck(deck, out=tmp_path, layout="duplex", paper="a4-landscape", use_settings=True)
    sides = read_sides(result.files[0].path)
    assert all(side.height > side.width for side in sides)
    assert len(sides[0].faces) == 18
    assert cards_with_their_backs(sides, "long", (1.5, -0.5)) == {"0": 20}


def test_an_offset_that_leaves_the_printers_reach_is_reported(tmp_path):
    for offset, codes in (("0,2", []), ("0,3", ["offset-past-margin"])):
        result = build(tmp_path, ["count = 9"], layout="duplex", paper="letter", back_offset=offset)
        assert [finding.code for finding in result.findings] == codes


def test_single_has_a_side_a_page_with_its_boxes(tmp_path):
    path = build(tmp_path, ["count = 2", 'size = "tarot"'], layout="single").files[0].path
    assert [side.faces[0].label for side in read_sides(path)] == ["F0", "B0", "F0", "B0", "F1", "B1"]
    pages = PdfReader(path).pages
    for page, (width, height) in ((pages[1], POKER), (pages[4], (69.85, 120.65))):
        assert [n / MM for n in page.trimbox] == pytest.approx([3, 3, width + 3, height + 3], abs=0.01)
        assert [n / MM for n in page.bleedbox] == pytest.approx([0, 0, width + 6, height + 6], abs=0.01)
    assert picture(path, 1).getpixel((1, 1)) == BLUE
