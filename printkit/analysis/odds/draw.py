"""What a shuffled pile deals: its composition, the exact chances, and sample hands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from random import Random

from printkit.base.chance import chance_of_at_least, chance_of_exactly
from printkit.base.findings import Finding, Findings, Problem
from printkit.base.names import counted, did_you_mean, listed
from printkit.base.positions import Position
from printkit.base.sources import ReadOptions
from printkit.deck.csv_table import cell_text, field_names
from printkit.deck.filters import field_value, parse_filter, warn_of_absent_values
from printkit.deck.loading.load import load_deck
from printkit.deck.model import DRAW_PILE, Card, Deck

USUAL_HAND = 5
_CARD_KEYS = ("name", "type", "id", "pile")
_MOST_COUNTS = 20


class _Unsaid(int):
    """A default that gives way to the deck's own setting, as the same number from a caller does not."""


USUAL_PER_TURN = _Unsaid(1)


@dataclass(frozen=True)
class Odds:
    """The chances of drawing the cards of one group, or those that match one filter."""

    label: str
    copies: int
    chance: Fraction
    """Of at least the wanted number, in the opening hand."""
    by_turn: tuple[Fraction, ...]
    """Of having drawn at least that many by turn 1, 2, and so on."""
    exactly: tuple[Fraction, ...]
    """Of exactly 0, 1, 2... in the opening hand, up to 20."""
    average: Fraction
    """How many an opening hand holds on average."""


@dataclass(frozen=True)
class OddsResult:
    deck: str
    pile: str
    copies: int
    other_piles: tuple[tuple[str, int], ...]
    hand: int
    at_least: int
    per_turn: int
    first_turn: int
    refill: bool
    """Whether the cards of later turns replace those that were played."""
    seen: tuple[int, ...]
    """The cards drawn in all by turn 1, 2, and so on."""
    among: str
    """The filter that chose the cards of the pile, if one did."""
    left_out: int
    by: str
    groups: tuple[Odds, ...]
    """The pile's composition, the largest group first."""
    matches: tuple[Odds, ...]
    """One for each filter."""
    seed: int
    hands: tuple[tuple[str, ...], ...]
    findings: tuple[Finding, ...]


def draw_odds(
    deck: Deck | str | Path,
    *,
    where: str | Sequence[str] = (),
    hand: int | None = None,
    at_least: int = 1,
    turns: int = 0,
    per_turn: int = USUAL_PER_TURN,
    first_turn: int | None = None,
    among: str | None = None,
    pile: str = DRAW_PILE,
    by: str | None = None,
    samples: int = 0,
    seed: int = 0,
    options: ReadOptions | None = None,
) -> OddsResult:
    """The odds of `at_least` cards that match each filter in `where`, in a `hand` and over `turns` turns.

    The first turn draws `first_turn` more cards and each later one `per_turn`, and nothing is put back.
    Only the cards that match `among` are shuffled. What is left unsaid comes from the deck's [draw].
    """
    if min(at_least, turns, per_turn, samples, hand or 0, first_turn or 0) < 0:
        raise Problem("bad-value", "a number of cards, turns or samples cannot be below 0")
    deck = load_deck(deck, options)
    findings = Findings(deck.findings)
    piles = Counter(card.pile for card in deck.cards for _ in range(card.count))
    pile = _pile_named(pile, piles, deck)
    cards = [card for card in deck.cards if card.count and card.pile == pile]
    if among is None:
        among = deck.draw.cards if pile == DRAW_PILE else ""
    cards = _in_use(cards, among, deck)
    size = sum(card.count for card in cards)
    left_out = piles.pop(pile) - size
    dealt = _hand_size(deck, hand, size, findings)
    first_turn, per_turn = _draws(deck, first_turn, per_turn)
    seen = [dealt + first_turn + turn * per_turn for turn in range(turns)]
    if seen and seen[-1] > size:
        whole_turns = sum(drawn <= size for drawn in seen)
        findings.notice("pile-runs-out", f"the pile runs out after {counted(whole_turns, 'turn')}")

    @cache  # a large deck has many groups, but few sizes of group
    def odds(copies: int) -> Odds:
        chance, *by_turn = (
            chance_of_at_least(at_least, matching=copies, pile=size, drawn=drawn) for drawn in (dealt, *seen)
        )
        counts = range(min(copies, dealt, _MOST_COUNTS) + 1)
        exactly = tuple(chance_of_exactly(n, matching=copies, pile=size, drawn=dealt) for n in counts)
        return Odds("", copies, chance, tuple(by_turn), exactly, Fraction(copies * dealt, size))

    by = _grouping(deck, cards, by)
    filters = [where] if isinstance(where, str) else where
    return OddsResult(
        deck=deck.name,
        pile=pile,
        copies=size,
        other_piles=tuple(piles.items()),
        hand=dealt,
        at_least=at_least,
        per_turn=per_turn,
        first_turn=first_turn,
        refill=deck.draw.refill,
        seen=tuple(min(drawn, size) for drawn in seen),
        among=among,
        left_out=left_out,
        by=by,
        groups=tuple(
            replace(odds(copies), label=label) for label, copies in _make_up(cards, by).most_common()
        ),
        matches=tuple(replace(odds(_matching(f, deck, cards, findings)), label=f) for f in filters),
        seed=seed,
        hands=_sample_hands(cards, dealt, samples, seed),
        findings=tuple(findings),
    )


def _pile_named(typed: str, piles: Counter[str], deck: Deck) -> str:
    for name in (typed, *piles):
        if name in piles and name.casefold() == typed.casefold():
            return name
    hint = f"Choose {listed(list(piles), last='or')} with --pile." if piles else None
    raise Problem(
        "unknown-pile", f"'{deck.name}' has no cards in a pile '{typed}'", hint, Position(deck.path)
    )


def _in_use(cards: list[Card], among: str, deck: Deck) -> list[Card]:
    if not among or among.casefold() == "all":
        return cards
    where = deck.origin / "draw" / "cards" if among == deck.draw.cards else None
    try:
        chosen = list(filter(parse_filter(among, deck), cards))
    except Problem as problem:
        raise Problem(problem.code, problem.message, problem.hint, where) from None
    if not chosen:
        hint = "Write a filter as for --only, such as set=base. --by FIELD lists a field's values."
        raise Problem("no-match", f"no card in the pile matches '{among}'", hint, where)
    return chosen


def _draws(deck: Deck, first_turn: int | None, per_turn: int) -> tuple[int, int]:
    """The cards drawn on the first turn, and on each later one."""
    stated = deck.draw
    if per_turn is USUAL_PER_TURN and stated.per_turn is not None:
        per_turn = stated.per_turn
    if first_turn is None:
        first_turn = stated.first_turn
    if first_turn is None:
        first_turn = 0 if stated.refill else per_turn
    return int(first_turn), int(per_turn)


def _hand_size(deck: Deck, asked: int | None, pile: int, findings: Findings) -> int:
    asked = deck.draw.hand if asked is None else asked
    stated = deck.values.get("hand_size")
    hand = asked if asked is not None else stated if type(stated) is int and stated > 0 else USUAL_HAND
    if hand > pile:
        message = f"the pile has only {counted(pile, 'card')}, so a hand of {hand:,} is all of it"
        findings.notice("pile-runs-out", message)
    return min(hand, pile)


def _grouping(deck: Deck, cards: Sequence[Card], by: str | None) -> str:
    if by is None:
        return "type" if len({card.type for card in cards}) > 1 else "name"
    known = [*_CARD_KEYS, *field_names(deck.cards)]
    if by.casefold() not in map(str.casefold, known) and all(field_value(card, by) is None for card in cards):
        hint = did_you_mean(by, known) or f"Choose {listed(known, 12, 'or')}."
        raise Problem("unknown-field", f"no card has a field '{by}'", hint)
    return by


def _make_up(cards: Sequence[Card], by: str) -> Counter[str]:
    """Copies by a field's value. A card whose field is a list counts under each of its items."""
    groups: Counter[str] = Counter()
    for card in cards:
        value = card.label if by == "name" else field_value(card, by)
        for label in dict.fromkeys(
            map(cell_text, value if isinstance(value, list | tuple) and value else [value])
        ):
            groups[label or "(none)"] += card.count
    return groups


def _matching(text: str, deck: Deck, cards: Sequence[Card], findings: Findings) -> int:
    matches = parse_filter(text, deck)
    copies = sum(card.count for card in cards if matches(card))
    told = findings.told
    warn_of_absent_values(text, deck, findings, only_misspelt=not copies)
    if not copies and findings.told == told:
        elsewhere = next((card.pile for card in deck.cards if card.count and matches(card)), None)
        hint = "With = a whole value must match, and with ~ a part of it. --by FIELD lists a field's values."
        if any(card.count and card.pile == cards[0].pile and matches(card) for card in deck.cards):
            hint = "Some are among the cards that were left out: add --among all, or --among FILTER."
        elif elsewhere:
            hint = f"Some are in another pile: add --pile {elsewhere}."
        findings.warning("no-match", f"no card in the pile matches '{text}'", None, hint)
    return copies


def _sample_hands(cards: Sequence[Card], hand: int, samples: int, seed: int) -> tuple[tuple[str, ...], ...]:
    rng, names = Random(seed), [card.label for card in cards for _ in range(card.count)]
    return tuple(tuple(rng.sample(names, hand)) for _ in range(samples))
