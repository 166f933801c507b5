import re
from collections.abc import Iterator

from printkit.analysis.checks.page import Page
from printkit.analysis.checks.reading.counts import Claim, claims, fair_counts
from printkit.analysis.checks.reading.english import NUMBER, number_in
from printkit.analysis.checks.reading.game import Game
from printkit.analysis.checks.reading.quoted_numbers import misquotes
from printkit.base.findings import Finding, Related
from printkit.base.names import counted
from printkit.deck.model import DRAW_PILE

PAGE = Page(
    "number-mismatch",
    "a number in the rules that the deck contradicts",
    """
    - A count of cards, of a type or of one card: "the deck has 40 cards", "there are five Crates", "shuffle
      the 12 Traps", a list of components, a table with a column such as Copies. The count of the whole
      deck or of one pile will do. Examples, sentences with "if" or "each", and lists of what is dealt or
      scores are left alone.
    - A number quoted for a card: "Musket costs 3" against its `cost`, "Musket deals 3 damage" against its
      text, or a table whose columns are named as fields.
    - More cards dealt at set-up than the draw pile holds, at the most `players`.

    A number written as a `{value}` in both places cannot drift.
    """,
    """
    [[card]]
    name = "Crate"
    count = 5
    """,
    "There are six Crates in the deck.",
)
_CARDS = r"(?: \w+)? cards?"
_PLAYERS = r"(?:(?:each|every) player|everyone|everybody|(?:all |the )?players)"
_DEAL = re.compile(
    rf"\b(?:deal|draw|give|take)(?: out)? (?:a hand of )?({NUMBER}){_CARDS},?"
    rf"(?: face[ -]\w+,?)? (?:each\b|to {_PLAYERS})"
    rf"|\b(?:deal|give) {_PLAYERS} (?:a (?:\w+ )?hand of )?({NUMBER}){_CARDS}"
    rf"|\b{_PLAYERS} (?:draws?|takes?|gets?|receives?|(?:is|are) dealt|(?:start|begin)s?(?: the game)? with) "
    rf"(?:an? (?:\w+ )?hand of )?({NUMBER}){_CARDS}",
    re.IGNORECASE,
)
_PLAYER_RANGE = re.compile(rf"(?:\d{{1,3}} ?[-–] ?(\d{{1,3}})|{NUMBER} to ({NUMBER})) players", re.IGNORECASE)
_FOR_SO_MANY = re.compile(rf"(?:(\d{{1,3}})|({NUMBER}))[ -]players?\b", re.IGNORECASE)


def check(game: Game) -> Iterator[Finding]:
    if not game.is_english:
        return
    for claim in claims(game):
        if claim.number not in fair_counts(game, claim):
            yield _miscount(claim)
    for wrong in misquotes(game):
        message = (
            f"the rules say {wrong.prose.text[wrong.start : wrong.end]}, but '{wrong.card.label}' {wrong.has}"
        )
        hint = "Correct one of them, or put the number in [values] and use it in both."
        yield wrong.prose.finding(
            PAGE.code, wrong.start, wrong.end, message, hint, Related("the card", wrong.where)
        )
    yield from _short_deals(game)


def _miscount(claim: Claim) -> Finding:
    label, cards, kind = claim.subject
    copies = sum(card.count for card in cards)
    related = [Related("the card", cards[0].where("count"))] if kind == "card" else []
    if kind == "deck":
        drawn = sum(card.count for card in cards if card.pile == DRAW_PILE and not card.given_only)
        message = f"the rules say {counted(claim.number, 'card')}, but the deck has {copies:,}"
        message += f", {drawn:,} of them in the draw pile" if 0 < drawn < copies else ""
    elif kind == "card":
        message = f"the rules say {claim.number:,} of {label}, but the deck has {copies:,}"
    else:
        message = f"the rules say {claim.number:,} {label}, but the deck has {copies:,}"
        related = [Related("the first of them", cards[0].where("type"))]
    return claim.prose.finding(
        PAGE.code, claim.start, claim.end, message, "Correct the rules or the counts.", *related
    )


def _most_players(game: Game) -> int | None:
    if numbers := re.findall(r"\d{1,3}", game.deck.players):
        return max(map(int, numbers))
    found = [match for prose in game.explanations for match in _PLAYER_RANGE.finditer(prose.text)]
    return max((number_in(match[1] or match[2]) for match in found), default=None)


def _short_deals(game: Game) -> Iterator[Finding]:
    piles: dict[str, int] = {}
    for card in game.cards:
        piles[card.pile] = piles.get(card.pile, 0) + (0 if card.given_only else card.count)
    held = piles.get(DRAW_PILE) or max(piles.values(), default=0)
    most = _most_players(game)
    for prose in game.explanations if most else ():
        for match in _DEAL.finditer(prose.text):
            first, last = prose.sentence_at(match.start())
            stated = [number_in(m[1] or m[2]) for m in _FOR_SO_MANY.finditer(prose.text, first, last)]
            players, each = min(stated, default=most or 0), number_in(match[match.lastindex or 1])
            if players * each > held and not re.search(r"their (?:own )?deck", prose.text[first:last]):
                message = (
                    f"dealing {each:,} each to {counted(players, 'player')} takes {players * each:,} cards, "
                    f"but the draw pile holds {held:,}"
                )
                place = (game.deck.origin / "deck" / "players").position()
                related = [Related("the number of players", place)] if game.deck.players else []
                hint = "Deal fewer, add cards, or allow fewer players."
                yield prose.finding(PAGE.code, *match.span(match.lastindex or 1), message, hint, *related)
