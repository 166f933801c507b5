"""`printkit odds`."""

import json
from typing import Annotated, Literal

import typer

from printkit.app.cli.options import (
    DeckArgument,
)
from printkit.app.cli.reading import reads_a_deck
from printkit.app.cli.report import printable, show_findings
from printkit.base.sources import ReadOptions

EXAMPLES = (
    "printkit odds 4-walls",
    "printkit odds 4-walls --where type=Thing-Living --turns 5",
    "printkit odds solitaire-roguelike --where 'value>=11' --at-least 2 --hand 3",
    "printkit odds 4-walls --samples 3 --seed 7",
)


@reads_a_deck("root")
def command(
    context: typer.Context,
    deck: DeckArgument = None,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="FILTER", help="The cards you hope for: a name, or such as type=Rat,cost<3."),
    ] = None,
    hand: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="Cards dealt. By default as the deck says, else 5."),
    ] = None,
    at_least: Annotated[int, typer.Option(metavar="K", min=0, help="How many you hope for.")] = 1,
    turns: Annotated[
        int, typer.Option("--turns", "--turn", metavar="T", min=0, max=1000, help="Also the odds by turn T.")
    ] = 0,
    per_turn: Annotated[
        int, typer.Option(metavar="N", min=0, help="Cards drawn each turn, unless the deck says.")
    ] = 1,
    first_turn: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Cards drawn on the first turn, if that differs.")
    ] = None,
    among: Annotated[
        str | None, typer.Option(metavar="FILTER", help="Shuffle only these cards of the pile, or 'all'.")
    ] = None,
    pile: Annotated[str, typer.Option(metavar="NAME", help="The pile to draw from.")] = "draw",
    by: Annotated[
        str | None, typer.Option(metavar="FIELD", help="What to group the make-up by. By default the type.")
    ] = None,
    samples: Annotated[int, typer.Option(metavar="N", min=0, max=10_000, help="Sample hands to deal.")] = 3,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed deals the same hands.")] = 0,
    form: Annotated[Literal["text", "json"], typer.Option("--format", help="How to print it.")] = "text",
    *,
    reading: ReadOptions,
) -> None:
    """Show a pile's make-up, and the exact chance of drawing the cards you hope for."""
    from printkit.analysis.odds.draw import USUAL_PER_TURN, draw_odds
    from printkit.analysis.odds.summary import as_json, summary
    from printkit.deck.loading.locate import find_deck

    source = context.get_parameter_source("per_turn")
    result = draw_odds(
        find_deck(deck, reading.sheet),
        where=where or (),
        hand=hand,
        at_least=at_least,
        turns=turns,
        per_turn=USUAL_PER_TURN if source and source.name == "DEFAULT" else per_turn,
        first_turn=first_turn,
        among=among,
        pile=pile,
        by=by,
        samples=samples,
        seed=seed,
        options=reading,
    )
    show_findings(result.findings)
    print(
        json.dumps(as_json(result), indent=2, ensure_ascii=False)
        if form == "json"
        else printable(summary(result))
    )
