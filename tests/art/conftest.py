import io

import pytest
from PIL import Image

from printkit.base.files.root import Root
from printkit.base.findings import Findings
from printkit.base.units import Size
from printkit.deck.model import Deck
from printkit.layout.art.library import ArtLibrary
from printkit.outputs.pdf.raster import rasterize
from printkit.scene.geometry import Rect
from printkit.scene.items import Drawing


class Studio:
    """A deck's folder, to put pictures into and see them placed."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self.open()

    def open(self, **settings):
        """Start a new build."""
        deck = Deck(name="T", slug="t", path=self.folder / "deck.toml", root=Root(self.folder), **settings)
        self.findings = Findings()
        self.library = ArtLibrary(deck, self.findings)
        return self.library

    def save(self, name, picture=None, kind=None, **options):
        picture = Image.new("RGB", (300, 300), "red") if picture is None else picture
        if isinstance(picture, Image.Image):
            file = io.BytesIO()
            picture.save(
                file, kind or Image.registered_extensions()["." + name.split(".")[-1].lower()], **options
            )
            picture = file.getvalue()
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(picture.encode() if isinstance(picture, str) else picture)
        return path

    def drawing(self, src, size=(100, 100), bleed=0, **options):
        items = self.library.place(src, Rect(0, 0, *size), extend=(bleed,) * 4, **options)
        return Drawing(Size(*size), items, bleed)

    def see(self, src, **options):
        """The placed picture, at a pixel to the point."""
        return rasterize(self.drawing(src, **options), 72)

    def codes(self):
        self.library.finish()
        return [finding.code for finding in self.findings]

    def finding(self):
        self.library.finish()
        (only,) = self.findings
        return only


@pytest.fixture
def studio(tmp_path):
    return Studio(tmp_path / "deck")
