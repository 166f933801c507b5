"""The flags that say how a deck is read. A command is given them as one `ReadOptions`."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from printkit.app.cli.options import Root, wrong_call
from printkit.base.findings import Problem
from printkit.base.languages import language_tag
from printkit.base.sources import ReadOptions

Command = Callable[..., None]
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

# Each by its name in ReadOptions, with its default.
_OF_A_DECK = {
    "rules": (RulesFile, None),
    "template": (Template, None),
    "language": (Language, None),
    "with_base": (WithBase, False),
    "root": (Root, None),
}
_OF_A_LIST = {
    "columns": (Map, None),
    "sheet": (Sheet, None),
    "encoding": (Encoding, None),
    "markup": (Markup, False),
    "show": (Show, None),
    "hide": (Hide, None),
}


def reads_a_deck(*names: str) -> Callable[[Command], Command]:
    """Puts the named flags, and those of card lists, in the place of the command's parameter `reading`."""
    flags = {name: _OF_A_DECK[name] for name in names} | _OF_A_LIST

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            reading = _read_options(**{name: given.pop(name) for name in flags})
            command(**given, reading=reading)

        signature = inspect.signature(command)
        parameters = [each for each in signature.parameters.values() if each.name != "reading"]
        parameters += [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)
            for name, (kind, default) in flags.items()
        ]
        # Typer reads both.
        run.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


def _read_options(
    columns: list[str] | None,
    show: list[str] | None,
    hide: list[str] | None,
    language: str | None = None,
    **others: Any,
) -> ReadOptions:
    mapped: dict[str, str] = {}
    for pair in columns or []:
        key, equals, column = pair.partition("=")
        if not equals or not key.strip():
            raise typer.BadParameter(f"'{pair}' should look like name=Title", param_hint="--map")
        if mapped.setdefault(key.strip(), column.strip()) != column.strip():
            raise typer.BadParameter(f"'{key.strip()}' is given two columns", param_hint="--map")
    try:
        language = None if language is None else language_tag(language)
    except Problem as problem:
        raise wrong_call(problem, "--language") from None
    return ReadOptions(
        columns=mapped, show=tuple(show or ()), hide=tuple(hide or ()), language=language, **others
    )
