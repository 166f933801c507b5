"""PDF/X-1a, read back with pypdf, and separated into inks by Ghostscript."""

import os
import shutil
import subprocess
from pathlib import Path

import pypdf
import pytest
from PIL import Image, ImageChops, ImageCms

from printkit import PrintkitError, export_deck

TEMPLATE = """<card fill="{{ card.ground }}" padding="5" gap="2">
  <text size="12" color="#1c1a19">Plain</text>
  <text size="12" color="red">Red</text>
  <text size="40">Huge</text>
  <text size="12" opacity="0.5">Faded</text>
  <stack height="6"><text size="12">Covered</text><space fill="#ffffff88"/></stack>
  <space height="8" fill="linear(90, black, #000080, red, lime, blue, #400)" shadow="1 1 1 #0008"/>
  <space height="8" fill="linear(90, #001000, #200020, #000, #333, #024)"/>
</card>"""
DECK = """
[deck]
name = "Press (1)"
template = "card.j2"
[[card]]
name = "Light"
count = 2
ground = "#ffeecc"
[[card]]
name = "Dark"
ground = "#102060"
"""
PROFILE = Path("/usr/share/color/icc/ghostscript/default_cmyk.icc")


def needs(is_there, what):
    if not is_there:
        (pytest.fail if os.environ.get("PRINTKIT_REQUIRE_TOOLS") else pytest.skip)(f"{what} is not installed")


@pytest.fixture
def export(write, out):
    write("card.j2", TEMPLATE)
    return lambda extra="", **options: export_deck(
        write("deck.toml", DECK + extra), to="pdfx", out=out, **options
    )


def plates(pdf, page, folder):
    needs(shutil.which("gs"), "Ghostscript")
    flags = [
        "-q",
        "-dPDFSTOPONERROR",
        "-sDEVICE=tiff32nc",
        "-r300",
        "-dOverprint=/simulate",
        f"-sPageList={page}",
    ]
    done = subprocess.run(["gs", *flags, "-o", folder / "inks.tif", pdf], capture_output=True, check=True)
    assert done.stdout + done.stderr == b""
    with Image.open(folder / "inks.tif") as image:
        return image.copy()


def most_ink(image):
    return max(sum(inks) for _, inks in image.getcolors(1 << 24)) / 2.55


def test_it_has_what_the_standard_requires(export):
    (path,) = export().files
    pdf = pypdf.PdfReader(path, strict=True)
    assert (pdf.pdf_header, len(pdf.trailer["/ID"])) == ("%PDF-1.4", 2)
    info = pdf.metadata
    assert (info.title, info["/GTS_PDFXVersion"], info["/Trapped"]) == (
        "Press (1)",
        "PDF/X-1a:2003",
        "/False",
    )
    assert info.creation_date == info.modification_date is not None
    (intent,) = pdf.root_object["/OutputIntents"]
    assert (intent["/S"], intent["/OutputConditionIdentifier"]) == ("/GTS_PDFX", "CGATS TR 001")
    assert [page.extract_text().split() for page in pdf.pages] == [[], ["Plain"]] * 3
    for page in pdf.pages:
        assert list(page.mediabox) == list(page.bleedbox) == [0, 0, 198, 270]
        assert list(page.trimbox) == [9, 9, 189, 261]
        (image,) = (each.get_object() for each in page["/Resources"]["/XObject"].values())
        assert (image["/ColorSpace"], image["/Width"], image["/Height"]) == ("/DeviceCMYK", 825, 1125)
        assert not {operator for _, operator in page.get_contents().operations} & {b"rg", b"RG", b"sh"}
        for font in page["/Resources"]["/Font"].values():
            assert "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]
    assert [
        word for word in (b"DeviceRGB", b"/SMask", b"/Transparency", b"/ca ") if word in path.read_bytes()
    ] == []


@pytest.mark.parametrize("options", [{}, {"profile": PROFILE}, {"profile": PROFILE, "ink_limit": 280}])
def test_no_place_passes_the_ink_limit(export, tmp_path, options):
    needs("profile" not in options or PROFILE.exists(), "Ghostscript's CMYK profile")
    (path,) = export(**options).files
    limit = options.get("ink_limit", 240)
    for page in (2, 6):
        assert limit - 10 < most_ink(plates(path, page, tmp_path)) <= limit
    (intent,) = pypdf.PdfReader(path).root_object["/OutputIntents"]
    assert "profile" not in options or intent["/DestOutputProfile"].get_data() == PROFILE.read_bytes()


def test_small_black_text_is_on_the_black_plate_alone(export, tmp_path):
    *colors, black = plates(export().files[0], 2, tmp_path).crop((80, 80, 400, 150)).split()
    assert black.getextrema()[1] == 255
    assert [high - low for low, high in (plate.getextrema() for plate in colors)] == [0, 0, 0]
    assert colors[2].getextrema()[0] > 20


def test_plain_colours_come_near_those_of_a_real_profile(export, tmp_path):
    needs(PROFILE.exists(), "Ghostscript's CMYK profile")
    to_screen = ImageCms.buildTransform(str(PROFILE), ImageCms.createProfile("sRGB"), "CMYK", "RGB")
    one, other = (
        to_screen.apply(plates(export(**given).files[0], 1, tmp_path)) for given in ({}, {"profile": PROFILE})
    )
    assert max(ImageChops.difference(one, other).getpixel((20, 20))) < 16


def test_each_size_gets_a_file_and_landscape_cards_stand_upright(export):
    extra = '[[card]]\nname = "Wide"\nsize = "tarot landscape"\ntemplate = "classic"'
    sizes = {
        path.name: list(pypdf.PdfReader(path).pages[0].mediabox)[2:] for path in export(extra, dpi=50).files
    }
    assert list(sizes.values()) == [[198, 270], [216, 360]]


@pytest.mark.parametrize(
    "data",
    [b"no profile", ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()],
    ids=["text", "rgb"],
)
def test_a_profile_that_is_not_for_cmyk_is_refused(export, tmp_path, data):
    (tmp_path / "press.icc").write_bytes(data)
    with pytest.raises(PrintkitError) as raised:
        export(profile=tmp_path / "press.icc")
    assert [finding.code for finding in raised.value.findings] == ["bad-profile"]
