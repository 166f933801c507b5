"""Measures whole processes, and collects the rows of the report."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import NamedTuple

from report import Report, Sample

STOPWATCH = (sys.executable, "-I", "-S", str(Path(__file__).resolve().with_name("stopwatch.py")))
PRINTKIT = (sys.executable, "-m", "printkit")
BUILD = (*PRINTKIT, "build", "--parts", "cards")
SHEETS = "output/**/*.pdf"


class BenchmarkError(Exception):
    """A program failed, or did not do the work that was timed."""


class Job(NamedTuple):
    label: str
    command: Sequence[str]
    folder: Path
    output: str = ""
    """A pattern for the files that it writes in its folder."""

    def files(self) -> list[Path]:
        return sorted(self.folder.glob(self.output)) if self.output else []


@dataclass
class Bench:
    folder: Path
    scratch: Path
    runs: int
    typst: str | None
    scale: float
    report: Report = field(default_factory=Report)

    def scaled(self, count: int) -> int:
        return max(round(count * self.scale), 2)

    def new_cache(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def environment(self, cache: Path) -> dict[str, str]:
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name != "PYTHONDONTWRITEBYTECODE" and not name.startswith(("TYPST_", "PRINTKIT_"))
        }
        own = {"PRINTKIT_CACHE_DIR": str(cache), "PRINTKIT_CONFIG_DIR": str(cache), "PRINTKIT_FONT_DIRS": ""}
        return inherited | own

    def once(self, job: Job, cache: Path | None = None) -> Sample:
        """One run. Without a cache it is cold: it finds nothing from an earlier run."""
        if cache is None:
            cache = self.new_cache()
            for file in job.files():
                file.unlink()
        done = subprocess.run(
            [*STOPWATCH, *job.command], cwd=job.folder, env=self.environment(cache), capture_output=True
        )
        if done.returncode or (job.output and not job.files()):
            raise BenchmarkError(f"{job.label} failed:\n{done.stderr.decode(errors='replace')[-2000:]}")
        return Sample(*map(float, done.stdout.split()))

    def alternate(self, *jobs: Job) -> list[Sample]:
        """The medians of the jobs, run in turn so that a busy moment slows them alike."""
        rounds = [[self.once(job) for job in jobs] for _ in range(self.runs)]
        return [self.record(*pair) for pair in zip(jobs, zip(*rounds, strict=True), strict=True)]

    def record(self, job: Job, samples: Sequence[Sample]) -> Sample:
        middle = Sample(*map(median, zip(*samples, strict=True)))
        size = sum(file.stat().st_size for file in job.files())
        self.report.timing(job.label, [sample.seconds for sample in samples], middle, size)
        return middle
