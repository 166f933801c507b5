"""`build_deck`: from a deck to the PDFs in its output folder."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from printkit.base.findings import Finding, Findings, PrintkitError, Progress
from printkit.base.positions import Position
from printkit.base.sources import ReadOptions
from printkit.base.units import Size
from printkit.deck.loading.load import read_deck
from printkit.deck.model import Card, Deck, Marks, RulesFold
from printkit.jobs.printing.choices import BadOption, Length, Offset, one_of, read_rules_size, read_spacing
from printkit.jobs.printing.documents import Document, Press, with_print_table
from printkit.jobs.printing.folder import (
    note_kept,
    note_outdated,
    remove_superseded,
    warn_of_other_sheet,
    write_together,
)
from printkit.jobs.printing.selection import all_copies, chosen
from printkit.jobs.printing.settings import PrinterSettings, announce, load_settings
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.sheets.options import Flip, Layout, SheetOptions
from printkit.outputs.sheets.turning import is_landscape

PARTS = ("cards", "pieces", "rules")
_DOCUMENTS = ("cards", "pieces", "rules", "booklet", "leaflet", "selection", "changes")
_DPI_RANGE = (30, 2400)


@dataclass(frozen=True)
class BuiltFile:
    path: Path
    part: str
    """What follows the slug in its name: 'cards', 'pieces', 'rules', 'booklet', 'cards-backs' and so on."""
    pages: int
    page_size: Size
    """Of the first page, in points."""
    duplex: Flip | None
    """The edge to flip on, if it is to be printed on both sides."""
    cards: int
    pieces: int


@dataclass(frozen=True)
class BuildResult:
    deck: Deck
    files: tuple[BuiltFile, ...]
    findings: tuple[Finding, ...]
    pull: tuple[tuple[str, int], ...] = ()
    """With `changed_since`: the name of each old card to take out, and how many copies."""
    mark: Path | None = None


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
    guides: bool = False,
    ink_saver: bool = False,
    dpi: float = 300,
    parts: str | Iterable[str] | None = None,
    only: str | Iterable[str] = (),
    rules_size: str | None = None,
    rules_fold: str | None = None,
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
    wanted = _read_parts(parts, is_partial=bool(filters) or changed_since is not None)
    split = split or reverse_backs
    given = PrinterSettings(paper, flip, back_offset)
    given.printer()
    sheet_options = SheetOptions(
        layout=one_of("--layout", layout, get_args(Layout)),
        bleed=read_spacing("--bleed", bleed),
        gap=read_spacing("--gap", gap),
        marks=None if marks is None else one_of("--marks", marks, get_args(Marks)),
        guides=guides,
        rules_size=read_rules_size(rules_size),
        rules_fold=None if rules_fold is None else one_of("--rules-fold", rules_fold, get_args(RulesFold)),
    )
    own_margin = read_spacing("--margin", margin)
    if not _DPI_RANGE[0] <= dpi <= _DPI_RANGE[1]:
        raise BadOption("--dpi", f"{dpi:g} is not from {_DPI_RANGE[0]} to {_DPI_RANGE[1]}")
    if mark is not None and filters:
        raise BadOption("--mark", "a mark stands for the whole deck, so it cannot go with --only")

    saved = load_settings() if use_settings else PrinterSettings()
    # A deck with errors is still laid out, so that one run reports the mistakes of every stage.
    deck = read_deck(deck, options)
    findings = Findings(deck.findings)
    if any(finding.code == "limit" for finding in findings):
        findings.raise_errors()
    if mark is not None:
        _refuse_partial_mark(deck, wanted)
    printer = given.over(saved).printer()
    sheet_options = replace(
        with_print_table(sheet_options, deck, own_margin),
        paper=printer.paper,
        flip=printer.flip,
        back_offset=printer.back_offset,
        measured_on=saved.printer().paper if back_offset is None and any(printer.back_offset) else None,
    )
    renderer = FaceRenderer(deck, findings, stamp=deck.print.stamp if stamp is None else stamp)
    press = Press(deck, sheet_options, renderer, findings, progress)

    try:
        jobs, pull = _jobs(deck, wanted, filters, changed_since, options, findings)
        documents = [press.sheets(name, copies) for name, copies in jobs.items() if copies]
        if "rules" in wanted and deck.rules:
            documents += press.rulebook()
        renderer.finish()
        findings.raise_errors()
        for_a_shop = sheet_options.layout == "single"
        home_duplex = [d for d in documents if d.duplex and (not for_a_shop or d.name == "booklet")]
        announce(given, saved, bool(home_duplex), findings)
        _note_idle_options(documents, home_duplex, sheet_options, back_offset is not None, split, findings)
        if not documents and changed_since is None:
            message = f"there is nothing to print: the deck has no {' or '.join(wanted)}"
            findings.warning("nothing-to-print", message, Position(deck.path))
        if ink_saver:
            documents = _saving_ink(documents)
        if split:
            documents = [part for d in documents for part in (d.split(reverse_backs) if d.duplex else [d])]

        folder = Path(out) / deck.slug
        paths = {folder / f"{deck.slug}-{document.name}.pdf": document for document in documents}
        pdfs = {path: document.pdf(deck, dpi, progress) for path, document in paths.items()}
        warn_of_other_sheet(pdfs, deck, findings)
        with _remembered(deck, mark) as remembered:
            write_together(pdfs, remembered, force, findings)
    except PrintkitError as error:
        raise PrintkitError(Findings([*findings, *error.findings])) from None

    rebuilt = [*jobs, *(("rules", "booklet", "leaflet") if "rules" in wanted else ())]
    if changed_since is not None and not any(jobs.values()):
        # The mark may have moved on, and those sheets not have been printed yet.
        note_kept(_paths(folder, deck, ["changes"]), findings)
        rebuilt.remove("changes")
    remove_superseded((path for path in _paths(folder, deck, rebuilt) if path not in paths), findings)
    left_alone = _paths(folder, deck, [name for name in _DOCUMENTS if name not in (*rebuilt, *jobs)])
    note_outdated(left_alone, [*deck.files, *renderer.files], findings)
    files = (
        BuiltFile(path, d.name, len(d.pages), d.pages[0].size, d.duplex, d.cards, d.pieces)
        for path, d in paths.items()
    )
    return BuildResult(deck, tuple(files), tuple(findings), pull, next(iter(remembered), None))


def _read_parts(parts: str | Iterable[str] | None, is_partial: bool) -> Sequence[str]:
    if parts is None:
        return ("cards", "pieces") if is_partial else PARTS
    names = [
        one_of("--parts", name, PARTS) for name in (parts.split(",") if isinstance(parts, str) else parts)
    ]
    if not names:
        raise BadOption("--parts", "no part is named")
    if is_partial and set(names) == {"rules"}:
        raise BadOption("--parts", "--only and --changed-since choose among cards and pieces, not rules")
    return [part for part in PARTS if part in names]


def _refuse_partial_mark(deck: Deck, parts: Sequence[str]) -> None:
    """Cards that a mark records and that were not printed would never be reprinted."""
    by_part = {"cards": deck.cards, "pieces": deck.pieces}
    if left_out := [part for part, cards in by_part.items() if part not in parts and all_copies(cards)]:
        message = f"a mark stands for the whole deck, and --parts leaves out the {' and '.join(left_out)}"
        raise BadOption("--mark", message, f"Add {','.join(left_out)} to --parts, or leave --mark out.")


def _jobs(
    deck: Deck,
    parts: Sequence[str],
    only: Sequence[str],
    changed_since: str | None,
    options: ReadOptions | None,
    findings: Findings,
) -> tuple[dict[str, dict[Card, int]], tuple[tuple[str, int], ...]]:
    """The copies for each document of sheets, and the old cards that they replace."""
    by_part = {
        part: cards for part, cards in (("cards", deck.cards), ("pieces", deck.pieces)) if part in parts
    }
    if not only and changed_since is None:
        return {part: all_copies(cards) for part, cards in by_part.items()}, ()
    cards = [card for part in by_part.values() for card in part]
    if only:
        picked = chosen(deck, cards, only, findings)
        cards = [card for card in cards if card in picked]
    if changed_since is None:
        return {"selection": all_copies(cards)}, ()

    from printkit.analysis.changes.reprint import plan_reprint

    reprint = plan_reprint(deck, changed_since, options)
    findings.extend(reprint.findings)
    copies = {card: reprint.copies[card] for card in cards if reprint.copies.get(card)}
    if left_out := sum(reprint.copies.values()) - sum(copies.values()):
        message = f"--only or --parts leaves out {left_out:,} of the changed copies"
        findings.warning("changes-left-out", message, hint="The list of cards to pull covers the whole deck.")
    return {"changes": copies}, tuple(reprint.pull)


def _note_idle_options(
    documents: Sequence[Document],
    home_duplex: Sequence[Document],
    options: SheetOptions,
    has_offset: bool,
    split: bool,
    findings: Findings,
) -> None:
    hint = "Add --layout duplex to print backs on the other side."
    if documents and split and not any(document.duplex for document in documents):
        findings.warning("idle-option", "nothing is two-sided, so there is nothing to split", hint=hint)
    if not documents or not has_offset or not any(options.back_offset):
        return
    if not home_duplex:
        findings.warning("idle-option", "--back-offset moves nothing in this layout", hint=hint)
    for document in home_duplex:
        if is_landscape(document.pages[0].size) and not is_landscape(options.paper):
            findings.notice(
                "offset-on-landscape",
                f"the {document.name} pages are landscape; an offset measured in portrait does not suit them",
                hint="Save it with `printkit calibrate --save`, and build turns such pages to match.",
            )


def _saving_ink(documents: Sequence[Document]) -> list[Document]:
    from printkit.outputs.sheets.ink_saver import InkSaver

    saver = InkSaver()
    return [replace(document, pages=list(map(saver.page, document.pages))) for document in documents]


def _remembered(deck: Deck, name: str | None) -> AbstractContextManager[dict[Path, bytes]]:
    if name is None:
        return nullcontext({})
    from printkit.analysis.changes.marks import marking

    return marking(deck, name)


def _paths(folder: Path, deck: Deck, names: Iterable[str]) -> list[Path]:
    return [folder / f"{deck.slug}-{name}{side}.pdf" for name in names for side in ("", "-fronts", "-backs")]
