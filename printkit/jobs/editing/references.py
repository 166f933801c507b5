"""Finds the references and filters that name a card, and updates them when the cards change."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import tomli

from printkit.analysis.vocabulary.language.english import fold
from printkit.base.findings import Findings, Problem
from printkit.deck.markup import REFERENCE
from printkit.deck.model import Card, Deck
from printkit.deck.references import References, folded
from printkit.deck.translation.po_file import parse_po, po_languages, po_path
from printkit.documents.document import Splice, spliced
from printkit.documents.rewording import Rewording, Words
from printkit.documents.toml_places import TomlPlaces
from printkit.documents.writers.strings import String, toml_strings
from printkit.jobs.editing.deck_draft import DeckDraft
from printkit.jobs.editing.word_forms import in_the_form_of

_DIRECTIVE = re.compile(r"^(`{3,}|~{3,}) ?printkit .*\n([\s\S]*?)^\1", re.MULTILINE)
_CARD_FIELD = re.compile(r"\{card:([^{}\n]+)\.[^.{}\n]+\}")
_COUNT = re.compile(r"\{count:([^{}\n]+)\}")
_CLAUSE = re.compile(r"(?:([^=!<>~,]+)[=!<>~]+)?([^,]+)")
_MOST_SOUGHT = 50
_NOT_CARDS = ("caption", "text", "id", "by", "fields", "edge", "labels", "marks", "color", "icon", "image")


class Naming(NamedTuple):
    """Words that printkit looks up, as opposed to prose."""

    words: Words
    key: str = "name"
    """What they are a value of: `name` for a card, or the key of a filter."""
    reference: re.Match[str] | None = None


def namings(draft: DeckDraft, rewording: Rewording) -> Iterator[Naming]:
    rules = draft.deck.rules.file if draft.deck.rules else None
    for file in draft.text_files:
        for string in rewording.strings(file):
            if "[[" in string.text:
                for match in REFERENCE.finditer(_unwrapped(string.text) if file == rules else string.text):
                    yield Naming(_stripped(file, string, *match.span("target")), reference=match)
            if file == rules:
                yield from _in_rules(file, string)
            elif string.path[:2] == ("deck", "replaces"):
                yield Naming(_stripped(file, string, 0, len(string.text)))
            elif string.path[:1] in (("require",), ("draw",)) and string.path[-1] != "message":
                yield from _conditions(file, string, 0, len(string.text))


def follow_references(draft: DeckDraft, before: Deck, became: Mapping[Card, Card]) -> None:
    """Make each naming of a card in `before` name what it `became`. Those of a removed card become words."""
    old, new = References(before, Findings()), References(draft.read(), Findings())
    moved = {
        folded(name) for name, card in _unique_names(before, old) if new.matches(name) != [became.get(card)]
    }
    if not moved:
        return
    # Finding the strings of a large file is slow, and most cards are named nowhere.
    whole = (
        folded("\n".join(draft.open(file).text for file in draft.text_files))
        .replace("\\", "")
        .replace('""', '"')
    )
    rewording = draft.rewording()
    for naming in (
        namings(draft, rewording) if len(moved) > _MOST_SOUGHT or any(name in whole for name in moved) else ()
    ):
        typed, named = str(naming.words), old.matches(str(naming.words))
        if naming.key != "name" or len(named) != 1 or new.matches(typed) == [card := became.get(named[0])]:
            continue
        if card:
            rewording.replace(naming.words, _target_for(card, new))
            reword_label(rewording, naming, named[0].name, card.name)
        elif naming.reference:
            start, end = naming.reference.span()
            rewording.replace(
                naming.words._replace(start=start, end=end), naming.reference["words"] or named[0].label
            )
    rewording.finish()

    def target_now(typed: str) -> str:
        named = old.matches(typed)
        card = became.get(named[0]) if len(named) == 1 else None
        return typed if card is None or new.matches(typed) == [card] else _target_for(card, new)

    follow_in_translations(draft, target_now)


def follow_in_translations(draft: DeckDraft, target_now: Callable[[str], str]) -> None:
    """Change the references in the .po files, in the source texts too, so that those still match."""

    def followed(text: str) -> str:
        targets = (match.span("target") for match in REFERENCE.finditer(text))
        return spliced(text, (Splice(start, end, target_now(text[start:end])) for start, end in targets))

    for file in (po_path(draft.deck, language) for language in po_languages(draft.deck)):
        with suppress(Problem):  # One language's mistakes stop nothing else.
            po = parse_po(draft.open(file).text, file)
            texts = [(followed(entry.msgid), followed(entry.msgstr)) for entry in po]
            if texts != [(entry.msgid, entry.msgstr) for entry in po]:
                for entry, (source, translation) in zip(po, texts, strict=True):
                    entry.msgid, entry.msgstr = source, translation
                draft.rewrite(file, str(po))


def _target_for(card: Card, references: References) -> str:
    return card.name if references.matches(card.name) == [card] and is_usable(card.name) else card.id


def reword_label(rewording: Rewording, naming: Naming, old: str, new: str) -> None:
    """The 'Rats' of [[Rat|Rats]]."""
    if naming.reference and (label := naming.reference["words"]) and fold(label) == fold(old):
        start, end = naming.reference.span("words")
        rewording.replace(naming.words._replace(start=start, end=end), in_the_form_of(label, old, new))


def is_usable(name: str) -> bool:
    """Whether a name can stand in a reference."""
    return bool(name.strip()) and not re.search(r"[\[\]|\n]", name)


def _unique_names(deck: Deck, references: References) -> Iterator[tuple[str, Card]]:
    for card in (*deck.cards, *deck.pieces):
        yield from ((name, card) for name in (card.name, card.id) if references.matches(name) == [card])


def _unwrapped(text: str) -> str:
    """In a rulebook, a reference may run over a line's end."""
    return re.sub(r"\[\[[^\[\]]{1,200}\]\]", lambda match: match[0].replace("\n", " "), text)


def _stripped(file: Path, string: String, start: int, end: int) -> Words:
    typed = string.text[start:end]
    return Words(file, string, end - len(typed.lstrip()), start + len(typed.rstrip()))


def _in_rules(file: Path, whole: String) -> Iterator[Naming]:
    for match in _CARD_FIELD.finditer(whole.text):
        yield Naming(_stripped(file, whole, *match.span(1)))
    for match in _COUNT.finditer(whole.text):
        yield from _conditions(file, whole, *match.span(1))
    for block in _DIRECTIVE.finditer(whole.text):
        with suppress(tomli.TOMLDecodeError):
            tomli.loads(block[2])
            for inner in toml_strings(TomlPlaces(None, block[2])):
                string = inner._replace(start=block.start(2) + inner.start)
                if string.path[-1] == "where":
                    yield from _conditions(file, string, 0, len(string.text))
                elif string.path[-1] not in _NOT_CARDS and string.path[0] not in _NOT_CARDS:
                    yield Naming(_stripped(file, string, string.text.startswith("?"), len(string.text)))


def _conditions(file: Path, string: String, start: int, end: int) -> Iterator[Naming]:
    """The names and values of a filter, such as `Stowaway` or `type=Rat|Cat,cost>=2`."""
    if "," in string.text[start:end]:  # which may be part of one name
        yield Naming(_stripped(file, string, start, end))
    for match in _CLAUSE.finditer(string.text, start, end):
        key = (match[1] or "name").strip()
        for value in re.compile(r"[^|]+").finditer(string.text, *match.span(2)):
            yield Naming(_stripped(file, string, *value.span()), "name" if key == "id" else key)
