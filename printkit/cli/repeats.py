"""Refuses an option that is given twice, where the parser would keep only the last."""

from collections import Counter
from typing import Any

import typer
from typer.core import TyperCommand, TyperOption

_HINTS = {
    "--sheet": 'To join sheets, write a deck file with a [[source]] for each: file = "...", sheet = "...". '
    "`printkit new DIR --from FILE --sheet NAME` starts one.",
    "--parts": "List them with commas: --parts cards,rules.",
}


class OnceEach(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(args=list(args))
        for option, times in Counter(given).items():
            if times > 1 and isinstance(option, TyperOption) and not (option.multiple or option.is_flag):
                flag = option.opts[0]
                message = f"it can be given only once. {_HINTS.get(flag, '')}".strip()
                raise typer.BadParameter(message, ctx=ctx, param_hint=flag)
        return super().parse_args(ctx, args)
