"""What printkit has to say about its input, as data. Only the command line prints it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from printkit.base.positions import Origin, Position

Severity = Literal["error", "warning", "notice"]
Where = Position | Origin | None
Progress = Callable[[str, int, int], None]
"""Called during long work, with what is being done, the amount done and the total."""


@dataclass(frozen=True, slots=True)
class Related:
    """Another place that a finding concerns."""

    message: str
    position: Position


@dataclass(frozen=True, slots=True)
class Place:
    """One of the places at which a fault stands."""

    position: Position
    card: str | None = None

    def as_json(self) -> dict[str, Any]:
        at = self.position
        return {
            "file": str(at.file) if at.file else None,
            "line": at.line,
            "column": at.column,
            "card": self.card,
        }


@dataclass(frozen=True, slots=True)
class Fix:
    """A safe edit: `old`, which stands at `position`, becomes `new`."""

    position: Position
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that is wrong, doubtful or worth knowing."""

    code: str
    severity: Severity
    message: str
    position: Position = Position()  # noqa: RUF009 (frozen)
    card: str | None = None
    """The name of the card concerned."""
    hint: str | None = None
    related: tuple[Related, ...] = ()
    fix: Fix | None = None
    repeats: tuple[Place, ...] = ()
    """The further places that have this same fault."""
    rule: str | None = None
    """Which of the proofreading rules of `check` found it."""
    confidence: float | None = None
    """The estimated chance that a finding of that rule is real, from 0 to 1."""

    @property
    def places(self) -> tuple[Place, ...]:
        return (Place(self.position, self.card), *self.repeats)

    def as_json(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": self.severity,
            "message": self.message,
            **self.places[0].as_json(),
            "hint": self.hint,
            "places": [place.as_json() for place in self.places],
        }


def position_of(where: Where) -> Position:
    return where.position() if isinstance(where, Origin) else where or Position()


def errors_in(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "error"]


def in_reading_order(findings: Iterable[Finding], first_file: Path) -> list[Finding]:
    def place(finding: Finding) -> tuple[bool, str, int, int]:
        at = finding.position
        return at.file not in (first_file, None), str(at.file or ""), at.line or 0, at.column or 0

    return sorted(findings, key=place)


class PrintkitError(Exception):
    """The input has errors. `findings` holds them all, with the warnings met on the way."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = list(findings)
        super().__init__("; ".join(error.message for error in errors_in(self.findings)))

    def __reduce__(self) -> tuple[object, ...]:
        return PrintkitError, (self.findings,)


class Problem(PrintkitError):
    """One error, raised by code that may not know where the value was typed. See `Findings.problem`."""

    def __init__(self, code: str, message: str, hint: str | None = None, where: Where = None) -> None:
        self.code, self.message, self.hint, self.position = code, message, hint, position_of(where)
        super().__init__([Finding(code, "error", message, self.position, hint=hint)])

    def __reduce__(self) -> tuple[object, ...]:
        return Problem, (self.code, self.message, self.hint, self.position)


class Findings:
    """Collects findings in order, each once."""

    def __init__(self, findings: Iterable[Finding] = ()) -> None:
        self._all = dict.fromkeys(findings)
        self.told = 0
        """How often `add` was called, repeats included."""

    def __iter__(self) -> Iterator[Finding]:
        return iter(list(self._all))

    def __len__(self) -> int:
        return len(self._all)

    def add(self, finding: Finding) -> None:
        self._all[finding] = None
        self.told += 1

    def extend(self, findings: Iterable[Finding]) -> None:
        self._all.update(dict.fromkeys(findings))

    def discard(self, findings: Iterable[Finding]) -> None:
        """Take back findings that a later stage knows to be wrong."""
        for finding in list(findings):
            self._all.pop(finding, None)

    def error(
        self, code: str, message: str, where: Where = None, hint: str | None = None, card: str | None = None
    ) -> None:
        self.add(Finding(code, "error", message, position_of(where), card, hint))

    def warning(
        self, code: str, message: str, where: Where = None, hint: str | None = None, card: str | None = None
    ) -> None:
        self.add(Finding(code, "warning", message, position_of(where), card, hint))

    def notice(
        self, code: str, message: str, where: Where = None, hint: str | None = None, card: str | None = None
    ) -> None:
        self.add(Finding(code, "notice", message, position_of(where), card, hint))

    def problem(self, problem: Problem, where: Where = None, card: str | None = None) -> None:
        """Record a caught problem at `where`, unless it knows a line of its own."""
        place = problem.position if problem.position.line or where is None else where
        self.error(problem.code, problem.message, place, problem.hint, card)

    @property
    def has_errors(self) -> bool:
        return any(finding.severity == "error" for finding in self._all)

    def raise_errors(self) -> None:
        if self.has_errors:
            raise PrintkitError(self)
