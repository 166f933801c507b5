"""`printkit playtest`."""

import json
from typing import Annotated, Literal

import typer

from printkit.app.cli.options import DeckArgument, Root, wrong_call
from printkit.app.cli.report import printable, progress_bar, say, show_findings
from printkit.base.findings import Problem
from printkit.base.sources import ReadOptions

EXAMPLES = (
    "printkit playtest falling-tower",
    "printkit playtest falling-tower --variant keys --show",
    "printkit playtest solitaire-roguelike --variant v1 --games 10000 --format json",
)
_WRONG_CALLS = {"unknown-variant": "--variant", "unknown-strategy": "--strategy"}


def command(
    deck: DeckArgument = None,
    variant: Annotated[
        str | None, typer.Option(metavar="NAME", help="The rules to play; by default, the standard game.")
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", min=1, help="Games for each strategy.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same games.")] = 0,
    strategy: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Who plays; may be repeated. By default, random and sensible."),
    ] = None,
    show: Annotated[bool, typer.Option("--show", help="Tell the first game move by move.")] = False,
    output_format: Annotated[
        Literal["text", "json"], typer.Option("--format", help="For people or for programs.")
    ] = "text",
    root: Root = None,
) -> None:
    """Simulate games of a deck that names a rule engine, and report how they went."""
    from printkit.analysis.playtest.simulate import DEFAULT_STRATEGIES, playtest_deck
    from printkit.analysis.playtest.summary import summary
    from printkit.deck.loading.locate import find_deck

    try:
        with progress_bar() as progress:
            playtest = playtest_deck(
                find_deck(deck),
                variant=variant,
                games=games,
                seed=seed,
                strategies=strategy or DEFAULT_STRATEGIES,
                options=ReadOptions(root=root),
                progress=progress,
            )
    except Problem as problem:
        if problem.code not in _WRONG_CALLS:
            raise
        raise wrong_call(problem, _WRONG_CALLS[problem.code]) from None
    show_findings(playtest.findings)
    story = "\n".join([f"One game ({playtest.results[-1].strategy})", *playtest.story, ""])
    if output_format == "json":
        if show:
            say(story)
        call = {"variant": playtest.variant, "seed": playtest.seed}
        print(json.dumps([result.as_json() | call for result in playtest.results], indent=2))
    else:
        print(printable(f"{story}\n{summary(playtest)}" if show else summary(playtest)))
