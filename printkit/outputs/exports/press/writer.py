"""Writes PDF/X-1a:2003: on each page one CMYK picture, under text in black ink."""

import datetime
import io
import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageChops

from printkit.base.units import Size
from printkit.base.version import VERSION
from printkit.outputs.exports.press.flatten import BlackText
from printkit.outputs.exports.press.inks import Profile, Separation
from printkit.outputs.pdf.content import Encoder
from printkit.outputs.pdf.fonts import embed_font
from printkit.outputs.pdf.navigation import box
from printkit.outputs.pdf.objects import Objects
from printkit.outputs.pdf.resources import Stream
from printkit.outputs.pdf.syntax import text_string
from printkit.scene.geometry import Rect

_SWOP = (
    "/OutputConditionIdentifier(CGATS TR 001)/RegistryName(http://www.color.org)"
    "/Info(U.S. Web Coated \\(SWOP\\) v2)"
)
_RGB = re.compile(r"(?:[\d.]+ ){3}(rg|RG)\b")


class Plate(NamedTuple):
    """One side of a card, ready for the press."""

    pixels: tuple[int, int]
    data: bytes
    texts: Sequence[tuple[BlackText, bool]]
    """Each with whether it prints over the picture. If not, the picture is left out beneath it."""


def plate_of(art: Image.Image, texts: Sequence[BlackText], dpi: float, inks: Separation) -> Plate:
    picture = inks.of(art)
    # Black that is printed over the other inks leaves no white edge, but adds to their total.
    room = (inks.limit - 100) / 100 * 255
    overprinted = [text.black == 1 and _most_color(picture.crop(text.pixels(dpi))) <= room for text in texts]
    return Plate(
        picture.size, zlib.compress(picture.tobytes(), 4), list(zip(texts, overprinted, strict=True))
    )


def _most_color(picture: Image.Image) -> float:
    """The highest total of cyan, magenta and yellow, rounded up."""
    cyan, magenta, yellow, _ = picture.split()
    total = ImageChops.add(ImageChops.add(cyan, magenta, 2), yellow.point(lambda level: level // 2), 2)
    return 4 * (max(level for level, count in enumerate(total.histogram()) if count) + 2)


class PressWriter:
    def __init__(self, page: Size, bleed: float) -> None:
        self._file, self._encoder, self._page = io.BytesIO(), Encoder(), page
        self._objects = objects = Objects(self._file, version=(1, 4))
        self._tree, self._fonts = objects.reserve(), objects.reserve()
        self._overprint = objects.add("<</Type/ExtGState/OP true/op true/OPM 1>>")
        whole = Rect(0, 0, *page)
        boxes = {"MediaBox": whole, "BleedBox": whole, "TrimBox": whole.grown(-bleed)}
        self._boxes = "".join(f"/{name}{box(rect, page.height)}" for name, rect in boxes.items())
        self._pages: list[str] = []

    def store(self, plate: Plate) -> str:
        """Write a side once. What is returned goes to `add_page` for each copy."""
        objects, (width, height) = self._objects, self._page
        image = objects.add_encoded_stream(
            f"/Type/XObject/Subtype/Image/Width {plate.pixels[0]}/Height {plate.pixels[1]}"
            "/BitsPerComponent 8/ColorSpace/DeviceCMYK/Filter/FlateDecode",
            plate.data,
        )
        code = f"q {width:.4f} 0 0 {height:.4f} 0 0 cm /Art Do Q\n1 0 0 -1 0 {height:.4f} cm\n"
        code += "".join(self._text(text, overprints) for text, overprints in plate.texts)
        resources = f"/Font {self._fonts}/XObject<</Art {image}>>/ExtGState<</Over {self._overprint}>>"
        return f"/Resources<<{resources} >>/Contents {objects.add_stream('', code.encode('ascii'))}"

    def add_page(self, stored: str) -> None:
        self._pages.append(self._objects.add(f"<</Type/Page/Parent {self._tree}{self._boxes}{stored}>>"))

    def finish(self, title: str, author: str, date: datetime.date, profile: Profile | None) -> bytes:
        objects, intent = self._objects, _SWOP
        fonts = "".join(f"{name} {embed_font(objects, codes)}" for name, codes in self._encoder.fonts.items())
        objects.add(f"<<{fonts}>>", self._fonts)
        objects.add(f"<</Type/Pages/Count {len(self._pages)}/Kids[{' '.join(self._pages)}]>>", self._tree)
        if profile:
            intent = f"/OutputConditionIdentifier(Custom)/Info{text_string(profile.name)}"
            intent += f"/DestOutputProfile {objects.add_stream('/N 4', profile.data)}"
        catalog = f"/Type/Catalog/Pages {self._tree}/OutputIntents[<</Type/OutputIntent/S/GTS_PDFX{intent}>>]"
        moment = f"(D:{date.year:04}{date:%m%d}000000Z)"
        info = f"/Producer(printkit {VERSION})/Creator(printkit)/Title{text_string(title)}"
        info += f"/Author{text_string(author)}" if author else ""
        info += f"/CreationDate{moment}/ModDate{moment}/Trapped/False/GTS_PDFXVersion(PDF/X-1a:2003)"
        objects.close(objects.add(f"<<{catalog}>>"), objects.add(f"<<{info}>>"))
        return self._file.getvalue()

    def _text(self, text: BlackText, overprints: bool) -> str:
        stream = Stream()
        self._encoder.write([text.item], stream)
        colors, begin, letters = "".join(stream.code).partition(" BT")
        colors = _RGB.sub(lambda found: f"0 0 0 {text.black:.3g} {'k' if found[1] == 'rg' else 'K'}", colors)
        return f"q {'/Over gs ' * overprints}{colors}{begin}{letters}Q\n"
