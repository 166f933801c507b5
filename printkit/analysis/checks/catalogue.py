"""All the checks, and the pages that explain their findings."""

from printkit.analysis.checks import waivers
from printkit.analysis.checks.page import Page
from printkit.analysis.checks.rules import (
    duplicate_name,
    low_contrast,
    missing_component,
    never_given,
    number_mismatch,
    odd_one_out,
    requirement,
    short_supply,
    spelling,
    term_drift,
    undefined_term,
    unknown_card,
    unknown_type,
    unused_term,
    unused_value,
)
from printkit.base.findings import Problem
from printkit.base.names import did_you_mean

TEXT_CHECKS = (
    unknown_card,
    never_given,
    short_supply,
    duplicate_name,
    unknown_type,
    number_mismatch,
    term_drift,
    undefined_term,
    missing_component,
    odd_one_out,
    spelling,
    requirement,
    unused_term,
)
"""Modules, each with a PAGE and a `check(game)` that needs nothing drawn."""

_OF_BUILD = (
    Page(
        "broken-reference",
        "a `[[reference]]` that names no card",
        "A reference matches an id, or a name in any case. This is an error, and stops `build` too.",
        """
        [[card]]
        name = "Lamplighter"
        text = "Take [[Lantern]]."
        """,
    ),
    Page(
        "no-match",
        "a filter with a value that no card has",
        "It is most often a slip, which makes a `{count:...}` print 0 or a requirement test nothing.",
        """
        [[require]]
        message = "Rats are few"
        where = "type=Rats"
        count = "<=3"

        [[card]]
        name = "Stowaway"
        type = "Rat"
        """,
    ),
    Page(
        "text-too-small",
        "text that fits only below 6 pt",
        "Text shrinks to fit and is never cut. Shorten it, use a larger card, or give its box more room.",
    ),
    Page("text-overflow", "text that does not fit even at 3 pt", "This is an error, and stops `build` too."),
    Page(
        "text-covered",
        "text that a later box, picture or text is drawn over",
        "Later boxes cover earlier ones. Leave room for a badge with padding, or put the text last.",
    ),
    Page(
        "off-card",
        "an icon, shape or picture that lies beyond the card's edge",
        'Often the last of a long row of pips. Make them smaller, or give their row `wrap="true"`.',
    ),
    Page(
        "missing-glyph",
        "a character that none of the fonts has",
        "Name a font that has it under `fallback` in `[fonts]`, or use another character.",
    ),
    Page(
        "missing-art",
        "a picture that is named and is not there",
        "A placeholder is printed, so that a draft can be played.",
        """
        [[card]]
        name = "Raft"
        image = "raft.png"
        """,
    ),
    Page(
        "low-resolution",
        "a picture with too few pixels for its printed size",
        "It will print soft or blocky. Use a larger file or an SVG; 300 pixels to the inch is sharp.",
    ),
    Page(
        "outside-safe-area",
        "text so near the edge that a crooked cut would clip it",
        "Give the template more padding, or set `safe` in `[print]`. `build --guides` draws the line.",
    ),
)
PAGES: tuple[Page, ...] = (
    *(module.PAGE for module in (*TEXT_CHECKS, unused_value, low_contrast, waivers)),
    *_OF_BUILD,
)


def explain(code: str) -> str:
    """The page for a finding's code, in Markdown."""
    pages = {page.code: page for page in PAGES}
    if code not in pages:
        hint = did_you_mean(code, pages) or f"There are pages for: {', '.join(pages)}."
        raise Problem("unknown-code", f"there is no page for '{code}'", hint)
    return pages[code].markdown
