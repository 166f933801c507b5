"""`printkit cards`."""

import json
import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from printkit.app.cli import options
from printkit.app.cli.reading import reads_a_deck
from printkit.app.cli.report import printable, say, show_findings
from printkit.base.names import counted
from printkit.base.sources import ReadOptions

if TYPE_CHECKING:
    from printkit.deck.model import Card

EXAMPLES = (
    "printkit cards 4-walls",
    "printkit cards cards.xlsx --format json    # how a spreadsheet was read",
    'printkit cards --only "type=Rat,cost>=2"',
)
_MOST_FIELD_COLUMNS = 3
_MOST_ROWS_WRAPPED = 300


@reads_a_deck("language", "with_base", "root")
def command(
    deck: options.DeckArgument = None,
    form: Annotated[
        Literal["table", "json", "csv"], typer.Option("--format", help="How to show them.")
    ] = "table",
    only: Annotated[
        list[str] | None, typer.Option("--only", metavar="NAME|FIELD=VALUE", help="Just these cards.")
    ] = None,
    pieces: Annotated[bool, typer.Option("--pieces", help="Show the pieces instead of the cards.")] = False,
    *,
    reading: ReadOptions,
) -> None:
    """Show a deck's cards as they were read."""
    from dataclasses import replace

    from printkit.base.findings import Findings
    from printkit.deck.filters import parse_filter, warn_of_absent_values
    from printkit.deck.loading.load import load_deck
    from printkit.deck.loading.locate import find_deck
    from printkit.deck.records import card_record

    loaded = load_deck(find_deck(deck, reading.sheet), reading)
    show_findings(loaded.findings)
    filters = [parse_filter(text, loaded) for text in only or ()]
    doubts = Findings()
    for text in only or ():
        warn_of_absent_values(text, loaded, doubts)
    show_findings(doubts)
    cards = loaded.pieces if pieces else loaded.cards
    cards = [card for card in cards if not filters or any(passes(card) for passes in filters)]
    if form == "json":
        print(json.dumps([card_record(card) for card in cards], indent=2, ensure_ascii=False))
    elif form == "csv":
        from printkit.deck.csv_table import cards_csv

        sys.stdout.buffer.write(cards_csv(replace(loaded, cards=cards)))
    else:
        _show_table(cards)
        copies = counted(sum(card.count for card in cards), "copy", "copies")
        say(f"{loaded.name}: {counted(len(cards), 'piece' if pieces else 'card')}, {copies}")


def _rows(cards: list["Card"]) -> tuple[list[str], list[list[str]]]:
    """The heading and the rows, without the columns that are empty."""
    from printkit.deck.markup import printed
    from printkit.deck.records import own_fields

    fields = [own_fields(card) for card in cards]
    names = list(dict.fromkeys(name for own in fields for name in own))
    columns = [
        ("Count", [str(card.count) for card in cards]),
        ("Name", [card.name.strip() or f"({card.id})" for card in cards]),
        ("Type", [card.type for card in cards]),
    ]
    if len({card.pile for card in cards}) > 1:
        columns.append(("Pile", [card.pile for card in cards]))
    if len(names) <= _MOST_FIELD_COLUMNS:
        columns += [(name, [printed(own.get(name)) for own in fields]) for name in names]
    columns.append(("Text", [str(card.text) for card in cards]))
    if len(names) > _MOST_FIELD_COLUMNS:
        columns.append(
            ("Fields", ["; ".join(f"{k}: {printed(v)}" for k, v in own.items()) for own in fields])
        )
    columns = [(name, cells) for name, cells in columns if any(cells)]
    rows = zip(*(cells for _, cells in columns), strict=True)
    return [printable(name) for name, _ in columns], [list(map(printable, row)) for row in rows]


def _show_table(cards: list["Card"]) -> None:
    heading, rows = _rows(cards)
    if not sys.stdout.isatty() or len(rows) > _MOST_ROWS_WRAPPED:
        # One line a card, for grep; laying out wrapped cells would also take seconds.
        lines = [[" ".join(cell.split()) for cell in row] for row in (heading, *rows)]
        widths = [min(40, max(map(len, column))) for column in zip(*lines, strict=True)]
        for line in lines if rows else ():
            print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())
        return
    from rich import box, console, table, text

    grid = table.Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for name in heading:
        grid.add_column(text.Text(name), overflow="fold", justify="right" if name == "Count" else "left")
    for row in rows:
        grid.add_row(*map(text.Text, row))
    console.Console().print(grid)
