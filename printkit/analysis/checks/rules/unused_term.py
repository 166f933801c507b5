import re
from collections.abc import Iterator

from printkit.analysis.checks.page import Page
from printkit.analysis.checks.reading.definitions import any_form_of
from printkit.analysis.checks.reading.english import fold
from printkit.analysis.checks.reading.game import Game
from printkit.base.findings import Finding

PAGE = Page(
    "unused-term",
    "a term of the glossary that no card or rule uses",
    """
    It is left over from an earlier version, or the cards say the same thing in other words. Plurals and
    tenses count as uses, and so do a type, a field and another term's definition.
    """,
    """
    [terms.marooned]
    means = "On a space with no way out."

    [[card]]
    name = "Raft"
    """,
)


def check(game: Game) -> Iterator[Finding]:
    deck = game.deck
    if not deck.terms:
        return
    labels = {*deck.types, *(spec.label for spec in deck.fields.values())}
    for card in game.printed:
        labels.update(card.fields, (card.name,), (str(value) for value in card.fields.values()))
    for term, own in zip(deck.terms.values(), game.glossary, strict=True):
        texts = [*(prose.text for prose in game.rules_text if prose is not own), *labels]
        spellings = [part for part in re.split(r"[/,()]", term.name) if part.strip()]
        pattern = re.compile("|".join(map(any_form_of, spellings)), re.IGNORECASE)
        # 'Knock out' is also used by 'knocks it out', and other languages inflect otherwise.
        roots = [part[: max(4, len(part) - 2)] for part in fold(term.name)]
        is_loose = len(roots) > 1 or not game.is_english
        if not any(
            pattern.search(text) or (is_loose and all(root in text.lower() for root in roots))
            for text in texts
        ):
            hint = "Use it on the cards or in the rules, or remove it."
            yield Finding(
                PAGE.code,
                "warning",
                f"nothing uses the term '{term.name}'",
                term.origin.position(),
                hint=hint,
            )
