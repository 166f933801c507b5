"""Lays pictures side by side, and saves them small."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from printkit.base.bundled.resources import ASSETS

DOCS = Path(__file__).resolve().parent.parent
GROUND = "#dfe3e8"
_MOST_PIXELS_IN_FULL_COLOUR = 90_000


def side_by_side(panels, space=20, caption_size=20):
    """`panels` holds each picture by its caption."""
    font = ImageFont.truetype(ASSETS / "fonts/SourceSans3-Regular.ttf", caption_size)
    foot = round(1.7 * caption_size) if any(panels) else space
    height = max(image.height for image in panels.values())
    width = sum(image.width + space for image in panels.values()) + space
    picture = Image.new("RGB", (width, space + height + foot), GROUND)
    x = space
    for caption, image in panels.items():
        picture.paste(image, (x, space + height - image.height))
        ImageDraw.Draw(picture).text(
            (x + image.width / 2, space + height + foot / 2), caption, "#222", font, "mm"
        )
        x += image.width + space
    return picture


def save(name, picture, has_gradients=False):
    picture = picture.convert("RGB")
    if picture.width * picture.height > _MOST_PIXELS_IN_FULL_COLOUR and not has_gradients:
        picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=4, dither=Image.Dither.NONE)
    picture.save(DOCS / "images" / f"{name}.png", optimize=True)
