"""Works out which cards to print, and which to take out, to turn an old printing into the present deck."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from printkit.analysis.changes.marks import earlier_mark
from printkit.analysis.changes.recoloring import warn_of_recoloring
from printkit.analysis.changes.reconcile import reconciled
from printkit.analysis.changes.snapshot import CardState, take_snapshot
from printkit.analysis.changes.versions import Version, snapshot_of
from printkit.base.findings import Finding, Findings
from printkit.base.sources import ReadOptions
from printkit.deck.model import Card, Deck


@dataclass(frozen=True)
class Reprint:
    copies: Mapping[Card, int]
    """The present cards and pieces to print."""
    pull: Sequence[tuple[str, int]]
    """Each old card to take out, by its old name, and how many copies."""
    findings: tuple[Finding, ...] = ()


def plan_reprint(deck: Deck, old: Version, options: ReadOptions | None = None) -> Reprint:
    """Only paper counts: an old copy serves wherever its front and back are still wanted."""
    findings = Findings()
    now = take_snapshot(deck, findings)
    before = snapshot_of(old, deck.path, options, findings, now)
    before = reconciled(before, now, findings)
    warn_of_recoloring(before, now, findings)
    spare = {card: card.count for card in before.cards}
    wanted = {card: card.count for card in now.cards}
    # Where several cards look alike, each keeps its own copies first.
    for by_name in (True, False):
        sleeves: dict[tuple[str, ...], list[CardState]] = defaultdict(list)
        for card in reversed(before.cards):
            sleeves[card.front, card.back, card.name * by_name].append(card)
        for card in now.cards:
            alike = sleeves[card.front, card.back, card.name * by_name]
            while alike and wanted[card]:
                kept = min(wanted[card], spare[alike[-1]])
                wanted[card] -= kept
                spare[alike[-1]] -= kept
                if not spare[alike[-1]]:
                    alike.pop()
    is_same = not any(wanted.values()) and not any(spare.values())
    if is_same and str(old).startswith("mark:") and (earlier := earlier_mark(deck, str(old))):
        hint = f"To print and list the last changes again, use --changed-since mark:{earlier}."
        findings.notice("mark-moved", f"{old} has been moved to the deck as it is now", hint=hint)
    labels = before.labels()
    cards = zip((*deck.cards, *deck.pieces), now.cards, strict=True)
    return Reprint(
        {card: wanted[state] for card, state in cards if wanted[state]},
        [(labels[card], count) for card, count in spare.items() if count],
        tuple(findings),
    )
