"""The findings about numbers that disagree."""

from printkit.analysis.checks.page import FindingPage

PAGES = (
    FindingPage(
        "number-mismatch",
        "a number that the deck, a card or another rule contradicts",
        """
        - A count of cards, of a type, of a group or of one card, in figures or words: "the deck has 40
          cards", "shuffle the twelve Traps", a list of components under any heading, a table with a column
          such as Copies. The count of one pile will do. Examples, sentences with "if" or "each", and lists of
          what is dealt are left alone.
        - A number quoted for a card: "Musket, which costs 3" against its column, or "Musket deals 3 damage"
          against its text.
        - A card's text against its own column: "It is worth 5 Renown", or "move 7 instead of 4" on a card
          that has no 4.
        - One number given in two ways: the starting hand, a limit, the score that wins, the number of rounds
          or players, a threshold such as "a raid happens at 8 heat", or a rule that a summary repeats.
          Variants, and rules for some numbers of players, are left alone.
        - "Four phases" above a list of five.
        - More cards dealt at set-up than the draw pile holds, at the most `players`.

        A number written as a `{value}` in both places cannot drift.
        """,
        """
        [[card]]
        name = "Crate"
        count = 5
        """,
        """
        There are six Crates in the deck.
        """,
    ),
    FindingPage(
        "duplicate-number",
        "two cards with one collector's number",
        """
        It looks in a column such as No., Ref or Code, or one whose cells are like `TT-018` or count up, if
        nearly all its cells differ. Numbers may start again in each set or type.
        """,
        """
        [[card]]
        name = "Raft"
        number = 1

        [[card]]
        name = "Oar"
        number = 2

        [[card]]
        name = "Sail"
        number = 3

        [[card]]
        name = "Mast"
        number = 4

        [[card]]
        name = "Keel"
        number = 4
        """,
    ),
)
