"""All the rules, and the pages that explain their findings."""

from collections.abc import Iterator
from dataclasses import replace
from types import ModuleType

from printkit.analysis.checks import waivers
from printkit.analysis.checks.confidence import confidence_of, passes_the_benchmark
from printkit.analysis.checks.page import FindingPage
from printkit.analysis.checks.pages import cards, editions, names, numbers, printing, wording
from printkit.analysis.checks.rules import low_contrast, requirement, unused_value
from printkit.analysis.checks.rules.cards import (
    duplicate_name,
    missing_component,
    missing_keyword,
    missing_stat,
    name_style,
    never_given,
    repeated_number,
    short_supply,
    stray_value,
    undeclared_type,
)
from printkit.analysis.checks.rules.names import (
    abbreviation,
    dead_reference,
    own_name,
    unknown_card,
    unknown_keyword,
    unknown_phase,
    unknown_resource,
    unknown_type,
    unknown_zone,
    unlisted_value,
    unused_keyword,
    unused_term,
    wrong_article,
)
from printkit.analysis.checks.rules.numbers import (
    list_length,
    misquoted_number,
    own_column,
    replaced_number,
    short_deal,
    thresholds,
    two_numbers,
    wrong_count,
)
from printkit.analysis.checks.rules.wording import (
    avoided_word,
    borrowed_word,
    doubled_word,
    misquoted_card,
    misspelt_name,
    misspelt_word,
    mixed_up_word,
    reminder,
    stray_sentence,
    synonym,
    trigger,
    unfinished,
    word_for_symbol,
)
from printkit.analysis.checks.warn import ALONE, GUESS
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Problem
from printkit.base.names import did_you_mean

DECLARED = (never_given, short_supply, avoided_word, unused_term, undeclared_type)
"""These hold a deck to what it declares, so they always warn."""
RULES: tuple[ModuleType, ...] = (
    unfinished,
    stray_value,
    avoided_word,
    synonym,
    trigger,
    borrowed_word,
    word_for_symbol,
    dead_reference,
    unknown_phase,
    unknown_keyword,
    wrong_article,
    own_name,
    unknown_card,
    unknown_type,
    unknown_zone,
    unknown_resource,
    undeclared_type,
    misspelt_name,
    unlisted_value,
    abbreviation,
    unused_keyword,
    unused_term,
    own_column,
    replaced_number,
    misquoted_number,
    wrong_count,
    two_numbers,
    thresholds,
    list_length,
    short_deal,
    misspelt_word,
    mixed_up_word,
    doubled_word,
    reminder,
    misquoted_card,
    missing_stat,
    repeated_number,
    duplicate_name,
    never_given,
    short_supply,
    missing_component,
    missing_keyword,
    stray_sentence,
    name_style,
)
"""Where two point at the same words, the earlier one is reported."""
SECTIONS: dict[str, tuple[FindingPage, ...]] = {
    "Names and terms": names.PAGES,
    "Numbers": numbers.PAGES,
    "Wording": wording.PAGES,
    "Cards": cards.PAGES,
    "What the deck declares": (requirement.PAGE, unused_value.PAGE, waivers.PAGE),
    "References and printing": (*printing.PAGES, low_contrast.PAGE),
    "Translations and expansions": editions.PAGES,
}
PAGES = tuple(page for pages in SECTIONS.values() for page in pages)


def name_of(rule: ModuleType) -> str:
    return rule.__name__.rpartition(".")[2].replace("_", "-")


_STYLE = frozenset(name_of(rule) for rule in RULES if getattr(rule, "IS_STYLE", False))
_WORD_BY_WORD = (misspelt_word, misspelt_name, mixed_up_word, doubled_word, unfinished, own_name, *DECLARED)
"""Each of their findings stands by itself. The other rules rest on one reading of the whole game."""
_MOST_DIFFERENT_FINDINGS = 4
"""A rule that objects to more things has likely misread the game. A strict game may have twice as many."""
_ALWAYS = frozenset(map(name_of, DECLARED))


def proofread(vocabulary: Vocabulary) -> Iterator[Finding]:
    """What every rule finds, however doubtful."""
    most = _MOST_DIFFERENT_FINDINGS * (2 if vocabulary.game.is_strict else 1)
    for rule in RULES:
        findings = list(rule.check(vocabulary))
        sure = {finding.message.casefold() for finding in findings if finding.rule != GUESS}
        for finding in findings:
            is_supported = len(sure) <= most and (vocabulary.game.is_understood or finding.rule == ALONE)
            is_guess = finding.rule == GUESS or not (is_supported or rule in _WORD_BY_WORD)
            name = name_of(rule) + f"/{GUESS}" * is_guess
            yield replace(finding, rule=name, confidence=confidence_of(name))


def warns_by_default(rule: str | None) -> bool:
    """False for a matter of style, for a guess, and for a rule that has not been right 9 times in 10."""
    if rule is None or rule in _ALWAYS:
        return True
    return rule not in _STYLE and not rule.endswith(GUESS) and passes_the_benchmark(rule)


def explain(code: str) -> str:
    """The page for a finding's code, in Markdown."""
    pages = {page.code: page for page in PAGES}
    if code not in pages:
        hint = did_you_mean(code, pages) or f"There are pages for: {', '.join(pages)}."
        raise Problem("unknown-code", f"there is no page for '{code}'", hint)
    return pages[code].markdown
