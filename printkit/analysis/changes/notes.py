"""A diff in words: for the terminal, and as Markdown patch notes."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from printkit.analysis.changes.diff import WORDED_KEYS, CardDiff, Change, DeckDiff
from printkit.analysis.changes.rulebook import RuleChange
from printkit.analysis.changes.words import word_changes
from printkit.base.names import counted, listed
from printkit.deck.markup import printed

_MOST_NAMED = 12
_SIDES = {("front",): "front", ("back",): "back", ("front", "back"): "front and back"}


class Style(NamedTuple):
    """How plain, removed and added words are written."""

    same: Callable[[str], str]
    removed: Callable[[str], str]
    added: Callable[[str], str]


def as_text(diff: DeckDiff) -> str:
    style = Style(str, "[-{}-]".format, "{{+{}+}}".format)
    lines = [f"{diff.name}: {summary(diff)}"]
    for title, sign, cards in (("Added", "+", diff.added), ("Removed", "-", diff.removed)):
        lines += ["", title] * bool(cards)
        for card in cards:
            lines.append(f"  {sign} {card.label} ({about(card)})")
            lines += [f"      {line}" for line in contents(card) if sign == "+"]
    reworded, redrawn = _split(diff)
    lines += ["", "Changed"] * bool(diff.changed)
    for card in reworded:
        lines += [f"  ~ {card.label}", *(f"      {line}" for line in details(card, style))]
    lines += [f"  ~ {line}" for line in redrawn]
    lines += ["", "Rules"] * bool(diff.rules)
    for section, changes in by_section(diff.rules).items():
        lines += [f"  ~ {section}", *(f"      {marked(c.old, c.new, style)}" for c in changes)]
    return "\n".join(lines) + "\n"


def as_markdown(diff: DeckDiff) -> str:
    style = Style(
        _escaped, lambda words: _marked(words, "~~", "del"), lambda words: _marked(words, "**", "b")
    )
    said = summary(diff)
    lines = [f"# {_escaped(diff.name)}: patch notes", "", f"{said[0].upper()}{said[1:]}."]
    for title, cards in (("New cards", diff.added), ("Removed cards", diff.removed)):
        lines += ["", f"## {title}", ""] * bool(cards)
        for card in cards:
            lines.append(f"- **{_escaped(card.label)}** ({_escaped(about(card))})")
            lines += [f"  - {_escaped(line)}" for line in contents(card) if cards is diff.added]
    reworded, redrawn = _split(diff)
    lines += ["", "## Changed cards", ""] * bool(diff.changed)
    for card in reworded:
        lines += [f"- **{_escaped(card.label)}**", *(f"  - {line}" for line in details(card, style))]
    lines += [f"- {_escaped(line)}" for line in redrawn]
    lines += ["", "## Rules", ""] * bool(diff.rules)
    for section, changes in by_section(diff.rules).items():
        lines += [f"- **{_escaped(section)}**", *(f"  - {marked(c.old, c.new, style)}" for c in changes)]
    # A card's own marks are escaped, so these are old words running into the new ones.
    return "\n".join(lines).replace("~~**", "~~ **") + "\n"


def summary(diff: DeckDiff) -> str:
    groups = {"added": diff.added, "removed": diff.removed, "changed": diff.changed}
    counts = ", ".join(f"{len(cards):,} {name}" for name, cards in groups.items() if cards)
    before, after = diff.copies
    size = "" if before == after else f"; the deck goes from {before:,} to {counted(after, 'card')}"
    rules = f"{counted(len(diff.rules), 'change')} to the rules" if diff.rules else ""
    return "; ".join(filter(None, (counts and counts + size, rules))) or "nothing has changed"


def by_section(changes: Iterable[RuleChange]) -> dict[str, list[RuleChange]]:
    sections: dict[str, list[RuleChange]] = {}
    for change in changes:
        sections.setdefault(change.section or "Introduction", []).append(change)
    return sections


def marked(old: str, new: str, style: Style) -> str:
    return "".join(getattr(style, run.change)(_one_line(run.text)) for run in word_changes(old, new))


def about(card: CardDiff) -> str:
    return ", ".join(
        filter(None, ("piece" * card.is_piece, card.type, counted(card.count, "copy", "copies")))
    )


def _one_line(text: str) -> str:
    return text.replace("\n", " / ")


def contents(card: CardDiff) -> list[str]:
    return [_one_line(line) for line in (card.text, printed(card.fields)) if line]


def _split(diff: DeckDiff) -> tuple[list[CardDiff], list[str]]:
    """The cards with something to tell, and a line for each group that only looks different."""
    groups: dict[tuple[str, ...], list[str]] = {}
    for card in diff.changed:
        if not card.changes:
            groups.setdefault(card.redrawn, []).append(card.label)
    lines = [f"Same words, redrawn {_SIDES[s]}: {listed(names, _MOST_NAMED)}" for s, names in groups.items()]
    return [card for card in diff.changed if card.changes], lines


def details(card: CardDiff, style: Style) -> Iterator[str]:
    for change in card.changes:
        if change.key in WORDED_KEYS:
            yield f"{change.key}: {marked(change.old, change.new, style)}"
        elif change.key == "name":
            yield style.same(f"renamed from {_shown(change.old)}")
        else:
            yield style.same(f"{'copies' if change.key == 'count' else change.key}: {_from_to(change)}")
    for value in card.values:
        yield style.same(f"through {{{value.key}}}: {_from_to(value)}")
    unexplained = [
        side for side in card.redrawn if side == "back" or all(c.key == "count" for c in card.changes)
    ]
    if unexplained:
        yield f"redrawn {_SIDES[tuple(unexplained)]}"


def _shown(value: object) -> str:
    return _one_line(printed(value)) or "(none)"


def _from_to(change: Change) -> str:
    return f"{_shown(change.old)} → {_shown(change.new)}"


def _escaped(text: str) -> str:
    """Text that stays text in Markdown, at the start of a list item too."""
    text = re.sub(r"[\\`*_\[\]<>~&|#$]", r"\\\g<0>", text)
    return re.sub(r"^(\d*)([-+]|(?<=\d)[.)])(?=\s)", r"\1\\\2", text)


def _marked(words: str, mark: str, tag: str) -> str:
    lead, core, trail = words[: len(words) - len(words.lstrip())], words.strip(), words[len(words.rstrip()) :]
    if not core:
        return words if tag == "b" else ""
    # Markdown's marks fail next to punctuation, where its HTML does not.
    opening, closing = (mark, mark) if core[0].isalnum() and core[-1].isalnum() else (f"<{tag}>", f"</{tag}>")
    return f"{lead}{opening}{_escaped(core)}{closing}{trail}"
