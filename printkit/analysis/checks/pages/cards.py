"""The findings about the card list itself."""

from printkit.analysis.checks.page import FindingPage

PAGES = (
    FindingPage(
        "missing-stat",
        "the one card of a type with an empty cell that all the others have filled",
        """
        It looks at columns of numbers, and of a few choices such as a faction. Where a column has gaps in
        other types too, a blank is taken to mean none.
        """,
        """
        [[card]]
        name = "Raft"
        type = "Ship"
        speed = 1

        [[card]]
        name = "Sloop"
        type = "Ship"
        speed = 2

        [[card]]
        name = "Cutter"
        type = "Ship"
        speed = 3

        [[card]]
        name = "Brig"
        type = "Ship"
        """,
    ),
    FindingPage(
        "duplicate-name",
        "one name with two different texts",
        """
        Usually one copy was edited and the others were not. Capitals and spacing in the name do not count.
        Cards that share a name and a text, and differ in a field such as a suit, are left alone.
        """,
        """
        [[card]]
        name = "Ambush"
        text = "Draw 2 cards."

        [[card]]
        name = "Ambush"
        text = "Draw 3 cards."
        """,
    ),
    FindingPage(
        "never-given",
        "a `given_only` card that no other card names",
        """
        Such a card stays out of the draw pile, so nobody will ever hold it. A Dvorak deck's Extras are
        `given_only`. A card is named by a reference, by its name in a text, or by a field that holds its name
        or id. A card that gives "a random Extra" gives them all. Cards that only name each other are not
        given.
        """,
        """
        [types.Extra]
        given_only = true

        [[card]]
        name = "Lantern"
        type = "Extra"
        """,
    ),
    FindingPage(
        "short-supply",
        "more cards that give a card than copies of it",
        """
        Every copy of a giver counts, and "give two" counts twice. It applies to `given_only` cards, and to
        any card that is given while its `count` is 0. If the rules say what happens when the supply runs out,
        waive it with that as the reason.
        """,
        """
        [types.Extra]
        given_only = true

        [[card]]
        name = "Lantern"
        type = "Extra"

        [[card]]
        name = "Lamplighter"
        count = 2
        text = "Give [[Lantern]] to a player."
        """,
    ),
    FindingPage(
        "missing-component",
        "a die, coin, counter or token that cards use and the list of components lacks",
        """
        Things are listed by `components`, by a `[[piece]]`, in the rulebook's list of components under any
        heading, or after "you will need". Plain "counters" in a list cover every kind. Where the game has no
        list at all, any mention in the rulebook will do, and the finding appears only with `--all`.
        """,
        """
        [[card]]
        name = "Gamble"
        text = "Roll a d6. On a 6, draw two cards."
        """,
        """
        ## What you need

        - A coin
        """,
    ),
    FindingPage(
        "odd-one-out",
        "a card that strays from its fellows",
        """
        - The one card of a type that lacks a keyword which three or more others, all the rest, have.
        - With `--all`, a sentence that other cards have too, but for punctuation, capitals, a dropped small
          word or a like one ("may" and "can"). A different number, name or direction is taken to be meant.
        - With `--all`, a name without its capitals in a deck of Title Case, or starting in lower case.
        """,
        """
        [[card]]
        name = "Rum"
        type = "Keg"
        text = "Burst: lose a turn."

        [[card]]
        name = "Tar"
        type = "Keg"
        text = "Burst: lose a card."

        [[card]]
        name = "Oil"
        type = "Keg"
        text = "Burst: lose a ship."

        [[card]]
        name = "Ale"
        type = "Keg"
        text = "Lose a sail."
        """,
    ),
)
