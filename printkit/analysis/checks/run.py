"""Checks a deck."""

from dataclasses import dataclass
from pathlib import Path

from printkit.analysis.checks.catalogue import PAGES, RULES, proofread, warns_by_default
from printkit.analysis.checks.fixes import apply_fixes
from printkit.analysis.checks.repeats import without_echoes, without_repeats
from printkit.analysis.checks.rules import requirement, unused_value
from printkit.analysis.checks.waivers import apply_waivers
from printkit.analysis.checks.warn import GUESS
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Findings, PrintkitError, Progress, in_reading_order
from printkit.base.sources import ReadOptions
from printkit.deck.loading.load import read_deck
from printkit.deck.model import Deck, Waiver
from printkit.layout.rulebook.reading.parse import parse_rules

_OF_TRANSLATIONS = ("untranslated", "stale-translation", "translation-mismatch", "translation-drift")
_MOST_ROUNDS_OF_FIXES = 5


@dataclass(frozen=True)
class CheckResult:
    findings: tuple[Finding, ...]
    """In the order of the files."""
    waived: tuple[Finding, ...] = ()
    fixed: tuple[Finding, ...] = ()
    hidden: tuple[Finding, ...] = ()
    """The guesses and matters of style that `all_rules` would have put among the findings."""
    is_cautious: bool = False
    """Whether some of those are hidden because the game is too large or too freely worded to be sure of."""

    def passes(self, strict: bool = False) -> bool:
        failing = ("error", "warning") if strict else ("error",)
        return not any(finding.severity in failing for finding in self.findings)


def check_deck(
    deck: Deck | str | Path,
    *,
    draw: bool = True,
    fix: bool = False,
    all_rules: bool = False,
    options: ReadOptions | None = None,
    progress: Progress | None = None,
) -> CheckResult:
    """Find where a deck's cards and rules disagree, and what `build` would report.

    A deck's mistakes, even one that keeps it from being read, are returned and not raised.
    With `draw` off, nothing is laid out, and what only that can show is not looked for.
    `all_rules` adds guesses and matters of style.
    `fix` writes the certain fixes into the deck's files, and checks what they then hold.
    """
    fixed: list[Finding] = []
    try:
        deck = read_deck(deck, options)
        for _ in range(_MOST_ROUNDS_OF_FIXES if fix else 0):
            if not (mended := apply_fixes(_check(deck, draw=False)[0])):
                break
            fixed += mended
            deck = read_deck(deck.path, options)
    except PrintkitError as error:
        return CheckResult(tuple(error.findings), fixed=tuple(fixed))
    kept, waived, game = _check(deck, draw, progress)
    kept, waived = without_repeats(in_reading_order(kept, deck.path)), in_reading_order(waived, deck.path)
    shown = [finding for finding in kept if all_rules or _is_shown(finding)]
    hidden = [finding for finding in kept if not (all_rules or _is_shown(finding))]
    has_doubts = any(str(finding.rule).endswith(GUESS) and finding.code != "spelling" for finding in hidden)
    is_cautious = has_doubts and bool(game.explanations) and not game.is_understood
    return CheckResult(tuple(shown), tuple(waived), tuple(fixed), tuple(hidden), is_cautious)


def _is_shown(finding: Finding) -> bool:
    return warns_by_default(finding.rule)


def _check(
    deck: Deck,
    draw: bool,
    progress: Progress | None = None,
) -> tuple[list[Finding], list[Finding], Game]:
    """The findings that stand, those that are waived, and the game as it was read."""
    findings = Findings(deck.findings)
    game = Game(deck, parse_rules(deck, findings))
    was_read_whole = not findings.has_errors
    if not draw:
        findings.extend(_read(game))
    else:
        from printkit.analysis.checks.drawn import check_drawing
        from printkit.layout.faces.renderer import FaceRenderer

        drawn = Findings()
        renderer = FaceRenderer(deck, drawn)
        check_drawing(deck, renderer, drawn, progress, meanwhile=lambda: findings.extend(_read(game)))
        findings.extend(drawn)
        if not deck.translation:
            findings.extend(unused_value.check_with(game, renderer.files))
    # A card that could not be read may be the one that a waiver is for.
    codes = [page.code for page in PAGES]
    sought = [] if not was_read_whole else None if draw else [requirement.PAGE.code, *(r.CODE for r in RULES)]
    if deck.translation:  # A waiver may be for the source, or for another language.
        sought = []
    elif sought is None:
        sought = [waiver.code for waiver in _all_waivers(deck) if waiver.code not in _OF_TRANSLATIONS]
    kept, waived = apply_waivers(deck, findings, codes, sought)
    standing = set(without_echoes([*waived, *kept], _is_shown))
    return [f for f in kept if f in standing], [f for f in waived if f in standing], game


def _all_waivers(deck: Deck) -> list[Waiver]:
    return [*deck.waivers, *(waiver for card in (*deck.cards, *deck.pieces) for waiver in card.waivers)]


def _read(game: Game) -> list[Finding]:
    if game.deck.translation:
        from printkit.analysis.translations.proofread import proofread_translation

        return proofread_translation(game.deck)
    if game.deck.base:
        from printkit.analysis.checks.expansions import proofread_expansion

        return list(proofread_expansion(game))
    return [*proofread(Vocabulary(game)), *requirement.check(game)]
