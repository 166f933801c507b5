"""Silences the findings that the designer has waived, and reports the waivers that silence nothing."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from printkit.analysis.checks.page import Page
from printkit.base.findings import Finding
from printkit.base.names import did_you_mean
from printkit.deck.model import Deck, Waiver

PAGE = Page(
    "unused-waiver",
    "a waiver that silences nothing",
    """
    The fault was mended, or the waiver's `code` or `words` are mistyped. Left in, it would hide the next
    such fault. It cannot itself be waived.
    """,
    """
    [[card]]
    name = "Raft"
    printkit.waive = { code = "spelling", reason = "The rats cannot spell." }
    """,
)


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
        matching = [w for w in (*on_cards.get(finding.card, ()), *deck.waivers) if _matches(w, finding)]
        used.update(matching)
        (waived if matching and can_be_waived(finding) else kept).append(finding)
    in_force = {
        waiver: card.label for card in deck.cards + deck.pieces if card.count for waiver in card.waivers
    }
    for waiver, label in (dict.fromkeys(deck.waivers) | in_force).items():
        if waiver not in used and (sought is None or waiver.code in sought):
            typo = None if waiver.code in codes else did_you_mean(waiver.code, codes)
            message = f"this waiver of {waiver.code} matches no finding"
            place = (waiver.origin / "code").position()
            kept.append(Finding(PAGE.code, "warning", message, place, label, typo or "Remove it."))
    return kept, waived


def _matches(waiver: Waiver, finding: Finding) -> bool:
    return waiver.code == finding.code and (waiver.words or "").casefold() in finding.message.casefold()
