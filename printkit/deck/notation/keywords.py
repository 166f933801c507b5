"""Makes a deck's keywords bold, and says what each means once on a card."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from printkit.base.colors import parse_color
from printkit.base.richtext import Span
from printkit.deck.model import Keyword
from printkit.deck.notation.stretches import END_OF_WORD, HIDDEN, START_OF_WORD, Cutter, searchable
from printkit.deck.notation.symbols import SymbolReader

AMOUNT = "{amount}"
"""Stands in a reminder for the number after the keyword."""
_OPENS = re.compile(rf"(?:^|[\n,;.!?。、，]|\)|(?:^|\n){HIDDEN}+) ?$")
_CLOSES = re.compile(r"[.。](?!\d)|(?=[,;、，\n]|$|[ \xa0\u202f]?[:：—–])")
_END_OF_SENTENCE = re.compile(r"[.!?]+[\"”’)]?(?=\s|$)|[。！？]|(?=\n)|$")
_OWN_REMINDER = re.compile(r"[.:]? ?[(（]")


class KeywordUse(NamedTuple):
    start: int
    end: int
    keyword: Keyword
    amount: str


class KeywordReader:
    def __init__(
        self, keywords: Iterable[Keyword], symbols: SymbolReader, card_names: Iterable[str] = ()
    ) -> None:
        self._symbols = symbols
        self._by_form: dict[str, Keyword] = {}
        for keyword in keywords:
            for form in filter(None, (keyword.name, *keyword.forms)):
                for spelling in (form, form[0].upper() + form[1:], form.upper()):
                    self._by_form.setdefault(spelling, keyword)
        forms = self._either(self._by_form)
        # The Flying of 'Flying Carpet' is part of a name.
        holds_one = re.compile(forms)
        names = {name for name in card_names if name not in self._by_form and holds_one.search(name)}
        self._pattern = re.compile(
            rf"{self._either(names)}|({forms})(?:[ \xa0]([-+]?\d{{1,4}}|X){END_OF_WORD})?"
        )

    @staticmethod
    def _either(words: Iterable[str]) -> str:
        choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
        return f"{START_OF_WORD}(?:{choices}){END_OF_WORD}"

    def uses(self, spans: Sequence[Span]) -> Iterator[KeywordUse]:
        for found in self._pattern.finditer(searchable(spans)):
            if found[1]:
                keyword = self._by_form[found[1]]
                # A number belongs to a keyword that takes one: not so in 'Discard 2 cards'.
                has_amount = found[2] and (not keyword.reminder or AMOUNT in keyword.reminder)
                amount = found[2] if has_amount else ""
                yield KeywordUse(found.start(), found.end(2 if amount else 1), keyword, amount)

    def marked(self, spans: Sequence[Span], reminded: set[str] | None = None) -> list[Span]:
        """The spans with bold keywords. With `reminded`, each that is not yet in it gets its reminder."""
        plain, uses = searchable(spans), list(self.uses(spans))
        edits: list[tuple[int, int, KeywordUse]] = [(use.start, use.end, use) for use in uses]
        if reminded is not None:
            reminded.update(use.keyword.id for use in uses if _OWN_REMINDER.match(plain, use.end))
            for use in uses:
                if use.keyword.reminder and use.keyword.id not in reminded:
                    reminded.add(use.keyword.id)
                    place = _place_of_reminder(plain, use)
                    edits.append((place, place, use))
        cutter, out = Cutter(spans), list[Span]()
        for start, end, use in sorted(edits, key=lambda edit: edit[:2]):
            out += cutter.until(start)
            out += emphasised(cutter.until(end), use.keyword) if end > start else self.reminder(use)
        return out + cutter.rest()

    def meaning(self, keyword: Keyword, amount: str = "") -> list[Span]:
        """Its reminder text, for this amount."""
        spans = keyword.reminder.spans
        return self._symbols.in_text([s._replace(text=s.text.replace(AMOUNT, amount or "X")) for s in spans])

    def reminder(self, use: KeywordUse) -> list[Span]:
        spans = [Span("("), *self.meaning(use.keyword, use.amount), Span(")")]
        return [Span(" ", typed=""), *(span._replace(italic=True, typed="") for span in spans)]


def emphasised(spans: Iterable[Span], keyword: Keyword) -> list[Span]:
    color = parse_color(keyword.color) if keyword.color else None
    return [span._replace(bold=True, color=color or span.color) for span in spans]


def _place_of_reminder(plain: str, use: KeywordUse) -> int:
    """Straight after a keyword that stands alone; else after its sentence, which it would interrupt."""
    closing = _OPENS.search(plain[max(0, use.start - 12) : use.start]) and _CLOSES.match(plain, use.end)
    end = closing or _END_OF_SENTENCE.search(plain, use.end)
    return end.end() if end else len(plain)
