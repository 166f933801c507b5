"""Art in other colours: tinted, or as a silhouette. Vectors stay vectors, and bitmaps get new pixels."""

import io
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from printkit.base.colors import BLACK, WHITE, Color
from printkit.scene.items import Bitmap, EncodedImage, Item
from printkit.scene.walk import repainted

if TYPE_CHECKING:
    from PIL.Image import Image


def decoded(encoded: EncodedImage) -> "Image":
    from PIL import Image

    if encoded.is_jpeg:
        return Image.open(io.BytesIO(encoded.data)).convert(encoded.mode)
    return Image.frombytes(encoded.mode, (encoded.width, encoded.height), zlib.decompress(encoded.data))


def tinted(items: Iterable[Item], tint: Color) -> list[Item]:
    """In shades of `tint`, from black through it to white. A see-through tint leaves some colour."""

    def changed(color: Color) -> Color:
        grey = 0.299 * color.red + 0.587 * color.green + 0.114 * color.blue
        return color.mix(_shade(tint, grey)._replace(alpha=color.alpha), tint.alpha)

    return repainted(items, changed, lambda bitmap: _Tinted(bitmap, tint))


def silhouette(items: Iterable[Item], color: Color, *, keep_opaque: bool = False) -> list[Item]:
    """All in one colour. With `keep_opaque`, a bitmap that has no clear parts stays as it is."""
    return repainted(
        items,
        lambda old: color._replace(alpha=old.alpha),
        lambda bitmap: _Silhouette(bitmap, color, keep_opaque),
    )


def _shade(tint: Color, grey: float) -> Color:
    return BLACK.mix(tint, 2 * grey) if grey < 0.5 else tint.mix(WHITE, 2 * grey - 1)


@dataclass(frozen=True, slots=True)
class _Tinted:
    source: Bitmap
    tint: Color

    @property
    def key(self) -> str:
        return f"tinted-{self.tint.hex}-{self.source.key}"

    @property
    def pixels(self) -> tuple[int, int]:
        return self.source.pixels

    def encode(self, width: int, height: int) -> EncodedImage:
        from PIL import Image

        encoded = self.source.encode(width, height)
        image = decoded(encoded)
        shades = [_shade(self.tint, level / 255) for level in range(256)]
        table = [round(255 * shade[channel]) for channel in range(3) for shade in shades]
        image = Image.blend(
            image.convert("RGB"), image.convert("L").convert("RGB").point(table), self.tint.alpha
        )
        if not encoded.is_jpeg:
            return encoded._replace(data=zlib.compress(image.tobytes()), mode="RGB")
        file = io.BytesIO()
        image.save(file, "JPEG", quality=92)
        return encoded._replace(data=file.getvalue(), mode="RGB")


@dataclass(frozen=True, slots=True)
class _Silhouette:
    source: Bitmap
    color: Color
    keep_opaque: bool

    @property
    def key(self) -> str:
        return f"silhouette-{self.color.hex}-{self.keep_opaque}-{self.source.key}"

    @property
    def pixels(self) -> tuple[int, int]:
        return self.source.pixels

    def encode(self, width: int, height: int) -> EncodedImage:
        encoded = self.source.encode(width, height)
        if encoded.alpha is None and self.keep_opaque:
            return encoded
        pixels = bytes(round(255 * part) for part in self.color[:3]) * (encoded.width * encoded.height)
        return encoded._replace(data=zlib.compress(pixels), is_jpeg=False, mode="RGB")
