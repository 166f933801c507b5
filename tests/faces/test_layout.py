import random

import pytest
from PIL import Image

from printkit.layout.boxes.flex import flex_grow

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
A, B = '<space part="a" {}/>', '<space part="b" {}/>'


@pytest.mark.parametrize(
    ("around", "first", "second", "a", "b"),
    [
        ('column gap="4" padding="5"', 'height="10"', "", (5, 5, 50, 10), (5, 19, 50, 66)),
        ("column", 'grow="1"', 'grow="2"', (0, 0, 60, 30), (0, 30, 60, 60)),
        ("column", 'max-height="10"', "", (0, 0, 60, 10), (0, 10, 60, 80)),
        ("column", 'height="50%" margin="1 2 3 4"', "", (4, 1, 54, 45), (0, 49, 60, 41)),
        ('column justify="between"', 'height="5"', 'height="5"', (0, 0, 60, 5), (0, 85, 60, 5)),
        ('column justify="around"', 'height="5"', 'height="5"', (0, 20, 60, 5), (0, 65, 60, 5)),
        ("column", 'height="80" min-height="20"', 'height="40"', (0, 0, 60, 50), (0, 50, 60, 40)),
        ("column", 'aspect="2"', 'height="5" width="6" self="end"', (0, 0, 60, 30), (54, 30, 6, 5)),
        ('row gap="2"', 'width="10"', "", (0, 0, 10, 90), (12, 0, 48, 90)),
        (
            'row align="center" justify="end"',
            'width="10" height="10"',
            'height="20" aspect="1"',
            (30, 40, 10, 10),
            (40, 35, 20, 20),
        ),
        (
            'row wrap="true" gap="1"',
            'width="40" height="5"',
            'width="40" height="6"',
            (0, 0, 40, 5),
            (0, 6, 40, 6),
        ),
        ('grid columns="2" gap="2"', "", "", (0, 0, 29, 90), (31, 0, 29, 90)),
        ("stack", "", 'width="20" height="10"', (0, 0, 60, 90), (20, 40, 20, 10)),
        (
            'column padding="9"',
            'at="bottom-right" x="2" y="3" width="10" height="10"',
            'at="top" width="100%" height="4"',
            (48, 77, 10, 10),
            (0, 0, 60, 4),
        ),
        ('column rotate="180"', 'height="10"', 'height="5" width="6"', (0, 80, 60, 10), (54, 75, 6, 5)),
        ('column rotate="90"', 'height="10"', "", (50, 0, 10, 90), (0, 0, 50, 90)),
    ],
)
def test_boxes_land_where_the_manual_says(draw, around, first, second, a, b):
    tag = around.split()[0]
    face = draw(f'<card><{around} grow="1">{A.format(first)}{B.format(second)}</{tag}></card>')
    assert (face.part("a"), face.part("b"), face.codes) == (list(a), list(b), [])


def test_growing_fills_the_room_within_each_limit():
    rng = random.Random(1)
    for _ in range(300):
        sizes = [rng.uniform(0, 30) for _ in range(rng.randint(1, 6))]
        weights = [rng.choice([0, 1, 2, 5]) for _ in sizes]
        most = [size + rng.choice([0, 5, 1000]) for size in sizes]
        room = sum(sizes) + rng.uniform(0, 80)
        result = flex_grow(sizes, weights, most, room)
        reach = sum(high if weight else low for low, high, weight in zip(sizes, most, weights, strict=True))
        assert sum(result) == pytest.approx(min(room, reach))
        assert all(
            low - 1e-9 <= got <= high + 1e-9 for low, got, high in zip(sizes, result, most, strict=True)
        )


def test_fills_at_the_edge_run_into_the_bleed_and_others_do_not(draw):
    face = draw(
        '<card fill="red"><space height="10" fill="blue"/><space height="10" margin="5" fill="blue"/></card>',
        bleed=3,
    )
    assert [face.color_at(*at) for at in [(-2, -2), (62, 5), (30, 20), (-2, 20), (62, 92)]] == [
        *[BLUE] * 3,
        *[RED] * 2,
    ]


def test_a_border_and_a_turned_box_bleed_too(draw):
    assert draw('<card stroke="blue" stroke-width="2"/>', bleed=3).color_at(-2, 40) == BLUE
    turned = draw(
        '<card><column grow="1" rotate="180"><space height="9" fill="red"/></column></card>', bleed=3
    )
    assert (turned.color_at(30, 92), turned.color_at(30, -2)) == (RED, WHITE)


def test_gradients_follow_their_angle_their_stops_and_their_alpha(draw):
    across = draw('<card fill="linear(90, red 10, blue 50%)"/>')
    assert [across.color_at(x, 40) for x in (8, 33)] == [
        pytest.approx(RED, abs=3),
        pytest.approx(BLUE, abs=3),
    ]
    assert across.color_at(20, 40) == pytest.approx((127, 0, 127), abs=6)
    fade = draw('<card fill="red"><space fill="linear(180, transparent, blue)"/></card>')
    assert fade.color_at(30, 45) == pytest.approx((127, 0, 127), abs=6)
    assert draw('<card fill="radial(red 10%, blue 20%)"/>').color_at(30, 45) == pytest.approx(RED, abs=3)


def test_shapes_corners_clips_and_opacity(draw):
    diamond = draw('<card><shape kind="diamond" grow="1" fill="red"/></card>')
    assert (diamond.color_at(30, 45), diamond.color_at(5, 5)) == (RED, WHITE)
    clipped = draw('<card><column grow="1" radius="20 0 0 0" clip="true"><space fill="red"/></column></card>')
    assert (clipped.color_at(1, 1), clipped.color_at(59, 1)) == (WHITE, RED)
    faded = draw('<card><stack grow="1" opacity="0.5"><space fill="red"/><space fill="blue"/></stack></card>')
    assert faded.color_at(30, 45) == pytest.approx((127, 127, 255), abs=2)


def test_a_cards_focus_chooses_the_crop(draw, tmp_path):
    picture = Image.new("RGB", (4000, 1000), RED)
    picture.paste(BLUE, (2000, 0, 4000, 1000))
    picture.save(tmp_path / "wide.png")
    template = '<card><image src="{{ art }}" focus="0% 50%"/></card>'
    assert draw(template, image="wide.png").color_at(50, 45) == RED
    assert draw(template, image="wide.png", more='printkit.focus = "100% 50%"').color_at(5, 45) == BLUE


def test_equal_faces_are_one_drawing(draw):
    face = draw("classic", more='[[card]]\nname = "Whistle"')
    first, second = face.deck.cards
    assert face.renderer.back(first) is face.renderer.back(second)
    assert face.renderer.front(first) is not face.renderer.front(second)


def test_a_line_break_in_the_template_is_a_space_of_the_text_around_it(draw):
    template = '<card align="start"><text part="it">A{}<span size="40">B</span></text></card>'
    broken, spaced = (draw(template.format(space)) for space in ("\n  ", " "))
    assert broken.renderer.parts(broken.card) == spaced.renderer.parts(spaced.card)
