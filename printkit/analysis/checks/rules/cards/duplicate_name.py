"""One name with two different texts."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from printkit.analysis.checks.difference import first_difference
from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Place, Related
from printkit.deck.model import Card

CODE = "duplicate-name"
_FEW_CARDS = 30
_MOST_WORDS = 100


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    by_name: dict[str, dict[str, list[Card]]] = defaultdict(lambda: defaultdict(list))
    for card in game.cards:
        if name := " ".join(card.name.casefold().split()):
            by_name[name][" ".join(card.text.split())].append(card)
    shared = [texts for texts in by_name.values() if len(texts) > 1]
    for texts in shared:
        by_copies = sorted(texts.values(), key=lambda cards: -sum(card.count for card in cards))
        usual, odd = by_copies[0][0], by_copies[1][0]
        ours, theirs = first_difference(odd.text, usual.text)
        place = usual.where("text", theirs or None)
        # Some games have a family of cards under one name, told apart by a rank or a colour.
        is_a_family = len(texts) > 2 or len(shared) > 2 or odd.where().file != usual.where().file
        is_a_family = is_a_family or (not game.is_tidy and _are_two_designs(game, odd, usual))
        yield warning(
            CODE,
            Place(odd.where("text", ours or None), odd.label),
            f"the cards named '{odd.label}' have {len(texts):,} different texts",
            "Make the texts agree, or give each card a name of its own.",
            Related("the other text", place),
            is_guess=is_a_family,
        )


def _are_two_designs(game: Game, one: Card, other: Card) -> bool:
    """In a long list, a name is easily meant twice; a slip leaves the texts nearly alike."""
    likeness = SequenceMatcher(None, one.text.split()[:_MOST_WORDS], other.text.split()[:_MOST_WORDS]).ratio()
    return (len(game.cards) > _FEW_CARDS and likeness < 0.5) or _differ_in_kind(game, one, other)


def _differ_in_kind(game: Game, one: Card, other: Card) -> bool:
    """Whether a type, a team or a stat tells them apart. A number that each card has for itself does not."""
    return one.type != other.type or any(
        cells.get(one) != cells.get(other) and len(set(map(str, cells.values()))) < len(cells)
        for cells in game.columns_by_card.values()
    )
