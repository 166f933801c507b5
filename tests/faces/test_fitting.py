import random

import pytest
from PIL import Image

SENTENCE = "Each rival may pay two cheese to stop you. "
BOX = '<card padding="3"><text grow="1" size="10">{{ card.text }}</text></card>'


def squashed(text):
    return "".join(text.split())


def test_text_shrinks_only_as_far_as_it_must(draw):
    sizes = [draw(BOX, text=SENTENCE * times).size_of("E") for times in (2, 25, 40)]
    assert sizes[0] == 10 > sizes[1] > sizes[2] >= 6


@pytest.mark.parametrize(("times", "code"), [(80, "text-too-small"), (400, "text-overflow")])
def test_small_and_overflowing_text_is_reported_at_the_cards_line(draw, times, code):
    face = draw(BOX, text=SENTENCE * times)
    (finding,) = face.findings
    assert (finding.code, finding.card, finding.position.line) == (code, "Stowaway", 7)
    assert finding.related[0].position.file.name == "card.j2"


def test_the_picture_gives_way_then_the_growing_text_then_the_rest(draw):
    template = """<card padding="3"><text size="14">Q</text><space part="art" height="40" min-height="20"/>
        <text grow="1" size="10">{{ card.text }}</text></card>"""
    some, more, most = (draw(template, text=SENTENCE * times) for times in (10, 18, 34))
    assert (some.size_of("Q"), some.size_of("E")) == (14, 10)
    assert 20 < some.part("art").expected[3] < 40
    assert more.size_of("Q") == 14 and 7 <= more.size_of("E") < 10
    assert more.part("art").expected[3] == pytest.approx(20)
    assert most.size_of("Q") < 14


def test_a_title_shrinks_to_its_line_and_wraps_after_that(draw):
    def rows_and_size(name):
        face = draw('<card><text size="20" lines="1">{{ card.name }}</text></card>', name=name)
        return len({round(char["top"]) for char in face.page.chars}), face.size_of("T")

    rows, size = rows_and_size("The Harbour Master's")
    assert rows == 1 and 14 < size < 20
    assert rows_and_size("The Harbour Master's Other Cat") == (2, 14)


@pytest.mark.parametrize(
    "box",
    [
        '<text at="top-left" x="55" width="30">Stowaway</text>',
        '<column height="9" clip="true"><text y="6" height="9">Stowaway</text></column>',
        '<space height="89.9"/><text>Stowaway</text>',
        '<text width="0.3">Stowaway</text>',
    ],
)
def test_text_that_would_be_cut_is_an_error(draw, box):
    assert draw(f"<card>{box}</card>").codes == ["text-overflow"]


@pytest.mark.parametrize("template", ["classic", "dvorak", "full-art"])
def test_bundled_templates_print_every_letter_inside_the_card(draw, template):
    rng = random.Random(template)

    def words(most):
        lengths = (rng.choice([1, 3, 5, 8, 12, 45]) for _ in range(rng.randint(0, most)))
        return " ".join("".join(rng.choices("abcdéfghiñωжW", k=length)) for length in lengths)

    for size in ["poker", "mini", "tarot", "square", "poker landscape"] * 2:
        fields = {"name": words(4) or "N", "type": words(1), "text": words(40), "flavor": words(6)}
        fields |= {f"stat{number}": words(2) for number in range(rng.choice([0, 2, 10]))}
        face = draw(template, size=size, image=rng.choice(["", "icon:key"]), **fields)
        assert set(face.codes) <= {"text-too-small"}
        page, printed = face.page, squashed(face.letters)
        assert all(squashed(value) in printed for value in fields.values())
        inked = [char for char in page.chars if char["text"].strip()]
        assert all(
            0 < c["x0"] < c["x1"] < page.width and 0 < c["top"] < c["bottom"] < page.height for c in inked
        )


def test_typed_marks_stay_text(draw):
    typed = '<b>&amp; "5" {{ 7*7 }} 100% 2*3*4 ]]> </text>'
    assert squashed(typed) in squashed(draw("classic", text=typed, name="A<B").letters)


def test_control_characters_do_not_break_a_face(draw):
    face = draw(BOX, text="one\x0btwo\x01 three\tfour")
    assert [line["text"] for line in face.page.extract_text_lines()] == ["one", "two three four"]


def test_typed_line_breaks_stay_and_the_templates_do_not(draw):
    face = draw(
        "<card><text>\n  {{ card.text }}\n  <b>c</b>\n  <br/>\n  d &nbsp;& e\n</text></card>", text="a\nb"
    )
    assert [squashed(line["text"]) for line in face.page.extract_text_lines()] == ["a", "bc", "d&e"]
    assert "b c" in face.letters


def test_markup_survives_filters_and_joins(draw):
    face = draw("<card><text>{{ card.text | upper ~ '<x>' }}</text></card>", text="a **b**")
    fonts = {char["text"]: char["fontname"] for char in face.page.chars}
    assert face.letters == "A B<x>"
    assert "Bold" in fonts["B"] and "Bold" not in fonts["A"]


WORDS = '<text size="14">Deal 10 damage</text>'


@pytest.mark.parametrize(
    ("boxes", "codes"),
    [
        (WORDS + '<shape kind="ellipse" x="0" width="12" height="8" fill="gold"/>', ["text-covered"]),
        (WORDS + '<shape kind="diamond" x="2" y="2.5" width="6" height="6" fill="red"/>', ["text-covered"]),
        (WORDS + '<text x="9" size="12">Something else</text>', ["text-covered"]),
        (f'<stack grow="1">{WORDS}<image src="solid.png"/></stack>', ["text-covered"]),
        (f'<stack grow="1">{WORDS}<image src="window.png"/></stack>', []),
        (f'<stack grow="1"><image src="solid.png"/>{WORDS}</stack>', []),
        (f'<stack grow="1">{WORDS}<space fill="#0004"/><space stroke="red"/></stack>', []),
        (WORDS + '<text x="0.3" y="0.3" size="14" color="red">Deal 10 damage</text>', []),
        (WORDS + '<shape kind="ellipse" at="top-right" width="12" height="8" fill="gold"/>', []),
        ('<icon name="heart" height="8"/>' * 14, ["off-card"]),
        ('<icon name="heart" height="8" x="70"/>', ["off-card"]),
        ('<shape kind="ellipse" x="-15" y="-15" width="20" height="20" fill="red"/>', []),
        ('<column grow="1" clip="true">' + '<icon name="heart" height="8"/>' * 14 + "</column>", []),
    ],
)
def test_what_is_covered_or_pushed_off_the_card_is_reported(draw, tmp_path, boxes, codes):
    picture = Image.new("RGBA", (600, 900), "red")
    picture.save(tmp_path / "solid.png")
    picture.paste((0, 0, 0, 0), (0, 0, 600, 200))
    picture.save(tmp_path / "window.png")
    assert draw(f"<card>{boxes}</card>").codes == codes
