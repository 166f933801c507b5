"""A card called 'A Hollow Crown' whose name is 'The Hollow Crown'."""

import re
from collections.abc import Iterator

from printkit.analysis.checks.warn import cited, warning
from printkit.analysis.vocabulary.language.english import ARTICLES
from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related

CODE = "unknown-card"


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    for text in vocabulary.game.rules_text if vocabulary.game.is_english else ():
        for mention in vocabulary.mentions[text]:
            before = mention.words_before(1) if mention.cards and text.role != "heading" else []
            if not before or before[0].lower not in ARTICLES or mention.is_ordinary or mention.is_short:
                continue
            article, cards = before[0], mention.cards
            phrase = Excerpt(text, article.start, mention.end)
            own = {card.name.split()[0].lower() for card in cards if card.name.strip()}
            if own & {article.lower, mention.words[0].lower} & ARTICLES or not text.are_joined(
                article, mention.words[0]
            ):
                continue
            if mention.is_generated or len(mention.terms) > 1 or not mention.words[0].is_capitalised:
                continue
            is_marked = any(
                start == article.start and end <= mention.end + 1 for start, end, _ in text.emphasised
            )
            is_quoted = phrase.before.endswith(('"', "“")) and phrase.after.startswith(('"', "”"))
            is_part_of_it = article.is_capitalised and (
                is_marked or is_quoted or not text.starts_clause(article.start)
            )
            is_one_of_many = own == {"the"} and not re.match(r" (?:cards?|tokens?)\b", mention.after)
            if is_part_of_it or is_one_of_many:
                place = cards[0].where()
                message = (
                    f"'{phrase}' has the wrong article: the card is called '{cards[0].label}'{cited(place)}"
                )
                yield warning(CODE, phrase, message, f"Write '{cards[0].label}'.", Related("the card", place))
