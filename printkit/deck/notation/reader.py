"""Reads a deck's symbols and keywords in any of its texts."""

from collections.abc import Sequence
from typing import Any

from printkit.base.names import alphabetical
from printkit.base.richtext import RichText, Span
from printkit.deck.model import Card, Deck, Term
from printkit.deck.notation.keywords import KeywordReader, emphasised
from printkit.deck.notation.symbols import SymbolReader, amount_spans, symbol_span


class Notation:
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self.symbols = SymbolReader(deck.symbols.values())
        self.keywords = KeywordReader(
            deck.keywords.values(), self.symbols, (card.name for card in deck.cards)
        )

    def in_prose(self, spans: Sequence[Span]) -> list[Span]:
        return self.keywords.marked(self.symbols.in_text(spans))

    def prose(self, text: str) -> RichText:
        rich = text if isinstance(text, RichText) else RichText.plain(text)
        return RichText(self.in_prose(rich.spans), rich.source)

    def apply(self, card: Card) -> None:
        """Put symbols, keywords and reminders into the card's texts."""
        reminded: set[str] | None = set() if card.reminders and self._deck.reminders else None
        text = self.keywords.marked(self.symbols.in_text(card.text.spans), reminded)
        lines: list[Span] = []
        for name, value in card.fields.items():
            spec = self._deck.fields.get(name)
            if spec and spec.role:
                continue
            if reminded is not None and (not spec or spec.show):
                lines += self._reminders_of(value, reminded)
            card.fields[name] = self._in_field(value, name)
        card.text = RichText([*lines, *text] if text else lines[:-1], card.text.source)
        card.flavor = RichText(self.symbols.in_text(card.flavor.spans, in_words=False), card.flavor.source)

    def _in_field(self, value: Any, name: str) -> Any:
        if isinstance(value, list):
            return [self._in_field(item, name) for item in value]
        if isinstance(value, dict):
            return {key: self._in_field(item, name) for key, item in value.items()}
        if not isinstance(value, RichText):
            return value
        return RichText(self.keywords.marked(self.symbols.in_field(value.spans, name)), value.source)

    def _reminders_of(self, value: Any, reminded: set[str]) -> list[Span]:
        """A field stays as typed, for filters and templates, so its reminders open the card's text."""
        lines = []
        for item in value if isinstance(value, list) else [value]:
            for use in self.keywords.uses(item.spans) if isinstance(item, RichText) else ():
                if use.keyword.reminder and use.keyword.id not in reminded:
                    reminded.add(use.keyword.id)
                    name = emphasised([Span(item[use.start : use.end], typed="")], use.keyword)
                    lines += [*name, *self.keywords.reminder(use), Span("\n", typed="")]
        return lines

    def detail(self, name: str, label: str, value: Any) -> tuple[str, Any]:
        """A field's label and value as a card shows them, where the value is an amount of a symbol."""
        if type(value) not in (int, float):
            return label, value
        if symbol := self.symbols.of_field(name):
            return label, RichText(amount_spans(symbol, str(value)))
        symbol = self.symbols.named(name)
        return RichText([symbol_span(symbol, label)]) if symbol else label, value


def notation_of(deck: Deck) -> Notation | None:
    """None for a deck that declares no symbols or keywords, so that its texts are not searched."""
    return Notation(deck) if deck.symbols or deck.keywords else None


def glossary(deck: Deck) -> list[Term]:
    """The terms, and the keywords and symbols that say what they mean, in alphabetical order."""
    entries = list(deck.terms.values())
    reader = KeywordReader((), SymbolReader(deck.symbols.values()))
    for keyword in deck.keywords.values():
        if (
            means := keyword.means or RichText(reader.meaning(keyword), keyword.reminder.source)
        ) and keyword.id not in deck.terms:
            entries.append(Term(name=keyword.name, means=means, origin=keyword.origin))
    for symbol in deck.symbols.values():
        if symbol.means:
            name = RichText([symbol_span(symbol)._replace(text=""), Span(f" {symbol.name}")])
            entries.append(Term(name=name, means=symbol.means, origin=symbol.origin))
    return sorted(entries, key=lambda term: alphabetical(term.name.strip(), deck.language))
