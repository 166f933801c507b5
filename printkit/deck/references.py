"""Finds the card that a name or an id stands for."""

import unicodedata

from printkit.base.findings import Finding, Findings, Related, Where, position_of
from printkit.base.names import counted, did_you_mean, listed
from printkit.base.positions import Position
from printkit.deck.model import Card, Deck

MOST_SUGGESTIONS = 200
_IN_A_TEXT = "Use a card's name or id, or write \\[ to print the bracket."


def folded(name: str) -> str:
    """A name without the differences that a reader would not see as another name."""
    return " ".join(unicodedata.normalize("NFC", name).replace("’", "'").casefold().split())


class References:
    def __init__(self, deck: Deck, findings: Findings, hint: str = _IN_A_TEXT) -> None:
        self._hint = hint
        self.deck, self.findings = deck, findings
        self._index: dict[str, list[Card]] | None = None
        self._reported: set[tuple[str, Position]] = set()

    def matches(self, target: str) -> list[Card]:
        """The cards with this id or name; failing that, the pieces."""
        if self._index is None:
            deck, self._index = self.deck.whole or self.deck, {}
            # In a translation a card's first name and its id beat the translated name of another.
            for by_original in (False, True) if self.deck.original else (False,):
                self._index |= _index(deck.pieces, by_original) | _index(deck.cards, by_original)
        return self._index.get(folded(target), [])

    def find(self, target: str, where: Where, card: Card | None = None) -> Card | None:
        """The one card that `target` names; else None, and an error at `where`."""
        named = self.matches(target)
        if len(named) == 1:
            return named[0]
        position = position_of(where)
        # A type's text is one mistake, however many cards inherit it.
        if (target, position) not in self._reported:
            self._reported.add((target, position))
            report = self._ambiguous if named else self._broken
            self.findings.add(report(target.strip(), position, card.label if card else None))
        return None

    def _broken(self, target: str, position: Position, label: str | None) -> Finding:
        hint = None
        if len(self._reported) <= MOST_SUGGESTIONS:
            hint = did_you_mean(target, (card.label for card in (*self.deck.cards, *self.deck.pieces)))
        hint = hint or self._hint
        return Finding("broken-reference", "error", f"there is no card '{target}'", position, label, hint)

    def _ambiguous(self, target: str, position: Position, label: str | None) -> Finding:
        named = self.matches(target)
        ids = [f"[[{card.id}]]" for card in named[:20] if len(self.matches(card.id)) == 1]
        hint = f"Name one by its id: {listed(ids, 20, 'or')}." if ids else "Give each an id of its own."
        related = tuple(Related(f"this one has the id '{card.id}'", card.where()) for card in named[:3])
        message = f"'{target}' fits {counted(len(named), 'card')}"
        return Finding("ambiguous-reference", "error", message, position, label, hint, related)


def _index(cards: list[Card], by_original: bool) -> dict[str, list[Card]]:
    index: dict[str, list[Card]] = {}
    for card in cards:
        name = card.original.name if by_original and card.original else card.name
        for key in {folded(card.id), folded(name), *map(folded, card.replaces)} - {""}:
            index.setdefault(key, []).append(card)
    return index
