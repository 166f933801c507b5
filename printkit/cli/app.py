"""The `printkit` program."""

import atexit
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from printkit.base.findings import PrintkitError
from printkit.base.version import VERSION
from printkit.cli.report import say, show_findings

# Each has a module with a function `command`, whose docstring is its help, and a tuple EXAMPLES.
COMMANDS = (
    "build",
    "check",
    "cards",
    "new",
    "preview",
    "import",
    "export",
    "diff",
    "calibrate",
    "odds",
    "playtest",
    "icons",
    "schema",
)
_EXAMPLES = (
    "printkit build 4-walls       # a bundled game, ready to print",
    "printkit build cards.xlsx    # your own spreadsheet",
    "printkit new my-game         # a deck to edit",
    "printkit build --help        # each command has its own help",
)
_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


def _show_version(asked: bool) -> None:
    if asked:
        print(f"printkit {VERSION}")
        raise typer.Exit


def _top(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Print-and-play card sheets and rule booklets, from a TOML deck or a spreadsheet."""


def _epilog(examples: Sequence[str]) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  {example}" for example in examples)


def make_app(commands: Sequence[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback(epilog=_epilog(_EXAMPLES))(_top)
    for name in commands:
        module = importlib.import_module(f"printkit.cli.{name}_command")
        app.command(name, epilog=_epilog(module.EXAMPLES))(module.command)
    return app


def _survive_any_console() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Data sent to a file or a pipe is always UTF-8; a console gets escapes for what it lacks.
            is_data = stream is sys.stdout and not stream.isatty()
            stream.reconfigure(encoding="utf-8" if is_data else None, errors="backslashreplace")


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    _survive_any_console()
    # A build makes millions of objects and hardly a cycle; looking for cycles took a tenth of its time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    # Registering only the command that was called keeps the start quick.
    first = arguments[0] if arguments else ""
    commands = (first,) if first in COMMANDS else ("schema",) if first == "--version" else COMMANDS
    try:
        make_app(commands)(arguments, prog_name="printkit")
    except PrintkitError as error:
        show_findings(error.findings)
        sys.exit(1)
    except KeyboardInterrupt:
        say("Interrupted.")
        sys.exit(_INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        say(f"error: {error.strerror or error}" + (f": {error.filename}" if error.filename else ""))
        sys.exit(1)
