from pathlib import Path
from typing import Annotated

import typer

from printkit.app.cli import options, printer_options
from printkit.app.cli.report import short_path, show_findings

EXAMPLES = (
    "printkit calibrate --paper letter                  # a sheet to print on both sides",
    "printkit calibrate --save --back-offset 1.5,-0.5   # keep what you read from it",
    "printkit calibrate --forget                        # for a new printer",
)


def command(
    out: options.Out = Path("output"),
    paper: printer_options.Paper = None,
    flip: printer_options.Flip = None,
    back_offset: printer_options.BackOffset = None,
    save: Annotated[
        bool, typer.Option("--save", help="Keep the paper, flip edge and offset for every later build.")
    ] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Remove the saved settings.")] = False,
    no_settings: printer_options.NoSettings = False,
    force: options.Force = False,
) -> None:
    """Measure how far your printer's backs miss its fronts, and save it."""
    from printkit.jobs.printing.settings import as_flags, forget_settings, save_settings, settings_file

    has_settings = (paper, flip, back_offset) != (None, None, None)
    if forget and (save or has_settings):
        raise typer.BadParameter("it removes every setting, so give it alone", param_hint="--forget")
    if save and not has_settings:
        raise typer.BadParameter("give --paper, --flip or --back-offset with it", param_hint="--save")
    with printer_options.wrong_calls():
        if forget:
            print("Removed the saved printer settings." if forget_settings() else "No settings were saved.")
        elif save:
            saved = save_settings(paper=paper, flip=flip, back_offset=back_offset)
            print(f"Saved {as_flags(saved)} in {settings_file()}")
        else:
            from printkit.jobs.printing.calibrate import calibration_sheet

            result = calibration_sheet(
                out=out,
                paper=paper,
                flip=flip,
                back_offset=back_offset,
                use_settings=not no_settings,
                force=force,
            )
            show_findings(result.findings)
            print(short_path(result.path))
            print(
                f"Print it on both sides at actual size, flipping on the {result.flip} edge, and follow it."
            )
