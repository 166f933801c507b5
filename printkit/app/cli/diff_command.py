"""`printkit diff`."""

import json
import os
import re
import sys
from typing import Annotated, Literal

import typer

from printkit.app.cli import options
from printkit.app.cli.report import printable, show_findings

EXAMPLES = (
    "printkit diff mark:round1                    # the deck here, against a printing",
    "printkit diff git:HEAD decks/rats",
    "printkit diff old.xlsx new.xlsx --format json",
    "printkit diff mark:round1 mark:round2 --format markdown > patch-notes.md",
)


def command(
    old: Annotated[str, typer.Argument(metavar="OLD", help="A deck, git:REVISION or mark:NAME.")],
    new: Annotated[
        str | None, typer.Argument(metavar="[NEW]", help="Likewise; by default the deck in this folder.")
    ] = None,
    form: Annotated[
        Literal["text", "json", "markdown"], typer.Option("--format", help="Markdown makes patch notes.")
    ] = "text",
    deck: Annotated[
        str | None,
        typer.Option("--deck", metavar="DECK", help="The deck whose revisions and marks are meant."),
    ] = None,
    language: options.Language = None,
    root: options.Root = None,
    columns: options.Map = None,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    markup: options.Markup = False,
    show: options.Show = None,
    hide: options.Hide = None,
) -> None:
    """Show the cards added, removed and changed between two versions."""
    from printkit.analysis.changes.diff import diff_decks
    from printkit.analysis.changes.notes import as_markdown, as_text

    reading = options.read_options(root, columns, sheet, encoding, markup, show, hide)
    diff = diff_decks(old, new, deck=deck, options=options.with_rules(reading, None, language=language))
    show_findings(diff.findings)
    if form == "json":
        print(json.dumps(diff.as_json(), indent=2, ensure_ascii=False))
    elif form == "markdown":
        print(printable(as_markdown(diff)), end="")
    else:
        typer.echo(_colored(printable(as_text(diff))), nl=False)


def _colored(text: str) -> str:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return text
    changed = re.compile(r"(\[-.*?-\]|^  - .*)|\{\+.*?\+\}|^  \+ .*", re.MULTILINE)
    return changed.sub(lambda match: typer.style(match[0], fg="red" if match[1] else "green"), text)
