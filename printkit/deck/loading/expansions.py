"""What an expansion takes from the deck that it extends, and how their cards are joined."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from printkit.base.findings import Findings, Problem
from printkit.base.names import listed
from printkit.base.richtext import RichText
from printkit.deck.loading.layers import Layer
from printkit.deck.model import Card, CardSet, Deck
from printkit.deck.references import References, folded

_ABOUT = (
    "designer players age playing_time language hyphenate block_markup reminders color numbering "
    "template back size shape corner_radius"
).split()
_PATH_KEYS = ("template", "back", "image", "icon", "shape")
_MOST_INITIALS = 3


class UnfinishedDeck(NamedTuple):
    """A deck whose markup is not read yet, with the tables that an expansion builds on."""

    deck: Deck
    about: dict[str, Any]
    types: dict[str, Layer]
    fields: dict[str, Layer]
    is_whole: bool
    """False if one of its lists could not be read."""


class Base:
    """The deck that `deck` extends, with its paths as seen from the expansion's folder."""

    def __init__(self, draft: UnfinishedDeck, finished: Deck, deck: Deck) -> None:
        self.draft, self.finished, self._deck = draft, finished, deck
        self.about = self._moved_table({key: draft.about[key] for key in _ABOUT if key in draft.about})
        self.types = {name: Layer(self._moved_table(t.table), t.origin) for name, t in draft.types.items()}

    def _moved(self, typed: str) -> str:
        """A file's path; any other name, such as an icon's, stays as it is."""
        with suppress(Problem):
            if "." in typed and os.path.isfile(path := self.draft.deck.root.resolve(typed)):
                return Path(os.path.relpath(path, self._deck.root.folder)).as_posix()
        return typed

    def _moved_table(self, table: Mapping[str, Any]) -> dict[str, Any]:
        moved = {key: self._moved(value) if key in _PATH_KEYS else value for key, value in table.items()}
        return moved | ({"printkit": self._moved_table(table["printkit"])} if "printkit" in table else {})

    def hand_down(self, print_table: Mapping[str, Any]) -> None:
        """Give the expansion all that it does not declare itself."""
        deck, base = self._deck, self.draft.deck
        deck.base = self.finished
        deck.files += base.files
        deck.icons = {name: self._moved(file) for name, file in base.icons.items()} | deck.icons
        deck.symbols = {
            n: replace(s, icon=self._moved(s.icon)) for n, s in base.symbols.items()
        } | deck.symbols
        deck.keywords, deck.terms = base.keywords | deck.keywords, base.terms | deck.terms
        deck.values, deck.fonts = base.values | deck.values, base.fonts | deck.fonts
        deck.look = (base.look if deck.template == self.about.get("template", "") else {}) | deck.look
        deck.fallback_fonts += base.fallback_fonts
        deck.print = replace(base.print, **print_table)

    def join_cards(self, about: Mapping[str, Any]) -> None:
        """Put the base's cards before the expansion's. Those that it removes stay, with no copies."""
        deck, origin = self._deck, self._deck.origin / "deck"
        own, theirs = (
            References(each, deck.findings, f"Name a card of {each.name}.")
            for each in (deck, self.draft.deck)
        )
        for card in (*deck.cards, *deck.pieces):
            card.card_set = _set_of(deck)
        successors: dict[Card, Card] = {}
        for name, new_name in about.get("replaces", {}).items():
            old = theirs.find(name, (origin / "replaces" / name).position())
            if (new := own.find(new_name, origin / "replaces" / name)) and old:
                successors[old] = new
        removed = {
            theirs.find(name, (origin / "removes").position(name))
            for name in filter(None, about.get("removes", ()))
        }
        self._match_namesakes(successors, removed)
        for old, new in successors.items():
            new.replaces += tuple(filter(None, (old.id, old.name, *old.replaces)))
        for kind in ("cards", "pieces"):
            kept = [card for card in getattr(self.draft.deck, kind) if card not in successors]
            setattr(deck, kind, [*(self._copy(card, card in removed) for card in kept), *getattr(deck, kind)])

    def _match_namesakes(self, successors: dict[Card, Card], removed: set[Card | None]) -> None:
        deck, base = self._deck, self.draft.deck
        by_id = {card.id.casefold(): card for card in (*base.cards, *base.pieces)}
        namesakes = []
        for card in (*deck.cards, *deck.pieces):
            old = by_id.get(card.id.casefold())
            if old is None or successors.get(old) is card:
                continue
            is_same = "id" in card.key_origins or (card.name and folded(card.name) == folded(old.name))
            if is_same and card.is_piece == old.is_piece and old not in successors:
                successors[old] = card
                namesakes += [card] * (old not in removed)
            else:
                card.id = f"{card.id}-{_set_of(deck).slug}"
        if namesakes:
            names = listed([card.label for card in namesakes])
            message = f"in place of the same in {base.name}, this expansion has its own {names}"
            deck.findings.notice("replaced-card", message, namesakes[0].where(), "To have both, rename one.")

    def _copy(self, card: Card, is_removed: bool) -> Card:
        mark = [
            span._replace(icon=self._moved(span.icon)) if span.icon else span for span in card.set_mark.spans
        ]
        return replace(
            card,
            count=0 if is_removed else card.count,
            is_removed=is_removed or card.is_removed,
            template=self._moved(card.template),
            back=self._moved(card.back),
            set_mark=RichText(mark, card.set_mark.source),
            card_set=card.card_set or _set_of(self.draft.deck),
        )


def _set_of(deck: Deck) -> CardSet:
    return CardSet(deck.name, deck.slug, deck.path)


def initials(name: str) -> str:
    """The set mark of an expansion that names none: DS for 'Rats: Deep Sewers'."""
    words = [word for word in name.rpartition(":")[2].split() if word[0].isalnum()]
    return "".join(word[0] for word in words[-_MOST_INITIALS:]).upper()


def part_to_print(whole: Deck) -> Deck:
    """The expansion alone, or with its base if that was asked for. Each knows the other."""
    alone = _alone(whole)
    if whole.original:
        alone.original = _alone(whole.original)
    if not whole.options.with_base:
        return alone
    for deck in filter(None, (whole, whole.original)):
        deck.slug = deck.slug.replace(own := (deck.original or deck).slug, f"{own}-with-base", 1)
    return whole


def _alone(whole: Deck) -> Deck:
    cards, pieces = ([card for card in some if whole.owns(card)] for some in (whole.cards, whole.pieces))
    whole.alone = replace(whole, cards=cards, pieces=pieces, whole=whole)
    return whole.alone


def warn_of_removed_cards(deck: Deck, findings: Findings) -> None:
    cards = (*deck.cards, *deck.pieces)
    removed = {card.id: card for card in cards if card.is_removed}
    for card in (card for card in cards if card.count) if removed else ():
        for key, text in (("text", card.text), *card.fields.items()):
            for name in dict.fromkeys(span.reference for span in getattr(text, "spans", ())):
                if name in removed:
                    message = f"this card names '{removed[name].label}', which the expansion removes"
                    hint = "Remove or replace this card too, or name a successor under `replaces`."
                    findings.warning("removed-card", message, card.where(key, "[["), hint, card.label)
