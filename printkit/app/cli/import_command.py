"""`printkit import`."""

from pathlib import Path
from typing import Annotated

import typer

from printkit.app.cli.reading import reads_a_deck
from printkit.app.cli.report import say, short_path, show_findings
from printkit.base.names import counted
from printkit.base.sources import ReadOptions

EXAMPLES = (
    "printkit import cards.xlsx                    # deck.toml, beside the workbook",
    "printkit import cards.csv --out my-game --map name=Titre",
    "printkit import page.txt --out my-deck        # a Dvorak wiki page, with its rules",
)
_FILE_HELP = "A spreadsheet or its link, Lackey list or plugin, Dvorak wiki page, or folder of pictures."


@reads_a_deck("root")
def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help=_FILE_HELP, show_default=False)],
    out: Annotated[
        Path | None, typer.Option("--out", metavar="DIR", help="Where to write; by default, beside FILE.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a deck file, rules or pictures.")] = False,
    *,
    reading: ReadOptions,
) -> None:
    """Turn a card list into a deck file to edit."""
    from printkit.jobs.importing.run import import_list

    result = import_list(file, out=out, options=reading, force=force)
    show_findings(result.findings)
    deck_file = short_path(result.deck_file)
    say(f"Wrote {deck_file}: {counted(result.cards, 'card')}, {counted(result.copies, 'copy', 'copies')}.")
    if result.rules_file:
        say(f"Wrote {short_path(result.rules_file)}.")
    if result.copied:
        say(f"Copied {counted(len(result.copied), 'file')} that the cards use.")
    quote = '"' if " " in deck_file else ""
    say(f"Print it with: printkit build {quote}{deck_file}{quote}")
