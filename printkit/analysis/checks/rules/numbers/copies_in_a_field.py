"""A field that adds up to the rules' counts holds the copies, although it was not read so."""

from printkit.analysis.checks.rules.numbers.count_claims import Claim
from printkit.analysis.checks.warn import warning
from printkit.analysis.vocabulary.reading.game import Game
from printkit.base.findings import Finding, Related

_CODE = "number-mismatch"
_FEWEST_CARDS = 3


def explained_by_a_field(game: Game, wrong: list[Claim]) -> list[Finding] | None:
    """What to report in place of these wrong counts; None if no field explains all but one of them."""
    if any(card.count != 1 for card in game.cards):
        return None
    for column, cells in game.columns_by_card.items():
        copies = {card: value for card, value in cells.items() if type(value) is int}
        sums = {claim.place: sum(copies.get(card, 0) for card in claim.subject.cards) for claim in wrong}
        fitting = [claim for claim in wrong if claim.number == sums[claim.place]]
        is_telling = any(len(claim.subject.cards) >= _FEWEST_CARDS for claim in fitting)
        if len(copies) == len(game.cards) and is_telling and len(fitting) >= len(wrong) - 1:
            lists = [claim.place.text.block for claim in fitting] if len(fitting) > 1 else []
            odd = [c for c in wrong if c not in fitting and (c.is_stated or c.place.text.block in lists)]
            return [*_unread(game, column, fitting), *(_unlike(game, column, c, sums[c.place]) for c in odd)]
    return None


def _unread(game: Game, column: str, fitting: list[Claim]) -> list[Finding]:
    label = game.deck.label_of(column)
    if any(
        found.code == "ambiguous-column" and f" {label} " in found.message for found in game.deck.findings
    ):
        return []  # the list's reader has asked about it already
    return [
        warning(
            _CODE,
            max(fitting, key=lambda claim: claim.number).place,
            f"the rules count the cards by the column {label}, but each card prints once",
            f'If it holds the copies, add map = {{ count = "{label}" }} to the list\'s [[source]].',
            _column(game, column),
            also=[claim.place for claim in fitting],
        )
    ]


def _unlike(game: Game, column: str, claim: Claim, total: int) -> Finding:
    said = f"{claim.number:,} {'cards' if claim.subject.kind == 'deck' else claim.subject.name}"
    message = f"the rules say {said}, but the column {game.deck.label_of(column)} adds up to {total:,}"
    return warning(_CODE, claim.place, message, "Correct the rules or the counts.", _column(game, column))


def _column(game: Game, column: str) -> Related:
    return Related("the column", game.cards[0].field_origin(column).position())
