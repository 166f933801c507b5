"""'A turn has four phases:', followed by five."""

import re
from collections.abc import Iterator

from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.language.english import stem_set
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related
from printkit.base.names import listed

CODE = "number-mismatch"
_LISTED = stem_set("phase step stage type kind way zone")


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    yield from _lists(vocabulary)
    phases = [
        term
        for term in vocabulary.of_kind("phase")
        if term.definition and term.name.lower().endswith("phase")
    ]
    for text in vocabulary.game.rules if len(phases) > 1 else ():
        for count in vocabulary.quantities[text]:
            is_of_the_turn = count.after.startswith(" phases") and re.search(
                r"\b(?:turn|round) (?:has|consists of|is made up of) $", count.before
            )
            has_its_list = (
                any(
                    items and items[0].lead_in == count.sentence.plain.strip().lower()
                    for items in vocabulary.game.lists
                )
                if is_of_the_turn
                else False
            )
            if is_of_the_turn and abs(count.number - len(phases)) == 1 and not has_its_list:
                message = (
                    f"the rules say '{count.phrase}', but name {len(phases)}: "
                    f"{listed([term.name for term in phases], 8)}"
                )
                yield warning(
                    CODE,
                    count,
                    message,
                    "Correct the number or the phases.",
                    Related("the first of them", phases[0].position()),
                )


def _lists(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    previous = dict(zip(game.rules[1:], game.rules, strict=False))
    for items in game.lists if game.is_english else ():
        lead = previous.get(items[0]) if len(items) > 1 else None
        if lead is None or lead.role != "paragraph":
            continue
        counts = [q for q in vocabulary.quantities[lead] if q.sentence == lead.sentences[-1] and q.number > 1]
        if len(counts) == 1 and counts[0].unit in _LISTED and 0 < abs(counts[0].number - len(items)) <= 2:
            (count,) = counts
            if not re.search(r"\b(?:first|last|any|choose|up to|next)\b", count.before) and not re.search(
                r"\b(?:then|followed|plus|and)\b", count.after
            ):
                message = f"the rules say '{count.phrase}', but the list below has {len(items)}"
                related = Related("the list", items[0].whole.position())
                yield warning(CODE, count, message, "Correct the number or the list.", related)
