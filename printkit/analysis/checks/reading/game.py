"""The cards and the rulebook together, read once for all the checks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, partial

from printkit.analysis.checks.reading.english import FUNCTION_WORDS, GAME_WORDS, fold, stems, word_set
from printkit.analysis.checks.reading.lexicon import is_usual
from printkit.analysis.checks.reading.names import CardNames, Mention
from printkit.analysis.checks.reading.prose import Prose
from printkit.base.richtext import RichText
from printkit.deck.model import Card, Deck
from printkit.layout.rulebook.reading.document import Block, Box, Diagram, Heading, Rulebook, Table, walk
from printkit.layout.rulebook.reading.passage import Passage

_SHORTEST_PROSE_FIELD = 4
_RULES_CARDS = word_set("rule rules reference help")
_FOREIGN = word_set(
    "le les des du une et est vous votre pour dans sur qui que carte cartes el los las una por con para del "
    "tu cada carta cartas und der das ein eine einen du deine karte karten mit nicht ist il di che della een "
    "het de la van je kaart um uma os se na nie się jest kart kartę och ett att kort"
)
_TYPE_PARTS = re.compile(r"\s*[-–—+/,:&()|]\s*")


def type_parts(name: str) -> list[str]:
    """'Thing - Weapon' is a Thing and a Weapon."""
    return [part for part in _TYPE_PARTS.split(name) if part]


def plain_values(card: Card) -> Iterator[tuple[str, str]]:
    """Each (field, string) of the card's own fields, those in lists and tables too."""
    pending = list(card.fields.items())
    for name, value in pending:
        if isinstance(value, str):
            yield name, value
        elif isinstance(value, list | tuple | dict):
            pending += [(name, item) for item in (value.values() if isinstance(value, dict) else value)]


class Game:
    def __init__(self, deck: Deck, rulebook: Rulebook) -> None:
        self.deck, self.rulebook = deck, rulebook
        self.cards = [card for card in deck.cards if card.count]
        """Those that are printed: a card with `count = 0` is not in the game."""
        self.printed = self.cards + [piece for piece in deck.pieces if piece.count]
        self.names = CardNames(deck.cards + deck.pieces)
        on_cards = [prose for card in self.printed for prose in _prose_of(card)]
        self.flavor = [prose for prose in on_cards if prose.key == "flavor"]
        self.card_text = [prose for prose in on_cards if prose.key != "flavor"]
        self.text_of = {prose.card: prose for prose in on_cards if prose.key == "text"}
        self._by_passage = dict(_prose_in(rulebook))
        self.rules = list(self._by_passage.values())
        self.glossary = [
            Prose(term.means, (term.origin / "means").position, "term") for term in deck.terms.values()
        ]
        self.rules_text = self.card_text + self.rules + self.glossary
        """All that bears on play, which flavour does not."""

    @cached_property
    def explanations(self) -> list[Prose]:
        """Where the game is explained: the rulebook, the glossary, and cards of a type such as Rules."""
        on_cards = [p for p in self.card_text if p.card and p.card.type.lower() in _RULES_CARDS]
        return self.rules + self.glossary + on_cards

    @cached_property
    def mentions(self) -> dict[Prose, list[Mention]]:
        return {prose: self.names.mentions_in(prose) for prose in self.rules_text}

    def is_in_a_name(self, prose: Prose, start: int, end: int) -> bool:
        return any(m.start <= start and end <= m.end and not m.is_plain for m in self.mentions[prose])

    @cached_property
    def tables(self) -> list[list[list[Prose | None]]]:
        """The rulebook's tables, by rows, with the first text of each cell."""

        def first_text(cell: Iterable[Block]) -> Prose | None:
            return next((self._by_passage.get(id(p)) for p in walk(cell) if isinstance(p, Passage)), None)

        tables = [part for part in self.rulebook.walk() if isinstance(part, Table)]
        return [[[first_text(cell) for cell in row] for row in table.rows] for table in tables]

    @cached_property
    def by_type(self) -> dict[tuple[str, ...], list[Card]]:
        """The printed cards under each name that their type goes by, folded: whole, and part by part."""
        found: dict[tuple[str, ...], list[Card]] = defaultdict(list)
        keys: dict[str, set[tuple[str, ...]]] = {}
        for card in self.printed:
            if card.type not in keys:
                parts = [fold(part) for part in type_parts(card.type)]
                leading = [sum(parts[:length], ()) for length in range(1, len(parts) + 1)]
                turned = [part + parts[0] for part in parts[1:]]  # a Thing-Living is a 'living thing'
                keys[card.type] = {*parts, *leading, *turned} - {()}
            for key in keys[card.type]:
                found[key].append(card)
        return dict(found)

    @cached_property
    def own_words(self) -> frozenset[str]:
        """The stems of all that the deck names or declares, apart from its cards."""
        deck = self.deck
        phrases = {deck.name, deck.subtitle, deck.designer, deck.credits, *deck.components}
        phrases.update(deck.types, deck.terms, deck.values, deck.icons, deck.fields)
        phrases.update(spec.label for spec in deck.fields.values())
        phrases.update(value for value in deck.values.values() if isinstance(value, str))
        for card in deck.cards + deck.pieces:
            phrases.update(card.fields, (card.pile,))
            phrases.update(value for _, value in plain_values(card) if not _is_prose(value))
        return frozenset(part for phrase in phrases for part in stems(phrase))

    @cached_property
    def name_words(self) -> frozenset[str]:
        return frozenset(part for card in self.deck.cards + self.deck.pieces for part in stems(card.name))

    @cached_property
    def uses(self) -> Counter[str]:
        """In how many different texts each stem stands."""
        distinct = {prose.text: prose for prose in self.rules_text + self.flavor}
        return Counter(part for prose in distinct.values() for part in {word.stem for word in prose.words})

    @cached_property
    def is_english(self) -> bool:
        if self.deck.language:
            return self.deck.language.lower().startswith("en")
        return reads_as_english(self.rules_text + self.flavor, self.own_words | self.name_words)


def reads_as_english(texts: Iterable[Prose], own: frozenset[str]) -> bool:
    """Judged by the words that are not the deck's `own` names, which may be in any tongue."""
    words = Counter(w.lower for p in texts for w in p.words if w.text.isalpha() and w.stem not in own)
    english = sum(
        n for word, n in words.items() if word in GAME_WORDS or (len(word) > 1 and word in FUNCTION_WORDS)
    )
    foreign = sum(n for word, n in words.items() if word in _FOREIGN)
    known = sum(n for word, n in words.items() if is_usual(word))
    return known >= words.total() / 2 and (english > 2 * foreign or not foreign)


def _is_prose(value: str) -> bool:
    return len(value.split(maxsplit=_SHORTEST_PROSE_FIELD)) >= _SHORTEST_PROSE_FIELD


def _prose_of(card: Card) -> Iterator[Prose]:
    for key, text in (("text", card.text), ("flavor", card.flavor)):
        if text:
            yield Prose(text, partial(card.where, key), key, card=card)
    for key, value in card.fields.items():
        for index, item in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(item, RichText) and _is_prose(item):
                origin = card.field_origin(key) if index is None else card.field_origin(key) / index
                yield Prose(item, origin.position, "field", card=card)


def _prose_in(rulebook: Rulebook) -> Iterator[tuple[int, Prose]]:
    headings: dict[int, str] = {}
    examples: set[int] = set()
    for part in rulebook.walk():
        if isinstance(part, Heading):
            headings = {level: text for level, text in headings.items() if level < part.level}
            headings[part.level] = part.passage.text
        elif isinstance(part, Diagram) or (isinstance(part, Box) and "example" in part.label.lower()):
            examples.update(map(id, walk(part.parts())))
        elif isinstance(part, Passage):
            above = tuple(headings.values())
            is_example = id(part) in examples or any("example" in text.lower() for text in above)
            yield id(part), Prose(part.text, part.where, part.kind, headings=above, is_example=is_example)
