"""A name whose capitals are not like those of the other names."""

import re
from collections import defaultdict
from collections.abc import Iterator

from printkit.analysis.vocabulary.language.english import FUNCTION_WORDS, word_set
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related
from printkit.base.names import counted, listed
from printkit.deck.model import Card

CODE = "odd-one-out"
IS_STYLE = True
_SMALL_WORDS = FUNCTION_WORDS | word_set("out down via yet like near about vs. von van del der les")
_FEWEST_FELLOWS = 3
_MOST_NAMED_SINGLY = 5


def _style(name: str) -> str | None:
    """None where the name would do in any style."""
    words = [
        word for word in re.split(r"\s+", name.strip()) if word[:1].isalpha() and word.lower() != word.upper()
    ]
    if not words:
        return None
    if name.lstrip()[0].islower() and words[0].islower():
        return "lower"
    later = [word for word in words[1:] if len(word) > 2 and word.lower() not in _SMALL_WORDS]
    if name.isupper() or not later or name.rstrip()[-1] in ".?!":
        return None
    return "sentence" if any(word.islower() for word in later) else "title"


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    game = vocabulary.game
    styles: dict[str | None, list[Card]] = defaultdict(list)
    for card in {card.name: card for card in reversed(game.cards) if card.name.strip()}.values():
        styles[_style(card.name)].insert(0, card)
    lower, sentence, title = styles["lower"], styles["sentence"], styles["title"]
    capitalised = sentence + title + styles[None]
    is_title = game.is_english and len(title) >= _FEWEST_FELLOWS and len(title) >= 1.5 * len(sentence)
    if len(capitalised) < max(_FEWEST_FELLOWS, 2 * len(lower)):
        return
    # In a deck of sentence case, capitals are proper names: they are never reported.
    odd = lower + (sentence if is_title else [])
    model = (title if is_title else capitalised)[0]
    habit = "capitalise each word" if is_title else "start with a capital"
    related = (Related("the usual style", model.where()),)
    hint = f"Write {'it' if len(odd) <= _MOST_NAMED_SINGLY else 'them'} like '{model.label}'."
    if len(odd) > _MOST_NAMED_SINGLY:
        names = listed([repr(card.label) for card in odd])
        message = f"{counted(len(odd), 'name')} are out of style, as the others {habit}: {names}"
        yield Finding(CODE, "warning", message, odd[0].where(), odd[0].label, hint, related)
        return
    for card in odd:
        message = f"the name '{card.label}' is out of style, as most of the deck's names {habit}"
        yield Finding(CODE, "warning", message, card.where(), card.label, hint, related)
