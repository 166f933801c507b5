"""The `wiki` target: the deck as the source of a page on the Dvorak wiki."""

import re
from collections.abc import Sequence

from printkit.base.names import counted
from printkit.base.richtext import RichText
from printkit.deck.csv_table import cell_text
from printkit.deck.model import DRAW_PILE, Card
from printkit.outputs.exports.dvorak import DvorakFields, dvorak_fields
from printkit.outputs.exports.job import Bundle, Job
from printkit.outputs.exports.wiki_rules import rules_source
from printkit.outputs.exports.wiki_text import escape, styled

# About where a title or a text stops fitting the wiki's card at its usual size.
_LONG_TITLE, _LONG_TEXT = 22, 220


def export_wiki(job: Job) -> Bundle:
    deck, fields = job.deck, dvorak_fields(job.cards, job.deck.working_fields)
    carried = (*fields, "color" if any(map(_own_color, job.cards)) else None)
    about = {"title": deck.name, "designer": deck.designer, "players": deck.players}
    sections = [_call("Infobox", {key: escape(value) for key, value in about.items()}), rules_source(job)]
    sections.append("==Cards==")
    for pile, cards in job.piles.items():
        calls = [call for card in cards for call in [_card(job, card, fields, carried)] * card.count]
        sections.append("\n".join(calls if pile == DRAW_PILE else [f"===Pile: {escape(pile)}===", *calls]))
    job.report_fields("the wiki's card", carried)
    job.report_pieces("the wiki")
    if pictured := sum(bool(card.image) for card in job.cards):
        message = (
            f"the wiki shows only pictures uploaded to it; left out: the art of {counted(pictured, 'card')}"
        )
        job.findings.notice("wiki-art", message, None, "Upload each, and add |image=FILE to its card.")
    name = f"{deck.slug}.wiki"
    instructions = f"On the Dvorak wiki, start a page for the deck, paste the whole of {name} and preview it."
    return Bundle([(name, ("\n\n".join(filter(None, sections)) + "\n").encode())], instructions)


def _card(job: Job, card: Card, fields: DvorakFields, carried: Sequence[str | None]) -> str:
    corner, creator = (escape(cell_text(card.fields.get(name or ""))) for name in fields)
    details = job.fields_line(card, carried) if job.options.fields_in_text else ""
    text = [*RichText.plain(details + "\n" * bool(details and card.text)).spans, *card.text.spans]
    parameters = {
        "title": escape(card.name),
        "type": escape(card.type),
        "text": styled(text),
        "flavortext": styled(card.flavor.spans),
        "cornervalue": corner,
        "creator": creator,
        "bgcolor": (_own_color(card) or job.deck.color_of(card))[1:7],
        "longtitle": "true" * (len(card.name) > _LONG_TITLE),
        "longtext": "true" * (len(details) + len(card.text) + len(card.flavor) > _LONG_TEXT),
    }
    return _call("card", parameters)


def _own_color(card: Card) -> str:
    """A `color` field such as #660000, which a card that came from the wiki has."""
    color = cell_text(card.fields.get("color"))
    return color if re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", color) else ""


def _call(template: str, parameters: dict[str, str]) -> str:
    given = (f"{key}={value}" for key, value in parameters.items() if value or key == "title")
    return "{{" + "|".join([template, *given]) + "}}"
