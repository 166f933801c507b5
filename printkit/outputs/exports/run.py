"""Exports a deck to one target."""

import datetime
import importlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from printkit.base.findings import Finding, Findings, Problem, Progress
from printkit.base.positions import Position
from printkit.base.sources import ReadOptions
from printkit.deck.loading.load import load_deck
from printkit.deck.model import Deck
from printkit.outputs.exports.folder import replace_export, with_archive
from printkit.outputs.exports.job import Bundle, Job
from printkit.outputs.exports.options import ExportOptions, read_address, read_bleed, read_paper
from printkit.outputs.exports.targets import TARGETS


@dataclass(frozen=True)
class ExportResult:
    folder: Path
    files: tuple[Path, ...]
    archive: Path | None
    """The zip file, if one was asked for. It is the last of `files`."""
    instructions: str
    """How to load what was written."""
    findings: tuple[Finding, ...]


def export_deck(
    deck: Deck | str | Path,
    *,
    to: str,
    out: str | Path = "output",
    zipped: bool = False,
    base_url: str | None = None,
    date: datetime.date | None = None,
    dpi: int | None = None,
    bleed: str | float | None = None,
    preset: str | None = None,
    clear_corners: bool = False,
    profile: str | Path | None = None,
    ink_limit: int | None = None,
    paper: str | None = None,
    round_corners: bool = False,
    action_types: Sequence[str] = (),
    fields_in_text: bool = False,
    force: bool = False,
    options: ReadOptions | None = None,
    progress: Progress | None = None,
) -> ExportResult:
    """Write the deck for the target `to`, in `out/SLUG/TARGET`, in place of any earlier export there.

    `bleed` is in millimetres, or a length such as "0.125in". The other options are those of the command.
    """
    chosen = ExportOptions(
        base_url=read_address(base_url),
        date=date,
        dpi=dpi,
        bleed=read_bleed(bleed),
        preset=preset,
        clear_corners=clear_corners,
        profile=None if profile is None else Path(profile),
        ink_limit=ink_limit,
        paper=read_paper(paper),
        round_corners=round_corners,
        action_types=tuple(action_types),
        fields_in_text=fields_in_text,
    )
    chosen.check_for(to)
    deck = load_deck(deck, options)
    folder = Path(out) / deck.output_folder / (to + deck.slug.removeprefix(deck.output_folder))
    return _export(Job(deck, Findings(deck.findings), folder, chosen, zipped, progress), to, force)


def _export(job: Job, to: str, force: bool) -> ExportResult:
    target, deck = TARGETS[to], job.deck
    takes_pieces = target.needs == "cards or pieces" and not job.options.preset
    if not (job.cards or target.needs == "nothing" or (job.pieces and takes_pieces)):
        hint = "A card with count = 0 is left out."
        raise Problem("no-cards", f"'{deck.name}' has no cards to export", hint, Position(deck.path))
    bundle: Bundle = getattr(importlib.import_module(f"{__package__}.{target.module}"), f"export_{to}")(job)
    job.findings.raise_errors()
    files = with_archive(bundle.files, f"{deck.slug}-{to}.zip") if job.zipped else bundle.files
    paths = replace_export(job.folder, files, job.findings, force)
    archive = paths[-1] if job.zipped else None
    return ExportResult(job.folder, tuple(paths), archive, bundle.instructions, tuple(job.findings))
