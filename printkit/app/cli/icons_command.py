"""`printkit icons`: search the bundled icons."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from printkit.app.cli.options import Force
from printkit.app.cli.report import say, short_path

EXAMPLES = (
    "printkit icons dragon                     # the names that hold this word",
    "printkit icons broken shield              # those that hold both",
    "printkit icons dragon --pdf dragons.pdf   # see them",
)


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WORD]...", help="What a name must hold; none lists all.", show_default=False
        ),
    ] = None,
    pdf: Annotated[
        Path | None, typer.Option("--pdf", metavar="FILE", help="Also draw them, with their names.")
    ] = None,
    force: Force = False,
) -> None:
    """Search the bundled icons, for {icon:NAME} in text and "icon:NAME" as an image."""
    from printkit.base.names import counted
    from printkit.layout.art.icon_search import find_icons

    names = find_icons(*words or ())
    if not names:
        raise _nothing_found(words or ())
    if pdf:
        from printkit.jobs.printing.icon_catalog import write_icon_catalog

        write_icon_catalog(names, pdf, force=force)
    print("\n".join(names))
    if pdf:
        say(f"Wrote {short_path(pdf)}: {counted(len(names), 'icon')}.")


def _nothing_found(words: Sequence[str]) -> Exception:
    from printkit.base.bundled.icon_set import icon_names
    from printkit.base.findings import Problem
    from printkit.base.names import did_you_mean, listed

    known = sorted({part for name in icon_names() for part in name.split("-")})
    guesses = (did_you_mean(word, known) for word in words if word.lower() not in known)
    hint = next(filter(None, guesses), "Try fewer words, or others; the names are in English.")
    return Problem("unknown-icon", "no icon's name holds " + listed([f"'{word}'" for word in words]), hint)
