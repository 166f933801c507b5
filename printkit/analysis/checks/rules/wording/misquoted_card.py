"""The rules give a card a text, a type or a keyword that it does not have, or its own text does."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from printkit.analysis.checks.warn import cited, warning
from printkit.analysis.vocabulary.language.card_games import EVERYDAY_NOUNS
from printkit.analysis.vocabulary.language.english import word_set
from printkit.analysis.vocabulary.reading.phrases import quotations
from printkit.analysis.vocabulary.reading.text import MOST_OF_A_KIND, Excerpt
from printkit.analysis.vocabulary.terms import Mention
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related

CODE = "card-mismatch"
_SAYS = re.compile(r"(?: card)?(?:['’]s text)?,? ?(?:\(|:|(?:which )?(?:says|reads),?:?) ?[\"“]?")
_IS_A = re.compile(r"(?: is|,| \(|, which is|(?::| [–—-]|\.) (?:[Tt]his|[Ii]t)(?: card)? is) ?an? ")
_OF_A_TIME = word_set("for during in of after before")
_HAS = re.compile(r",? (?:which |already |also )?has (?:the )?")


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    for text in game.explanations if game.is_english else ():
        mentions = vocabulary.mentions[text][: 3 * MOST_OF_A_KIND]
        for mention, following in zip(mentions, [*mentions[1:], None], strict=True) if mentions else ():
            if len(mention.cards) == 1 and len(mention.terms) == 1 and not mention.is_ordinary:
                yield from _quotation(vocabulary, mention)
                for earlier in [other for other in mentions if other.end < mention.start][-1:]:
                    yield from _example_of(mention, earlier)
                if following and not re.search(
                    r"\b(?:if|now|unless|while|as though|until)\b", mention.sentence.plain.lower()
                ):
                    yield from _description(vocabulary, mention, following)
    # Where several cards call themselves so, it is a kind that their own types belong to.
    self_named = list(_of_itself(vocabulary))
    if len({finding.card for finding in self_named}) <= 2:
        yield from self_named


def _of_itself(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    members = {term: set(term.cards) for term in vocabulary.of_kind("type")}
    for text in game.card_text if game.is_english else ():
        for mention in vocabulary.mentions[text] if "this" in text.lowers else ():
            term, card = mention.as_a("type"), text.card
            if term and card and card.type and len(mention.terms) == 1 and card not in members[term]:
                lead = [word.lower for word in mention.words_before(2)]
                is_itself = lead[-1:] == ["this"] and lead[0] not in _OF_A_TIME
                is_everyday = mention.words[-1].stem in EVERYDAY_NOUNS or mention.after.startswith(
                    (" phase", " step")
                )
                has_another = any(
                    term in m.terms for m in vocabulary.mentions[text] if m.start < mention.start
                )
                is_a_reminder = any(
                    label.explanation and label.style == "brackets" and mention.overlaps(label.explanation)
                    for label in vocabulary.labels[text]
                )
                if is_itself and term.cards and not (is_everyday or has_another or is_a_reminder):
                    message = f"'{card.label}' calls itself 'this {mention}', but its type is {card.type}"
                    yield warning(
                        CODE,
                        mention,
                        message,
                        "Correct the text or the type.",
                        Related("its type", card.where("type")),
                        # With no rules to go by, it may speak of the card that it is played on.
                        is_guess=not game.explains_its_cards,
                    )


def _example_of(mention: Mention, earlier: Mention) -> Iterator[Finding]:
    """'Orders such as Longboat'."""
    kind, card = earlier.as_a("type"), mention.cards[0]
    between = mention.text.plain[earlier.end : mention.start]
    if (
        kind
        and kind.cards
        and card.type
        and card not in kind.cards
        and re.fullmatch(r"(?: cards?)?,? \(?(?:such as|like) (?:the )?", between)
    ):
        place = card.where("type")
        message = (
            f"the rules count '{card.label}' among the {earlier}, but its type is {card.type}{cited(place)}"
        )
        yield warning(CODE, mention, message, "Correct the rules or the card.", Related("the card", place))


def _quotation(vocabulary: Vocabulary, mention: Mention) -> Iterator[Finding]:
    card, text = mention.cards[0], mention.text
    own = next((t for t in vocabulary.game.texts_of.get(card, ()) if t.role == "text"), None)
    quoted = [
        *quotations(text),
        *(Excerpt(text, start, end) for start, end, is_bold in text.emphasised if not is_bold),
    ]
    for quote in quoted if own and own is not text else ():
        if (
            own
            and quote.start > mention.end
            and _SAYS.fullmatch(text.plain[mention.end : quote.start])
            and len(quote.words) > 2
        ):
            ours, theirs = (" ".join(word.stem for word in found.words) for found in (quote, own))
            is_shortened = re.search(r"\.\.\.|…", text.plain[quote.start : quote.end + 3])
            if ours not in theirs and not is_shortened and SequenceMatcher(None, ours, theirs).ratio() > 0.5:
                place = own.whole.position()
                message = (
                    f"the rules quote '{card.label}' as '{quote}', but it says '{own.whole}'{cited(place)}"
                )
                yield warning(
                    CODE, quote, message, "Correct the quotation or the card.", Related("the card", place)
                )


def _description(vocabulary: Vocabulary, mention: Mention, following: Mention) -> Iterator[Finding]:
    card, between = mention.cards[0], mention.text.plain[mention.end : following.start]
    kind, keyword = following.as_a("type"), following.as_a("keyword")
    has_it = any(
        term in m.terms
        for term in following.terms
        for t in vocabulary.game.texts_of.get(card, ())
        for m in vocabulary.mentions[t]
    )
    if (has_it and not kind) or (
        following.text.noun_phrase_at(following.end) and not following.after.startswith(" card")
    ):
        return
    is_apposition = not between.startswith(",") or (
        following.after.startswith(",") and " and " not in following.after[:30]
    )
    if (
        kind
        and card.type
        and kind.cards
        and card not in kind.cards
        and _IS_A.fullmatch(between)
        and is_apposition
    ):
        place = card.where("type")
        message = f"the rules call '{card.label}' a {following}, but its type is {card.type}{cited(place)}"
        yield warning(CODE, following, message, "Correct the rules or the card.", Related("the card", place))
    elif keyword and keyword.cards and _HAS.fullmatch(between):
        place = card.where("text")
        message = f"the rules say that '{card.label}' has {following}, but the card does not{cited(place)}"
        yield warning(CODE, following, message, "Correct the rules or the card.", Related("the card", place))
