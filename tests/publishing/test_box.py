"""The tuck box: folded by arithmetic, and read back from its PDF."""

import itertools
import math
import random
import re

import pypdfium2
import pytest
from pdfminer.high_level import extract_pages
from pdfminer.layout import LTLine

from printkit import PrintkitError, build_deck
from printkit.base.units import MM
from printkit.outputs.tuck_box.net import box_nets
from printkit.outputs.tuck_box.size import BoxSize
from printkit.scene import polygons
from tests.sheets.paper import build, picture

_chance = random.Random(5)
SIZES = [
    BoxSize(*(MM * _chance.uniform(*span) for span in ((30, 90), (90, 140), (6, 80)))) for _ in range(25)
]


def folded(net, panel, point):
    """Where a point of a panel ends up. The print faces z < 0, so each fold turns towards z > 0."""
    position, by_name = [*point, 0.0], {panel.name: panel for panel in net.panels}
    while panel.hinge:
        axis = int(panel.hinge[0][1] == panel.hinge[1][1])
        at, bounds = panel.hinge[0][axis], panel.bounds
        side = math.copysign(1, bounds[axis] + bounds[axis + 2] / 2 - at)
        position[axis], position[2] = at - side * position[2], side * (position[axis] - at)
        panel = by_name[panel.parent]
    return position


def extent(points):
    return [(round(min(values), 6), round(max(values), 6)) for values in zip(*points, strict=True)]


def assembled(size, parts):
    """Each panel's role and extent. The second part is turned to face the other way, and glued on."""
    found = {}
    for number, net in enumerate(box_nets(size, parts)):
        for panel in net.panels:
            points = [folded(net, panel, point) for point in panel.ring]
            if number:
                points = [(2 * size.width + size.depth - x, y, size.depth - z) for x, y, z in points]
            found[panel.name] = panel.role, extent(points)
    return found


@pytest.mark.parametrize("parts", [1, 2])
def test_the_net_folds_into_a_closed_box(parts):
    for size in SIZES:
        whole, panels = [(0, round(side, 6)) for side in size], assembled(size, parts)

        def wall(axis, end, whole=whole):
            return [(span[end],) * 2 if index == axis else span for index, span in enumerate(whole)]

        walls = {
            "right": (0, 0),
            "left": (0, 1),
            "lid": (1, 0),
            "bottom": (1, 1),
            "back": (2, 0),
            "front": (2, 1),
        }
        assert {name: panels[name][1] for name in walls} == {name: wall(*at) for name, at in walls.items()}
        behind = {"seam": "right", "second seam": "left", "foot": "bottom", "tuck": "front"}
        for name, (role, spans) in panels.items():
            if role in ("glue", "flap"):
                cover = panels[behind.get(name) or ("lid" if "top" in name else "bottom")][1]
                assert all(low <= a <= b <= high for (a, b), (low, high) in zip(spans, cover, strict=True)), (
                    name
                )
        assert panels["right top flap"][1][0][1] < panels["left top flap"][1][0][0]


@pytest.mark.parametrize("parts", [1, 2])
def test_no_panels_overlap_and_the_cuts_free_the_net(parts):
    for net in (net for size in SIZES for net in box_nets(size, parts)):
        areas = [abs(polygons.area_of(panel.ring)) for panel in net.panels]
        union = polygons.united(([panel.ring], False) for panel in net.panels)
        assert sum(map(polygons.area_of, union)) == pytest.approx(sum(areas), rel=1e-5)
        edges = polygons.edges_of(panel.ring for panel in net.panels)
        lengths = [sum(itertools.starmap(math.dist, lines)) for lines in (edges, net.cuts, net.folds)]
        assert lengths[0] == pytest.approx(lengths[1] + 2 * lengths[2])


def words_of(path):
    return [
        " ".join(page.get_textpage().get_text_range().split())
        for page in pypdfium2.PdfDocument(path.read_bytes())
    ]


def measured(result):
    """The box's size, from the folds that are drawn; the footer must agree."""
    (file,) = result.files
    (page,) = extract_pages(file.path)
    dashed = [
        line for line in page if isinstance(line, LTLine) and line.dashing_style and line.dashing_style[0]
    ]
    folds = {tuple(round(n / MM, 2) for n in line.bbox) for line in dashed}
    _, width, beyond, _ = (
        x - min(fold[0] for fold in folds) for x in sorted({f[0] for f in folds if f[0] == f[2]})
    )
    size = width, max(y2 - y1 for _, y1, _, y2 in folds), beyond - width
    stated = re.search(r"box of ([\d.]+) x ([\d.]+) x ([\d.]+) mm", words_of(file.path)[0]).groups()
    assert size == pytest.approx(tuple(map(float, stated)), abs=0.07)
    return size


@pytest.mark.parametrize(
    ("options", "extra", "size"),
    [
        ({}, "", (65.5, 90.9, 18)),
        ({"stock": 0.2}, "", (65.5, 90.9, 11.5)),
        ({"sleeved": True}, "", (68.5, 93.9, 31.5)),
        ({"stack": 25}, "[box]\nstock = 1", (65.5, 90.9, 26.5)),
        ({}, "[box]\nstack = 20", (65.5, 90.9, 21.5)),
        ({"sleeved": True}, "[box]\nstack = 20", (68.5, 93.9, 31.5)),
    ],
)
def test_the_box_is_sized_for_its_cards(tmp_path, options, extra, size):
    result = build(tmp_path, ["count = 49", 'size = "mini landscape"'], parts="box", extra=extra, **options)
    assert measured(result) == pytest.approx(size, abs=0.05)


def test_a_card_sized_rulebook_gets_room(tmp_path, write):
    write("trial/rules.md", "# Trial\n\nPlay a card.")
    without = build(tmp_path, ["count = 50"], parts="box", extra='rules = "rules.md"')
    assert [finding.code for finding in without.findings] == ["not-in-box"]
    depth = measured(without)[2]
    result = build(tmp_path, ["count = 50"], parts="box", extra='rules = "rules.md"', rules_size="cards")
    assert measured(result)[2] == pytest.approx(depth + 1.04, abs=0.05)


def test_a_large_box_comes_in_two_parts_and_a_huge_one_is_refused(tmp_path):
    (file,) = build(tmp_path, ["count = 220"], parts="box").files
    assert ["part 1 of 2" in words_of(file.path)[0], "part 2 of 2" in words_of(file.path)[1]] == [True, True]
    with pytest.raises(PrintkitError) as raised:
        build(tmp_path, ["count = 500"], parts="box")
    assert [(finding.code, finding.hint) for finding in raised.value.findings] == [
        ("box-too-large", "Use --paper a3.")
    ]


def test_the_box_tells_of_the_game_in_its_colour(tmp_path):
    extra = 'players = "2-5"\nage = 8\nplaying_time = 25\ndescription = "Rats <b>& ships."\ncolor = "#aa2200"'
    result = build(tmp_path, ["count = 40"], parts="box", extra=extra)
    (words,) = words_of(result.files[0].path)
    assert [
        part for part in ("2-5", "8+", "25 min", "Rats <b>& ships.", "Cards: 40") if part not in words
    ] == []
    colors = picture(result.files[0].path, 0, 1).getcolors(1 << 24)
    assert sorted(colors)[-2][1] == (0xAA, 0x22, 0)
    assert not result.findings


def test_a_template_replaces_one_panel(tmp_path, write):
    write(
        "trial/box.j2",
        '{% extends "box/panels" %}{% block top %}<text>Open {{ box.panel }}</text>{% endblock %}',
    )
    result = build(tmp_path, ["count = 40"], parts="box", extra='[box]\ntemplate = "box.j2"')
    assert "Open top" in words_of(result.files[0].path)[0]


@pytest.mark.parametrize(("size", "count"), [("mini-american", 3), ("tarot", 78), ("square", 120)])
def test_a_long_name_fits_any_box(tmp_path, write, size, count):
    about = 'subtitle = "A game of bluff and bargains"\nplayers = "2-6"\nage = "10+"\nplaying_time = "30-45"'
    text = f'[deck]\nname = "The Extraordinary Harbour Rats"\nsize = "{size}"\n{about}\n'
    result = build_deck(
        write("deck.toml", f'{text}[[card]]\nname = "Rat"\ncount = {count}'), out=tmp_path, parts="box"
    )
    assert not result.findings
