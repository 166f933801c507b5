"""`calibration_sheet`: writes the sheet from which a printer's back offset is read."""

from dataclasses import dataclass, replace
from pathlib import Path

from printkit.base.findings import Finding, Findings
from printkit.jobs.printing.choices import Offset
from printkit.jobs.printing.folder import write_together
from printkit.jobs.printing.settings import PrinterSettings, announce, load_settings
from printkit.layout.text.typesetter import Typesetter
from printkit.outputs.pdf.writer import write_pdf
from printkit.outputs.sheets.calibration import calibration_pages
from printkit.outputs.sheets.options import Flip


@dataclass(frozen=True)
class CalibrationResult:
    path: Path
    flip: Flip
    findings: tuple[Finding, ...]


def calibration_sheet(
    *,
    out: str | Path = "output",
    paper: str | None = None,
    flip: str | None = None,
    back_offset: Offset | None = None,
    use_settings: bool = False,
    force: bool = False,
) -> CalibrationResult:
    """Write `out`/calibration.pdf. The keywords are the flags of `printkit calibrate`."""
    given = PrinterSettings(paper, flip, back_offset)
    saved = load_settings() if use_settings else PrinterSettings()
    merged = given.over(saved)
    printer = merged.printer()
    findings = Findings()
    # An offset saved for the other edge is no cause for a warning here: this sheet measures a new one.
    announce(given, saved if merged.back_offset else replace(saved, back_offset=None), True, findings)
    pages = calibration_pages(*printer, Typesetter(None, findings, None))
    path = Path(out) / "calibration.pdf"
    pdf = write_pdf(pages, title="Printer calibration", duplex=printer.flip, language="en")
    write_together({path: pdf}, {}, force, findings)
    return CalibrationResult(path, printer.flip, tuple(findings))
