"""`translate_deck`: writes or updates the file that a translator fills in."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from printkit.analysis.translations.listing import all_messages
from printkit.base.bundled.resources import is_installed
from printkit.base.files.output import write_file
from printkit.base.findings import Finding, Findings, PrintkitError, Problem, errors_in
from printkit.base.languages import language_tag
from printkit.base.sources import ReadOptions
from printkit.deck.loading.load import load_deck, read_deck
from printkit.deck.model import Deck
from printkit.jobs.translating.po_writer import updated_text
from printkit.layout.rulebook.reading.parse import parse_rules


@dataclass(frozen=True)
class TranslateResult:
    path: Path
    language: str
    translated: int
    """With those in a spreadsheet's columns."""
    fuzzy: int
    missing: int
    findings: tuple[Finding, ...]


def translate_deck(
    deck: Deck | str | Path, to: str, *, options: ReadOptions | None = None
) -> TranslateResult:
    """Write `translations/TO.po` beside the deck, with every text that it prints. Translations are kept."""
    language = language_tag(to)
    source = load_deck(deck, options and replace(options, language=None))
    source = source.original or source
    if is_installed(source.path):
        hint = f"Make a copy of your own, with `printkit new DIR --from {source.slug}`."
        raise Problem("bad-language", "a game that is installed with printkit cannot be changed", hint)
    # A text that cannot be read would be taken for one that has gone.
    findings = Findings(source.findings)
    parse_rules(source, findings)
    findings.raise_errors()
    edition = read_deck(source.path, replace(source.options, language=language, with_base=False))
    translation = edition.translation
    if translation is None:
        raise Problem("bad-language", f"the deck is written in {language}", "Name another language.")
    drawn = Findings()
    messages = all_messages(edition, drawn)
    if errors := [error for error in errors_in(drawn) if error.position.file != translation.path]:
        raise PrintkitError(errors)
    text = updated_text(edition, translation, messages)
    if text != translation.text:
        write_file(translation.path, text.encode("utf-8", "replace"))
    count = Counter(message.state for message in messages if not message.is_inherited)
    return TranslateResult(
        translation.path, language, count["translated"], count["fuzzy"], count["missing"], tuple(findings)
    )
