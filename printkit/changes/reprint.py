"""Works out which cards to print, and which to take out, to turn an old printing into the present deck."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from printkit.base.findings import Finding, Findings
from printkit.base.names import listed
from printkit.base.sources import ReadOptions
from printkit.changes.snapshot import CardState, Snapshot, take_snapshot
from printkit.changes.versions import Version, snapshot_of
from printkit.deck.model import Card, Deck
from printkit.faces.renderer import FaceRenderer


@dataclass(frozen=True)
class Reprint:
    copies: Mapping[Card, int]
    """The present cards and pieces to print."""
    pull: Sequence[tuple[str, int]]
    """Each old card to take out, by its old name, and how many copies."""
    findings: tuple[Finding, ...] = ()


def plan_reprint(
    deck: Deck, old: Version, options: ReadOptions | None = None, *, renderer: FaceRenderer | None = None
) -> Reprint:
    """Only paper counts: an old copy serves wherever its front and back are still wanted."""
    findings = Findings()
    before = snapshot_of(old, deck.path, options, findings)
    now = take_snapshot(deck, findings, renderer)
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
    _warn_of_recolouring(before, now, {card.type for card in now.cards if wanted[card]}, findings)
    labels = before.labels()
    cards = zip((*deck.cards, *deck.pieces), now.cards, strict=True)
    return Reprint(
        {card: wanted[state] for card, state in cards if wanted[state]},
        [(labels[card], count) for card, count in spare.items() if count],
        tuple(findings),
    )


def _warn_of_recolouring(before: Snapshot, now: Snapshot, reprinted: set[str], findings: Findings) -> None:
    """Automatic colours keep apart, so one type more or less can move the others."""
    kept = {name: color for name, color in before.colors.items() if name in now.colors}
    if moved := [repr(name) for name in kept if kept[name] != now.colors[name] and name in reprinted]:
        lines = (f'{json.dumps(name, ensure_ascii=False)}.color = "{color}"' for name, color in kept.items())
        findings.warning(
            "types-recoloured",
            f"the deck's types have changed, and with them the automatic colour of {listed(moved, 8)}",
            hint=f"To keep the old cards, put these lines under [types]: {'; '.join(lines)}.",
        )
