"""What belongs to the printer and not to a deck: its paper, its flip edge and its offset."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, get_args

from printkit.base.files.output import write_file
from printkit.base.files.textfile import read_text
from printkit.base.files.user_folders import config_folder
from printkit.base.findings import Findings, Problem
from printkit.base.names import did_you_mean
from printkit.base.positions import Position
from printkit.base.units import PAPERS, Size
from printkit.documents.toml_text import toml_value
from printkit.jobs.printing.choices import Offset, offset_text, one_of, read_offset, read_paper
from printkit.outputs.sheets.options import Flip
from printkit.scene.geometry import Point

_KEYS = ("paper", "flip", "back_offset")
_WAY_OUT = "Correct the file, or remove it with `printkit calibrate --forget`."


@dataclass(frozen=True)
class PrinterSettings:
    """Each as it would be typed after its flag; None where it is not given."""

    paper: str | None = None
    flip: str | None = None
    back_offset: Offset | None = None

    def printer(self) -> "Printer":
        return Printer(
            PAPERS["a4"] if self.paper is None else read_paper(self.paper),
            "long" if self.flip is None else one_of("--flip", self.flip, get_args(Flip)),
            (0.0, 0.0) if self.back_offset is None else read_offset(self.back_offset),
        )

    def over(self, saved: "PrinterSettings") -> "PrinterSettings":
        """These settings, with gaps filled from `saved`. An offset holds for its own flip edge only."""
        same_edge = self.flip is None or self.printer().flip == saved.printer().flip
        return PrinterSettings(
            self.paper or saved.paper,
            self.flip or saved.flip,
            self.back_offset or (saved.back_offset if same_edge else None),
        )


class Printer(NamedTuple):
    paper: Size
    flip: Flip
    back_offset: Point


def settings_file() -> Path:
    return config_folder() / "printer.toml"


def load_settings() -> PrinterSettings:
    path = settings_file()
    if not path.exists():
        return PrinterSettings()
    text = read_text(path).text
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        message = f"the saved printer settings cannot be read: {error}"
        raise Problem("bad-settings", message, _WAY_OUT, Position(path)) from None
    findings = Findings()
    for key, value in table.items():
        line = next((n for n, typed in enumerate(text.split("\n"), 1) if typed.strip().startswith(key)), None)
        try:
            if key not in _KEYS:
                raise Problem("bad-settings", "there is no such setting", did_you_mean(key, _KEYS))
            if not isinstance(value, str):
                raise Problem("bad-settings", "it must be text in quotes")
            PrinterSettings(**{key: value}).printer()
        except Problem as problem:
            message = f"the saved printer setting '{key}' is wrong: {problem.message}"
            findings.error("bad-settings", message, Position(path, line), problem.hint or _WAY_OUT)
    findings.raise_errors()
    return PrinterSettings(**table)


def save_settings(
    *, paper: str | None = None, flip: str | None = None, back_offset: Offset | None = None
) -> PrinterSettings:
    """Add these to the settings saved for this user, and return all that are now saved."""
    settings = PrinterSettings(paper, flip, back_offset).over(load_settings())
    printer = settings.printer()
    table = {
        "paper": settings.paper,
        "flip": settings.flip and printer.flip,
        "back_offset": settings.back_offset and offset_text(printer.back_offset),
    }
    text = "".join(f"{key} = {toml_value(value)}\n" for key, value in table.items() if value)
    write_file(settings_file(), f"# Saved by `printkit calibrate --save`.\n{text}".encode())
    return settings


def forget_settings() -> bool:
    """Remove the saved settings. False if there were none."""
    existed = settings_file().exists()
    settings_file().unlink(missing_ok=True)
    return existed


def as_flags(settings: PrinterSettings) -> str:
    offset = settings.back_offset and offset_text(settings.printer().back_offset)
    flags = {"--paper": settings.paper, "--flip": settings.flip, "--back-offset": offset}
    return " ".join(f"{flag} {value}" for flag, value in flags.items() if value)


def announce(given: PrinterSettings, saved: PrinterSettings, two_sided: bool, findings: Findings) -> None:
    """Say which saved settings shape the result. Only two-sided pages have a flip edge and an offset."""
    merged = given.over(saved)
    used = PrinterSettings(
        None if given.paper else merged.paper,
        None if given.flip or not two_sided else merged.flip,
        None if given.back_offset or not two_sided else merged.back_offset,
    )
    if flags := as_flags(used):
        message = f"using the saved printer settings {flags}, from {settings_file()}"
        hint = "For a PDF to send to someone else, leave them out with --no-settings."
        findings.notice("saved-settings", message, hint=hint)
    if two_sided and saved.back_offset and not merged.back_offset:
        findings.warning(
            "saved-settings",
            f"the saved back offset was measured on the {saved.printer().flip} edge, so it is not used",
            hint=f"Measure one for this edge with `printkit calibrate --flip {given.printer().flip}`.",
        )
