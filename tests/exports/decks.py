"""Invented decks for the export tests."""

import json
from random import Random

from printkit.base.markup_writer import escape_markup
from printkit.deck.loading.load import load_deck

HARBOUR = """
[deck]
name = "Harbour Rats"
designer = "Example Games"
players = "2-4"

[types.Extra]
pile = "extras"
given_only = true

[[card]]
name = "Stowaway"
type = "Thing - Rat"
count = 3
text = "**Squeak:** take [[Whistle]].\\nThen *hide*."
flavor = "No ticket."
cost = 2

[[card]]
name = "High Tide"
type = "Action"
count = 2
text = "Discard 50% of your hand."

[[card]]
name = "Whistle"
type = "Extra"
text = "Blow it."

[[card]]
name = "Retired"
count = 0

[[piece]]
name = "Cheese"
size = "20x20mm"
count = 2
"""

AWKWARD = [
    *"\\%[]{};,=()\"'#$*:|&<>+-@!?~_^`/",
    *[
        "%r",
        "%0",
        "%#",
        "##",
        "#@",
        "[add(1,2)]",
        "add(1,2)",
        "$cleardeck:",
        "\\\\",
        "\\[",
        "%%",
        "];@emit x",
    ],
    *["{{card}}", "}}", "[[Page]]", "''", "'''", "~~~~", "<br>", "<!--", "&amp;", "&#65;", "__TOC__", "=="],
    *["é", "Ünï", "—", "“so”", "日本語", "Ж", "ß", "♥", "×", "007", "1/2", "+1", "=SUM(A1)", "'=", "1e5"],
    *[" ", " ", " ", "  ", "\n", "\t", "rat", "Draw", "two", "3"],
]


def awkward_text(rng: Random, most: int = 8, without: str = "") -> str:
    bits = [bit for bit in AWKWARD if not set(bit) & set(without)]
    return "".join(rng.choices(bits, k=rng.randint(0, most)))


def deck_of(folder, cards, head='name = "Odds and Ends"'):
    """A deck whose cards print exactly the strings given."""

    def typed(key, value):
        is_markup = isinstance(value, str) and key not in (
            "name",
            "type",
            "pile",
            "id",
            "size",
            "back",
            "template",
        )
        return json.dumps(escape_markup(value) if is_markup else value, ensure_ascii=False)

    tables = ["[[card]]\n" + "".join(f"{k} = {typed(k, v)}\n" for k, v in card.items()) for card in cards]
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "odd.toml"
    path.write_text("\n".join([f"[deck]\n{head}\n", *tables]), encoding="utf-8")
    return load_deck(path)


def codes(result):
    return [finding.code for finding in result.findings]
