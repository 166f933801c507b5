import io
import zlib

import pypdf
import pytest

from printkit.base.colors import BLACK
from printkit.base.findings import Findings
from printkit.base.richtext import Span
from printkit.base.units import Size
from printkit.layout.text.style import TextStyle
from printkit.layout.text.typesetter import Typesetter
from printkit.outputs.pdf.writer import write_pdf
from printkit.scene.geometry import Rect, rectangle, translation
from printkit.scene.items import Bookmark, Drawing, EncodedImage, Link, Page, Picture, Placed, Shape

PAPER = Size(200, 300)


def read(pages, **options):
    return pypdf.PdfReader(io.BytesIO(write_pdf(pages, **{"title": "T", **options})), strict=True)


class Grey:
    key, pixels = "grey", (9000, 9000)

    def encode(self, width, height):
        return EncodedImage(width, height, zlib.compress(b"\x80" * width * height), False, "L")


def test_the_viewer_is_asked_not_to_scale_and_titles_stay_text():
    reader = read([Page(PAPER, [])], title="a) /JS (龍", author="É", duplex="short", language="fr")
    preferences = reader.trailer["/Root"]["/ViewerPreferences"]
    assert (preferences["/PrintScaling"], preferences["/Duplex"]) == ("/None", "/DuplexFlipShortEdge")
    assert (reader.metadata.title, reader.metadata.author) == ("a) /JS (龍", "É")


def test_a_drawing_is_stored_once_however_often_it_is_placed():
    face = Drawing(Size(10, 10), [Shape(rectangle(0, 0, 10, 10), BLACK)])
    reader = read([Page(PAPER, [Placed(face), Placed(face, translation(20, 0))])] * 3)
    forms = {form.idnum for page in reader.pages for form in page["/Resources"]["/XObject"].values()}
    assert len(forms) == 1


@pytest.mark.parametrize(("dpi", "pixels"), [(300, 600), (100, 200)])
def test_an_image_is_embedded_once_for_its_largest_use(dpi, pixels):
    face = Drawing(Size(72, 72), [Picture(Grey(), Rect(0, 0, 72, 72))])
    pages = [Page(PAPER, [Placed(face)]), Page(PAPER, [Placed(face, translation(0, 0, 2))])]
    data = write_pdf([*pages, Page(PAPER, [Picture(Grey(), Rect(0, 0, 9, 9))])], title="", dpi=dpi)
    assert data.count(b"/Subtype/Image") == 1
    assert pypdf.PdfReader(io.BytesIO(data)).pages[2].images[0].image.size == (pixels, pixels)


def test_bookmarks_nest_and_links_lead_to_their_page():
    marks = [Bookmark("One", 0, 10), Bookmark("Inner", 1, 50)]
    first = Page(PAPER, [], bookmarks=marks, links=[Link(Rect(0, 0, 9, 9), 1, 20)])
    reader = read([first, Page(PAPER, [], bookmarks=[Bookmark("Two", 0, 0)], trim_box=Rect(5, 9, 100, 100))])
    one, (inner,), two = reader.outline
    assert [(mark.title, reader.get_destination_page_number(mark)) for mark in (one, inner, two)] == [
        ("One", 0),
        ("Inner", 0),
        ("Two", 1),
    ]
    target = reader.pages[0]["/Annots"][0]["/Dest"]
    assert (target[0], target[3]) == (reader.pages[1].indirect_reference, 280)
    assert list(reader.pages[1].trimbox) == [5, 191, 105, 291]


def test_every_font_is_embedded_and_the_clock_changes_nothing(monkeypatch):
    def pages():
        return [Page(PAPER, Typesetter(None, Findings()).paragraph([Span("a ⚄")], TextStyle()).draw(0, 0))]

    first = write_pdf(pages(), title="")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "12345")
    assert write_pdf(pages(), title="") == first
    fonts = read(pages()).pages[0]["/Resources"]["/Font"].values()
    assert fonts
    assert all("/FontFile2" in font.get_object()["/DescendantFonts"][0]["/FontDescriptor"] for font in fonts)
