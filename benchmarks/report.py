"""The results, as Markdown tables."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

MB = 1_000_000
_TIMINGS = "| Work | Median | Fastest to slowest | Cores busy | Peak memory | Output |\n|---|" + "--:|" * 5
_TARGETS = "| Measure | Result | Target | |\n|---|--:|--:|---|"


class Sample(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_bytes: float

    @property
    def cores(self) -> float:
        return self.cpu_seconds / self.seconds

    @property
    def megabytes(self) -> float:
        return self.peak_bytes / MB


@dataclass
class Report:
    timings: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def timing(self, work: str, times: Sequence[float], usage: Sample | None = None, size: int = 0) -> None:
        cores = memory = ""
        if usage and not math.isnan(usage.peak_bytes):
            cores, memory = f"{usage.cores:.1f}", f"{usage.megabytes:.0f} MB"
        spread, output = f"{min(times):.3f} to {max(times):.3f}", f"{size / MB:.2f} MB" if size else ""
        self.timings.append(_row(work, f"{median(times):.3f} s", spread, cores, memory, output))

    def at_most(self, measure: str, value: float, limit: float, unit: str = "") -> None:
        self._target(measure, value, f"at most {limit:g}", unit, value <= limit)

    def at_least(self, measure: str, value: float, limit: float) -> None:
        self._target(measure, value, f"at least {limit:g}", "", value >= limit)

    def note(self, words: str) -> None:
        if words not in self.notes:
            self.notes.append(words)

    def markdown(self) -> str:
        tables = ((_TIMINGS, self.timings), (_TARGETS, self.targets))
        parts = ["\n".join([head, *rows]) for head, rows in tables if rows]
        return "\n\n".join([*parts, "\n".join(f"- {note}" for note in self.notes)]).strip()

    def _target(self, measure: str, value: float, target: str, unit: str, met: bool) -> None:
        if math.isnan(value):
            self.note(f"{measure}: this system does not report it.")
        else:
            result = f"{_figure(value)} {unit}"
            self.targets.append(_row(measure, result, f"{target} {unit}", "met" if met else "**missed**"))


def _figure(value: float) -> str:
    return f"{value:.0f}" if value >= 20 or isinstance(value, int) else f"{value:.2f}"


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.strip() for cell in cells) + " |"
