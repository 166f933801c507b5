"""A count of cards in the rules that the deck contradicts."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from printkit.analysis.checks.rules.numbers.copies_in_a_field import explained_by_a_field
from printkit.analysis.checks.rules.numbers.count_claims import INVENTORY, SUPPOSING, Claim, claims
from printkit.analysis.checks.warn import cited, warning
from printkit.analysis.vocabulary.language.english import fold, stem_set
from printkit.analysis.vocabulary.learning.from_columns import type_parts
from printkit.analysis.vocabulary.learning.parts_list import SHARE
from printkit.analysis.vocabulary.vocabulary import Vocabulary
from printkit.base.findings import Finding, Related
from printkit.base.names import counted
from printkit.deck.model import DRAW_PILE

CODE = "number-mismatch"
_LIST_TITLES = stem_set("the card deck pack list type overview distribution composition breakdown rules")
_BUILDS = re.compile(
    r"(?i)\b(?:build|construct|make|bring)s? (?:an?|your own|their own) deck|\bdeck construction"
    r"|\bdecks (?:must|consist)"
)
_LARGE_COUNT = 10
"""A smaller number is near the right count by chance."""
_OF_DESIGNS = stem_set("different distinct unique kinds designs")


def check(vocabulary: Vocabulary) -> Iterator[Finding]:
    blocks: dict[object, list[Claim]] = defaultdict(list)
    for claim in claims(vocabulary) if vocabulary.game.is_english else ():
        blocks[id(claim.place.text.block)].append(claim)
    checked = [
        (same, [c for c in same if c.number not in _fair_counts(vocabulary, c)]) for same in blocks.values()
    ]
    instead = explained_by_a_field(vocabulary.game, [claim for _, wrong in checked for claim in wrong])
    if instead is not None:
        yield from instead
        return
    agreeing = any(claim.number > 1 and claim not in wrong for same, wrong in checked for claim in same)
    for together, wrong in checked:
        right = [claim for claim in together if claim not in wrong and claim.number > 1]
        for claim in wrong:
            # A list whose other counts are all the deck's is a list of the deck, whatever its heading.
            is_vouched_for = len(right) >= max(2, 2 * sum(other.subject.kind != "deck" for other in wrong))
            if claim.is_stated or is_vouched_for or _lists_the_deck(vocabulary, claim):
                is_unrelated = not agreeing and vocabulary.game.has_long_rules and _is_far_off(claim)
                is_built = claim.subject.kind == "deck" and _has_built_decks(vocabulary, claim)
                is_guess = not is_vouched_for and (is_unrelated or is_built or _may_be_a_part(claim))
                yield _finding(claim, is_guess)


def _has_built_decks(vocabulary: Vocabulary, claim: Claim) -> bool:
    """Where players build their decks, the list is a pool, and the size of a deck is another number."""
    return "deck" in claim.place.sentence.plain.lower() and any(
        _BUILDS.search(text.plain) for text in vocabulary.game.rules if "shuffle" not in text.lowers
    )


def _is_far_off(claim: Claim) -> bool:
    """A count that is out of date is near the right one. Another may be of cards that the list lacks."""
    return abs(sum(card.count for card in claim.subject.cards) - claim.number) > claim.number / 4


def _lists_the_deck(vocabulary: Vocabulary, claim: Claim) -> bool:
    text = claim.place.text
    if text in vocabulary.parts_list:
        return not SUPPOSING.search(text.lead_in)
    if text.role != "item" or SHARE.search(text.lead_in):
        return False
    titles = _LIST_TITLES | set(fold(vocabulary.game.deck.name))
    if text.lead_in.endswith(":"):
        is_inventory = INVENTORY.search(text.lead_in) or set(fold(text.lead_in)) <= titles
        return bool(is_inventory) and not SUPPOSING.search(text.lead_in)
    is_bare = len(text.words) <= len(claim.subject.name.words) + 2 and not re.search(r": \d+$", text.plain)
    return is_bare and all(set(fold(heading)) <= titles for heading in text.headings[-1:])


def _may_be_a_part(claim: Claim) -> bool:
    """Whether the rules may be counting one of several decks, or cards that this list does not hold."""
    if claim.subject.kind != "deck":
        return False
    text = claim.place.text
    lead = claim.place.words_before(4)
    is_named_deck = any(
        a.is_capitalised and b.stem == "deck" and not text.starts_clause(a.start)
        for a, b in itertools.pairwise(lead)
    )
    return is_named_deck or (len(text.block) > 1 and not claim.is_stated and claim.place.start > 12)


def _fair_counts(vocabulary: Vocabulary, claim: Claim) -> set[int]:
    """Every number that the claim could rightly give: of copies or of designs, in all or in one part."""
    cards, sentence = claim.subject.cards, claim.place.sentence
    said = {word.stem for word in sentence.words}
    near = said | {
        part for title in (*sentence.text.headings[-1:], sentence.text.lead_in) for part in fold(title)
    }
    fair = {
        sum(card.count for card in cards),
        sum(card.count for card in cards if card.pile == DRAW_PILE and not card.given_only),
    }
    named = {card for mention in vocabulary.mentions[sentence.text] for card in mention.cards}
    if said & _OF_DESIGNS or (len(cards) > 1 and named >= set(cards)):
        fair |= {len(cards), len({card.name for card in cards})}
    if claim.subject.kind == "type":  # the Ships, without the Legendary Ships
        name = fold(str(claim.subject.name).removesuffix(" cards"))
        fair.add(sum(card.count for card in cards if name in map(fold, type_parts(card.type))))
    if claim.subject.kind == "deck":  # '37 cards, and the Bosses'; tokens are seldom counted either
        kept = [card for card in cards if not said.intersection(fold(card.type)) or "card" in fold(card.type)]
        fair |= {sum(card.count for card in some if "token" not in fold(card.type)) for some in (cards, kept)}
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for card in cards if claim.subject.kind != "card" else ():
        for field, value in [("pile", card.pile), ("type", card.type), *card.fields.items()]:
            groups[field][str(value)] += card.count
    others = {word.stem for word in claim.subject.name.words}
    for field, sizes in groups.items():
        # 'Shuffle the 15 rooms' is fair where each zone has 15, or where the sentence names a zone that has.
        is_even = claim.subject.kind == "type" and len(set(sizes.values())) == 1 and len(sizes) < len(cards)
        is_meant = field == "pile" or (field != "type" and (is_even or near - others >= set(fold(field))))
        for value, size in sizes.items():
            if is_meant or (value[:1].isalpha() and near >= set(fold(value))):
                fair |= {size} if is_meant or claim.subject.kind != "deck" else {size, sizes.total() - size}
    return fair - {0} or {0}


def _finding(claim: Claim, is_guess: bool) -> Finding:
    name, cards, kind = claim.subject
    copies = sum(card.count for card in cards)
    place = cards[0].where("count" if kind == "card" else "type") if cards else None
    if kind == "deck":
        drawn = sum(card.count for card in cards if card.pile == DRAW_PILE and not card.given_only)
        said, place = counted(claim.number, "card"), None
        has = f"{copies:,}" + (f", {drawn:,} of them in the draw pile" if 0 < drawn < copies else "")
    else:
        said = (
            f"{claim.number:,} of '{cards[0].label}'"
            if kind == "card" and cards
            else f"{claim.number:,} {name}"
        )
        has = f"{copies:,}{cited(place) if place else ''}"
    said += "" if str(claim.place)[0].isdigit() else f" ('{claim.place} {name}')"
    related = [Related("the card" if kind == "card" else "the first of them", place)] if place else []
    message = f"the rules say {said}, but the deck has {has}"
    return warning(
        CODE,
        claim.place,
        message,
        "Correct the rules or the counts.",
        *related,
        is_guess=is_guess,
        stands_alone=kind != "deck" and claim.number >= _LARGE_COUNT and not _is_far_off(claim),
    )
