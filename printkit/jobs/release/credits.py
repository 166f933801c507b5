"""The credits of a release: the game's own, and those that its fonts and icons ask for."""

import textwrap
from collections.abc import Iterable

from printkit.base.bundled.icon_set import is_game_icon
from printkit.base.bundled.resources import ASSETS
from printkit.deck.model import Deck
from printkit.layout.text.font_file import FontFile
from printkit.scene.glyphs import Font

_WIDTH = 100


def credits_text(deck: Deck, fonts: Iterable[Font], icons: Iterable[str]) -> bytes:
    about = [deck.name, deck.subtitle, deck.version, deck.designer and f"By {deck.designer}", deck.credits]
    sections = [[line for line in about if line]]
    families = dict(sorted(font.credit for font in fonts if isinstance(font, FontFile)))
    if families:
        sections.append(["FONTS", *(f"{family}. {notice}".strip() for family, notice in families.items())])
    if borrowed := sorted(set(filter(is_game_icon, icons))):
        artists = (ASSETS / "icons" / "LICENSE.txt").read_text("utf-8").split("\n\n")[1]
        sections.append(
            [
                "ICONS",
                f"From https://game-icons.net, recoloured: {', '.join(borrowed)}.",
                "Licence: Creative Commons Attribution 3.0, https://creativecommons.org/licenses/by/3.0/",
                " ".join(artists.split()),
            ]
        )
    wrapper = textwrap.TextWrapper(
        _WIDTH, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False
    )
    return "\n".join("".join(f"{wrapper.fill(line)}\n" for line in lines) for lines in sections).encode()
