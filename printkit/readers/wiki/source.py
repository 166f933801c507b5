"""Reads a deck from the source of a Dvorak wiki page: {{card}} calls, an {{Infobox}} and the rules."""

import re
import unicodedata
from bisect import bisect
from pathlib import Path
from typing import Any

from printkit.base.colors import parse_color
from printkit.base.findings import Findings, Problem
from printkit.base.limits import MAX_COPIES
from printkit.base.markup_writer import write_markup
from printkit.base.names import counted, listed
from printkit.base.positions import Position
from printkit.base.richtext import Span
from printkit.base.sources import CardList
from printkit.documents.text_places import TextLines, TextPlaces
from printkit.readers.dvorak import apply_dvorak_look, usual_color
from printkit.readers.entries import ListEntry, card_list
from printkit.readers.grid import too_many_rows
from printkit.readers.values import number_or_text, parse_count
from printkit.readers.wiki.calls import CARD_CALL, GAP, Call, find_calls, without_comments
from printkit.readers.wiki.inline import PICTURE, plain_words, value_spans
from printkit.readers.wiki.prose import HEADING, read_prose

_KEYS = {"title": "name", "type": "type", "text": "text", "flavortext": "flavor", "image": "image"}
_KEYS |= {"flavourtext": "flavor", "copies": "count"}
_FIELDS = {"cornervalue": "corner", "bgcolor": "color"}
_LAYOUT = ("longtitle", "longtext", "minicard", "imgback")
_SIGNATURE = re.compile(r"(?:\(talk\) *)?\d\d:\d\d, \d+ \w+ \d{4} \(UTC\)$", re.IGNORECASE)


def is_wiki_source(text: str) -> bool:
    return re.search(rf"{CARD_CALL}|\{{\{{\s*Infobox", text, re.IGNORECASE) is not None


def read_wiki_source(path: Path, source: str, findings: Findings) -> CardList:
    page = _Page(path, without_comments(source), findings)
    if len(re.findall(CARD_CALL, page.text, re.IGNORECASE)) > MAX_COPIES:
        raise too_many_rows(path, "cards")
    calls = find_calls(page.text, path)
    entries = [page.entry(call) for call in calls if call.name == "card"]
    page.warn_of_other_calls(calls)
    if not entries:
        hint = "Save the page's source, from its Edit tab or with ?action=raw after its address."
        raise Problem("no-cards", f"{path.name} has no {{{{card}}}} calls", hint, Position(path))
    result = card_list(path, entries, markup=True)
    apply_dvorak_look(result)
    for call in calls:
        if call.name.startswith("infobox"):
            result.data["deck"] |= page.about(call)
    result.rules = read_prose(path, page.prose(calls))
    message = f"read {path.name} (Dvorak wiki source): {counted(len(entries), 'card')}"
    findings.notice("list-read", message + " and the rules" * bool(result.rules), Position(path))
    return result


class _Page:
    def __init__(self, path: Path, text: str, findings: Findings) -> None:
        self.path, self.text, self.findings = path, text, findings
        self.lines = TextLines(text)
        self.has_warned_of_pictures = False
        self.headings = list(HEADING.finditer(text))

    def place(self, offset: int) -> Position:
        return Position(self.path, *self.lines.place(offset), 1)

    def value(self, stretch: tuple[int, int]) -> str:
        typed = re.sub(r"\0[\0\n]*\0", "", self.text[slice(*stretch)])
        return unicodedata.normalize("NFC", typed).strip()

    def entry(self, call: Call) -> ListEntry:
        card: dict[str, Any] = {"name": "", "count": 1}
        fields: dict[str, Any] = {}
        stretches = {}
        for parameter, stretch in call.values.items():
            name, typed = parameter.lower(), self.value(stretch)
            if name in _LAYOUT or not typed:
                continue
            key = _KEYS.get(name) or _FIELDS.get(name, name)
            stretches[key] = stretch
            value = self._read(key, typed, stretch[0])
            if value != "":
                (card if name in _KEYS else fields)[key] = value
        if fields.get("color", "") == usual_color(card.get("type", "")):
            del fields["color"]
        if pile := self._pile_at(call.start):
            card["pile"] = pile
        self._warn_of_slips(call, card["name"])
        return ListEntry(
            card | ({"fields": fields} if fields else {}),
            TextPlaces(self.path, self.lines, call.start, stretches),
        )

    def _read(self, key: str, typed: str, offset: int) -> str | int | float:
        if key == "image":
            picture = PICTURE.search(typed)
            return picture[1].strip() if picture else re.sub(r"(?i)^(?:File|Image):", "", plain_words(typed))
        if key == "color":
            return self._color(typed, offset)
        if PICTURE.search(typed) or re.search(r"\{\{(?![!=]\})", typed):
            message = "the wiki's pictures and templates inside a card are printed as their names"
            if not self.has_warned_of_pictures:
                self.has_warned_of_pictures = True
                hint = "Import the deck, then write {icon:NAME} in their place."
                self.findings.warning("wiki-markup", message, self.place(offset), hint)
        if key in ("name", "type"):
            return plain_words(typed).replace("\n", " ")
        if key == "count":
            if (count := parse_count(typed)) is None:
                message = f"'{typed}' is not a number of copies, so 1 is printed"
                self.findings.warning("bad-count", message, self.place(offset), "Write a whole number.")
            return 1 if count is None else count
        if key == "creator":
            return write_markup([Span(_SIGNATURE.sub("", plain_words(typed)).strip().removeprefix("--"))])
        markup = write_markup(value_spans(typed)).strip("\n")
        return markup if key in ("text", "flavor") else number_or_text(markup)

    def _color(self, typed: str, offset: int) -> str:
        try:
            return parse_color(f"#{typed}" if re.fullmatch(r"[0-9a-fA-F]+", typed) else typed).hex[:7]
        except Problem:
            message = f"'{typed}' is not a colour, so the card has that of its type"
            self.findings.warning("bad-color", message, self.place(offset), "Write 3 or 6 hex digits.")
            return ""

    def _pile_at(self, offset: int) -> str:
        index = bisect(self.headings, offset, key=lambda heading: heading.start())
        words = self.headings[index - 1][2].strip() if index else ""
        return plain_words(words.removeprefix("Pile:")) if words.startswith("Pile:") else ""

    def _warn_of_slips(self, call: Call, name: str) -> None:
        if not call.is_closed:
            message = "this card has no closing }}, so it runs to the next card or the page's end"
            self.findings.warning("wiki-markup", message, self.place(call.start), "Close it.", name)
        for bar in call.stray_bars[:1]:
            message = "this | starts no key=value, so what follows it stays with the value before it, if any"
            self.findings.warning("wiki-markup", message, self.place(bar), "Write a bar as {{!}}.", name)

    def warn_of_other_calls(self, calls: list[Call]) -> None:
        if subpages := [call for call in calls if call.name == "subpage" and "page" in call.values]:
            names = [self.value(call.values["page"]) for call in subpages]
            message = f"more cards are on other pages, and were not read: {listed(names)}"
            hint = "Paste the source of each into this file, in place of its {{Subpage}}."
            self.findings.warning("wiki-subpage", message, self.place(subpages[0].start), hint)
        others = [
            call for call in calls if not call.name.startswith(("infobox", "subpage")) and call.name != "card"
        ]
        if others:
            names = list(dict.fromkeys(f"{{{{{call.name[:30]}}}}}" for call in others))
            hint = "If they hold cards or rules, write those out."
            self.findings.warning(
                "wiki-markup", f"{listed(names)} went unread", self.place(others[0].start), hint
            )

    def about(self, infobox: Call) -> dict[str, str]:
        values = {key.lower(): plain_words(self.value(stretch)) for key, stretch in infobox.values.items()}
        designers = [name for key, name in values.items() if re.fullmatch(r"designer\d?", key) and name]
        about = {
            "name": values.get("title"),
            "designer": listed(designers, 9),
            "players": values.get("players"),
        }
        return {key: value for key, value in about.items() if value}

    def prose(self, calls: list[Call]) -> str:
        parts, done = [], 0
        for call in calls:
            parts += [self.text[done : call.start], "\n" * self.text.count("\n", call.start, call.end)]
            done = call.end
        return "".join([*parts, self.text[done:]]).replace(GAP, "")
