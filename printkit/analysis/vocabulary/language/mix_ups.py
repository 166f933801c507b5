"""Real words in the wrong place. Each pattern's group is the wrong word."""

import re
from functools import cache
from typing import NamedTuple


class MixUp(NamedTuple):
    wrong: frozenset[str]
    """The words that the group matches. A text without one need not be searched."""
    pattern: str
    right: str
    is_certain: bool


def _mix_up(pattern: str, right: str, is_certain: bool = False) -> MixUp:
    wrong = frozenset(re.findall(r"\(([a-z'|]+)\)", pattern)[0].split("|"))
    return MixUp(wrong, pattern, right, is_certain)


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Most games need only a few of the patterns."""
    return re.compile(rf"\b{pattern}\b".replace("'", "['’]"), re.IGNORECASE)


_OWNED = (
    r"(?:own|hands?|decks?|turns?|owners?|controllers?|opponents?|effects?|abilit(?:y|ies)|cards?|things?)"
)
_PREPOSITION = r"(?:of|on|to|in|into|onto|from|with|by|at|under|during)"
_AMOUNT = r"(?:an?|the|your|their|all|one|two|three|\d+)"
_PLACE = r"(?:hand|deck|things?|top|next|discard pile)"
_SINGLE = r"(?:each|another|an?|one|every|target|chosen|any|that)"
_COMPARED = r"(?<!or )(?<!once )(?:more|less|fewer|greater|higher|lower)(?: cards| things| points)?"
_NO_VERB = r"(?! (?:may|must|can|win|lose|draw|discard)\b)"
_DONE_TO = r"(?:played|destroyed|discarded|drawn|in|on)"
_PLAY_VERB = r"(?:be|attack|block|play|draw|move|use|take|win|lose|have|do|get|gain|discard|target|affect)"
_ACTING_ON = r"(?:discards?|reveals?|skips?|miss|misses|shuffles?)"

MIX_UPS = (
    _mix_up(r"(it's) own(?!-| goal)", "its", is_certain=True),
    _mix_up(rf"{_PREPOSITION} (it's) (?!(?:a|an|the|not|your|their|\w+ed|\w+ing)\b)\w+", "its"),
    _mix_up(r"(it's) (?:owners?|controllers?|effects?|abilit(?:y|ies)|cost|value|text|type|name)", "its"),
    _mix_up(r"(its) (?:a|an|the|not|been|your|their)(?!-)", "it's"),
    _mix_up(rf"(?:if|when|while|unless|turn) (its) {_DONE_TO}(?= *[.,]| play| the)", "it's"),
    _mix_up(r"(?:is|are|be|been|not|aren't|isn't)(?: \w+)? (effected)", "affected"),
    _mix_up(r"(effected) (?:by|cards?|players?|things?)", "affected"),
    _mix_up(r"(?:not|cannot|can't|doesn't|don't|can|may|will|would) (effect)", "affect"),
    _mix_up(r"(?:that|which|it|only) (effects) (?:an?|all|any|your|the)", "affects"),
    _mix_up(r"(?:an|no|the|its|whose) (affect)", "effect"),
    _mix_up(r"(?:rather|(?<!the )(?<!each )other) (then)", "than"),
    _mix_up(rf"{_COMPARED} (then) (?:{_AMOUNT}|you|any|once){_NO_VERB}", "than"),
    _mix_up(rf"(you're) (?:{_OWNED}|next turn|discard pile)", "your"),
    _mix_up(r"(your) (?:not|a|an|the|going|allowed)(?!-)", "you're"),
    _mix_up(rf"{_PREPOSITION} (you) (?:hand|deck|discard pile)", "your"),
    _mix_up(rf"(?:{_PREPOSITION}|{_ACTING_ON}) (there|they're) (?:next )?{_OWNED}", "their"),
    _mix_up(r"(their) (?:is|are|was|were)", "there"),
    _mix_up(rf"(?:you|they|to|will|may|must|players|opponents|or) (loose) (?:{_AMOUNT}|control)", "lose"),
    _mix_up(r"(?:player|opponent|who|it|he|she|and) (looses)", "loses"),
    _mix_up(r"(?:could|should|would) (of)(?! course)", "have"),
    _mix_up(r"(who's) (?:turn|hand|name|card|deck)", "whose"),
    _mix_up(r"(?:may|must|can|to|will) (chose)", "choose"),
    _mix_up(r"(?:^|(?<=[.:] ))(chose) (?:an?|one|two|any|up to)", "choose"),
    _mix_up(r"(?:cards?|it|them|one) (form) (?:your|their|its|another|any|the top|play)", "from"),
    _mix_up(r"(?:draw|take|steal|discard|remove|return) (?:\w+ ){1,3}(?<!to )(form) (?:the|an?)", "from"),
    _mix_up(r"(?:give|pass|return|add|move|attach|deal)s? (?:\w+ ){1,3}(too) (?:another|your|its|an?)", "to"),
    _mix_up(rf"(?<!the )(?<!your )(cant) {_PLAY_VERB}", "can't"),
    _mix_up(rf"(wont) {_PLAY_VERB}", "won't"),
    _mix_up(r"(?:have|has|are|is) (to) (?:many|few)", "too"),
    _mix_up(rf"{_SINGLE} (players) {_PLACE}(?! to\b)", "player's"),
    _mix_up(rf"(?:{_SINGLE}|your) (opponents) {_PLACE}(?! to\b)", "opponent's"),
    _mix_up(rf"(?:its|it's) (owners) {_PLACE}", "owner's"),
    _mix_up(r"(?<![-/+'’])(?-i:(a)) (?!one|once|eu|ewe|ouija|(?:and|are|into)\b)[aeio](?-i:[a-z]{2,})", "an"),
    _mix_up(r"(an) (?!hour|hono|hone|heir|her[bo]|hist|homage|nth)[b-df-hj-np-tv-z](?-i:[a-z]{2,})", "a"),
)
