"""Diagrams that lie on a printed board, or show only a part of their grid."""

import pdfplumber
import pytest

PIECES = """
[[piece]]
name = "Quay"
size = "140x100mm"
template = "quay.j2"

[[piece]]
name = "Barrel"
size = "20x20mm"
template = "word.j2"

[[piece]]
name = "Tide"
size = "20x8mm"
template = "word.j2"
"""
# Three by two squares of 30 mm, inside a rim that differs on every side.
QUAY = """<card padding="10 20 30 30"><grid grow="1" columns="3" gap="0">
{% for name in ["a1", "b1", "c1", "a2", "b2", "c2"] %}
<text align="center" valign="middle">{{ name }}</text>
{% endfor %}
</grid></card>"""
BOARD = 'board = { piece = "Quay", rim = [10, 20, 30, 30], marker = "Tide" }'


def diagram(*lines):
    return "\n".join(["## Board\n", "```printkit diagram", "columns = 3", "rows = 2", *lines, "```"])


@pytest.fixture
def drawn(typeset, write):
    write("quay.j2", QUAY)
    write("word.j2", '<card justify="center"><text align="center">{{ card.name }}</text></card>')
    return lambda *lines, **options: typeset(
        diagram(*lines), edit=("[[piece]]", f"{PIECES}\n[[piece]]"), **options
    )


def centre(box):
    return box.x + box.width / 2, box.y + box.height / 2


@pytest.mark.parametrize("more", ["", "labels = true", 'view = "b2:c2"', 'width = "40%"'])
def test_a_token_lies_on_the_boards_own_square(drawn, more):
    page = drawn(BOARD, 'place = { c2 = "Barrel" }', more)
    assert centre(page.box("Barrel")) == pytest.approx(centre(page.box("c2")), abs=0.5)


@pytest.mark.parametrize(
    ("edge", "across", "down"), [("top", 45, -5), ("right", 100, 30), ("bottom", 45, 75), ("left", -15, 30)]
)
def test_the_marker_lies_in_the_middle_of_the_rim(drawn, edge, across, down):
    page = drawn(BOARD, f'edge = "{edge}"')
    (x, y), (next_x, _) = centre(page.box("a1")), centre(page.box("b1"))
    mm = (next_x - x) / 30
    assert centre(page.box("Tide")) == pytest.approx((x + (across - 15) * mm, y + (down - 15) * mm), abs=1)


def test_a_view_leaves_out_the_rest(drawn):
    page = drawn('place = { a1 = "Barrel", c2 = { text = "Kept" } }', 'view = "b1:c2"')
    with pdfplumber.open(page.pdf()) as pdf:
        text = pdf.pages[1].extract_text()
    assert "Kept" in text and "Barrel" not in text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('board = "Cheese countr"', "Cheese countr"),
        ("board = 3", "must be text"),
        ("board = { rim = 2 }", "names no piece"),
        ('board = { piece = "Cheese counter", rim = 10 }', "no room"),
        ('board = { piece = "Cheese counter", rim = -1 }', "rim"),
        ('board = { piece = "Cheese counter", rim = "wide" }', "not a length"),
        ('board = { piece = "Cheese counter", rim = [] }', "one to four"),
        ('board = { piece = "Cheese counter", rimm = 1 }', "no key 'rimm'"),
        ('view = "b1:c2"\npath = ["a1", "b1"]', "leaves out a1"),
        ('view = "b1:c2"\n[[step]]\nto = "a2"', "leaves out a2"),
    ],
)
def test_a_mistake_is_found_at_its_line(parse, line, words):
    _, (finding,) = parse(diagram(line))
    assert (finding.severity, finding.position.line) == ("error", 6) and words in finding.message
