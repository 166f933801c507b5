"""The files that a deck names for itself as a whole: fonts, icons, art and rules."""

import os
from pathlib import Path
from typing import Any

from printkit.base.bundled.font_names import BUNDLED_FONTS
from printkit.base.bundled.icon_set import icon_hint, icon_path_data
from printkit.base.files.textfile import read_text
from printkit.base.findings import Problem
from printkit.base.names import did_you_mean
from printkit.base.positions import Origin
from printkit.base.sources import Rules
from printkit.deck.model import Deck, FontSpec

_NOT_MARKDOWN = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".xlsx", ".ods")


def inside(deck: Deck, typed: str, origin: Origin) -> Path | None:
    """The path that `typed` names; None, and an error, if it leaves the root."""
    try:
        return deck.root.resolve(typed)
    except Problem as problem:
        deck.findings.problem(problem, origin)
        return None


def existing(deck: Deck, typed: str, origin: Origin, noun: str, code: str = "missing-file") -> Path | None:
    path = inside(deck, typed, origin)
    if path is None or os.path.exists(path):
        return path
    # Noted, so that a watcher sees the file arrive.
    deck.files.append(path)
    try:
        neighbours = sorted(other.name for other in path.parent.iterdir())
    except OSError:
        neighbours = []
    hint = did_you_mean(path.name, neighbours) or "Paths start from the deck file's folder."
    deck.findings.error(code, f"there is no {noun} '{typed}'", origin, hint)
    return None


def read_rules(deck: Deck, typed: str, origin: Origin) -> None:
    if path := existing(deck, typed, origin, "rulebook"):
        deck.files.append(path)
        try:
            deck.rules = Rules(read_text(path, deck.findings).text, path)
        except Problem as problem:
            deck.findings.problem(problem, origin)


def pair_rules(deck: Deck, named: str | Path | None) -> None:
    """Give the deck the rulebook that --rules names, wherever it lies."""
    if named is None:
        return
    path = Path(named)
    deck.files.append(path)
    if not os.path.isfile(path):
        neighbours = sorted(other.name for other in path.parent.glob("*.md"))
        hint = did_you_mean(path.name, neighbours) or "Name a Markdown file, from the current folder."
        deck.findings.error("missing-file", f"there is no rulebook '{named}'", None, hint)
    elif path.suffix.lower() in _NOT_MARKDOWN:
        hint = "Save or download it as Markdown (.md) or as plain text."
        deck.findings.error("bad-value", f"the rulebook '{named}' is not a Markdown file", None, hint)
    else:
        deck.root.admit(path)
        try:
            deck.rules = Rules(read_text(path, deck.findings).text, path, is_paired=True)
        except Problem as problem:
            deck.findings.problem(problem)


def read_fonts(deck: Deck, table: dict[str, Any]) -> None:
    origin = deck.origin / "fonts"
    for name, typed in table.items():
        if name == "fallback":
            fonts = (_font(deck, one, origin / name / index) for index, one in enumerate(typed) if one)
            deck.fallback_fonts = [font for font in fonts if font]
        elif font := _font(deck, typed, origin / name):
            deck.fonts[name] = font


def _font(deck: Deck, typed: str | dict[str, str], origin: Origin) -> FontSpec | None:
    if isinstance(typed, dict):
        files: dict[str, Any] = {
            style: existing(deck, file, origin / style, "font file", "missing-font")
            for style, file in typed.items()
        }
        return FontSpec(**files, origin=origin) if files.get("regular") else None
    if typed in BUNDLED_FONTS:
        return FontSpec(bundled=typed, origin=origin)
    if "." not in typed:
        hint = f"Name a .ttf or .otf file in the deck's folder, or one of: {', '.join(BUNDLED_FONTS)}."
        hint = did_you_mean(typed, BUNDLED_FONTS) or hint
        deck.findings.error("missing-font", f"there is no font '{typed}'", origin, hint)
        return None
    file = existing(deck, typed, origin, "font file", "missing-font")
    return FontSpec(regular=file, origin=origin) if file else None


def read_icons(deck: Deck, table: dict[str, str]) -> None:
    for name, typed in table.items():
        origin = deck.origin / "icons" / name
        if not typed.startswith("icon:"):
            if inside(deck, typed, origin):
                deck.icons[name] = typed
        elif icon_path_data(bundled := typed[5:].strip()):
            deck.icons[name] = f"icon:{bundled}"
        else:
            hint = icon_hint(bundled)
            deck.findings.warning("unknown-icon", f"there is no icon '{bundled}'", origin, hint)
