"""A phase that the turn does not have."""

import re
from collections import Counter
from collections.abc import Iterator

from printkit.analysis.checks.rules.names.unknown_name import unknown
from printkit.analysis.checks.warn import cited, warning
from printkit.analysis.vocabulary.language.card_games import PHASE_NOUNS
from printkit.analysis.vocabulary.language.english import fold, root, root_set, stem
from printkit.analysis.vocabulary.learning.from_usage import phase_mentions
from printkit.analysis.vocabulary.reading.text import Excerpt
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related
from printkit.base.names import listed

CODE = "undefined-term"
_PERIODS = root_set("turn round day night week month season year age era wave trick")
_PERIOD = re.compile(r"(?i)\b(?:start|beginning|end) of (?:the|each|every|this) (?:next )?([a-z]+)")


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    yield from unknown(
        vocabulary, CODE, "phase", "the game has no phase called '{}'", "Use the rules' name for it."
    )
    yield from _periods(vocabulary)
    phases = vocabulary.of_kind("phase")
    defined = [term for term in phases if term.definition]
    usual = defined if len(defined) > 1 else phases
    if len(usual) < 2:
        yield from _without_phases(vocabulary)
        return
    names = {part for term in usual for part in fold(term.name)}
    names |= {part for key in vocabulary.definitions if key and key[-1] in PHASE_NOUNS for part in key}
    in_rules = Counter(found.words[0].stem for text in game.explanations for found in phase_mentions(text))
    nouns = {fold(term.name)[-1] for term in usual}
    first = usual[0].position()
    for text in game.rules_text:
        for mention in phase_mentions(text):
            name, noun = mention.words
            same = [
                term
                for term in defined
                if fold(term.name)[0] == name.stem and fold(term.name)[-1] != noun.stem
            ]
            if same and noun.stem not in nouns and not vocabulary.named(str(mention)):
                message = (
                    f"'{mention}' is used where the rules say '{same[0].name}'{cited(same[0].position())}"
                )
                yield warning("term-drift", mention, message, f"Write '{same[0].name}'.")
            if name.stem in names or vocabulary.is_in_a_name(mention) or text.role == "heading":
                continue
            if noun.stem not in nouns and not (name.is_capitalised and not text.starts_clause(name.start)):
                continue
            if in_rules[name.stem] > (text.card is None) or (
                noun.stem not in nouns and (name.stem,) in vocabulary.definitions
            ):
                continue
            is_named = re.search(r"\b(?:the|your|their|each|every|next|his|her) $", mention.before)
            is_loose = text.card is None and not (is_named and name.is_capitalised and noun.stem in nouns)
            # Cards that have many words of their own may also describe a moment in their own words.
            is_loose = is_loose or not (name.is_capitalised or game.explains_its_cards)
            yield warning(
                CODE,
                mention,
                f"the game has no '{mention}'; the rules have "
                f"{listed([t.name for t in usual], 8)}{cited(first)}",
                "Use the rules' name for it, or add it to the turn.",
                Related("the first of the phases", first),
                is_guess=is_loose or (text.card is None and len(defined) < 2),
            )


def _without_phases(vocabulary: Vocabulary) -> Iterator[Finding]:
    """'During the Upkeep phase', where the rules never speak of phases."""
    game = vocabulary.game
    for text in game.card_text if game.is_strict and game.has_full_rules else ():
        for mention in phase_mentions(text):
            if mention.words[-1].stem == "phase" and not any(
                word.root in game.explained for word in mention.words
            ):
                message = f"the game has no '{mention}'; the rules name no phases"
                yield warning(CODE, mention, message, "Use the rules' name for it, or add it to the turn.")


def _periods(vocabulary: Vocabulary) -> Iterator[Finding]:
    """'The end of the round', in a game that is played in laps."""
    game = vocabulary.game
    if not (game.explanations and game.explains_its_cards):
        return
    uses = [Excerpt(t, *match.span(1)) for t in game.card_text for match in _PERIOD.finditer(t.plain)]
    known = [use for use in uses if game.explained[root(str(use))] > 1 and root(str(use)) != "turn"]
    for use in uses if len(known) > 1 else ():
        key = root(str(use))
        if key in _PERIODS and key not in game.explained and game.uses_on_cards[stem(str(use))] == 1:
            place, phrase = known[0].position(), use.text.excerpt(use.words_before(3) + use.words)
            yield warning(
                CODE,
                use,
                f"the rules have no '{use}', as in '{phrase}'; other cards say '{known[0]}'{cited(place)}",
                "Use the rules' name for it.",
                Related("the usual word", place),
            )
