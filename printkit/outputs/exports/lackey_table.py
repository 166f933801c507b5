"""A LackeyCCG plugin's table: its zones and buttons in plugininfo.txt, and the deck file that fills them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from xml.sax.saxutils import escape

from printkit.deck.model import Card

_VISIBLE = {"visibletoowner": "yes", "visibletoothers": "yes"}
_GENERAL_FUNCTIONS = {
    "Next turn": "NEXTTURN",
    "Roll a die": "ROLLD6",
    "Flip a coin": "FLIPCOIN",
    "New token": "SPAWNCARD",
}
_CARD_FUNCTIONS = (
    {"label": "Flip", "kind": "TURNOVER"},
    {"label": "Turn", "kind": "MAKERIGHT90DEGREES"},
    {"label": "Add counter", "kind": "ADDCOUNTER", "color": "green"},
    {"label": "Remove counter", "kind": "REMOVECOUNTER", "color": "green"},
    {"label": "Note", "kind": "EDITNOTE"},
)


class LackeyCard(NamedTuple):
    """A card under the names that Lackey knows it by."""

    card: Card
    name: str
    set_name: str
    image_file: str
    """The front's stem, or "front,back"."""


Zones = Mapping[str, Sequence[LackeyCard]]


def plugin_info(plugin: str, zones: Zones, several_backs: bool) -> str:
    """One table for everyone: each pile is shared, and only hands are private."""
    blocks = [f"<pluginname>{plugin}</pluginname>"]
    if several_backs:
        blocks.append(_block("definition", kind="ISALLOWINGMULTIPLECARDBACKS", value="yes"))
    blocks.append(_block("playerstat", label="Score", initialvalue="0"))
    # Cards that are only ever handed out by name are searched for, so their pile lies open and in order.
    drawn = [label for label, entries in zones.items() if not all(e.card.given_only for e in entries)]
    for label in zones:
        shuffle = "yes" if label in drawn else "no"
        blocks.append(_block("deckzone", label=label, gamezonetoloadto=label, shuffle=shuffle))
    blocks.append(_block("gamezone", label="Hand", visibletoowner="yes"))
    for label in [*zones, "Discard"]:
        blocks.append(_block("gamezone", label=label, **({} if label in drawn else _VISIBLE), isshared="yes"))
    for label in drawn:
        blocks.append(
            _block(
                "generalfunction",
                label="Draw" if label == drawn[0] else f"Draw from {label}",
                kind="TRANSFERCARD",
                sourceowner="shared",
                sourcegamezone=label,
                sourceposition="top",
                destinationgamezone="Hand",
                includeasbutton="yes",
            )
        )
    for label, kind in _GENERAL_FUNCTIONS.items():
        blocks.append(_block("generalfunction", label=label, kind=kind, includeasbutton="yes"))
    blocks += [_block("cardfunction", **function) for function in _CARD_FUNCTIONS]
    return "\n".join(["<plugin>", *blocks, "</plugin>", ""])


def deck_file(plugin: str, zones: Zones) -> str:
    lines = ['<deck version="0.8">', f"\t<meta><game>{plugin}</game></meta>"]
    for label, entries in zones.items():
        lines.append(f'\t<superzone name="{_xml(label)}">')
        for card, name, set_name, image_file in entries:
            line = f'\t\t<card><name id="{image_file}">{_xml(name)}</name><set>{set_name}</set></card>'
            lines += [line] * card.count
        lines.append("\t</superzone>")
    return "\n".join([*lines, "</deck>", ""])


def _block(element: str, **children: str) -> str:
    inside = "".join(f"<{name}>{_xml(text)}</{name}>" for name, text in children.items())
    return f"<{element}>{inside}</{element}>"


def _xml(text: str) -> str:
    return escape(text, {'"': "&quot;", "'": "&apos;"})
