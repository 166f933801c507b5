"""Everything that needs Pillow: checking, decoding, resizing and compressing bitmaps."""

import contextlib
import io
import logging
import struct
import zlib
from collections.abc import Iterator
from typing import Literal

from PIL import Image

from printkit.base.files.textfile import UNFINISHED_END
from printkit.base.findings import Problem
from printkit.base.limits import MAX_IMAGE_PIXELS, over_limit
from printkit.layout.art.corners import with_square_corners
from printkit.scene.items import EncodedImage

Margins = tuple[int, int, int, int]
# Pillow reads many more, some of them by starting other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_ORIENTATION = 0x0112
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SIDEWAYS = (5, 6, 7, 8)
_DAMAGE = (
    OSError,
    RuntimeError,
    SyntaxError,
    ValueError,
    EOFError,
    IndexError,
    TypeError,
    struct.error,
    zlib.error,
)
_SMALL_ENOUGH = 150_000
# Without a handler, what Pillow logs about a damaged file would reach standard error.
logging.getLogger("PIL").addHandler(logging.NullHandler())


@contextlib.contextmanager
def _opened(data: bytes, name: str) -> Iterator[Image.Image]:
    try:
        with _identified(data, name) as image:
            if image.width * image.height > MAX_IMAGE_PIXELS:
                raise too_many_pixels(name, f"{image.width:,} x {image.height:,} pixels")
            yield image
    except (Image.DecompressionBombError, MemoryError):
        raise too_many_pixels(name, "too many pixels") from None
    except _DAMAGE:
        hint = "Copy or export the picture again."
        raise Problem("bad-image", f"the picture '{name}' is damaged or cut off", hint) from None


def _identified(data: bytes, name: str) -> Image.Image:
    """As Image.open, which would warn on standard error from 89 megapixels, below printkit's limit."""
    for load_formats in (Image.preinit, Image.init):
        load_formats()
        for kind in _FORMATS:
            read, accepts = Image.OPEN.get(kind, (None, None))
            if read and accepts and accepts(data[:16]) is True:
                return read(io.BytesIO(data), "")
    hint = "Save it as PNG, JPEG, WebP or SVG."
    raise Problem("bad-image", f"'{name}' is not a picture that printkit can read", hint)


def too_many_pixels(name: str, size: str) -> Problem:
    limit = f"{MAX_IMAGE_PIXELS // 1_000_000} megapixels"
    return over_limit(f"the picture '{name}' has {size}", limit, "Save a smaller copy.")


def _orientation(image: Image.Image) -> int:
    # Pillow turns a TIFF itself, and would decode a whole PNG to look for EXIF at its end.
    if image.format == "TIFF":
        return 1
    with contextlib.suppress(*_DAMAGE):
        value = Image.Image.getexif(image).get(_ORIENTATION)
        return int(value) if value in _TURNS else 1
    return 1


def inspect(data: bytes, name: str) -> tuple[int, int]:
    """The upright size of a picture, after the quickest check that shows it to be whole."""
    with _opened(data, name) as image:
        width, height = image.size[::-1] if _orientation(image) in _SIDEWAYS else image.size
        if image.format == "PNG":
            image.verify()
        elif not _is_jpeg(image) or data.rfind(b"\xff\xd9") < data.rfind(b"\xff\xda"):
            if _is_jpeg(image) and data.endswith(UNFINISHED_END):
                raise EOFError  # The zeros would decode, as grey.
            image.draft(None, (1, 1))
            image.load()
        return width, height


def for_svg(data: bytes, name: str) -> tuple[str, bytes]:
    """The kind and the bytes of a picture inside an SVG, checked, and in a format that resvg reads."""
    inspect(data, name)
    with _opened(data, name) as image:
        orientation, profile = _orientation(image), image.info.get("icc_profile")
        # resvg knows nothing of EXIF, CMYK or colour profiles.
        is_plain = orientation == 1 and image.mode != "CMYK" and _is_srgb(profile)
        if is_plain and (_is_jpeg(image) or image.format == "PNG"):
            return "jpeg" if _is_jpeg(image) else "png", data
        plain = _eight_bit(image)
        if plain.mode in ("LA", "RGBA"):
            alpha, plain = plain.getchannel("A"), _in_srgb(plain.convert(plain.mode[:-1]), profile)
            plain.putalpha(alpha)
        else:
            plain = _in_srgb(plain, profile)
        if orientation in _TURNS:
            plain = plain.transpose(_TURNS[orientation])
        file = io.BytesIO()
        if _is_jpeg(image):
            plain.save(file, "JPEG", quality=95, subsampling=0)
            return "jpeg", file.getvalue()
        plain.save(file, "PNG", compress_level=1, exif=b"", icc_profile=None)
        return "png", file.getvalue()


def _is_jpeg(image: Image.Image) -> bool:
    return image.format in ("JPEG", "MPO")


def encode(data: bytes, name: str, size: tuple[int, int], margins: Margins) -> EncodedImage:
    """The picture upright, in sRGB, at `size`, with its edges repeated over `margins` more pixels."""
    with _opened(data, name) as source:
        orientation, profile = _orientation(source), source.info.get("icc_profile")
        is_photo = _is_jpeg(source)
        as_it_is = source.size == size and orientation == 1 and not any(margins) and _is_srgb(profile)
        if as_it_is and source.format == "JPEG" and source.mode in ("L", "RGB"):
            source.draft(None, (1, 1))
            source.load()
            return EncodedImage(*size, data, True, "L" if source.mode == "L" else "RGB")
        stored = (size[1], size[0]) if orientation in _SIDEWAYS else size
        # A JPEG decodes straight to a half, a quarter or an eighth of its size.
        drafted = source.draft(None, stored)
        image = _eight_bit(source)
        image = image.resize(stored, Image.Resampling.LANCZOS, drafted[1] if drafted else None, 3)
        if orientation in _TURNS:
            image = image.transpose(_TURNS[orientation])
        return _compressed(_extended(image, margins), profile, is_photo)


def _eight_bit(image: Image.Image) -> Image.Image:
    """The image in a mode that resizes smoothly: L, LA, RGB, RGBA or CMYK."""
    if image.mode.startswith("I") or image.mode == "F":
        deep = image.convert("F" if image.mode == "F" else "I")
        scale = 255 if image.mode == "F" else 1 / 257
        grey = deep.point(lambda value: value * scale + 0.5).convert("L")
        if (clear := image.info.get("transparency")) is not None:
            grey.putalpha(deep.point([255 * (value != clear) for value in range(65536)], "L"))
        return grey
    if image.mode == "CMYK":
        return image
    mode = ("L" if image.mode in ("1", "L", "LA") else "RGB") + ("A" if image.has_transparency_data else "")
    return image if image.mode == mode else image.convert(mode)


def _is_srgb(profile: bytes | None) -> bool:
    return not profile or b"sRGB" in profile or "sRGB".encode("utf-16-be") in profile


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile and image.mode != "L" and not _is_srgb(profile):
        from PIL import ImageCms

        # A viewer, too, ignores a profile that is damaged or of the wrong kind.
        with contextlib.suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
    return image.convert("RGB") if image.mode == "CMYK" else image


def _extended(image: Image.Image, margins: Margins) -> Image.Image:
    if not any(margins):
        return image
    left, top, right, bottom = margins
    width, height = left + image.width + right, top + image.height + bottom
    canvas = Image.new(image.mode, (width, height))
    canvas.paste(with_square_corners(image), (left, top))
    for edge, size, corner in (
        ((left, 0, left + 1, height), (left, height), (0, 0)),
        ((width - right - 1, 0, width - right, height), (right, height), (width - right, 0)),
        ((0, top, width, top + 1), (width, top), (0, 0)),
        ((0, height - bottom - 1, width, height - bottom), (width, bottom), (0, height - bottom)),
    ):
        if all(size):
            canvas.paste(canvas.crop(edge).resize(size, Image.Resampling.NEAREST), corner)
    return canvas


def _compressed(image: Image.Image, profile: bytes | None, is_photo: bool) -> EncodedImage:
    alpha = None
    if image.mode in ("LA", "RGBA"):
        opacity = image.getchannel("A")
        alpha = None if opacity.getextrema() == (255, 255) else zlib.compress(opacity.tobytes())
        image = image.convert(image.mode[:-1])
    image = _in_srgb(image, profile)
    mode: Literal["L", "RGB"] = "L" if image.mode == "L" else "RGB"
    if not is_photo:
        samples = image.tobytes()
        packed = zlib.compress(samples, 4)
        # Flat art stays lossless. What hardly compresses is a painting or a photo, and suits JPEG.
        if len(packed) <= max(_SMALL_ENOUGH, len(samples) // 4):
            return EncodedImage(*image.size, packed, False, mode, alpha)
    file = io.BytesIO()
    image.save(file, "JPEG", quality=90 if is_photo else 95, subsampling=0, comment=b"")
    return EncodedImage(*image.size, file.getvalue(), True, mode, alpha)
