"""The options that `build` and `calibrate` share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from printkit.app.cli.options import wrong_call

Paper = Annotated[
    str | None,
    typer.Option(
        "--paper", metavar="SIZE", help="a4 (default), letter, legal, a3, a5... or a measure like 216x330mm."
    ),
]
Flip = Annotated[
    str | None,
    typer.Option("--flip", metavar="long|short", help="The edge on which the printer turns a sheet over."),
]
BackOffset = Annotated[
    str | None,
    typer.Option("--back-offset", metavar="X,Y", help="Move every back right and down, in millimetres."),
]
NoSettings = Annotated[bool, typer.Option("--no-settings", help="Leave out your saved printer settings.")]


@contextmanager
def wrong_calls() -> Iterator[None]:
    from printkit.jobs.printing.choices import BadOption

    try:
        yield
    except BadOption as bad:
        raise wrong_call(bad, bad.flag) from None
