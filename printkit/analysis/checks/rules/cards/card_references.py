"""Which cards name which others, and which of them give the card that they name."""

from collections import defaultdict
from typing import NamedTuple

from printkit.analysis.vocabulary.language.english import NUMBER_WORDS, fold, word_set
from printkit.analysis.vocabulary.reading.game import plain_values
from printkit.analysis.vocabulary.terms import Mention
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.positions import Position
from printkit.deck.model import Card

_GIVING = word_set(
    "give gives giving given take takes gain gains get gets receive receives put puts place places add adds "
    "attach attaches create creates summon summons spawn spawns equip equips grant grants fetch find draw "
    "draws play plays bring brings shuffle become becomes inflict inflicts award awards obtain obtains "
    "acquire acquires collect collects earn earns"
)
_NOT_GIVING = word_set(
    "destroy destroys discard discards remove removes return returns lose loses if unless while when "
    "whenever has have with without holding carrying by cannot not except each every all on to from onto"
)


class CardMention(NamedTuple):
    """One card's mention of another."""

    card: Card
    copies: int
    """How many it gives; 0 where it only speaks of the other."""
    place: Mention | str
    """In its text, or in the field of this name."""

    def where(self) -> Position:
        if isinstance(self.place, str):
            return self.card.field_origin(self.place).position()
        return self.place.position()


def card_references(vocabulary: Vocabulary, cards: list[Card]) -> dict[Card, list[CardMention]]:
    """For each of `cards`, where other printed cards name it."""
    found: dict[Card, list[CardMention]] = defaultdict(list)
    game = vocabulary.game
    if not cards:
        return found
    for text in game.card_text:
        for mention in (found for found in vocabulary.mentions[text] if found.cards and not found.is_short):
            copies = _copies_given(mention) if game.is_english else 1
            if text.card and text.card not in mention.cards and (copies or not mention.is_ordinary):
                for named in mention.cards:
                    found[named].append(CardMention(text.card, copies, mention))
    by_key = {fold(key): card for card in cards for key in (card.id, card.name)}
    for card in game.printed:
        for field, value in plain_values(card):
            if (other := by_key.get(fold(value))) and other is not card:
                found[other].append(CardMention(card, 1, field))
    return found


def _copies_given(mention: Mention) -> int:
    before = [word.lower for word in mention.words_before(3 if mention.is_ordinary else 8)]
    for index in reversed(range(len(before))):
        if before[index] in _GIVING:
            if index and (before[index - 1] in ("cannot", "not", "never") or "whenever" in before[:index]):
                return 0
            if before[index].startswith(("play", "draw")) and {"when", "if"} & set(before[:index][-2:]):
                return 0
            last = [word for word in before[index:] if word not in ("copies", "of", "extra", "extras")][-1]
            return int(last) if last.isdecimal() and len(last) < 4 else NUMBER_WORDS.get(last, 1)
        if before[index] in _NOT_GIVING:
            return 0
    return 0
