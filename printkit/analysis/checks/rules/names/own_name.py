"""A card that calls itself by another name, in a game whose cards say 'When Stone Giant dies'."""

import re
from collections import defaultdict
from collections.abc import Iterator

from printkit.analysis.checks.warn import cited, warning
from printkit.analysis.vocabulary.language.english import PHRASE_ENDS, stems
from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.terms import Mention
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related
from printkit.deck.model import Card

CODE = "unknown-card"
_FEWEST_CARDS = 5
_OWN_NAMES_FOR_EACH_OTHER = 4
_NAME = r"[A-Z][\w'’-]*(?:,? (?:(?:of|the) ){0,2}[A-Z][\w'’-]*){0,5}"


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    for (before, after), own in _frames(vocabulary).items():
        if len({mention.card for mention in own}) < _FEWEST_CARDS:
            continue
        pattern = re.compile(rf"\b(?i:{before}) ({_NAME}) {after}\b")
        others = [
            (place, text.card)
            for text in vocabulary.game.card_text
            if text.card and after in text.lowers
            for place in (Excerpt(text, *match.span(1)) for match in pattern.finditer(text.plain))
            if not set(stems(str(place))) <= set(stems(text.card.name))
        ]
        for place, card in others if len(others) * _OWN_NAMES_FOR_EACH_OTHER <= len(own) else ():
            if card.name and _means_the_card(vocabulary, place, card):
                model = own[0].position()
                yield warning(
                    CODE,
                    place,
                    f"'{place}' stands where other cards name themselves{cited(model)}, "
                    f"but this card is called '{card.name}'",
                    f"Did you mean '{card.name}'?",
                    Related("a card that names itself", model),
                )


def _frames(vocabulary: Vocabulary) -> dict[tuple[str, str], list[Mention]]:
    """The places where a card names itself, by the word before and the word after."""
    found = defaultdict(list)
    for text in vocabulary.game.card_text:
        for mention in vocabulary.mentions[text]:
            if mention.terms[0].kind == "card" and text.card in mention.cards and not mention.is_ordinary:
                before = re.search(r"\b(?:when|whenever|if|while|after|as) $", mention.before)
                after = re.match(r" ([a-z]+s)\b", mention.after)
                if before and after and after[1] not in PHRASE_ENDS:
                    found[before[0].strip(), after[1]].append(mention)
    return found


def _means_the_card(vocabulary: Vocabulary, place: Excerpt, card: Card) -> bool:
    """It is no term, and no token that the card makes. Another card's name must be in a copied sentence."""
    game, name = vocabulary.game, place.plain
    if name in place.text.plain[: place.start]:
        return False
    if named := [other for term in vocabulary.named(name, "card") for other in term.cards]:
        sentence = place.sentence.plain.strip()
        return card.name not in place.text.plain and any(sentence in other.text for other in named)
    is_a_term = all(word.stem in game.own_words or word.root in game.explained for word in place.words)
    is_elsewhere = any(name in text.plain for text in game.rules_text if text.card is not card)
    return not (is_a_term or is_elsewhere)
