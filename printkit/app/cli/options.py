"""The arguments and options that several commands share."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from printkit.app.cli.report import printable
from printkit.base.findings import Problem
from printkit.base.languages import language_tag
from printkit.base.sources import ReadOptions

_DECK_HELP = "A deck's folder or .toml file, a bundled game, a card list or a Google Sheet's link."

DeckArgument = Annotated[str | None, typer.Argument(metavar="[DECK]", help=_DECK_HELP, show_default=False)]
DecksArgument = Annotated[
    list[str] | None, typer.Argument(metavar="[DECK]...", help=_DECK_HELP, show_default=False)
]
Out = Annotated[Path, typer.Option("--out", metavar="DIR", help="Where to write.")]
Force = Annotated[bool, typer.Option("--force", help="Replace files that printkit did not write.")]
Root = Annotated[
    Path | None,
    typer.Option(
        "--root",
        metavar="DIR",
        exists=True,
        file_okay=False,
        help="Let the deck's paths lead anywhere inside this folder.",
    ),
]
Map = Annotated[
    list[str] | None,
    typer.Option("--map", metavar="KEY=COLUMN", help="For a card list: the column that holds a key."),
]
Sheet = Annotated[
    str | None, typer.Option("--sheet", metavar="NAME", help="For a workbook: its sheet, or all.")
]
Encoding = Annotated[
    str | None, typer.Option("--encoding", metavar="NAME", help="For a card list: its text encoding.")
]
Show = Annotated[
    list[str] | None,
    typer.Option("--show", metavar="COLUMN", help="For a card list: print this working column, or all."),
]
Hide = Annotated[
    list[str] | None,
    typer.Option("--hide", metavar="COLUMN", help="For a card list: keep this column from the players."),
]
Markup = Annotated[
    bool, typer.Option("--markup", help="For a card list: read bold, HTML tags, icons and references in it.")
]
Template = Annotated[
    str | None,
    typer.Option(
        "--template", metavar="NAME", help="The look for every card; `printkit templates` lists them."
    ),
]
Language = Annotated[
    str | None,
    typer.Option("--language", metavar="TAG", help="Use the translation to this language, such as fr."),
]
WithBase = Annotated[
    bool, typer.Option("--with-base", help="For an expansion: include the cards of the deck that it extends.")
]
RulesFile = Annotated[
    Path | None,
    typer.Option("--rules", metavar="FILE", help="A Markdown rulebook to go with the cards."),
]


def read_options(
    root: Path | None,
    columns: list[str] | None,
    sheet: str | None,
    encoding: str | None,
    markup: bool,
    show: list[str] | None,
    hide: list[str] | None,
) -> ReadOptions:
    mapped: dict[str, str] = {}
    for pair in columns or []:
        key, equals, column = pair.partition("=")
        if not equals or not key.strip():
            raise typer.BadParameter(f"'{pair}' should look like name=Title", param_hint="--map")
        if mapped.setdefault(key.strip(), column.strip()) != column.strip():
            raise typer.BadParameter(f"'{key.strip()}' is given two columns", param_hint="--map")
    return ReadOptions(
        root=root,
        columns=mapped,
        sheet=sheet,
        encoding=encoding,
        markup=markup,
        show=tuple(show or ()),
        hide=tuple(hide or ()),
    )


def with_rules(
    options: ReadOptions,
    rules: Path | None,
    template: str | None = None,
    language: str | None = None,
    with_base: bool = False,
) -> ReadOptions:
    try:
        language = None if language is None else language_tag(language)
    except Problem as problem:
        raise wrong_call(problem, "--language") from None
    return replace(options, rules=rules, template=template, language=language, with_base=with_base)


def wrong_call(problem: Problem, flag: str | None = None) -> typer.BadParameter:
    """The error to raise for a bad option, which has an exit status of its own."""
    return typer.BadParameter(printable(f"{problem.message}. {problem.hint or ''}".strip()), param_hint=flag)
