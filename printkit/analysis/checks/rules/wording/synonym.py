"""Another word, or another wording, for something that the game has its own words for."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from printkit.analysis.checks.warn import cited, warning
from printkit.analysis.vocabulary.language.english import fold, root
from printkit.analysis.vocabulary.language.wordings import ALTERNATIVES, any_form_of, cue_of, pattern_for
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.text import Excerpt, GameText
from printkit.analysis.vocabulary.terms import Definition
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related

CODE = "term-drift"
_LONGEST_LEAD = 50
_MOVES = re.compile(
    r"\b(?:from|into|onto|in|on|to|of|search|shuffle|form) (?:the|your|their|\S+ \S+s) (?:own )?$"
)
_MOST_USES = 200
"""A wording that is used this often is the game's own, and need not be counted further."""


class _Wording(NamedTuple):
    """One of several alternatives, as this game uses it."""

    pattern: str
    uses: list[Excerpt]
    defined: tuple[str, Definition] | None

    @property
    def texts(self) -> int:
        return len({use.text.plain for use in self.uses})

    @property
    def in_rules(self) -> list[Excerpt]:
        return [use for use in self.uses if use.card is None]


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    lowered = [(text, text.plain.lower()) for text in game.rules_text]
    whole = "\n".join(lower for _, lower in lowered)
    roots = set(map(root, set[str]().union(*(text.lowers for text in game.rules_text))))
    for kind, patterns in ALTERNATIVES if game.is_english else ():
        present = [
            p
            for p in patterns
            if (cue_of(p) in whole if kind == "phrase" else roots.issuperset(map(root, p.split())))
        ]
        wordings = []
        for pattern in present if len(present) > 1 or game.deck.terms else ():
            cue, search = cue_of(pattern), pattern_for(kind, pattern)
            texts = (text for text, lower in lowered if cue in lower)
            found = (Excerpt(text, *m.span("words")) for text in texts for m in _near_cue(search, text, cue))
            uses = [use for use in islice(found, _MOST_USES) if not vocabulary.is_in_a_name(use)]
            wordings.append(
                _Wording(pattern, uses, vocabulary.definitions.get(fold(pattern.partition("(")[0])))
            )
        wordings += [
            _Wording(p, [], defined)
            for p in patterns
            if p not in present and (defined := vocabulary.definitions.get(fold(p)))
        ]
        usual = max(wordings, key=lambda w: (bool(w.defined), w.texts, bool(w.in_rules)), default=None)
        if usual and _is_established(game, kind, usual):
            for wording in wordings:
                if wording is not usual and wording.uses and not _has_its_own_meaning(vocabulary, wording):
                    yield from _strays(game, kind, wording, usual)


def _near_cue(search: re.Pattern[str], text: GameText, cue: str) -> Iterator[re.Match[str]]:
    lower = text.plain.lower()
    return search.finditer(
        text.plain, max(0, lower.find(cue) - _LONGEST_LEAD), lower.rfind(cue) + 2 * _LONGEST_LEAD
    )


def _is_established(game: Game, kind: str, usual: _Wording) -> bool:
    if usual.defined:
        return True
    if kind != "phrase":
        return bool(usual.in_rules) or usual.texts >= 3
    # A rulebook puts things 'next to the board' without meaning a term.
    is_on_cards = len(usual.in_rules) < len(usual.uses)
    if usual.texts == 1:  # in a tidy game, even one card against one other is a mistake
        return is_on_cards and game.is_tidy
    return usual.texts > 1 and (usual.pattern != "next to" or is_on_cards)


def _has_its_own_meaning(vocabulary: Vocabulary, wording: _Wording) -> bool:
    """The game defines it too, or has it in a column. Words under `instead_of` have a rule of their own."""
    game, key = vocabulary.game, fold(str(wording.uses[0]))
    is_avoided = any(
        fold(words) == fold(wording.pattern) for term in game.deck.terms.values() for words in term.instead_of
    )
    is_in_a_column = len(key) == 1 and key[0] in game.own_words
    is_a_keyword = any(len(term.cards) > 1 for term in vocabulary.named(wording.pattern, "keyword"))
    return bool(wording.defined or is_a_keyword or is_avoided or is_in_a_column or wording.pattern == "deck")


def _stand_alike(kind: str, strays: list[Excerpt], usual: list[Excerpt]) -> bool:
    if kind == "place":
        return all(
            2 * sum(bool(_MOVES.search(use.before)) for use in uses) >= len(uses) for uses in (strays, usual)
        )
    return not any(
        use.text.noun_phrase_at(use.end) and use.text.plain[use.end + 1].isupper() for use in strays
    )


def _act_on_other_things(strays: list[Excerpt], usual: list[Excerpt]) -> bool:
    """'Heal 2 hp' and 'restore 1 attack point' are two actions."""
    ours, theirs = (
        {root(match[1]) for use in uses if (match := re.match(r" \d+ ([a-z]+)", use.after))}
        for uses in (strays, usual)
    )
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _is_a_plain_swap(kind: str, stray: Excerpt, usual: _Wording) -> bool:
    """Another name for a pile or for 'next to', or 'beginning' in the very phrase that has 'start'."""
    if kind == "place" or usual.pattern.startswith(("next to", "adjacent")):
        return True
    first, *rest = (word.stem for word in stray.words)
    return first in ("start", "beginning") and any(
        [word.stem for word in use.words[1:]] == rest for use in usual.uses
    )


def _strays(game: Game, kind: str, stray: _Wording, usual: _Wording) -> Iterator[Finding]:
    uses = [use for use in stray.uses if not (usual.defined and usual.defined[1].covers(use))]
    # 'Until the beginning of your turn' is no other way to say 'when your turn begins'.
    if not any(use.before.endswith("until the ") for use in usual.uses) and usual.pattern.startswith(
        "(?:when"
    ):
        uses = [use for use in uses if not use.before.endswith("until the ")]
    # 'After each attack' is no other way to say 'at the end of each round'.
    if stray.pattern.startswith(("after", "before")):
        periods = {use.words[-1].stem for use in usual.uses}
        uses = [use for use in uses if use.words[-1].stem in periods]
    if not uses:
        return
    on_cards = [use for use in uses if use.card]
    in_rules = len(uses) - len(on_cards)
    if kind != "phrase":
        anywhere = re.compile(any_form_of(stray.pattern), re.IGNORECASE)
        in_rules = sum(len(anywhere.findall(text.plain)) for text in game.explanations)
    is_rare = 2 * stray.texts <= usual.texts
    if on_cards:
        is_the_rules = bool(usual.defined) or (bool(usual.in_rules) and stray.texts <= usual.texts)
        is_a_tie = kind == "phrase" and stray.texts == usual.texts == 1 and game.is_tidy
        is_sure = not in_rules and (is_rare or is_the_rules or is_a_tie)
        is_worth_showing = is_sure or bool(usual.defined)
        is_sure = is_sure and (game.is_strict or not stray.pattern.startswith(("after", "before")))
        # Two verbs may well be two actions, unless the rules show that the game has just one.
        is_a_habit = stray.texts > 2 and not usual.in_rules
        if (
            kind == "verb"
            and not usual.defined
            and (is_a_habit or not game.explains_its_cards or not (game.is_strict or usual.texts > 3))
        ):
            is_sure = False
        if kind == "verb" and _act_on_other_things(uses, usual.uses):
            is_sure = False
        # Two nouns may be two things, unless they stand in like places. 'Draw deck' only spells 'deck' out.
        if kind in ("place", "kind") and not usual.in_rules and not usual.defined:
            is_sure = is_sure and _stand_alike(kind, uses, usual.uses) and usual.pattern not in stray.pattern
    else:
        # A rulebook may explain in other words, but should not give a pile a second name.
        is_explaining = any(use.text is other.text for use in uses for other in usual.uses)
        is_worth_showing = is_rare and kind in ("place", "phrase")
        is_sure = (
            kind == "place"
            and in_rules == 1 == len(uses)
            and usual.texts >= 3
            and not is_explaining
            and _MOVES.search(uses[0].before) is not None
        )
    if not (is_sure or is_worth_showing):
        return
    if usual.defined:
        name, place = usual.defined[0], usual.defined[1].position()
    else:
        alike = (
            use for use in usual.uses if kind == "phrase" and use.words[-1].stem == uses[0].words[-1].stem
        )
        model = max(alike, key=lambda use: use.card is None, default=(usual.in_rules or usual.uses)[0])
        name, place = str(model) if kind == "phrase" else usual.pattern, model.position()
    who = "the rules say" if usual.defined or model.card is None else "other cards say"
    for use in on_cards or uses:
        # 'Kill' and 'killing' get one message, and so are one finding.
        words = use if kind == "phrase" else (on_cards or uses)[0]
        yield warning(
            CODE,
            use,
            f"'{words}' is used where {who} '{name}'{cited(place)}",
            f"Write '{name}'; if something else is meant, define it.",
            Related(f"'{name}' is {'defined' if usual.defined else 'used'} here", place),
            is_guess=not is_sure,
            stands_alone=_is_a_plain_swap(kind, use, usual),
        )
