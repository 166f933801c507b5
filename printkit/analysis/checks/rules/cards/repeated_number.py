"""Two cards with one collector's number."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from printkit.analysis.checks.warn import cited, warning
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Place, Related
from printkit.deck.model import Card

CODE = "duplicate-number"
_NUMBER_COLUMN = re.compile(
    r"(?i)(?:\w+[ _.-]?)?(?:no|nr|num|number|id|ref|code|index|serial|#)\.?|#|reference|collector"
)
_LIKE_A_SERIAL = re.compile(r"0\d+|[A-Za-z]{1,5}[ _-]?\d{2,}[a-z]?|\d+ ?/ ?\d{2,}|#\d+")
_FEWEST_CARDS = 5


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    columns = game.columns
    for column in columns:
        cells = {
            card: card.fields[column] for card in game.cards if card.fields.get(column) not in (None, "")
        }
        if re.search(r"(?i)version|file|\bart|image|date|colou?r|(?:^|[ _])(?:min|max)", column):
            continue
        is_serial = sum(bool(_LIKE_A_SERIAL.fullmatch(str(value))) for value in cells.values()) >= 0.8 * len(
            cells
        )
        is_serial = is_serial or (len(cells) == len(game.cards) and _counts_up(list(cells.values())))
        if len(cells) < _FEWEST_CARDS or not (is_serial or _NUMBER_COLUMN.fullmatch(column)):
            continue
        # Numbers may start again in each set or type: take the grouping that leaves the fewest repeats.
        groupings = [
            None,
            "type",
            *(name for name in columns if re.search(r"(?i)set|expansion|deck|suit", name) and name != column),
        ]
        every = [_repeats(cells, by) for by in groupings]
        few = [
            repeats for repeats in every if sum(map(len, repeats)) - len(repeats) <= max(1, len(cells) // 15)
        ]
        fewest = min(few, key=len, default=[]) if len(every[0]) > 2 else every[0] if every[0] in few else []
        for first, *others in fewest:
            place, label = first.field_origin(column).position(), game.deck.label_of(column)
            for card in others:
                yield warning(
                    CODE,
                    Place(card.field_origin(column).position(), card.label),
                    f"'{card.label}' has the {label} {cells[card]}, and so has '{first.label}'{cited(place)}",
                    "Give each card a number of its own.",
                    Related("the other card", place),
                    stands_alone=cells[card] != 0,  # 0 may mean that it has no number yet
                )


def _counts_up(values: list[object]) -> bool:
    """Whether nearly every cell ends in the number after that of the cell above it."""
    ends = [int(match[0]) for value in values if (match := re.search(r"\d{1,6}$", str(value)))]
    return sum(second == first + 1 for first, second in pairwise(ends)) >= max(4, 0.8 * len(values) - 2)


def _repeats(cells: dict[Card, object], by: str | None) -> list[list[Card]]:
    holders: dict[object, dict[str, Card]] = defaultdict(dict)
    for card, value in cells.items():
        if any(map(str.isdigit, str(value))):
            group = card.type if by == "type" else str(card.fields.get(by or ""))
            holders[str(value).casefold(), group].setdefault(card.name or card.id, card)
    return [list(cards.values()) for cards in holders.values() if len(cards) > 1]
