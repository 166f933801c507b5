"""Finds the cards in the copied text of a wiki page, where each is a name, a type and lines of text."""

import re
from collections import defaultdict
from typing import NamedTuple

_USUAL_TYPE = re.compile(r"(?:Thing|Action|Extra)(?P<subtype> ?[-–—+/(].*)?", re.IGNORECASE)
_CORNER = re.compile(r"[-+$£€]?\d{1,4}[A-Za-z%]?|X")
_SENTENCE_ENDS = tuple('.!?…:,"”)')


class WikiLine(NamedTuple):
    number: int
    start: int
    text: str
    follows_blank: bool

    @property
    def stretch(self) -> tuple[int, int]:
        return self.start, self.start + len(self.text)


class CardHead(NamedTuple):
    """The lines with which a card starts."""

    first: int
    name: int
    type: int
    corner: int | None


def is_usual_type(text: str) -> bool:
    return len(text) < 60 and _USUAL_TYPE.fullmatch(text) is not None and not text.endswith(".")


def usual_types(lines: list[WikiLine]) -> list[int]:
    """Where Thing, Action or Extra is a card's type. After a blank line, it is a heading in the rules."""
    found = [index for index, line in enumerate(lines) if index and is_usual_type(line.text)]
    return [index for index in found if not lines[index].follows_blank] or found


def is_label(text: str) -> bool:
    return len(text) <= 50 and text.count(" ") < 6 and not text.endswith(_SENTENCE_ENDS) and text[0].isalpha()


def find_heads(lines: list[WikiLine], is_in_list: bool) -> list[CardHead]:
    """Where the cards start. Unless the lines are known to be the card list, prose may come first."""
    names_before = defaultdict(set)
    for index in range(1, len(lines)):
        names_before[lines[index].text].add(lines[index - 1].text)
    weights = [0.0] * len(lines)
    usual = set(usual_types(lines))
    for index in range(1, len(lines)):
        text = lines[index].text
        is_sure = index in usual or (len(names_before[text]) > 1 and not lines[index].follows_blank)
        if is_in_list or is_sure:
            weights[index] = 10 if index in usual else _weight(lines, index, len(names_before[text]))
            is_in_list |= weights[index] > 3
    heads: list[CardHead] = []
    for index in _best_apart(weights):
        free = heads[-1].type + 1 if heads else 0
        above = index - 2
        if above >= free and _CORNER.fullmatch(lines[above].text):
            heads.append(CardHead(above, index - 1, index, above))
        elif above >= free and _CORNER.fullmatch(lines[index - 1].text) and _is_name(lines[above].text):
            heads.append(CardHead(above, above, index, index - 1))
        else:
            heads.append(CardHead(index - 1, index - 1, index, None))
    return heads


def _is_name(text: str) -> bool:
    return len(text) <= 70 and not text.endswith(".") and not text.startswith(("Card by ", "•"))


def _weight(lines: list[WikiLine], index: int, names: int) -> float:
    """How much a line looks like a card's type; 0 or less if it does not."""
    line, before = lines[index], lines[index - 1].text
    if (
        is_usual_type(line.text)
        or not is_label(line.text)
        or ": " in line.text
        or line.text.startswith("Card by ")
    ):
        return 0
    after = lines[index + 1].text if index + 1 < len(lines) else "."
    weight = min(names, 4) - 1 + (1 if _is_name(before) else -3) + (0.5 if is_label(after) else 1)
    # By itself, a short line between two others is more likely a part of a card's text.
    return weight - 2 * line.follows_blank - (2 if names == 1 and line.text.count(" ") > 2 else 0)


def _best_apart(weights: list[float]) -> list[int]:
    """The indexes of the greatest sum, no two side by side: a type always has a name above it."""
    best = [0.0, 0.0]
    for weight in weights:
        best.append(max(best[-1], best[-2] + weight))
    chosen, index = [], len(weights) - 1
    while index >= 0:
        is_taken = weights[index] > 0 and best[index] + weights[index] >= best[index + 1]
        chosen += [index] * is_taken
        index -= 1 + is_taken
    return chosen[::-1]
