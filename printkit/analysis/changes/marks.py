"""Remembers printings, in one JSON file beside the deck. A card that many marks share is stored once."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from printkit.analysis.changes.first_release import saved_since
from printkit.analysis.changes.inputs import digest
from printkit.analysis.changes.reconcile import reconciled
from printkit.analysis.changes.rulebook import RuleParagraph
from printkit.analysis.changes.snapshot import CardState, DeckSnapshot, take_snapshot
from printkit.base.bundled.resources import is_installed
from printkit.base.files.locks import locked
from printkit.base.files.output import cannot_write
from printkit.base.files.textfile import read_text
from printkit.base.findings import Findings, Problem
from printkit.base.names import did_you_mean, listed
from printkit.base.positions import Position
from printkit.deck.marks_file import marks_path
from printkit.deck.model import Deck

_FORMAT_KEY, _FORMAT = "printkit_marks", 1
_DEFAULTS = asdict(CardState(id=""))
_EARLIER = re.compile(r"~[0-9]+\Z")
_MOST_EARLIER = 9
_LOCK, _PATIENCE = ".printkit-marks.lock", 600.0
_BEFORE_SHEET = "\t"
"""In the file, it separates a mark's name from its sheet. No name can hold it."""
_Marks = dict[tuple[str, str], DeckSnapshot]
"""By name and sheet."""


@contextmanager
def marking(deck: Deck, name: str) -> Iterator[dict[Path, bytes]]:
    """The marks file with this printing added as `name`. Write it inside the block, while other runs wait."""
    name = name.removeprefix("mark:").strip()
    if not re.fullmatch(r"[^\x00-\x1f]{1,80}", name) or _EARLIER.search(name):
        raise Problem("bad-mark", f"{name!r} cannot name a mark", "Use a short name, such as round1.")
    path = marks_path(deck.path, deck.edition)
    if is_installed(path):
        hint = f"Make a copy of your own, with `printkit new DIR --from {deck.slug}`."
        raise Problem("bad-mark", "a mark cannot be kept beside a game that is installed with printkit", hint)
    now = take_snapshot(deck, Findings())
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(path.with_name(_LOCK), _PATIENCE))
        except OSError as error:
            raise cannot_write(path, error) from None
        marks = {key: _with_edits_noted(mark, now, path) for key, mark in _read(path).items()}
        yield {path: _written(_with_mark(marks, name, now)).encode("utf-8", "replace")}


def _with_mark(marks: _Marks, name: str, now: DeckSnapshot) -> _Marks:
    """What `name` stood for becomes `name`~1, and so on."""
    names = [name, *(f"{name}~{steps}" for steps in range(1, _MOST_EARLIER + 1))]
    if now.sheet and (name, now.sheet) not in marks and _shares_cards(marks.get((name, "")), now):
        # A mark of printkit 0.1.0 does not say its sheet.
        marks = {(n, now.sheet if n in names and not sheet else sheet): m for (n, sheet), m in marks.items()}
    keys = [(name, now.sheet) for name in names]
    if keys[0] in marks and _paper(reconciled(marks[keys[0]], now, Findings())) != _paper(now):
        marks.pop(keys[-1], None)
        renamed = dict(pairwise(keys))
        marks = {renamed.get(old, old): snapshot for old, snapshot in marks.items()}
    marks.pop(keys[0], None)
    return marks | {keys[0]: now}


def _shares_cards(mark: DeckSnapshot | None, now: DeckSnapshot) -> bool:
    old, new = ({card.name or card.text for card in side.cards} if side else set() for side in (mark, now))
    return 2 * len(old & new) >= min(len(old), len(new)) > 0


def _with_edits_noted(mark: DeckSnapshot, now: DeckSnapshot, path: Path) -> DeckSnapshot:
    """A mark of printkit 0.1.0 relies on the date of the marks file, which is about to be lost."""
    if mark.inputs or not now.source:
        return mark
    folder = now.source.deck.root.folder
    edited = (Path(os.path.relpath(file, folder)) for file in saved_since(path, now.source.inputs.files))
    return replace(mark, edited=sorted({*mark.edited, *(file.as_posix() for file in edited)}))


def _paper(snapshot: DeckSnapshot) -> Counter[tuple[str, str]]:
    return Counter((card.front, card.back) for card in snapshot.cards for _ in range(card.count))


def earlier_mark(deck: Deck, name: str) -> str | None:
    """The name of the printing that a mark stood for before it was last moved."""
    earlier = f"{name.removeprefix('mark:').strip()}~1"
    return (
        earlier
        if {(earlier, deck.sheet), (earlier, "")} & _read(marks_path(deck.path, deck.edition)).keys()
        else None
    )


def mark_names(deck: Deck) -> list[str]:
    """The latest first."""
    return list(dict.fromkeys(name for name, _ in reversed(_read(marks_path(deck.path, deck.edition)))))


def read_mark(
    deck_path: Path, name: str, like: DeckSnapshot | None = None, sheet: str | None = None, language: str = ""
) -> DeckSnapshot:
    """For a workbook, the mark is that of the sheet that `like` shows, or else of the one named `sheet`."""
    path = marks_path(deck_path, like.source.deck.edition if like and like.source else language)
    marks = _read(path)
    by_sheet = {of.casefold(): mark for (named, of), mark in marks.items() if named == name.strip()}
    if not by_sheet:
        hint = "Remember a printing with `printkit build --mark NAME`."
        if names := list(dict.fromkeys(named for named, _ in marks)):
            hint = did_you_mean(name, names) or f"The marks are {listed(names, 12)}."
        raise Problem("no-mark", f"there is no mark '{name}'", hint, Position(path if marks else deck_path))
    wanted = like.sheet if like else sheet or ""
    if wanted.casefold() in by_sheet:
        return by_sheet[wanted.casefold()]
    # The sheet may have been renamed, and a mark of printkit 0.1.0 names none.
    alike = [mark for mark in by_sheet.values() if not like or _shares_cards(mark, like)]
    if len(alike) == 1:
        return alike[0]
    others = listed(
        [f"'{mark.sheet}'" if mark.sheet else "one with other cards" for mark in by_sheet.values()]
    )
    message = f"the mark '{name}' is of another sheet: {others}"
    if not wanted:
        message = f"the mark '{name}' is kept by sheet, for {others}"
    hint = f"Name its sheet with --sheet, or print this sheet in full with --mark {name}."
    raise Problem("no-mark", message, hint, Position(path))


def _written(marks: _Marks) -> str:
    """JSON with one line for each mark and each card, which suits version control."""
    cards: dict[str, str] = {}
    rulebooks: dict[str, str] = {}
    lines = []
    for (name, sheet), snapshot in marks.items():
        keys = []
        for card in snapshot.cards:
            line = _json({key: value for key, value in vars(card).items() if value != _DEFAULTS[key]})
            keys.append(digest(line))
            cards[keys[-1]] = line
        mark = {"deck": snapshot.name, "printkit": snapshot.version, "cards": keys, "colors": snapshot.colors}
        more = {"drawn_by": snapshot.drawn_by, "inputs": snapshot.inputs, "edited": snapshot.edited}
        mark |= {key: value for key, value in more.items() if value}
        if snapshot.rules is not None:
            rules = _json(snapshot.rules)
            mark["rules"], rulebooks[digest(rules)] = digest(rules), rules
        lines.append(f"{_json(name + _BEFORE_SHEET + sheet if sheet else name)}:{_json(mark)}")
    mark_lines, card_lines = ",\n".join(lines), ",\n".join(f'"{key}":{line}' for key, line in cards.items())
    rule_lines = ",\n".join(f'"{key}":{rules}' for key, rules in rulebooks.items())
    groups = {"marks": mark_lines, "rules": rule_lines, "cards": card_lines}
    body = ",\n".join(f'"{name}":{{\n{inside}\n}}' for name, inside in groups.items())
    return f'{{"{_FORMAT_KEY}":{_FORMAT},\n{body}}}\n'


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _read(path: Path) -> _Marks:
    if not path.exists():
        return {}
    text = read_text(path).text
    try:
        data = json.loads(text)
        if data[_FORMAT_KEY] > _FORMAT:
            message = f"{path.name} was made by a newer printkit"
            raise Problem("newer-format", message, "Update printkit.", Position(path))
        cards = data["cards"]
        return {
            (name, sheet): DeckSnapshot(
                str(mark["deck"]),
                [_card(cards[key]) for key in mark["cards"]],
                str(mark["printkit"]),
                {kind: str(color) for kind, color in mark.get("colors", {}).items()},
                str(mark.get("drawn_by", "")),
                str(mark.get("inputs", "")),
                [str(file) for file in mark.get("edited", ())],
                sheet,
                rules=_paragraphs(data["rules"][mark["rules"]]) if "rules" in mark else None,
            )
            for label, mark in data["marks"].items()
            for name, _, sheet in [label.partition(_BEFORE_SHEET)]
        }
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        hint = "Restore it from a backup, or delete it and mark a printing afresh."
        place = Position(path, getattr(error, "lineno", None))
        raise Problem("bad-mark", f"{path.name} is damaged, or holds no marks", hint, place) from None


def _paragraphs(stored: list[Any]) -> list[RuleParagraph]:
    return [RuleParagraph(str(section), str(text)) for section, text in stored]


def _card(stored: dict[str, Any]) -> CardState:
    known = {key: value for key, value in stored.items() if key in _DEFAULTS}
    if any(type(value) is not type(_DEFAULTS[key]) for key, value in known.items()):
        raise TypeError
    if not all(isinstance(key, str) for name in ("unprinted", "on_back") for key in known.get(name, ())):
        raise TypeError
    return CardState(**known)
