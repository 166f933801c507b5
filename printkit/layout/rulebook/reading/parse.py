"""Reads a deck's rulebook, for the typesetter, the checks and the playtests alike."""

from printkit.base.findings import Findings
from printkit.base.names import did_you_mean
from printkit.deck.model import Deck
from printkit.layout.rulebook.reading.deck_names import DeckNames
from printkit.layout.rulebook.reading.directives import read_directive
from printkit.layout.rulebook.reading.document import Cover, Heading, Rulebook
from printkit.layout.rulebook.reading.passage import Extent, Source
from printkit.layout.rulebook.reading.reader import Reader


def parse_rules(deck: Deck, findings: Findings) -> Rulebook:
    """The deck's rulebook, empty if it has none. Mistakes go to `findings`, and the rest is still read."""
    if deck.rules is None:
        return Rulebook()
    source, names = Source(deck.rules), DeckNames(deck, findings)
    reader = Reader(names, findings, read_directive)
    blocks = reader.blocks(deck.rules.text, Extent(source, 1, len(source.lines)), {}, whole_file=True)
    printed = [block for block in blocks if not isinstance(block, Cover)]
    tops = [block for block in printed if isinstance(block, Heading) and block.level == 1]
    title = tops[0] if len(tops) == 1 and tops[0] is printed[0] else None
    book = Rulebook(
        tuple(block for block in blocks if block is not title),
        title.passage if title else None,
        frozenset(names.values_used),
    )
    _check_links(book, title, findings)
    for cover in [part for part in book.walk() if isinstance(part, Cover)][1:]:
        findings.error("bad-directive", "the rulebook has a cover already", cover.position, "Keep one.")
    return book


def _check_links(book: Rulebook, title: Heading | None, findings: Findings) -> None:
    anchors = {part.anchor for part in (title, *book.walk()) if isinstance(part, Heading)}
    for passage in book.passages:
        for anchor in passage.page_links.values():
            if anchor not in anchors:
                hint = did_you_mean(anchor, sorted(anchors)) or "Write a heading's words, joined by hyphens."
                message = f"no heading is called '{anchor}', so the link prints no page number"
                findings.warning("unknown-heading", message, passage.where(f"#{anchor}"), hint)
