"""Fills a deck from a document whose values have been read by their kinds."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from printkit.base.findings import Findings
from printkit.base.names import did_you_mean
from printkit.base.positions import Origin
from printkit.base.richtext import RichText
from printkit.deck.loading.assets import inside, read_fonts, read_icons, read_rules
from printkit.deck.loading.cards import CardMaker, waivers
from printkit.deck.loading.combinations import combine
from printkit.deck.loading.declared import apply_notation, read_keywords, read_symbols
from printkit.deck.loading.excess import refuse_combinations, refuse_entries
from printkit.deck.loading.expansions import (
    Base,
    UnfinishedDeck,
    initials,
    part_to_print,
    warn_of_removed_cards,
)
from printkit.deck.loading.fields import check_field, declare
from printkit.deck.loading.identity import distinct, give_ids
from printkit.deck.loading.layers import Layer, LayeredCard
from printkit.deck.loading.lists import read_source
from printkit.deck.loading.near_misses import warn_of_near_misses
from printkit.deck.loading.numbering import number_cards, set_mark
from printkit.deck.loading.numbers import warn_of_reformatted_numbers
from printkit.deck.loading.palette import type_colors
from printkit.deck.marks_file import printed_colors
from printkit.deck.markup import Resolver
from printkit.deck.model import NO_TEXT, Card, CardType, Deck, Requirement, Term
from printkit.deck.settings import BoxSettings, DrawSettings, PrintSettings, ReleaseSettings
from printkit.documents.toml_syntax import too_deep

Document = dict[str, Any]
_DIRECTIVE = re.compile(r"(?:```|~~~) ?printkit ")
_ABOUT = (
    "subtitle",
    "designer",
    "players",
    "age",
    "playing_time",
    "description",
    "version",
    "language",
    "hyphenate",
    "block_markup",
    "reminders",
    "credits",
    "color",
)


def assemble(deck: Deck, document: Document, is_list: bool, base: Base | None = None) -> UnfinishedDeck:
    """Fill the deck, all but its markup."""
    about = (base.about if base else {}) | document.get("deck", {})
    _read_settings(deck, document | {"deck": about})
    if base:
        base.hand_down(document.get("print", {}))
    documents = [(document, deck.origin)]
    sources = [
        read_source(deck, table, origin) for table, origin, _ in _tables(document, "source", deck.origin)
    ]
    documents += filter(None, sources)
    fields = _named_tables(documents, "fields", base.draft.fields if base else {})
    for name, (table, origin, _) in fields.items():
        deck.fields[name] = declare(name, table, origin, deck.findings)
    lists = documents if is_list else documents[1:]
    entries = [] if is_list else _own_entries(deck, document)
    entries += [
        LayeredCard((row,), row.origin, "list") for rows, at in lists for row in _tables(rows, "card", at)
    ]
    pieces = list(_typed_entries(deck, document, "piece"))

    types = _named_tables(documents, "types", base.types if base else {})
    maker = CardMaker(deck, about, types)
    refuse_entries(
        (entry, maker.defaults_for(entry.get("type", ""), group is pieces))
        for group in (entries, pieces)
        for entry in group
    )
    deck.cards = distinct([maker.make(entry) for entry in entries])
    deck.pieces = distinct([maker.make(entry, is_piece=True) for entry in pieces])
    give_ids(deck.cards, deck.pieces, deck.findings)
    number_cards(deck.cards, about.get("numbering", False))
    if typed := about.get("set_mark", initials(deck.name) if base else ""):
        mark = set_mark(deck, typed, deck.origin / "deck" / "set_mark")
        for card in (*deck.cards, *deck.pieces):
            card.set_mark = mark
    if not deck.cards and not deck.pieces and not deck.findings.has_errors:
        hint = "Add a row for each card." if is_list else 'Add a line [[card]], and under it name = "...".'
        deck.findings.error("no-cards", "the deck has no cards", deck.origin, hint)
    if base:
        base.join_cards(about)
    elif keys := sorted(about.keys() & {"removes", "replaces"} if "extends" not in about else ()):
        hint = 'Name the base with extends = "its/deck.toml".'
        deck.findings.error(
            "missing-key", f"'{keys[0]}' is for an expansion", deck.origin / "deck" / keys[0], hint
        )
    _read_types(deck, types, base.draft.deck.types if base else {})
    deck.components = about.get("components", [])
    for name, (table, origin, _) in _named_tables(documents, "terms", {}).items():
        instead_of = tuple(filter(None, table.get("instead_of", ())))
        deck.terms[name] = Term(name=name, means=table.get("means", ""), instead_of=instead_of, origin=origin)
    return UnfinishedDeck(deck, about, types, fields, all(sources) and (base is None or base.draft.is_whole))


def finish(draft: UnfinishedDeck) -> Deck:
    """The deck with its markup read; or its translation, if its options name a language."""
    deck = draft.deck
    edition = _edition(deck)
    for each in filter(None, (deck, edition)):
        # With a list unread, every reference to its cards would look broken.
        _resolve_markup(each, deck.findings if draft.is_whole else Findings())
    warn_of_reformatted_numbers(deck)
    for spec in deck.fields.values():
        for card in filter(deck.owns, (*deck.cards, *deck.pieces)):
            check_field(card, spec, deck.findings)
    if deck.base is None:
        return edition or deck
    warn_of_removed_cards(deck, deck.findings)
    return part_to_print(edition or deck)


def _edition(deck: Deck) -> Deck | None:
    if not deck.options.language:
        return None
    from printkit.deck.translation.edition import translated

    return translated(deck, deck.options.language)


def _tables(document: Document, key: str, origin: Origin) -> list[Layer]:
    origin /= key
    return [Layer(table, origin / n) for n, table in enumerate(document.get(key, ())) if table is not None]


def _named_tables(
    documents: list[tuple[Document, Origin]], key: str, inherited: dict[str, Layer]
) -> dict[str, Layer]:
    tables: dict[str, Layer] = {}
    for document, origin in documents:
        for name, table in document.get(key, {}).items():
            # The deck file comes first, and beats a list key by key.
            first = tables.get(name) or Layer({}, origin / key / name)
            tables[name] = Layer(table | first.table, first.origin)
    for name in tables.keys() & inherited.keys():
        own, theirs = tables[name], inherited[name]
        # What a list guesses about a column does not beat what the base declares.
        is_declared = name in documents[0][0].get(key, {})
        tables[name] = (
            Layer(theirs.table | own.table, own.origin)
            if is_declared
            else Layer(own.table | theirs.table, theirs.origin)
        )
    return inherited | tables


def _read_settings(deck: Deck, document: Document) -> None:
    about, origin = document.get("deck", {}), deck.origin
    deck.name = about.get("name") or deck.name
    for key in about.keys() & _ABOUT:
        setattr(deck, key, about[key])
    if about.get("art") and inside(deck, about["art"], origin / "deck" / "art"):
        deck.art = about["art"]
    if "rules" in about and deck.rules is None:
        read_rules(deck, about["rules"], origin / "deck" / "rules")
    # Format 1 printed HTML as typed. It still does in a rulebook written for that format.
    is_own = deck.rules is not None and not deck.rules.is_paired and _DIRECTIVE.search(deck.rules.text)
    deck.rules_html = about.get("rules_html", not (is_own and "format" in document))
    read_fonts(deck, document.get("fonts", {}))
    read_icons(deck, document.get("icons", {}))
    deck.color_is_typed, deck.template = "color" in about, about.get("template", "")
    deck.look = document.get("look", {})
    read_symbols(deck, document.get("symbols", {}), origin / "symbols")
    read_keywords(deck, document.get("keywords", {}), origin / "keywords")
    deck.values = document.get("values", {})
    deck.print = PrintSettings(**document.get("print", {}))
    deck.box = BoxSettings(**document.get("box", {}))
    deck.release = ReleaseSettings(**document.get("release", {}))
    deck.draw = DrawSettings(**document.get("draw", {}))
    deck.engine = document.get("playtest", {}).get("engine", "")
    deck.waivers = waivers(document.get("waive", ()), origin / "waive")
    deck.requirements = [Requirement(table=t, origin=at) for t, at, _ in _tables(document, "require", origin)]


def _typed_entries(deck: Deck, document: Document, kind: str) -> Iterator[LayeredCard]:
    for layer in _tables(document, kind, deck.origin):
        warn_of_near_misses(layer, deck.fields, deck.findings)
        if "name" not in layer.table and not deck.findings.has_errors:
            hint = f'Add name = "...", or name = "" for a {kind} that is meant to have none.'
            deck.findings.warning("missing-name", f"this {kind} has no name", layer.origin, hint)
        yield LayeredCard((layer,), layer.origin)


def _own_entries(deck: Deck, document: Document) -> list[LayeredCard]:
    """The [[card]] tables and what the combinations make, in file order."""
    entries = list(_typed_entries(deck, document, "card"))
    combinations = _tables(document, "combination", deck.origin)
    refuse_combinations(combinations)
    is_mixed = bool(entries and combinations)
    for table, origin, _ in combinations:
        entries += combine(table, origin, deck.fields, deck.findings)
    if is_mixed:
        entries.sort(key=lambda entry: entry.origin.position().line or 0)
    return entries


def _read_types(deck: Deck, declared: dict[str, Layer], inherited: dict[str, CardType]) -> None:
    origins = {name: layer.origin for name, layer in declared.items()}
    for card in (*deck.cards, *deck.pieces):
        if card.type and card.type not in origins:
            origins[card.type] = card.origin_of("type")
    chosen = {name: table["color"] for name, (table, _, _) in declared.items() if "color" in table}
    chosen = {name: kind.color for name, kind in inherited.items()} | chosen
    colors = type_colors(origins, chosen, printed_colors(deck.path) if len(chosen) < len(origins) else None)
    for name, origin in origins.items():
        table = declared[name].table if name in declared else {}
        deck.types[name] = CardType(
            name=name,
            color=colors[name],
            color_is_typed="color" in table,
            icon=table.get("icon", "").removeprefix("icon:"),
            given_only=table.get("given_only", False),
            declared=name in declared,
            origin=origin,
        )
    for spec in deck.fields.values():
        for name in spec.types:
            if name not in deck.types:
                hint = did_you_mean(name, deck.types) or "Declare it under [types], or take it off this list."
                where = (spec.origin / "types").position(name)
                deck.findings.warning("unknown-type", f"there is no type '{name}'", where, hint)


def _resolve_markup(deck: Deck, findings: Findings) -> None:
    try:
        _resolve_texts(deck, findings)
    except RecursionError:
        raise too_deep(deck.origin / "values") from None


def _resolve_texts(deck: Deck, findings: Findings) -> None:
    resolver = Resolver(deck, findings)
    values = resolver.values()
    for card in (*deck.cards, *deck.pieces):
        card.text, card.flavor, card.fields = (
            _resolved(resolver, card, card.text, card.origin_of, "text"),
            _resolved(resolver, card, card.flavor, card.origin_of, "flavor"),
            {name: _resolved(resolver, card, v, card.field_origin, name) for name, v in card.fields.items()},
        )
    deck.values = values
    deck.components = list(filter(None, resolver.data(deck.components, deck.origin / "deck" / "components")))
    for name, term in deck.terms.items():
        deck.terms[name] = replace(term, means=resolver.data(term.means, term.origin / "means"))
    apply_notation(deck, resolver)


def _resolved(
    resolver: Resolver, card: Card, value: Any, origin_of: Callable[[str], Origin], key: str
) -> Any:
    if isinstance(value, (int, float, RichText)):
        return value
    return resolver.data(value, origin_of(key), card) if value != "" else NO_TEXT
