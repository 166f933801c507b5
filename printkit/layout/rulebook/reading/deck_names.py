"""Looks up what a rulebook names in its deck, and remembers what was used."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from printkit.base.findings import Findings, Problem, Where
from printkit.base.limits import over_limit
from printkit.base.names import did_you_mean
from printkit.base.positions import Position
from printkit.base.richtext import RichText, Span
from printkit.deck.filters import field_value, parse_filter, warn_of_absent_values
from printkit.deck.markup import REFERENCE, Resolver, printed
from printkit.deck.model import Card, Deck
from printkit.deck.notation.reader import notation_of
from printkit.deck.references import References

_MOST_ADDED = 1_000_000
_DATA_REFERENCE = re.compile(r"\[\[\{data\.([^{}]+)\}\]\]")


def _datum(key: str, data: Mapping[str, Any]) -> Any:
    if key not in data:
        hint = did_you_mean(key, data) or "Set it in the data of the step or the diagram."
        raise Problem("unknown-value", f"there is no '{key}' in the data here", hint)
    return data[key]


def value_spans(value: Any) -> list[Span]:
    return list(value.spans if isinstance(value, RichText) else RichText.plain(printed(value)).spans)


class DeckNames:
    def __init__(self, deck: Deck, findings: Findings) -> None:
        self.deck, self._findings = deck, findings
        self._resolver = Resolver(deck, findings)
        self.notation = notation_of(deck)
        self.words: Callable[[str, Position], str] = lambda typed, where: typed
        """Translates a word that is no text of a card, such as a pile's name."""
        self._added = 0
        self.values_used: set[str] = set()

    def card(self, name: str) -> Card:
        """Raises a Problem, without a place, for a name that fits no card or two."""
        named = self._resolver.references.matches(name)
        if len(named) == 1:
            return named[0]
        problems = Findings()
        References(self.deck, problems).find(name, None)
        (problem,) = problems
        raise Problem(problem.code, problem.message, problem.hint)

    def matching(self, typed: str, where: Where) -> list[Card]:
        """The printed cards and pieces that a filter picks. It must pick some."""
        warnings = Findings()
        cards = [card for card in self._filtered(typed, warnings, where) if card.count]
        if not cards:
            hint = next((warning.hint for warning in warnings), "`printkit cards DECK` lists the cards.")
            raise Problem("bad-filter", f"no card matches '{typed}'", hint)
        self._findings.extend(warnings)
        return cards

    def field_name(self, name: str) -> str:
        parse_filter(f"{name}~", self.deck)
        return name

    def resolve(self, typed: str, data: Mapping[str, Any], where: Position) -> Sequence[Span]:
        """What a [[reference]] or a {name} prints as."""
        if self._added <= _MOST_ADDED:
            spans = self._resolved(typed, data, where)
            self._added += sum(len(span.text) for span in spans)
            if self._added <= _MOST_ADDED:
                return spans
            what, limit = "values make the rulebook too long", f"{_MOST_ADDED:,} characters"
            self._findings.problem(over_limit(what, limit, "Use long values less often.", where))
        return [Span(typed)]

    def _resolved(self, typed: str, data: Mapping[str, Any], where: Position) -> Sequence[Span]:
        try:
            if from_data := _DATA_REFERENCE.fullmatch(typed):
                value = _datum(from_data[1], data)
                names = map(printed, value if isinstance(value, list) else [value])
                spans = (self._resolver.reference(name, None, where) for name in names)
                return [each for span in spans for each in (Span(", "), span)][1:]
            if reference := REFERENCE.fullmatch(typed.replace("\n", " ")):
                span = self._resolver.reference(reference["target"], reference["words"], where)
                if not (span.reference and reference["words"]):
                    return [span]
                return [
                    each._replace(reference=span.reference) for each in self._resolver.text(span.text).spans
                ]
            return self._braces(typed[1:-1], data, where) if typed.startswith("{") else [Span(typed)]
        except Problem as problem:
            self._findings.problem(problem, where)
            return [Span(typed)]

    def _filtered(self, typed: str, findings: Findings, where: Where) -> list[Card]:
        """Pieces count only where no card matches, so that a token does not add to its card."""
        test = parse_filter(typed, self.deck)
        warn_of_absent_values(typed, self.deck, findings, where)
        return list(filter(test, self.deck.cards)) or list(filter(test, self.deck.pieces))

    def _braces(self, name: str, data: Mapping[str, Any], where: Position) -> Sequence[Span]:
        if name.startswith("count:"):
            cards = self._filtered(name.removeprefix("count:"), self._findings, where)
            value: Any = sum(card.count for card in cards)
        elif name.startswith("card:"):
            value = self._card_field(name.removeprefix("card:"))
        elif name.startswith("data.") and "data" not in self.deck.values:
            value = _datum(name.removeprefix("data."), data)
        else:
            if not name.startswith("icon:"):
                self.values_used.add(name)
            return self._resolver.braces(name, where)
        if self.deck.translation and (name.startswith("data.") or name.endswith(".pile")):
            items = value if isinstance(value, list) else [value]
            value = [self.words(item, where) if isinstance(item, str) else item for item in items]
        return [span._replace(value=span.value or name) for span in value_spans(value)]

    def _card_field(self, typed: str) -> Any:
        name, dot, field = typed.rpartition(".")
        if not dot:
            raise Problem(
                "unknown-value", f"{{card:{typed}}} names no field", "Write it like {card:Crate.count}."
            )
        card = self.card(name)
        if (value := field_value(card, field)) is None:
            hint = did_you_mean(field, card.fields) or "Give the card that field."
            raise Problem("unknown-value", f"'{card.label}' has no field '{field}'", hint)
        return value
