"""One card that words a moment in its own way: 'Each time you serve this' among 'Whenever you serve this'."""

import re
from collections import defaultdict
from collections.abc import Iterator

from printkit.analysis.checks.warn import cited, warning
from printkit.analysis.vocabulary.language.english import FUNCTION_WORDS
from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related

CODE = "term-drift"
_ALIKE = (
    {"when", "upon", "on", "once", "as soon as"},
    {"after", "upon", "on", "once"},
    {"whenever", "each time", "every time", "any time"},
)
"""Games tell 'when', 'whenever' and 'after' apart, so no set has two of them."""
_OPENERS = "|".join(sorted(set[str]().union(*_ALIKE)))
_TRIGGER = re.compile(rf"(?i)(?:^|(?<=[.:)\]] ))({_OPENERS}) (?!per |an? |each )([a-z' ]{{3,50}})(?=,)")


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    events: dict[frozenset[str], dict[str, list[Excerpt]]] = defaultdict(lambda: defaultdict(list))
    for text in {text.plain: text for text in game.card_text}.values() if game.is_english else ():
        for match in _TRIGGER.finditer(text.plain):
            words = text.words_in(*match.span(2))
            event = {word.root for word in words if word.lower not in FUNCTION_WORDS and word.stem != "card"}
            # Whose turn or card it is may be all that tells two moments apart.
            event |= {word.lower for word in words} & {"your", "their", "each", "another", "a", "an", "not"}
            if event:
                events[frozenset(event)][match[1].lower()].append(Excerpt(text, *match.span()))
    for wordings in events.values():
        usual = max(wordings, key=lambda opener: len(wordings[opener]))
        model = wordings[usual][0]
        for opener, (use, *more) in wordings.items():
            if opener != usual and not more and any({opener, usual} <= alike for alike in _ALIKE):
                place = model.position()
                yield warning(
                    CODE,
                    use,
                    f"'{use}' is used where other cards say '{model}'{cited(place)}",
                    "Word them alike, unless another moment is meant.",
                    Related(f"'{model}' is used here", place),
                    is_guess=len(wordings[usual]) == 1 and not game.is_tidy,
                )
