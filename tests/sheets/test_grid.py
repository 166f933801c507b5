import random
import re
from collections import Counter
from itertools import combinations

import pytest

from printkit.base.findings import PrintkitError
from tests.sheets.paper import MM, box_of, build, overlap, picture, read_sides, trim_of

POKER = (63.5, 88.9)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("marks", ["margin", "crosses", "lines"])
def test_38_poker_cards_take_five_sheets(tmp_path, paper, marks):
    sides = read_sides(build(tmp_path, ["count = 38"], paper=paper, marks=marks).files[0].path)
    assert [len(side.faces) for side in sides] == [9, 9, 9, 9, 2]
    assert "Trial · sheet 2 of 5" in sides[1].text
    if marks == "margin":
        assert sides[0].faces[0][3:5] == pytest.approx(POKER, abs=0.01)


def test_the_paper_turns_to_fit_more(tmp_path):
    (side,) = read_sides(build(tmp_path, ["count = 18"], size="mini").files[0].path)
    assert (side.width, side.height) == pytest.approx((297, 210), abs=0.01)
    assert {face.up for face in side.faces} == {(0, -1)}


@pytest.mark.parametrize("seed", range(30))
def test_every_edge_has_a_mark_and_no_mark_is_on_a_face_or_out_of_reach(tmp_path, seed):
    rng = random.Random(seed)
    kinds = [(rng.randint(150, 900) / 10, rng.randint(150, 1200) / 10) for _ in range(rng.randint(1, 5))]
    sizes = {f"F{index}": rng.choice(kinds) for index in range(rng.randint(1, 8))}
    counts = {label: rng.randint(1, 6) for label in sizes}
    margin = rng.choice((4.3, 4.3, 0, 10))
    result = build(
        tmp_path,
        [f'size = "{w}x{h}mm"\ncount = {counts[label]}' for label, (w, h) in sizes.items()],
        paper=rng.choice(("a4", "letter", "a3", "b5")),
        marks=rng.choice(("margin", "crosses", "lines")),
        bleed=rng.choice((None, 0, 2)),
        gap=rng.choice((None, 0, 3)),
        margin=margin,
    )
    sides = read_sides(result.files[0].path)
    assert Counter(face.label for side in sides for face in side.faces) == counts
    for side in sides:
        trims = [trim_of(face, sizes[face.label]) for face in side.faces]
        marks = [box_of(line) for line in side.lines]
        assert not any(overlap(*pair) for pair in combinations(trims, 2))
        assert not any(overlap(mark, trim) for mark in marks for trim in trims)
        for left, top, right, bottom in (*trims, *marks):
            assert min(left, top, side.width - right, side.height - bottom) > margin - 0.01
        uprights = [left for left, top, right, bottom in marks if right - left < 0.01 and bottom - top > 1.3]
        levels = [top for left, top, right, bottom in marks if bottom - top < 0.01 and right - left > 1.3]
        for trim in trims:
            for edge, candidates in zip(trim, (uprights, levels) * 2, strict=True):
                assert sum(abs(edge - at) < 0.1 for at in candidates) >= 2


@pytest.mark.parametrize(("paper", "label", "length"), [("a4", "100 mm", 100), ("letter", "4 in", 101.6)])
def test_the_ruler_is_as_long_as_it_says(tmp_path, paper, label, length):
    (side,) = read_sides(build(tmp_path, ["count = 9"], paper=paper).files[0].path)
    left, top, right, bottom = max(map(box_of, side.lines), key=lambda b: b[2] - b[0] + b[3] - b[1])
    assert f"{label} at actual size" in side.text
    expected = (length, 0) if paper == "a4" else (0, length)
    assert (right - left, bottom - top) == pytest.approx(expected, abs=0.01)


def test_bleed_stops_halfway_to_a_neighbour(tmp_path):
    path = build(tmp_path, ["", 'front_fill = "#ff0000"'], bleed=3, gap=2).files[0].path
    first, _ = read_sides(path)[0].faces
    left, _, right, _ = trim_of(first, POKER)
    image = picture(path, 0)
    seen = [image.getpixel((int(x * 4), 200)) for x in (left - 3.5, left - 2.5, right + 0.5, right + 1.5)]
    assert seen == [(255, 255, 255), (255, 204, 0), (255, 204, 0), (255, 0, 0)]


def test_a_flag_beats_the_decks_print_table(tmp_path):
    for options, pitch in (({}, 63.5 + 6), ({"gap": "0.125in"}, 63.5 + 3.175), ({"gap": 0}, 63.5)):
        result = build(tmp_path, ["count = 2"], extra='[print]\ngap = "6mm"', **options)
        first, second = read_sides(result.files[0].path)[0].faces
        assert second.x - first.x == pytest.approx(pitch, abs=0.01)


@pytest.mark.parametrize(("size", "layout"), [("220x300mm", "grid"), ("150x200mm", "fold")])
def test_a_misfit_says_by_how_much_and_its_cures_work(tmp_path, size, layout):
    with pytest.raises(PrintkitError) as raised:
        build(tmp_path, [f'size = "{size}"'], layout=layout)
    (finding,) = raised.value.findings
    assert finding.code == "does-not-fit"
    assert re.search(r"is [\d.]+ mm too", finding.message)
    assert size in (tmp_path / "trial/deck.toml").read_text().split("\n")[finding.position.line - 1]
    width, height = re.search(r"fits is ([\d.]+) x ([\d.]+) mm", finding.hint).groups()
    assert build(tmp_path, [f'size = "{width}x{height}mm"'], layout=layout).files
    with pytest.raises(PrintkitError):
        build(tmp_path, [f'size = "{float(width) + 4}x{float(height) + 4}mm"'], layout=layout)
    cures = re.findall(r"--(\w+) (\w+)", finding.hint)
    assert cures[0][0] == "paper"
    for flag, value in cures:
        assert build(tmp_path, [f'size = "{size}"'], **{"layout": layout, flag: value}).files


def test_guides_draw_the_trim_and_the_safe_line(tmp_path):
    import pdfplumber

    result = build(tmp_path, [""], extra='[print]\nsafe = "4mm"', guides=True)
    with pdfplumber.open(result.files[0].path) as pdf:
        outlines = [rect for rect in pdf.pages[0].rects if rect["stroke"]]
    assert [rect["width"] / MM for rect in outlines] == pytest.approx([63.5, 55.5], abs=0.01)


@pytest.mark.parametrize(("padding", "codes"), [(1, ["outside-safe-area"]), (3, [])])
@pytest.mark.parametrize("turn", [0, 180])
def test_text_near_the_cut_is_a_warning(tmp_path, write, padding, codes, turn):
    write("trial/near.j2", f'<card padding="{padding}"><text rotate="{turn}">Edge</text></card>')
    result = build(tmp_path, ['template = "near.j2"'])
    assert [finding.code for finding in result.findings] == codes
    assert all("'Edge' on the front is 1 mm from the cut" in f.message for f in result.findings)
