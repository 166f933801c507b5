"""Learns a game's vocabulary, and answers questions about it."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cached_property

from printkit.analysis.vocabulary.language.card_games import PHASE_NOUNS
from printkit.analysis.vocabulary.language.english import fold
from printkit.analysis.vocabulary.language.near_misses import NearMisses
from printkit.analysis.vocabulary.learning import from_usage
from printkit.analysis.vocabulary.learning.declared import declared_terms
from printkit.analysis.vocabulary.learning.definitions import definitions
from printkit.analysis.vocabulary.learning.from_columns import column_terms
from printkit.analysis.vocabulary.learning.linking import Linker
from printkit.analysis.vocabulary.learning.named_numbers import NamedNumber, named_numbers
from printkit.analysis.vocabulary.learning.parts_list import parts_list
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.phrases import labels, symbols
from printkit.analysis.vocabulary.reading.quantities import quantities
from printkit.analysis.vocabulary.reading.text import Excerpt, GameText
from printkit.analysis.vocabulary.terms import Definition, GameTerm, Key, Kind, Mention
from printkit.base.findings import Findings
from printkit.deck.model import Deck
from printkit.layout.rulebook.reading.parse import parse_rules

_GLOSSARY_HEADING = re.compile(r"(?i)glossary|\bterm|definitions")


def learn_vocabulary(deck: Deck, findings: Findings | None = None) -> "Vocabulary":
    """What is wrong with the rulebook's own syntax goes to `findings`."""
    return Vocabulary(Game(deck, parse_rules(deck, Findings() if findings is None else findings)))


class Vocabulary:
    """`terms`, `named` and `mentions` are for any tool. The rest serves the checks."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.labels = {text: labels(text) for text in game.card_text}
        self.quantities = {text: quantities(text) for text in game.rules_text}
        self.symbols = {text: symbols(text) for text in game.rules_text + game.cells}
        self.definitions = definitions(game)
        self._declared = list(declared_terms(game))
        for _, (name, *_), origin, meaning in self._declared:
            if meaning:
                self.definitions[fold(name)] = name, Definition(origin, meaning.whole)
        entries = {key for key, (_, definition) in self.definitions.items() if definition.style == "entry"}
        self.keyword_labels = from_usage.keyword_names(game, self.labels, entries)
        self._by_key: dict[Key, list[GameTerm]] = defaultdict(list)
        for key, term in column_terms(game):
            if key:
                term.definition = self._definition(key) if term.kind != "card" else None
                self._by_key[key].append(term)
        self._learn_declared()
        self._learn_keywords()
        if game.is_english:
            self._learn_phases()
            self._learn_by_usage()
        for key, (name, definition) in self.definitions.items():
            if (
                key
                and key not in self._by_key
                and (definition.style != "heading" or _is_in_glossary(definition))
            ):
                self._add("term", name)
        linker = Linker(self._by_key)
        texts = [*(text for texts in game.texts_of.values() for text in texts), *game.rules, *game.glossary]
        texts += game.declared.values()
        self.mentions: dict[GameText, list[Mention]] = {text: linker.mentions_in(text) for text in texts}
        """For each text, from left to right. Names, cells and flavour are texts too."""
        for mentions in self.mentions.values():
            for mention in mentions:
                for term in mention.terms:
                    term.mentions.append(mention)

    def _definition(self, key: Key) -> Definition | None:
        return self.definitions[key][1] if key in self.definitions else None

    def _add(self, kind: Kind, name: str) -> GameTerm:
        key = fold(name)
        if not (term := next((term for term in self._by_key[key] if term.kind == kind), None)):
            name = self.definitions[key][0] if key in self.definitions else name
            self._by_key[key].append(term := GameTerm(kind, name, self._definition(key)))
        return term

    def _learn_declared(self) -> None:
        for kind, names, _, _ in self._declared:
            term = self._add(kind, names[0])
            for key in {fold(name) for name in names[1:]} - {fold(names[0]), ()}:
                self._by_key[key].append(term)

    def _learn_keywords(self) -> None:
        for key, found in self.keyword_labels.items():
            is_marked = any(label.style != "alone" for label in found)
            is_explained = all(word.root in self.game.explained for word in found[0].words)
            if (is_marked or is_explained or len(found) > 1) and not self.named(
                str(found[0]), "type", "card"
            ):
                term = self._add("keyword", str(found[0]))
                term.cards += dict.fromkeys(label.card for label in found if label.card)
            elif key in self.definitions and not self.named(str(found[0]), "type"):
                self._add("keyword", str(found[0]))
        for key, (name, definition) in self.definitions.items():
            headings = definition.meaning.text.headings[: -1 if definition.style == "heading" else None]
            if key and headings and from_usage.KEYWORD_HEADING.search(headings[-1]):
                is_stress = definition.style == "sentence" and not name.istitle()
                if not is_stress and not self.named(name, "type", "field", "card"):
                    self._add("keyword", name)

    def _learn_phases(self) -> None:
        for text in self.game.explanations:
            for mention in from_usage.phase_mentions(text):
                if mention.words[-1].lower == "phase" or mention.words[0].is_capitalised:
                    self._add("phase", str(mention))
        # Under 'A turn has three phases:' the items may be called just 'Dawn' and 'Dusk'.
        for key, (name, definition) in self.definitions.items():
            text = definition.meaning.text
            above = " ".join((text.lead_in, *text.headings[-2:])).lower()
            heading = "".join(text.headings[-1:]).lower() * (definition.style == "heading")
            noun = next(
                (noun for noun in ("phase", "step") if f"{noun}s" in above or heading.startswith(noun)), None
            )
            is_listed = definition.style == "heading" or (definition.style == "entry" and len(text.block) > 1)
            if key and noun and is_listed and key[-1] not in PHASE_NOUNS and noun not in name.lower():
                term = self._add("phase", f"{name} {noun}")
                term.definition = term.definition or definition

    def _learn_by_usage(self) -> None:
        for name in from_usage.component_names(self.game, self.quantities):
            if not self.named(name, "card"):
                self._add("component", name)
        for name in from_usage.zone_names(self.game, set(self.definitions)):
            if not self.named(name, "card", "type", "field", "keyword", "phase"):
                self._add("zone", name)
        for name in from_usage.resource_names(self.game, self.quantities):
            if not self.named(name, "card", "type", "keyword", "zone"):
                self._add("resource", name)

    @cached_property
    def numbers(self) -> list[NamedNumber]:
        """Each place where the rules or a card give a number that has a name, such as the hand limit."""
        return list(named_numbers(self.game, self.quantities)) if self.game.is_english else []

    @cached_property
    def terms(self) -> list[GameTerm]:
        """Every term, once."""
        found = dict.fromkeys(term for senses in self._by_key.values() for term in senses)
        unworded: dict[tuple[Kind, str], GameTerm] = {}
        places: list[tuple[Kind, str, Excerpt]] = [("number", n.name, n.phrase) for n in self.numbers]
        places += [("symbol", str(symbol), symbol) for listed in self.symbols.values() for symbol in listed]
        for kind, name, place in places:
            term = unworded.setdefault((kind, name), GameTerm(kind, name))
            term.mentions.append(Mention(place.text, place.start, place.end, (term,)))
        return [*found, *unworded.values()]

    @cached_property
    def _by_kind(self) -> dict[Kind, list[GameTerm]]:
        found: dict[Kind, list[GameTerm]] = defaultdict(list)
        for term in self.terms:
            found[term.kind].append(term)
        return found

    def of_kind(self, *kinds: Kind) -> list[GameTerm]:
        return [term for kind in kinds for term in self._by_kind[kind]]

    def named(self, phrase: str, *kinds: Kind) -> list[GameTerm]:
        """The terms that go by this phrase, in any case or number; with `kinds`, only those."""
        return [term for term in self._by_key.get(fold(phrase), ()) if not kinds or term.kind in kinds]

    def mentions_in(self, excerpt: Excerpt) -> list[Mention]:
        mentions = self.mentions[excerpt.text]
        first = bisect_right(mentions, excerpt.start, key=lambda mention: mention.end)
        return mentions[first : bisect_left(mentions, excerpt.end, first, key=lambda mention: mention.start)]

    def is_in_a_name(self, excerpt: Excerpt) -> bool:
        """Whether these words are part of a card's name."""
        return any(
            m.names_a_card and m.start <= excerpt.start and excerpt.end <= m.end
            for m in self.mentions_in(excerpt)
        )

    @cached_property
    def parts_list(self) -> set[GameText]:
        """The texts that list the game's components."""
        return parts_list(self.game)

    @cached_property
    def near_card(self) -> NearMisses:
        return NearMisses(term.name for term in self.of_kind("card"))


def _is_in_glossary(definition: Definition) -> bool:
    return any(map(_GLOSSARY_HEADING.search, definition.meaning.text.headings[:-1]))
