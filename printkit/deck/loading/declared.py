"""Reads [symbols] and [keywords], and puts them into the deck's texts."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from printkit.base.bundled.icon_set import icon_hint, icon_named, icon_path_data
from printkit.base.findings import Findings
from printkit.base.limits import over_limit
from printkit.base.names import did_you_mean
from printkit.base.positions import Origin
from printkit.base.richtext import RichText
from printkit.deck.loading.assets import inside
from printkit.deck.markup import Resolver, joined
from printkit.deck.model import Card, Deck, Keyword, Symbol
from printkit.deck.notation.keywords import AMOUNT
from printkit.deck.notation.reader import Notation
from printkit.deck.notation.stretches import searchable
from printkit.deck.notation.symbols import BRACKETED

MOST_DECLARED = 500
_MOST_REPORTED = 50


def read_symbols(deck: Deck, tables: dict[str, Any], origin: Origin) -> None:
    _refuse_too_many(tables, "symbols", origin)
    taken: dict[str, str] = {}
    for name, typed in tables.items():
        table: dict[str, Any] = {"icon": typed} if isinstance(typed, str) else typed
        at = origin / name
        if not name.strip() or ":" in name:
            deck.findings.error(
                "bad-value", f"'{name}' cannot name a symbol", at, "Use a word, such as wood."
            )
            continue
        icon = _icon(deck, table["icon"], at / "icon") if table.get("icon") else ""
        amount = table.get("amount", "inside" if "#" in "".join(_words(table, "typed")) else "before")
        if amount != "inside" and not table.keys() & {"icon", "letters"}:
            icon = name if name in deck.icons else icon_named(name) or ""
        letters = table.get("letters", "" if icon else name[0].upper())
        deck.symbols[name] = Symbol(
            id=name,
            name=table.get("name") or name,
            plural=table.get("plural", ""),
            icon=icon,
            letters=letters,
            color=table.get("color", ""),
            badge=table.get("badge", "none" if icon else "circle"),
            amount=amount,
            typed=_words(table, "typed"),
            words=table.get("words", True),
            fields=_words(table, "fields"),
            means=table.get("means", ""),
            origin=at,
        )
        for notation in deck.symbols[name].typed:
            if (first := taken.setdefault(notation, name)) != name:
                message = f"'{notation}' is typed for both '{first}' and '{name}'"
                deck.findings.error("bad-value", message, at / "typed", "Give each a notation of its own.")
            elif notation == "#":
                hint = 'For the plain numbers of a field, write fields = ["cost"].'
                deck.findings.error("bad-value", "'#' alone would be every number", at / "typed", hint)


def read_keywords(deck: Deck, tables: dict[str, Any], origin: Origin) -> None:
    _refuse_too_many(tables, "keywords", origin)
    for name, typed in tables.items():
        table: dict[str, Any] = {"reminder": typed} if isinstance(typed, str) else typed
        deck.keywords[name] = Keyword(
            id=name,
            name=name.strip(),
            reminder=table.get("reminder", ""),
            means=table.get("means", ""),
            forms=_words(table, "forms"),
            color=table.get("color", ""),
            origin=origin / name,
        )


def _refuse_too_many(tables: dict[str, Any], what: str, origin: Origin) -> None:
    if len(tables) > MOST_DECLARED:
        raise over_limit(f"the deck has too many {what}", str(MOST_DECLARED), None, origin)


def _words(table: dict[str, Any], key: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in table.get(key, ()) if word and word.strip())


def _icon(deck: Deck, typed: str, origin: Origin) -> str:
    name = typed.removeprefix("icon:").strip()
    if name in deck.icons or icon_path_data(name):
        return name
    if "." in name:
        return name if inside(deck, name, origin) else ""
    deck.findings.warning("unknown-icon", f"there is no icon '{name}'", origin, icon_hint(name, deck.icons))
    return ""


def apply_notation(deck: Deck, resolver: Resolver) -> None:
    """Called once the deck's other markup is resolved."""
    if not (deck.symbols or deck.keywords):
        return
    notation = Notation(deck)

    def prose(text: str, origin: Origin) -> RichText:
        return notation.prose(text if isinstance(text, RichText) else resolver.text(text, origin))

    for name, symbol in deck.symbols.items():
        deck.symbols[name] = replace(symbol, means=prose(symbol.means, symbol.origin / "means"))
    for name, keyword in deck.keywords.items():
        # Escaped, so that it is not looked for among the values.
        text = resolver.text(keyword.reminder.replace(AMOUNT, f"\\{AMOUNT}"), keyword.origin / "reminder")
        spans = [span._replace(typed=None) if span.text == "{" else span for span in text.spans]
        reminder = RichText(joined(spans), keyword.reminder)
        means = prose(keyword.means, keyword.origin / "means")
        deck.keywords[name] = replace(keyword, reminder=reminder, means=means)
    notation = Notation(deck)
    for name, term in deck.terms.items():
        deck.terms[name] = replace(term, means=notation.prose(term.means))
    deck.components = [notation.prose(component) for component in deck.components]
    for card in (*deck.cards, *deck.pieces):
        notation.apply(card)
    if deck.symbols:
        _warn_of_unknown(deck, notation, resolver.findings)


def _texts(deck: Deck) -> Iterator[tuple[Card, Origin, RichText]]:
    for card in (*deck.cards, *deck.pieces):
        yield card, card.origin_of("text"), card.text
        for name, value in card.fields.items():
            for item in value if isinstance(value, list) else [value]:
                if isinstance(item, RichText) and name not in deck.working_fields:
                    yield card, card.field_origin(name), item


def _brackets(typed: str) -> str:
    return "{{" if typed.startswith("{{") else typed[0]


def _warn_of_unknown(deck: Deck, notation: Notation, findings: Findings) -> None:
    """Brackets of a kind that holds symbols elsewhere, around something that is none."""
    texts = list(_texts(deck))
    typed = {span.typed for _, _, text in texts for span in text.spans if span.icon and span.typed}
    in_use = {found[0]: None for each in sorted(typed) for found in BRACKETED.finditer(each)}
    kinds = set(map(_brackets, in_use))
    told = {finding.position for finding in findings if finding.code == "unknown-value"}
    unknown: set[str] = set()
    for card, origin, text in texts:
        for found in BRACKETED.finditer(searchable(text.spans)):
            mark = found[0]
            if _brackets(mark) in kinds and mark.count(" ") < 2 and mark not in unknown:
                unknown.add(mark)
                if len(unknown) <= _MOST_REPORTED and (place := origin.position(mark)) not in told:
                    hint = did_you_mean(mark, in_use) or "Declare it under [symbols]."
                    message = f"there is no symbol {mark}, so it prints as typed"
                    findings.warning("unknown-symbol", message, place, hint, card.label)
    for symbol in deck.symbols.values():
        known = {name for card in (*deck.cards, *deck.pieces) for name in card.fields} | set(deck.fields)
        for name in symbol.fields:
            if name not in known:
                hint = did_you_mean(name, known) or "Name a field that holds numbers."
                findings.warning(
                    "unknown-field", f"no card has a field '{name}'", symbol.origin / "fields", hint
                )
    findings.discard(
        finding
        for finding in findings
        if finding.code == "unread-markup"
        and (quoted := re.match(r"'(.+)' looks like markup", finding.message))
        and notation.symbols.reads(quoted[1])
    )
