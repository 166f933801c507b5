"""`build_deck`: from a deck to the PDFs in its output folder."""

from collections.abc import Iterable
from pathlib import Path
from typing import get_args

from printkit.base.findings import Progress
from printkit.base.sources import ReadOptions
from printkit.deck.model import Deck
from printkit.deck.settings import BoxSettings, Marks, RulesFold
from printkit.jobs.printing.choices import Length, Offset, one_of, read_rules_size, read_spacing
from printkit.jobs.printing.options import BuildOptions, read_parts
from printkit.jobs.printing.run import Build, BuildResult
from printkit.jobs.printing.settings import PrinterSettings
from printkit.outputs.sheets.options import Layout, SheetOptions


def build_deck(
    deck: Deck | str | Path,
    *,
    out: str | Path = "output",
    paper: str | None = None,
    layout: str = "grid",
    flip: str | None = None,
    back_offset: Offset | None = None,
    split: bool = False,
    reverse_backs: bool = False,
    bleed: Length | None = None,
    gap: Length | None = None,
    margin: Length | None = None,
    marks: str | None = None,
    back_marks: bool = False,
    guides: bool = False,
    ink_saver: bool = False,
    dpi: float = 300,
    parts: str | Iterable[str] | None = None,
    only: str | Iterable[str] = (),
    rules_size: str | None = None,
    rules_fold: str | None = None,
    stock: Length | None = None,
    sleeved: bool = False,
    stack: Length | None = None,
    stamp: str | None = None,
    mark: str | None = None,
    changed_since: str | None = None,
    use_settings: bool = False,
    force: bool = False,
    options: ReadOptions | None = None,
    progress: Progress | None = None,
) -> BuildResult:
    """Write a deck's PDFs into `out`/SLUG. The keywords are the flags of `printkit build`.

    The user's saved printer settings count only with `use_settings`. If there is an error, PrintkitError is
    raised and no file has changed.
    """
    filters = [only] if isinstance(only, str) else list(only)
    sheet_options = SheetOptions(
        layout=one_of("--layout", layout, get_args(Layout)),
        bleed=read_spacing("--bleed", bleed),
        gap=read_spacing("--gap", gap),
        marks=None if marks is None else one_of("--marks", marks, get_args(Marks)),
        back_marks=back_marks,
        guides=guides,
        rules_size=read_rules_size(rules_size),
        rules_fold=None if rules_fold is None else one_of("--rules-fold", rules_fold, get_args(RulesFold)),
    )
    chosen = BuildOptions(
        out=Path(out),
        parts=read_parts(parts, is_partial=bool(filters) or changed_since is not None),
        only=filters,
        changed_since=changed_since,
        sheets=sheet_options,
        margin=read_spacing("--margin", margin),
        box=BoxSettings(
            stock=read_spacing("--stock", stock), sleeved=sleeved, stack=read_spacing("--stack", stack, 500)
        ),
        printer=PrinterSettings(paper, flip, back_offset),
        use_settings=use_settings,
        split=split or reverse_backs,
        reverse_backs=reverse_backs,
        ink_saver=ink_saver,
        dpi=dpi,
        stamp=stamp,
        mark=mark,
        force=force,
        reading=options,
    )
    return Build(deck, chosen, progress).run()
