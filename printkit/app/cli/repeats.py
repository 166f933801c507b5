"""Refuses an option that is given twice, where both were meant and the parser would keep only the last."""

from collections import Counter
from typing import Any

import typer
from typer.core import TyperCommand

# A setting such as --paper is not here: a later one may override an earlier.
_HINTS = {
    **dict.fromkeys(("--from", "--by", "--pile", "--variant", "--mark", "--changed-since"), ""),
    "--sheet": 'To join sheets, write a deck file with a [[source]] for each: file = "...", sheet = "...". '
    "`printkit new DIR --from FILE --sheet NAME` starts one.",
    "--parts": "List them with commas: --parts cards,rules.",
}


class OnceEach(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(args=list(args))
        for option, times in Counter(given).items():
            if times > 1 and not option.multiple and (flag := option.opts[0]) in _HINTS:
                message = f"it can be given only once. {_HINTS[flag]}".strip()
                raise typer.BadParameter(message, ctx=ctx, param_hint=flag)
        return super().parse_args(ctx, args)
