"""Changing, adding, copying, deleting and moving cards."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

from printkit.analysis.vocabulary.language.english import ARTICLES
from printkit.app.preview.editing import Change
from printkit.app.preview.snapshot import Snapshot
from printkit.app.preview.typed import card_value
from printkit.base.findings import Findings, Problem
from printkit.base.names import counted
from printkit.deck.model import RESERVED_KEYS, Card, key_of_field
from printkit.deck.references import References, folded
from printkit.jobs.editing import cards
from printkit.jobs.editing.art import carry_art
from printkit.jobs.editing.deck_draft import DeckDraft, rows_of
from printkit.jobs.editing.following import as_source, follow_cards
from printkit.jobs.editing.moving import move_into_deck_file
from printkit.jobs.editing.references import follow_references, is_usable
from printkit.jobs.editing.rename import rename_in
from printkit.readers.tables.header_words import field_key

_NEW_NAME = "Untitled"


def set_cards(change: Change) -> None:
    """`cards` gives, for each card and key, the text that the page saw (`from`) and what was typed (`to`).

    `rows` are further cards, such as the end of a paste.
    """
    wanted = {change.card(key): own for key, own in change.given["cards"].items()}
    values = {card: values_for(change, card, own) for card, own in wanted.items()}
    rows = change.given.get("rows") or []
    change.label = _label("Edit", values) if values else f"Add {counted(len(rows), 'card')}"
    first = next(iter(values), None)
    if first and len(values) == 1 and list(values[first]) == ["name"] and not rows:
        change.label = f"Rename {first.label}"
        if not change.given.get("isDraft") and _rename_everywhere(change, first, values[first]["name"]):
            return
    cards.set_cards(change.draft, values)
    if renamed := [card for card, own in values.items() if own.keys() & {"name", "id"}]:
        _follow(change, renamed)
    if rows:
        deck, change.in_place = change.draft.read(), False
        tables = [{key: card_value(deck, None, key, text) for key, text in row.items()} for row in rows]
        cards.add_cards(change.draft, [{"name": "", **table} for table in tables], _last(change.draft))


def values_for(change: Change, card: Card, inputs: dict[str, Any]) -> dict[str, Any]:
    typed, is_cell = change.snapshot.typed.of(card), bool(rows_of(card))
    values = {}
    for key, given in inputs.items():
        text = str(given["to"]).encode().decode()
        if not change.given.get("isDraft") and typed.get(key, "") not in (
            given.get("from", typed.get(key, "")),
            text,
        ):
            message = f"'{key}' of {card.label} has also been changed in the file"
            raise Problem("conflict", message, "Choose which to keep.", card.origin_of(key))
        values[key] = (text or None) if is_cell else card_value(change.snapshot.deck, card, key, text)
    return values


def add(change: Change) -> None:
    draft, given = change.draft, change.given
    change.label, change.in_place = "Add a piece" if given.get("isPiece") else "Add a card", False
    if given.get("isPiece"):
        [name] = _unused(change, [f"{_NEW_NAME} piece"])
        cards.add_cards(draft, [{"name": name, "size": "25x25mm", "printkit.shape": "round"}], as_pieces=True)
        return
    last = _last(draft)
    after = change.card(given["after"]) if given.get("after") else last
    [name] = _unused(change, [f"{_NEW_NAME} card"])
    new = {"name": name, "type": given.get("type") or (after and after.type) or None}
    if after and (rows := rows_of(after)) and not cards.why_not_editable(draft, after):
        new = _as_row(new, cards.columns_of(rows[0]))
    if after and not _can_be_drawn_blank(change, after):
        new |= {key_of_field(field): as_source(value) for field, value in after.fields.items()}
    cards.add_cards(draft, [new], after)


def _can_be_drawn_blank(change: Change, like: Card) -> bool:
    """A template of the deck's own may count on the fields that every card has had so far."""
    typed = change.snapshot.typed.of(like)
    inherited = {name: value for name, value in like.fields.items() if key_of_field(name) not in typed}
    return Snapshot(change.snapshot.deck).face(replace(like, fields=inherited)) is not None


def _as_row(new: dict[str, Any], columns: dict[str, int]) -> dict[str, Any]:
    """It needs no new column, and has more than a name, for which a list would take it for a heading."""
    filled = new | {"count": 1, "text": "What it does." if "name" in columns else new["name"]}
    return {key: value for key, value in filled.items() if key in columns} or new


def duplicate(change: Change) -> None:
    chosen = [change.card(key) for key in change.given["keys"]]
    change.label, change.in_place = _label("Duplicate", chosen), False
    names = _unused(change, [f"{card.name} copy".strip() for card in chosen])
    cards.duplicate_cards(change.draft, dict(zip(chosen, names, strict=True)))
    _follow(change)


def delete(change: Change) -> None:
    chosen = [change.card(key) for key in change.given["keys"]]
    change.label, change.in_place = _label("Delete", chosen), False
    if len(set(chosen)) == len(change.snapshot.cards):
        raise Problem("cannot-edit", "a deck needs at least one card", "Add another before you delete these.")
    cards.delete_cards(change.draft, chosen)
    _follow(change)


def move(change: Change) -> None:
    """The cards `keys` go just before the card `to`, or with `isAfter` just after it."""
    order = change.snapshot.every_card
    moved, target = {change.card(key) for key in change.given["keys"]}, change.card(change.given["to"])
    change.label, change.in_place = _label("Move", moved), False
    if target in moved:
        return
    places = [index for index, card in enumerate(order) if card in moved or card is target]
    between = (card for card in order[places[0] : places[-1] + 1] if card not in moved)
    rest = [card for card in between if _home(card) == _home(target)]
    at = rest.index(target) + bool(change.given.get("isAfter"))
    cards.reorder_cards(change.draft, [*rest[:at], *(card for card in order if card in moved), *rest[at:]])
    _follow(change)


def add_field(change: Change) -> None:
    label, draft = " ".join(str(change.given["name"]).split()), change.draft
    name, deck = field_key(label), change.snapshot.deck
    if not label or name in RESERVED_KEYS or name in deck.fields or any(name in c.fields for c in deck.cards):
        message = f"the cards have '{label}' already" if label else "it needs a name"
        raise Problem("name-taken", message, "Give the field another name.")
    change.label, change.answer["field"] = f"Add the field {label}", key_of_field(name)
    cards.add_column(draft, key_of_field(name))
    if draft.has_deck_file:
        kind = change.given.get("kind") or "any"
        draft.set_values(
            {("fields", name, "label"): label, ("fields", name, "type"): None if kind == "any" else kind}
        )


def move_list(change: Change) -> None:
    change.label, change.in_place = "Move the cards into the deck file", False
    move_into_deck_file(change.draft, int(change.given["source"]))


def _label(verb: str, chosen: Iterable[Card]) -> str:
    first, *others = chosen
    return f"{verb} {counted(len(others) + 1, 'card') if others else first.label}"


def _home(card: Card) -> object:
    return id(card.origin.locator), card.made_by, card.is_piece


def _last(draft: DeckDraft) -> Card | None:
    """The card that new ones follow. Without a deck file, they must go into its list."""
    last = draft.deck.cards[-1] if draft.deck.cards else None
    if last and not draft.has_deck_file and (reason := cards.why_not_editable(draft, last)):
        raise Problem("cannot-edit", reason, "Move the cards into a deck file first.")
    return last


def _unused(change: Change, wanted: list[str]) -> Iterator[str]:
    taken = {folded(card.name) for card in change.snapshot.every_card}
    for name in wanted:
        free = next(each for n in count(1) if folded(each := f"{name} {n}" if n > 1 else name) not in taken)
        taken.add(folded(free))
        yield free


def _follow(change: Change, renamed: Iterable[Card] = ()) -> None:
    """References and pictures follow their cards."""
    before = change.snapshot
    became = follow_cards(before.signs, change.after().signs, change.in_place)
    follow_references(change.draft, before.deck, became)
    for card in () if change.given.get("isDraft") else renamed:
        if card in became:
            carry_art(change.draft, before.deck, card, became[card])


def _rename_everywhere(change: Change, card: Card, new: str | None) -> bool:
    """Also in the words of other cards and of the rules, if the name is this card's alone."""
    draft, references = change.draft, References(change.snapshot.deck, Findings())
    if not (new and is_usable(new) and card.name and references.matches(card.name) == [card]):
        return False
    # Learning a large deck's vocabulary takes seconds, and most names stand nowhere else.
    words = (
        word[: max(1, len(word) - 2)]
        for word in re.findall(r"\w+", card.name)
        if word.lower() not in ARTICLES
    )
    like_it = re.compile(r"\w{0,6}\W{1,9}(?:(?:the|an?)\W+)?".join(map(re.escape, words)), re.IGNORECASE)
    is_mentioned = sum(len(like_it.findall(draft.open(file).text)) for file in draft.text_files) > 1
    if not is_mentioned or card.name.startswith(_NEW_NAME) or cards.why_not_editable(draft, card):
        return False
    with suppress(Problem):
        change.draft = trial = DeckDraft(change.snapshot.deck)
        uses = rename_in(trial, card.name, new, doubtful="none").uses
        left = sum(bool(use.left_because) for use in uses)
        change.answer["renamed"] = {"old": card.name, "others": len(uses) - left - 1, "left": left}
        return True
    change.draft = draft
    return False
