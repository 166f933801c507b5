"""Proofreads a translation against its source."""

from printkit.analysis.translations.listing import all_messages
from printkit.analysis.translations.same_facts import SameFacts
from printkit.analysis.translations.same_words import check_names, check_words
from printkit.base.findings import Finding, Findings
from printkit.deck.model import Deck


def proofread_translation(edition: Deck) -> list[Finding]:
    found = Findings()
    messages = all_messages(edition, found)
    own = [message for message in messages if not message.is_inherited]
    inherited = {
        message.origin.position().file for message in messages if message.is_inherited and message.origin
    }
    drift = (f for f in (*check_words(messages), *check_names(messages)) if f.position.file not in inherited)
    lacking = [
        m.warning(edition.language) for m in own if m.context == "printkit" and m.state != "translated"
    ]
    return [*found, *SameFacts(edition).check(own), *drift, *lacking]
