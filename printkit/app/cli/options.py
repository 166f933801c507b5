"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from printkit.app.cli.report import printable
from printkit.base.findings import Problem

_DECK_HELP = "A deck's folder or .toml file, a bundled game, a card list or a Google Sheet's link."

DeckArgument = Annotated[str | None, typer.Argument(metavar="[DECK]", help=_DECK_HELP, show_default=False)]
DecksArgument = Annotated[
    list[str] | None, typer.Argument(metavar="[DECK]...", help=_DECK_HELP, show_default=False)
]
Out = Annotated[Path, typer.Option("--out", metavar="DIR", help="Where to write.")]
Force = Annotated[bool, typer.Option("--force", help="Replace files that printkit did not write.")]
Root = Annotated[
    Path | None,
    typer.Option(
        "--root",
        metavar="DIR",
        exists=True,
        file_okay=False,
        help="Let the deck's paths lead anywhere inside this folder.",
    ),
]


def wrong_call(problem: Problem, flag: str | None = None) -> typer.BadParameter:
    """The error to raise for a bad option, which has an exit status of its own."""
    return typer.BadParameter(printable(f"{problem.message}. {problem.hint or ''}".strip()), param_hint=flag)
