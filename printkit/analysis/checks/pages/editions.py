"""The findings of translations and expansions."""

from printkit.analysis.checks.page import FindingPage

PAGES = (
    FindingPage(
        "untranslated",
        "a text that has no [translation](translations.md)",
        "It prints in the deck's own language. `build --language` warns of it too.",
    ),
    FindingPage(
        "stale-translation",
        "a translation whose source has changed since, or that is marked fuzzy",
        """
        It may state the old rule, so the source is printed instead. `printkit translate` puts the old source
        beside the new one; correct the translation, and remove its fuzzy mark.
        """,
    ),
    FindingPage(
        "translation-mismatch",
        "a number, symbol, value or card reference that differs between a translation and its source",
        """
        Their order is free, and so is the way a language writes 1,000 or 1.5. Keep other numbers as digits:
        only a 1 may become a word.
        """,
    ),
    FindingPage(
        "translation-drift",
        "a keyword, term, type or card's name that is translated in two ways, or two that have become one",
        """
        It also compares words that stand in bold, before a colon, or alone at the start of a card's text.
        Endings may differ. For a word whose stem changes, list its forms in the translation of the keyword or
        term, as in `aller | va`.
        """,
    ),
    FindingPage(
        "removed-card",
        "a reference to a card that an [expansion](expansions.md) removes",
        """
        On a card, remove or replace that card too. For one in the base's rulebook, it is enough that the
        expansion's rulebook names the card, to say that it goes.
        """,
    ),
)
