"""`printkit rename`."""

import json
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from printkit.app.cli.reading import reads_a_deck
from printkit.app.cli.report import printable, say, short_path
from printkit.base.findings import Place
from printkit.base.names import counted, listed
from printkit.base.sources import ReadOptions

if TYPE_CHECKING:
    from printkit.jobs.editing.rename import Use

EXAMPLES = (
    'printkit rename my-game "Cellar Rats" "Sewer Rats"          # shows every use',
    'printkit rename my-game "Cellar Rats" "Sewer Rats" --fix    # and changes them',
    "printkit rename cards.csv shatter break --rules rules.md --fix",
)


@reads_a_deck("rules", "root")
def command(
    deck: Annotated[str, typer.Argument(metavar="DECK", help="A deck's folder or file, or a card list.")],
    old: Annotated[str, typer.Argument(metavar="OLD", help="A card's name, a keyword or a term.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="What to call it.")],
    fix: Annotated[bool, typer.Option("--fix", help="Write the new name into the files.")] = False,
    all_uses: Annotated[
        bool, typer.Option("--all", help="Also change the uses that may be the everyday word.")
    ] = False,
    form: Annotated[Literal["text", "json"], typer.Option("--format", help="How to show the uses.")] = "text",
    *,
    reading: ReadOptions,
) -> None:
    """Rename a card, a keyword or a term, on all the cards and in the rulebook."""
    from printkit.deck.loading.locate import find_deck
    from printkit.jobs.editing.rename import rename_term

    result = rename_term(
        find_deck(deck, reading.sheet), old, new, fix=fix, all_uses=all_uses, options=reading
    )
    changed = [use for use in result.uses if not use.left_because]
    left = [use for use in result.uses if use.left_because]
    if form == "json":
        print(json.dumps([_as_json(use, fix) for use in result.uses], indent=2, ensure_ascii=False))
    else:
        for use in changed:
            print(_line(use))
        for reason in dict.fromkeys(use.left_because for use in left):
            print(f"\nNot changed, because {reason}:")
            for use in (use for use in left if use.left_because == reason):
                print(_line(use))
    files = listed([short_path(file) for file in result.files])
    if changed:
        verb = "Changed" if fix else "--fix changes"
        say(f"{verb} {counted(len(changed), 'use')} of the {result.kind}, in {files}.")
    if left:
        doubtful = "; --all changes the everyday words too" * any(
            "everyday" in str(u.left_because) for u in left
        )
        say(f"{counted(len(left), 'use is', 'uses are')} left for you to change{doubtful}.")


def _line(use: "Use") -> str:
    at = use.position
    file = short_path(at.file) if at.file else ""
    place = f"{file}, {at.cell}" if at.excerpt is not None else f"{file}:{at.line}:{at.column or 1}"
    return printable(f"{place}: {use.old} -> {use.new}" + (f"  (on {use.card})" if use.card else ""))


def _as_json(use: "Use", fix: bool) -> dict[str, object]:
    return Place(use.position, use.card).as_json() | {
        "cell": use.position.cell,
        "old": use.old,
        "new": use.new,
        "changed": fix and not use.left_because,
        "left_because": use.left_because,
    }
