"""A number that the rules give for a card, and that the card does not have."""

import re
from collections.abc import Iterator

from printkit.analysis.checks.rules.numbers.card_numbers import (
    CHANGED,
    cost_field,
    field_given,
    numeric_fields,
    stats_in_text,
)
from printkit.analysis.checks.warn import cited, warning
from printkit.analysis.vocabulary.language.english import NUMBER_WORDS, fold, root_set
from printkit.analysis.vocabulary.reading.quantities import Quantity
from printkit.analysis.vocabulary.reading.text import MOST_OF_A_KIND, Excerpt
from printkit.analysis.vocabulary.terms import Mention
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related
from printkit.base.positions import Position
from printkit.deck.model import Card

CODE = "number-mismatch"
_LIKE_VERBS = (
    root_set("within range"),
    root_set("deal inflict cause do does take"),
    root_set("gain restore heal recover regain grant give get earn produce provide yield add"),
    root_set("prevent block absorb"),
    root_set("has have with hold start"),
)
_STAT = r"(?:(?:\w+ ){1,2}(?:of |is )?\d+|\d+ \S+)(?:,| and|, and|;| /) (?:an? |has |is worth |costs )?"
_DESCRIBES = re.compile(
    r"(?:['’]s|(?: card)?,? ?[(:–—]|, \w+(?: \w+){0,2},|,)? ?(?:(?:which|that|who|only|normally|usually"
    r"|each|card) )*"
    rf"(?:(?:has|have|with|is|are|at|costing|an? \w+ with|its|whose) )?(?:worth )?(?:only "
    rf"|just )?(?:an? )?(?:{_STAT})*"
    r"(?:(?:\w+ )?\w+(?: of| is|:)? )?(?:only |just )?"
)
_CHANGES = re.compile(
    r"^(?!,? which takes $)\D*\b(?:(?:gain|get|lose|take|deal|give|add|hold|earn)s?|to|and|for) $"
)
_VARIANT = re.compile(r"(?i)varia|optional|house rule|errata|change|history")

_PAYS_FOR = re.compile(
    r"(?: \S+)? (?:for|on|(?:to|and) (?:play|buy|cast|recruit|hire|build|summon|deploy)s?) (?:an? |the "
    r"|his |her "
    r"|their )?"
)
_BUYS = re.compile(
    r"\b(?:play|buy|bought|cast|recruit|hire|build|summon|deploy|purchase)(?:s|e?d)? "
    r"(?:an? |the |his |her |their )?$"
)


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    for text in game.explanations if game.is_english else ():
        named = [
            m
            for m in vocabulary.mentions[text]
            if len(m.cards) == 1 and not m.is_ordinary and len(m.terms) == 1
        ][: 3 * MOST_OF_A_KIND]
        for quantity in (
            vocabulary.quantities[text] if named and not any(map(_VARIANT.search, text.headings)) else ()
        ):
            clause = re.split(r"[,;]", quantity.before)[-1] + re.split(r"[,;]| and ", quantity.after)[0]
            if not CHANGED.search(clause):
                yield from _of_a_field(vocabulary, quantity, named) or _of_the_text(
                    vocabulary, quantity, named
                )
    for header, *rows in game.tables:
        for name, *cells in rows:
            terms = vocabulary.named(name.plain, "card") if name and not name.is_example else []
            for title, cell in (
                zip(header[1:], cells, strict=False) if terms and len(terms[0].cards) == 1 else ()
            ):
                card = terms[0].cards[0]
                for quantity in vocabulary.quantities[cell] if title and cell else ():
                    yield from _unlike_the_text(vocabulary, quantity, card)
                    for field, value in numeric_fields(vocabulary, card):
                        if title and fold(field) == fold(title.plain) and len(quantity.text.words) <= 2:
                            yield from _unlike_the_field(vocabulary, quantity, card, field, value)


def _subject(quantity: Quantity, named: list[Mention]) -> tuple[Mention, str] | None:
    """The card named last before a number, and the words between them."""
    earlier = [mention for mention in named if mention.end <= quantity.start]
    if not earlier:
        return None
    mention, sentence = earlier[-1], quantity.sentence
    if mention.start < sentence.start:
        is_next = mention.sentence.end == sentence.start and quantity.before.startswith(("it ", "its "))
        is_alone = not any(
            other.sentence == mention.sentence and quantity.number in other.cards[0].fields.values()
            for other in earlier[:-1]
        )
        return (mention, quantity.before[2:].removeprefix("s")) if is_next and is_alone else None
    amount = [word.lower for word in mention.words_before(1)]
    is_several = any(NUMBER_WORDS.get(word, int(word) if word.isdecimal() else 1) > 1 for word in amount)
    is_listed = len(earlier) > 1 and re.fullmatch(
        r",? (?:and|or) (?:an? |the )?", mention.text.plain[earlier[-2].end : mention.start]
    )
    if (is_several or is_listed) and "each" not in sentence.plain:
        return None
    return mention, quantity.text.plain[mention.end : quantity.start].lower()


def _of_a_field(vocabulary: Vocabulary, quantity: Quantity, named: list[Mention]) -> list[Finding]:
    if quantity.is_relative:
        return []
    later = next((m for m in named if quantity.end <= m.start < quantity.sentence.end), None)
    if later and not CHANGED.search(quantity.before + quantity.after.partition(" and ")[0]):
        fields, between = (
            dict(numeric_fields(vocabulary, later.cards[0])),
            quantity.after[: later.start - quantity.end],
        )
        field = (
            cost_field(vocabulary, fields) or field_given(vocabulary, quantity, fields)
            if quantity.verb in ("pay", "spend") and _PAYS_FOR.fullmatch(between)
            else None
        )
        field = field or (
            field_given(vocabulary, quantity, fields) if re.fullmatch(r"[- ]\w+ ", between) else None
        )
        if field:
            return _unlike_the_field(vocabulary, quantity, later.cards[0], field, fields[field])
    if not (subject := _subject(quantity, named)):
        return []
    mention, between = subject
    fields = dict(numeric_fields(vocabulary, mention.cards[0]))
    is_described = (_DESCRIBES.fullmatch(between) and not _CHANGES.search(between)) or (
        between.startswith((" is ", ",")) and re.search(r"\b(?:at|with) an? \w+ of $", between)
    )
    is_described = is_described or re.fullmatch(r"(?: \w+){1,4}, whose \w+ is ", between)
    field = field_given(vocabulary, quantity, fields) if is_described else None
    stats = stats_in_text(vocabulary, mention.cards[0]) if is_described and not field else {}
    if (name := field_given(vocabulary, quantity, dict.fromkeys(stats, 0))) and stats[
        name
    ].number != quantity.number:
        return [
            _finding(quantity, mention.cards[0], f"says '{stats[name].sentence}'", stats[name].position())
        ]
    if between == ", " and re.search(r"\b(?:with|has|had|holds) (?:\w+ )?$", mention.before):
        field = None  # 'She starts with her Anvil, 7 coins and 3 ore.'
    if between == " for " and quantity.noun and vocabulary.game.is_strict and "sell" not in mention.before:
        field = field_given(vocabulary, quantity, fields)
    # In an example, 'the Anvil: attack 2' may as well be the player's attack.
    if (
        field
        and between.startswith((":", ","))
        and quantity.text.is_example
        and not re.search(r"which|with|worth|cost|wh", between)
    ):
        field = None

    if (
        between.rstrip("$€£") in (" for ", ", paying ", " and pays ")
        and _BUYS.search(mention.before)
        and not CHANGED.search(quantity.sentence.plain)
    ):
        is_price = not quantity.noun or (
            vocabulary.named(quantity.noun[0].text, "resource", "field") and quantity.unit != "damage"
        )
        field = (
            (cost_field(vocabulary, fields) or field_given(vocabulary, quantity, fields))
            if is_price
            else None
        )
    if between == " is " and (of := re.search(r"\bthe (\w+) of (?:the |an? )?$", mention.before)):
        field = next((name for name in fields if fold(name) == fold(of[1])), None)
    return _unlike_the_field(vocabulary, quantity, mention.cards[0], field, fields[field]) if field else []


def _of_the_text(vocabulary: Vocabulary, quantity: Quantity, named: list[Mention]) -> list[Finding]:
    subject = _subject(quantity, named)
    if not subject or len(subject[1].split()) > 8 or CHANGED.search(quantity.sentence.plain):
        return []
    if re.search(r"\bthen\b|;", subject[1]):
        return []
    return _unlike_the_text(vocabulary, quantity, subject[0].cards[0])


def _unlike_the_text(vocabulary: Vocabulary, quoted: Quantity, card: Card) -> list[Finding]:
    texts = [text for text in vocabulary.game.texts_of.get(card, ()) if text is not quoted.text]
    printed = [
        q for text in texts for q in vocabulary.quantities.get(text, ()) if q.unit and q.unit == quoted.unit
    ]
    if any(quantity.number == quoted.number for quantity in printed):
        return []
    if quoted.text.is_example and (
        len(printed) > 1 or any(re.search(r"(?<!\bto )\b(?:each|per|every)\b", q.after) for q in printed)
    ):
        return []
    for quantity in printed:
        verbs = {"gain" if q.is_bonus else q.verb for q in (quantity, quoted)}
        if len(verbs) == 1 or any(verbs <= alike for alike in _LIKE_VERBS):
            return [_finding(quoted, card, f"says '{quantity.phrase}'", quantity.position())]
    return []


def _unlike_the_field(
    vocabulary: Vocabulary, quoted: Quantity, card: Card, field: str, value: int
) -> list[Finding]:
    if quoted.number == value:
        return []
    label = vocabulary.game.deck.label_of(field)
    # Long rules go through the cases of a card whose own text changes this number.
    may_vary = vocabulary.game.has_long_rules and any(w in card.text.lower() for w in (label.lower(), "free"))
    return [_finding(quoted, card, f"has {label} {value}", card.field_origin(field).position(), may_vary)]


def _finding(quoted: Quantity, card: Card, has: str, place: Position, is_guess: bool = False) -> Finding:
    lead = quoted.words_before(1) if not quoted.noun else []
    said = Excerpt(quoted.text, lead[0].start if lead else quoted.start, quoted.phrase.end)
    message = f"the rules say '{said}', but '{card.label}' {has}{cited(place)}"
    hint = "Correct one of them, or put the number in [values] and use it in both."
    return warning(CODE, quoted, message, hint, Related("the card", place), is_guess=is_guess)
