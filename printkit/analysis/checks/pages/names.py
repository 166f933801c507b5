"""The findings about names that the game does not have."""

from printkit.analysis.checks.page import FindingPage

PAGES = (
    FindingPage(
        "unknown-card",
        "a name that reads as a card's and is none, or that has the wrong article",
        """
        It looks at words in quotes and words with capitals, ignoring case, plurals and punctuation. A name is
        reported if it nearly matches a card's ("Grapling Hook"), shares a word with one ("Gate Sentry" for
        Gate Warden), or stands where a card would ("search for", "plays", "gets +2"). Where many cards
        name themselves ("When Gate Warden dies"), so is a card that has another name in that place. Things
        said aloud, tokens that a card creates and parts of a name are left alone. Write `[[Name]]` to have a
        name checked with certainty.
        """,
        """
        [[card]]
        name = "Grappling Hook"

        [[card]]
        name = "Chandler"
        text = 'Search the deck for "Grapling Hook".'
        """,
    ),
    FindingPage(
        "unknown-type",
        "a type that no card has, or a card's type that is nearly a commoner one",
        """
        A text speaks of a type where it says "Trap cards", "destroy all Traps" or "a Trap you control". A
        card's own type is reported if it looks misspelled, or if the rules mention every type but that one.
        Types need not be declared, but once `[types]` declares half of those in use (`given_only` ones
        aside), the rest are reported. A type such as `Thing - Weapon` is compared part by part.
        """,
        """
        [[card]]
        name = "Cutlass"
        type = "Weapon"
        count = 3

        [[card]]
        name = "Musket"
        type = "Waepon"
        """,
    ),
    FindingPage(
        "undefined-term",
        "a keyword, phase, zone, resource, symbol or abbreviation that the rules do not have",
        """
        - A keyword: a word in bold, before a colon or a reminder, alone as a sentence, after "gains", or in a
          column of keywords. If its reminder is another keyword's definition, it is taken for that one's old
          name.
        - A phase ("during your Cleanup Phase"), a zone ("from your Quay") or a resource ("pay 4 mana").
        - A symbol, or a value of a column, where the rules have all the others.
        - An abbreviation that fits two cards. With `--all`, also one that nothing explains.

        Any use in the rulebook or the glossary defines a word. Where the rules leave many words unexplained,
        these findings appear only with `--all`.
        """,
        """
        [[card]]
        name = "Bilge Rat"
        text = "**Scurry:** draw a card."
        """,
        """
        Draw a card on your turn.
        """,
    ),
    FindingPage(
        "unused-term",
        "a keyword that no card has, or a term of the glossary that nothing uses",
        """
        It is left over from an earlier version, or the cards say the same thing in other words. A keyword is
        one that the rulebook defines beside others that cards do have. For a term under `[terms]`, plurals
        and tenses count as uses, and so do a type, a field and another term's definition.
        """,
        """
        [terms.marooned]
        means = "On a space with no way out."

        [[card]]
        name = "Raft"
        """,
    ),
    FindingPage(
        "unknown-heading",
        "a reference to a section that the rulebook does not have",
        """
        It reads links, "see Combat", "the Combat section", "section 4.2" and the entries of a table of
        contents. A heading, a word of one, or the label of a glossary entry will do.
        """,
        """
        [[card]]
        name = "Raft"
        """,
        """
        ## Setup

        Deal the cards (see Shuffling).

        ## Winning

        Reach the shore.
        """,
    ),
)
