from collections.abc import Iterator

from printkit.analysis.checks.page import Page
from printkit.analysis.checks.reading.game import Game
from printkit.analysis.checks.reading.gifts import Naming, namings
from printkit.base.findings import Finding, Related
from printkit.base.names import counted, listed
from printkit.deck.model import Card

PAGE = Page(
    "short-supply",
    "more cards that give a card than copies of it",
    """
    Every copy of a giver counts, and "give two" counts twice. It applies to `given_only` cards, and to any
    card that is given while its `count` is 0. If the rules say what happens when the supply runs out,
    waive it with that as the reason.
    """,
    """
    [types.Extra]
    given_only = true

    [[card]]
    name = "Lantern"
    type = "Extra"

    [[card]]
    name = "Lamplighter"
    count = 2
    text = "Give [[Lantern]] to a player."
    """,
)
_MOST_SHOWN = 4


def check(game: Game) -> Iterator[Finding]:
    limited = [card for card in game.deck.cards if card.given_only or not card.count]
    named = namings(game, limited)
    reported: set[Card] = set()
    for card in limited:
        givers: dict[Card, Naming] = {}
        for naming in named.get(card, ()):
            is_sure = card.given_only or (not isinstance(naming.place, str) and not naming.place.is_plain)
            if naming.copies and is_sure:
                givers.setdefault(naming.card, naming)
        if not givers or card in reported:
            continue
        same_name = game.names.called(card.name) or (card,)
        reported.update(same_name)
        supply = sum(other.count for other in same_name)
        wanted = sum(giver.count * naming.copies for giver, naming in givers.items())
        if wanted > supply:
            who = listed([giver.label + f" (x{giver.count})" * (giver.count > 1) for giver in givers])
            yield Finding(
                PAGE.code,
                "warning",
                f"'{card.label}' has {counted(supply, 'copy', 'copies')}, but {who} can give {wanted:,}",
                card.where(),
                card.label,
                f"Print {wanted:,}, or say in the rules what happens when none is left.",
                tuple(Related("given here", n.where()) for n in list(givers.values())[:_MOST_SHOWN]),
            )
