"""A card whose text contradicts one of its own columns."""

import re
from collections import defaultdict
from collections.abc import Iterator

from printkit.analysis.checks.rules.numbers.card_numbers import cost_field, field_given, numeric_fields
from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.language.english import fold
from printkit.analysis.vocabulary.reading.quantities import Quantity
from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related

CODE = "number-mismatch"
_ITSELF = r"(?:this(?: \w+)?|it|<name>)"
_OF_ITSELF = re.compile(
    rf"(?:^|[,;:] |\band ){_ITSELF} (?:(?:still|always|normally|usually|really) )?(?:is worth|has|costs"
    rf"|needs|requires|scores|is an?)(?: an?)?(?: \w+ of)? $"
    rf"|^\W*(?:worth|costs) $"
)
_ITS_OWN = re.compile(
    r"\b(?:its|his|her|this(?: \w+)?['’]s|<name>['’]s)(?: (?:usual|printed|normal|base|full|own))?"
    r"(?:(?: \w+){1,2} (?:of|is)| \w+ \()? ?$"
)
_PRINTED = re.compile(r"(?:instead of|rather than|not) (?:the|its) (?:printed|listed|usual|normal) $")
_CONDITIONAL = re.compile(
    r"(?<!even )(?<!only )\b(?:if|while|unless|when|whenever|instead|for each|for every|per|during|until"
    r"|against"
    r"|as long)\b"
)


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    habits: dict[tuple[str, str, str], list[tuple[Quantity, int]]] = defaultdict(list)
    for text in vocabulary.game.card_text if vocabulary.game.is_english else ():
        fields = (
            dict(numeric_fields(vocabulary, text.card)) if text.card and vocabulary.quantities[text] else {}
        )
        for quantity in vocabulary.quantities[text] if fields else ():
            field = field_given(vocabulary, quantity, fields)
            if not field and re.search(r"instead|rather|cost", text.plain):
                field = _usual_cost(vocabulary, quantity, fields) or _replaced(vocabulary, quantity, fields)
            if not field and _PRINTED.search(quantity.before) and not quantity.noun:
                field = _printed(vocabulary, quantity, fields)
            if field and _speaks_of_itself(vocabulary, quantity, field):
                if fields[field] != quantity.number:
                    yield _finding(vocabulary, quantity, field, fields[field])
            elif field:
                habits[field, quantity.verb, quantity.unit].append((quantity, fields[field]))
    # Where 'Deal N damage' repeats the Damage column on the other cards, it is meant to on this one.
    for (field, _, _), uses in habits.items():
        agreeing = {quantity.card for quantity, value in uses if quantity.number == value}
        others = [(q, value) for q, value in uses if q.card not in agreeing]
        is_varied = len({value for q, value in uses if q.card in agreeing}) > 1
        if is_varied and len(agreeing) >= max(3, 4 * len(others)):
            yield from (
                _finding(vocabulary, q, field, value)
                for q, value in others
                if not _CONDITIONAL.search(q.after)
            )


def _before(vocabulary: Vocabulary, quantity: Quantity) -> str:
    """Its sentence so far, with <name> for the card's own name."""
    before = quantity.before
    for mention in vocabulary.mentions_in(quantity.sentence):
        if quantity.card in mention.cards:
            before = before.replace(mention.plain.lower(), "<name>")
    return before


def _replaced(vocabulary: Vocabulary, quantity: Quantity, fields: dict[str, int]) -> str | None:
    """'This has 4 Attack instead of 3.'"""
    earlier = [
        q for q in vocabulary.quantities[quantity.text] if quantity.sentence.start <= q.start < quantity.start
    ]
    is_bare = not quantity.noun or quantity.noun[0].lower in ("shown", "printed")
    is_instead = earlier and is_bare and re.search(r"(?:instead of|rather than) (?:the )?$", quantity.before)
    if not is_instead:
        return None
    is_stated = earlier[-1].verb in ("has", "worth", "scor", "is", "tak") or earlier[-1].before.endswith(
        " of "
    )
    return field_given(vocabulary, earlier[-1], fields) if is_stated else None


def _printed(vocabulary: Vocabulary, quantity: Quantity, fields: dict[str, int]) -> str | None:
    """'Its Force is 4, not the printed 6': the column that the sentence names last, or else the cost."""
    before = [word.stem for word in quantity.words_before(12)]
    named = [field for stem in reversed(before) for field in fields if fold(field) == (stem,)]
    if named:
        return named[0]
    return cost_field(vocabulary, fields) if " this for " in quantity.before else None


def _usual_cost(vocabulary: Vocabulary, quantity: Quantity, fields: dict[str, int]) -> str | None:
    """'This costs 2 instead of 5.'"""
    pattern = (
        rf"\b(?:{_ITSELF} costs|(?:pay|play|buy)\b.* {_ITSELF})\b.* (?:instead of|rather than)(?: the usual"
        rf"| its usual)? $"
    )
    is_refund = re.match(r"\w* ?(?:it|this) cost\b", quantity.after.lstrip())
    return (
        cost_field(vocabulary, fields)
        if is_refund or re.search(pattern, _before(vocabulary, quantity))
        else None
    )


def _speaks_of_itself(vocabulary: Vocabulary, quantity: Quantity, field: str) -> bool:
    before, sentence = _before(vocabulary, quantity), quantity.sentence
    is_a_change = re.match(r"(?: \S+){0,2}(?: instead| rather| in place|, not)\b", quantity.after)
    if quantity.is_relative or is_a_change:
        return False
    if re.search(r"\bthe $", before) and re.match(r" \w+ (?:for|of|on|from) this\b", quantity.after):
        return True
    if re.search(r"\b(?:all|the full) $", before):
        return vocabulary.game.is_strict
    if re.match(r"(?: \w+)? (?:it|this) cost\b", quantity.after) and "this" in before:
        return True
    if re.search(r"(?:instead of|in place of|rather than|, not)(?: \w+){0,4} $", before):
        return bool(
            re.search(r"\b(?:this|his|her|<name>)", before.replace("<", " <"))
            or "<name>" in before
            or _is_still_itself(quantity)
        )
    if re.search(r"\bits printed (?:\w+ of )?$", before) and "this" in before:
        return True
    # 'It' is the card itself unless the text has just chosen another.
    earlier = quantity.text.plain[: quantity.start].lower()
    is_about_another = "this" not in earlier and re.search(
        r"\b(?:an?|target|choose|each|that|another)\b", earlier[: sentence.start + 12]
    )
    if is_about_another and "<name>" not in before:
        return False
    if _ITS_OWN.search(before.rstrip("$€£")):
        return not re.search(r"\b(?:if|while|unless|set|becomes?)\b", before.rpartition(",")[2])
    label = re.escape(field.replace("_", " "))
    is_stat = re.fullmatch(rf"\W*(?:base )?{label}:? ", before) and not quantity.noun
    # In 'This normally costs 5, but 2 less if you have a Ship', the condition is the exception's.
    clause = quantity.after.partition(" but ")[0]
    return bool(_OF_ITSELF.search(before) or is_stat) and not _CONDITIONAL.search(before + clause)


def _is_still_itself(quantity: Quantity) -> bool:
    """'When you serve this, gain 2 tips. It scores 6 instead of 4.'"""
    return (
        bool(re.search(r"(?:^|, )it ", quantity.before))
        and "this" in quantity.text.plain[: quantity.start].lower()
    )


def _finding(vocabulary: Vocabulary, quantity: Quantity, field: str, value: int) -> Finding:
    card = quantity.card
    assert card is not None
    lead = quantity.words_before(2)
    said = Excerpt(quantity.text, lead[0].start if lead else quantity.start, quantity.phrase.end)
    label = vocabulary.game.deck.label_of(field)
    return warning(
        CODE,
        quantity,
        f"the text of '{card.label}' says '{said}', but its {label} is {value}",
        f"Correct one of them, or write {{card.{field}}} in the text.",
        Related(f"its {label}", card.field_origin(field).position()),
    )
