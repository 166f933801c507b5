"""Exports a deck to one target."""

import datetime
import importlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from printkit.base.findings import Finding, Findings, Problem, Progress
from printkit.base.names import choice_hint, listed
from printkit.base.positions import Position
from printkit.base.sources import ReadOptions
from printkit.base.units import MM, parse_length
from printkit.deck.loading.load import load_deck
from printkit.deck.model import Deck
from printkit.outputs.exports.folder import replace_export, with_archive
from printkit.outputs.exports.job import Bundle, Job
from printkit.outputs.exports.presets import PRESET_DPI, PRESETS

# Each target's module, which has a function export_TARGET, and the options that only some targets take.
TARGETS = {
    "lackey": ("lackey", ("base_url", "date", "dpi")),
    "mush": ("mush", ("action_types", "fields_in_text")),
    "dvorax": ("mush", ("action_types", "fields_in_text")),
    "wiki": ("wiki", ("fields_in_text",)),
    "tts": ("tts", ("base_url",)),
    "png": ("png", ("dpi", "bleed", "preset")),
    "csv": ("csv_file", ()),
}
BAD_OPTION = "bad-option"
"""The code of the error for options that are wrong whatever the deck."""
_LOWEST_DPI, _HIGHEST_DPI = 10, 2400
_MOST_BLEED = 25 * MM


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
    action_types: Sequence[str] = (),
    fields_in_text: bool = False,
    force: bool = False,
    options: ReadOptions | None = None,
    progress: Progress | None = None,
) -> ExportResult:
    """Write the deck for the target `to`, in `out/SLUG/TARGET`, in place of any earlier export there.

    `bleed` is in millimetres, or a length such as "0.125in". The other options are those of the command.
    """
    _must_be_among(to, list(TARGETS), "target")
    chosen = {"base_url": base_url, "date": date, "dpi": dpi, "bleed": bleed, "preset": preset}
    _check_options(
        to, chosen | {"action_types": action_types or None, "fields_in_text": fields_in_text or None}
    )
    _check_pictures(dpi, bleed, preset)
    address, margin = None if base_url is None else _address(base_url), _bleed(bleed)
    deck = load_deck(deck, options)
    job = Job(
        deck=deck,
        findings=Findings(deck.findings),
        folder=Path(out) / deck.output_folder / (to + deck.slug.removeprefix(deck.output_folder)),
        base_url=address,
        date=date,
        dpi=dpi,
        bleed=margin,
        preset=preset,
        action_types=action_types,
        fields_in_text=fields_in_text,
        zipped=zipped,
        progress=progress,
    )
    if not (job.cards or to == "csv" or (job.pieces and to in ("tts", "png") and not preset)):
        hint = "A card with count = 0 is left out."
        raise Problem("no-cards", f"'{deck.name}' has no cards to export", hint, Position(deck.path))
    module = importlib.import_module(f"printkit.outputs.exports.{TARGETS[to][0]}")
    bundle: Bundle = getattr(module, f"export_{to}")(job)
    job.findings.raise_errors()
    files = with_archive(bundle.files, f"{deck.slug}-{to}.zip") if zipped else bundle.files
    paths = replace_export(job.folder, files, job.findings, force)
    archive = paths[-1] if zipped else None
    return ExportResult(job.folder, tuple(paths), archive, bundle.instructions, tuple(job.findings))


def _must_be_among(name: str, choices: Sequence[str], what: str) -> None:
    if name not in choices:
        raise Problem(BAD_OPTION, f"there is no {what} '{name}'", choice_hint(name, choices))


def _check_options(target: str, chosen: dict[str, object]) -> None:
    for option, value in chosen.items():
        if value is not None and option not in TARGETS[target][1]:
            flag = "--" + option.replace("_types", "_type").replace("_", "-")
            takers = listed([name for name, (_, taken) in TARGETS.items() if option in taken])
            raise Problem(BAD_OPTION, f"{flag} means nothing to the target {target}", f"It is for {takers}.")
    if chosen["date"] and not chosen["base_url"]:
        raise Problem(BAD_OPTION, "--date goes into the files that --base-url adds", "Give both, or neither.")


def _check_pictures(dpi: int | None, bleed: str | float | None, preset: str | None) -> None:
    if preset is not None:
        _must_be_among(preset, list(PRESETS), "preset")
        if bleed is not None:
            raise Problem(BAD_OPTION, "a preset has its own bleed", "Leave out --bleed.")
    lowest = PRESET_DPI if preset else _LOWEST_DPI
    if dpi is not None and not lowest <= dpi <= _HIGHEST_DPI:
        raise Problem(
            BAD_OPTION, f"--dpi must be from {lowest} to {_HIGHEST_DPI}{' with a preset' * bool(preset)}"
        )


def _bleed(typed: str | float | None) -> float:
    try:
        bleed = parse_length(0 if typed is None else typed)
    except Problem as problem:
        raise Problem(BAD_OPTION, problem.message, problem.hint) from None
    if not 0 <= bleed <= _MOST_BLEED:
        raise Problem(BAD_OPTION, "--bleed must be from 0 to 25 mm")
    return bleed


def _address(typed: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+(/[^?#\x00-\x1f]*)?", typed.strip(), re.IGNORECASE):
        hint = "Write it like https://example.org/my-game/, without ? or #."
        raise Problem(BAD_OPTION, f"'{typed}' is not the web address of a folder", hint)
    return quote(typed.strip(), safe="%/:@+,=[]").rstrip("/") + "/"
