"""The physical form of a rulebook: the size of its pages, and how it is folded."""

from collections import Counter
from typing import NamedTuple

from printkit.base.units import CARD_SIZES, MM, Size
from printkit.deck.model import Deck
from printkit.deck.settings import RulesFold

SMALLEST_PAGE = Size(40 * MM, 55 * MM)
_LEAFLET_PANELS = 3


class BookFormat(NamedTuple):
    page: Size
    fold: RulesFold
    is_cut_out: bool
    """Whether its leaves are cut from the paper, instead of being whole sheets."""

    @classmethod
    def of(
        cls, deck: Deck, paper: Size, size: Size | str | None = None, fold: RulesFold | None = None
    ) -> "BookFormat":
        """`size` and `fold` overrule the deck's [print] table. The size "cards" is that of most cards."""
        size, fold = size or deck.print.rules_size, fold or deck.print.rules_fold
        if size is None:
            return cls(
                Size(max(paper) / (2 if fold == "booklet" else _LEAFLET_PANELS), min(paper)), fold, False
            )
        if isinstance(size, str):
            sizes = Counter(Size(*sorted(card.size)) for card in deck.cards if card.count)
            size = sizes.most_common(1)[0][0] if sizes else CARD_SIZES["poker"]
        return cls(size, fold, True)
