import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from printkit.analysis.checks.page import Page
from printkit.analysis.checks.reading.difference import first_difference
from printkit.analysis.checks.reading.english import FUNCTION_WORDS, WORD, fold, word_set
from printkit.analysis.checks.reading.game import Game
from printkit.analysis.checks.reading.phrases import labels
from printkit.analysis.checks.reading.prose import Prose
from printkit.base.findings import Finding, Related
from printkit.base.names import counted, listed
from printkit.deck.model import Card

PAGE = Page(
    "odd-one-out",
    "a card that strays from its fellows",
    """
    - A sentence that other cards have too, but for punctuation, capitals, a dropped small word or a like
      one ("may" and "can"). A different number, name or direction is taken to be meant.
    - The one card of a type that lacks a keyword which three or more others, all the rest, have.
    - A name out of the deck's style: without its capitals in a deck of Title Case, or starting in lower case.
    """,
    """
    [[card]]
    name = "Cutlass"
    text = "Discard the top card of your deck."

    [[card]]
    name = "Musket"
    text = "Discard the top card of your deck."

    [[card]]
    name = "Pike"
    text = "Discard top card of your deck."
    """,
)
_FILLERS = word_set("the a an same then that of immediately")
_ALIKE = {"can": "may", "cannot": "may not", "cant": "may not", "every": "each", "whenever": "when"}
_ALIKE |= {"onto": "on", "into": "in", "pick": "choose", "select": "choose"}
_ALIKE_PHRASES = {"his or her": "their", "comes into play": "enters play", "beginning of": "start of"}
_ALIKE_PHRASES |= {"randomly": "at random", "can not": "cannot"}
_PHRASE = re.compile(rf"\b(?:{'|'.join(_ALIKE_PHRASES)})\b")
_SMALL_WORDS = FUNCTION_WORDS | word_set("out down via yet like near about vs. von van del der les")
_SHORTEST_SENTENCE = 4
_FEWEST_FELLOWS = 3
_MOST_NAMED_SINGLY = 5


class _Sentence(NamedTuple):
    prose: Prose
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.prose.rich[self.start : self.end].strip()

    def span_of(self, words: str) -> tuple[int, int]:
        at = self.prose.rich.find(words, self.start, self.end) if words else -1
        return (self.start, self.end) if at < 0 else (at, at + len(words))


def check(game: Game) -> Iterator[Finding]:
    yield from _stray_wording(game)
    yield from _missing_keywords(game)
    yield from _names_out_of_style(game)


def _stray_wording(game: Game) -> Iterator[Finding]:
    groups: dict[str, dict[str, list[_Sentence]]] = defaultdict(lambda: defaultdict(list))
    for prose in game.card_text:
        for start, end in prose.sentences:
            sentence = _Sentence(prose, start, end)
            wording = re.sub(r"\d+", "0", " ".join(sentence.text.split())).replace("’", "'")
            wording = re.sub(r"[“”]", '"', wording).rstrip(')"')
            words = re.findall(r"\w+|[+\-<>=%/](?= ?\d)|[^\w\s.,;:!?\"()\-–—]", _in_usual_phrases(wording))
            if len(words) >= _SHORTEST_SENTENCE:
                gist = " ".join(_ALIKE.get(word, word) for word in words if word not in _FILLERS)
                groups[gist][wording].append(sentence)
    for wordings in groups.values():
        usual, *others = sorted(wordings, key=lambda wording: -len(wordings[wording]))
        for wording in others:
            odd, model = wordings[wording], wordings[usual]
            if _is_stray(wording, usual, odd, model):
                ours, theirs = first_difference(odd[0].text, _with_numbers_of(odd[0].text, model[0].text))
                fellows = list(dict.fromkeys(s.prose.card.label for s in model if s.prose.card))
                related = Related("worded otherwise here", model[0].prose.where(*model[0].span_of(theirs)))
                message = f"'{ours}' is '{theirs}' in the same sentence on {listed(fellows, 3)}"
                hint = "Word them alike, unless they are meant to differ."
                yield odd[0].prose.finding(PAGE.code, *odd[0].span_of(ours), message, hint, related)


def _in_usual_phrases(wording: str) -> str:
    return _PHRASE.sub(lambda match: _ALIKE_PHRASES[match[0]], wording.lower().replace("'", ""))


def _with_numbers_of(ours: str, theirs: str) -> str:
    numbers = iter(re.findall(r"\d+", ours))
    return re.sub(r"\d+", lambda match: next(numbers, match[0]), theirs)


def _is_stray(wording: str, usual: str, odd: list[_Sentence], model: list[_Sentence]) -> bool:
    names = [{s.prose.card.name for s in sentences if s.prose.card} for sentences in (odd, model)]
    if names[0] == names[1]:  # one card, or one name, which is for duplicate-name
        return False
    ours, theirs = (WORD.findall(text.lower().replace("'", "")) for text in (wording, usual))
    if ours == theirs:
        return len(names[1]) > len(names[0]) or len(names[0]) == 1
    # 'A card' and 'the card' are different rules; only a word that is there or not is a stray.
    differing = set(ours) ^ set(theirs)
    is_swap = len(differing & {"a", "an", "the", "that"}) > 1 and differing != {"a", "an"}
    is_sequel = "then" in (ours[0], theirs[0]) and ours[0] != theirs[0]
    return len(names[1]) >= 2 * len(names[0]) and not is_swap and not is_sequel


def _missing_keywords(game: Game) -> Iterator[Finding]:
    keywords: dict[Card, dict[tuple[str, ...], _Sentence]] = defaultdict(dict)
    holders: dict[tuple[str, ...], set[Card]] = defaultdict(set)
    for prose in game.card_text:
        for start, end in labels(prose):
            if prose.card:
                keywords[prose.card][fold(prose.text[start:end])] = _Sentence(prose, start, end)
                holders[fold(prose.text[start:end])].add(prose.card)
    by_type: dict[str, list[Card]] = defaultdict(list)
    for card in game.cards:
        by_type[card.type].append(card)
    for kind, cards in by_type.items():
        # What all but one have, one of the first two has.
        for key in dict.fromkeys(key for card in cards[:2] for key in keywords[card]) if kind else ():
            lacking = [card for card in cards if key not in keywords[card]]
            fellows = [card for card in cards if key in keywords[card]]
            if (
                len(lacking) != 1
                or len({card.name for card in fellows}) < _FEWEST_FELLOWS
                or key == ("action",)
            ):
                continue
            odd, model = lacking[0], keywords[fellows[0]][key]
            if any(len(holders[own]) > 1 and own not in keywords[fellows[0]] for own in keywords[odd]):
                continue
            yield Finding(
                PAGE.code,
                "warning",
                f"'{odd.label}' has no '{model.text}:', which the {len(fellows):,} other {kind} cards have",
                odd.where("text"),
                odd.label,
                "Give it the keyword, or waive this if it is meant to differ.",
                (Related("one of the others", model.prose.where(model.start, model.end)),),
            )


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


def _names_out_of_style(game: Game) -> Iterator[Finding]:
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
        yield Finding(PAGE.code, "warning", message, odd[0].where(), odd[0].label, hint, related)
        return
    for card in odd:
        message = f"the name '{card.label}' is out of style, as most of the deck's names {habit}"
        yield Finding(PAGE.code, "warning", message, card.where(), card.label, hint, related)
