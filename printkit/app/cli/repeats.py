"""Refuses an option that is given twice, where both were meant and the parser would keep only the last."""

from collections import Counter
from itertools import pairwise
from typing import Any

import typer
from typer.core import TyperCommand

from printkit.app.cli.report import show_findings
from printkit.base.findings import Finding
from printkit.base.names import listed

# A setting such as --paper is not here: a later one may override an earlier.
_HINTS = {
    **dict.fromkeys(("--from", "--by", "--pile", "--variant", "--mark", "--changed-since"), ""),
    "--sheet": 'To join sheets, write a deck file with a [[source]] for each: file = "...", sheet = "...". '
    "`printkit new DIR --from FILE --sheet NAME` starts one.",
    "--parts": "List them with commas: --parts cards,rules.",
}


_ONE_RESULT = ("--paper", "--layout", "--to", "--preset")
"""Given twice, these look like a wish for two results, so the one that loses is named."""


def _dropped(args: list[str], flag: str) -> Finding | None:
    typed = [
        value if arg == flag else arg.partition("=")[2]
        for arg, value in pairwise([*args, ""])
        if arg.partition("=")[0] == flag
    ]
    if flag not in _ONE_RESULT or not (
        lost := [value for value in dict.fromkeys(typed) if value.lower() != typed[-1].lower()]
    ):
        return None
    message = f"{flag} was given more than once: {typed[-1]} is used, and {listed(lost)} dropped"
    return Finding(
        "repeated-option", "warning", message, hint="For both, run it twice, each with its own --out."
    )


class OnceEach(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(args=list(args))
        for option, times in Counter(given).items():
            if times > 1 and not option.multiple and (flag := option.opts[0]) in _HINTS:
                message = f"it can be given only once. {_HINTS[flag]}".strip()
                raise typer.BadParameter(message, ctx=ctx, param_hint=flag)
        for option, times in Counter(given).items():
            if times > 1 and not option.multiple and (dropped := _dropped(args, option.opts[0])):
                show_findings([dropped])
        return super().parse_args(ctx, args)
