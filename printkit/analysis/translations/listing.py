"""Everything that an edition prints."""

from printkit.base.bundled.wording import built_in_translation, wordings
from printkit.base.findings import Findings
from printkit.base.units import CARD_SIZES
from printkit.deck.model import Deck
from printkit.deck.translation.messages import Message, MessageUse
from printkit.layout.faces.renderer import FaceRenderer
from printkit.layout.rulebook.reading.parse import parse_rules


def all_messages(edition: Deck, findings: Findings) -> list[Message]:
    """The deck's texts, its templates' words, its rulebook, and printkit's words if it lacks the language."""
    translation = edition.translation
    if translation is None:
        return []
    FaceRenderer(edition, findings).run_templates()
    if edition.box.template:
        from printkit.outputs.tuck_box.panels import Panels

        panels = Panels(edition, FaceRenderer(edition, Findings()))
        for name in ("front", "back", "side", "top", "bottom", "flap", "cover"):
            panels.draw(name, CARD_SIZES["poker"])
    parse_rules(edition, findings)
    for words in wordings():
        if (
            not built_in_translation(words, translation.language)
            or ("printkit", words) in translation.entries
        ):
            translation.message(
                "printkit", words, MessageUse("words that printkit adds to sheets and rulebooks", None)
            )
    messages = list(translation.messages.values())
    translation.match_changed(messages)
    return messages
