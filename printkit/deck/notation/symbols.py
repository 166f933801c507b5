"""Finds a deck's symbols in a text, in whichever way they were typed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from printkit.base.richtext import Span
from printkit.deck.model import Symbol
from printkit.deck.notation.stretches import END_OF_WORD, Cutter, searchable

SYMBOL_PREFIX = "symbol:"
MOST_REPEATED = 8
BRACKETED = re.compile(
    r"\{\{[^{}\n]{1,40}\}\}|\{[^{}\n]{1,40}\}|(?<!\[)\[[^\[\]\n]{1,40}\]|:[^\W\d][\w-]{0,39}:"
)
_NUMBER = r"\d{1,9}(?:[.,/–-]\d{1,9}){0,3}|X"
_AMOUNT_BEFORE = re.compile(rf"(?<![A-Za-z\d])({_NUMBER})(?:[x×]| ×)?([ \xa0]?)$")
_AMOUNT_AND_NAME = re.compile(rf"({_NUMBER})[x×]?[ :]?(.+)")
_NAME_AND_AMOUNT = re.compile(rf"(.+?)[ :]?({_NUMBER})")
_IN_WORDS = re.compile(r"[^\W\d_][\w '’-]*")
_BETWEEN = re.compile(r"[\s,;/+&|>→=-]+")
_FITS_IN_A_BADGE = 3


class _Use(NamedTuple):
    start: int
    end: int
    symbol: Symbol
    amount: str = ""
    word: str = ""
    """The designer's own word for it, where it was typed without brackets."""


def icon_name(symbol: Symbol, amount: str = "") -> str:
    return f"{SYMBOL_PREFIX}{symbol.id}{f':{amount}' if amount else ''}"


def symbol_span(symbol: Symbol, words: str = "") -> Span:
    return Span(words or symbol.name, icon=icon_name(symbol), typed="")


def _either(texts: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"


class SymbolReader:
    def __init__(self, symbols: Iterable[Symbol]) -> None:
        self._names: dict[str, Symbol] = {}
        self._words: dict[str, Symbol] = {}
        self._codes: dict[str, Symbol] = {}
        self._signs: list[tuple[re.Pattern[str], Symbol]] = []
        self._by_field: dict[str, Symbol] = {}
        for symbol in symbols:
            for word in filter(None, (symbol.id, symbol.name, symbol.plural, *symbol.other_names)):
                self._names.setdefault(word.casefold(), symbol)
                if symbol.words and len(word) > word.isascii():
                    self._words.setdefault(word.casefold(), symbol)
            for typed in symbol.typed:
                if _IN_WORDS.fullmatch(typed):
                    self._codes.setdefault(typed, symbol)
                else:
                    before, number, after = map(re.escape, typed.partition("#"))
                    self._signs.append((re.compile(f"{before}{number and f'({_NUMBER})'}{after}"), symbol))
            self._by_field |= dict.fromkeys(symbol.fields, symbol)
        self._names = {code.casefold(): symbol for code, symbol in self._codes.items()} | self._names
        self._signs.sort(key=lambda sign: -len(sign[0].pattern))
        self._marked = re.compile("|".join([*(sign.pattern for sign, _ in self._signs), BRACKETED.pattern]))
        words = _either(self._words)
        self._counted_word = re.compile(
            rf"(?<![A-Za-z\d])({_NUMBER})[x×]?[ \xa0]?(?i:({words}))(?![-'’]\w){END_OF_WORD}"
        )
        self._word = re.compile(rf"(?i:{words})(?![^\W\d])")
        self._code = re.compile(_either(self._codes))
        self._number = re.compile(rf"({_NUMBER})(?:[x×](?![a-z]))?( ?)")

    def reads(self, typed: str) -> bool:
        """Whether these characters, such as '{W}', are a symbol."""
        return self._notation(typed) is not None

    def of_field(self, field: str) -> Symbol | None:
        """The symbol that the numbers of a field are amounts of."""
        return self._by_field.get(field)

    def named(self, word: str) -> Symbol | None:
        return self._words.get(word.casefold())

    def in_text(self, spans: Sequence[Span], in_words: bool = True) -> list[Span]:
        """The spans with their symbols. `in_words` also reads a number and a name, such as '3 wood'."""
        plain = searchable(spans)
        uses = list(self._marked_uses(plain))
        if in_words:
            rest = list(plain)
            for use in uses:
                rest[use.start : use.end] = "\0" * (use.end - use.start)
            for found in self._counted_word.finditer("".join(rest)):
                if symbol := self.named(found[2]):
                    uses.append(_Use(*found.span(), symbol, found[1], found[2]))
        return _with_symbols(spans, plain, sorted(uses, key=lambda use: use.start))

    def in_field(self, spans: Sequence[Span], field: str) -> list[Span]:
        """As `in_text`. A value made only of symbols, such as '2WW' or 'wood, stone', needs no brackets."""
        plain = searchable(spans)
        uses = self._list_of_symbols(plain, self.of_field(field))
        return _with_symbols(spans, plain, uses) if uses else self.in_text(spans)

    def _notation(self, typed: str) -> tuple[Symbol, str] | None:
        for sign, symbol in self._signs:
            if found := sign.fullmatch(typed):
                return symbol, found[1] if sign.groups else ""
        if not BRACKETED.fullmatch(typed):
            return None
        inside = typed.strip("{}[]: ")
        readings = [(inside, "")]
        if found := _AMOUNT_AND_NAME.fullmatch(inside):
            readings.append((found[2], found[1]))
        if found := _NAME_AND_AMOUNT.fullmatch(inside):
            readings.append((found[1], found[2]))
        for name, amount in readings:
            if named := self._codes.get(name) or self._names.get(name.casefold()):
                return named, amount
        return None

    def _marked_uses(self, plain: str) -> Iterator[_Use]:
        at = done = 0
        while found := self._marked.search(plain, at):
            read = self._notation(found[0])
            if read is None:
                at = found.start() + 1
                continue
            (symbol, amount), start = read, found.start()
            if not amount and (before := _AMOUNT_BEFORE.search(plain, max(done, start - 45), start)):
                yield _Use(before.start(), found.end(), symbol, before[1])
            else:
                yield _Use(start, found.end(), symbol, amount)
            at = done = found.end()

    def _list_of_symbols(self, plain: str, of_numbers: Symbol | None) -> list[_Use]:
        uses, at = [], 0
        while at < len(plain):
            if use := self._item(plain, at):
                uses.append(use)
            elif number := self._number.match(plain, at):
                use = self._item(plain, number.end())
                # In a cost such as 2WW the number stands for itself.
                if use and not use.amount and (number[2] or use.word or not of_numbers):
                    uses.append(use._replace(start=at, amount=number[1]))
                elif of_numbers:
                    uses.append(_Use(at, number.end(1), of_numbers, number[1]))
                else:
                    return []
            elif between := _BETWEEN.match(plain, at):
                at = between.end()
                continue
            else:
                return []
            at = uses[-1].end
        return uses

    def _item(self, plain: str, at: int) -> _Use | None:
        if (found := self._marked.match(plain, at)) and (read := self._notation(found[0])):
            return _Use(at, found.end(), *read)
        if (found := self._word.match(plain, at)) and (symbol := self.named(found[0])):
            return _Use(at, found.end(), symbol, word=found[0])
        found = self._code.match(plain, at)
        return _Use(at, found.end(), self._codes[found[0]]) if found else None


def amount_spans(symbol: Symbol, amount: str) -> list[Span]:
    """A number as an amount of the symbol."""
    return _drawn(_Use(0, 0, symbol, amount), Span(""), "", 1)


def _with_symbols(spans: Sequence[Span], plain: str, uses: list[_Use]) -> list[Span]:
    """Each symbol's span holds its words, so the plain text reads '3 wood' however that was typed."""
    cutter, out = Cutter(spans), list[Span]()
    starts, ends = {use.start for use in uses}, {use.end for use in uses}
    for row in _rows(uses):
        start, end = row[0].start, row[-1].end
        out += cutter.until(start)
        look = cutter.until(end)[0]
        is_among_others = start in ends or end in starts
        use = row[0]._replace(amount="1") if is_among_others and not row[0].amount and not row[1:] else row[0]
        drawn = _drawn(row[0], look, plain[start:end], len(row), use.amount)
        before = ", " if start in ends else " " if plain[start - 1 : start].isalnum() else ""
        after = " " if end not in starts and plain[end : end + 1].isalnum() else ""
        icon = next(index for index, span in enumerate(drawn) if span.icon)
        if icon == 0 and not (use.word and before == " "):
            drawn[0] = drawn[0]._replace(text=before + drawn[0].text)
        elif start in ends:
            out.append(look._replace(text=" ", value=None))
        if not use.word:
            drawn[icon] = drawn[icon]._replace(text=drawn[icon].text + after)
        out += drawn
    return out + cutter.rest()


def _rows(uses: list[_Use]) -> Iterator[list[_Use]]:
    """The uses, with those of one symbol that touch and have no amount together."""
    row = 0
    numbered = []
    for last, use in zip([None, *uses], uses, strict=False):
        row += not (
            last and last.end == use.start and last.symbol is use.symbol and not last.amount + use.amount
        )
        numbered.append((row, use))
    return ([use for _, use in group] for _, group in groupby(numbered, lambda pair: pair[0]))


def _drawn(use: _Use, look: Span, typed: str, times: int, said: str = "") -> list[Span]:
    symbol, amount = use.symbol, use.amount
    said = str(times) if times > 1 else said or amount
    noun = use.word or (symbol.plural if said not in ("", "1") and symbol.plural else symbol.name)
    words = typed if use.word and times == 1 else f"{said} {noun}".strip()
    icon = look._replace(text=words, icon=icon_name(symbol), typed=typed)
    style = symbol.amount if amount else "repeat"
    if style == "inside" and len(amount) <= _FITS_IN_A_BADGE:
        return [icon._replace(icon=icon_name(symbol, amount))]
    times = times if not amount else int(amount) if amount.isdecimal() else 0
    if style == "repeat" and times and (times <= MOST_REPEATED or not amount):
        return [icon, *[icon._replace(text="", typed="", value=None)] * (times - 1)]
    digits = typed.find(amount) + len(amount)
    return [
        look._replace(text=amount, typed=typed[:digits]),
        look._replace(text=" ", value=None, typed=""),
        icon._replace(text=noun, value=None, typed=typed[digits:].strip()),
    ]
