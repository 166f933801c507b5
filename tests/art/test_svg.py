import io

import pytest
import resvg_py
from PIL import Image, ImageChops, ImageFilter

from printkit.base.findings import PrintkitError
from printkit.outputs.pdf.raster import rasterize
from printkit.scene.items import Picture
from printkit.scene.walk import leaves

STOPS = (
    '<stop stop-color="red"/><stop offset="60%" style="stop-color:#00f"/><stop offset="1" stop-color="lime"/>'
)
BOX = '<rect x="10" y="20" width="70" height="50" {}/>'
FLAT = {
    "shapes": '<circle cx="20" cy="20" r="15"/><ellipse cx="70%" cy="20" rx="25" ry="9" fill="teal"/>'
    '<rect x="5" y="45" width="60" height="30" rx="20" ry="8" fill="rgb(80.5%,50%,9%)"/>'
    '<polygon points="70,50 95,60 75,95" fill="rgba(0,0,255,.5)"/>',
    "arcs": '<path d="M20 50a30 15 30 1 0 40 9A5 9 0 0 1 20 50z"/>',
    "holes": '<path fill-rule="evenodd" d="M9 9h80v80H9zM30 30h40v40H30z"/>',
    "strokes": '<g fill="none" stroke="navy" stroke-width="7"><line x1="9" y1="9" x2="90" y2="20" '
    'stroke-linecap="round"/><circle cx="50" cy="60" r="25" stroke-dasharray="20 9"/></g>',
    "miter": '<polyline points="5,40 60,50 5,60" fill="none" stroke="red" stroke-width="9"/>',
    "transforms": '<g transform="translate(50,9) rotate(30) scale(.6 .3)">'
    + BOX.format('transform="skewX(20)" stroke="red" stroke-width="20"')
    + "</g>",
    "paint order": BOX.format('stroke="red" stroke-width="16" paint-order="stroke"'),
    "opacity": f'<g opacity=".5">{BOX.format("")}<circle cx="70" cy="70" r="25" fill="red"/></g>',
    "styles": "<style>/* a */#b{fill:blue} .a,.z{fill:red} rect{fill:green;stroke:gold}</style>"
    + BOX.format('class="a" fill="pink"')
    + '<circle id="b" class="a" r="30"/><circle class="a" cx="99" r="30" style="fill:gray"/>',
    "idle links": '<color-profile href="file:///p.icc"/><a href="https://example.com"><circle r="50"/></a>',
    "hidden": BOX.format('display="none"') + '<g visibility="hidden"><circle r="70"/></g><circle r="20"/>',
    "use": '<defs><circle id="c" r="15"/></defs><use href="#c" x="20" y="20" fill="red"/>'
    '<use xlink:href="#c" x="30" y="30" transform="scale(2)"/>',
    "symbol": '<symbol id="s" viewBox="0 0 10 10"><circle cx="5" cy="5" r="6"/></symbol>'
    '<use href="#s" x="9" y="30" width="80" height="40"/>',
    "nested": '<svg x="20" y="9" width="40" height="80" viewBox="5 5 9 9" '
    'preserveAspectRatio="xMaxYMin slice"><circle cx="9" cy="9" r="4"/></svg>',
    "clip": '<clipPath id="c"><circle cx="30" cy="30" r="30"/></clipPath>'
    + BOX.format('clip-path="url(#c)" transform="translate(9 9)"'),
    "linear": f'<linearGradient id="g" x2="1" y2="1">{STOPS}</linearGradient>' + BOX.format('fill="url(#g)"'),
    "radial": f'<radialGradient id="g">{STOPS}</radialGradient>'
    '<path d="M9 80C9 0 90 0 90 80z" fill="url(#g)"/>',
    "inherited": f'<linearGradient id="a">{STOPS}</linearGradient><radialGradient id="g" href="#a" cx="40" '
    'cy="40" r="30" gradientUnits="userSpaceOnUse" gradientTransform="skewY(20)"/>'
    + BOX.format('fill="url(#g)" fill-opacity=".6"'),
}
RICH = {
    "filter": '<filter id="f"><feGaussianBlur stdDeviation="6"/></filter>' + BOX.format('filter="url(#f)"'),
    "mask": '<mask id="m"><circle cx="40" cy="40" r="25" fill="white"/></mask>'
    + BOX.format('mask="url(#m)"'),
    "pattern": '<pattern id="p" width=".5" height=".5"><circle r="20"/></pattern>'
    + BOX.format('fill="url(#p)"'),
    "selector": f"<style>g > rect{{fill:red}}</style><g>{BOX.format('')}</g>",
    "bad path": '<path d="M9 9H90V90 oops"/>',
}


def svg(body, top='viewBox="0 0 100 100"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {top}>\n{body}</svg>"


def has_pixels(drawing):
    return any(isinstance(leaf, Picture) for leaf, _ in leaves(drawing.items))


def assert_like_resvg(drawing, text):
    expected = resvg_py.svg_to_bytes(text, width=300, background="white", dpi=96, skip_system_fonts=True)
    difference = ImageChops.difference(
        rasterize(drawing, 216), Image.open(io.BytesIO(expected)).convert("RGB")
    )
    # Edges are smoothed differently; any patch wider than an edge counts.
    assert max(high for _, high in difference.filter(ImageFilter.MinFilter(3)).getextrema()) < 24


@pytest.mark.parametrize("name", FLAT)
def test_flat_art_is_vectors_and_looks_as_resvg_draws_it(studio, name):
    studio.save("a.svg", svg(FLAT[name]))
    drawing = studio.drawing("a.svg")
    assert (has_pixels(drawing), studio.codes()) == (False, [])
    assert_like_resvg(drawing, svg(FLAT[name]))


@pytest.mark.parametrize(
    "top",
    [
        'width="3cm" height="30mm"',
        'viewBox="-9 9 90 45" width="9" height="9"',
        'viewBox="9 9 50 50" width="100%"',
    ],
)
@pytest.mark.parametrize("body", [FLAT["shapes"], RICH["filter"]])
def test_the_page_is_as_the_file_says(studio, top, body):
    studio.save("a.svg", svg(body, top))
    assert_like_resvg(studio.drawing("a.svg"), svg(body, top))


@pytest.mark.parametrize("name", RICH)
def test_the_rest_is_pixels_with_a_notice(studio, name):
    studio.save("a.svg", svg(RICH[name]))
    drawing = studio.drawing("a.svg")
    assert (has_pixels(drawing), studio.codes()) == (True, ["svg-as-pixels"])
    assert_like_resvg(drawing, svg(RICH[name]))


@pytest.mark.parametrize("family", ["", "sans-serif", "No Such Font"])
def test_text_is_drawn_in_a_bundled_font(studio, family):
    studio.save("a.svg", svg(f'<text y="80" font-size="90" font-family="{family}">H</text>'))
    assert studio.see("a.svg").convert("L").getextrema()[0] < 30


def test_text_that_cannot_be_drawn_is_reported(studio):
    studio.save("a.svg", svg('<text y="80">龍</text><flowRoot/>'))
    studio.drawing("a.svg")
    assert studio.codes() == ["svg-text", "missing-glyph", "svg-as-pixels"]


def test_the_edge_of_vectors_is_extended(studio):
    studio.save("a.svg", svg('<path d="M0 0h50v100H0z" fill="red"/><path d="M50 0h50v100H50z" fill="blue"/>'))
    seen = studio.see("a.svg", bleed=10)
    assert seen.crop((0, 0, 59, 120)).getcolors() == [(59 * 120, (255, 0, 0))]
    assert seen.crop((61, 0, 120, 120)).getcolors() == [(59 * 120, (0, 0, 255))]


def test_a_linked_picture_inside_the_root_is_drawn(studio):
    photo = studio.save("photos/red one.bmp")
    studio.save("art/a.svg", svg('<image width="100" height="100" xlink:href="../photos/red%20one.bmp"/>'))
    assert studio.see("art/a.svg").getpixel((50, 50)) == (255, 0, 0)
    assert photo in studio.library.files


@pytest.mark.parametrize(
    "link", ["../secret.png", "{path}", "file://{path}", "%2e%2e/secret.png", "#/../../secret.png"]
)
@pytest.mark.parametrize("tag", ["image", "feImage", "use"])
def test_a_link_outside_the_root_is_an_error_at_its_line(studio, tag, link):
    studio.save("a.svg", svg(f'<{tag} href="{link.format(path=studio.save("../secret.png"))}"/>'))
    assert studio.library.aspect("a.svg") is None
    assert (studio.finding().code, studio.finding().position.line) == ("outside-root", 2)


def test_a_link_cannot_leave_through_another_svg(studio):
    (
        studio.save("a.svg", svg('<image href="b.svg"/>')),
        studio.save("b.svg", svg('<image href="../secret.png"/>')),
    )
    studio.drawing("a.svg")
    assert (studio.finding().code, studio.finding().position.file.name) == ("outside-root", "b.svg")


def test_a_picture_that_stops_resvg_is_an_error(studio):
    studio.save("a.svg", svg(RICH["pattern"].replace('height=".5"', 'height="1e-12"')))
    with pytest.raises(PrintkitError, match=r"'a\.svg' cannot be drawn"):
        studio.see("a.svg")


def test_plain_entities_work(studio):
    studio.save("a.svg", '<!DOCTYPE svg [<!ENTITY ink "red">]>' + svg(BOX.format('fill="&ink;"')))
    assert studio.see("a.svg").getpixel((50, 50)) == (255, 0, 0)


DOUBLING = "".join(f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(30))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('<!DOCTYPE svg [<!ENTITY x SYSTEM "../secret.txt">]>' + svg("<text>&x;</text>"), "outside-root"),
        ('<!DOCTYPE svg [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' + svg("&b;"), "limit"),
        (svg(DOUBLING), "limit"),
        (svg('<g id="g"><use href="#g"/></g>'), "limit"),
        (svg("<g>" * 100 + "</g>" * 100), "limit"),
        (svg('<image href="a.svg"/>'), "limit"),
        (svg(FLAT["shapes"])[:-30], "bad-image"),
        (svg('<image href="data:image/png;base64,iVBORw0KGgo="/>'), "bad-image"),
        (svg("", top=""), "bad-image"),
        ("<html/>", "bad-image"),
        ("", "bad-image"),
    ],
    ids=range(11),
)
def test_a_file_that_cannot_be_trusted_is_an_error(studio, text, code):
    studio.save("a.svg", text)
    studio.drawing("a.svg")
    assert (studio.finding().code, studio.finding().severity) == (code, "error")
