"""One build: chooses the copies, makes the documents, and writes their PDFs together."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from printkit.base.findings import Finding, Findings, PrintkitError, Progress
from printkit.base.positions import Position
from printkit.base.units import Size
from printkit.deck.loading.load import read_deck
from printkit.deck.model import Deck
from printkit.jobs.printing.documents import Document, Press, with_print_table
from printkit.jobs.printing.folder import (
    note_kept,
    note_outdated,
    remove_superseded,
    warn_of_other_sheet,
    write_together,
)
from printkit.jobs.printing.options import BuildOptions
from printkit.jobs.printing.pdf_draft import PdfDraft
from printkit.jobs.printing.selection import Selection, refuse_partial_mark, select_copies
from printkit.jobs.printing.settings import PrinterSettings, announce, load_settings
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.sheets.options import Flip
from printkit.outputs.sheets.turning import is_landscape

_RULEBOOKS = ("rules", "booklet", "leaflet")
_DOCUMENTS = ("cards", "pieces", *_RULEBOOKS, "box", "selection", "changes")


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


class Build:
    def __init__(self, source: Deck | str | Path, options: BuildOptions, progress: Progress | None) -> None:
        self._options, self._progress = options, progress
        self._saved = saved = load_settings() if options.use_settings else PrinterSettings()
        # A deck with errors is still laid out, so that one run reports the mistakes of every stage.
        self._deck = deck = read_deck(source, options.reading)
        self._findings = findings = Findings(deck.findings)
        if any(finding.code == "limit" for finding in findings):
            findings.raise_errors()
        if options.mark is not None:
            refuse_partial_mark(deck, options.parts)
        printer = options.printer.over(saved).printer()
        is_saved_offset = options.printer.back_offset is None and any(printer.back_offset)
        self._sheets = replace(
            with_print_table(options.sheets, deck, options.margin),
            paper=printer.paper,
            flip=printer.flip,
            back_offset=printer.back_offset,
            measured_on=saved.printer().paper if is_saved_offset else None,
        )
        stamp = deck.print.stamp if options.stamp is None else options.stamp
        self._renderer = FaceRenderer(deck, findings, stamp=stamp, ink_saver=options.ink_saver)
        self._folder = options.out / deck.output_folder

    def run(self) -> BuildResult:
        deck, options, findings = self._deck, self._options, self._findings
        try:
            with ExitStack() as cleanup:
                selection = select_copies(deck, options, findings)
                drafts = self._drafts(selection, cleanup)
                pdfs = {path: draft.finish(deck, options.dpi) for path, draft in drafts.items()}
                warn_of_other_sheet(pdfs, deck, findings)
                with self._marking() as marks_file:
                    write_together(pdfs, marks_file, options.force, findings)
        except PrintkitError as error:
            raise PrintkitError(Findings([*findings, *error.findings])) from None
        self._deal_with_stale_files(selection, drafts.keys())
        files = tuple(_built(path, draft.document) for path, draft in drafts.items())
        return BuildResult(deck, files, tuple(findings), selection.pull, next(iter(marks_file), None))

    def _drafts(self, selection: Selection, cleanup: ExitStack) -> dict[Path, PdfDraft]:
        """Each file with its pages written. Raises if anything on them would be wrong."""
        documents, drafts = [], {}
        for document in self._documents(selection):
            documents.append(document)
            for part in self._as_printed(document):
                draft = cleanup.enter_context(closing(PdfDraft(part, self._progress)))
                drafts[self._path(part.name)] = draft
                draft.write_pages()
        self._renderer.finish()
        self._findings.raise_errors()
        self._remark_on(documents)
        return drafts

    def _documents(self, selection: Selection) -> Iterator[Document]:
        press = Press(self._deck, self._sheets, self._renderer, self._findings, self._progress)
        for name, copies in selection.copies.items():
            if copies:
                yield press.sheets(name, copies, late=True)
        if "rules" in self._options.parts and self._deck.rules:
            yield from press.rulebook()
        if "rules" in self._options.parts and self._deck.alone and any(b.rules for b in self._deck.bases):
            self._findings.notice("rules-left-out", "the base's rulebook is printed when the base is built")
        if "box" in self._options.parts:
            yield from press.box(self._options.box)

    def _as_printed(self, document: Document) -> list[Document]:
        options = self._options
        if options.ink_saver:
            from printkit.outputs.sheets.ink_saver import InkSaver

            document = replace(document, pages=list(map(InkSaver().page, document.pages)))
        return document.split(options.reverse_backs) if options.split and document.duplex else [document]

    def _remark_on(self, documents: Sequence[Document]) -> None:
        """Announce the saved settings that were used, and warn of options that did nothing."""
        options, sheets, findings = self._options, self._sheets, self._findings
        home_duplex = [
            d for d in documents if d.duplex and (sheets.layout != "single" or d.name == "booklet")
        ]
        announce(options.printer, self._saved, bool(home_duplex), findings)
        if not documents:
            if options.changed_since is None:
                message = f"there is nothing to print: the deck has no {' or '.join(options.parts)}"
                findings.warning("nothing-to-print", message, Position(self._deck.path))
            return
        hint = "Add --layout duplex to print backs on the other side."
        if options.split and not any(document.duplex for document in documents):
            findings.warning("idle-option", "nothing is two-sided, so there is nothing to split", hint=hint)
        if options.printer.back_offset is None or not any(sheets.back_offset):
            return
        if not home_duplex:
            findings.warning("idle-option", "--back-offset moves nothing in this layout", hint=hint)
        for name in (
            d.name for d in home_duplex if is_landscape(d.pages[0].size) > is_landscape(sheets.paper)
        ):
            findings.notice(
                "offset-on-landscape",
                f"the {name} pages are landscape; an offset measured in portrait does not suit them",
                hint="Save it with `printkit calibrate --save`, and build turns such pages to match.",
            )

    def _marking(self) -> AbstractContextManager[dict[Path, bytes]]:
        if self._options.mark is None:
            return nullcontext({})
        from printkit.analysis.changes.marks import marking

        return marking(self._deck, self._options.mark)

    def _deal_with_stale_files(self, selection: Selection, written: Iterable[Path]) -> None:
        findings, chosen = self._findings, selection.copies
        rebuilt = [*chosen, *(_RULEBOOKS if "rules" in self._options.parts else ())]
        rebuilt += ["box"] if "box" in self._options.parts else []
        if self._options.changed_since is not None and not any(chosen.values()):
            # The mark may have moved on, and those sheets not have been printed yet.
            note_kept(self._paths(["changes"]), findings)
            rebuilt.remove("changes")
        remove_superseded((path for path in self._paths(rebuilt) if path not in written), findings)
        left_alone = self._paths(name for name in _DOCUMENTS if name not in (*rebuilt, *chosen))
        note_outdated(left_alone, [*self._deck.files, *self._renderer.files], findings)

    def _path(self, name: str) -> Path:
        return self._folder / f"{self._deck.slug}-{name}.pdf"

    def _paths(self, names: Iterable[str]) -> list[Path]:
        return [self._path(name + side) for name in names for side in ("", "-fronts", "-backs")]


def _built(path: Path, document: Document) -> BuiltFile:
    pages = document.pages
    return BuiltFile(
        path, document.name, len(pages), pages[0].size, document.duplex, document.cards, document.pieces
    )
