"""Tells from its sentence whether an unknown name is a card's, a type's, a zone's or the like."""

import re
from collections import Counter

from printkit.analysis.vocabulary.language import card_games as games
from printkit.analysis.vocabulary.language.english import (
    FUNCTION_WORDS,
    stem,
)
from printkit.analysis.vocabulary.reading.text import MOST_OF_A_KIND, Excerpt, GameText
from printkit.analysis.vocabulary.terms import Kind
from printkit.analysis.vocabulary.unknown import cues
from printkit.analysis.vocabulary.unknown.known import KnownNames
from printkit.analysis.vocabulary.unknown.sighting import Strength


class Roles:
    def __init__(self, known: KnownNames) -> None:
        vocabulary = known.vocabulary
        self.known, self.vocabulary, self.game = known, vocabulary, known.game
        in_rules = [m for text in self.game.rules for m in vocabulary.mentions[text] if m.names_a_card]
        self.verbs_before_cards = Counter(cues.verb_before(mention) for mention in in_rules)
        self.openers = {
            sentence.words[0].stem
            for text in self.game.rules
            for sentence in text.sentences
            if sentence.words
        }

    def of(self, place: Excerpt, after: str) -> tuple[Kind, Strength]:
        """What the sentence treats it as, and how surely."""
        before, words, on_card = place.before, place.words, place.card is not None
        verb, is_one_word = cues.verb_before(place), len(words) == 1
        is_handled = verb in games.CARD_VERBS or bool(
            cues.AS_A_CARD.match(after) or cues.ONLY_OF_A_CARD.match(after)
        )
        uses = self.game.uses[words[-1].stem]
        is_quoted = before.endswith(('"', "“"))
        if cues.SOUGHT.search(before) and not (is_one_word and cues.ANY_ONE.search(before)):
            return "card", "strong"
        if re.search(r"(?:\d|\b(?:two|three|four|five|x)) $", before) and verb not in games.CARD_VERBS:
            is_gained = verb in games.RESOURCE_VERBS or re.search(r"\+\d+ $", before)
            noun = " ".join(word.text for word in place.text.noun_phrase_at(place.end, 1))
            if self.vocabulary.named(noun, "type"):  # '1 Useless item'
                return "type", "weak"
            if not after.startswith(" card") and (is_gained or is_one_word):
                return "resource", "fair" if on_card or is_gained else "weak"
        if (
            words[-1].stem in games.ZONE_NOUNS
            or (before.endswith("your ") and words[0].root in ("discard", "draw"))
            or re.match(r" (?:pile|zone|row|area|deck)\b", after)
        ):
            return "zone", "fair" if on_card else "weak"
        if resembles := self.known.like(place):
            return "card", "fair" if on_card or is_handled or self._names_cards_near(
                place, resembles
            ) else "weak"
        if cues.AS_A_PLACE.search(before) and not after.startswith(" card"):
            return "zone", "fair" if on_card else "weak"
        if is_one_word and not is_quoted:
            is_plural = words[0].lower.endswith("s") and stem(words[0].lower) != words[0].lower
            if (
                cues.ANY_ONE.search(before)
                or after.startswith((" cards", " you control"))
                or (is_plural and is_handled)
            ):
                is_typed = is_handled or cues.SOUGHT.search(before) or before.endswith("type ")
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
                or (not is_one_word and (self.game.explains_its_cards or cues.OWNED.search(before)))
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
        is_played = is_played or self.is_listed_with_a_card(place)
        is_subject = before == "the " and uses == 1 if is_one_word else cues.AS_A_SUBJECT.match(after)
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
        is_person = is_one_word and words[0].stem in self.openers and not cues.ONLY_OF_A_CARD.match(after)
        is_the_rules_own = is_one_word and uses > 1 and not place.text.is_example
        return "card", "fair" if is_played and self.verbs_before_cards and not (
            is_person or is_the_rules_own
        ) else "weak"

    def is_listed_with_a_card(self, place: Excerpt) -> bool:
        """'She plays Cabin Boy and then Cannonade.'"""
        earlier = [
            m for m in self.vocabulary.mentions_in(place.sentence) if m.names_a_card and m.end < place.start
        ]
        between = place.text.plain[earlier[-1].end : place.start] if earlier else ""
        is_last = re.match(r"[.,;)]|$| (?:and|or|are|for|from|to|in|on)\b", place.after)
        return bool(re.fullmatch(r"(?:,|,? (?:and|or))(?: then)?(?: an?| the| two)? ", between) and is_last)

    def _cards_named(self, text: GameText) -> int:
        return len(
            {
                m.terms[0]
                for m in self.vocabulary.mentions[text][:MOST_OF_A_KIND]
                if m.names_a_card and len(m.terms) == 1
            }
        )

    def _is_about_cards(self, text: GameText) -> bool:
        """Whether this is an example, or a paragraph or list that names cards of the game."""
        mentions = (mention for other in text.block[:40] for mention in self.vocabulary.mentions[other])
        return any(m.names_a_card and len(m.terms) == 1 for m in mentions) or (
            text.is_example and bool(self.verbs_before_cards)
        )

    def _names_cards_near(self, place: Excerpt, name: str | None) -> bool:
        """Whether this is a passage about cards, which does not also have the card of this `name`."""
        named = [m for m in self.vocabulary.mentions[place.text] if m.names_a_card]
        if name is None:
            return any(mention.sentence == place.sentence for mention in named)
        return bool(named) or place.text.is_example or self.game.uses[place.words[-1].stem] <= 2
