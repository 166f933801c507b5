"""The `printkit` program."""

import atexit
import gc
import importlib
import io
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

import typer

from printkit.app.cli.help import COMMAND_GROUPS, Command, Program
from printkit.app.cli.report import say, show_findings
from printkit.base.findings import PrintkitError, Problem
from printkit.base.version import VERSION

COMMANDS = tuple(name for names in COMMAND_GROUPS.values() for name in names.split())
_EXAMPLES = (
    "printkit preview             # make a game in your browser",
    "printkit build cards.xlsx    # print your own spreadsheet",
    "printkit build 4-walls       # print a bundled game",
    "printkit build --help        # each command has its own help",
)
_BY_SIGNAL = 128
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


class _Stopped(BaseException):
    """Ctrl-C, or a request to end. It holds the signal's number."""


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
        cls=Program,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback(epilog=_epilog(_EXAMPLES))(_top)
    for name in commands:
        module = importlib.import_module(f"printkit.app.cli.{name}_command")
        app.command(name, cls=Command, epilog=_epilog(module.EXAMPLES))(module.command)
    return app


def _survive_any_console() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Data sent to a file or a pipe is always UTF-8; a console gets escapes for what it lacks.
            is_data = stream is sys.stdout and not stream.isatty()
            stream.reconfigure(encoding="utf-8" if is_data else None, errors="backslashreplace")


def _stop(number: int, _frame: object) -> None:
    """Unwind, so that files half written are removed. Typer would swallow a KeyboardInterrupt in silence."""
    raise _Stopped(number)


def _explained(error: MemoryError | UnicodeEncodeError) -> Problem:
    if isinstance(error, MemoryError):
        hint = "Close other programs, or take a part of the deck at a time with --only."
        return Problem("out-of-memory", "the computer ran out of memory", hint)
    around = error.object[max(0, error.start - 30) : error.end + 30]
    hint = "A file's name is not in this system's encoding. Rename it, or set PYTHONUTF8=1."
    return Problem("bad-encoding", f"{around!r} cannot be written as {error.encoding}", hint)


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    _survive_any_console()
    if not sys.warnoptions:
        warnings.simplefilter("ignore")  # Libraries address theirs to programmers.
    # A build makes millions of objects and hardly a cycle; looking for cycles took a tenth of its time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    # Registering only the command that was called keeps the start quick.
    first = arguments[0] if arguments else ""
    commands = (first,) if first in COMMANDS else ("schema",) if first == "--version" else COMMANDS
    try:
        # The preview's server handles signals itself.
        for number in () if first == "preview" else (signal.SIGINT, signal.SIGTERM):
            with suppress(ValueError):  # not the main thread
                if signal.getsignal(number) != signal.SIG_IGN:
                    signal.signal(number, _stop)
        make_app(commands)(arguments, prog_name="printkit")
    except PrintkitError as error:
        show_findings(error.findings)
        sys.exit(1)
    except (MemoryError, UnicodeEncodeError) as error:
        show_findings(_explained(error).findings)
        sys.exit(1)
    except _Stopped as stopped:
        say("Interrupted.")
        sys.exit(_BY_SIGNAL + stopped.args[0])
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        say(f"error: {error.strerror or error}" + (f": {error.filename}" if error.filename else ""))
        sys.exit(1)
