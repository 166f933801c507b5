import math
import re
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

from printkit.analysis.checks.bounds import Bounds, parse_bounds
from printkit.analysis.checks.page import FindingPage
from printkit.analysis.vocabulary.reading.game import Game
from printkit.base.chance import chance_of_at_least, percent
from printkit.base.findings import Finding, Findings, Problem, Related
from printkit.base.limits import MAX_COPIES, over_limit
from printkit.base.names import counted, did_you_mean, listed
from printkit.base.positions import Origin
from printkit.deck.filters import Filter, field_value, parse_filter, warn_of_absent_values
from printkit.deck.keys import COUNT, NAME, PLAIN, REASON, WORD_LIST
from printkit.deck.kinds import Key, ListOf, Reading, Scalar, Table
from printkit.deck.markup import printed
from printkit.deck.model import DRAW_PILE, Card
from printkit.deck.references import folded

PAGE = FindingPage(
    "requirement",
    "a rule of the designer's own that the deck breaks",
    """
    Each is a `[[require]]` table with a `message` and at least one of `each`, `count`, `every` and `odds`.
    This finding is an error, which a waiver can silence.
    """,
    """
    [[require]]
    message = "There are three keys"
    where = "type=Key"
    count = 3

    [[card]]
    name = "Brass Key"
    type = "Key"
    count = 2
    """,
)
_COPIES = Scalar((int, str), "a number of copies", 'Write it like 15, ">=3" or "2-4".', parse_bounds)


def _chance(typed: str) -> Bounds | None:
    bounds = parse_bounds(typed, "%")
    return bounds if bounds and bounds.sign not in ("", "=") and bounds.high <= 100 else None


_ODDS = Table(
    {
        "hand": Key(COUNT, "How many cards are drawn.", required=True),
        "at_least": Key(COUNT, "How many of them are to match."),
        "pile": Key(NAME, "The pile that they are drawn from."),
        "chance": Key(
            Scalar((str,), "a bound or a range, in per cent", 'Write it like ">=70%" or "40-60%".', _chance),
            'The bounds of the chance, such as ">=70%".',
            required=True,
        ),
    }
)
REQUIREMENT = Table(
    {
        "message": Key(REASON, "What must hold, in your words.", required=True),
        "where": Key(NAME, "A filter that picks the cards."),
        "each": Key(NAME, "A filter that each picked card must match."),
        "count": Key(_COPIES, "How many copies are picked."),
        "per": Key(WORD_LIST, "Fields, for each of whose values the count holds."),
        "every": Key(Table(others=ListOf(PLAIN, "Write it like [1, 2, 3].")), "Fields, with their values."),
        "odds": Key(_ODDS, "The chance of drawing picked cards."),
    }
)
_AT_LEAST_ONE = Bounds(">=", Fraction(1), Fraction(1), "at least 1")
_MOST_GROUPS_SHOWN = 5


def check(game: Game) -> Iterator[Finding]:
    for requirement in game.deck.requirements:
        mistakes = Findings()
        table = Reading(mistakes).read(REQUIREMENT, dict(requirement.table), requirement.origin)
        yield from mistakes
        try:
            yield from () if mistakes else _Requirement(game, table, requirement.origin).breaches()
        except Problem as problem:
            yield from problem.findings


class _Requirement:
    def __init__(self, game: Game, table: dict[str, Any], origin: Origin) -> None:
        self.game, self.table, self.origin = game, table, origin
        if not table.keys() & {"each", "count", "every", "odds"}:
            raise Problem(
                "missing-key", "this requirement tests nothing", "Add each, count, every or odds.", origin
            )
        if "per" in table and not table.keys() & {"count", "every"}:
            raise Problem("missing-key", "'per' needs a 'count'", "Add one, like count = 1.", origin / "per")
        self.picked = game.cards
        if "where" in table:
            picks = self._filter("where")
            self.picked = list(filter(picks, game.cards)) or list(filter(picks, game.printed))

    def _filter(self, key: str, text: str | None = None) -> Filter:
        try:
            return parse_filter(text or self.table[key], self.game.deck)
        except Problem as problem:
            raise Problem(problem.code, problem.message, problem.hint, self.origin / key) from None

    def _absent_values(self) -> Findings:
        """`each`, and a count of 0, may forbid a value, so there only a likely typo is reported."""
        doubts = Findings()
        forbids = "count" in self.table and not self.table["count"].hold(1) and self.table["count"].hold(0)
        for key, only_misspelt in (("where", forbids), ("each", True)):
            if key in self.table:
                self._filter(key)
                where = self.origin / key
                warn_of_absent_values(
                    self.table[key], self.game.deck, doubts, where, only_misspelt=only_misspelt
                )
        return doubts

    def breaches(self) -> Iterator[Finding]:
        yield from self._absent_values()
        if "each" in self.table:
            yield from self._each()
        if "count" in self.table or "every" in self.table:
            yield from self._counts()
        if "odds" in self.table:
            yield from self._odds(self.table["odds"])

    def _breach(self, key: str, what: str, hint: str, cards: list[Card] | None = None) -> Finding:
        related = tuple(Related(f"'{card.label}' is counted", card.where()) for card in (cards or [])[:3])
        message = f"{self.table['message'].rstrip('.')}: {what}"
        return Finding(PAGE.code, "error", message, (self.origin / key).position(), None, hint, related)

    def _card_breach(self, key: str, card: Card, field: str, what: str) -> Finding:
        required = (Related("required here", (self.origin / key).position()),)
        message = f"{self.table['message'].rstrip('.')}: '{card.label}' {what}"
        hint = "Change the card, or the requirement."
        return Finding(PAGE.code, "error", message, card.where(field), card.label, hint, required)

    def _each(self) -> Iterator[Finding]:
        text, passes = self.table["each"], self._filter("each")
        if not self.picked:
            yield self._breach("where", "no card is picked, so nothing is tested", "Correct 'where'.")
        fields = [name.strip() for name in re.findall(r"(?:^|,)([^=!<>~,]+)[=!<>~]", text)]
        for card in self.picked:
            if not passes(card):
                has = [f"{name} {_shown(field_value(card, name))}" for name in dict.fromkeys(fields)]
                what = f"has {listed(has)}, which fails {text}" if has else f"is not {text}"
                yield self._card_breach("each", card, fields[0] if fields else "name", what)

    def _axes(self) -> dict[str, dict[str, str]]:
        """For each field, its values as shown, by their folded form."""
        axes = {}
        for name in self.table.get("per", ()):
            self._filter("per", f"{name}=")
            values = [value for card in self.game.cards + self.picked for value in _values(card, name)]
            axes[name] = {folded(value): value for value in values}
        for name, typed in self.table.get("every", {}).items():
            self._filter("every", f"{name}=")
            axes[name] = {folded(printed(value)): printed(value) for value in typed}
        if (groups := math.prod(map(len, axes.values()))) > MAX_COPIES:
            raise over_limit(
                f"this requirement has {groups:,} combinations", f"{MAX_COPIES:,}", None, self.origin
            )
        return axes

    def _counts(self) -> Iterator[Finding]:
        axes, bounds = self._axes(), self.table.get("count", _AT_LEAST_ONE)
        key = "count" if "count" in self.table else "every"
        groups: dict[tuple[str, ...], list[Card]] = defaultdict(list)
        for card in self.picked:
            for name in self.table.get("every", ()):
                for value in _values(card, name):
                    if folded(value) not in axes[name]:
                        yield self._card_breach(
                            "every", card, name, f"has {name} {value}, which is not listed"
                        )
            for group in product(*({folded(value) for value in _values(card, name)} for name in axes)):
                groups[group].append(card)
        wrong = [g for g in product(*axes.values()) if not bounds.hold(sum(card.count for card in groups[g]))]
        for group in wrong[:_MOST_GROUPS_SHOWN]:
            cards = groups[group]
            copies = sum(card.count for card in cards)
            among = listed([f"{name} {axes[name][value]}" for name, value in zip(axes, group, strict=True)])
            what = f"there {'is' if copies == 1 else 'are'} {counted(copies, 'card')}"
            what += f" with {among}" if axes else ""
            hint = f"The count must be {bounds.words}."
            if group == wrong[:_MOST_GROUPS_SHOWN][-1] and len(wrong) > _MOST_GROUPS_SHOWN:
                hint += f" It is wrong for {len(wrong) - _MOST_GROUPS_SHOWN:,} more."
            yield self._breach(key, what, hint, cards if len(cards) <= 3 else None)

    def _odds(self, odds: dict[str, Any]) -> Iterator[Finding]:
        name, hand, wanted = odds.get("pile", DRAW_PILE), odds["hand"], odds.get("at_least", 1)
        pile = sum(card.count for card in self.game.cards if card.pile == name)
        if not pile:
            piles = sorted({card.pile for card in self.game.cards})
            hint = did_you_mean(name, piles) or f"The deck's piles are: {listed(piles)}."
            raise Problem(
                "bad-value", f"no card is in the pile '{name}'", hint, self.origin / "odds" / "pile"
            )
        matching = sum(card.count for card in self.picked if card.pile == name and not card.is_piece)
        chance = chance_of_at_least(wanted, matching=matching, pile=pile, drawn=hand)
        if hand > pile:
            yield self._breach("odds", f"a hand of {hand:,} is more than the pile's {pile:,}", "Draw fewer.")
        elif not odds["chance"].hold(chance * 100):
            what = f"the chance of at least {wanted:,} in a hand of {hand:,} is {percent(chance)}"
            hint = f"It must be {odds['chance'].words}; {matching:,} of the pile's {pile:,} cards match."
            yield self._breach("odds", what, hint)


def _values(card: Card, name: str) -> list[str]:
    value = field_value(card, name)
    return [
        printed(item) for item in (value if isinstance(value, list) else [value]) if item not in (None, "")
    ]


def _shown(value: object) -> str:
    return "blank" if value in (None, "", []) else printed(value)
