"""The `mush` and `dvorax` targets: commands that load a deck into a Dvorak engine."""

from collections.abc import Callable

from printkit.base.findings import Where
from printkit.base.names import counted, did_you_mean, listed
from printkit.deck.model import Card
from printkit.exports.dvorak import main_type
from printkit.exports.job import Bundle, Job
from printkit.exports.mush_text import LONGEST_LINE, escape, shortened, unsendable

_ENGINE_CAPACITY = 200


def export_mush(job: Job) -> Bundle:
    """`loadcard NAME/T/TEXT`, where the type is T for a Thing or A for an Action."""
    guessed = [card.type or "(none)" for card in job.cards if _kind(job, card) is None]
    if guessed:
        job.findings.notice(
            "mush-types",
            f"the engine has only Things and Actions; loaded as Things: {listed([*dict.fromkeys(guessed)])}",
            None,
            "Name a type with --action-type to make it an Action; `--to dvorax` keeps types as they are.",
        )

    def head(card: Card) -> list[str]:
        return [_without_slash(job, card, "name"), "A" if _kind(job, card) == "action" else "T"]

    return _commands(job, "mush", "the Dvorak Engine", head)


def export_dvorax(job: Job) -> Bundle:
    """`loadcard COLOUR/NAME/TYPE/TEXT`."""

    def head(card: Card) -> list[str]:
        color = {"thing": "hb", "action": "hr", None: "hw"}[_kind(job, card)]
        return [color, _without_slash(job, card, "name"), _without_slash(job, card, "type")]

    return _commands(job, "dvorax", "Dvorax", head)


def _commands(job: Job, target: str, engine: str, head: Callable[[Card], list[str]]) -> Bundle:
    lines = ["cleardeck"]
    for card in job.cards:
        lines += [_load_line(job, card, head(card))] * card.count
    name_origin = job.deck.origin / "deck" / "name"
    _report_characters(job, job.deck.name, name_origin, None)
    lines.append(_fitted(job, "@emit " + escape(f"{job.deck.name} deck loaded."), name_origin, None))
    _report_deck(job, engine)
    name = f"{job.deck.slug}-{target}.txt"
    instructions = (
        f"Go to a room with {engine} and paste the whole of {name} into your MUSH client.\n"
        "Its first line clears the deck that is loaded there."
    )
    return Bundle([(name, "".join(f"{line}\n" for line in lines).encode("ascii"))], instructions)


def _kind(job: Job, card: Card) -> str | None:
    if card.type.casefold() in map(str.casefold, job.action_types):
        return "action"
    return main_type(card) if main_type(card) in ("thing", "action") else None


def _load_line(job: Job, card: Card, head: list[str]) -> str:
    fields = job.fields_line(card) if job.fields_in_text else ""
    text = "\n".join(filter(None, [fields, card.text]))
    if card.flavor:
        text = " ".join(filter(None, [text, f'("{card.flavor}")']))
    for key, typed in (
        ("name", "".join(head)),
        ("text", card.text),
        ("flavor", card.flavor),
        ("fields", fields),
    ):
        _report_characters(job, typed, card.origin_of(key), card.label)
    return _fitted(
        job, "loadcard " + "/".join(map(escape, [*head, text])), card.origin_of("text"), card.label
    )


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


def _report_characters(job: Job, text: str, where: Where, card: str | None) -> None:
    if lost := unsendable(text):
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
        message = f"the deck has {counted(total, 'card')}; the Dvorak Engine is said to hold fewer than 200"
        job.findings.warning("mush-deck-size", message, job.deck.origin, "Count the cards after loading.")
    for name in job.action_types:
        if name.casefold() not in map(str.casefold, job.deck.types):
            message = f"--action-type names '{name}', which is not a type of this deck"
            job.findings.error("unknown-type", message, None, did_you_mean(name, job.deck.types))
    job.report_fields(engine)
    job.report_pieces(engine)
