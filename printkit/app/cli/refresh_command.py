"""`printkit refresh`."""

from printkit.app.cli import options
from printkit.app.cli.report import printable, say, short_path, show_findings
from printkit.base.names import counted
from printkit.base.sources import ReadOptions

EXAMPLES = (
    "printkit new my-game --from 'https://docs.google.com/spreadsheets/d/...'",
    "printkit refresh my-game    # after each edit of the sheet",
)


def command(deck: options.DeckArgument = None, root: options.Root = None) -> None:
    """Download a deck's Google Sheets again, and show what changed."""
    from printkit.analysis.changes.notes import as_text
    from printkit.deck.loading.locate import find_deck
    from printkit.jobs.importing.refresh import refresh_deck

    result = refresh_deck(deck or find_deck(None), options=ReadOptions(root=root))
    for path in result.files:
        say(f"Downloaded {short_path(path)}.")
    show_findings(result.findings)
    cards = counted(sum(card.count for card in result.deck.cards), "card")
    print(printable(as_text(result.diff) if result.diff else f"{result.deck.name}: {cards}\n"), end="")
