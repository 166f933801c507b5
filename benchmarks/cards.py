"""Seeded cards, written once for printkit and once for Typst."""

import json
import random
import shutil
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import printkit

HERE = Path(__file__).resolve().parent
ASSETS = Path(printkit.__file__).parent / "assets"
FONTS = ("SourceSans3-Regular.ttf", "SourceSans3-Bold.ttf", "SourceSans3-It.ttf", "Alegreya_700Bold.ttf")
SEED = 1
VOCABULARY = 3000
COLORS = {"Creature": "#2f6b3c", "Spell": "#27509b", "Relic": "#7a4b2a", "Event": "#9b2731"}
MARKS = {"plain": "", "bold": "**", "italic": "*"}
KEYWORDS = ("Ambush", "Guard", "Echo", "Upkeep", "Last stand", "Swift", "Bounty", "Ritual")
RULES = (
    "Draw {number} cards, then discard one {word}.",
    "When this enters play, each opponent loses {number} {word}.",
    "If you control a {word}, gain {number} gold.",
    "At the start of your turn, you may return a {word} to your hand.",
    "Deal {number} damage to any {word} or {word}.",
    "Look at the top {number} cards of your deck and keep every {word}.",
    "Your {word} cards cost {number} less until the end of the round.",
    "Choose a player: they reveal a {word}, or pay you {number} {word}.",
)


class Card(NamedTuple):
    name: str
    type: str
    cost: int
    number: str
    runs: list[tuple[str, str]]
    """The text, as pairs of a style and its words."""

    @property
    def plain(self) -> str:
        return "".join(words for _, words in self.runs)

    @property
    def markup(self) -> str:
        return "".join(MARKS[style] + words + MARKS[style] for style, words in self.runs)


def invent(count: int) -> list[Card]:
    """Stock phrases of rules, filled from English words that recur by Zipf's law."""
    chance = random.Random(SEED)
    known = (ASSETS / "words" / "common.txt").read_text(encoding="utf-8").split()
    vocabulary = chance.sample([word for word in known if word.isalpha() and len(word) > 2], VOCABULARY)
    weights = list(accumulate(1 / rank for rank in range(10, VOCABULARY + 10)))

    def words(least: int, most: int) -> str:
        return " ".join(chance.choices(vocabulary, cum_weights=weights, k=chance.randint(least, most)))

    def line() -> list[tuple[str, str]]:
        first, *rest = chance.choice(RULES).replace("{number}", str(chance.randint(2, 9))).split("{word}")
        keyword = chance.choice(KEYWORDS) if chance.random() < 0.4 else ""
        rule = first + "".join(words(1, 1) + part for part in rest) + "\n"
        return [("bold", f"{keyword}:"), ("plain", f" {rule}")] if keyword else [("plain", rule)]

    cards: dict[str, Card] = {}
    while len(cards) < count:
        name, kind = words(2, 3).title(), chance.choice(list(COLORS))
        runs = [run for _ in range(chance.choice((1, 1, 2, 2, 2, 3, 3, 4, 5))) for run in line()]
        runs.append(("italic", words(4, 9).capitalize() + "."))
        cards.setdefault(name, Card(name, kind, chance.randint(0, 9), f"No. {len(cards) + 1}", runs))
    return list(cards.values())


def write_deck(folder: Path, cards: list[Card], *, own_template: bool = True, photos: bool = False) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    lines = ["[deck]", 'name = "Benchmark"']
    if own_template:
        shutil.copy(HERE / "card.j2", folder)
        lines.append('template = "card.j2"')
    for kind, color in COLORS.items():
        lines += ["", f"[types.{kind}]", f'color = "{color}"']
    for index, card in enumerate(cards):
        keys = {"name": card.name, "type": card.type, "cost": card.cost, "number": card.number}
        keys["text"] = card.markup
        if photos:
            keys["image"] = f"photos/{index}.jpg"
        lines += ["", "[[card]]", *(f"{key} = {json.dumps(value)}" for key, value in keys.items())]
    deck = folder / "deck.toml"
    deck.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return deck


def write_typst(folder: Path, cards: list[Card]) -> None:
    (folder / "fonts").mkdir(parents=True, exist_ok=True)
    for font in FONTS:
        shutil.copy(ASSETS / "fonts" / font, folder / "fonts")
    shutil.copy(HERE / "cards.typ", folder)
    records = [card._asdict() | {"color": COLORS[card.type]} for card in cards]
    (folder / "cards.json").write_text(json.dumps(records), encoding="utf-8")


def edit_first_card(deck: Path, words: str) -> None:
    source = deck.read_text(encoding="utf-8")
    deck.write_text(source.replace('text = "', f'text = "{words} ', 1), encoding="utf-8")
