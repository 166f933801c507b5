"""Silences the findings that the designer has waived, and reports the waivers that silence nothing."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from printkit.analysis.checks.page import FindingPage
from printkit.base.findings import Finding
from printkit.base.names import did_you_mean
from printkit.deck.model import Deck, Waiver

PAGE = FindingPage(
    "unused-waiver",
    "a waiver that silences nothing",
    """
    The fault was mended, or the waiver's `code` or `words` are mistyped. Left in, it would hide the next
    such fault. It cannot itself be waived. A waiver of something that only `--all` reports is never unused.
    """,
    """
    [[card]]
    name = "Raft"
    printkit.waive = { code = "spelling", reason = "The rats cannot spell." }
    """,
)
_MOSTLY_STYLE = ("odd-one-out",)
"""Whether these find anything depends on the habits of the whole deck, so their waivers may wait."""


def can_be_waived(finding: Finding) -> bool:
    """Any other error means that the print would be wrong."""
    return finding.severity != "error" or finding.code == "requirement"


def apply_waivers(
    deck: Deck, findings: Iterable[Finding], codes: Collection[str], sought: Collection[str] | None
) -> tuple[list[Finding], list[Finding]]:
    """The findings that stand, and those that are waived.

    `codes` are offered for a mistyped one. After a partial check, `sought` holds those looked for.
    """
    on_cards: dict[str | None, list[Waiver]] = defaultdict(list)
    for card in deck.cards + deck.pieces:
        on_cards[card.label] += card.waivers
    kept: list[Finding] = []
    waived: list[Finding] = []
    used: set[Waiver] = set()
    for finding in findings:
        # A fault that is reported once for several cards can be waived on any of them.
        own = [waiver for place in finding.places for waiver in on_cards.get(place.card, ())]
        matching = [waiver for waiver in (*own, *deck.waivers) if _matches(waiver, finding)]
        used.update(matching)
        (waived if matching and can_be_waived(finding) else kept).append(finding)
    in_force = {
        waiver: card.label for card in deck.cards + deck.pieces if card.count for waiver in card.waivers
    }
    for waiver, label in (dict.fromkeys(deck.waivers) | in_force).items():
        if (
            waiver not in used
            and waiver.code not in _MOSTLY_STYLE
            and (sought is None or waiver.code in sought)
        ):
            typo = None if waiver.code in codes else did_you_mean(waiver.code, codes)
            message = f"this waiver of {waiver.code} matches no finding"
            place = (waiver.origin / "code").position()
            kept.append(Finding(PAGE.code, "warning", message, place, label, typo or "Remove it."))
    return kept, waived


def _matches(waiver: Waiver, finding: Finding) -> bool:
    return waiver.code == finding.code and (waiver.words or "").casefold() in finding.message.casefold()
