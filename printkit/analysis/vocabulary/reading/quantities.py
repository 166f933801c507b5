"""The numbers in a text, each with what it counts and what is done with it."""

import re
from dataclasses import dataclass
from itertools import islice

from printkit.analysis.vocabulary.language.english import NUMBER, NUMBER_WORDS, number_in, word_set
from printkit.analysis.vocabulary.reading.text import BLANK, MOST_OF_A_KIND, Excerpt, GameText, WrittenWord

NUMBERS = re.compile(NUMBER, re.IGNORECASE)
_BEFORE_A_NUMBER = word_set("to up of a an the only just exactly you it them him her at least its their your")
_NUMBER_WORDS = {*NUMBER_WORDS, "dozen", "hundred"}
_SYMBOL_NEXT = re.compile(rf" ?({BLANK}+|[\u2190-\u2bff\U0001f000-\U0001faff])")
CURRENCIES = frozenset("$€£¥")
_COMPARISON = re.compile(
    r"(?: \S+){0,2} (?:or (?:more|less|fewer|higher|lower|greater)|more|less|fewer|extra|additional)\b"
)


@dataclass(slots=True, unsafe_hash=True)
class Quantity(Excerpt):
    number: int
    verb: str
    """The root of the word that leads up to it, such as 'gain'; '+' for a bonus with no verb."""
    noun: tuple[WrittenWord, ...]
    """The words after it that say what is counted."""
    symbol: str
    is_bonus: bool

    @property
    def unit(self) -> str:
        """The stem of the first word that is counted, or the symbol."""
        return self.noun[0].stem if self.noun else self.symbol

    @property
    def phrase(self) -> Excerpt:
        """The number with its noun."""
        end = self.noun[-1].end if self.noun else self.end
        if self.symbol and self.text.plain.endswith(self.symbol, 0, self.start):
            return Excerpt(self.text, self.start - len(self.symbol), end)
        if self.symbol:
            end = self.text.rich.index(self.symbol, self.end) + len(self.symbol)
        return Excerpt(self.text, self.start - self.is_bonus, end)

    @property
    def is_relative(self) -> bool:
        """Whether it is a change or a bound, as in '+1', '2 less' and '3 or more'."""
        return self.is_bonus or bool(_COMPARISON.match(self.after))


def quantities(text: GameText) -> list[Quantity]:
    found = []
    # Words are looked up first, as the pattern for numbers in words is slow to scan with.
    starts = (
        word.start - 2 * (word.lower in ("dozen", "hundred"))
        for word in text.words
        if word.lower in _NUMBER_WORDS or word.text[0].isdigit()
    )
    end = 0
    for match in (NUMBERS.match(text.plain, max(at, 0)) for at in islice(starts, MOST_OF_A_KIND)):
        if not match or match.start() < end:
            continue
        start, end = match.span()
        is_bonus = text.plain[start - 1 : start] == "+"
        before = [w for w in Excerpt(text, start, end).words_before(4) if w.lower not in _BEFORE_A_NUMBER]
        is_led = before and not re.search(r"[,;.()]", text.plain[before[-1].end : start])
        verb = before[-1].root if is_led else "+" * is_bonus
        times = re.match(r" ?[x×](?= )", text.plain[end : end + 3])
        noun = tuple(text.noun_phrase_at(end + (times.end() if times else 0)))
        symbol = None if noun else _SYMBOL_NEXT.match(text.plain, end)
        typed = text.rich[slice(*symbol.span(1))] if symbol else ""
        if not (noun or typed) and start and text.plain[start - 1] in CURRENCIES:
            typed = text.plain[start - 1]
        found.append(Quantity(text, start, end, number_in(match[0]), verb, noun, typed, is_bonus))
    return found
