import math
import random

import pytest

from printkit.base.bundled.icon_set import icon_names, icon_path_data
from printkit.base.findings import Problem
from printkit.layout.art.paths import parse_path


def contours(data):
    return parse_path(data).contours


@pytest.mark.parametrize(
    ("short", "plain"),
    [
        ("m1 2 3 4h1v1z", "M1 2 L4 6 L5 6 L5 7 Z"),
        ("M.5.5-1-1e1", "M0.5 0.5 L-1 -10"),
        ("M0 0c1 1 2 1 3 0s2-1 3 0", "M0 0 C1 1 2 1 3 0 C4 -1 5 -1 6 0"),
        ("M0 0L3 0s2 1 3 0", "M0 0 L3 0 C3 0 5 1 6 0"),
        ("M0 0q3 3 6 0t6 0", "M0 0 C2 2 4 2 6 0 C8 -2 10 -2 12 0"),
        ("M1 1h2v2zl5 5", "M1 1 H3 V3 Z M1 1 L6 6"),
        ("M0 0a5 5 0 015 5", "M0 0 A5,5 0 0,1 5,5"),
        ("M0 0A0 5 0 0 1 5 5", "M0 0 L5 5"),
    ],
)
def test_short_forms_mean_the_plain_ones(short, plain):
    assert contours(short) == contours(plain)


def test_the_numbers_of_a_path():
    assert contours("M1 2L3 4C5 6 7 8 9 10Z") == (((1, 2), ((3, 4), (5, 6, 7, 8, 9, 10)), True),)


def test_arcs_stay_on_their_circle():
    rng = random.Random(1)
    for _ in range(200):
        radius, first, turn = rng.uniform(1, 99), rng.uniform(0, 7), rng.uniform(-6, 6)
        start, end = (f"{radius * math.cos(a)} {radius * math.sin(a)}" for a in (first, first + turn))
        flags = f"{abs(turn) > math.pi:d} {turn > 0:d}"
        (((x, y), segments, _),) = contours(f"M{start}A{radius} {radius} {rng.random() * 90} {flags} {end}")
        for a, b, c, d, e, f in segments:
            middle = (x + 3 * a + 3 * c + e) / 8, (y + 3 * b + 3 * d + f) / 8
            assert math.hypot(*middle) == pytest.approx(radius, rel=1e-3)
            x, y = e, f


@pytest.mark.parametrize(
    "data", ["L1 1", "M1", "M1 1L2 2 x", "M0 0Z1", "M0 0A1 1 0 2 0 1 1", "M1e99 0", "hi"]
)
def test_a_malformed_path_is_refused(data):
    with pytest.raises(Problem, match="path cannot be read"):
        parse_path(data)


def test_noise_is_read_or_refused():
    rng, read = random.Random(2), 0
    for _ in range(3000):
        words = rng.choices(
            [*"MmLHvCsQtAaZ", *["1 ", "0 ", "-.5", "1e-300 ", "1e8,"] * 6], k=rng.randrange(12)
        )
        try:
            assert all(map(math.isfinite, parse_path("M0 0" + "".join(words)).bounds))
            read += 1
        except Problem:
            continue
    assert read > 100


def test_bundled_icons_are_paths_about_their_square():
    for name in icon_names()[::15]:
        box = parse_path(icon_path_data(name)).bounds
        assert box.x < 256 < box.right < 800 and box.y < 256 < box.bottom < 800, name
