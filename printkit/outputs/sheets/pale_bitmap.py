"""A picture redrawn as a coloured sketch: its edges and lettering stay, and its flat areas go."""

import io
import zlib
from dataclasses import dataclass
from functools import reduce

from printkit.scene.items import Bitmap, EncodedImage

_CONTRAST = 6
_GRAIN = 10  # of 255: fainter detail is noise, which would tint the whole picture


@dataclass(frozen=True, slots=True)
class PaleBitmap:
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
        if encoded.is_jpeg:
            image = Image.open(io.BytesIO(encoded.data)).convert(encoded.mode)
        else:
            image = Image.frombytes(encoded.mode, size, zlib.decompress(encoded.data))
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
