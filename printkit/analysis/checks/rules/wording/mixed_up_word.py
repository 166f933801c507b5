"""A real word in the place of another, such as 'then' for 'than'."""

from collections.abc import Iterator

from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.language.mix_ups import MIX_UPS, compiled
from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.spelling.corrections import cased_like
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding

CODE = "spelling"


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    texts = game.rules_text + game.flavor if game.is_english else []
    used = set[str]().union(*(text.lowers for text in texts))
    possible = [mix_up for mix_up in MIX_UPS if not used.isdisjoint(mix_up.wrong)]
    for text in texts:
        seen = set()
        for mix_up in possible:
            for match in (
                () if text.lowers.isdisjoint(mix_up.wrong) else compiled(mix_up.pattern).finditer(text.plain)
            ):
                if match.start(1) not in seen:
                    seen.add(match.start(1))
                    right = cased_like(match[1], mix_up.right)
                    yield warning(
                        CODE,
                        Excerpt(text, *match.span(1)),
                        f"'{match[1]}' is the wrong word in '{match[0]}'",
                        f"Did you mean '{right}'?",
                        fix=right if mix_up.is_certain and text.role != "flavor" else None,
                    )
