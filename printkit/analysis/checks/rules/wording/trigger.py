"""One card that words a moment in its own way: 'Each time you serve this' among 'Whenever you serve this'."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from printkit.analysis.checks.warn import cited, warning
from printkit.analysis.vocabulary.language.english import PHRASE_ENDS, root_set
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.text import Excerpt, WrittenWord
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related

CODE = "term-drift"
_ALIKE = (
    {"when", "upon", "on", "once", "as soon as"},
    {"after", "right after", "following", "upon", "on", "once"},
    {"whenever", "each time", "every time", "any time"},
    {"before", "just before", "prior to", "ahead of"},
    {"each", "every"},
    {"at", "on", "upon", "as"},
)
"""Games tell 'when', 'whenever' and 'after' apart, so no set has two of them."""
_OPENERS = "|".join(
    sorted({"first thing", "last thing"}.union(*_ALIKE), key=lambda opener: (-len(opener), opener))
)
_TRIGGER = re.compile(
    rf"(?i)(?:^|(?<=[.:)\]] ))({_OPENERS}) (?!per |long |many |much )([a-z' -]{{3,50}})(?=,)"
)
_SIDES = {
    "start": root_set(
        "start begin beginning open opening commence commencement outset onset top kick break dawn strike "
        "new wake first"
    ),
    "end": root_set("end close finish conclude conclusion over wrap last"),
}
"""The many ways to say that a turn or a round starts, and that it ends."""
_PERIODS = root_set("turn round day night week month year season hour shift watch")
_ITSELF = root_set("this it")
_ACTORS = root_set("a an you")
_FILLERS = root_set("thing off")
_WHOSE = {"your", "their", "each", "another", "a", "an", "not"}
"""Whose turn or card it is may be all that tells two moments apart."""


class _Moment(NamedTuple):
    """For 'when your turn opens': the side (start), the words that say so (open), and the period (turn)."""

    side: str
    wording: set[str]
    period: set[str]


class _Trigger(NamedTuple):
    place: Excerpt
    opener: str
    words: list[WrittenWord]
    """The telling ones."""
    event: frozenset[str]
    moment: _Moment | None


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    uses: dict[tuple[str, frozenset[str]], list[_Trigger]] = defaultdict(list)
    for trigger in _triggers(game) if game.is_english else ():
        uses[trigger.opener, trigger.event].append(trigger)
    by_use = sorted(uses.values(), key=len, reverse=True)
    first_of: dict[frozenset[str], list[_Trigger]] = {}
    habits = [same[0] for same in by_use if same[1:]]
    for same in by_use:
        odd, usual = same[0], first_of.setdefault(same[0].event, same)
        if same[1:]:
            continue
        if usual is not same and _open_alike(odd, usual[0]):
            yield _finding(odd, usual[0], is_guess=len(usual) == 1 and not game.is_tidy)
        elif game.is_strict:
            models = (h for h in habits if _is_the_same_moment(odd, h) or _is_reworded(game, odd, h))
            if model := next(models, None):
                yield _finding(odd, model, is_guess=False)


def _triggers(game: Game) -> Iterator[_Trigger]:
    for text in game.distinct_card_text:
        for match in _TRIGGER.finditer(text.plain):
            words = text.words_in(*match.span(2))
            telling = [word for word in words if word.lower not in PHRASE_ENDS and word.stem != "card"]
            event = {word.root for word in telling} | ({word.lower for word in words} & _WHOSE)
            if telling:
                place = Excerpt(text, *match.span())
                yield _Trigger(place, match[1].lower(), telling, frozenset(event), _moment(place, telling))


def _open_alike(one: _Trigger, other: _Trigger) -> bool:
    return any({one.opener, other.opener} <= alike for alike in _ALIKE)


def _moment(place: Excerpt, telling: list[WrittenWord]) -> _Moment | None:
    roots = {word.root for word in place.words}
    # 'When you open this' and 'when a Chest breaks' are events, and no times.
    if roots & _ITSELF:
        return None
    has_an_actor = roots & _ACTORS and "new" not in roots
    for side, words in _SIDES.items():
        period = {word.root for word in telling} - words - _FILLERS
        if roots & words and len(period) <= 1 and not (has_an_actor and period - _PERIODS):
            return _Moment(side, roots & words, period)
    return None


def _is_the_same_moment(odd: _Trigger, usual: _Trigger) -> bool:
    """'When your show kicks off' and 'At the top of your show'."""
    ours, theirs = odd.moment, usual.moment
    if not (ours and theirs) or ours.side != theirs.side or ours.wording == theirs.wording:
        return False
    return ours.period == theirs.period or (not theirs.period and ours.period <= _PERIODS)


def _is_reworded(game: Game, odd: _Trigger, usual: _Trigger) -> bool:
    """All that sets it apart are words that the game has nowhere else: 'Every dawn' for 'Each morning'."""
    own = [word for word in odd.words if word.root not in usual.event]
    is_new = all(
        word.root not in game.explained
        and game.uses_on_cards[word.stem] == 1
        and not (word.is_capitalised or word.is_everyday)
        for word in own
    )
    lacks = any(word.root not in odd.event for word in usual.words)
    is_as_long = abs(len(odd.words) - len(usual.words)) <= 1
    sides = {moment.side for moment in (odd.moment, usual.moment) if moment}
    return bool(own) and len(sides) < 2 and is_new and lacks and is_as_long and _open_alike(odd, usual)


def _finding(odd: _Trigger, usual: _Trigger, is_guess: bool) -> Finding:
    place = usual.place.position()
    return warning(
        CODE,
        odd.place,
        f"'{odd.place}' is used where other cards say '{usual.place}'{cited(place)}",
        "Word them alike, unless another moment is meant.",
        Related(f"'{usual.place}' is used here", place),
        is_guess=is_guess,
    )
