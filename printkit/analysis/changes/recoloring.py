"""Explains the cards that look different because their type's automatic colour has moved."""

from printkit.analysis.changes.snapshot import DeckSnapshot
from printkit.base.findings import Findings
from printkit.base.names import listed
from printkit.documents.toml_text import toml_key


def warn_of_recoloring(before: DeckSnapshot, now: DeckSnapshot, findings: Findings) -> None:
    old_faces = {(card.front, card.back) for card in before.cards}
    redrawn = {card.type for card in now.cards if (card.front, card.back) not in old_faces}
    kept = {name: color for name, color in before.colors.items() if name in now.colors}
    if moved := [repr(name) for name in kept if kept[name] != now.colors[name] and name in redrawn]:
        lines = (f'{toml_key(name)}.color = "{color}"' for name, color in kept.items())
        findings.warning(
            "types-recoloured",
            f"the deck's types have changed, and with them the automatic colour of {listed(moved, 8)}",
            hint="To keep the old cards, put these lines under [types] in the deck file (which "
            f"`printkit new DIR --from LIST` makes for a list): {'; '.join(lines)}.",
        )
