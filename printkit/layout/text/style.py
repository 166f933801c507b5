"""How a paragraph looks."""

from typing import NamedTuple

from printkit.base.colors import BLACK, Color


class TextStyle(NamedTuple):
    font: str = "body"
    size: float = 9
    color: Color = BLACK
    bold: bool = False
    italic: bool = False
    leading: float = 1.2
    """From one baseline to the next, in ems."""
    spacing: float = 0
    """Added at a typed line break, in ems."""
    tracking: float = 0
    """Added after each letter, in ems."""
    align: str = "start"
    """start, end, left, center, right or justify. The start of right-to-left text is on the right."""
    case: str = ""
    """upper, lower or small-caps. The text still copies out as typed."""
    hyphenate: bool | None = None
    """None follows the deck's setting, which applies to the body font unless it is bold."""
