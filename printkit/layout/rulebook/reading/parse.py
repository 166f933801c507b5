"""Reads a deck's rulebook, for the typesetter, the checks and the playtests alike."""

import re
from collections.abc import Mapping

from printkit.base.findings import Findings
from printkit.base.names import did_you_mean, slugify
from printkit.base.richtext import RichText
from printkit.deck.model import Deck
from printkit.layout.rulebook.reading import document as doc
from printkit.layout.rulebook.reading.deck_names import DeckNames
from printkit.layout.rulebook.reading.directives import read_directive
from printkit.layout.rulebook.reading.front_matter import split_front_matter
from printkit.layout.rulebook.reading.own_contents import without_own_contents
from printkit.layout.rulebook.reading.passage import Extent, Passage, RulesFile
from printkit.layout.rulebook.reading.reader import MarkdownReader

_TOP_OF_PAGE = ("", "top", "readme", "readme-top")
_RULEBOOK = re.compile(r"\brule-?book\b|\w-(?:official-|game-)?rules$|^rules-(?:of|for)-(?!play$|the-game$)")


def parse_rules(deck: Deck, findings: Findings) -> doc.Rulebook:
    """The deck's rulebook, empty if it has none. Mistakes go to `findings`, and the rest is still read."""
    if deck.rules is None:
        return doc.Rulebook()
    source, names = RulesFile(deck.rules), DeckNames(deck, findings)
    reader = MarkdownReader(names, findings, read_directive)
    about, text = split_front_matter(deck.rules.text)
    whole = Extent(source, 1, len(source.lines))
    for key in filter(about.__contains__, ("title", "subtitle", "tagline", "players")):
        about[key] = reader.words(about[key], whole, key)
    blocks = reader.blocks(text, whole, {}, whole_file=True)
    if reader.translator:
        reader.translator.report(findings)
    end = next((i for i, block in enumerate(blocks) if isinstance(block, doc.BackPage)), len(blocks))
    blocks = (*blocks[:end], *reader.footnotes(), *blocks[end:])
    targets = _link_targets(blocks, reader.html_anchors)
    contents = without_own_contents(blocks, lambda name: targets.get(_loose(name)))
    heading = _title(contents.blocks, (deck.original or deck).name)
    tops = {*_TOP_OF_PAGE, *contents.anchors, *([heading.anchor] if heading else [])}
    title = heading.passage if heading else None
    if title is None and about.get("title"):
        title = Passage(RichText.plain(about["title"]), whole, "heading")
    blocks = tuple(b for b in contents.blocks if b is not heading and not _is_link_to_top(b, tops))
    subtitle = _subtitle(blocks) if heading else None
    blocks = tuple(block for block in blocks if block is not subtitle)
    passages = [part for part in doc.walk((title, *blocks)) if isinstance(part, Passage)]
    book = doc.Rulebook(
        blocks,
        title,
        frozenset(names.values_used),
        about,
        _resolved_links(passages, blocks, targets, tops, heading, findings),
        contents.is_kept,
        subtitle.passage if subtitle else None,
    )
    for kind, name in ((doc.Cover, "a cover"), (doc.BackPage, "a back page")):
        for extra in [part for part in book.walk() if isinstance(part, kind)][1:]:
            findings.error("bad-directive", f"the rulebook has {name} already", extra.position, "Keep one.")
    for part in doc.walk(inner for block in blocks for inner in block.parts()):
        if isinstance(part, doc.BackPage):
            findings.error("bad-directive", "the back page cannot start inside a list or box", part.position)
    return book


def _title(blocks: doc.Blocks, game: str) -> doc.Heading | None:
    """The opening heading, if it names the book and not its first chapter."""
    printed = [block for block in blocks if not isinstance(block, doc.Cover | doc.Image | doc.Divider)]
    if not printed or not isinstance(first := printed[0], doc.Heading) or first.level > 1:
        return None
    tops = [block for block in printed if isinstance(block, doc.Heading) and block.level == 1]
    if len(tops) == 1 or first.is_title or tops[1] is printed[1]:
        return first
    return first if first.anchor == slugify(game) or _RULEBOOK.search(first.anchor) else None


def _subtitle(blocks: doc.Blocks) -> doc.Heading | None:
    match blocks:
        case [doc.Heading() as first, doc.Divider(), *_]:
            return first
        case [doc.Heading() as first, doc.Heading() as second, *_] if second.level < first.level:
            return first
    return None


def _is_link_to_top(block: doc.Block, tops: set[str]) -> bool:
    """A "Back to top" link has no use on paper."""
    passage = block.passage if isinstance(block, doc.Paragraph) else None
    return bool(passage and passage.is_only_links and tops.issuperset(passage.page_links.values()))


def _loose(name: str) -> str:
    """GitHub drops the punctuation that we turn into hyphens, so names are compared without either."""
    return name.replace("-", "")


def _link_targets(blocks: doc.Blocks, html_anchors: Mapping[str, int]) -> dict[str, str]:
    """The anchor of a heading, by each name that leads to it."""
    headings = [part for part in doc.walk(blocks) if isinstance(part, doc.Heading)]
    targets = {}
    for name, line in html_anchors.items():
        # An author's anchor belongs to the heading on its line or just below it, or else to its section.
        above = [heading for heading in headings if heading.position.line == line]
        above = above or [heading for heading in headings if (heading.position.line or 0) <= line + 2]
        if above:
            targets[_loose(name)] = above[-1].anchor
    return targets | {_loose(heading.anchor): heading.anchor for heading in reversed(headings)}


def _resolved_links(
    passages: list[Passage],
    blocks: doc.Blocks,
    targets: Mapping[str, str],
    tops: set[str],
    title: doc.Heading | None,
    findings: Findings,
) -> dict[str, str]:
    anchors = {part.anchor for part in (title, *doc.walk(blocks)) if isinstance(part, doc.Heading)}
    links = {}
    for passage in passages:
        for name in passage.page_links.values():
            if anchor := name if name in anchors else targets.get(_loose(name)):
                links[name] = anchor
            elif name not in tops:
                hint = did_you_mean(name, sorted(anchors)) or "Write a heading's words, joined by hyphens."
                message = f"no heading is called '{name}', so the link prints no page number"
                findings.warning("unknown-heading", message, passage.where(f"#{name}"), hint)
    return links
