import re
from collections.abc import Iterator

from printkit.analysis.checks.page import Page
from printkit.analysis.checks.reading.english import fold
from printkit.analysis.checks.reading.game import Game
from printkit.analysis.checks.reading.gifts import namings
from printkit.base.findings import Finding
from printkit.deck.model import Card

PAGE = Page(
    "never-given",
    "a `given_only` card that no other card names",
    """
    Such a card stays out of the draw pile, so nobody will ever hold it. A Dvorak deck's Extras are
    `given_only`. A card is named by a reference, by its name in a text, or by a field that holds its name or
    id. A card that gives "a random Extra" gives them all. Cards that only name each other are not given.
    """,
    """
    [types.Extra]
    given_only = true

    [[card]]
    name = "Lantern"
    type = "Extra"
    """,
)
_ANY_OF_A_TYPE = re.compile(
    r"\b(?:take|gain|draw|give|get|choose|receive)s? (?:\w+ ){0,3}?(?:a random|any|the top|an?|one) "
    r"(?:card (?:of|from) the )?(\w+)(?: cards?| pile| deck)?(?=[.,;]|$| (?:at|of|from|to|and)\b)",
    re.IGNORECASE,
)


def check(game: Game) -> Iterator[Finding]:
    waiting = [card for card in game.cards if card.given_only]
    if not waiting:
        return
    named = namings(game, waiting)
    any_of = {
        fold(match[1])
        for prose in game.card_text
        for match in _ANY_OF_A_TYPE.finditer(prose.text)
        if not match[1].startswith("extra")  # 'take an extra' is plain English
    }
    free = {card for key in any_of for card in game.by_type.get(key, ())}
    reached = [card for card in game.printed if not card.given_only or card in free]
    names: dict[Card, list[Card]] = {card: [] for card in game.printed}
    for card in waiting:
        for naming in named.get(card, ()):
            names[naming.card].append(card)
    seen = set(reached)
    for card in reached:
        fresh = [other for other in dict.fromkeys(names[card]) if other not in seen]
        seen.update(fresh)
        reached += fresh
    for card in waiting:
        if card not in seen:
            why = "only cards that are never given name it" if named.get(card) else "no other card names it"
            yield Finding(
                PAGE.code,
                "warning",
                f"'{card.label}' enters play only when it is given, and {why}",
                card.where(),
                card.label,
                "Have a card give it, move it to a type that is drawn, or take it out.",
            )
