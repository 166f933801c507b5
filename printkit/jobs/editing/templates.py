"""Gives a deck its own copy of a bundled template, so that its boxes can be changed."""

import os
import re
from pathlib import Path
from typing import Any

from printkit.base.bundled.resources import BACK_TEMPLATES, TEMPLATES
from printkit.base.files.textfile import read_bytes
from printkit.base.findings import Problem
from printkit.base.positions import KeyPath
from printkit.deck.looks import DEFAULT_LOOK, default_back, look_if_sound, templates_used
from printkit.deck.model import Card, Deck
from printkit.documents.document import Splice
from printkit.documents.toml_text import toml_value
from printkit.jobs.editing.cards import set_cards
from printkit.jobs.editing.deck_draft import DeckDraft

_DECLARED_BACK = re.compile(r"\A(\{#-?\s*\[look\]\n(?:[^\[\n].*\n)*?)(back *= *.*\n)|\A(\{#-?\s*\[look\]\n)")


def template_of(deck: Deck, card: Card, back: bool) -> str:
    """The name of the template that draws one side."""
    if not back:
        return card.template or ("piece" if card.is_piece else DEFAULT_LOOK)
    if _has_default_back(card):
        return default_back(deck)
    return card.back if card.back.endswith(".j2") or card.back in (*BACK_TEMPLATES, "back") else "image"


def own_template(draft: DeckDraft, card: Card, back: bool, file: Path | None = None) -> Path:
    """The deck's own file for this side's template, or for the `file` that it builds on.

    A bundled one is copied as it is, and what named it then names the copy.
    """
    if file and not file.is_relative_to(TEMPLATES):
        return file
    deck = draft.deck
    if back and deck.base and _has_default_back(card):
        return _own_back_of_base(draft, card, file)
    name = template_of(deck, card, back)
    if back and name == "image":
        raise Problem(
            "cannot-edit", "this back is a picture, and has no boxes", "Give the deck another picture."
        )
    used = templates_used(deck, name)
    file = file or next(iter(used), None)
    if file is None or file not in used:
        raise Problem("cannot-edit", "the template for this part cannot be found", "Change it in its source.")
    if not file.is_relative_to(TEMPLATES):
        return file
    user, typed = used[file]
    copy = _free_name(deck, file)
    own_name = copy.relative_to(deck.root.folder).as_posix()
    if user:
        user = own_template(draft, card, back, user)
        named = re.compile(rf"""(?<=["']){re.escape(typed)}(?=["']\s*(?:[-+]?%\}}|with|ignore))""")
        draft.splice(
            user, [Splice(*match.span(), own_name) for match in named.finditer(draft.open(user).text)]
        )
    elif back and _has_default_back(card):
        _declare_back(draft, own_name)
    else:
        _use_in_place_of(draft, name, own_name, back)
    draft.put(copy, read_bytes(file))
    return copy


def choose_look(draft: DeckDraft, name: str) -> None:
    """For every card. Settings that the new look does not have are dropped."""
    deck, data = draft.deck, draft.data()
    known = look_if_sound(deck, name).settings
    changes: dict[KeyPath, Any] = {("deck", "template"): name}
    changes |= {("look", key): None for key in data.get("look", {}) if key not in known}
    for card in deck.cards:
        origin = card.key_origins.get("template")
        if origin and origin.locator is deck.origin.locator and origin.path != ("deck", "template"):
            changes[origin.path] = None
    draft.set_values(changes)


def _own_back_of_base(draft: DeckDraft, card: Card, file: Path | None) -> Path:
    """The back is changed in the base, so that an expansion's cards still cannot be told from behind."""
    deck, base = draft.deck, draft.for_base(draft.deck.bases[-1])
    before = base.data().get("deck", {}).get("template")
    own = own_template(base, card, True, file)
    if "template" in draft.data()["deck"] and base.data().get("deck", {}).get("template") != before:
        draft.set_values(_inherited_settings(deck))
    return own


def _inherited_settings(deck: Deck) -> dict[KeyPath, Any]:
    """An expansion has its base's [look] only while both name one template. After that it needs a copy."""
    inherited = deck.base.look if deck.base else {}
    return {("look", key): value for key, value in deck.look.items() if key in inherited}


def _has_default_back(card: Card) -> bool:
    return not card.back or card.back.startswith("icon:")


def _free_name(deck: Deck, bundled: Path) -> Path:
    group = {"backs": "-back", "parts": "-parts"}.get(bundled.parent.name, "")
    for number in range(1, 1000):
        copy = deck.root.folder / "templates" / f"my-{bundled.stem}{group}{f'-{number}' * (number > 1)}.j2"
        if not os.path.lexists(copy):
            break
    return copy


def _declare_back(draft: DeckDraft, name: str) -> None:
    """The default back is the one that the deck's look declares, and takes that look's settings."""
    model = Card(id="", name="", template=draft.deck.template)
    front = own_template(draft, model, back=False)
    line, text = f"back = {toml_value(name)}\n", draft.open(front).text
    if not (found := _DECLARED_BACK.match(text)):
        draft.splice(front, [Splice(0, 0, f"{{#- [look]\n{line}-#}}\n")])
    else:
        draft.splice(
            front, [Splice(*found.span(2), line) if found[2] else Splice(found.end(), found.end(), line)]
        )


def _use_in_place_of(draft: DeckDraft, old: str, new: str, back: bool) -> None:
    deck, key = draft.deck, "back" if back else "template"
    values: dict[KeyPath, Any] = {}
    own: dict[Card, dict[str, str]] = {}
    if not back and old == (deck.template or DEFAULT_LOOK):
        values = {("deck", key): new, **_inherited_settings(deck)}
    for card in (*deck.cards, *deck.pieces):
        if template_of(deck, card, back) == old and not (back and _has_default_back(card)):
            origin = card.key_origins.get(key)
            if origin and origin.locator is deck.origin.locator:
                values[origin.path] = new
            elif origin or card.is_piece:
                own[card] = {key: new}
    set_cards(draft, own)
    draft.set_values(values)
