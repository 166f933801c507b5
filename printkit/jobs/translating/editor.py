"""What an editor of translations needs, such as the preview's."""

from dataclasses import replace
from pathlib import Path

from printkit.analysis.translations.listing import all_messages as all_messages
from printkit.base.findings import Problem
from printkit.deck.loading.load import read_deck
from printkit.deck.model import Card, Deck
from printkit.deck.translation.edition import languages_of as languages_of
from printkit.deck.translation.messages import Message as Message
from printkit.jobs.translating.po_writer import text_with


def load_edition(deck: Deck, language: str) -> Deck:
    """The deck in that language, read anew, with mistakes in its `findings`. Its cards keep their ids.

    To see a translation before it is saved, call this within `base.files.textfile.unsaved`.
    """
    return read_deck(deck.path, replace(deck.options, language=language))


def card_messages(edition: Deck, card: Card) -> list[Message]:
    """The card's name, type, text, flavour and fields, and the labels of its fields."""
    source, own = edition.original, card.original or card
    if source is None or edition.translation is None:
        return []
    shared = {("type", own.type), *(("label", source.label_of(name)) for name in own.fields)}
    messages = edition.translation.messages.values()
    mine = [message for message in messages if any(use.card_id == card.id for use in message.uses.values())]
    mine.sort(key=lambda message: ("name", "text", "flavor", "field").index(message.context))
    return mine + [message for message in messages if message.key in shared]


def po_text_with(edition: Deck, message: Message, translation: str) -> tuple[Path, str]:
    """The .po file, which may not exist yet, and its text with this translation in it. Nothing is written.

    A message that `is_in_column` is refused: change the cell at its `origin`.
    """
    if edition.translation is None or message.is_in_column:
        hint = "Change it in the card list."
        raise Problem("bad-translation", "this text is not in a .po file", hint, message.origin)
    changed = replace(
        message, translation=translation, state="translated" if translation else "missing", earlier_source=""
    )
    return edition.translation.path, text_with(edition, edition.translation, changed)
