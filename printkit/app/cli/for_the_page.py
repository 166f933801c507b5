"""The commands as the preview uses them: their options as data, and a run whose words are kept."""

import io
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, NamedTuple

import typer

from printkit.app.cli.app import make_app
from printkit.app.cli.report import COLLECTED
from printkit.base.findings import Finding, PrintkitError, Problem, errors_in


class Option(NamedTuple):
    flag: str
    about: str
    metavar: str
    is_switch: bool
    is_repeated: bool
    is_path: bool
    choices: tuple[str, ...]


def _command(name: str) -> Any:
    group: Any = typer.main.get_command(make_app((name,)))
    return group.commands[name]


def options_of(name: str) -> list[Option]:
    return [
        Option(
            flag=max(option.opts, key=len),
            about=option.help or "",
            metavar=option.metavar or "",
            is_switch=option.is_flag,
            is_repeated=option.multiple,
            is_path=option.type.name in ("path", "file", "directory"),
            choices=tuple(map(str, getattr(option.type, "choices", ()))),
        )
        for option in _command(name).params
        if option.param_type_name == "option"
    ]


def run_command(name: str, arguments: Sequence[str]) -> tuple[str, list[Finding]]:
    """What it said, and what it found. Raises PrintkitError if it failed."""
    said, findings = io.StringIO(), list[Finding]()
    token = COLLECTED.set(findings)
    try:
        with redirect_stdout(said), redirect_stderr(said):
            status = _command(name).main(list(arguments), f"printkit {name}", standalone_mode=False)
    except typer.BadParameter as error:
        raise Problem("bad-option", error.format_message().removeprefix("Invalid value: ")) from None
    finally:
        COLLECTED.reset(token)
    if status:
        raise PrintkitError(findings) if errors_in(findings) else Problem("failed", said.getvalue().strip())
    return said.getvalue(), findings
