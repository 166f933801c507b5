from collections import defaultdict
from collections.abc import Iterator

from printkit.analysis.checks.page import Page
from printkit.analysis.checks.reading.difference import first_difference
from printkit.analysis.checks.reading.game import Game
from printkit.base.findings import Finding, Related
from printkit.deck.model import Card

PAGE = Page(
    "duplicate-name",
    "one name with two different texts",
    """
    Usually one copy was edited and the others were not. Capitals and spacing in the name do not count.
    Cards that share a name and a text, and differ in a field such as a suit, are left alone.
    """,
    """
    [[card]]
    name = "Ambush"
    text = "Draw 2 cards."

    [[card]]
    name = "Ambush"
    text = "Draw 3 cards."
    """,
)


def check(game: Game) -> Iterator[Finding]:
    by_name: dict[str, dict[str, list[Card]]] = defaultdict(lambda: defaultdict(list))
    for card in game.cards:
        if name := " ".join(card.name.casefold().split()):
            by_name[name][" ".join(card.text.split())].append(card)
    for texts in by_name.values():
        if len(texts) < 2:
            continue
        by_copies = sorted(texts.values(), key=lambda cards: -sum(card.count for card in cards))
        usual, odd = by_copies[0][0], by_copies[1][0]
        ours, theirs = first_difference(odd.text, usual.text)
        yield Finding(
            PAGE.code,
            "warning",
            f"the cards named '{odd.label}' have {len(texts):,} different texts",
            odd.where("text", ours or None),
            odd.label,
            "Make the texts agree, or give each card a name of its own.",
            (Related("the other text", usual.where("text", theirs or None)),),
        )
