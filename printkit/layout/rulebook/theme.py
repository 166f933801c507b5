"""The look of a rulebook: its measures, colours and text styles."""

from dataclasses import dataclass

from printkit.base.colors import BLACK, WHITE, Color, parse_color
from printkit.base.units import MM, Size
from printkit.deck.looks import look_if_sound
from printkit.deck.model import Deck
from printkit.layout.text.hyphenation import dictionary_for
from printkit.layout.text.style import TextStyle
from printkit.scene.geometry import Rect

INK = Color(0.1, 0.1, 0.12)
GREY = Color(0.38, 0.38, 0.41)
HAIRLINE = Color(0.76, 0.76, 0.78)
PALE = Color(0.955, 0.955, 0.96)
SIGNAL = Color(0.84, 0.2, 0.1)
"""For what points at things: arrows, paths and marks."""
_A5_WIDTH = 148.5 * MM


@dataclass(frozen=True)
class Theme:
    page: Size
    size: float
    """Of the body text. Every other measure is a multiple of it."""
    color: Color
    accent: Color
    """The deck's colour, dark enough to read on paper."""
    hyphenates: bool = False
    title: TextStyle = TextStyle(font="title", bold=True)  # noqa: RUF009 (a tuple)
    """The font, case and tracking of the cover's title and the headings."""
    text_font: str = "body"
    texture: str = ""
    """A picture that is tiled over the cover."""

    @classmethod
    def of(cls, deck: Deck, page: Size) -> "Theme":
        look = look_if_sound(deck)
        values, style = look.values(deck), look.rulebook
        color = accent = parse_color(values["back_color"])._replace(alpha=1.0)
        case = style.get("case") if style.get("case") in ("upper", "small-caps") else ""
        title = TextStyle(font=values["title_font"], bold=True, case=str(case), tracking=0.04 * bool(case))
        while accent.contrast(WHITE) < 5.5:
            accent = accent.mix(BLACK, 0.08)
        size = max(7.0, round(2 * 9.5 * (page.width / _A5_WIDTH) ** 0.5) / 2)
        return cls(
            page,
            size,
            color,
            accent,
            dictionary_for(deck.language) is not None,
            title,
            values["text_font"],
            str(style.get("texture", "")),
        )

    @property
    def is_card_sized(self) -> bool:
        """Such a page is cut from a larger sheet, so its margins need not clear the printer's."""
        return self.page.width < 72 * MM or self.page.height < 100 * MM

    @property
    def tint(self) -> Color:
        return self.color.mix(WHITE, 0.92)

    @property
    def area(self) -> Rect:
        """Where the text goes. The margins clear the fold and what a home printer cannot reach."""
        side = max(7 * MM, 0.092 * min(self.page))
        foot = max(side, 9 * MM) + 1.3 * self.size
        if self.is_card_sized:
            side, foot = 4.5 * MM, 4 * MM + 1.9 * self.size
        return Rect(side, side, self.page.width - 2 * side, self.page.height - side - foot)

    @property
    def tallest_figure(self) -> float:
        """The height of the tallest picture, which leaves room for a heading and a caption."""
        return 0.74 * self.area.height

    @property
    def body(self) -> TextStyle:
        return TextStyle(
            font=self.text_font,
            size=self.size,
            color=INK,
            leading=1.24 if self.is_card_sized else 1.32,
            hyphenate=self.hyphenates,
        )

    @property
    def small(self) -> TextStyle:
        return TextStyle(
            font=self.text_font, size=max(6.5, 0.86 * self.size), color=GREY, leading=1.25, hyphenate=False
        )

    @property
    def label(self) -> TextStyle:
        return self.small._replace(color=self.accent, bold=True, case="upper", tracking=0.07)

    def heading(self, rank: int) -> TextStyle:
        """`rank` is 0 for the book's highest headings."""
        if rank > 1:
            return self.body._replace(bold=True, italic=rank > 2, color=self.accent, hyphenate=False)
        size = self.size * ((1.5, 1.2) if self.is_card_sized else (1.75, 1.26))[rank]
        return self.title._replace(size=size, color=self.accent, leading=1.15)
