"""The `wiki` target: the deck as the source of a page on the Dvorak wiki."""

from printkit.base.names import counted
from printkit.base.richtext import RichText
from printkit.deck.csv_table import cell_text
from printkit.deck.model import DRAW_PILE, Card
from printkit.exports.dvorak import DvorakFields, dvorak_fields
from printkit.exports.job import Bundle, Job
from printkit.exports.wiki_rules import rules_source
from printkit.exports.wiki_text import escape, styled

# About where a title or a text stops fitting the wiki's card at its usual size.
_LONG_TITLE, _LONG_TEXT = 22, 220


def export_wiki(job: Job) -> Bundle:
    deck, fields = job.deck, dvorak_fields(job.cards)
    about = {"title": deck.name, "designer": deck.designer, "players": deck.players}
    sections = [_call("Infobox", {key: escape(value) for key, value in about.items()}), rules_source(job)]
    sections.append("==Cards==")
    for pile, cards in job.piles.items():
        calls = [call for card in cards for call in [_card(job, card, fields)] * card.count]
        sections.append("\n".join(calls if pile == DRAW_PILE else [f"===Pile: {escape(pile)}===", *calls]))
    job.report_fields("the wiki's card", fields)
    job.report_pieces("the wiki")
    if pictured := sum(bool(card.image) for card in job.cards):
        message = (
            f"the wiki shows only pictures uploaded to it; left out: the art of {counted(pictured, 'card')}"
        )
        job.findings.notice("wiki-art", message, None, "Upload each, and add |image=FILE to its card.")
    name = f"{deck.slug}.wiki"
    instructions = f"On the Dvorak wiki, start a page for the deck, paste the whole of {name} and preview it."
    return Bundle([(name, ("\n\n".join(filter(None, sections)) + "\n").encode())], instructions)


def _card(job: Job, card: Card, fields: DvorakFields) -> str:
    corner, creator = (escape(cell_text(card.fields.get(name or ""))) for name in fields)
    details = job.fields_line(card, fields) if job.fields_in_text else ""
    text = [*RichText.plain(details + "\n" * bool(details and card.text)).spans, *card.text.spans]
    parameters = {
        "title": escape(card.name),
        "type": escape(card.type),
        "text": styled(text),
        "flavortext": styled(card.flavor.spans),
        "cornervalue": corner,
        "creator": creator,
        "bgcolor": job.deck.color_of(card).removeprefix("#")[:6],
        "longtitle": "true" * (len(card.name) > _LONG_TITLE),
        "longtext": "true" * (len(details) + len(card.text) + len(card.flavor) > _LONG_TEXT),
    }
    return _call("card", parameters)


def _call(template: str, parameters: dict[str, str]) -> str:
    given = (f"{key}={value}" for key, value in parameters.items() if value or key == "title")
    return "{{" + "|".join([template, *given]) + "}}"
