"""What printkit has to say about its input, as data. Only the command line prints it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from printkit.base.positions import Origin, Position

Severity = Literal["error", "warning", "notice"]
Where = Position | Origin | None
Progress = Callable[[str, int, int], None]
"""Told (what is being done, how much is done, of how much) during long work."""


@dataclass(frozen=True, slots=True)
class Related:
    """Another place that a finding concerns."""

    message: str
    position: Position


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

    def as_json(self) -> dict[str, str | int | None]:
        place = self.position
        return {
            "code": self.code,
            "severity": self.severity,
            "message": self.message,
            "file": str(place.file) if place.file else None,
            "line": place.line,
            "column": place.column,
            "card": self.card,
            "hint": self.hint,
        }


def _position(where: Where) -> Position:
    return where.position() if isinstance(where, Origin) else where or Position()


class PrintkitError(Exception):
    """The input has errors. `findings` holds them all, with the warnings met on the way."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = list(findings)
        super().__init__("; ".join(f.message for f in self.findings if f.severity == "error"))

    def __reduce__(self) -> tuple[object, ...]:
        return PrintkitError, (self.findings,)


class Problem(PrintkitError):
    """One error, raised by code that may not know where the value was typed. See `Findings.problem`."""

    def __init__(self, code: str, message: str, hint: str | None = None, where: Where = None) -> None:
        self.code, self.message, self.hint, self.position = code, message, hint, _position(where)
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

    def error(
        self, code: str, message: str, where: Where = None, hint: str | None = None, card: str | None = None
    ) -> None:
        self.add(Finding(code, "error", message, _position(where), card, hint))

    def warning(
        self, code: str, message: str, where: Where = None, hint: str | None = None, card: str | None = None
    ) -> None:
        self.add(Finding(code, "warning", message, _position(where), card, hint))

    def notice(
        self, code: str, message: str, where: Where = None, hint: str | None = None, card: str | None = None
    ) -> None:
        self.add(Finding(code, "notice", message, _position(where), card, hint))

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
