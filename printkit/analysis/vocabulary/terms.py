"""A game's terms, and the places that mention them."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.base.positions import Origin, Position
from printkit.deck.model import Card

Kind = Literal[
    "card",
    "type",
    "keyword",
    "resource",
    "zone",
    "phase",
    "component",
    "field",
    "value",
    "symbol",
    "number",
    "term",
]
Key = tuple[str, ...]
"""A name without its capitals, plurals, punctuation and leading article."""


@dataclass(frozen=True, eq=False)
class Definition:
    name: Excerpt | Origin
    """The term where the rulebook defines it, or its entry in the deck file's glossary."""
    meaning: Excerpt
    style: Literal["entry", "heading", "sentence"] = "entry"
    """An entry opens an item, a row or a paragraph, as in a glossary."""

    def position(self) -> Position:
        return self.name.position()

    def covers(self, excerpt: Excerpt) -> bool:
        return excerpt.overlaps(self.meaning) or (
            isinstance(self.name, Excerpt) and excerpt.overlaps(self.name)
        )


@dataclass(eq=False)
class GameTerm:
    kind: Kind
    name: str
    definition: Definition | None = None
    cards: list[Card] = field(default_factory=list)
    """The cards that have this name, type, field, value or keyword."""
    column: str = ""
    """The field that it is, or is a value of."""
    mentions: list["Mention"] = field(default_factory=list, repr=False)
    """Every use: on the cards in their order, and then in the rules."""

    @property
    def forms(self) -> list[str]:
        """The ways in which it is written, the commonest first."""
        return [form for form, _ in Counter(map(str, self.mentions)).most_common()]

    def position(self) -> Position:
        """Where it is defined, or else first used."""
        if self.kind == "card":
            return self.cards[0].where()
        if self.definition:
            return self.definition.position()
        if self.kind == "field" and self.cards:
            return self.cards[0].field_origin(self.column).position()
        return self.mentions[0].position() if self.mentions else Position()


@dataclass(slots=True, unsafe_hash=True)
class Mention(Excerpt):
    """A use of a term. `str()` gives the form that is printed; `typed` and `position()`, its source."""

    terms: tuple[GameTerm, ...]
    """What the words can mean, the likeliest first. A card and a keyword may share a name."""
    is_ordinary: bool = False
    """True where the words may have their everyday sense, as 'nothing' has beside a card called Nothing."""
    is_short: bool = False
    """True for a card that is called by the last word of its name: 'the Runner'."""

    def as_a(self, *kinds: Kind) -> GameTerm | None:
        return next((term for term in self.terms if term.kind in kinds), None)

    @property
    def cards(self) -> list[Card]:
        """The cards that it names."""
        return [card for term in self.terms if term.kind == "card" for card in term.cards]

    @property
    def names_a_card(self) -> bool:
        """Whether it is a card's name, and cannot be the everyday word."""
        return not self.is_ordinary and bool(self.cards)
