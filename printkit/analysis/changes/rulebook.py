"""A rulebook as a list of paragraphs, and the difference between two such lists."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from printkit.analysis.changes.words import word_changes
from printkit.base.findings import Findings
from printkit.deck.model import Deck
from printkit.deck.notation.reader import glossary
from printkit.layout.rulebook.reading import document as doc
from printkit.layout.rulebook.reading.board import Board
from printkit.layout.rulebook.reading.parse import parse_rules
from printkit.layout.rulebook.reading.passage import Passage

_ALIKE, _MOST_COMPARED = 65, 40


class RuleParagraph(NamedTuple):
    section: str
    text: str
    """As printed, with its values filled in."""


@dataclass(frozen=True)
class RuleChange:
    """A paragraph before and after. One that was added has no `old`, and one that was removed no `new`."""

    section: str
    old: str
    new: str

    def as_json(self) -> dict[str, Any]:
        words = [run._asdict() for run in word_changes(self.old, self.new)]
        return {"section": self.section, "old": self.old, "new": self.new, "words": words}


def paragraphs_of(deck: Deck) -> list[RuleParagraph]:
    """Those of the rulebook, and then the glossary and the other things needed for play."""
    found, section, in_rows = [], "", set[int]()
    for part in parse_rules(deck, Findings()).walk():
        if isinstance(part, doc.Heading):
            section = str(part.passage.text)
        if isinstance(part, doc.Table):
            for row in part.rows:
                cells = [[p for p in doc.walk(cell) if isinstance(p, Passage)] for cell in row]
                in_rows.update(id(passage) for cell in cells for passage in cell)
                found.append(
                    RuleParagraph(section, " | ".join(" ".join(p.text for p in cell) for cell in cells))
                )
        elif isinstance(part, Passage) and id(part) not in in_rows:
            found.append(RuleParagraph(section, str(part.text)))
        elif isinstance(part, doc.Code):
            found.append(RuleParagraph(section, part.text))
        elif isinstance(part, doc.Image):
            found.append(RuleParagraph(section, f"Picture: {part.src}"))
        elif isinstance(part, doc.Diagram):
            found.append(RuleParagraph(section, f"Diagram: {_on(part.board)}"))
    found += [RuleParagraph("Glossary", f"{term.name.strip()}: {term.means}") for term in glossary(deck)]
    return found + [RuleParagraph(deck.wording("You also need"), str(thing)) for thing in deck.components]


def _on(board: Board) -> str:
    cells = sorted(board.cells.items())
    return ", ".join(
        f"{at} {cell.card.label if cell.card else cell.text or cell.icon or '?'}" for at, cell in cells
    )


def rule_changes(old: Sequence[RuleParagraph], new: Sequence[RuleParagraph]) -> list[RuleChange]:
    """A paragraph that was only wrapped anew is no change, and neither is a section that moved."""
    before, after = ([" ".join(paragraph.text.split()) for paragraph in side] for side in (old, new))
    steps = Indel.opcodes(before, after).as_list()
    gone = [index for action, i, j, _, _ in steps if action != "equal" for index in range(i, j)]
    come = [index for action, _, _, k, m in steps if action != "equal" for index in range(k, m)]
    # Within a section the order may be a rule, as in the steps of a turn.
    now = _by_section(new)
    in_order = {
        section for section, texts in _by_section(old).items() if _keeps_order(texts, now.get(section, []))
    }
    moved = {old[i] for i in gone if old[i].section in in_order} & {new[k] for k in come}
    gone, come = [i for i in gone if old[i] not in moved], [k for k in come if new[k] not in moved]
    return list(_paired([old[i] for i in gone], [new[k] for k in come]))


def _by_section(paragraphs: Sequence[RuleParagraph]) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for section, text in paragraphs:
        sections.setdefault(section, []).append(text)
    return sections


def _keeps_order(texts: list[str], now: list[str]) -> bool:
    common = set(texts) & set(now)
    return [text for text in texts if text in common] == [text for text in now if text in common]


def _paired(gone: list[RuleParagraph], come: list[RuleParagraph]) -> Iterator[RuleChange]:
    for section, text in come:
        scores = {
            old: fuzz.ratio(old.text, text) + 10 * (old.section == section)
            for old in gone[:_MOST_COMPARED]
            if old.text != text
        }
        best = max(scores, key=scores.__getitem__, default=None)
        if best and scores[best] >= _ALIKE:
            gone.remove(best)
            yield RuleChange(section, best.text, text)
        else:
            yield RuleChange(section, "", text)
    yield from (RuleChange(section, text, "") for section, text in gone)
