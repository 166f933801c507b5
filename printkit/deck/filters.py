"""Picks cards by name or by their fields: `Stowaway`, `type=Rat|Cat,cost>=2`."""

import operator
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from printkit.base.findings import Findings, Problem, Where
from printkit.base.names import did_you_mean, listed
from printkit.base.units import parse_size
from printkit.deck.markup import printed
from printkit.deck.model import Card, Deck
from printkit.deck.references import folded

Filter = Callable[[Card], bool]
_KEYS = ("id", "name", "type", "count", "text", "flavor", "image", "template", "back", "pile", "size")
_CONDITION = re.compile(r"([^=!<>~]+)(!=|<=|>=|==|=|<|>|~)(.*)", re.DOTALL)
_DECIMAL_COMMA = re.compile(r"[-+−]?(?:\d+|\d{1,3}(?:[. \xa0]\d{3})+),\d+")
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def field_value(card: Card, name: str) -> Any:
    """A card's key or own field, whatever the case of `name`; None if it has none."""
    if name in _KEYS:
        return getattr(card, name)
    own = name if name in card.fields else name.removeprefix("fields.")
    if own in card.fields:
        return card.fields[own]
    if (wanted := folded(name)) in _KEYS:
        return getattr(card, wanted)
    return next((value for key, value in card.fields.items() if folded(key) == folded(own)), None)


def parse_filter(text: str, deck: Deck) -> Filter:
    """The test that `text` describes. Raises a Problem for a card or a field that the deck lacks."""
    if deck.original and _suits(text, deck.original):
        in_source = parse_filter(text, deck.original)
        return lambda card: in_source(card.original or card)
    cards = [*deck.cards, *deck.pieces]
    names = _names(cards)
    # A name may itself hold a comma or a sign.
    if folded(text) in names:
        return _named([text])
    tests = [_clause(clause, deck, cards, names) for clause in _clauses(text, names)]
    return lambda card: all(test(card) for test in tests)


def _suits(text: str, deck: Deck) -> bool:
    """Whether a filter is in this deck's language."""
    doubts = Findings()
    try:
        parse_filter(text, deck)
    except Problem:
        return False
    warn_of_absent_values(text, deck, doubts)
    return not doubts


def warn_of_absent_values(
    text: str, deck: Deck, findings: Findings, where: Where = None, *, only_misspelt: bool = False
) -> None:
    """Warn of each value in a valid filter that no card has; with `only_misspelt`, of likely typos alone."""
    if deck.original and _suits(text, deck.original):
        return
    cards = [*deck.cards, *deck.pieces]
    names = _names(cards)
    clauses = [] if folded(text) in names else _clauses(text, names)
    for condition in filter(None, map(_CONDITION.fullmatch, clauses)):
        field, sign = condition[1].strip(), condition[2]
        if sign in _ORDERS:
            continue
        values = [value for card in cards for value in _values(card, field)]
        for choice in filter(None, map(str.strip, condition[3].split("|"))):
            if any(
                map(_test(sign, choice, folded(field) == "size", _has_decimal_commas(cards, field)), values)
            ):
                continue
            known = list(dict.fromkeys(filter(None, map(printed, values))))
            if sign == "~":
                known = list(dict.fromkeys(re.findall(r"\w+", " ".join(known))))
            guess = did_you_mean(choice, known) if _number(choice) is None else None
            if guess or not only_misspelt:
                others = f"The cards have {listed(known, 12)}." if known and sign != "~" else None
                message = f"no card has '{choice}' {'in' if sign == '~' else 'as'} its {field}"
                findings.warning("no-match", message, where, guess or others or "Correct the filter.")


def _names(cards: list[Card]) -> set[str]:
    return {folded(name) for card in cards for name in (card.id, card.name)} - {""}


def _values(card: Card, field: str) -> list[Any]:
    value = field_value(card, field)
    return (value or [None]) if isinstance(value, list) else [value]


def _clauses(text: str, names: set[str]) -> list[str]:
    clauses: list[str] = []
    for part in text.split(","):
        if (
            clauses
            and not _CONDITION.fullmatch(part)
            and (folded(part) not in names or "=" not in clauses[-1])
        ):
            clauses[-1] += f",{part}"
        else:
            clauses.append(part)
    return clauses


def _named(choices: list[str]) -> Filter:
    wanted = set(map(folded, choices))
    return lambda card: folded(card.name) in wanted or folded(card.id) in wanted


def _clause(text: str, deck: Deck, cards: list[Card], names: set[str]) -> Filter:
    condition = _CONDITION.fullmatch(text)
    if condition is None:
        for name in text.split("|"):
            if folded(name) not in names:
                hint = did_you_mean(name.strip(), (card.label for card in cards))
                if kind := next((kind for kind in deck.types if folded(kind) == folded(name)), None):
                    hint = f"For the cards of that type, write type={kind}."
                hint = hint or "Give a name, several as A|B, or a test such as type=Action."
                raise Problem("bad-filter", f"there is no card '{name.strip()}'", hint)
        return _named(text.split("|"))
    field, sign, wanted = condition[1].strip(), condition[2], condition[3].strip()
    known = list(dict.fromkeys([*(key for card in cards for key in card.fields), *deck.fields, *_KEYS]))
    if folded(field.removeprefix("fields.")) not in map(folded, known):
        hint = did_you_mean(field, known) or f"There are {listed(known, 20)}."
        raise Problem("bad-filter", f"no card has a field '{field}'", hint)
    test = _test(sign, wanted, folded(field) == "size", _has_decimal_commas(cards, field))
    return lambda card: any(map(test, _values(card, field))) != (sign == "!=")


def _has_decimal_commas(cards: list[Card], field: str) -> bool:
    """Whether a value such as 1,5 shows that this field's 1,250 is not a thousand and more."""
    texts = (printed(value) for card in cards for value in _values(card, field))
    return any(_DECIMAL_COMMA.fullmatch(text) and not _THOUSANDS.fullmatch(text) for text in texts)


def _test(sign: str, wanted: str, is_size: bool, decimal_commas: bool) -> Callable[[Any], bool]:
    number_of = partial(_number, decimal_commas=decimal_commas)
    if sign in _ORDERS:
        bound = number_of(wanted)
        if bound is None:
            raise Problem("bad-filter", f"'{wanted}' is not a number", f"Write it like cost{sign}2.")
        return lambda value: (number := number_of(value)) is not None and _ORDERS[sign](number, bound)
    choices = [folded(choice) for choice in wanted.split("|")]
    if sign == "~":
        return lambda value: any(choice in folded(printed(value)) for choice in choices)
    if is_size:
        sizes = [str(parse_size(choice)) for choice in choices]
        return lambda value: str(value) in sizes
    numbers = {number_of(choice) for choice in choices} - {None}

    def equals(value: Any) -> bool:
        if isinstance(value, bool) and str(value).lower() in choices:
            return True
        return folded(printed(value)) in choices or number_of(value) in numbers

    return equals


def _number(value: Any, decimal_commas: bool = False) -> float | None:
    text = printed(value).strip().replace("−", "-")
    if _THOUSANDS.fullmatch(text) and not (decimal_commas and _DECIMAL_COMMA.fullmatch(text)):
        text = text.replace(",", "")
    elif _DECIMAL_COMMA.fullmatch(text):
        text = re.sub(r"[. \xa0]", "", text).replace(",", ".")
    return float(text) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", text) else None
