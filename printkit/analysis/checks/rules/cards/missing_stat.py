"""The one card of a type with an empty cell that all the others have filled."""

import re
from collections import defaultdict
from collections.abc import Iterator

from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Place, Related
from printkit.base.names import counted
from printkit.deck.model import Card

CODE = "missing-stat"
_FEWEST_FELLOWS = 3
_MOST_TYPES_WITH_GAPS = 2
_FELLOWS_OF_A_PLAIN_GAP = 25
_AMOUNT = re.compile(r"[-+$€£]*\d[\d.]*(?: ?[^\d\s]{1,12})?|\d+/\d+|(?:\{\w{1,3}\})+")
"""'3', '2 gold', '2/4' or '{2}{R}'."""
_OPTIONAL = re.compile(r"(?i)key ?word|abilit|trait|tag|sub.?type|effect|bonus|special|text|status|\d")


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    by_type: dict[str, list[Card]] = defaultdict(list)
    for card in game.cards:
        by_type[game.type_of(card)].append(card)
    for column, cells in game.columns_by_card.items():
        values = list(cells.values())
        is_number = sum(bool(_AMOUNT.fullmatch(str(value))) for value in values) >= 0.8 * len(values)
        if not is_number and (_OPTIONAL.search(column) or not _is_a_choice(values)):
            continue
        split = [
            ([card for card in cards if card in cells], [card for card in cards if card not in cells])
            for cards in by_type.values()
        ]
        with_gaps = [(filled, empty) for filled, empty in split if filled and empty]
        is_only_gap = len(cells) == len(game.cards) - 1 >= 2 * _FEWEST_FELLOWS
        fewest = 1 if is_only_gap else _FEWEST_FELLOWS - (is_number and len(with_gaps) == 1)
        for filled, (odd, *more) in with_gaps if len(with_gaps) <= _MOST_TYPES_WITH_GAPS else ():
            if not more and len({card.name for card in filled}) >= fewest:
                lacks = [
                    name
                    for name in game.columns
                    if name not in odd.fields and all(name in card.fields for card in filled)
                ]
                # If other types have gaps too, a blank means none. A card with several gaps is special.
                is_guess = len(with_gaps) > 1 or (len(lacks) > 1 and len(filled) > 2)
                is_guess = is_guess or not (odd.text or odd.type or odd.fields)  # such as a title card
                yield _finding(game, column, odd, filled, is_guess)


def _is_a_choice(values: list[object]) -> bool:
    """Whether the cells are a few short words that come again and again, such as factions."""
    return (
        all(isinstance(value, str) and len(value) <= 24 for value in values)
        and 1 < len(set(values)) <= len(values) / 2
    )


def _finding(game: Game, column: str, odd: Card, fellows: list[Card], is_guess: bool) -> Finding:
    kind = game.type_of(odd)
    others = counted(len(fellows), f"other {kind} card" if kind else "other card")
    return warning(
        CODE,
        Place(odd.where(), odd.label),
        f"'{odd.label}' has no {game.deck.label_of(column)}, unlike the {others}",
        "Fill it in; write 0 or a dash if it is meant to have none.",
        Related("one of the others", fellows[0].field_origin(column).position()),
        is_guess=is_guess,
        stands_alone=bool(kind) and len(fellows) >= _FELLOWS_OF_A_PLAIN_GAP,
    )
