"""Words in quotes or with capitals that name nothing in the game."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from printkit.analysis.vocabulary.language import card_games as games
from printkit.analysis.vocabulary.language.english import (
    DETERMINERS,
    FUNCTION_WORDS,
    NUMBER_WORDS,
    PHRASE_ENDS,
    fold,
    stem,
    stems,
    word_set,
)
from printkit.analysis.vocabulary.language.lexicon import is_usual, is_word
from printkit.analysis.vocabulary.language.misspellings import correction
from printkit.analysis.vocabulary.language.near_misses import NearMisses
from printkit.analysis.vocabulary.learning.from_usage import OWNER
from printkit.analysis.vocabulary.reading.phrases import capitalised_runs, quotations
from printkit.analysis.vocabulary.reading.text import MOST_OF_A_KIND, Excerpt, Text, Word
from printkit.analysis.vocabulary.terms import Key, Kind, Term
from printkit.analysis.vocabulary.vocabulary import Vocabulary

Strength = Literal["strong", "fair", "weak"]


@dataclass(frozen=True)
class Sighting:
    place: Excerpt
    kind: Kind
    strength: Strength
    """A fair one counts only in a game that has few of them."""
    meant: str | None = None


_LONGEST_NAME = 7
_MOST_USES_OF_AN_OLD_NAME = 3
_OPENERS = word_set(
    "suppose say imagine assume later meanwhile finally note remember perhaps otherwise sadly luckily"
)
_SPOKEN = re.compile(
    r"\b(?:say|said|shout|yell|cry|cries|calls?|announce|declare|sing|whisper|ask|answer|word|letter|phrase"
    r"|write"
    r"|reads?|marked|label|contain|text|means|rename|see|section)\w{0,3}\b(?: \w+){0,2}\W*$"
)
_MADE_UP = re.compile(
    r"\b(?:creates?|makes?|tokens?|considered|becomes?|counts? as|treat\w*|known as|(?:is|are) called)\b"
    r"|\b(?:many random|the \d+) +$"
)
_SOMETHING_ELSE = re.compile(
    r"[\"”'’]? (?:counter|token|marker|abilit|effect|status|state|keyword|phase|step|rule|section|tile|track"
    r"|space|side|icon|symbol|variant|variation|mode|action|in (?:its|their|the|his|her) (?:name|title))"
)
_SOUGHT = re.compile(
    r"(?:\bsearch\w*(?: \S+){1,5} for(?: an?| the)?|\bcards? (?:named|called)|\bthe card|copy of) [\"“']?$"
)
_AS_A_CARD = re.compile(
    r"[\"”'’]?,? (?:cards?\b|(?:is|are) (?:not )?(?:in play|destroyed|played|discarded|worth)|into play"
    r"|gets [+-]"
    r"|(?:which |that )?costs\b|you control|(?:from|into|in|to) (?:your|the|their|his|her) (?:hand|deck"
    r"|\w+ pile))"
)
_AS_A_SUBJECT = re.compile(r" (?:gets?|gains?|has|have|is|are|can|cannot|can't|may|must|costs?|deals?)\b")
_ONLY_OF_A_CARD = re.compile(
    r",? (?:gets? [+-]|you control|(?:which )?(?:costs|deals|is worth) \d|(?:says|reads):? [\"“])"
)
_AS_A_PLACE = re.compile(
    rf"\b(?:from|into|onto|in|on|to|search|(?:top|bottom)(?: \w+){{0,2}} of) (?:{OWNER}|the) $"
)
_OWNED = re.compile(r"\b(?:you|they|player|opponent) ha(?:ve|s) (?:an? |the )?$")
_ANY_ONE = re.compile(r"\b(?:an?|all|any|each|every|target|another|other|no|of your|enemy|friendly|type) $")


def capitalised_sightings(vocabulary: Vocabulary) -> Iterator[Sighting]:
    reader = _Reader(vocabulary)
    for text in vocabulary.game.rules_text:
        if text.role != "heading":
            yield from reader.sightings_in(text)


class _Reader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.game = vocabulary, vocabulary.game
        self.names = {fold(term.name): term.name for term in vocabulary.of_kind("card")}
        self.likenesses = {
            shared: name for key, name in self.names.items() for shared in _with_one_word_left_out(key)
        }
        self.parts = {
            key[first:last]
            for key in self.names
            for first in range(min(len(key), _LONGEST_NAME))
            for last in range(first + 1, min(len(key), _LONGEST_NAME) + 1)
        }
        self.titles = {fold(text.plain) for text in self.game.rules if text.role == "heading"}
        self.titles |= {fold(term.name) for term in vocabulary.of_kind("type", "field", "value", "keyword")}
        self.titles |= {*vocabulary.definitions, fold(self.game.deck.name)}
        self.rules = " ".join(
            " ".join(word.stem for word in text.words) + " ." for text in self.game.explanations
        )
        self.near_type = NearMisses(term.name for term in vocabulary.of_kind("type"))
        in_rules = [
            m for text in self.game.rules for m in vocabulary.mentions[text] if m.cards and not m.is_ordinary
        ]
        self.verbs_before_cards = Counter(_verb_before(mention) for mention in in_rules)
        self.created = {
            fold(str(text.excerpt(run)))
            for text in self.game.card_text
            if "reate" in text.plain or "oken" in text.plain
            for run in capitalised_runs(text)
            if _MADE_UP.search(text.excerpt(run).before) or text.excerpt(run).after.startswith(" token")
        }
        """The names of tokens, which cards make and the list need not hold."""
        self.openers = {
            sentence.words[0].stem
            for text in self.game.rules
            for sentence in text.sentences
            if sentence.words
        }

    def sightings_in(self, text: Text) -> Iterator[Sighting]:
        quoted = quotations(text)
        places = [quote for quote in quoted if self._is_quoted_name(quote)]
        labels = self.vocabulary.labels.get(text, ())
        for run in islice(capitalised_runs(text), 3 * MOST_OF_A_KIND):
            place = self._without_opening_word(text, run)
            if place and not any(place.overlaps(other) for other in (*quoted, *labels)):
                places.append(place)
        for place in places:
            if (
                len(place.words) <= _LONGEST_NAME
                and not self._is_known(place)
                and (found := self._judge(place))
            ):
                yield found

    def _is_quoted_name(self, quote: Excerpt) -> bool:
        words = quote.words
        if not words or re.search(r"[:!?]", quote.text.plain[quote.start : quote.end + 1]):
            return False
        is_titled = words[0].is_capitalised and words[-1].is_capitalised and not words[0].text.isupper()
        is_near = len(words) > 1 and self.vocabulary.near_card.of(str(quote))
        return bool(is_titled or is_near or _SOUGHT.search(quote.before))

    def _without_opening_word(self, text: Text, run: list[Word]) -> Excerpt | None:
        """A sentence's first word has its capital anyway, and may or may not belong to the name."""
        first = run[0]
        is_opening = text.starts_clause(first.start)
        if is_opening and len(run) == 1:
            rest = text.plain[first.end : first.end + 40]
            if not (rest.startswith(" cards ") or _ONLY_OF_A_CARD.match(rest)):
                return None
        if is_opening:
            is_verb = first.root in games.INSTRUCTIONS and (first.stem,) not in self.parts
            is_small = (
                first.lower in PHRASE_ENDS or first.stem in games.QUALIFIERS or first.lower in NUMBER_WORDS
            )
            whole = text.excerpt(run)
            is_subject = _AS_A_SUBJECT.match(whole.after) or _AS_A_CARD.match(whole.after)
            is_name = (
                len(run) > 1
                and len(first.text) > 3
                and (not is_word(first.lower) or self.vocabulary.near_card.of(str(whole)))
            )
            is_name = is_name or (len(run) > 1 and self._opens_as_a_name(whole))
            is_verb = is_verb or (len(run) > 1 and run[1].text == "the" and is_word(first.lower))
            if len(run) == 1:
                is_kind = re.match(r" cards (?:are|stay|can|cannot|may|must|go|have|cost)\b", whole.after)
                is_subject = _ONLY_OF_A_CARD.match(whole.after) or (
                    None if re.search(r"(?:en|ain|wn|lt|nt)$", first.lower) else is_kind
                )
            elif self.vocabulary.named(
                str(text.excerpt(run[1:])), "type", "resource", "field", "zone", "card"
            ):
                is_subject = None
            # 'Suppose Mei has' names a player.
            is_small = (
                is_small
                or first.lower in _OPENERS
                or (not text.card and is_usual(first.lower) and not is_word(run[-1].lower))
            )
            is_participle = (
                not is_name
                and first.lower.endswith(("ed", "ing"))
                and (self.game.explained[first.root] > 1 or whole.after.startswith(" card"))
            )
            if is_verb or is_small or is_participle or not (is_subject or is_name):
                if text.plain[first.end : first.end + 1] == "-":
                    return None
                run = run[1:]
        while run and not run[0].is_capitalised:
            run = run[1:]
        if not run:
            return None
        return Excerpt(text, run[0].start, run[-1].end - 2 * run[-1].lower.endswith("'s"))

    def _opens_as_a_name(self, place: Excerpt) -> bool:
        """'Retired General wins', where a card is called Retired Admiral."""
        rest = str(place.text.excerpt(place.words[1:]))
        has_a_verb = re.match(r" [a-z]+s\b|['’]s ", place.after)
        is_stressed = any((a, b) == (place.start, place.end) for a, b, _ in place.text.emphasised)
        is_new = place.card and self.game.explanations and not self.game.explained[place.words[-1].root]
        is_like_a_name = (is_new and place.words[0].root not in games.INSTRUCTIONS) or self._resembles(place)
        return bool((has_a_verb or is_stressed) and is_like_a_name and not self.vocabulary.named(rest))

    def _is_known(self, place: Excerpt) -> bool:
        key, game = fold(str(place)), self.game
        if (
            len(str(place)) < 3
            or str(place) in ("Nth", "Xth")
            or key in self.parts
            or key in self.titles
            or place.is_generated
        ):
            return True
        if any(re.search(r"[a-z][A-Z]", word.text) for word in place.words):
            return True
        if place.card is None and self.rules.count(f" {' '.join(key)} ") > _MOST_USES_OF_AN_OLD_NAME:
            return True
        words = place.sentence.words
        if (
            len(words) > 4
            and all(not word.text.islower() or word.lower in FUNCTION_WORDS for word in words)
            and place.words[0] != words[0]
            and sum(word.is_capitalised for word in words) > 0.75 * len(words)
        ):
            return True
        mentions = [
            m for m in self.vocabulary.mentions_in(place) if not m.is_short and not _is_by_usage_only(m.terms)
        ]
        strange = [
            word
            for word in place.words
            if not any(m.start <= word.start < m.end for m in mentions)
            and word.lower not in FUNCTION_WORDS
            and word.stem not in games.QUALIFIERS
            and not word.text.isdigit()
        ]
        if place.card and (f" {' '.join(key)} " in f" {self.rules}" or key in self.created):
            return True
        if len(key) > 1 and self._resembles(place):
            return not strange
        is_explained = [game.explained[w.root] > (2 if place.card is None else 0) for w in strange]
        return all(
            explained
            or word.stem in game.own_words
            or (word.stem in games.GAME_STEMS and not place.card)
            or word.stem in games.EVERYDAY_NOUNS
            or (word.stem in games.GAME_STEMS and not game.explanations)
            for word, explained in zip(strange, is_explained, strict=True)
        )

    def _resembles(self, place: Excerpt) -> str | None:
        """A card whose name differs in one word and shares a telling one: Gate Warden for 'Gate Sentry'."""
        key = fold(str(place))
        generic = games.GAME_STEMS | games.ZONE_NOUNS | games.MARKER_NOUNS | games.PHASE_NOUNS
        if len(key) < 2 or key[-1] in generic or not any((part,) in self.parts for part in key):
            return None
        for shared in _with_one_word_left_out(key):
            telling = [part for part in shared if part and part not in FUNCTION_WORDS and part not in generic]
            if shared in self.likenesses and any(
                not self.vocabulary.named(part, "type", "value") for part in telling
            ):
                return self.likenesses[shared]
        return None

    def _judge(self, place: Excerpt) -> Sighting | None:
        before, after, words = place.before, place.after, place.words
        last = words[-1].stem
        is_spoken = (
            _SPOKEN.search(before)
            and not _SOUGHT.search(before)
            and not re.search(r"\b(?:with|for)(?: an?| the)? $", before)
        )
        if is_spoken or _SOMETHING_ELSE.match(after) or last in games.PHASE_NOUNS | games.MARKER_NOUNS:
            return None
        if near := self._near_card(place):
            return Sighting(place, "card", "strong", near)
        if not is_usual(words[-1].lower) and (near := self.near_type.of(str(place), other_than=True)):
            return Sighting(place, "type", "strong", near)
        is_misspelt = any(
            not is_word(w.lower)
            and (found := correction(w.lower, self.game.uses))
            and self.game.uses[stem(found.meant)]
            for w in words
        )
        if is_misspelt or (
            len(words) > 2 and any(m.cards and len(m.words) > 1 for m in self.vocabulary.mentions_in(place))
        ):
            return None
        if not self.game.is_english or _MADE_UP.search(before) or re.match(r" \d", after):
            return None
        if len(words) == 2 and self.vocabulary.named(words[0].text, "type") and not self._resembles(place):
            return Sighting(
                place.text.excerpt(words[1:]),
                "keyword",
                "fair" if place.card and self.game.explanations else "weak",
            )
        if last == "card" and len(words) > 1:
            place, words, after = place.text.excerpt(words[:-1]), words[:-1], " card"
        kind, strength = self._role(place, after)
        if kind != "card" and place.card is None and self.game.uses_on_cards[last]:
            return None  # the cards and the rules agree on it
        if strength != "weak" and kind != "card" and not self.game.explanations:
            strength = strength if kind == "type" and self.vocabulary.of_kind("type") else "weak"
        meant = self._resembles(place) if kind == "card" else None
        is_handled = (
            _verb_before(place) in games.CARD_VERBS
            or _AS_A_CARD.match(after)
            or self._is_listed_with_a_card(place)
        )
        if strength == "weak" and place.card is None and not (meant or is_handled):
            return None  # a rulebook names people and places freely
        return Sighting(place, kind, strength, meant)

    def _near_card(self, place: Excerpt) -> str | None:
        name = self.vocabulary.near_card.of(str(place))
        if name is None or "".join(fold(name)) == "".join(fold(str(place))):
            return None
        differing = [word for word in place.words if word.stem not in stems(name)]
        if not differing or any(
            word.stem in self.game.own_words or word.lower in FUNCTION_WORDS for word in differing
        ):
            return None
        is_quoted = place.text.plain[place.start - 1 : place.start] in ('"', "“")
        is_a_word = (
            len(place.words) == 1 and is_usual(differing[0].lower.removesuffix("'s")) and not is_quoted
        )
        return None if is_a_word or any(word.stem in games.GAME_STEMS for word in differing) else name

    def _role(self, place: Excerpt, after: str) -> tuple[Kind, Strength]:
        """What the sentence treats it as, and how surely."""
        before, words, on_card = place.before, place.words, place.card is not None
        verb, is_one_word = _verb_before(place), len(words) == 1
        is_handled = verb in games.CARD_VERBS or bool(_AS_A_CARD.match(after) or _ONLY_OF_A_CARD.match(after))
        uses = self.game.uses[words[-1].stem]
        is_quoted = before.endswith(('"', "“"))
        if _SOUGHT.search(before) and not (is_one_word and _ANY_ONE.search(before)):
            return "card", "strong"
        if re.search(r"(?:\d|\b(?:two|three|four|five|x)) $", before) and verb not in games.CARD_VERBS:
            is_gained = verb in games.RESOURCE_VERBS or re.search(r"\+\d+ $", before)
            if not after.startswith(" card") and (is_gained or is_one_word):
                return "resource", "fair" if on_card or is_gained else "weak"
        if (
            words[-1].stem in games.ZONE_NOUNS
            or (before.endswith("your ") and words[0].root in ("discard", "draw"))
            or re.match(r" (?:pile|zone|row|area|deck)\b", after)
        ):
            return "zone", "fair" if on_card else "weak"
        if resembles := self._resembles(place):
            return "card", "fair" if on_card or is_handled or self._names_cards_near(
                place, resembles
            ) else "weak"
        if _AS_A_PLACE.search(before) and not after.startswith(" card"):
            return "zone", "fair" if on_card else "weak"
        if is_one_word and not is_quoted:
            is_plural = words[0].lower.endswith("s") and stem(words[0].lower) != words[0].lower
            if (
                _ANY_ONE.search(before)
                or after.startswith((" cards", " you control"))
                or (is_plural and is_handled)
            ):
                is_typed = is_handled or _SOUGHT.search(before) or before.endswith("type ")
                if not on_card and not after.startswith(" cards") and self._is_about_cards(place.text):
                    return "card", "fair" if uses == 1 and (
                        before.endswith((" a ", " an ")) or is_typed
                    ) else "weak"
                return "type", "fair" if (on_card and uses <= 3) or (is_typed and uses == 1) else "weak"
            listed_with = [
                m
                for m in self.vocabulary.mentions_in(place.sentence)
                if m.as_a("type")
                and re.fullmatch(
                    r",|,? (?:and|or)",
                    place.text.plain[min(m.end, place.end) : max(m.start, place.start)].rstrip(),
                )
            ]
            if listed_with and uses == 1:
                return "type", "fair"
            if re.search(r"\b(?:has|have|gains?|with|loses?|without) $", before):
                return "keyword", "fair" if on_card or self._names_cards_near(place, None) else "weak"
            if re.search(r"\b(?:at|during|before|after|until)(?: your| the| each| next)* $", before):
                return "phase", "fair" if on_card else "weak"
        if on_card:
            is_placed = (
                is_handled
                or is_quoted
                or (not is_one_word and (self.game.explains_its_cards or _OWNED.search(before)))
                or (
                    self.game.explanations
                    and self.game.explains_its_cards
                    and re.search(r"\b(?:the|your|if|unless|and|or|than|except|to|on|with|for) $|, $", before)
                )
            )
            return "card", "fair" if is_placed and not (is_one_word and uses > 3) else "weak"
        is_played = is_handled or (
            self.verbs_before_cards[verb] > 1 and verb not in FUNCTION_WORDS and verb != ""
        )
        is_played = is_played or self._is_listed_with_a_card(place)
        is_subject = before == "the " and uses == 1 if is_one_word else _AS_A_SUBJECT.match(after)
        is_among_cards = not is_one_word and self._cards_named(place.text) > 1 and uses <= 2
        is_played = (
            is_played
            or is_among_cards
            or bool(
                is_subject
                and self._is_about_cards(place.text)
                and (not is_one_word or self._cards_named(place.text) > 1)
            )
        )
        is_person = is_one_word and words[0].stem in self.openers and not _ONLY_OF_A_CARD.match(after)
        is_the_rules_own = is_one_word and uses > 1 and not place.text.is_example
        return "card", "fair" if is_played and self.verbs_before_cards and not (
            is_person or is_the_rules_own
        ) else "weak"

    def _is_listed_with_a_card(self, place: Excerpt) -> bool:
        """'She plays Cabin Boy and then Cannonade.'"""
        earlier = [
            m
            for m in self.vocabulary.mentions_in(place.sentence)
            if m.cards and not m.is_ordinary and m.end < place.start
        ]
        between = place.text.plain[earlier[-1].end : place.start] if earlier else ""
        is_last = re.match(r"[.,;)]|$| (?:and|or|are|for|from|to|in|on)\b", place.after)
        return bool(re.fullmatch(r"(?:,|,? (?:and|or))(?: then)?(?: an?| the| two)? ", between) and is_last)

    def _cards_named(self, text: Text) -> int:
        return len(
            {
                m.terms[0]
                for m in self.vocabulary.mentions[text][:MOST_OF_A_KIND]
                if m.cards and not m.is_ordinary and len(m.terms) == 1
            }
        )

    def _is_about_cards(self, text: Text) -> bool:
        """Whether this is an example, or a paragraph or list that names cards of the game."""
        mentions = (mention for other in text.block[:40] for mention in self.vocabulary.mentions[other])
        return any(m.cards and not m.is_ordinary and len(m.terms) == 1 for m in mentions) or (
            text.is_example and bool(self.verbs_before_cards)
        )

    def _names_cards_near(self, place: Excerpt, name: str | None) -> bool:
        """Whether this is a passage about cards, which does not also have the card of this `name`."""
        named = [m for m in self.vocabulary.mentions[place.text] if m.cards and not m.is_ordinary]
        if name is None:
            return any(mention.sentence == place.sentence for mention in named)
        return bool(named) or place.text.is_example or self.game.uses[place.words[-1].stem] <= 2


def _with_one_word_left_out(key: Key) -> list[Key]:
    return [(*key[:at], "", *key[at + 1 :]) for at in range(len(key))] if len(key) <= _LONGEST_NAME else []


def _verb_before(place: Excerpt) -> str:
    """The root of the word that has this as its object."""
    for word in reversed(place.words_before(4)):
        is_small = word.lower in DETERMINERS or word.lower in NUMBER_WORDS or word.text.isdigit()
        if not (is_small or word.stem in games.QUALIFIERS):
            return "" if re.search(r"[,;:.]", place.text.plain[word.end : place.start]) else word.root
    return ""


def _is_by_usage_only(terms: tuple[Term, ...]) -> bool:
    """A zone or a resource is learnt from its uses, so its uses cannot vouch for it."""
    return all(term.kind in ("zone", "resource") and not term.definition for term in terms)
