import io

import pypdfium2
import pytest
from PIL import Image, ImageChops

from printkit import build_deck

BAR = 'x="10" y="20" width="30" height="10"'
TEXT = '<text x="0" y="69" font-size="3">A</text>'


@pytest.fixture
def drawn(write, tmp_path):
    def draw(body):
        write("p.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 70">{body}</svg>')
        deck = write(
            "deck.toml", '[deck]\nname = "G"\n[[card]]\nname = "A"\ntemplate = "image"\nimage = "p.svg"'
        )
        result = build_deck(deck, out=tmp_path / "out", layout="single", bleed=0, dpi=72)
        page = pypdfium2.PdfDocument(result.files[0].path.read_bytes())[0].render().to_pil().convert("RGB")
        return page, [finding for finding in result.findings if finding.severity == "warning"]

    return draw


@pytest.mark.parametrize("more", ["", TEXT], ids=["vectors", "pixels"])
@pytest.mark.parametrize(
    ("modern", "plain"),
    [
        (f'<g style="--a:green;--b:var(--a)"><rect {BAR} fill="var(--b)"/></g>', 'fill="green"'),
        (
            f"<style>:root{{--a:red}} svg > rect{{fill:var(--no, var(--a))!important}}</style><rect {BAR}/>",
            'fill="red"',
        ),
        (
            f'<defs><rect id="r" {BAR} fill="var(--c)"/></defs><use href="#r" style="--c:blue"/>',
            'fill="blue"',
        ),
        (f'<rect {BAR} fill="oklch(62.8% 0.2577 29.23)"/>', 'fill="red"'),
        (f'<rect {BAR} style="fill:hsl(240deg 100% 50% / 0.5)"/>', 'fill="blue" opacity=".5"'),
        (f'<rect {BAR} fill="color-mix(in srgb, red 25%, blue)"/>', 'fill="#4000bf"'),
        (
            f'<rect {BAR} style="transform:translate(10%, 20px) rotate(.05turn)"/>',
            'transform="translate(5 20) rotate(18)"',
        ),
        (
            f'<rect {BAR} style="transform:rotate(90deg);transform-origin:center"/>',
            'transform="rotate(90 25 35)"',
        ),
        (
            f"<style>.a{{rotate:90deg;transform-box:fill-box;transform-origin:50% 50%}}</style>"
            f"<rect class='a' {BAR}/>",
            'transform="rotate(90 25 25)"',
        ),
    ],
)
def test_newer_css_prints_like_its_plain_form(drawn, modern, plain, more):
    (got, warnings), (wanted, _) = drawn(modern + more), drawn(f"<rect {BAR} {plain}/>{more}")
    assert ImageChops.difference(got, wanted).convert("L").getextrema()[1] < 8
    assert not warnings


@pytest.mark.parametrize(
    "style",
    [
        "fill:var(--nowhere)",
        "--a:var(--a) var(--a);fill:var(--a)",
        "transform:perspective(2px)",
        "opacity:calc(1/2)",
    ],
)
def test_what_cannot_be_worked_out_is_named(drawn, style):
    assert [warning.code for warning in drawn(f'<rect {BAR} style="{style}"/>')[1]] == ["svg-style"]


@pytest.mark.parametrize("mode", ["RGB", "CMYK"])
def test_a_photo_inside_is_upright_and_in_its_colours(drawn, write, mode):
    photo, file, exif = Image.new("RGB", (70, 50), "red"), io.BytesIO(), Image.Exif()
    photo.paste("blue", (35, 0, 70, 50))
    exif[0x0112] = 6
    photo.convert(mode).save(file, "JPEG", exif=exif)
    write("photo.jpg", file.getvalue())
    page, _ = drawn('<image href="photo.jpg" width="50" height="70"/>')
    for y, color in ((20, (255, 0, 0)), (230, (0, 0, 255))):
        assert page.getpixel((90, y)) == pytest.approx(color, abs=12)


def test_what_only_looks_like_newer_css_is_left_alone(drawn):
    style = "fill:#f00 icc-color(press, 0, 1, 1, 0);filter:drop-shadow(0 0 1px rgb(0 0 0 / 50%))"
    assert drawn(f'<rect {BAR} aria-label="scale: large" style="{style}"/>')[1] == []
