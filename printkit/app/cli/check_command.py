"""`printkit check`."""

import json
import sys
from collections import Counter
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from printkit.app.cli.options import (
    DecksArgument,
    wrong_call,
)
from printkit.app.cli.reading import reads_a_deck
from printkit.app.cli.report import printable, progress_bar, say, short_path, show_findings
from printkit.base.findings import Finding, Place, PrintkitError, Problem
from printkit.base.names import counted, listed
from printkit.base.sources import ReadOptions

if TYPE_CHECKING:
    from printkit.analysis.checks.run import CheckResult

EXAMPLES = (
    "printkit check my-game",
    "printkit check my-game --all              # guesses and style too",
    "printkit check cards.xlsx --format json",
    "printkit check --strict --format github   # in CI",
    "printkit check --explain term-drift",
)
_CAUTIOUS = (
    "This game has long rules, or many words on its cards that the rules lack. So most disagreements "
    "between them are only guesses, which --all shows."
)


@reads_a_deck("rules", "template", "language", "root")
def command(
    decks: DecksArgument = None,
    output_format: Annotated[
        Literal["text", "json", "github"],
        typer.Option("--format", help="For people, for programs, or as GitHub Actions annotations."),
    ] = "text",
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    all_rules: Annotated[bool, typer.Option("--all", help="Also show guesses and matters of style.")] = False,
    fix: Annotated[
        bool, typer.Option("--fix", help="Write the certain fixes into the deck's files.")
    ] = False,
    explain: Annotated[
        str | None, typer.Option("--explain", metavar="CODE", help="Print a finding's page, and stop.")
    ] = None,
    *,
    reading: ReadOptions,
) -> None:
    """Find where the cards and the rules disagree, and what would not print well."""
    from printkit.analysis.checks import catalogue
    from printkit.analysis.checks.run import CheckResult, check_deck
    from printkit.deck.loading.locate import find_decks

    if explain is not None:
        try:
            print(catalogue.explain(explain), end="")
        except Problem as problem:
            raise wrong_call(problem, "--explain") from None
        return
    results = {}
    try:
        for path in find_decks(decks or [], reading.sheet):
            with progress_bar() as progress:
                results[short_path(path)] = check_deck(
                    path, fix=fix, all_rules=all_rules, options=reading, progress=progress
                )
    except PrintkitError as error:
        results = {" ".join(decks or ["."]): CheckResult(tuple(error.findings))}
    findings = [finding for result in results.values() for finding in result.findings]
    if output_format == "json":
        # A sound deck gives an empty list, whatever there is to say of how it was read.
        show_findings(finding for finding in findings if finding.severity == "notice")
        faults = [_as_json(finding) for finding in findings if finding.severity != "notice"]
        print(json.dumps(faults, indent=2, ensure_ascii=False))
    for name, result in results.items():
        if output_format == "text":
            show_findings(result.findings, sys.stdout, in_full=True)
        elif output_format == "github":
            annotations = (_annotation(finding, at) for finding in result.findings for at in finding.places)
            sys.stdout.writelines(f"{annotation}\n" for annotation in annotations)
        sys.stdout.flush()
        for finding in result.fixed:
            if finding.fix and finding.position.file:
                place = f"{short_path(finding.position.file)}:{finding.position.line}"
                say(f"Fixed {place}: '{finding.fix.old}' is now '{finding.fix.new}'")
        say(f"{name}: {_tally(result)}")
        if result.is_cautious:
            say(_CAUTIOUS)
    if not all(result.passes(strict) for result in results.values()):
        raise typer.Exit(1)


def _as_json(finding: Finding) -> dict[str, object]:
    related = [{"message": other.message} | Place(other.position).as_json() for other in finding.related]
    for other in related:
        del other["card"]
    return finding.as_json() | {"related": related, "rule": finding.rule, "confidence": finding.confidence}


def _tally(result: "CheckResult") -> str:
    from printkit.analysis.checks.fixes import is_fixable

    found = Counter(finding.severity for finding in result.findings)
    text = (
        listed([counted(found[kind], kind) for kind in ("error", "warning") if found[kind]])
        or "nothing found"
    )
    if result.waived:
        text += f"; {len(result.waived):,} waived"
    if result.hidden:
        text += f"; --all shows {len(result.hidden):,} more"
    if fixable := sum(map(is_fixable, result.findings)):
        text += f"; --fix mends {fixable:,}"
    return f"{text}."


def _annotation(finding: Finding, at: Place) -> str:
    def escaped(text: str) -> str:
        return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))

    place = at.position
    properties = {
        "file": place.file and short_path(place.file).replace("\\", "/"),
        "line": place.line,
        "col": place.column,
        "endColumn": place.column and place.length and place.column + place.length,
        "title": finding.code,
    }
    settings = ",".join(
        f"{key}={escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
        if value
    )
    message = finding.message + (f" (card '{at.card}')" if at.card else "")
    lines = [message, *([place.cell] if place.cell else []), *([finding.hint] if finding.hint else [])]
    return f"::{finding.severity} {settings}::" + escaped("\n".join(lines))
