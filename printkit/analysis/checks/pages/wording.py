"""The findings about how things are worded and spelt."""

from printkit.analysis.checks.page import FindingPage

PAGES = (
    FindingPage(
        "term-drift",
        "another word, wording or sign for something that the game has its own for",
        """
        Players take two words for two rules. With no set-up, it knows the usual alternatives of card games:
        discard pile and graveyard, tap and exhaust, next to and adjacent, "at the start of your turn" and
        "when your turn begins". It reports the one that the rules do not use, and nothing where they define
        both. It also reports "2 gold" where the other cards have a symbol. A term's `instead_of` adds words
        of your own, with their plurals and tenses. Flavour, names of cards and a term's own definition are
        left alone. It reports one card that words a moment in its own way, too: "Each time you serve this"
        beside "Whenever you serve this".

        Where the rulebook explains the cards' words, it also reports a word that the rules never use, in a
        phrase where the rules or other cards have the game's own: "destroy a Figure" beside "crumple a
        Figure".
        """,
        """
        [terms."next to"]
        means = "One space away."
        instead_of = ["beside"]

        [[card]]
        name = "Shove"
        text = "Push a rat beside you, or one next to a wall."
        """,
    ),
    FindingPage(
        "reminder-mismatch",
        "a keyword's reminder that differs between cards, or from the rules",
        """
        A reminder stands in round or square brackets after its keyword, or after a colon if it repeats the
        rules. The keyword's own number ("Haggle 2") may differ. A reminder may shorten or paraphrase the
        rules, unless the other reminders follow them word for word; another number or symbol, or one word
        changed, is always reported.
        """,
        """
        [[card]]
        name = "Tortoise"
        text = "Plated (Damage dealt to this is reduced by 2.)"
        """,
        """
        - **Plated:** Damage dealt to this is reduced by 1.
        """,
    ),
    FindingPage(
        "card-mismatch",
        "a text, type or keyword that the rules give a card and that it does not have",
        """
        It reads 'Spark says "..."', "Spark is a Relic" and "Spark has Swift". It also finds a card that calls
        itself "this Relic" and is of another type. For numbers, see [number-mismatch](#number-mismatch).
        """,
        """
        [[card]]
        name = "Spark"
        text = "Deal damage to an enemy ship."
        """,
        """
        Spark says "Deal damage to any ship".
        """,
    ),
    FindingPage(
        "spelling",
        "misspellings, doubled words and common mix-ups, in English",
        """
        A word is reported only if the bundled list (American and British) lacks it and a likely word is near.
        Clues then tell a misspelling ("Sheild") from an invented word ("unkillable"): the kind of slip, the
        words round it, and whether the game uses it again. A name needs more of them than a word of a
        sentence. A cell that is nearly a value which other cards have ("Emipre") is reported too.

        The mix-ups include it's and its, effect and affect, then and than, a and an. A deck whose `language`
        is another, or that does not read as English, is skipped.
        """,
        """
        [[card]]
        name = "Plunder"
        text = "Steal a card from from an oponent."
        """,
    ),
    FindingPage(
        "unfinished-text",
        "text that was left to be finished later",
        """
        It finds TODO, TBD, "???", "lorem ipsum", "[insert effect]", a spreadsheet's `#REF!`, a sentence that
        breaks off, a bracket that is never closed, and a question in brackets in a card's rules. Columns of
        notes are left alone.
        """,
        """
        [[card]]
        name = "Plunder"
        text = "Steal ??? cards."
        """,
    ),
)
