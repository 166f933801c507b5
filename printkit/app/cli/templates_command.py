"""`printkit templates`: list the looks, or show a deck in each of them."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from printkit.app.cli import options
from printkit.app.cli.reading import reads_a_deck
from printkit.app.cli.report import say, short_path, show_findings
from printkit.base.sources import ReadOptions

EXAMPLES = (
    "printkit templates                           # the bundled looks",
    "printkit templates cards.xlsx                # one sheet of your own cards in each",
    "printkit build cards.xlsx --template tarot   # print in one of them",
)


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


@reads_a_deck("root")
def command(
    deck: options.DeckArgument = None,
    output: Annotated[Format, typer.Option("--format", help="How to list the looks.")] = Format.TEXT,
    out: options.Out = Path("output"),
    paper: Annotated[str, typer.Option("--paper", metavar="SIZE", help="The sheet's paper.")] = "a4",
    force: options.Force = False,
    *,
    reading: ReadOptions,
) -> None:
    """List the looks for cards. With a deck, make one sheet of its cards in every look."""
    from printkit.deck.looks import bundled_looks

    looks = bundled_looks()
    if output is Format.JSON:
        print(json.dumps([look.as_json() for look in looks], indent=2))
    elif deck is None:
        for is_card, heading in ((True, "Looks for any list:"), (False, "\nSpecial templates:")):
            print(heading)
            print("\n".join(f"  {k.name:<12}{k.about}" for k in looks if (k.kind == "card") == is_card))
        say("\nTo see your own cards in each look, run `printkit templates DECK`.")
    if deck is not None:
        from printkit.deck.loading.load import load_deck
        from printkit.jobs.printing.choices import BadOption, read_paper
        from printkit.jobs.printing.look_sampler import write_sampler

        try:
            size = read_paper(paper)
        except BadOption as problem:
            raise options.wrong_call(problem, problem.flag) from None
        loaded = load_deck(deck, reading)
        sampler = write_sampler(loaded, out, size, force=force)
        show_findings(sampler.findings)
        say(f"Wrote {short_path(sampler.path)}. Choose a look with `printkit build --template NAME`.")
