"""Keeps a card's picture with the card."""

import os
from pathlib import Path

from printkit.base.files.textfile import read_bytes
from printkit.base.names import slugify
from printkit.deck.model import Card, Deck
from printkit.jobs.editing.deck_draft import DeckDraft
from printkit.layout.art.finder import ArtFinder

_LARGEST_PICTURE = 500_000_000


def art_by_name(deck: Deck, card: Card) -> Path | None:
    """The file that a card without an `image` finds by its name or id."""
    names = (card.name, card.id) if card.id == slugify(card.name) else (card.id, card.name)
    return None if card.image else next(iter(ArtFinder(deck.root, deck.art).by_name(*names)), None)


def carry_art(draft: DeckDraft, deck: Deck, before: Card, after: Card) -> None:
    """A picture that was found by the card's old name is given its new one."""
    old = art_by_name(deck, before)
    if old is None or after.image or art_by_name(draft.deck, after) or not deck.root.holds(old):
        return
    new = old.with_name((slugify(after.name) or after.id) + old.suffix)
    if os.path.lexists(new):
        return
    draft.put(new, read_bytes(old, _LARGEST_PICTURE))
    is_named = any(old.stem in draft.open(file).text for file in draft.text_files)
    is_shared = any(card.name == before.name for card in (*draft.deck.cards, *draft.deck.pieces))
    if not (is_named or is_shared or old.is_symlink()):
        draft.put(old, None)
