"""`release_deck`: checks a deck, builds all that a player needs, and packs it."""

import io
import os
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from printkit.analysis.checks.run import check_deck
from printkit.base.files.archive import Archive, is_our_archive
from printkit.base.files.output import would_overwrite, write_files
from printkit.base.files.textfile import read_bytes
from printkit.base.findings import Finding, Findings, PrintkitError, Problem, Progress
from printkit.base.positions import Position
from printkit.base.sources import ReadOptions
from printkit.base.units import INCH, Size
from printkit.deck.loading.assets import existing
from printkit.deck.loading.load import read_deck
from printkit.deck.model import Deck
from printkit.deck.translation.edition import languages_of
from printkit.jobs.printing.documents import Document
from printkit.jobs.release.contents import Edition
from printkit.jobs.release.credits import credits_text
from printkit.jobs.release.start_page import Listing, start_page
from printkit.outputs.pdf.content import Encoder
from printkit.outputs.pdf.raster import image_file, rasterize
from printkit.outputs.pdf.writer import PdfWriter
from printkit.outputs.tuck_box.panels import Panels
from printkit.scene.glyphs import Font

START_PAGE = "START-HERE.pdf"
_COVER_DPI = 180
_COVER = Size(1260 * INCH / _COVER_DPI, 1000 * INCH / _COVER_DPI)  # twice what itch.io asks for
_LARGEST_OWN_FILE = 200_000_000
_MOST_UNTRANSLATED_NAMED = 5


@dataclass(frozen=True)
class ReleaseResult:
    deck: Deck
    path: Path
    names: tuple[str, ...]
    """Of the files in the zip."""
    findings: tuple[Finding, ...]


def release_deck(
    deck: Deck | str | Path,
    *,
    out: str | Path = "output",
    force: bool = False,
    options: ReadOptions | None = None,
    progress: Progress | None = None,
) -> ReleaseResult:
    """Write `out`/SLUG-print-and-play.zip, holding what the deck's [release] table chooses.

    If `check` or the printing finds an error, PrintkitError is raised and nothing is written.
    """
    deck = read_deck(deck, options)
    path = Path(out) / f"{deck.slug}-print-and-play.zip"
    decks = [deck, *_translations(deck)]
    checks = [check_deck(each, progress=progress) for each in decks]
    findings = Findings(finding for checked in checks for finding in checked.findings)
    if not force and os.path.lexists(path) and not is_our_archive(path):
        findings.problem(would_overwrite(path))
    findings.raise_errors()
    try:
        with tempfile.TemporaryFile() as spool:
            with Archive(spool) as archive:
                for name, data in _Release(decks, findings, progress).files():
                    archive.add(f"{deck.slug}/{name}", data)
            spool.seek(0)
            write_files({path: spool})
    except PrintkitError as error:
        raise PrintkitError(Findings([*findings, *error.findings])) from None
    findings.discard(
        [
            *(finding for checked in checks for finding in checked.waived),
            *(finding for finding in findings if finding.code == "not-in-box"),
        ]
    )
    for edition, checked in zip(decks[1:], checks[1:], strict=True):
        _sum_up_untranslated(edition, checked.findings, findings)
    return ReleaseResult(deck, path, tuple(archive.names), tuple(findings))


def _sum_up_untranslated(edition: Deck, checked: Sequence[Finding], findings: Findings) -> None:
    """One warning for an unfinished translation, so that it does not bury the others."""
    lacking = [finding for finding in checked if finding.code == "untranslated"]
    if edition.translation and len(lacking) > _MOST_UNTRANSLATED_NAMED:
        findings.discard(lacking)
        tag, messages = edition.language, edition.translation.messages.values()
        count = max(len(lacking), sum(message.state == "missing" for message in messages))
        message = (
            f"the zip has the game in {tag}, but {count:,} texts have no translation and print as they are"
        )
        hint = (
            "Finish the translation, or leave it out with `languages` under [release]. "
            f"`printkit check --language {tag}` lists them."
        )
        findings.warning("untranslated", message, Position(edition.translation.path), hint)


def _translations(deck: Deck) -> list[Deck]:
    if deck.translation or deck.findings.has_errors:
        return []
    tags = languages_of(deck) if deck.release.languages is None else deck.release.languages
    editions = (read_deck(deck.path, replace(deck.options, language=tag)) for tag in tags)
    return list(
        {
            edition.language: edition
            for edition in editions
            if edition.translation or edition.findings.has_errors
        }.values()
    )


class _Release:
    def __init__(self, decks: Sequence[Deck], findings: Findings, progress: Progress | None) -> None:
        self._decks, self._deck, self._findings, self._progress = decks, decks[0], findings, progress
        self._fonts: dict[str, Font] = {}

    def files(self) -> Iterator[tuple[str, bytes]]:
        deck, findings = self._deck, self._findings
        own_files = self._own_files()
        editions = {"" if each is deck else each.language: Edition(each, findings) for each in self._decks}
        listings = []
        work = [
            (code, edition, variant) for code, edition in editions.items() for variant in edition.variants
        ]
        for done, (code, edition, variant) in enumerate(work):
            if self._progress:
                self._progress("Printing", done, len(work))
            for entry in edition.entries(variant):
                findings.raise_errors()
                listings += [] if code else [Listing.of(entry)]
                name = f"{code}/" * bool(code) + entry.path(edition.deck.slug)
                yield name, self._pdf(entry.document, edition.deck)
        findings.raise_errors()
        if not listings:
            hint = "See parts under [release], and the cards' counts."
            raise Problem(
                "nothing-to-print", "the release would hold nothing to print", hint, Position(deck.path)
            )
        renderer, cover = editions[""].renderers[0], None
        if "cover" in deck.release.parts and any(card.count for card in deck.cards):
            cover = Panels(deck, renderer).draw("cover", _COVER)
            yield "cover.png", image_file(rasterize(cover, _COVER_DPI))
        languages = {code: edition.deck.name for code, edition in editions.items() if code}
        page = start_page(deck, renderer, cover, listings, languages)
        findings.raise_errors()
        yield START_PAGE, self._pdf(Document("start-here", [page]), deck)
        icons = [name for each in editions.values() for r in each.renderers for name in r.art.icons_used]
        yield "credits.txt", credits_text(deck, self._fonts.values(), icons)
        yield from own_files.items()

    def _own_files(self) -> dict[str, bytes]:
        deck, files = self._deck, dict[str, bytes]()
        for index, typed in enumerate(deck.release.files):
            origin = deck.origin / "release" / "files" / index
            if path := existing(deck, typed, origin, "file"):
                name = f"extras/{path.name}"
                if name.casefold() in map(str.casefold, files):
                    deck.findings.error(
                        "bad-value", f"two files are called {path.name}", origin, "Rename one."
                    )
                files[name] = read_bytes(path, limit=_LARGEST_OWN_FILE)
        self._findings.extend(finding for finding in deck.findings if finding.severity == "error")
        self._findings.raise_errors()
        return files

    def _pdf(self, document: Document, deck: Deck) -> bytes:
        file, encoder = io.BytesIO(), Encoder()
        writer = PdfWriter(file, encoder)
        writer.add_pages(document.pages)
        writer.finish(document.about(deck), self._deck.release.dpi)
        self._fonts |= {codes.font.key: codes.font for codes in encoder.fonts.values()}
        return file.getvalue()
