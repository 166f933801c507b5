"""Makes a deck's edition in another language, from the deck as it is before its markup is read."""

import re
from collections import ChainMap
from dataclasses import replace
from typing import Any

from printkit.base.colors import color_code
from printkit.base.findings import Findings, Problem
from printkit.base.languages import language_tag, main_part
from printkit.base.markup_writer import write_markup
from printkit.base.names import listed, slugify
from printkit.base.positions import Origin, Position
from printkit.base.richtext import RichText, Span
from printkit.deck.model import Card, Deck, key_of_field
from printkit.deck.notation.symbols import SymbolReader
from printkit.deck.translation.messages import Message, MessageUse, Translation, has_words
from printkit.deck.translation.po_file import po_languages, read_translation

FORMS = " | "
"""Stands between the forms of a keyword or a symbol."""
_MOST_WARNINGS = 500
_VERSION_NUMBER = re.compile(r"[vV]\d\S*")
_FILE_OR_ADDRESS = re.compile(r"[^\s]+\.[A-Za-z][A-Za-z0-9]{1,3}|(?:https?|icon|symbol):\S+")


def languages_of(deck: Deck) -> list[str]:
    """The tags of the languages that the deck has a translation to, in a file or in columns."""
    deck = deck.original or deck
    return sorted({*po_languages(deck), *(spec.language for spec in deck.fields.values() if spec.translates)})


def forms_of(text: str) -> list[str]:
    return [form.strip() for form in text.split("|") if form.strip()]


def translated(deck: Deck, typed: str) -> Deck | None:
    """None if that is the deck's own language."""
    language, known = language_tag(typed), languages_of(deck)
    own = deck.language.replace("_", "-").casefold()
    if language not in known and language.casefold() in (own, main_part(own) or "en") and (own or known):
        return None
    translation = read_translation(deck, language, deck.findings)
    deck.files.append(translation.path)
    if language not in known:
        hint = (
            f"It has {listed(known)}. " * bool(known)
            + f"Start one with `printkit translate --to {language}`."
        )
        problem = Problem(
            "no-translation", f"the deck has no translation to {language}", hint, Position(deck.path)
        )
        deck.findings.problem(problem)
    edition = _Translator(deck, translation).edition()
    translation.match_changed(translation.messages.values())
    if language in known:
        printed = [
            message
            for message in translation.messages.values()
            if deck.options.with_base or not (message.is_inherited and message.first_use.card_id)
        ]
        report_untranslated(printed, language, deck.findings)
        if deck.base and language not in languages_of(deck.base):
            message = f"the base has no translation to {language}, so its names and backs print as they are"
            hint = f"Run `printkit translate --to {language}` on {deck.base.path}."
            deck.findings.warning("untranslated", message, deck.origin / "deck" / "extends", hint)
    return edition


def report_untranslated(messages: list[Message], language: str, findings: Findings) -> None:
    open_ones = [message for message in messages if message.state != "translated"]
    for message in open_ones[:_MOST_WARNINGS]:
        findings.add(message.warning(language))
    if more := len(open_ones[_MOST_WARNINGS:]):
        findings.warning("untranslated", f"{more:,} more texts have no translation to {language}")


class _Translator:
    def __init__(self, deck: Deck, translation: Translation) -> None:
        self._deck, self._translation = deck, translation
        self._symbols = SymbolReader(deck.symbols.values())
        self._columns = {
            spec.translates: name
            for name, spec in deck.fields.items()
            if spec.translates and spec.language == translation.language
        }

    def edition(self) -> Deck:
        deck, language = self._deck, self._translation.language
        is_named_by_file = deck.path.suffix != ".toml" and slugify(deck.name) == slugify(deck.slug)
        about: dict[str, Any] = {
            key: self._words("game", getattr(deck, key), f"{key} of the game", deck.origin / "deck" / key)
            for key in (
                "name",
                "subtitle",
                "players",
                "age",
                "playing_time",
                "version",
                "description",
                "credits",
            )
            if not (key == "name" and is_named_by_file) and not _VERSION_NUMBER.fullmatch(getattr(deck, key))
        }
        # Names come first in the file, since the texts that follow should use them.
        types = {name: self._type(name) for name in deck.types}
        edition = replace(
            deck,
            **about,
            slug=f"{deck.slug}-{language}",
            language=language,
            original=deck,
            translation=self._translation,
            types={types[name]: replace(kind, name=types[name]) for name, kind in deck.types.items()},
            symbols=dict(deck.symbols),
            keywords=dict(deck.keywords),
            terms={},
            labels={},
            fields=dict(deck.fields),
        )
        self._declared(edition)
        edition.cards = [self._card(card, types) for card in deck.cards]
        edition.pieces = [self._card(piece, types) for piece in deck.pieces]
        self._labels(edition)
        edition.values = {
            name: self._data("value", value, MessageUse(f"value {{{name}}}", deck.origin / "values" / name))
            for name, value in deck.values.items()
        }
        note = MessageUse("what play needs beside the printed parts", deck.origin / "deck" / "components")
        edition.components = self._data("component", deck.components, note)
        return edition

    def _words(self, context: str, source: str, note: str, origin: Origin) -> Any:
        return self._text(context, source, MessageUse(note, origin))[0]

    def _text(
        self, context: str, source: Any, use: MessageUse, cell: tuple[Any, Origin] | None = None
    ) -> tuple[Any, Origin | None]:
        """The translation and its origin. It is markup if its source is; a plain cell's prints as typed."""
        typed = _typed(source)
        if cell:
            self._translation.from_column(context, typed, use, _typed(cell[0]), cell[1])
            return cell[0] if isinstance(cell[0], str) else str(cell[0]), cell[1]
        if not has_words(typed):
            return source, None
        message = self._translation.message(context, typed, use)
        if message.state != "translated":
            return source, None
        is_as_typed = isinstance(source, RichText) and not _is_styled(source)
        return RichText.plain(message.translation) if is_as_typed else message.translation, message.origin

    def _data(self, context: str, value: Any, use: MessageUse) -> Any:
        if isinstance(value, list | dict):
            items = value.items() if isinstance(value, dict) else enumerate(value, 1)
            done = {k: self._data(context, v, use._replace(note=f"{use.note}, item {k}")) for k, v in items}
            return done if isinstance(value, dict) else list(done.values())
        return self._text(context, value, use)[0] if self._is_wording(value) else value

    def _is_wording(self, value: Any, field: str = "") -> bool:
        """Not so for a number, a colour's code, a file's name or a row of symbols."""
        if not isinstance(value, str) or _FILE_OR_ADDRESS.fullmatch(value):
            return False
        spans = self._symbols.in_field([Span(str(value))], field) if self._deck.symbols else [Span(value)]
        is_color = value.startswith("#") and color_code(value)
        return not is_color and has_words("".join(span.text for span in spans if not span.icon))

    def _cell(self, card: Card, key: str) -> tuple[Any, Origin] | None:
        column = self._columns.get(key, "")
        cell = card.fields.get(column, "")
        return (cell, card.field_origin(column)) if str(cell).strip() else None

    def _type(self, name: str) -> str:
        cards = (card for card in self._deck.cards if card.type == name) if "type" in self._columns else ()
        cell = next(filter(None, (self._cell(card, "type") for card in cards)), None)
        use = MessageUse(f"name of the type '{name}'", self._deck.types[name].origin)
        return str(self._text("type", name, use, cell)[0]).strip()

    def _declared(self, edition: Deck) -> None:
        for name, symbol in self._deck.symbols.items():
            note, origin = f"the symbol '{name}'", symbol.origin
            own = FORMS.join(filter(None, (symbol.name, symbol.plural)))
            first, *others = forms_of(self._words("symbol", own, f"{note}, as one | several", origin)) or [
                own
            ]
            edition.symbols[name] = replace(
                symbol,
                name=first,
                plural=others[0] if others else "",
                other_names=(*others[1:], symbol.name, symbol.plural),
                means=self._words("meaning", symbol.means, f"meaning of {note}", origin / "means"),
            )
        for name, keyword in self._deck.keywords.items():
            note, origin, forms = f"the keyword '{name}'", keyword.origin, (keyword.name, *keyword.forms)
            said = self._words("keyword", FORMS.join(forms), f"{note}, with | between all its forms", origin)
            first, *others = forms_of(said) or forms
            edition.keywords[name] = replace(
                keyword,
                name=first,
                forms=(*others, *forms),
                reminder=self._words("meaning", keyword.reminder, f"reminder of {note}", origin / "reminder"),
                means=self._words("meaning", keyword.means, f"meaning of {note}", origin / "means"),
            )
        for name, term in self._deck.terms.items():
            note = f"the glossary's term '{name}'"
            first, *_ = forms_of(self._words("term", name, note, term.origin)) or [name]
            means = self._words("meaning", term.means, f"meaning of {note}", term.origin / "means")
            edition.terms[name] = replace(term, name=first, means=means, instead_of=())

    def _labels(self, edition: Deck) -> None:
        deck = self._deck
        holders = {name: card for card in reversed((*deck.cards, *deck.pieces)) for name in card.fields}
        for name, card in sorted(holders.items()):
            if name not in deck.working_fields:
                note, origin = f"label of the field '{name}'", card.field_origin(name)
                edition.labels[name] = self._words("label", deck.label_of(name), note, origin)

    def _card(self, card: Card, types: dict[str, str]) -> Card:
        origins: dict[str, Origin] = {}
        whose = f"the {'piece' if card.is_piece else 'card'} {card.id}"

        def said(context: str, key: str, value: Any, where: Origin) -> Any:
            use = MessageUse(f"{key} of {whose}", where, card.id, card.label)
            if not isinstance(value, str):
                cell = self._cell(card, key)
                return cell[0] if cell else self._data(context, value, use)
            text, origin = self._text(context, value, use, self._cell(card, key))
            if origin:
                origins[key] = origin
            return text

        edition = replace(
            card,
            name=str(said("name", "name", card.name, card.origin_of("name"))).strip(),
            type=types.get(card.type, ""),
            text=said("text", "text", card.text, card.origin_of("text")),
            flavor=said("flavor", "flavor", card.flavor, card.origin_of("flavor")),
            fields={},
            original=card,
            key_origins=ChainMap(origins, card.key_origins),  # type: ignore[arg-type]  # it is only read
        )
        for name, value in card.fields.items():
            spec, key = self._deck.fields.get(name), key_of_field(name)
            is_kept = (spec and spec.role) or (isinstance(value, str) and not self._is_wording(value, name))
            edition.fields[name] = value if is_kept else said("field", key, value, card.field_origin(name))
        return edition


def _is_styled(text: RichText) -> bool:
    return any(span.bold or span.italic for span in text.spans)


def _typed(value: Any) -> str:
    """A text as the translator sees it. A cell's bold and italics are written as markup."""
    return (
        write_markup(value.spans)
        if isinstance(value, RichText) and _is_styled(value)
        else str(value).strip("\n")
    )
