"""`printkit new`."""

from pathlib import Path
from typing import Annotated

import typer

from printkit.app.cli import options
from printkit.app.cli.reading import reads_a_deck
from printkit.app.cli.report import printable, short_path, show_findings
from printkit.base.names import counted
from printkit.base.sources import ReadOptions

EXAMPLES = (
    "printkit new my-game",
    "printkit new my-game --from cards.xlsx     # the cards stay in the spreadsheet",
    "printkit new my-walls --from 4-walls       # a bundled game, to change",
    "printkit new my-game --template classic    # copy a template in; also into a deck that exists",
)
_MOST_FILES_NAMED = 8


@reads_a_deck()
def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to make.", show_default=False)],
    start_from: Annotated[
        str | None, typer.Option("--from", metavar="LIST|GAME", help="A card list or a bundled game.")
    ] = None,
    template: Annotated[
        str | None, typer.Option("--template", metavar="NAME", help="A bundled template to copy for editing.")
    ] = None,
    force: options.Force = False,
    *,
    reading: ReadOptions,
) -> None:
    """Start a deck, with a rulebook, to edit."""
    from printkit.jobs.starter.new import new_deck

    result = new_deck(folder, start_from=start_from, template=template, force=force, options=reading)
    lines = [f"Wrote {short_path(path)}" for path in result.files[:_MOST_FILES_NAMED]]
    if more := len(result.files[_MOST_FILES_NAMED:]):
        lines.append(f"... and {counted(more, 'more file')}")
    print(printable("\n".join(lines)), flush=True)
    show_findings(result.findings)
    if result.path in result.files:
        typed = f'"{folder}"' if " " in str(folder) else folder
        print(printable(f"\nSee it as you edit:  printkit preview {typed}"))
        print(printable(f"Print it:            printkit build {typed}"))
