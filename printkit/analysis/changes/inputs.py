"""Fingerprints of what the designer gave for each face, which stay the same however printkit draws it."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from printkit.base.bundled.resources import ASSETS, BACK_TEMPLATES, TEMPLATES
from printkit.base.findings import Findings, Problem
from printkit.base.names import slugify
from printkit.base.pictures.pdf_pages import split_page
from printkit.base.sources import IMAGE_SUFFIXES
from printkit.deck.looks import look_if_sound
from printkit.deck.model import ABOUT_A_DECK, Card, Deck, key_of_field
from printkit.deck.notation.symbols import SYMBOL_PREFIX
from printkit.deck.records import own_fields
from printkit.layout.art.library import ICON_PREFIX, ArtLibrary

WORDS = ("name", "type", "text", "flavor")
BOOKKEEPING = ("id", "count", "pile")
"""The keys that no bundled template prints."""
_TEMPLATE = ".j2"
_DRAWN_ROLES = ("color", "icon")
_USES_TEMPLATE = re.compile(
    r"""\{%[-+]?\s*(?:extends|include|import|from)\s+(?:["']([^"']+)["'](?!\s*(?:[~+]|if\b)))?"""
)
_DRAWING_LIBRARIES = ("uharfbuzz", "resvg_py", "jinja2")


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode("utf-8", "replace"), digest_size=8).hexdigest()


@cache
def printkit_fingerprint() -> str:
    """Equal for two copies of printkit that draw alike, also between two version numbers."""
    files = sorted([*ASSETS.parent.rglob("*.py"), *TEMPLATES.rglob("*.*")])
    parts = sorted(_file_digest(path) for path in files)
    for name in _DRAWING_LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            parts.append(metadata.version(name))
    return digest("".join(parts))


def _file_digest(path: Path) -> str:
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


class FaceInputs(NamedTuple):
    look: str
    """A fingerprint of all that decides the face, apart from the card's plain words and fields."""
    keys: frozenset[str]
    """The card's keys and fields that the face can print."""
    files: tuple[Path, ...]
    """The designer's templates, pictures and fonts that it uses."""
    whole_picture: Path | None = None
    """The file, if the face is one finished picture."""
    names: frozenset[str] = frozenset()
    """What its template may take from the deck: "deck.name", "color" and "values.NAME"."""


class _OwnTemplate(NamedTuple):
    files: tuple[Path, ...]
    words: frozenset[str]
    """Every word in its files: a template can print only what it names."""
    uses_bundled: bool


class Inputs:
    """Works from the deck and its files alone. Where it cannot be sure, it counts an input in."""

    def __init__(self, deck: Deck, files_drawn: Iterable[Path]) -> None:
        """`files_drawn` are the templates, fonts and pictures that drawing the deck read."""
        self._deck, self._art = deck, ArtLibrary(deck, Findings())
        self._digest = cache(_file_digest)
        self._template = cache(self._read_template)
        cards = (*deck.cards, *deck.pieces)
        drawn = [path for path in files_drawn if not path.is_relative_to(TEMPLATES) and deck.root.holds(path)]
        self._templates_drawn = [path for path in drawn if path.suffix == _TEMPLATE]
        fonts = (*deck.fonts.values(), *deck.fallback_fonts)
        self._fonts = [p for f in fonts for p in (f.regular, f.bold, f.italic, f.bold_italic) if p]
        named = [name for card in cards for name in (self._art.for_card(card), card.back) if name]
        of_cards = {self._picture(name) for name in named if not self._is_template(name)}
        pictures = [path for path in drawn if path.suffix.lower() in IMAGE_SUFFIXES]
        self._other_pictures = [path for path in pictures if path not in of_cards]
        self._by_stem = {slugify(path.stem): path for path in pictures}
        self._fields = {name: key_of_field(name) for card in cards for name in card.fields}
        self._fields |= {name: key_of_field(name) for name in deck.fields}
        self._shown = {
            key for name, key in self._fields.items() if name not in deck.fields or deck.fields[name].show
        }
        self._shown |= {key_of_field(name) for name, spec in deck.fields.items() if spec.role in _DRAWN_ROLES}
        self.keys = frozenset((*WORDS, *BOOKKEEPING, *self._fields.values()))
        # What a reader guessed about a column is printkit's doing; what the deck file declares is not.
        self._declared = [
            (spec.name, spec.label, spec.show, spec.role)
            for spec in deck.fields.values()
            if deck.path.suffix == ".toml" and spec.origin.locator is deck.origin.locator
        ]
        self._all_cards = cache(lambda: digest(repr([(_words(card), own_fields(card)) for card in cards])))
        self.files = list(dict.fromkeys([*deck.files, *drawn]))

    def whole_deck(self) -> str:
        """A fingerprint of every file of the deck, and of the way in which it was asked to be read."""
        options = self._deck.options
        files = sorted((path.name, self._digest(path)) for path in self.files if not path.is_dir())
        asked = {
            name: value for name, value in vars(options).items() if value and name not in ("root", "rules")
        }
        return digest(repr((self._deck.slug, files, sorted(asked.items()))))

    def front(self, card: Card) -> FaceInputs:
        default = "piece" if card.is_piece else "classic"
        return self._face(card, card.template or default, self._art.for_card(card))

    def back(self, card: Card) -> FaceInputs:
        if not card.has_back:
            return FaceInputs("", frozenset(), ())
        if card.back in ("", "back") or card.back.startswith(ICON_PREFIX):
            return self._face(card, "back", card.back if card.back != "back" else "")
        if self._is_template(card.back):
            return self._face(card, card.back, self._art.for_card(card))
        return self._face(card, "image", card.back)

    def _is_template(self, name: str) -> bool:
        return name.endswith(_TEMPLATE) or name in BACK_TEMPLATES

    def _picture(self, name: str) -> Path | None:
        if name.startswith(ICON_PREFIX):
            name = name.removeprefix(ICON_PREFIX).strip()
            name = self._deck.icons.get(name, name if "." in name else "")
        return self._art.file_of(name) if name and not name.startswith(ICON_PREFIX) else None

    def _face(self, card: Card, template: str, art: str) -> FaceInputs:
        deck, own = self._deck, self._template(template)
        if own.files and not own.uses_bundled and "art" not in own.words:
            art = ""
        is_list = deck.path.suffix != ".toml"
        # A bare list has no settings: its size, bleed and icons are the reader's guesses.
        settings: list[object] = [card.shape, None if is_list and deck.path.is_dir() else str(card.size)]
        settings += [card.corner_radius] if card.corner_radius else []
        if "cut" in own.words and deck.print.safe is not None:
            settings.append(deck.print.safe)
        settings += filter(None, [split_page(art)[1]])
        picture = self._picture(art)
        files = [*own.files, *filter(None, [picture, card.shape_file])]
        is_named = bool(picture) or art in (card.image, card.back)  # Else a field gives it, and is compared.
        if art and is_named and not is_list:
            settings += [deck.print.art_bleed, (card.focus, card.image_bleed) if art != card.back else None]
        if art and is_named and not picture:
            settings.append(deck.icons.get(art.removeprefix(ICON_PREFIX), art))
        if picture and picture.suffix.lower() == ".svg":
            files += self._other_pictures  # It may link to them.
        if template == "image" and art:
            return self._summed(settings, set(), files, picture)

        files += self._fonts
        settings += [
            "" if own.files else template,
            deck.language,
            [(n, f.bundled) for n, f in deck.fonts.items()],
        ]
        if deck.look and (own.uses_bundled or own.words & {"look", "places", "color"}):
            on_back = ("back_color", "accent", "paper", "title_font", "text_font", "emblem")
            is_back = template == "back"
            used = [k for k in deck.look if (k in on_back if is_back else k != "emblem")]
            settings += [(key, deck.look[key]) for key in sorted(used)]
        if template == "back":
            if (design := look_if_sound(deck).back) not in ("", "back") and card.back != "back":
                settings.append(design)
                files += self._template(design).files
            return self._summed([*settings, deck.name, deck.subtitle, deck.color], set(), files)._replace(
                names=frozenset(["deck.name"])
            )
        keys = {key for key in (*WORDS, *BOOKKEEPING) if key in own.words}
        keys |= {key for name, key in self._fields.items() if own.files and own.words >= _words_in(name)}
        if own.uses_bundled or own.words & {"details", "stats", "notes", "places", "color", "art"}:
            keys |= self._shown | (set(WORDS) if own.uses_bundled else set())
            settings.append([*deck.options.show, "", *deck.options.hide])
            settings.append([spec for spec in self._declared if spec[0] in card.fields])
        if "fields" in own.words:
            keys |= set(self._fields.values())
        if own.uses_bundled or own.words & {"color", "icon"}:
            kind = deck.types.get(card.type)
            settings += [kind.color_is_typed and kind.color if kind else deck.color, kind and kind.icon]
            files += filter(None, [self._picture(ICON_PREFIX + kind.icon)] if kind else [])
        printing = {key: value for key, value in _values(card) if key in keys}
        for key, value in printing.items():
            spans = getattr(value, "spans", ())
            if any(span.bold or span.italic or span.icon for span in spans):
                icons = [span.icon for span in spans if span.icon]
                settings += [key, [(span.text, span.bold, span.italic) for span in spans]]
                settings.append([deck.icons.get(icon, icon) for icon in icons])
                files += filter(None, (self._picture(ICON_PREFIX + icon) for icon in icons))
        if deck.base:
            settings += [
                card.set_mark.source,
                [(base.name, base.subtitle, base.color) for base in deck.bases],
            ]
        if deck.translation:
            settings += [
                [(k, e.text, e.is_fuzzy) for k, e in deck.translation.entries.items() if k[0] == "template"]
            ] * bool(own.files)
            settings.append([deck.labels.get(name) for name in card.fields])
        if deck.symbols or deck.keywords:
            settings += self._notation(printing.values(), bool(own.files), files)
        if (card.number or card.set_mark) and (own.uses_bundled or own.words & {"number", "set_mark"}):
            settings += [card.number, card.set_mark.source, deck.icons.get(card.set_mark.source)]
            files += filter(
                None, [self._picture(ICON_PREFIX + card.set_mark.source.removeprefix(ICON_PREFIX))]
            )
        if own.files:
            settings += self._deck_settings(own.words)
            stems = (slugify(Path(str(value)).stem) for value in printing.values())
            files += [*self._other_pictures, *(self._by_stem[s] for s in stems if s in self._by_stem)]
        names = {f"values.{name}" for name in deck.values if {"values", name} <= own.words}
        names |= {"color"} if own.uses_bundled or "color" in own.words else set()
        return self._summed(settings, keys, files)._replace(names=frozenset(names))

    def _notation(self, values: Iterable[object], any_symbol: bool, files: list[Path]) -> Iterator[object]:
        """How the symbols and keywords of a face look. The pictures of the symbols join `files`."""
        items = [item for value in values for item in (value if isinstance(value, list) else [value])]
        spans = [span for item in items for span in getattr(item, "spans", ())]
        yield [(span.icon, span.bold, span.color) for span in spans if span.typed or span.bold]
        used = {span.icon.split(":")[1] for span in spans if (span.icon or "").startswith(SYMBOL_PREFIX)}
        for s in self._deck.symbols.values():
            if any_symbol or s.id in used or s.fields or s.id.casefold() in map(str.casefold, self._fields):
                yield (
                    s.id,
                    s.icon,
                    self._deck.icons.get(s.icon),
                    s.letters,
                    s.color,
                    s.badge,
                    s.amount,
                    s.fields,
                )
                files += filter(None, [self._picture(ICON_PREFIX + s.icon)])

    def _deck_settings(self, words: frozenset[str]) -> Iterator[object]:
        """What a template of the designer's can take from the deck as a whole."""
        deck = self._deck
        yield sorted(deck.icons.items())
        if "values" in words:
            named = {name: value for name, value in deck.values.items() if name in words}
            yield repr(named or deck.values)
        if "deck" in words:
            # An empty value of a newer key adds nothing, so that older marks still match.
            about = [(key, getattr(deck, key)) for key in ABOUT_A_DECK if key in words]
            yield [value for key, value in about if value or key in ABOUT_A_DECK[:6]]
            yield "types" in words and [(k.name, k.color, k.icon) for k in deck.types.values()]
            yield bool(words & {"cards", "pieces"}) and self._all_cards()

    def _summed(
        self, settings: list[object], keys: set[str], files: list[Path], whole: Path | None = None
    ) -> FaceInputs:
        contents = sorted({self._digest(path) for path in files})
        return FaceInputs(digest(repr((settings, contents))), frozenset(keys), tuple(files), whole)

    def _read_template(self, name: str) -> _OwnTemplate:
        """The designer's template of this name, with those that it extends, includes or imports."""
        texts: dict[Path, str] = {}
        uses_bundled = False
        pending: list[tuple[str, Path | None]] = [(name, None)]
        while pending:
            typed, user = pending.pop()
            found = self._template_files(typed, user) if typed else self._templates_drawn
            uses_bundled |= not found or not typed
            for path in found:
                if path not in texts:
                    texts[path] = path.read_text("utf-8", "replace")
                    pending += [(used, path) for used in _USES_TEMPLATE.findall(texts[path])]
        words = _words_in(" ".join(texts.values()))
        return _OwnTemplate(tuple(texts), words, uses_bundled)

    def _template_files(self, typed: str, user: Path | None) -> list[Path]:
        for folder in (user and user.parent, None) if typed.endswith(_TEMPLATE) else ():
            with suppress(Problem, OSError):
                if (path := self._deck.root.resolve(typed, folder)) != user and path.is_file():
                    return [path]
        return []


def _words_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text))


def _words(card: Card) -> list[str]:
    return [str(getattr(card, key)) for key in (*WORDS, *BOOKKEEPING)]


def _values(card: Card) -> Iterator[tuple[str, object]]:
    yield from ((key, getattr(card, key)) for key in WORDS)
    yield from ((key_of_field(name), value) for name, value in card.fields.items())
