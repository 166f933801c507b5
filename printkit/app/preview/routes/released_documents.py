"""The sheets and the rulebook of a snapshot, made when the page asks for them."""

import threading
from functools import lru_cache
from typing import NamedTuple, get_args

from printkit.app.preview.snapshot import Snapshot
from printkit.base.findings import Findings, Problem
from printkit.base.units import PAPERS
from printkit.jobs.printing.documents import Document, Press, with_print_table
from printkit.jobs.printing.selection import all_copies
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.sheets.options import Layout, SheetOptions

_LAYOUTS: dict[str, Layout] = {layout: layout for layout in get_args(Layout)}
_MAKING = threading.Lock()


class Order(NamedTuple):
    part: str
    """'sheets' or 'rules'."""
    paper: str
    layout: str


def documents(snapshot: Snapshot, order: Order) -> dict[str, Document]:
    """What `build` would write, by name. Raises PrintkitError where it would."""
    if order.paper not in PAPERS or order.layout not in _LAYOUTS:
        raise Problem("bad-value", "there is no such paper or layout")
    with _MAKING:
        return _make(snapshot, order)


@lru_cache(maxsize=2)
def _make(snapshot: Snapshot, order: Order) -> dict[str, Document]:
    deck, findings = snapshot.deck, Findings(snapshot.deck.findings)
    options = with_print_table(SheetOptions(paper=PAPERS[order.paper], layout=_LAYOUTS[order.layout]), deck)
    press = Press(deck, options, FaceRenderer(deck, findings, stamp=deck.print.stamp), findings)
    if order.part == "rules":
        made = press.rulebook() if deck.rules else []
    else:
        parts = {"cards": all_copies(deck.cards), "pieces": all_copies(deck.pieces)}
        made = [press.sheets(name, copies) for name, copies in parts.items() if copies]
    findings.raise_errors()
    return {document.name: document for document in made}
