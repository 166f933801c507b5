"""Reads a LackeyCCG .dek file. Those that people edit are often not well-formed XML, so no parser is used."""

import html
import re
from pathlib import Path
from typing import NamedTuple

from printkit.base.files.textfile import read_text
from printkit.base.findings import Findings, Problem
from printkit.base.positions import Position
from printkit.readers.grid import clean

_PART = re.compile(
    r"""<superzone\s+name=(["'])(?P<zone>[^<]*?)\1"""
    r"""|<card\b[^<>]*>\s*<name(?:\s+id=(["'])(?P<image>[^<]*?)\3)?\s*(?:/>|>(?P<name>[^<]*)</name>)"""
    r"""\s*(?:<set>(?P<set>[^<]*))?"""
)
_MAIN_ZONES = ("deck", "draw", "draw deck", "main", "main deck", "library")


class DeckLine(NamedTuple):
    name: str
    set_name: str
    image: str
    pile: str
    """Empty for the draw pile."""


def read_dek(path: Path, findings: Findings) -> dict[DeckLine, list[int]]:
    """Each card of the deck, with the line of each copy."""
    text = read_text(path, findings).text
    cards: dict[DeckLine, list[int]] = {}
    pile, line, offset = "", 1, 0
    for match in _PART.finditer(text):
        line, offset = line + text.count("\n", offset, match.start()), match.start()
        zone, name, set_name, image = (
            clean(html.unescape(part or "")) for part in match.group("zone", "name", "set", "image")
        )
        if match["zone"] is not None:
            pile = "" if zone.lower() in _MAIN_ZONES else zone.lower()
        else:
            cards.setdefault(DeckLine(name, set_name, image, pile), []).append(line)
    is_whole = "</deck>" in text and sum(map(len, cards.values())) == len(re.findall(r"<card\b", text))
    if not cards or not is_whole:
        message = f"{path.name} is cut off, empty or not a Lackey deck"
        raise Problem("bad-dek", message, "Save the deck again in Lackey.", Position(path))
    return cards
