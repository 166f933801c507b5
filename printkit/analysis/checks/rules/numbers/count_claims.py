"""Reads where the rules say how many there are of a card, a type or the whole deck."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from printkit.analysis.vocabulary.language.english import stem_set
from printkit.analysis.vocabulary.reading.quantities import Quantity
from printkit.analysis.vocabulary.reading.text import Excerpt, GameText, WrittenWord
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.deck.model import Card

_WHOLE = r"(?:deck|game|pack|box|tin|set|draw pile|edition)"
_HAS = (
    r"(?:has|contains|holds|includes|comprises|consists of|uses|is made(?: up)? of|comes with|is played with)"
)
# 'A set consists of 3 cards' tells of a combination.
INVENTORY = re.compile(
    rf"\b(?:(?<!\ba ){_WHOLE} (?:\w+ )?{_HAS}|there (?:are|is)|you (?:should|will|ought to) (?:have|find))\b"
)
SUPPOSING = re.compile(
    r"\b(?:if|when|whenever|once|until|unless|while|suppose|say|example|now|remain\w*|left(?! and| or)|least"
    r"|most|than|up to|each(?! of the)|per|your own|builds?|variant|variation|instead|only \w+ players"
    r"|in play"
    r"|on the (?:table|board)|hand|top|bottom|rest|other)\b"
)
_HANDLING = re.compile(r"\b(?:reveal|discard|pass|play|keep|flip|draw|score|return|replace)s? all\b")
_NARROWED = re.compile(
    r"-|['’]s| (?:that|which|you|of|from|for|marked|numbered|showing|next|on|at|face"
    r"|types?|kinds?|piles?|slots?|spaces?|rows?|limit|sizes?|backs?|colou?rs?|suits?|categories|decks?"
    r"|tokens?|markers?|counters?)\b"
)
_ALL_OF = re.compile(
    r"(?:\ball(?: of)?(?: the)?|\b(?:shuffle|set aside|separate|sort|find|take out|lay out)(?: together)? the"
    rf"|\b(?:the|this|is a|with a|standard|full) {_WHOLE} of)\s$"
)
_IN_ALL = re.compile(
    rf"[\w ]{{0,30}}? (?:altogether|in (?:all|total|(?:the|this) (?:draw |whole )?{_WHOLE}))\b"
)
_SUMS_UP = re.compile(r"\W*(?:(?:grand |in )?total\W*|(?:that|this)(?: is| makes| comes to|['’]s) )")
_FILLERS = stem_set("copies of the different distinct unique playing x game")
_COUNT_HEADER = re.compile(
    r"(?i)\W*(?:count|copies|quantity|qty|number|no|amount|cards|how many|#|total)(?: (?:in|of) .*| \w+ed)?"
    r"\W*|#"
)
_LONGEST_SUBJECT = 8


class Subject(NamedTuple):
    """What is counted, and the cards that it stands for."""

    name: Excerpt
    cards: list[Card]
    kind: str
    """ "deck", "type", "value" or "card"."""


class Claim(NamedTuple):
    place: Excerpt
    number: int
    subject: Subject
    is_stated: bool
    """Whether its own sentence says that this is how many the game has. If not, it is an entry of a list."""


def claims(vocabulary: Vocabulary) -> Iterator[Claim]:
    game = vocabulary.game
    for text in game.explanations:
        if text.is_example or text.role == "caption":
            continue
        for quantity in vocabulary.quantities[text]:
            if claim := _before_a_name(vocabulary, quantity) or _after_a_name(vocabulary, quantity):
                yield claim
        for match in re.finditer(r"(?<=\s)\(?[x×](\d{1,6})\b", text.plain):
            if subject := _ending_at(vocabulary, Excerpt(text, *match.span())):
                yield Claim(Excerpt(text, *match.span(1)), int(match[1]), subject, is_stated=False)
    for header, *rows in game.tables:
        for title, cell in zip(header, rows[0], strict=False) if len(rows) == 1 else ():
            if (
                title
                and cell
                and len(cell.words) == 1
                and (subject := subject_of(vocabulary, title, title.words))
            ):
                yield from (
                    Claim(count, count.number, subject, is_stated=False)
                    for count in vocabulary.quantities[cell]
                )
        for column, title in enumerate(header):
            is_headed = bool(title and _COUNT_HEADER.fullmatch(title.plain))
            # Under another heading, a count must be vouched for by those beside it.
            for row in rows if is_headed or (len(header) == 2 and column == 1) else ():
                name, cell = row[0 if column else min(1, len(row) - 1)], row[column]
                if name and cell and not name.is_example and len(cell.words) <= 2:
                    subject = subject_of(vocabulary, name, name.words)
                    if subject and not name.noun_phrase_at(subject.name.end):
                        counts = vocabulary.quantities[cell][:1]
                        yield from (Claim(count, count.number, subject, is_headed) for count in counts)


def subject_of(vocabulary: Vocabulary, text: GameText, words: list[WrittenWord]) -> Subject | None:
    """What the words begin by naming."""
    mentions = {mention.start: mention for mention in vocabulary.mentions[text] if not mention.is_short}
    cards: list[Card] | None = None
    kind, first, end = "deck", None, 0
    for index, word in enumerate(words):
        if word.start < end:
            continue
        if index and not text.are_joined(words[index - 1], word):
            break
        mention = mentions.get(word.start)
        terms = (
            [t for t in mention.terms if t.kind in ("type", "card", "value") and t.cards] if mention else []
        )
        if mention and terms and not (word.stem == "card" and mention.end == word.end):
            # 'Fire Spells' are the cards that are both.
            named = list(dict.fromkeys(card for term in terms for card in term.cards))
            cards = named if cards is None else [card for card in cards if card in named]
            kind = "type" if any(term.kind == "type" for term in terms) else terms[0].kind
            first, end = first or word, mention.end
        elif word.stem == "card":
            if (
                word.lower == "card"
                and text.noun_phrase_at(word.end, 1)
                and word is not words[-1]
                and words[index + 1].stem not in _FILLERS
            ):
                return None  # '2 card summary sheets'
            return Subject(
                Excerpt(text, (first or word).start, word.end),
                vocabulary.game.cards if cards is None else cards,
                kind,
            )
        elif first or word.stem not in _FILLERS:
            break
    return (
        Subject(Excerpt(text, first.start, end), cards, kind) if first and cards and kind != "value" else None
    )


def _ending_at(vocabulary: Vocabulary, count: Excerpt) -> Subject | None:
    """What is named from the start of an item, or from a comma, up to its count."""
    words = count.words_before(_LONGEST_SUBJECT)
    for index, word in enumerate(words):
        lead = count.text.plain[count.sentence.start : word.start].strip()
        if not lead or lead.endswith((",", ";", ":", " and")):
            subject = subject_of(vocabulary, count.text, words[index:])
            if subject and subject.name.end >= words[-1].end:
                return subject
    return None


def _after_a_name(vocabulary: Vocabulary, count: Quantity) -> Claim | None:
    """'Crate (5)', 'Crates: 5', 'the deck (40 cards)' and 'Crate appears 5 times'."""
    before, after, text = count.before, count.after, count.text
    if SUPPOSING.search(before):
        return None
    if re.match(rf"[- ]card (?:draw )?{_WHOLE}\b", after) or (
        re.search(rf"\bthe {_WHOLE} \($", before) and after.startswith(" cards)")
    ):
        whole = Subject(count.phrase, vocabulary.game.cards, "deck")
        return None if SUPPOSING.search(after) else Claim(count, count.number, whole, is_stated=True)
    if re.match(r" (?:in all|in total|altogether)\b", after) and re.search(
        r"\bcards\W+(?:or |making )?$", before
    ):
        whole = Subject(count.sentence.text.excerpt(count.words_before(1)), vocabulary.game.cards, "deck")
        return Claim(count, count.number, whole, is_stated=False)
    if re.search(r": there (?:are|is) (?:only |just )?$", before) and not count.noun:
        colon = count.sentence.start + before.rindex(":")
        subject = _ending_at(vocabulary, Excerpt(text, colon, colon))
        return Claim(count, count.number, subject, is_stated=True) if subject else None
    if after.startswith(" times") and (
        verb := re.search(r" (?:appears|occurs|comes|is in the \w+) $", before)
    ):
        start = count.start - len(verb[0])
        subject = _ending_at(vocabulary, Excerpt(text, start, start))
        return Claim(count, count.number, subject, is_stated=True) if subject else None
    is_entry = re.search(r"(?:[(:×]|\s[-–—x]) ?$", before) and re.match(
        r"(?: cards?| copies)?(?:[).,;]|\s*$)", after
    )
    if is_entry and (
        subject := _ending_at(vocabulary, Excerpt(text, count.start - 2 * before.endswith(" x "), count.end))
    ):
        return Claim(count, count.number, subject, is_stated=False)
    return None


def _sums_up_the_deck(count: Quantity, subject: Subject) -> bool:
    """'Total: 54 cards' and 'That makes 54 cards'. A number far from the deck's is some other total."""
    copies = sum(card.count for card in subject.cards)
    return bool(_SUMS_UP.fullmatch(count.before)) and abs(copies - count.number) <= copies / 4


def _before_a_name(vocabulary: Vocabulary, count: Quantity) -> Claim | None:
    text = count.text
    words = text.words_in(count.end, min(count.sentence.end, count.end + 200))[:_LONGEST_SUBJECT]
    if not words or count.is_bonus or text.plain[count.end : words[0].start].strip() not in ("", "×", "x"):
        return None
    # 'There are 36 cards, of which ten are Cars.'
    if share := re.match(r" (?:of (?:them|these|those|which) )?are ", count.after):
        subject = subject_of(vocabulary, text, [w for w in words if w.start >= count.end + share.end()])
        is_of_the_deck = re.search(r"\bcards\b", text.plain[: count.start]) and (
            INVENTORY.search(text.plain[: count.start].lower())
        )
        is_sure = subject and is_of_the_deck and not SUPPOSING.search(count.before)
        return Claim(count, count.number, subject, is_stated=True) if subject and is_sure else None
    if not (subject := subject_of(vocabulary, text, words)):
        return None
    lead, rest = count.before, subject.name.after
    if SUPPOSING.search(lead) or re.match(
        r",? (?:\w+ ){0,2}(?:each|per|left|in (?:play|a|your|their))\b", rest
    ):
        return None
    is_listed = not lead.strip() or lead.rstrip().endswith(
        (",", ":", ";", "(", " and", "-", "–", "—", " plus", " namely")
    )
    is_listed = is_listed or (subject.kind == "deck" and bool(re.match(r": \d+ \w.*\d", rest)))
    is_placed = (
        lead.endswith("the ") and subject.kind != "deck" and rest.startswith((" face", " next", " on", " at"))
    )
    # '23 Ships and 16 Ports (39 cards)' gives a total, but 'the market (5 cards)' a part.
    if lead.endswith("(") and subject.kind == "deck" and len(re.findall(r"\d+ \w", lead)) < 2:
        return None
    if (
        _NARROWED.match(rest)
        and not is_placed
        and not (is_listed and rest.startswith((" that", " which", " for")))
    ):
        return None
    if rest.startswith(" with") and not is_listed:
        return None
    inventory = INVENTORY.search(lead)
    if inventory and (
        is_listed or re.fullmatch(r" (?:only |just |exactly |also |a total of )?", lead[inventory.end() :])
    ):
        is_elsewhere = "there" in inventory[0] and re.match(
            rf" in (?!all|total|th\w+ (?:draw )?{_WHOLE})", rest
        )
        return None if is_elsewhere else Claim(count, count.number, subject, is_stated=True)
    is_all = (
        lead.endswith("the ")
        and subject.kind != "deck"
        and (subject.name.words[-1].stem == "card" or count.number > 4)
    )
    is_stated = (
        re.match(r" exists?\b", rest)
        or (subject.kind == "deck" and _sums_up_the_deck(count, subject))
        or (
            lead == "the "
            and re.match(r" (?:are (?:kept|set|shuffled|split|divided|never)|form|make up|stay)\b", rest)
        )
        or ((is_all or _ALL_OF.search(lead)) and not _HANDLING.search(lead[-24:]))
        or (_IN_ALL.match(rest) and not re.search(r"put|place|leave|return|draw|take|play", lead))
    )
    return Claim(count, count.number, subject, bool(is_stated)) if is_stated or is_listed else None
