"""Writes docs/commands.md from the program's own help: python -m docs.commands"""

from pathlib import Path

import typer

from printkit.app.cli.app import make_app
from printkit.app.cli.help import COMMAND_GROUPS, FLAG_GROUPS

PAGE = Path(__file__).with_name("commands.md")
_SHARED = ("Reading a card list", "Other options")
_HEAD = """# Commands

<!-- Written by `python -m docs.commands`. Change the commands' help, and not this page. -->

`printkit COMMAND --help` says the same, with examples. A `DECK` is a game's folder or `.toml` file, a card
list, a Google Sheet's link, or the name of a bundled game. Without one, it is the game in the current folder.
"""


def _table(rows):
    escaped = ([cell.replace("|", "\\|") for cell in row] for row in rows)
    lines = [f"| `{flags}` | {about} |" for flags, about in escaped]
    return "\n".join(["| Flag | Does |", "|---|---|", *lines])


def page():
    program = typer.main.get_command(make_app())
    shared_flags = {flag for heading in _SHARED for flag in FLAG_GROUPS[heading].split()} - {"--force"}
    parts, shared = [_HEAD], {}
    for heading, names in COMMAND_GROUPS.items():
        parts.append(f"## {heading}\n")
        for name in names.split():
            command, own, others = program.commands[name], [], []
            context = command.make_context(name, [], resilient_parsing=True)
            for option in (param for param in command.params if param.param_type_name == "option"):
                flags, about = option.get_help_record(context)
                row = flags, " ".join(about.split())
                # A flag with a meaning of its own for this command is not a shared one.
                if option.opts[0] in shared_flags and shared.setdefault(option.opts[0], row) == row:
                    others.append(f"`{option.opts[0]}`")
                else:
                    own.append(row)
            usage = " ".join(piece for piece in command.collect_usage_pieces(context) if piece != "[OPTIONS]")
            parts.append(f"### `{f'printkit {name} {usage}'.strip()}`\n\n{command.help}\n")
            parts += [_table(own) + "\n"] * bool(own)
            parts += [f"[Also](#flags-that-many-commands-take) {', '.join(others)}.\n"] * bool(others)
    return "\n".join([*parts, "## Flags that many commands take\n", _table(shared.values()) + "\n"])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
