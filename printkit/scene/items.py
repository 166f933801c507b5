"""The five kinds of thing that can be drawn, and the drawings and pages made of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from printkit.base.colors import Color
from printkit.base.units import Size
from printkit.scene.geometry import IDENTITY, Outline, Point, Rect, Transform
from printkit.scene.glyphs import Word
from printkit.scene.paint import Paint, color_at


class Stroke(NamedTuple):
    color: Paint
    width: float
    dash: tuple[float, ...] = ()
    cap: Literal["butt", "round", "square"] = "butt"
    join: Literal["miter", "round", "bevel"] = "miter"
    miter_limit: float = 10.0


class Shape(NamedTuple):
    outline: Outline
    fill: Paint | None = None
    stroke: Stroke | None = None
    even_odd: bool = False


class Text(NamedTuple):
    """Shaped words of one font and style, left to right from (x, y) on the baseline."""

    x: float
    y: float
    size: float
    color: Paint
    words: tuple[Word, ...]
    width: float
    """Without any space after the last word."""
    halo: Color | None = None
    """The colour of an outline or a glow that is drawn beneath it, and that it is read against."""

    @property
    def middle(self) -> Point:
        return self.x + self.width / 2, self.y - 0.3 * self.size

    @property
    def ink(self) -> Color:
        """Its colour; of a gradient, that in its middle."""
        return color_at(self.color, self.middle)

    @property
    def bounds(self) -> Rect:
        """Roughly the ink: from the top of a capital to the foot of a descender."""
        return Rect(self.x, self.y - 0.72 * self.size, self.width, 0.92 * self.size)

    @property
    def plain(self) -> str:
        return "".join(word.text for word in self.words)


class EncodedImage(NamedTuple):
    """Pixels as a PDF holds them: a JPEG file, or zlib-compressed rows of 8-bit samples."""

    width: int
    height: int
    data: bytes
    is_jpeg: bool
    mode: Literal["L", "RGB"] = "RGB"
    alpha: bytes | None = None
    """Zlib-compressed rows of 8-bit opacity, at the same width and height."""


class Bitmap(Protocol):
    """An upright image, decoded only when a PDF is written."""

    @property
    def key(self) -> str:
        """Equal for equal pixels, wherever the file lies."""

    @property
    def pixels(self) -> tuple[int, int]: ...

    def encode(self, width: int, height: int) -> EncodedImage:
        """The image at about this many pixels, and never enlarged. Called from several threads."""


class Picture(NamedTuple):
    """A whole bitmap, stretched over `rect`. To crop it, put it in a clipped Group."""

    bitmap: Bitmap
    rect: Rect


class Group(NamedTuple):
    """Items moved, clipped, masked and faded together. Clip and mask are in the items' own coordinates."""

    items: Sequence["Item"]
    transform: Transform = IDENTITY
    clip: Outline | None = None
    opacity: float = 1.0
    mask: Sequence["Item"] | None = None
    """The items show as far as the mask, painted on black, is white."""
    effect: Literal["shadow", "outline", "texture"] | None = None
    """Says that the group is only decoration: it hides nothing, and the ink saver leaves it out."""


class Placed(NamedTuple):
    """A drawing that is stored once, however often it is placed."""

    drawing: "Drawing"
    transform: Transform = IDENTITY


Item = Shape | Text | Picture | Group | Placed


@dataclass(frozen=True, eq=False)
class Drawing:
    """A face, an icon or a piece of art. It compares by identity.

    The origin is the top left of `size`. Items may reach `bleed` beyond each edge, and are clipped there.
    """

    size: Size
    items: Sequence[Item]
    bleed: float = 0.0
    role: Literal["face", "icon", "art"] = "face"
    keeps_colors: bool = False
    """For a symbol on its own background, whose colours carry its meaning. The ink saver leaves it alone."""


class Bookmark(NamedTuple):
    title: str
    level: int
    y: float


class Link(NamedTuple):
    """A clickable area that leads to a height on a page, counted from 0."""

    rect: Rect
    page: int
    y: float


@dataclass(frozen=True, slots=True)
class Page:
    size: Size
    items: Sequence[Item]
    trim_box: Rect | None = None
    bleed_box: Rect | None = None
    bookmarks: Sequence[Bookmark] = ()
    links: Sequence[Link] = ()
