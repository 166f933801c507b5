"""The options of a build, checked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from printkit.base.sources import ReadOptions
from printkit.deck.settings import BoxSettings
from printkit.jobs.printing.choices import BadOption, one_of
from printkit.jobs.printing.settings import PrinterSettings
from printkit.outputs.sheets.options import SheetOptions

USUAL_PARTS = ("cards", "pieces", "rules")
PARTS = (*USUAL_PARTS, "box")
_LOWEST_DPI, _HIGHEST_DPI = 30, 2400


@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    out: Path = Path("output")
    parts: Sequence[str] = USUAL_PARTS
    only: Sequence[str] = ()
    changed_since: str | None = None
    sheets: SheetOptions = field(default_factory=SheetOptions)
    """Without the printer's part, and without what the deck's [print] table adds."""
    margin: float | None = None
    box: BoxSettings = field(default_factory=BoxSettings)
    """What overrules the deck's [box] table."""
    printer: PrinterSettings = field(default_factory=PrinterSettings)
    use_settings: bool = False
    split: bool = False
    reverse_backs: bool = False
    ink_saver: bool = False
    dpi: float = 300
    stamp: str | None = None
    mark: str | None = None
    force: bool = False
    reading: ReadOptions | None = None

    def __post_init__(self) -> None:
        self.printer.printer()  # It raises for a paper, flip or offset that cannot be read.
        if not _LOWEST_DPI <= self.dpi <= _HIGHEST_DPI:
            raise BadOption("--dpi", f"{self.dpi:g} is not from {_LOWEST_DPI} to {_HIGHEST_DPI}")
        if self.box != BoxSettings() and "box" not in self.parts:
            raise BadOption("--parts", "--stock, --sleeved and --stack are for the box", "Add --parts box.")
        if self.mark is not None and self.only:
            raise BadOption("--mark", "a mark stands for the whole deck, so it cannot go with --only")


def read_parts(parts: str | Iterable[str] | None, is_partial: bool) -> Sequence[str]:
    if parts is None:
        return ("cards", "pieces") if is_partial else USUAL_PARTS
    names = [
        one_of("--parts", name, PARTS) for name in (parts.split(",") if isinstance(parts, str) else parts)
    ]
    if not names:
        raise BadOption("--parts", "no part is named")
    if is_partial and not {"cards", "pieces"} & set(names):
        raise BadOption(
            "--parts", "--only and --changed-since choose among cards and pieces, not rules or a box"
        )
    return [part for part in PARTS if part in names]
