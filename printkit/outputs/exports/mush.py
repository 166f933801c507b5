"""The `mush` and `dvorax` targets: commands that load a deck into a Dvorak engine."""

from collections.abc import Callable

from printkit.base.findings import Where
from printkit.base.names import did_you_mean, listed
from printkit.deck.model import Card
from printkit.outputs.exports.dvorak import main_type
from printkit.outputs.exports.job import Bundle, Job
from printkit.outputs.exports.mush_text import LONGEST_LINE, escape, shortened, unsendable

_ENGINE_CAPACITY = 200


def export_mush(job: Job) -> Bundle:
    """`loadcard NAME/T/TEXT`, where the type is T for a Thing or A for an Action."""
    lost = dict.fromkeys(card.type for card in job.cards if _says_more_than_a_letter(card))
    if lost and not job.options.fields_in_text:
        job.findings.notice(
            "mush-types",
            f"the engine knows a card only as a Thing or an Action, and not as {listed([*lost], last='or')}",
            None,
            "--fields-in-text keeps types in the text, and --action-type makes one an Action. Or use dvorax.",
        )

    def parts(card: Card) -> list[str]:
        letter = "A" if _kind(job, card) == "action" else "T"
        return [_without_slash(job, card, "name"), letter, _text(job, card, _says_more_than_a_letter(card))]

    return _commands(job, "mush", "the Dvorak Engine", parts)


def export_dvorax(job: Job) -> Bundle:
    """`loadcard COLOUR/NAME/TYPE/TEXT`."""

    def parts(card: Card) -> list[str]:
        color = {"thing": "hb", "action": "hr", None: "hw"}[_kind(job, card)]
        return [color, _without_slash(job, card, "name"), _without_slash(job, card, "type"), _text(job, card)]

    return _commands(job, "dvorax", "Dvorax", parts)


def _commands(job: Job, target: str, engine: str, parts: Callable[[Card], list[str]]) -> Bundle:
    lines = ["cleardeck"]
    for card in job.cards:
        lines += [_load_line(job, card, parts(card))] * card.count
    name_origin = job.deck.origin / "deck" / "name"
    _report_characters(job, unsendable(job.deck.name), name_origin, None)
    lines.append(_fitted(job, "@emit " + escape(f"{job.deck.name} deck loaded."), name_origin, None))
    _report_deck(job, engine)
    name = f"{job.deck.slug}-{target}.txt"
    instructions = (
        f"Go to a room with {engine} and paste the whole of {name} into your MUSH client.\n"
        "Its first line clears the deck that is loaded there."
    )
    return Bundle([(name, "".join(f"{line}\n" for line in lines).encode("ascii"))], instructions)


def _kind(job: Job, card: Card) -> str | None:
    if card.type.casefold() in map(str.casefold, job.options.action_types):
        return "action"
    return main_type(card) if main_type(card) in ("thing", "action") else None


def _says_more_than_a_letter(card: Card) -> bool:
    return card.type.casefold() not in ("", "thing", "action")


def _text(job: Job, card: Card, with_type: bool = False) -> str:
    details = "; ".join(filter(None, [card.type * with_type, job.fields_line(card)]))
    text = "\n".join(filter(None, [details * job.options.fields_in_text, card.text]))
    return " ".join(filter(None, [text, card.flavor and f'("{card.flavor}")']))


def _load_line(job: Job, card: Card, parts: list[str]) -> str:
    if lost := unsendable("/".join(parts)):
        key = next(
            (key for key in ("name", "text", "flavor", "type") if lost[0] in getattr(card, key)), "name"
        )
        _report_characters(job, lost, card.origin_of(key), card.label)
    return _fitted(job, "loadcard " + "/".join(map(escape, parts)), card.origin_of("text"), card.label)


def _fitted(job: Job, line: str, where: Where, card: str | None) -> str:
    if len(line) <= LONGEST_LINE:
        return line
    job.findings.warning(
        "mush-line-too-long",
        f"the command is {len(line):,} bytes long and a MUSH takes {LONGEST_LINE:,}, so its end was cut",
        where,
        "Shorten the text. A letter outside ASCII takes up to 12 bytes.",
        card,
    )
    return shortened(line)


def _without_slash(job: Job, card: Card, key: str) -> str:
    typed: str = getattr(card, key)
    sent = typed.replace("/", "-")
    if sent != typed:
        message = f"a slash would end the {key} early, so '{typed}' is loaded as '{sent}'"
        hint = f"Write the {key} without a slash to choose its wording yourself."
        job.findings.warning("mush-slash", message, card.where(key, "/"), hint, card.label)
    return sent


def _report_characters(job: Job, lost: list[str], where: Where, card: str | None) -> None:
    if lost:
        names = listed([f"U+{ord(c):04X}" + (f" ({c})" if c.isprintable() else "") for c in lost])
        message = f"a MUSH cannot store {names}; a question mark is sent instead"
        job.findings.warning("mush-character", message, where, "Write it in words or plain letters.", card)


def _report_deck(job: Job, engine: str) -> None:
    for pile, cards in list(job.piles.items())[1:]:
        job.findings.warning(
            "mush-one-pile",
            f"{engine} has one pile, so the pile '{pile}' is loaded with the rest: "
            + listed([card.label for card in cards]),
            cards[0].origin_of("pile"),
            "Set those cards aside when they are drawn, and draw again.",
        )
    total = sum(card.count for card in job.cards)
    if total >= _ENGINE_CAPACITY:
        message = (
            f"the deck has {total:,} cards; the Dvorak Engine is said to hold fewer than {_ENGINE_CAPACITY}"
        )
        job.findings.warning("mush-deck-size", message, job.deck.origin, "Count the cards after loading.")
    for name in job.options.action_types:
        if name.casefold() not in map(str.casefold, job.deck.types):
            message = f"--action-type names '{name}', which is not a type of this deck"
            job.findings.error("unknown-type", message, None, did_you_mean(name, job.deck.types))
    job.report_fields(engine)
    job.report_pieces(engine)
