import math

import pdfplumber
import pytest

from printkit.jobs.printing.calibrate import calibration_sheet
from tests.sheets.paper import MM, box_of, build, read_sides
from tests.sheets.test_backs import cards_with_their_backs, turned_over


def read_against_the_light(path, flip, error):
    """What a person reads, from the back, if the printer puts the back page `error` millimetres out."""
    front, back = read_sides(path)
    through, _ = turned_over(back, flip)
    long_lines = [box_of(line) for line in front.lines]
    upright = max(long_lines, key=lambda box: box[3] - box[1])
    level = min(long_lines, key=lambda box: abs(box[1] - front.height / 2) + box[3] - box[1])
    pointers = through(upright[0], level[1])
    with pdfplumber.open(path) as pdf:
        words = pdf.pages[1].extract_words(x_tolerance=1, y_tolerance=0.5, use_text_flow=True)
    labels = {((w["x0"] + w["x1"]) / 2 / MM, (w["top"] + w["bottom"]) / 2 / MM): w["text"] for w in words}
    reading = []
    for axis in (0, 1):
        rungs = [box for box in map(box_of, back.lines) if box[axis + 2] - box[axis] < 0.01]
        rung = min(rungs, key=lambda box: abs(box[axis] + error[axis] - pointers[axis]))
        assert rung[axis] + error[axis] == pytest.approx(pointers[axis], abs=0.01)
        centre = ((rung[0] + rung[2]) / 2, (rung[1] + rung[3]) / 2)
        in_line = [place for place in labels if abs(place[1 - axis] - centre[1 - axis]) < 1]
        reading.append(labels[min(in_line, key=lambda place: math.dist(place, centre))])
    return ",".join(reading)


@pytest.mark.parametrize("paper", ["a4", "letter", "a5-landscape"])
@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize(("error", "tried"), [((1.5, -2), None), ((-0.5, 5), None), ((7, -1), "-5,1")])
def test_the_reading_cancels_a_known_shift(tmp_path, paper, flip, error, tried):
    sheet = calibration_sheet(out=tmp_path, paper=paper, flip=flip, back_offset=tried)
    reading = read_against_the_light(sheet.path, flip, error)
    result = build(tmp_path, ["count = 4"], layout="duplex", paper=paper, flip=flip, back_offset=reading)
    # The same printer adds the same error to these backs; after it, each must be behind its front.
    sides = read_sides(result.files[0].path)
    assert cards_with_their_backs(sides, flip, (-error[0], -error[1])) == {"0": 4}


@pytest.mark.parametrize("flip", ["long", "short"])
def test_the_dot_shows_in_the_ring_only_for_the_right_edge(tmp_path, flip):
    path = calibration_sheet(out=tmp_path, flip=flip).path
    with pdfplumber.open(path) as pdf:
        (dot,), (ring,) = (page.curves for page in pdf.pages)
    dot, ring = (((c["x0"] + c["x1"]) / 2 / MM, (c["top"] + c["bottom"]) / 2 / MM) for c in (dot, ring))
    for edge in ("long", "short"):
        through, _ = turned_over(read_sides(path)[1], edge)
        assert (math.dist(through(*dot), ring) < 8) == (edge == flip)
