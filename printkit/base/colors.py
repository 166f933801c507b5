"""Colours, as typed in decks and templates."""

import re
from functools import lru_cache
from typing import NamedTuple

from printkit.base.findings import Problem


class Color(NamedTuple):
    """An sRGB colour; each part runs from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    @property
    def hex(self) -> str:
        return "#" + "".join(f"{round(part * 255):02x}" for part in (self if self.alpha < 1 else self[:3]))

    @property
    def luminance(self) -> float:
        """Relative luminance, as WCAG defines it."""
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in self[:3])
        return float(0.2126 * r + 0.7152 * g + 0.0722 * b)

    def contrast(self, other: "Color") -> float:
        """The WCAG ratio, from 1 to 21."""
        darker, lighter = sorted((self.luminance, other.luminance))
        return (lighter + 0.05) / (darker + 0.05)

    def mix(self, other: "Color", share: float) -> "Color":
        """This colour moved `share` of the way to `other`."""
        return Color(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))

    def over(self, background: "Color", opacity: float = 1.0) -> "Color":
        """What is seen where this colour is painted on a solid one."""
        share = self.alpha * opacity
        return self if share == 1 else background.mix(self._replace(alpha=1), share)._replace(alpha=1)


BLACK = Color(0, 0, 0)
WHITE = Color(1, 1, 1)


def color_code(cell: str) -> str | None:
    """A cell's colour as #rrggbb, if it is one. The # may be missing, or written 0x."""
    if not 2 < len(cell) < 40:
        return None
    try:
        return parse_color(re.sub(r"^(?:0x)?(?=[0-9a-fA-F]{6}$)", "#", cell)).hex[:7]
    except Problem:
        return None


@lru_cache(maxsize=4096)
def parse_color(typed: str) -> Color:
    """A colour from #rgb, #rrggbb, #rrggbbaa, rgb(...), hsl(...) or a CSS name."""
    text = typed.strip().lower()
    text = {"white": "#fff", "black": "#000", "transparent": "#0000"}.get(text, text)
    if re.fullmatch(r"#[0-9a-f]{3,4}", text):
        text = "#" + "".join(digit * 2 for digit in text[1:])
    if re.fullmatch(r"#([0-9a-f]{2}){3,4}", text):
        return Color(*(part / 255 for part in bytes.fromhex(text[1:])))
    from PIL import ImageColor

    try:
        return Color(*(min(part, 255) / 255 for part in ImageColor.getrgb(text)))
    except ValueError:
        hint = "Write it like #7a4b2a, or as a colour's name in one word, such as teal or lightblue."
        if (joined := re.sub(r"[\s_-]", "", text)) in ImageColor.colormap:
            hint = f"Write it as one word: {joined}."
        elif re.fullmatch(r"[0-9a-f]{6}", text):
            hint = f"Put a # in front: #{text}."
        raise Problem("bad-color", f"'{typed}' is not a colour", hint) from None
