"""The cards and the rulebook together, as texts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from printkit.analysis.vocabulary.language.card_games import (
    GAME_WORDS,
)
from printkit.analysis.vocabulary.language.english import FUNCTION_WORDS, PHRASE_ENDS, stem, stems, word_set
from printkit.analysis.vocabulary.language.lexicon import is_usual
from printkit.analysis.vocabulary.reading.columns import (
    flavor_columns,
    is_working_column,
    kind_column,
    role_of_cell,
)
from printkit.analysis.vocabulary.reading.source_map import SourceMap
from printkit.analysis.vocabulary.reading.text import GameText, WrittenWord
from printkit.base.positions import Origin
from printkit.base.richtext import RichText
from printkit.deck.model import Card, Deck, Term
from printkit.deck.notation.reader import glossary
from printkit.layout.rulebook.reading.document import (
    Block,
    Callout,
    Diagram,
    Heading,
    ItemList,
    Rulebook,
    Table,
    walk,
)
from printkit.layout.rulebook.reading.passage import Passage

_HARDLY_ANY_NEW_WORDS = 5
_FEW_NEW_WORDS = 7
_MANY_NEW_WORDS = 25
_SHARE_OF_NEW_WORDS = 0.18
_FEWEST_WORDS_OF_FULL_RULES = 120
_MOST_WORDS_OF_SHORT_RULES = 1500
_MOST_WORDS_OF_LONG_RULES = 3500
_MOST_CARDS_OF_A_SMALL_GAME = 45
_MOST_WORDS_OF_A_SMALL_DECK = 3000
_RULES_CARDS = word_set("rule rules reference help")
_FOREIGN = word_set(
    "le les des du une et est vous votre pour dans sur qui que carte cartes el los las una por con para del "
    "tu cada carta cartas und der das ein eine einen du deine karte karten mit nicht ist il di che della "
    "een het de la van je kaart um uma os se na nie się jest kart kartę och ett att kort"
)
_EXAMPLE = re.compile(
    r"(?i)\bexample|\bsample\b|\bworked\b|walk-?through|demonstration|illustration$|in practice|for instance"
)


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
        columns = dict.fromkeys(name for card in self.printed for name in card.fields)
        self.columns = [
            name for name in columns if not (name in deck.working_fields or is_working_column(name))
        ]
        """The fields that are part of the game, and not the designer's notes."""
        self.texts_of = {card: list(self._texts_of(card)) for card in self.printed}
        on_cards = [text for texts in self.texts_of.values() for text in texts]
        self._by_passage = _texts_in(rulebook)
        self.rules = list(self._by_passage.values())
        values = (text for text in on_cards if text.role == "value")
        has_types = any(card.type for card in self.printed)
        self.kind_column = None if has_types else kind_column(values, len(self.printed), self.rules)
        """The field that stands in for types, where the cards have none."""
        roles = dict.fromkeys(flavor_columns(on_cards, self.rules), "flavor")
        roles |= {self.kind_column: "type"} if self.kind_column else {}
        for text in on_cards:
            if text.role in ("field", "value"):
                text.role = roles.get(text.column, text.role)
        self.flavor = [text for text in on_cards if text.role == "flavor"]
        self.card_text = [text for text in on_cards if text.role in ("text", "field")]
        self.names = [text for text in on_cards if text.role == "name"]
        self.cells = [text for text in on_cards if text.role in ("type", "value")]
        self.glossary = [_text(term.means, term.origin / "means", "term") for term in deck.terms.values()]
        self.declared = {
            entry.name.strip(): _text(entry.means, _origin_of_meaning(deck, entry), "term")
            for entry in glossary(deck)
            if entry.name not in deck.terms
        }
        """What the deck's keywords and symbols mean, by name."""
        self.rules_text = self.card_text + self.rules + self.glossary + list(self.declared.values())
        """All the sentences that bear on play, which flavour does not."""
        rules_cards = [
            text for text in self.card_text if text.card and text.card.type.lower() in _RULES_CARDS
        ]
        self.explanations = self.rules + self.glossary + list(self.declared.values()) + rules_cards
        """Where the game is explained: the rulebook, the glossary, and cards of a type such as Rules."""

    def _texts_of(self, card: Card) -> Iterator[GameText]:
        own = (("name", card.name), ("type", card.type), ("text", card.text), ("flavor", card.flavor))
        yield from (_text(value, card.origin_of(key), key, card, key) for key, value in own if value)
        for name, value in card.fields.items():
            for index, item in enumerate(value) if isinstance(value, list) else [(None, value)]:
                if isinstance(item, str) and item and name in self.columns:
                    origin = card.field_origin(name) if index is None else card.field_origin(name) / index
                    yield _text(item, origin, role_of_cell(name, item), card, name)

    def type_of(self, card: Card) -> str:
        """Its type, or else its cell in the column that stands in for types."""
        return str(card.fields.get(self.kind_column, "")) if self.kind_column else card.type

    @cached_property
    def tables(self) -> list[list[list[GameText | None]]]:
        """The rulebook's tables, by rows, with the first text of each cell."""
        return [
            [
                [
                    next((self._by_passage.get(id(p)) for p in walk(cell) if isinstance(p, Passage)), None)
                    for cell in row
                ]
                for row in table.rows
            ]
            for table in self.rulebook.walk()
            if isinstance(table, Table)
        ]

    @cached_property
    def lists(self) -> list[list[GameText]]:
        """The rulebook's lists, with the first text of each item."""
        return [
            [text for item in part.items for text in self._texts_under(item)[:1]]
            for part in self.rulebook.walk()
            if isinstance(part, ItemList)
        ]

    def _texts_under(self, blocks: Iterable[Block]) -> list[GameText]:
        return [self._by_passage[id(p)] for p in walk(blocks) if id(p) in self._by_passage]

    @cached_property
    def own_words(self) -> frozenset[str]:
        """The stems of all that the deck declares or keeps in its columns."""
        deck = self.deck
        phrases = {deck.name, deck.subtitle, deck.designer, deck.credits, *deck.components, *self.columns}
        phrases.update(deck.types, deck.terms, deck.values, deck.icons, deck.fields)
        phrases.update(word for s in deck.symbols.values() for word in (s.id, s.name, s.plural))
        phrases.update(word for k in deck.keywords.values() for word in (k.name, *k.forms))
        phrases.update(spec.label for spec in deck.fields.values())
        phrases.update(value for value in deck.values.values() if isinstance(value, str))
        phrases.update((card.pile for card in deck.cards), (text.plain for text in self.cells))
        return frozenset(part for phrase in phrases for part in stems(phrase))

    @cached_property
    def name_words(self) -> Counter[str]:
        """In how many different names of cards each stem stands."""
        names = {card.name for card in self.deck.cards + self.deck.pieces}
        return Counter(part for name in names for part in set(stems(name)))

    @cached_property
    def uses(self) -> Counter[str]:
        """In how many different texts each stem stands, flavour included."""
        distinct = {text.plain: text for text in self.rules_text + self.flavor}
        return Counter(part for text in distinct.values() for part in {word.stem for word in text.words})

    @cached_property
    def distinct_card_text(self) -> list[GameText]:
        """One of each wording, where several cards have the same."""
        return list({text.plain: text for text in self.card_text}.values())

    @cached_property
    def uses_on_cards(self) -> Counter[str]:
        """In how many different rules texts of cards each stem stands."""
        return Counter(
            part for text in self.distinct_card_text for part in {word.stem for word in text.words}
        )

    @cached_property
    def explained(self) -> Counter[str]:
        """How often the rules use each word, by its root."""
        return Counter(word.root for text in self.explanations for word in text.words)

    @cached_property
    def _words_on_cards(self) -> list[WrittenWord]:
        """One of each root."""
        distinct = {word.lower: word for text in self.card_text for word in text.words}
        return list(
            {w.root: w for w in distinct.values() if w.text.isalpha() and w.lower not in PHRASE_ENDS}.values()
        )

    @cached_property
    def _new_words(self) -> int:
        """How many of those neither the rules nor every game has."""
        known = self.own_words | self.name_words.keys()
        return sum(
            not (word.root in self.explained or word.is_everyday or word.stem in known)
            for word in self._words_on_cards
        )

    @cached_property
    def explains_its_cards(self) -> bool:
        """Whether nearly every word on the cards is in the rules too. Only then does a new word stand out."""
        share = _SHARE_OF_NEW_WORDS * len(self._words_on_cards)
        return self._new_words <= max(_FEW_NEW_WORDS, min(share, _MANY_NEW_WORDS))

    @property
    def _keeps_to_its_rules(self) -> bool:
        return self.is_tidy and self._new_words <= _HARDLY_ANY_NEW_WORDS

    @cached_property
    def is_strict(self) -> bool:
        """Whether its rules are short and its cards keep to their words, so that any oddity is telling."""
        return self._keeps_to_its_rules and not self.has_long_rules

    @cached_property
    def is_tidy(self) -> bool:
        """Whether the cards have rules text, and a rulebook that explains it."""
        return bool(self.explanations and self.card_text) and self.explains_its_cards

    @cached_property
    def has_full_rules(self) -> bool:
        """Whether the rules are more than a note, so that it is telling when they lack a word."""
        return self.explained.total() >= _FEWEST_WORDS_OF_FULL_RULES

    @cached_property
    def has_long_rules(self) -> bool:
        """In so much prose, some sentence is bound to look like a mistake, so one likeness is not enough."""
        return self.explained.total() > _MOST_WORDS_OF_SHORT_RULES

    @cached_property
    def is_large(self) -> bool:
        """Whether the cards have so many words that some will look like a mistake by chance."""
        return sum(len(text.words) for text in self.card_text) > _MOST_WORDS_OF_A_SMALL_DECK

    @cached_property
    def is_understood(self) -> bool:
        """Whether it is small, or keeps to its rules' words. In other games most readings were wrong."""
        if self._keeps_to_its_rules:
            return self.explained.total() <= _MOST_WORDS_OF_LONG_RULES
        return len(self.cards) <= _MOST_CARDS_OF_A_SMALL_GAME and not (self.has_long_rules or self.is_large)

    @cached_property
    def columns_by_card(self) -> dict[str, dict[Card, object]]:
        """Each column's filled cells."""
        found: dict[str, dict[Card, object]] = defaultdict(dict)
        for card in self.cards:
            for name, value in card.fields.items():
                if value is not None and value != "" and name in self.columns:
                    found[name][card] = value
        return dict(found)

    @cached_property
    def is_english(self) -> bool:
        if self.deck.language:
            return self.deck.language.lower().startswith("en")
        return self.reads_as_english(self.rules_text + self.flavor)

    def reads_as_english(self, texts: Iterable[GameText]) -> bool:
        """Judged by the words that are not the deck's own names, which may be in any language."""
        own, names = self.own_words, self.name_words
        every = Counter([word.lower for text in texts for word in text.words])
        words = Counter(
            {w: n for w, n in every.items() if w.isalpha() and stem(w) not in own and stem(w) not in names}
        )
        english = sum(n for w, n in words.items() if w in GAME_WORDS or (len(w) > 1 and w in FUNCTION_WORDS))
        foreign = sum(n for word, n in words.items() if word in _FOREIGN)
        known = sum(n for word, n in words.items() if is_usual(word))
        return known >= words.total() / 2 and (english > 2 * foreign or not foreign)


def _origin_of_meaning(deck: Deck, entry: Term) -> Origin:
    keyword = next((keyword for keyword in deck.keywords.values() if keyword.origin is entry.origin), None)
    return entry.origin / ("reminder" if keyword and not keyword.means else "means")


def _text(value: str, origin: Origin, role: str, card: Card | None = None, column: str = "") -> GameText:
    rich = value if isinstance(value, RichText) else RichText.plain(value)
    return GameText(rich, SourceMap(rich, rich.source, origin.position), role, card, column)


def _texts_in(rulebook: Rulebook) -> dict[int, GameText]:
    """By the identity of each passage."""
    texts: dict[int, GameText] = {}
    headings: dict[int, str] = {}
    examples: set[int] = set()
    blocks: dict[int, tuple[list[GameText], str]] = {}
    lead_in = ""
    for part in rulebook.walk():
        if isinstance(part, Heading):
            headings = {level: words for level, words in headings.items() if level < part.level}
            headings[part.level] = part.passage.text
        elif isinstance(part, Diagram) or (isinstance(part, Callout) and _EXAMPLE.search(part.label)):
            examples.update(map(id, walk(part.parts())))
        elif isinstance(part, ItemList | Table):
            blocks.update(dict.fromkeys(map(id, walk(part.parts())), ([], lead_in)))
        elif isinstance(part, Passage):
            above = tuple(headings.values())
            source = SourceMap(
                part.text, part.extent.text[part.extent.column :], part.where, in_rulebook=True
            )
            text = texts[id(part)] = GameText(part.text, source, part.kind, headings=above)
            text.is_example = id(part) in examples or any(map(_EXAMPLE.search, (*above, part.text[:16])))
            text.block, text.lead_in = blocks.get(id(part), ([], ""))
            text.block.append(text)
            lead_in = "" if part.kind == "heading" else text.sentences[-1].plain.strip().lower()
    return texts
