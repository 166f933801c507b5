"""Where the rules say how many there are of something."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from printkit.checks.reading.english import NUMBER, fold, number_in, stem_set
from printkit.checks.reading.game import Game
from printkit.checks.reading.phrases import is_in_parts_list
from printkit.checks.reading.prose import Prose, Word
from printkit.deck.model import DRAW_PILE, Card

NUMBERS = re.compile(NUMBER, re.IGNORECASE)
_WHOLE = r"(?:deck|game|pack|box|set|draw pile|edition)"
_HAS = (
    r"(?:has|contains|holds|includes|comprises|consists of|uses"
    r"|is made(?: up)? of|comes with|is played with)"
)
_INVENTORY = re.compile(rf"\b(?:{_WHOLE} (?:\w+ )?{_HAS}|there (?:are|is))\b")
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
    for prose in game.explanations:
        if not prose.is_example and prose.key not in ("cell", "caption"):
            yield from _in_sentences(game, prose)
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


def _in_sentences(game: Game, prose: Prose) -> Iterator[Claim]:
    for match in re.finditer(rf"({NUMBER})[- ]card (?:draw )?{_WHOLE}\b", prose.text, re.IGNORECASE):
        first, last = prose.sentence_at(match.start())
        if not _SUPPOSING.search(prose.text[first:last].lower()):
            yield Claim(prose, *match.span(1), number_in(match[1]), Subject("the deck", game.cards, "deck"))
    for match in re.finditer(
        r"(?<=\s)[(]?[x×] ?(\d{1,6})\b|(?<=\s)\((\d{1,6})(?: cards?| copies)?\)", prose.text
    ):
        words = prose.before(match.start(), _LONGEST_SUBJECT)
        for skipped in range(len(words)) if is_in_parts_list(prose) else ():
            subject, length = subject_of(game, words[skipped:])
            if subject and skipped + length == len(words):
                yield Claim(prose, *match.span(match.lastindex or 1), int(match[1] or match[2]), subject)
                break
    for match in re.finditer(rf"{NUMBER}|(?<![\w.,])\d{{1,6}}(?=x )", prose.text, re.IGNORECASE):
        first, last = prose.sentence_at(match.start())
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
        if subject and _is_a_count(prose, match.start(), words[length - 1].end):
            yield Claim(prose, *match.span(), number_in(match[0]), subject)


def _is_a_count(prose: Prose, start: int, end: int) -> bool:
    first, last = prose.sentence_at(start)
    lead, rest = prose.text[max(first, start - 400) : start].lower(), prose.after(end)[: last - end]
    if re.match(r"-|['’]s| (?:that|which|with|you|of|from|for|marked|numbered|showing|next|on|at)\b", rest):
        return False
    if _SUPPOSING.search(lead) or re.match(
        r",? (?:\w+ ){0,2}(?:each|per|left|in (?:play|a|your|their))\b", rest
    ):
        return False
    is_listed = not lead.strip() or lead.rstrip().endswith((",", ":", ";", "(", " and"))
    if is_in_parts_list(prose) and is_listed:
        return True
    if prose.key == "item" and start == 0 and not rest.strip(" ."):
        return not any(re.search(r"(?i)set.?up|deal|start", heading) for heading in prose.headings)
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
    if said & stem_set("different distinct unique kinds designs"):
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
