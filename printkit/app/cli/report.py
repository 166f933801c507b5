"""Shows findings and progress to a person."""

import os
import re
import sys
import time
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import typer

from printkit.base.files.textfile import QuotedLines
from printkit.base.findings import Finding, Progress
from printkit.base.positions import Position

if TYPE_CHECKING:
    import rich.progress

_COLORS = {"error": "red", "warning": "yellow", "notice": "cyan"}
_EXCERPT_WIDTH = 100
_LONGEST_MESSAGE = 1000
_MOST_OF_A_KIND = 20
_MOST_REPEATS_SHOWN = 8
_SECONDS_BEFORE_A_BAR = 0.5
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
COLLECTED: ContextVar[list[Finding] | None] = ContextVar("collected", default=None)
"""Where it is set, findings go into it and are not printed."""


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return _CONTROL.sub("\ufffd", text)


def _brief(text: str, most: int = _LONGEST_MESSAGE) -> str:
    """Printable text without the middle of an enormous value that it quotes."""
    return printable(text if len(text) <= most else f"{text[: most // 2]}...{text[-most // 2 :]}")


def say(message: str) -> None:
    """Tell the user something that is not data."""
    print(printable(message), file=sys.stderr)


def short_path(path: Path) -> str:
    """A path as the user would type it from here."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def show_findings(findings: Iterable[Finding], file: TextIO | None = None, in_full: bool = False) -> None:
    """Print findings with their source lines, to standard error by default.

    Unless `in_full`, a long run of one kind of warning is cut short with a count.
    """
    if (collected := COLLECTED.get()) is not None:
        collected.extend(findings)
        return
    stream = file or sys.stderr
    colored = stream.isatty() and not os.environ.get("NO_COLOR")
    sources = QuotedLines()
    seen: Counter[str] = Counter()
    for finding in findings:
        if finding.severity != "error" and not in_full:
            seen[finding.code] += 1
            if seen[finding.code] > _MOST_OF_A_KIND:
                continue
        typer.echo(_describe(finding, sources), file=stream, color=colored)
    for code, count in seen.items():
        if count > _MOST_OF_A_KIND:
            command = "printkit check --language TAG" if "translat" in code else "printkit check"
            print(f"... and {count - _MOST_OF_A_KIND:,} more {code}; `{command}` lists all.", file=stream)


def _describe(finding: Finding, sources: QuotedLines) -> str:
    color = _COLORS[finding.severity]
    label = "note" if finding.severity == "notice" else f"{finding.severity}[{finding.code}]"
    lines = [f"{typer.style(label, fg=color, bold=True)}: {_brief(finding.message)}"]
    if finding.severity != "notice":
        card = f" (card '{_brief(finding.card, _EXCERPT_WIDTH)}')" if finding.card else ""
        if finding.position.file or card:
            lines.append(f"  --> {_place(finding.position)}{card}")
        lines += _excerpt(finding.position, color, sources)
    for repeat in finding.repeats[:_MOST_REPEATS_SHOWN]:
        card = f" (card '{_brief(repeat.card, _EXCERPT_WIDTH)}')" if repeat.card else ""
        lines.append(f"  --> {_place(repeat.position)}{card}: here too")
    if (more := len(finding.repeats) - _MOST_REPEATS_SHOWN) > 0:
        lines.append(f"  --> and {more:,} more; --format json lists every place")
    for related in finding.related:
        lines.append(f"  --> {_place(related.position)}: {_brief(related.message)}")
        lines += _excerpt(related.position, "blue", sources)
    if finding.hint:
        lines.append(f"  {typer.style('hint', bold=True)}: {_brief(finding.hint)}")
    return "\n".join(lines) + ("" if finding.severity == "notice" else "\n")


def _place(position: Position) -> str:
    if position.file is None:
        return ""
    numbers = (position.line,) if position.cell else (position.line, position.column)
    place = ":".join([short_path(position.file), *(str(number) for number in numbers if number)])
    return printable(f"{place}, {position.cell}" if position.cell else place)


def _excerpt(position: Position, color: str, sources: QuotedLines) -> list[str]:
    if position.excerpt is not None:
        return [f"      | {printable(' '.join(position.excerpt.split())[:_EXCERPT_WIDTH])}"]
    if (line := sources.at(position)) is None:
        return []
    text = printable(line).replace("\t", " ")
    start = (position.column or 1) - 1
    skipped = max(0, min(start - _EXCERPT_WIDTH // 3, len(text) - _EXCERPT_WIDTH))
    lead = "..." if skipped else ""
    end = skipped + _EXCERPT_WIDTH
    lines = [f"{position.line:5} | {lead}{text[skipped:end]}{'...' if len(text) > end else ''}"]
    if position.column and position.length:
        marks = "^" * max(1, _columns(text[start : min(start + position.length, end)]))
        lines.append(f"      | {' ' * _columns(lead + text[skipped:start])}{typer.style(marks, fg=color)}")
    return lines


def _columns(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    """A progress callback that draws a bar once work proves long; None where there is no terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    started = time.monotonic()
    bar: rich.progress.Progress | None = None

    def advance(what: str, done: int, total: int) -> None:
        nonlocal bar
        if bar is None:
            if time.monotonic() - started < _SECONDS_BEFORE_A_BAR:
                return
            import rich.console
            import rich.progress

            bar = rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True)
            bar.add_task(what)
            bar.start()
        bar.update(bar.task_ids[0], description=what, completed=done, total=total)

    try:
        yield advance
    finally:
        if bar is not None:
            bar.stop()
