"""The rulebook in MediaWiki's notation, so that the posted deck can be played from its page."""

from collections.abc import Iterable

from printkit.base.names import counted
from printkit.deck.notation.reader import glossary
from printkit.layout.rulebook.reading import document
from printkit.layout.rulebook.reading.passage import Passage
from printkit.outputs.exports.job import Job
from printkit.outputs.exports.wiki_text import escape, styled


def rules_source(job: Job) -> str:
    if job.deck.rules is None:
        return _glossary(job)
    from printkit.layout.rulebook.reading.parse import parse_rules

    rulebook = parse_rules(job.deck, job.findings)
    parts = list(rulebook.walk())
    if figures := [part for part in parts if isinstance(part, document.Figure)]:
        message = (
            f"a wiki page cannot draw the rulebook's {counted(len(figures), 'figure')}; their words are kept"
        )
        job.findings.notice("wiki-figures", message, figures[0].position)
    top = min((part.level for part in parts if isinstance(part, document.Heading)), default=1)
    return _Writer(job, top).blocks(rulebook.blocks)


class _Writer:
    def __init__(self, job: Job, top_level: int) -> None:
        self.job, self.top_level = job, top_level

    def blocks(self, blocks: Iterable[document.Block], between: str = "\n\n") -> str:
        return between.join(filter(None, map(self.block, blocks)))

    def block(self, block: document.Block) -> str:
        match block:
            case document.Paragraph(passage=passage):
                return _words(passage)
            case document.Heading(passage=passage, level=level):
                marks = "=" * min(6, level - self.top_level + 2)
                return f"{marks}{_words(passage)}{marks}"
            case document.ItemList():
                return self.items(block, "")
            case document.Callout(label=label, title=title):
                heading = ": ".join(filter(None, [escape(label), _words(title)]))
                inside = "\n\n".join(
                    filter(None, [heading and f"<b>{heading}</b>", self.blocks(block.blocks)])
                )
                return f"<blockquote>\n{inside}\n</blockquote>"
            case document.Table():
                return self.table(block)
            case document.Code(text=text):
                return "\n".join(f" {escape(line)}" for line in text.splitlines())
            case document.Divider():
                return "----"
            case document.Components():
                return _components(self.job)
            case document.Glossary():
                return _glossary(self.job)
            case document.Figure():
                return self.figure(block)
        # A cover, a page break or the card reference: the page has no use for them, as it lists the cards.
        return ""

    def items(self, block: document.ItemList, outer: str) -> str:
        marks, lines = outer + ("*" if block.start is None else "#"), []
        for item in block.items:
            for index, part in enumerate(item):
                if isinstance(part, document.ItemList):
                    lines.append(self.items(part, marks))
                elif isinstance(part, document.Paragraph):
                    lines.append(f"{marks}{':' * bool(index)} {self.block(part)}")
                else:
                    lines.append(self.block(part))
        return "\n".join(filter(None, lines))

    def table(self, table: document.Table) -> str:
        rows = [
            "\n".join(f"{'|' if index else '!'} {self.blocks(cell, '<br>')}" for cell in row)
            for index, row in enumerate(table.rows)
        ]
        return '{| class="wikitable"\n' + "\n|-\n".join(rows) + "\n|}"

    def figure(self, figure: document.Figure) -> str:
        lines = []
        if isinstance(figure, document.CardParts):
            lines = [f"* {_words(label)}" for label in figure.labels.values()]
        elif isinstance(figure, document.Diagram):
            lines = [f"# {self.blocks(step.blocks, '<br>')}" for step in figure.steps]
        return "\n\n".join(
            filter(None, [_words(figure.caption), self.blocks(figure.beside), "\n".join(lines)])
        )


def _words(passage: Passage | None) -> str:
    return styled(passage.text.spans) if passage else ""


def _components(job: Job) -> str:
    lines = [counted(sum(card.count for card in job.cards), "card")]
    lines += [f"{piece.count} × {piece.label}" for piece in job.pieces]
    return "\n".join(f"* {escape(line)}" for line in [*lines, *job.deck.components])


def _glossary(job: Job) -> str:
    terms = glossary(job.deck)
    return "\n".join(f"* '''{escape(term.name.strip())}''': {styled(term.means.spans)}" for term in terms)
