"""Pictures as the ink saver redraws them: as a coloured sketch, or darkened to show on white paper."""

import io
import zlib
from dataclasses import dataclass
from functools import reduce

from printkit.layout.art.recoloring import decoded
from printkit.scene.items import Bitmap, EncodedImage

_CONTRAST = 6
_GRAIN = 10  # of 255: fainter detail is noise, which would tint the whole picture
_LIGHT, _DARKENED = 150, 0.5
_MOST_DARK = 0.05


@dataclass(frozen=True, slots=True)
class VisibleOnWhite:
    """A picture whose dark background has become white paper. If it is a light symbol, it turns darker."""

    source: Bitmap

    @property
    def key(self) -> str:
        return f"on-white-{self.source.key}"

    @property
    def pixels(self) -> tuple[int, int]:
        return self.source.pixels

    def encode(self, width: int, height: int) -> EncodedImage:
        from PIL import Image

        encoded = self.source.encode(width, height)
        if encoded.alpha is None:
            return encoded
        image = decoded(encoded)
        solid = Image.frombytes("L", image.size, zlib.decompress(encoded.alpha)).point(
            lambda a: 255 * (a > 127)
        )
        levels = image.convert("L").histogram(solid)
        if sum(levels[:_LIGHT]) > _MOST_DARK * sum(levels):
            return encoded
        darker = image.point(lambda level: round(level * _DARKENED))
        return encoded._replace(data=zlib.compress(darker.tobytes()), is_jpeg=False)


@dataclass(frozen=True, slots=True)
class PaleBitmap:
    """A coloured sketch of a picture: its edges and lettering stay, and its flat areas go."""

    source: Bitmap
    line_share: float
    """How wide a line may be and stay solid, as a share of the picture's width."""

    @property
    def key(self) -> str:
        return f"pale-{self.line_share}-{self.source.key}"

    @property
    def pixels(self) -> tuple[int, int]:
        return self.source.pixels

    def encode(self, width: int, height: int) -> EncodedImage:
        from PIL import Image, ImageChops, ImageFilter

        encoded = self.source.encode(width, height)
        size = (encoded.width, encoded.height)
        image = decoded(encoded)
        if encoded.alpha is not None:
            # Against white, a silhouette has an edge to keep.
            opacity = Image.frombytes("L", size, zlib.decompress(encoded.alpha))
            image = Image.composite(image, Image.new(image.mode, size, "white"), opacity)
        surroundings = image.filter(ImageFilter.GaussianBlur(max(1, self.line_share * encoded.width)))
        darker_than_around = reduce(ImageChops.lighter, ImageChops.subtract(surroundings, image).split())
        lines = darker_than_around.point(
            [max(0, min(255, (step - _GRAIN) * _CONTRAST)) for step in range(256)]
        )
        sketch = Image.composite(image, Image.new(image.mode, size, "white"), lines)
        file = io.BytesIO()
        sketch.save(file, "JPEG", quality=90)
        return encoded._replace(data=file.getvalue(), is_jpeg=True)
