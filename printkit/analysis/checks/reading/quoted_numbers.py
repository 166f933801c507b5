"""Where the rules repeat a number that a card carries."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from printkit.analysis.checks.reading.counts import NUMBERS
from printkit.analysis.checks.reading.english import FUNCTION_WORDS, NUMBER, fold, number_in, stem_set
from printkit.analysis.checks.reading.game import Game
from printkit.analysis.checks.reading.names import Mention
from printkit.analysis.checks.reading.prose import Prose
from printkit.base.positions import Position
from printkit.deck.model import Card

# In these sentences a card's number is being changed or used up, not quoted.
_CHANGED = re.compile(
    r"\b(?:instead|now|left|more|less|fewer|extra|additional|plus|minus|becomes?|variant|variation|reduc\w+"
    r"|rais\w+|increas\w+|double\w*|would|another|down to|bonus|twice|both|together|total)\b",
    re.IGNORECASE,
)
_LIKE_LEADS = (
    stem_set("within range"),
    stem_set("deal inflict cause"),
    stem_set("gain restore heal recover regain grant"),
    stem_set("prevent block absorb"),
)


class Misquote(NamedTuple):
    prose: Prose
    start: int
    end: int
    card: Card
    has: str
    """What the card has, to follow its name in a message."""
    where: Position


class _Amount(NamedTuple):
    number: int
    start: int
    end: int
    lead: str
    unit: tuple[str, ...]


def misquotes(game: Game) -> Iterator[Misquote]:
    for prose in game.explanations:
        named = [m for m in game.mentions[prose] if not m.is_plain and len(m.cards) == 1]
        for index, mention in enumerate(named):
            first, last = prose.sentence_at(mention.start)
            if _CHANGED.search(prose.text[first:last]) or any(_CHANGED.search(h) for h in prose.headings):
                continue
            if _is_one_of_several(mention):
                continue
            others = [m for m in named if first <= m.start < last and m.cards != mention.cards]
            # A number belongs to the name before it, unless several names share it or take turns.
            end = min([last, *(m.start for m in named[index + 1 : index + 2])])
            if not any(
                m.start < mention.start and not NUMBERS.search(prose.text, m.end, mention.start)
                for m in others
            ):
                yield from _of_fields(mention, end)
                if not prose.is_example:
                    yield from _of_text(game, prose, mention.cards[0], mention.end, end)
    for header, *rows in game.tables:
        for name, *cells in rows:
            cards = game.names.called(name.text) if name and not name.is_example else ()
            for title, cell in zip(header[1:], cells, strict=False):
                if len(cards) == 1 and title and cell:
                    yield from _in_cell(game, cards[0], title, cell)


def _is_one_of_several(mention: Mention) -> bool:
    """'Two Muskets deal 4 damage' gives a sum."""
    before = [word.lower for word in mention.prose.before(mention.start, 1) if NUMBERS.fullmatch(word.lower)]
    rest = mention.prose.text[mention.end : mention.prose.sentence_at(mention.start)[1]]
    return any(number_in(word) > 1 for word in before) and "each" not in rest


def _numeric_fields(card: Card) -> Iterator[tuple[str, int]]:
    for field, value in card.fields.items():
        if type(value) is int or (
            isinstance(value, str) and value.isascii() and value.isdigit() and len(value) < 9
        ):
            yield field, int(value)


def _of_fields(mention: Mention, end: int) -> Iterator[Misquote]:
    prose, card = mention.prose, mention.cards[0]
    for field, value in _numeric_fields(card):
        name = r"[ _-]".join(map(re.escape, re.split(r"[ _-]", field.removesuffix("s"))))
        verb = r"(?:(?:which|that|only) )?(?:has|with|is worth|is) (?:an? )?"
        # In an example, 'the Anvil: attack 2' may as well be the player's attack.
        link = r"['’]s |,? \(| " if prose.is_example else r"['’]s |,? \(|[,:]? "
        amount = rf"{name}s?(?: of| is|:)? ({NUMBER})|({NUMBER}) {name}s?\b"
        pattern = rf"(?:{link})(?:card )?(?:{verb})?(?:{amount})"
        match = re.compile(pattern, re.IGNORECASE).match(prose.text, mention.end, end)
        if re.search(
            rf"(?i)\bthe {name}s? of (?:the |an? )?$", prose.text[max(0, mention.start - 80) : mention.start]
        ):
            match = re.compile(rf"(?i) is ({NUMBER})").match(prose.text, mention.end, end)
        if match and number_in(match[1] or match[2]) != value:
            yield Misquote(
                prose,
                *match.span(match.lastindex or 1),
                card,
                f"has {field} {value}",
                card.field_origin(field).position(),
            )


def _amounts(prose: Prose, start: int, end: int) -> Iterator[_Amount]:
    for match in NUMBERS.finditer(prose.text, start, end):
        unit: list[str] = []
        at = match.end()
        for word in prose.words_in(at, min(end, at + 60))[:2]:
            if word.lower in FUNCTION_WORDS or not prose.text[at : word.start].isspace():
                break
            unit.append(word.stem)
            at = word.end
        lead = [word.stem for word in prose.before(match.start(), 3) if word.lower not in ("to", "up", "of")]
        if unit:
            yield _Amount(number_in(match[0]), *match.span(), lead[-1] if lead else "", tuple(unit))


def _of_text(game: Game, prose: Prose, card: Card, start: int, end: int) -> Iterator[Misquote]:
    own = game.text_of.get(card)
    if own is None or own is prose:
        return
    printed = list(_amounts(own, 0, len(own.text)))
    for quoted in _amounts(prose, start, end):
        same_unit = [amount for amount in printed if amount.unit[0] == quoted.unit[0]]
        if any(amount.number == quoted.number for amount in same_unit):
            continue
        for amount in same_unit:
            leads = {amount.lead, quoted.lead}
            same_lead = len(leads) == 1 or any(leads <= alike for alike in _LIKE_LEADS)
            if same_lead or (
                len(amount.unit) == 2
                and amount.unit == quoted.unit
                and quoted.lead in ("has", "with", "hold")
            ):
                said = own.text[amount.start : own.words_in(amount.end, len(own.text))[0].end]
                yield Misquote(
                    prose,
                    quoted.start,
                    quoted.end,
                    card,
                    f"says '{said}'",
                    own.where(amount.start, amount.end),
                )
                break


def _in_cell(game: Game, card: Card, title: Prose, cell: Prose) -> Iterator[Misquote]:
    yield from _of_text(game, cell, card, 0, len(cell.text))
    if NUMBERS.fullmatch(cell.text.strip()):
        for field, value in _numeric_fields(card):
            if fold(field) == fold(title.text) and number_in(cell.text.strip()) != value:
                yield Misquote(
                    cell, 0, len(cell.text), card, f"has {field} {value}", card.field_origin(field).position()
                )
