"""What templates can draw beyond boxes, read back from the PDF and its pixels."""

import pypdf
import pytest

from printkit.base.units import MM
from printkit.outputs.pdf.raster import rasterize

WHITE, RED, BLUE = (255, 255, 255), (255, 0, 0), (0, 0, 255)


def svg(inside, view="0 0 30 30"):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">{inside}</svg>'


def colors(face):
    return {color for _, color in rasterize(face.drawing, 200).getcolors(1 << 24)}


def words(face):
    return {word["text"]: word for word in face.page.extract_words()}


@pytest.mark.parametrize(
    "effect", ['text-outline="0.6 red"', 'text-shadow="1 1 red"', 'color="linear(90, red 45%, blue 55%)"']
)
def test_text_with_an_effect_shows_it_and_is_still_text_once(draw, effect):
    face = draw(f'<card padding="5"><text size="40" bold="true" {effect}>Ship</text></card>')
    assert face.letters == "Ship" and not face.page.images and not face.codes
    assert RED in colors(face)


def test_small_capitals_are_lower_than_the_capital_and_keep_their_letters(draw):
    def rows_inked(case):
        face = draw(f'<card padding="5"><text size="40" case="{case}">hel</text></card>')
        assert face.letters.lower() == "hel"
        _, top, _, bottom = (
            rasterize(face.drawing, 100).convert("L").point(lambda v: v < 128 and 255).getbbox()
        )
        return bottom - top

    assert rows_inked("small-caps") < 0.9 * rows_inked("upper")


def test_a_shadow_falls_where_it_is_sent_and_fades(draw):
    face = draw('<card><space x="10" y="10" width="20" height="20" fill="red" shadow="5 5 4 black"/></card>')
    assert face.color_at(20, 20) == RED and face.color_at(8, 8) == WHITE
    assert face.color_at(31, 25)[0] < face.color_at(35, 25)[0] < face.color_at(42, 25)[0] == 255
    assert not face.page.images


@pytest.mark.parametrize("mask", ["ellipse", "disc.svg", "radial(black 60%, transparent 70%)"])
def test_a_mask_hides_the_corners(draw, write, mask):
    write("disc.svg", svg('<circle cx="15" cy="15" r="15"/>'))
    face = draw(f'<card><space x="10" y="10" width="30" height="30" fill="red" mask="{mask}"/></card>')
    assert face.color_at(25, 25) == RED and face.color_at(11, 11) == WHITE


def test_a_fade_thins_one_side_only(draw):
    face = draw('<card><space x="10" y="10" width="30" height="30" fill="red" fade="bottom 10"/></card>')
    assert face.color_at(25, 11) == face.color_at(25, 29) == RED
    assert 0 < face.color_at(25, 35)[1] < face.color_at(25, 39)[1]


def test_a_tint_keeps_light_and_dark_in_one_hue(draw, write):
    write(
        "two.svg",
        svg('<rect width="15" height="30" fill="#050"/><rect x="15" width="15" height="30" fill="#fd8"/>'),
    )
    face = draw('<card><image x="0" y="0" width="30" height="30" src="two.svg" tint="blue"/></card>')
    dark, light = face.color_at(7, 15), face.color_at(22, 15)
    assert all(blue > red == green for red, green, blue in (dark, light)) and sum(dark) < sum(light)


@pytest.mark.parametrize("width", [20, 50])
def test_a_frames_corners_keep_their_size(draw, write, width):
    write(
        "frame.svg",
        svg('<rect width="30" height="10" fill="blue"/><rect width="10" height="10" fill="red"/>'),
    )
    face = draw(
        f'<card><space x="5" y="5" width="{width}" height="30" frame="frame.svg" frame-width="4"/></card>'
    )
    assert [face.color_at(x, 7) for x in (8.6, 9.4, width + 4)] == [RED, BLUE, BLUE]
    assert face.color_at(12, 9.6) == WHITE


def test_a_texture_repeats_and_runs_into_the_bleed(draw, write):
    write("half.svg", svg('<rect width="15" height="30" fill="red"/>'))
    face = draw('<card fill="blue" texture="half.svg" texture-size="10"/>', bleed=3)
    assert {face.color_at(x, 40) for x in (-2.5, 7.5, 27.5, 57.5)} == {RED}
    assert {face.color_at(x, 40) for x in (2.5, 32.5, 62.5)} == {BLUE}


def test_too_many_tiles_are_refused(draw):
    assert draw('<card texture="printkit:dots.svg" texture-size="0.4"/>').codes == ["limit"]


def test_text_flows_round_a_float_and_returns_below_it(draw):
    badge = '<space float="2" width="15" height="15" fill="red"/>'
    template = '<card padding="5"><column grow="1">' + badge + "<text>{{ card.text }}</text></column></card>"
    face = draw(template, text="rat " * 90)
    found = face.page.extract_words()
    assert len(found) == 90 and not face.codes
    assert min(word["x0"] for word in found if word["top"] < 20 * MM) == pytest.approx(22 * MM, abs=0.5)
    assert min(word["x0"] for word in found) == pytest.approx(5 * MM, abs=0.5)


def test_columns_share_the_lines(draw):
    found = words(draw('<card padding="5"><text columns="2" gap="4">a<br/>b<br/>c<br/>d</text></card>'))
    assert found["a"]["top"] == found["c"]["top"] and found["c"]["x0"] == pytest.approx(32 * MM, abs=0.5)


def test_a_tables_columns_line_up(draw):
    cells = "".join(f"<text>{word}</text>" for word in ("a", "one", "longer", "two"))
    found = words(draw(f'<card padding="5"><table columns="2" gap="2">{cells}</table></card>'))
    assert found["one"]["x0"] == found["two"]["x0"] > found["longer"]["x1"]


@pytest.mark.parametrize("is_asked", [True, False])
def test_lists_rules_and_tables_in_card_text_must_be_asked_for(draw, write, is_asked):
    text = "- " + "walk " * 14 + "home\n---\n| 1 | miss |\n| 100 | hit |"
    face = draw(
        '<card padding="5"><text>{{ card.text }}</text></card>',
        text=text,
        deck=f"block_markup = {is_asked}\n".lower(),
    )
    found = words(face)
    assert ("---" in found, "|" in found) == (not is_asked, not is_asked)
    assert (found["miss"]["x0"] == pytest.approx(found["hit"]["x0"])) == is_asked
    assert (
        sum(word["x0"] < 5.5 * MM for word in face.page.extract_words() if word["text"] == "walk") == 0
    ) == is_asked


def test_scale_multiplies_lengths_and_keeps_text_legible(draw):
    face = draw(
        '<card scale="0.5" padding="10"><text part="a" height="20" size="20">a</text>'
        '<text size="8">b</text></card>'
    )
    assert face.part("a") == [5, 5, 50, 10] and (face.size_of("a"), face.size_of("b")) == (10, 6)


def test_a_template_can_tell_that_ink_is_saved(run, write, tmp_path):
    write("card.j2", '<card padding="5"><text>{{ "thrifty" if ink_saver else "lavish" }}</text></card>')
    write("deck.toml", '[deck]\nname = "A"\ntemplate = "card.j2"\n[[card]]\nname = "B"\n')
    for flags, word in (((), "lavish"), (("--ink-saver",), "thrifty")):
        run("build", "deck.toml", "--out", word, *flags)
        (path,) = (tmp_path / word).glob("*/*cards*.pdf")
        assert word in pypdf.PdfReader(path).pages[0].extract_text()


@pytest.mark.parametrize(
    "typed", ['shadow="1"', 'mask="blob"', 'fade="up"', 'text-outline="red"', 'frame-slice="60"']
)
def test_a_mistyped_effect_gets_a_hint(draw, typed):
    (finding,) = draw(f"<card>\n<text {typed}>a</text></card>").findings
    assert (finding.code, finding.position.line) == ("template-error", 2) and finding.hint


def test_every_box_knows_the_text_that_made_it(draw):
    loop = '<text part="{{ n }}">{{ n }}</text>'
    source = f'<card padding="5">\n{{% for n in "ab" %}}\n  {loop}\n{{% endfor %}}\n</card>'
    face = draw(source)
    spans = [box.spec.source_span for box in face.renderer.boxes(face.card)]
    assert [source[span.start : span.end] for span in spans] == [source, loop, loop]


@pytest.mark.parametrize("around", ["", 'clip="true"', 'opacity="0.2"', 'rotate="180"'])
def test_a_box_in_front_covers_later_boxes_on_every_card_that_shares_it(draw, around):
    template = """<card><column height="20" AROUND>
      <column x="25" y="5" width="10" height="30" fill="red" front="true">
        <space x="4" y="4" width="2" height="2" fill="white" front="true"/>
      </column></column>
      <space at="center" width="60" height="90" fill="blue"/>
      <text at="bottom">{{ card.name }}</text></card>"""
    face = draw(template.replace("AROUND", around), more='[[card]]\nname = "Captain"')
    for card in face.deck.cards:
        face.drawing = face.renderer.front(card, 0)
        assert face.color_at(26, 10) == RED and face.color_at(30, 10) == WHITE
        assert face.color_at(30, 30) == (BLUE if "rotate" in around else RED)
