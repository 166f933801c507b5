"""The words round a name that tell what it is the name of."""

import re

from printkit.analysis.vocabulary.language import card_games as games
from printkit.analysis.vocabulary.language.english import (
    DETERMINERS,
    NUMBER_WORDS,
)
from printkit.analysis.vocabulary.learning.from_usage import OWNER
from printkit.analysis.vocabulary.reading.text import Excerpt

SPOKEN = re.compile(
    r"\b(?:say|said|shout|yell|cry|cries|calls?|announce|declare|sing|whisper|ask|answer|word|letter|phrase"
    r"|write"
    r"|reads?|marked|label|contain|text|means|rename|see|section)\w{0,3}\b(?: \w+){0,2}\W*$"
)
MADE_UP = re.compile(
    r"\b(?:creates?|makes?|tokens?|considered|becomes?|counts? as|treat\w*|known as|(?:is|are) called)\b"
    r"|\b(?:many random|the \d+) +$"
)
SOMETHING_ELSE = re.compile(
    r"[\"”'’]? (?:counter|token|marker|abilit|effect|status|state|keyword|phase|step|rule|section|tile|track"
    r"|space|side|icon|symbol|variant|variation|mode|action|in (?:its|their|the|his|her) (?:name|title))"
)
SOUGHT = re.compile(
    r"(?:\bsearch\w*(?: \S+){1,5} for(?: an?| the)?|\bcards? (?:named|called)|\bthe card|copy of) [\"“']?$"
)
AS_A_CARD = re.compile(
    r"[\"”'’]?,? (?:cards?\b|(?:is|are) (?:not )?(?:in play|destroyed|played|discarded|worth)|into play"
    r"|gets [+-]"
    r"|(?:which |that )?costs\b|you control|(?:from|into|in|to) (?:your|the|their|his|her) (?:hand|deck"
    r"|\w+ pile))"
)
AS_A_SUBJECT = re.compile(r" (?:gets?|gains?|has|have|is|are|can|cannot|can't|may|must|costs?|deals?)\b")
ONLY_OF_A_CARD = re.compile(
    r",? (?:gets? [+-]|you control|(?:which )?(?:costs|deals|is worth) \d|(?:says|reads):? [\"“])"
)
AS_A_PLACE = re.compile(
    rf"\b(?:from|into|onto|in|on|to|search|(?:top|bottom)(?: \w+){{0,2}} of) (?:{OWNER}|the) $"
)
OWNED = re.compile(r"\b(?:you|they|player|opponent) ha(?:ve|s) (?:an? |the )?$")
ANY_ONE = re.compile(r"\b(?:an?|all|any|each|every|target|another|other|no|of your|enemy|friendly|type) $")


def is_treated_as_a_card(place: Excerpt) -> bool:
    """Whether it is quoted, owned, sought or handled, or does what cards do."""
    before, after = place.before, place.after
    is_object = verb_before(place) in games.CARD_VERBS | games.INSTRUCTIONS or before.endswith(('"', "“"))
    return (
        is_object
        or any(cue.search(before) for cue in (OWNED, SOUGHT))
        or any(cue.match(after) for cue in (AS_A_CARD, ONLY_OF_A_CARD, AS_A_SUBJECT))
    )


def verb_before(place: Excerpt) -> str:
    """The root of the word that has this as its object."""
    for word in reversed(place.words_before(4)):
        is_small = word.lower in DETERMINERS or word.lower in NUMBER_WORDS or word.text.isdigit()
        if not (is_small or word.stem in games.QUALIFIERS):
            return "" if re.search(r"[,;:.]", place.text.plain[word.end : place.start]) else word.root
    return ""
