"""Reads a deck from the text of its Dvorak wiki page, as copied from a browser."""

import re
import unicodedata
from collections import Counter
from pathlib import Path
from typing import Any

from printkit.base.findings import Findings, Problem
from printkit.base.names import counted, listed
from printkit.base.positions import Position
from printkit.base.richtext import Span
from printkit.base.sources import CardList, Rules
from printkit.documents.text_places import TextLines, TextPlaces
from printkit.readers.dvorak import apply_dvorak_look
from printkit.readers.entries import ListEntry, card_list
from printkit.readers.values import number_or_text
from printkit.readers.wiki.markdown_rules import RulesWriter, as_markdown
from printkit.readers.wiki.page_cards import (
    CardHead,
    WikiLine,
    find_heads,
    is_label,
    is_usual_type,
    usual_types,
)

_SIGNS = re.compile(r"^(?:From Dvorak - |To play Dvorak:)|Generate MUSHcode", re.MULTILINE)
_FURNITURE = re.compile(
    r"From Dvorak - .*|(?:Latest r|R)evision as of .*|\(diff\) .*|Jump to:? ?(?:navig|search).*"
    r"|\(Redirected from .*|Contents(?: \[\w+\])?"
    r"|[\w ]+\.(?:gif|png)(?: Print this deck| Generate .*)?|Print this deck"
    r"|Generate (?:MUSHcode|Lackey export)"
    r"|This deck (?:has not been|is under construction|is locked|is unfinished|is untested).*"
    r"|Although this is an unfinished deck.*"
)
_FOOTER = re.compile(r"Retrieved from .?http|Categor(?:y|ies): |Navigation menu$|This page was last ")
_INFOBOX_ROW = re.compile(r"(Designers?|Date|Players)[ \t:]+(.{1,150})")
_LIST_HEADING = re.compile(r"(?:the )?(?:cards?|card ?list|deck ?list|list of cards):?", re.IGNORECASE)
_EDIT_LINK = re.compile(r" ?\[ ?edit[\w |]*\]$")
_BULLET = re.compile(r"[•*◦·] +")
_CREDIT = "Card by "


def is_wiki_page(text: str) -> bool:
    if _SIGNS.search(text):
        return True
    lines = [line.strip() for line in text[:20_000].split("\n") if line.strip()]
    return sum(map(is_usual_type, lines)) >= max(2, len(lines) / 10)


def read_wiki_page(path: Path, text: str, markup: bool, findings: Findings) -> CardList:
    about, lines = _about_and_body(_lines(text))
    first_type = min(usual_types(lines), default=len(lines))
    top = max((n + 1 for n in range(first_type - 1) if _LIST_HEADING.fullmatch(lines[n].text)), default=0)
    prose, lines = lines[:top], lines[top:]
    heads = find_heads(lines, is_in_list=bool(top))
    if not heads:
        hint = "Copy the whole page; or better, save its source, from the Edit tab."
        raise Problem("no-cards", f"no cards were found on the page in {path.name}", hint, Position(path))
    prose += lines[: heads[0].first]
    is_double_spaced = sum(lines[head.type].follows_blank for head in heads) * 2 > len(heads)
    places = TextLines(text)
    entries, asides = [], []
    for head, end in zip(heads, [*(head.first for head in heads[1:]), len(lines)], strict=True):
        body = lines[head.type + 1 : end]
        cut = next(
            (n for n, line in enumerate(body) if _is_heading(line) and not is_double_spaced), len(body)
        )
        entries.append(_entry(path, places, lines, head, body[:cut], is_double_spaced))
        prose += body[cut:] if body[cut + 1 :] else []
        asides += body[cut : cut + 1]
    result = card_list(path, entries, markup=markup)
    apply_dvorak_look(result)
    result.data["deck"] |= about
    result.rules = _rules(path, prose)
    message = f"read {path.name} (a Dvorak wiki page): {counted(len(entries), 'card')}"
    message += " and the rules" * bool(result.rules)
    if asides:
        message += f"; taken for headings between the cards: {listed([line.text for line in asides])}"
    hint = "A copied page does not tell flavour from text, and has no colours; the page's source does."
    findings.notice("list-read", message, Position(path), hint)
    _warn_of_odd_heads(path, [(lines[head.name], lines[head.type]) for head in heads], findings)
    return result


def _lines(text: str) -> list[WikiLine]:
    lines: list[WikiLine] = []
    for number, match in enumerate(re.finditer(r"^.*$", text, re.MULTILINE), 1):
        words = match[0].strip()
        if lines and _FOOTER.match(words) and (words[0] != "C" or len(text) - match.end() < 2000):
            break
        if words:
            start = match.start() + match[0].index(words)
            follows_blank = not lines or lines[-1].number < number - 1 or bool(_EDIT_LINK.search(words))
            if words := unicodedata.normalize("NFC", _EDIT_LINK.sub("", words)):
                lines.append(WikiLine(number, start, words, follows_blank))
    return lines


def _about_and_body(lines: list[WikiLine]) -> tuple[dict[str, str], list[WikiLine]]:
    """What the infobox says, and the page's own lines, without the wiki's menus or table of contents."""
    first_card = min(usual_types(lines), default=len(lines))
    about: dict[str, str] = {}
    start = 0
    for index, line in enumerate(lines[: min(first_card, 40)]):
        if line.text.startswith("From Dvorak - ") and index:
            about["name"], start = lines[index - 1].text, index
        elif (row := _INFOBOX_ROW.fullmatch(line.text)) and not row[2].endswith("."):
            key = "players" if row[1] == "Players" else row[1].lower().rstrip("s")
            if key in about:
                break
            if index and not about.keys() - {"name"} and not _FURNITURE.fullmatch(lines[index - 1].text):
                about["name"] = lines[index - 1].text
            about[key], start = row[2], index + 1
        elif line.text.startswith("To play Dvorak:"):
            break
    texts = {line.text for line in lines}
    body = [
        line
        for index, line in enumerate(lines[start:], start)
        if index >= first_card - 1 or not (_FURNITURE.fullmatch(line.text) or _is_in_contents(line, texts))
    ]
    return {key: value for key, value in about.items() if key != "date" and value != "Unknown"}, body


def _is_in_contents(line: WikiLine, texts: set[str]) -> bool:
    entry = re.fullmatch(r"(?:• )?[\d.]+\s+(.+)", line.text)
    return entry is not None and entry[1] in texts


def _is_heading(line: WikiLine) -> bool:
    return line.follows_blank and is_label(line.text) and not line.text.startswith(_CREDIT)


def _entry(
    path: Path, text: TextLines, lines: list[WikiLine], head: CardHead, body: list[WikiLine], is_spaced: bool
) -> ListEntry:
    card: dict[str, Any] = {"name": lines[head.name].text, "type": lines[head.type].text, "count": 1}
    stretches = {"name": lines[head.name].stretch, "type": lines[head.type].stretch}
    if head.corner is not None:
        card["fields"] = {"corner": number_or_text(lines[head.corner].text)}
    if body and body[-1].text.startswith(_CREDIT):
        card.setdefault("fields", {})["creator"] = body.pop().text.removeprefix(_CREDIT)
    if body:
        card["text"] = "\n".join(
            "\n" * (line.follows_blank and not is_spaced) + line.text for line in body
        ).strip()
        stretches["text"] = (body[0].start, body[-1].stretch[1])
    return ListEntry(card, TextPlaces(path, text, lines[head.name].start, stretches))


def _rules(path: Path, lines: list[WikiLine]) -> Rules | None:
    rules = RulesWriter(path)
    for line in lines:
        words = line.text.removesuffix("(See the full rules.)").strip()
        if bullet := _BULLET.match(words):
            rules.block("- " + as_markdown([Span(words[bullet.end() :])]), line.number, "item")
        elif re.match(r"\d{1,2}\. ", words):
            for item in re.split(r"(?<=[.!?]) (?=\d{1,2}\. [A-Z])", words):
                number, _, rest = item.partition(" ")
                rules.block(f"{number} {as_markdown([Span(rest)])}", line.number, "numbered")
        elif _LIST_HEADING.fullmatch(words):
            rules.heading(2, words, line.number)
        elif _is_heading(line) and ": " not in words:
            rules.block(f"## {as_markdown([Span(words)])}", line.number)
        else:
            rules.block(as_markdown([Span(words)]), line.number)
    return rules.finish()


def _warn_of_odd_heads(path: Path, heads: list[tuple[WikiLine, WikiLine]], findings: Findings) -> None:
    uses = Counter(kind.text for _, kind in heads)
    for name, kind in heads:
        is_sentence = name.text.endswith(".") and name.text.count(" ") > 5
        if is_sentence or (uses[kind.text] == 1 and not is_usual_type(kind.text)):
            message = f"'{name.text}' and '{kind.text}' were taken for the name and the type of a card"
            hint = "If that is wrong, import the page's source, which leaves no doubt."
            findings.warning("ambiguous-card", message, Position(path, name.number), hint, name.text)
