"""`printkit diff`."""

import json
import os
import re
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from printkit.app.cli import options
from printkit.app.cli.reading import reads_a_deck
from printkit.app.cli.report import printable, say, show_findings
from printkit.base.sources import ReadOptions

EXAMPLES = (
    "printkit diff mark:round1                    # the deck here, against a printing",
    "printkit diff git:HEAD decks/rats",
    "printkit diff old.xlsx new.xlsx --format json",
    "printkit diff mark:round1 mark:round2 --format markdown > patch-notes.md",
    "printkit diff git:v1 --out patch-notes.html  # with the cards before and after",
)
_FORMATS = {".html": "html", ".htm": "html", ".md": "markdown", ".json": "json"}


@reads_a_deck("language", "root")
def command(
    old: Annotated[str, typer.Argument(metavar="OLD", help="A deck, git:REVISION or mark:NAME.")],
    new: Annotated[
        str | None, typer.Argument(metavar="[NEW]", help="Likewise; by default the deck in this folder.")
    ] = None,
    form: Annotated[
        Literal["text", "json", "markdown", "html"],
        typer.Option(
            "--format", help="Markdown makes patch notes; HTML, a page with the cards before and after."
        ),
    ] = "text",
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FILE", help="Write to this file, in the format of its ending."),
    ] = None,
    force: options.Force = False,
    deck: Annotated[
        str | None,
        typer.Option("--deck", metavar="DECK", help="The deck whose revisions and marks are meant."),
    ] = None,
    *,
    reading: ReadOptions,
) -> None:
    """Show the cards and rules that differ between two versions."""
    from printkit.analysis.changes.diff import diff_decks
    from printkit.analysis.changes.notes import as_markdown, as_text
    from printkit.analysis.changes.page import as_page
    from printkit.base.files.output import would_overwrite, write_file

    chosen = _FORMATS.get(out.suffix.lower(), form) if out and form == "text" else form
    if out and out.suffix.lower() == ".pdf":
        raise typer.BadParameter("write an .html file, and print that from a browser", param_hint="--out")
    if out and not force and os.path.lexists(out):
        raise would_overwrite(out)
    diff = diff_decks(old, new, deck=deck, options=reading, pictures=chosen == "html")
    show_findings(diff.findings)
    if chosen == "json":
        text = json.dumps(diff.as_json(), indent=2, ensure_ascii=False) + "\n"
    else:
        text = printable({"text": as_text, "markdown": as_markdown, "html": as_page}[chosen](diff))
    if out:
        write_file(out, text.encode("utf-8", "replace"))
        say(f"Wrote {out}")
    elif chosen == "text":
        typer.echo(_colored(text), nl=False)
    else:
        print(text, end="")


def _colored(text: str) -> str:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return text
    changed = re.compile(r"(\[-.*?-\]|^  - .*)|\{\+.*?\+\}|^  \+ .*", re.MULTILINE)
    return changed.sub(lambda match: typer.style(match[0], fg="red" if match[1] else "green"), text)
