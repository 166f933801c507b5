"""`printkit release`."""

from pathlib import Path

from printkit.app.cli import options
from printkit.app.cli.reading import reads_a_deck
from printkit.app.cli.report import printable, progress_bar, short_path, show_findings
from printkit.base.names import counted
from printkit.base.sources import ReadOptions

EXAMPLES = (
    "printkit release 4-walls --out upload          # one zip for the game's download page",
    "printkit release cards.xlsx --rules rules.md",
)


@reads_a_deck("template", "rules", "root")
def command(
    deck: options.DeckArgument = None,
    out: options.Out = Path("output"),
    force: options.Force = False,
    *,
    reading: ReadOptions,
) -> None:
    """Check a deck, and pack all that a player prints as one zip file."""
    from printkit.deck.loading.locate import find_deck
    from printkit.jobs.release.run import START_PAGE, release_deck

    with progress_bar() as progress:
        result = release_deck(
            find_deck(deck, reading.sheet),
            out=out,
            force=force,
            options=reading,
            progress=progress,
        )
    show_findings(result.findings)
    size = f"{counted(len(result.names), 'file')}, {result.path.stat().st_size / 1e6:.1f} MB"
    print(
        printable(
            f"Wrote {short_path(result.path)} ({size})\n{START_PAGE} in it tells a player what to print."
        )
    )
