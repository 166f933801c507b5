"""Where the rules say how many there are of something."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from printkit.analysis.checks.reading.english import NUMBER, fold, number_in, stem_set
from printkit.analysis.checks.reading.game import Game
from printkit.analysis.checks.reading.phrases import is_in_parts_list
from printkit.analysis.checks.reading.prose import Prose, Word
from printkit.deck.model import DRAW_PILE, Card

NUMBERS = re.compile(NUMBER, re.IGNORECASE)
_WHOLE = r"(?:deck|game|pack|box|set|draw pile|edition)"
_HAS = (
    r"(?:has|contains|holds|includes|comprises|consists of|uses"
    r"|is made(?: up)? of|comes with|is played with)"
)
# 'A set consists of 3 cards' tells of a combination.
_INVENTORY = re.compile(rf"\b(?:(?<!\ba ){_WHOLE} (?:\w+ )?{_HAS}|there (?:are|is))\b")
_HANDLING = re.compile(r"\b(?:reveal|discard|pass|play|keep|flip|draw|score|return|replace)s? all\b")
_NOT_THE_END = re.compile(
    r"-|['’]s| (?:that|which|with|you|of|from|for|marked|numbered|showing|next|on|at|face"
    r"|types?|kinds?|piles?|slots?|spaces?|rows?|limit|sizes?|backs?|colou?rs?|suits?|categories)\b"
)
_NUMBER_AFTER = re.compile(
    r"(?<=\s)(?P<times>[(]?[x×] ?)(?P<a>\d{1,6})\b|(?<=\s)\((?P<b>\d{1,6})(?P<unit> cards?| copies)?\)"
    r"|(?::| [-–—]) (?P<c>\d{1,6})(?P<copies> cards?| copies)?\.?$"
)
_APPEARS = re.compile(rf" (?:appears|occurs|comes|is in the \w+) ({NUMBER}) times", re.IGNORECASE)
_LIST_TITLES = stem_set("the card deck pack list type overview distribution composition breakdown rules")
_ALL_OF = re.compile(
    r"(?:\ball(?: of)?(?: the)?|\b(?:shuffle|set aside|separate|sort|find|take out|lay out)(?: together)? the"
    rf"|\b(?:the|this|is a|with a|standard|full) {_WHOLE} of)\s$"
)
_IN_ALL = re.compile(rf"[\w ]{{0,30}}? in (?:all|total|(?:the|this) (?:draw |whole )?{_WHOLE})\b")
_SUPPOSING = re.compile(
    r"\b(?:if|when|whenever|once|until|unless|while|suppose|say|example|now|remain\w*|left(?! and| or)|least"
    r"|most|than|up to|each|per|your own|builds?|variant|variation|instead|only \w+ players|in play"
    r"|on the (?:table|board)|hand|top|bottom|rest|other)\b"
)
_COUNT_HEADERS = stem_set("count copies quantity qty number amount cards")
_WITHOUT_MEANING = stem_set("card copies of the different distinct unique playing x")
_LONGEST_SUBJECT = 8


class Subject(NamedTuple):
    """What is counted, and the cards that it stands for."""

    label: str
    cards: list[Card]
    kind: str


class Claim(NamedTuple):
    prose: Prose
    start: int
    end: int
    number: int
    subject: Subject


def claims(game: Game) -> Iterator[Claim]:
    lead_in = ""
    for prose in game.explanations:
        if prose.key != "item":
            lead_in = prose.text[prose.sentences[-1][0] :].lower().strip()
        if not prose.is_example and prose.key not in ("cell", "caption"):
            is_stock = _lists_the_deck(game, prose, lead_in)
            yield from _of_the_whole(game, prose)
            yield from _after_a_name(game, prose, is_stock)
            yield from _before_a_name(game, prose, is_stock)
    for header, *rows in game.tables:
        for column, title in enumerate(header):
            if column and title and len(title.words) == 1 and title.words[0].stem in _COUNT_HEADERS:
                for row in rows:
                    yield from _in_row(game, row[0], row[column] if column < len(row) else None)


def _in_row(game: Game, name: Prose | None, cell: Prose | None) -> Iterator[Claim]:
    if name and cell and not name.is_example and NUMBERS.fullmatch(cell.text.strip()):
        subject, length = subject_of(game, name.words)
        if subject and length == len(name.words):
            yield Claim(cell, 0, len(cell.text), number_in(cell.text.strip()), subject)


def _lists_the_deck(game: Game, prose: Prose, lead_in: str) -> bool:
    """Whether this is an item in a list of what the deck holds, and not of what is dealt or scores."""
    if prose.key != "item":
        return False
    titles = _LIST_TITLES | set(fold(game.deck.name))
    if lead_in.endswith(":"):
        is_inventory = _INVENTORY.search(lead_in) or set(fold(lead_in)) <= titles
        return bool(is_inventory) and not _SUPPOSING.search(lead_in)
    return all(set(fold(heading)) <= titles for heading in prose.headings[-1:])


def _of_the_whole(game: Game, prose: Prose) -> Iterator[Claim]:
    pattern = rf"({NUMBER})[- ]card (?:draw )?{_WHOLE}\b|\bthe {_WHOLE} \(({NUMBER}) cards\)"
    for match in re.finditer(pattern, prose.text, re.IGNORECASE):
        first, last = prose.sentence_at(match.start())
        if not _SUPPOSING.search(prose.text[first:last].lower()):
            whole, group = Subject("the deck", game.cards, "deck"), match.lastindex or 1
            yield Claim(prose, *match.span(group), number_in(match[group]), whole)


def _after_a_name(game: Game, prose: Prose, is_stock: bool) -> Iterator[Claim]:
    """'Crate x5', 'Crate (5)', 'Crates: 5' and 'Crate appears 5 times'."""
    places = []
    for match in _NUMBER_AFTER.finditer(prose.text):
        says_copies = match["times"] or match["unit"] or match["copies"]
        if is_in_parts_list(prose) or (is_stock and says_copies):
            places.append((match.start(), match.span(next(group for group in "abc" if match[group]))))
    for match in _APPEARS.finditer(prose.text):
        first, last = prose.sentence_at(match.start())
        if not _SUPPOSING.search(prose.text[first:last].lower()):
            places.append((match.start(), match.span(1)))
    for name_end, (start, end) in places:
        words = prose.before(name_end, _LONGEST_SUBJECT)
        for skipped in range(len(words)):
            subject, length = subject_of(game, words[skipped:])
            # 'Reference cards (4)' are not the deck.
            if subject and skipped + length == len(words) and not (skipped and subject.kind == "deck"):
                yield Claim(prose, start, end, number_in(prose.text[start:end]), subject)
                break


def _before_a_name(game: Game, prose: Prose, is_stock: bool) -> Iterator[Claim]:
    for match in re.finditer(rf"{NUMBER}|(?<![\w.,])\d{{1,6}}(?=x )", prose.text, re.IGNORECASE):
        last = prose.sentence_at(match.start())[1]
        words = prose.words_in(match.end(), min(last, match.end() + 200))[:_LONGEST_SUBJECT]
        if not words or prose.text[match.end() : words[0].start] not in (
            " ",
            "\n",
            "\xa0",
            " × ",
            "x ",
            "× ",
        ):
            continue
        subject, length = subject_of(game, words)
        if subject and _is_a_count(prose, match.start(), words[length - 1].end, is_stock):
            yield Claim(prose, *match.span(), number_in(match[0]), subject)


def _is_a_count(prose: Prose, start: int, end: int, is_stock: bool) -> bool:
    first, last = prose.sentence_at(start)
    lead, rest = prose.text[max(first, start - 400) : start].lower(), prose.after(end)[: last - end]
    if _NOT_THE_END.match(rest):
        return False
    if _SUPPOSING.search(lead) or re.match(
        r",? (?:\w+ ){0,2}(?:each|per|left|in (?:play|a|your|their))\b", rest
    ):
        return False
    is_listed = not lead.strip() or lead.rstrip().endswith((",", ":", ";", "(", " and"))
    if is_in_parts_list(prose) and is_listed:
        return True
    if prose.key == "item" and start == 0 and not rest.strip(" ."):
        return is_stock
    if re.match(r" exists?\b", rest):
        return True
    if lead == "the " and re.match(
        r" (?:are (?:kept|set|shuffled|split|divided|never)|form|make up|stay)\b", rest
    ):
        return True
    inventory = _INVENTORY.search(lead)
    if inventory and (
        is_listed or re.fullmatch(r" (?:only |just |exactly |also )?", lead[inventory.end() :])
    ):
        return "there" not in inventory[0] or not re.match(
            r" in (?!all|total|th\w+ (?:draw )?" + _WHOLE + ")", rest
        )
    if _HANDLING.search(lead[-24:]):
        return False
    return bool(
        _ALL_OF.search(lead) or (_IN_ALL.match(rest) and not re.search(r"put|place|leave|return", lead))
    )


def subject_of(game: Game, words: list[Word]) -> tuple[Subject | None, int]:
    """What the words begin by naming, and how many of them name it."""
    stems = [word.stem for word in words]
    skipped = 0
    while True:
        for length in range(len(stems), skipped, -1):
            key = tuple(stems[skipped:length])
            named = list(game.names.called(" ".join(word.text for word in words[skipped:length])))
            if named or key in game.by_type:
                length += stems[length : length + 1] == ["card"]
                if key in game.by_type:
                    typed = " ".join(word.text for word in words[skipped:length])
                    return Subject(
                        typed, game.by_type[key] + [c for c in named if c not in game.by_type[key]], "type"
                    ), length
                return Subject(f"'{named[0].label}'", named, "card"), length
        if stems[skipped : skipped + 1] == ["card"]:
            return Subject("the deck", game.cards, "deck"), skipped + 1
        if skipped >= len(stems) or stems[skipped] not in _WITHOUT_MEANING:
            return None, 0
        skipped += 1


def fair_counts(game: Game, claim: Claim) -> set[int]:
    """Every number that the claim could rightly give: of copies or of designs, in all or in one part."""
    cards = claim.subject.cards
    first, last = claim.prose.sentence_at(claim.start)
    said = {word.stem for word in claim.prose.words_in(first, last)}
    near = said | {part for heading in claim.prose.headings[-1:] for part in fold(heading)}
    fair = {
        sum(card.count for card in cards),
        sum(c.count for c in cards if c.pile == DRAW_PILE and not c.given_only),
    }
    named = {card for mention in game.mentions[claim.prose] for card in mention.cards}
    if said & stem_set("different distinct unique kinds designs") or (len(cards) > 1 and named >= set(cards)):
        fair |= {len(cards), len({card.name for card in cards})}
    if claim.subject.kind == "card":
        return fair - {0} or {0}
    groups: dict[str, Counter[str]] = {}
    for card in cards:
        for field, value in [("pile", card.pile), *card.fields.items()]:
            groups.setdefault(field, Counter())[str(value)] += card.count
    for field, sizes in groups.items():
        # 'Shuffle the 15 rooms' is fair where each zone has 15, or where the sentence names a zone that has.
        is_even = claim.subject.kind == "type" and len(set(sizes.values())) == 1 and len(sizes) < len(cards)
        is_meant = field == "pile" or is_even or near >= set(fold(field))
        for value, size in sizes.items():
            if is_meant or (value[:1].isalpha() and near >= set(fold(value))):
                fair.add(size)
    return fair - {0} or {0}
