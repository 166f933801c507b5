"""The findings that `build` has too."""

from printkit.analysis.checks.page import FindingPage

PAGES = (
    FindingPage(
        "broken-reference",
        "a `[[reference]]` that names no card",
        "A reference matches an id, or a name in any case. This is an error, and stops `build` too.",
        """
        [[card]]
        name = "Lamplighter"
        text = "Take [[Lantern]]."
        """,
    ),
    FindingPage(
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
    FindingPage(
        "text-too-small",
        "text that fits only below 6 pt",
        "Text shrinks to fit and is never cut. Shorten it, use a larger card, or give its box more room.",
    ),
    FindingPage(
        "text-overflow", "text that does not fit even at 3 pt", "This is an error, and stops `build` too."
    ),
    FindingPage(
        "text-covered",
        "text that a later box, picture or text is drawn over",
        "Later boxes cover earlier ones. Leave room for a badge with padding, or put the text last.",
    ),
    FindingPage(
        "off-card",
        "an icon, shape or picture that lies beyond the card's edge",
        'Often the last of a long row of pips. Make them smaller, or give their row `wrap="true"`.',
    ),
    FindingPage(
        "missing-glyph",
        "a character that none of the fonts has",
        "Name a font that has it under `fallback` in `[fonts]`, or use another character.",
    ),
    FindingPage(
        "missing-art",
        "a picture that is named and is not there",
        "A placeholder is printed, so that a draft can be played.",
        """
        [[card]]
        name = "Raft"
        image = "raft.png"
        """,
    ),
    FindingPage(
        "low-resolution",
        "a picture with too few pixels for its printed size",
        "It will print soft or blocky. Use a larger file or an SVG; 300 pixels to the inch is sharp.",
    ),
    FindingPage(
        "outside-safe-area",
        "text so near the edge that a crooked cut would clip it",
        "Give the template more padding, or set `safe` in `[print]`. `build --guides` draws the line.",
    ),
)
