"""What a column is for. Designers head their columns as they please, so its cells have the last word."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from itertools import pairwise

from printkit.analysis.vocabulary.language.card_games import (
    GAME_STEMS,
    INSTRUCTIONS,
)
from printkit.analysis.vocabulary.language.english import PHRASE_ENDS, fold
from printkit.analysis.vocabulary.reading.text import BLANK, GameText

_WORKING = re.compile(
    r"(?i)(?:^|[ _.-])(?:notes?|comments?|remarks?|todo|art|artist|illustrat\w+|prompt|version|file|url|image"
    r"|icon|credits?|author|ideas?|changes?|changelog|feedback|playtest\w*|memo|to.self)(?:$|[ _.-])"
    r"|^(?:image|artfile|artwork|icon)"
)
_FLAVOR = re.compile(r"(?i)flavou?r|lore|quote|story|trivia|(?<![a-z])facts?\b")
_DATELINE = re.compile(r"[A-Z][a-z]+ \d+[.:] (?=\w)")
"""'Day 3.' opens an entry of a diary. Its number counts nothing."""
_FEWEST_WORDS_OF_A_SENTENCE = 4
_FEWEST_CELLS = 3
_MOST_CELLS_READ = 60
_MOST_KINDS = 8


def is_working_column(name: str) -> bool:
    return bool(_WORKING.search(name))


def role_of_cell(column: str, value: str) -> str:
    longest = max(len(part.split()) for part in re.split(r"[,;/|]", value))
    if longest >= _FEWEST_WORDS_OF_A_SENTENCE or (longest > 1 and value.endswith(".")):
        return "flavor" if _FLAVOR.search(column) else "field"
    return "value"


def flavor_columns(texts: Iterable[GameText], rules: list[GameText]) -> set[str]:
    """Fields of sentences that are seldom in the game's language, where another column holds the rules."""
    columns: dict[str, list[GameText]] = defaultdict(list)
    for text in texts:
        if text.role in ("text", "field", "value", "flavor"):
            columns[text.column].append(text)
    explained = {word.root for text in rules for word in text.words}
    shares = {
        name: sum(_reads_as_a_rule(cell, explained) for cell in some) / len(some)
        for name, cells in columns.items()
        if len(some := cells[:_MOST_CELLS_READ]) >= _FEWEST_CELLS
        and 2 * sum(cell.role != "value" for cell in some) > len(some)
    }
    has_rules = max(shares.values(), default=0) >= 2 / 3
    return {name for name, share in shares.items() if share < 1 / 3 and has_rules and name != "text"}


def _reads_as_a_rule(cell: GameText, explained: Container[str]) -> bool:
    dateline = _DATELINE.match(cell.plain)
    words = [word for word in cell.words[2 if dateline else 0 :] if word.lower not in PHRASE_ENDS]
    if BLANK in cell.plain or any(word.text[0].isdigit() for word in words):
        return True
    telling = [word for word in words if word.root in INSTRUCTIONS or word.stem in GAME_STEMS]
    known = [w for w in words if w in telling or w.root in explained or w.is_everyday]
    return len(known) > 2 / 3 * len(words) or (len(telling) > 1 and 3 * len(telling) >= len(words))


def kind_column(cells: Iterable[GameText], cards: int, rules: list[GameText]) -> str | None:
    """For cards without a type: the column that sorts them into a few kinds, which the rules count."""
    columns: dict[str, list[GameText]] = defaultdict(list)
    for cell in cells:
        columns[cell.column].append(cell)
    texts = rules if columns else []
    named = {word.stem for text in texts for word in text.words}
    counted = {text.words[0].stem for text in texts if text.role == "cell" and len(text.words) == 1} | {
        word.stem
        for text in texts
        for word, following in pairwise(text.words)
        if word.lower.endswith("s") or following.stem == "card" or following.text[-1].isdigit()
    }
    for name, filled in columns.items():
        kinds = {fold(cell.plain) for cell in filled}
        is_sorting = len(filled) == cards and 1 < len(kinds) <= min(_MOST_KINDS, cards / 3)
        is_named = all(len(kind) == 1 and kind[0] in named for kind in kinds)
        if is_sorting and is_named and 3 * sum(kind[0] in counted for kind in kinds) >= 2 * len(kinds):
            return name
    return None
