"""Sets the commands and the flags of --help out under headings, with the common ones first."""

from typing import Any

from typer.core import TyperGroup

from printkit.app.cli.repeats import OnceEach

# Each has a module with a function `command`, whose docstring is its help, and a tuple EXAMPLES.
COMMAND_GROUPS = {
    "Make and print a game": "preview build check new templates",
    "Revise it": "diff rename terms odds playtest",
    "Share it": "release export translate",
    "Other commands": "cards import refresh calibrate icons schema",
}
# A flag that is not here is a common one of its command.
FLAG_GROUPS = {
    "Reprinting": "--only --changed-since --mark --stamp",
    "Two-sided printing": "--flip --back-offset --split --reverse-backs --back-marks --no-settings",
    "Cutting and print shops": "--bleed --gap --margin --marks --guides --dpi --preset --clear-corners "
    "--profile --ink-limit --round-corners",
    "Online play": "--base-url --date --action-type --fields-in-text",
    "The rulebook and the box": "--rules-size --rules-fold --stock --sleeved --stack",
    "Reading a card list": "--sheet --map --show --hide --markup --encoding",
    "Other options": "--language --with-base --root --force --help",
}
_SHORT_HELP = 6
"""A command with no more flags than this lists them together."""


class Command(OnceEach):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        headings = {flag: heading for heading, flags in FLAG_GROUPS.items() for flag in flags.split()}
        params = self.get_params(ctx)
        if len(params) <= _SHORT_HELP + 2:
            headings = {}
        sections: dict[str, list[tuple[str, str]]] = {h: [] for h in ("Arguments", "Options", *FLAG_GROUPS)}
        for param in params:
            if record := param.get_help_record(ctx):
                is_argument = param.param_type_name == "argument"
                heading = "Arguments" if is_argument else headings.get(max(param.opts, key=len), "Options")
                sections[heading].append(record)
        for heading, records in sections.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records)


class Program(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for heading, names in COMMAND_GROUPS.items():
            commands = [(name, self.commands[name]) for name in names.split() if name in self.commands]
            with formatter.section(heading):
                formatter.write_dl(
                    [(name.ljust(width), each.get_short_help_str(200)) for name, each in commands]
                )
