"""`printkit export`."""

import datetime
from pathlib import Path
from typing import Annotated

import typer

from printkit.app.cli.options import (
    DeckArgument,
    Force,
    Out,
    wrong_call,
)
from printkit.app.cli.reading import reads_a_deck
from printkit.app.cli.report import progress_bar, say, short_path, show_findings
from printkit.base.findings import Problem
from printkit.base.names import counted, listed
from printkit.base.sources import ReadOptions
from printkit.outputs.exports.targets import TARGETS

EXAMPLES = (
    "printkit export 4-walls --to lackey --zip",
    "printkit export 4-walls --to mush",
    "printkit export 4-walls --to tts --base-url https://example.org/4-walls/",
    "printkit export 4-walls --to png --preset game-crafter",
    "printkit export 4-walls --to vtt                       # to play in a browser",
    "printkit export 4-walls --to pdfx --profile press.icc  # for DriveThruCards",
    "printkit export 4-walls --to cut --round-corners       # for a Silhouette or a Cricut",
)


@reads_a_deck("rules", "template", "language", "with_base", "root")
def command(
    to: Annotated[str, typer.Option("--to", metavar="TARGET", help=f"{listed(list(TARGETS), 99, 'or')}.")],
    deck: DeckArgument = None,
    out: Out = Path("output"),
    zipped: Annotated[bool, typer.Option("--zip", help="Also pack it all as one file to send.")] = False,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="lackey, tts: the web folder you will upload to.")
    ] = None,
    date: Annotated[
        datetime.datetime | None,
        typer.Option(
            formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="lackey, pdfx: the date to put in the files."
        ),
    ] = None,
    dpi: Annotated[
        int | None,
        typer.Option(metavar="N", help="png, pdfx (default 300); lackey, vtt (200): dots per inch."),
    ] = None,
    bleed: Annotated[
        str | None, typer.Option(metavar="LENGTH", help="png, pdfx, cut: bleed on each side, such as 3mm.")
    ] = None,
    preset: Annotated[
        str | None, typer.Option(metavar="NAME", help="png: game-crafter or makeplayingcards.")
    ] = None,
    clear_corners: Annotated[
        bool, typer.Option("--clear-corners", help="png: round the cards' corners, and leave the rest clear.")
    ] = False,
    profile: Annotated[
        Path | None, typer.Option(metavar="FILE", help="pdfx: the printer's ICC profile.")
    ] = None,
    ink_limit: Annotated[
        int | None, typer.Option(metavar="PERCENT", help="pdfx: the most ink in any place (240).")
    ] = None,
    paper: Annotated[
        str | None, typer.Option(metavar="NAME", help="cut: a4 (default), letter and so on.")
    ] = None,
    round_corners: Annotated[
        bool, typer.Option("--round-corners", help="cut: give square-cornered cards the usual 3 mm radius.")
    ] = False,
    action_type: Annotated[
        list[str] | None, typer.Option(metavar="TYPE", help="mush, dvorax: load this type as an Action.")
    ] = None,
    fields_in_text: Annotated[
        bool, typer.Option("--fields-in-text", help="mush, dvorax, wiki: put your own fields above the text.")
    ] = False,
    force: Force = False,
    *,
    reading: ReadOptions,
) -> None:
    """Write a deck for online play, a printing service, a cutting machine or a spreadsheet."""
    from printkit.deck.loading.locate import find_deck
    from printkit.outputs.exports.options import BAD_OPTION
    from printkit.outputs.exports.run import export_deck

    try:
        with progress_bar() as progress:
            result = export_deck(
                find_deck(deck, reading.sheet),
                to=to.lower(),
                out=out,
                zipped=zipped,
                base_url=base_url,
                date=date.date() if date else None,
                dpi=dpi,
                bleed=bleed,
                preset=preset,
                clear_corners=clear_corners,
                profile=profile,
                ink_limit=ink_limit,
                paper=paper,
                round_corners=round_corners,
                action_types=action_type or (),
                fields_in_text=fields_in_text,
                force=force,
                options=reading,
                progress=progress,
            )
    except Problem as problem:
        if problem.code != BAD_OPTION:
            raise
        raise wrong_call(problem) from None
    show_findings(result.findings)
    if len(result.files) == 1:
        say(f"Wrote {short_path(result.files[0])}")
    else:
        say(f"Wrote {counted(len(result.files), 'file')} in {short_path(result.folder)}")
    if result.archive:
        say(f"To send: {short_path(result.archive)}")
    say(result.instructions)
