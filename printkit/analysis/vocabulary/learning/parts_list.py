"""Finds the rulebook's list of components, whatever its heading."""

import re

from printkit.analysis.vocabulary.language.card_games import COMPONENT_NOUNS, INSTRUCTIONS
from printkit.analysis.vocabulary.reading.game import Game
from printkit.analysis.vocabulary.reading.quantities import NUMBERS
from printkit.analysis.vocabulary.reading.text import GameText

_HEADING = re.compile(
    r"(?i)component|(?<!table of )contents|\bneed|equipment|materials|supplies|required|\bpieces|inventory"
    r"|\bin(?:side)? the (?:box|tin|bag|pack|envelope)|included|what you get"
)
_HOLDS = re.compile(
    r"(?i)^(?:you (?:should|will) (?:have|find)|(?:the|this) (?:game|box|tin) (?:has|holds|contains"
    r"|comes with|includes))"
)
SHARE = re.compile(
    r"(?i)\b(?:each|every) player|\b(?:gets?|takes?|deal|give|receives?|win|scor\w+|start\w*|combos?"
    r"|set[ -]?up|example"
    r"|rewards?|costs?|remove|recommended|suggested|sample)\b"
)
"""Above a list of what is dealt, scored or left out."""


def parts_list(game: Game) -> set[GameText]:
    titles = {fold_title(text.plain) for text in game.rules if text.role == "heading"}
    found = {text for text in game.explanations if text.card and _HEADING.search(text.card.name)}
    for text in game.rules:
        if text is text.block[0] and text.role != "heading":
            is_contents = sum(fold_title(item.plain) in titles for item in text.block) > len(text.block) / 2
            is_headed = any(
                map(_HEADING.search, (*text.headings[-2:], text.lead_in[-60:] * text.lead_in.endswith(":")))
            )
            if not is_contents and (is_headed or _looks_like_one(text)):
                found.update(text.block)
    return found


def fold_title(title: str) -> str:
    return re.sub(r"^[\d. ]+", "", title).strip().lower()


def _looks_like_one(first: GameText) -> bool:
    """Most of its entries open with a number, and some are things such as dice and tokens."""
    if first.role == "paragraph":
        has_things = any(word.stem in COMPONENT_NOUNS for word in first.words)
        return (
            has_things
            and bool(_HOLDS.search(first.plain) or NUMBERS.match(first.plain))
            and len(NUMBERS.findall(first.plain)) > 2
        )
    if SHARE.search(" ".join((first.lead_in, *first.headings[-1:]))):
        return False
    entries = [text for text in first.block if text.words]
    counted = [text for text in entries if NUMBERS.match(text.plain) or text.words[0].lower in ("a", "an")]
    things = [text for text in entries if any(word.stem in COMPONENT_NOUNS for word in text.words[:5])]
    has_verbs = any(text.words[0].root in INSTRUCTIONS for text in entries)
    share = 0.25 if first.role == "cell" else 0.6
    is_short = sum(len(text.words) for text in entries) <= 14 * len(entries)
    return bool(things) and len(counted) >= max(2, share * len(entries)) and is_short and not has_verbs
