"""What must hold of printkit's own parsers for any text. `run.py` and `test_targets.py` both drive these."""

import math
import re
import tempfile
import tomllib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from printkit import build_deck
from printkit.base.findings import Findings, PrintkitError
from printkit.base.markup_writer import escape_markup
from printkit.base.positions import Position
from printkit.base.sources import ReadOptions
from printkit.deck.loading.load import deck_from_list, read_deck
from printkit.deck.markup import Resolver
from printkit.documents.toml_places import TomlPlaces
from printkit.documents.toml_text import toml_value
from printkit.layout.art.paths import parse_path
from printkit.layout.boxes.attributes import ELEMENTS
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.pdf.writer import write_pdf
from printkit.readers.wiki.page import read_wiki_page
from printkit.readers.wiki.source import read_wiki_source
from printkit.scene.items import Page, Placed, Text
from printkit.scene.walk import leaves

_DECK = """
[deck]
name = "Rats"
template = "card.j2"
[values]
hand = 5
strike = "**Strike** {card.cost}"
[[card]]
name = "Crate"
cost = 2
ways = ["up", "*left*"]
"""
_NOTATION_DECK = """
[deck]
name = "Rats"
block_markup = true
[symbols]
wood = { icon = "heart", typed = "W", amount = "repeat" }
coin = { typed = ["$#", "{#}"] }
[keywords]
Toll = "Pay {amount} [coin]."
[[card]]
name = "Crate"
"""
_ANY_LINE_END = "\r\n|[\n\r\x85\u2028\u2029]"


@cache
def _folder():
    return tempfile.TemporaryDirectory()


def _file(name, text):
    path = Path(_folder().name, name)
    path.write_bytes(text.encode())
    return path


@cache
def _deck():
    return read_deck(_file("deck.toml", _DECK))


def _assert_inside(position: Position, text: str):
    lines = text.split("\n")
    assert 1 <= (position.line or 1) <= len(lines)
    assert 1 <= (position.column or 1) <= len(lines[(position.line or 1) - 1]) + 1


def markup(text):
    """Escaped text prints exactly; without values and references, only marks can go missing."""
    deck, findings = _deck(), Findings()
    escaped = Resolver(deck, findings).text(escape_markup(text), card=deck.cards[0])
    assert escaped == text.strip("\n")
    assert not findings and not any(span.bold or span.italic or span.icon for span in escaped.spans)
    printed = Resolver(deck, findings).text(text, card=deck.cards[0])
    if not any(span.value or span.reference or span.icon for span in printed.spans) and "[[" not in text:
        assert re.sub(r"[*\\]", "", printed) == re.sub(r"[*\\]", "", text.strip("\n"))


def boxes(text):
    """Boxes are refused with a place, or are laid out at finite places and give a PDF."""
    _file("card.j2", "{% raw %}<card>" + text.replace("{%", "") + "</card>{% endraw %}")
    deck, findings = _deck(), Findings()
    face = FaceRenderer(deck, findings).front(deck.cards[0], 8.5)
    assert all(finding.position.file for finding in findings if finding.severity == "error")
    if findings.has_errors:
        return
    for item, transform in leaves(face.items):
        assert all(map(math.isfinite, transform))
        if isinstance(item, Text):
            assert all(map(math.isfinite, item.bounds)) and item.size > 0
    assert write_pdf([Page(face.size, [Placed(face)])], title="").startswith(b"%PDF")


def _values(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _values(item, (*path, key))


def toml(text):
    """Any text is read or refused at a real place; in valid TOML, each value is found where it was typed."""
    text = text.replace("\r", "")
    try:
        findings = list(read_deck(_deck().path, text=text).findings)
    except PrintkitError as error:
        findings = error.findings
    for finding in findings:
        if finding.position.file == _deck().path:
            _assert_inside(finding.position, text)
    if any(finding.code in ("syntax", "limit") for finding in findings):
        return
    places = TomlPlaces(None, text)
    for path, value in list(_values(tomllib.loads(text)))[1:]:
        place = places.places[path]
        if place.end:
            assert repr(tomllib.loads(f"v = {text[place.start : place.end]}")["v"]) == repr(value)
        for word in re.findall("[a-z]+", value) if isinstance(value, str) else ():
            found = places.locate(path, word, 0)
            assert text.split("\n")[found.line - 1][found.column - 1] in (word[0], "\\")


def wiki(text):
    """A wiki page, as source or as copied text, is refused or read, with every finding at a real place."""
    text = re.sub("[\r\0]", "", text)  # decoding has dealt with these
    path = Path(_folder().name, "page.txt")
    for read in (read_wiki_source, lambda path, text, findings: read_wiki_page(path, text, False, findings)):
        findings = Findings()
        with suppress(PrintkitError):
            deck = deck_from_list(path, read(path, text, findings), ReadOptions(), findings)
            # A wiki has no references or values, so none may come of its brackets and braces.
            assert not {"broken-reference", "unknown-value"} & {finding.code for finding in findings}
            for card in deck.cards:
                _assert_inside(card.where("text"), text)
        for finding in findings:
            _assert_inside(finding.position, text)


def _read(path, text, options=None):
    """The deck, or None if it is refused. Either way, what is said of the text is at a real place in it."""
    try:
        deck = read_deck(path, options)
    except PrintkitError as error:
        deck, findings = None, error.findings
    else:
        findings = deck.findings
    for finding in findings:
        if finding.position.file and finding.position.file.name.startswith("fuzzed"):
            assert 1 <= (finding.position.line or 1) <= len(re.split(_ANY_LINE_END, text))
    return deck if deck and not deck.findings.has_errors else None


def _card_list(suffix, text):
    """A list is refused, or each of its cards knows a line of the file."""
    deck = _read(_file(f"fuzzed{suffix}", text), text)
    for card in deck.cards if deck else ():
        assert 1 <= (card.where("text").line or 1) <= len(re.split(_ANY_LINE_END, text))


def _drawn(deck):
    faces = [FaceRenderer(deck, Findings()).front(card) for card in deck.cards] if deck else []
    assert not faces or write_pdf([Page(face.size, [Placed(face)]) for face in faces], title="")


def notation(text):
    """Symbols, keywords, lists and tables in a card's text are drawn, and no plain word is lost."""
    deck = _read(_file("notation.toml", _NOTATION_DECK + f"text = {toml_value(text)}"), text)
    if deck and "[[" not in text and "{" not in text:
        assert deck.cards[0].text.count("zebra") == text.count("zebra")
    _drawn(deck)


def translation(text):
    """A .po file is refused or used, and its card can be drawn."""
    Path(_folder().name, "po", "translations").mkdir(parents=True, exist_ok=True)
    _file("po/translations/fr.po", text)
    deck = _file("po/deck.toml", _NOTATION_DECK + 'text = "Gain 2 wood."')
    _drawn(_read(deck, text, ReadOptions(language="fr")))


def look(text):
    """A template's declaration is refused with a finding, or used."""
    _file("look.j2", "{#- [look]\n" + text + '\n-#}<card><text>{{ look.get("a") }}</text></card>')
    source = '[deck]\nname = "a"\ntemplate = "look.j2"\nrules = "b.md"\n'
    source += '[look]\na = 1\n[[card]]\nname = "b"\ncost = 1'
    _file("b.md", "# Rules\n\nPlay.")
    path = _file("look.toml", source)
    with suppress(PrintkitError):
        build_deck(path, out=path.with_name("output"), layout="duplex")


def rulebook(text):
    """Markdown and HTML are refused with a finding, or give a booklet."""
    _file("fuzzed-rules.md", text)
    path = _file("book.toml", '[deck]\nname = "a"\nrules = "fuzzed-rules.md"\n[[card]]\nname = "Crate"')
    with suppress(PrintkitError):
        build_deck(path, out=path.with_name("output"), parts="rules")


def svg_path(text):
    """Path data is refused, or gives finite lines and curves."""
    with suppress(PrintkitError):
        for contour in parse_path(text).contours:
            assert all(len(segment) in (2, 6) for segment in contour.segments)
            assert all(math.isfinite(n) for part in (contour.start, *contour.segments) for n in part)


def _any_boxes(chance, depth=0):
    tag = chance.choice(["text", "text", *(name for name in ELEMENTS if name != "card")])
    attributes = {}
    for name in chance.sample(sorted(ELEMENTS[tag]), chance.randrange(6)):
        for value in chance.sample(_ATTRIBUTE_VALUES, len(_ATTRIBUTE_VALUES)):
            with suppress(PrintkitError):
                ELEMENTS[tag][name](value)
                attributes[name] = "serif" if name == "font" else "heart" if name == "name" else value
                break
    inside = ""
    if tag == "text":
        inside = "".join(chance.choices(_INLINE, k=chance.randrange(5)))
    elif tag not in ("image", "icon", "space") and depth < 3:
        inside = "".join(_any_boxes(chance, depth + 1) for _ in range(chance.randrange(4)))
    typed = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"<{tag}{typed}>{inside}</{tag}>"


def _pieces(text):
    return text.split("¦")


_ATTRIBUTE_VALUES = _pieces(
    "0¦0¦0.001¦0.5¦1¦2¦3¦12¦90¦-5¦270¦999¦4999¦0%¦50%¦1000%¦-20%¦1 2¦0 0¦0 99 0 99¦true¦red¦#0000¦none¦"
    "center¦end¦between¦around¦justify¦middle¦top-left¦bottom¦contain¦star¦ellipse¦upper¦icon:heart¦"
    "0.5 0.5 1 red¦inset 0 0 9¦0.3 red¦all 2¦small-caps¦printkit:dots.svg¦"
    "M0 0L9 9 0 9z¦M0 0¦0,0 9,0 5,9¦linear(45, red, blue 0%)¦radial(red 2mm, #0000)"
)
_INLINE = _pieces(
    "word ¦Several words, and a few more. ¦unbreakable-and-far-too-long-for-a-line¦<br/>¦ ¦<b>bold</b>¦"
    '<icon name="heart"/>¦<span size="40">big</span>¦'
    "<i></i>¦שלום ¦\u200b¦é\u0301¦\xad¦\n¦<li>a</li>¦<hr/>¦<td/>"
)
_TOML = _pieces(
    "[[card]]\n¦[[piece]]\n¦[[combination]]\n¦[deck]\n¦[types.a]\n¦[fields.a]\n¦[card.a]\n¦[values]\n¦"
    'name = "a"\n¦text = "{a} [[b]] \\u0061b"\n¦count = 2\n¦each.a = [1, { a = 2 }]\n¦a = \'b c\'\n¦'
    '"b.\\t" . c = [ [1], # d\n {e = "f"}, ]\n¦d = """\nab \\\n  cd""""\n¦e = \'\'\'a\'\'b\'\'\'\n¦'
    'f = 1979-05-27 07:32:00\n¦g = nan\n¦# "a\n¦type = "a"\n¦size = "1x1in"\n¦default = 1\n¦a.b = {}\n'
)
_WIKI = _pieces(
    "{{card|title=¦{{card\n|type=Thing|text=¦|text=¦|copies=¦|bgcolor=¦|image=¦|creator=¦|cornervalue=¦"
    "}}¦}}\n¦{{¦{{Infobox|title=¦{{!}}¦|¦''¦'''¦[[¦]]¦[[File:a.png]]¦<br>¦<b>¦<nowiki>¦</nowiki>¦<!--¦-->¦"
    "&#42;¦&#0;¦\n==Pile:a==\n¦\n* ¦\n# ¦\n{|\n¦\n|-\n¦\n|}\n¦\n¦\n\n¦\nThing\n¦\nAction\n¦Card by ¦"
    "Cards\n¦word¦ ¦3¦*¦{¦}¦\\"
)
_MARKUP = _pieces(
    "*¦**¦***¦ ¦\\¦[¦]¦[[¦]]¦{¦}¦{{¦}}¦|¦\n¦a¦1¦.¦:¦字¦{hand}¦{strike}¦{card.ways}¦[[Crate]]¦[[Crate|¦"
    "{icon:heart}"
)
_PATH = _pieces(
    "M0 0¦m1,2¦L3 4¦h5¦V-6¦C1 2 3 4 5 6¦s1 2 3 4¦Q1 2 3 4¦t1 2¦z¦A5 5 0 1 0 9 9¦a1e9 1e-8 45 01.1.1¦"
    " 0¦ 1e9¦e-9¦.¦-"
)
_JSON = _pieces(
    '{"name": "Rat", ¦{¦}¦},¦[¦]¦"cards": [¦"text": "a\\n", ¦'
    '"count": 2, ¦"count": 1e999,¦"a": {¦"b": [1, ¦null¦'
    '"Rat": ¦// a\n¦/* a */¦\n¦"\\ud800"¦,¦"": ¦-0.0¦true¦"name": {"en": "a"}}'
)
_YAML = _pieces(
    "- name: Rat\n¦  text: no\n¦  count: 007\n¦cards:\n¦  a: &x [1, 2]\n¦  b: *x\n¦  <<: *x\n¦---\n¦Rat:\n¦"
    "  c: |\n    a\n¦  d: {e: f}\n¦- ¦? ¦!!set ¦&y ¦*y\n¦#a\n¦  color: #fff\n¦  : \n¦\t¦~"
)
_MARKDOWN = _pieces(
    "# Cards\n¦## Rat\n¦### ¦| Name | Text |\n|---|---|\n¦"
    "| a | b |\n¦| a |\n¦- Fog (x2) - b\n¦- Cost: 2\n¦\n¦"
    "**Gale**: a\n¦*a*\n¦> a\n¦![a](b.png)¦~~a~~¦<br>¦  - a\n¦1. a\n¦```\n¦word ¦---\n"
)
_RULEBOOK = _MARKDOWN + _pieces(
    "<b>¦</b>¦<details><summary>a</summary>¦</details>¦"
    "<table><tr><td colspan=9>¦<tr>¦</table>¦<center>¦<ul><li>¦"
    '<img src="a.png" width="0">¦<img width=900%>¦<sub>¦'
    "<h2 id=a>¦[^1]¦\n[^1]: a\n¦- [x] ¦> [!NOTE]\n¦[a](#a)¦"
    "[[Crate]]¦[TOC]\n¦<!--¦<pre>¦<ol start=-9>¦```printkit back-page\n```\n¦title: a\n"
)
_NOTATION = _pieces(
    "zebra¦ ¦\n¦2¦99¦X ¦-¦wood¦{W}¦[wood]¦:wood:¦[coin 3]¦"
    "$¦{2}¦Toll¦Toll 2¦.¦(¦)¦**¦- ¦1. ¦---¦|¦| a | b |\n¦\\¦["
)
_PO = _pieces(
    'msgctxt "text"\nmsgid "Gain 2 wood."\n¦msgctxt "name"\nmsgid "Crate"\n¦'
    'msgstr "2 bois"\n\n¦msgstr "{a} [[b]]"\n¦'
    'msgstr ""\n¦"a\\n"\n¦#, fuzzy\n¦#~ ¦#| msgid "a"\n¦'
    'msgid ""\n¦msgid_plural "a"\n¦msgstr[0] "a"\n¦\n¦"¦\\¦'
    '"Content-Type: text/plain; charset=x\\n"\n¦msgctxt "printkit"\n¦#: a:1\n'
)
_LOOK = _pieces(
    'back = "backs/kids"\n¦back = 1\n¦back = "look.j2"\n¦[look.settings]\n¦[look.rulebook]\n¦rulebook = 1\n¦'
    'texture = "printkit:dots.svg"\n¦texture = 2\n¦'
    'case = []\n¦a = { type = "number", default = nan }\n¦a = 1\n¦'
    'a = { type = [] }\n¦cost = ""\n¦cost = "x"\n¦back_color = "x"\n¦color = "x"\n¦title_font = "x"\n¦'
    'text_font = { type = "number", default = 1 }\n¦back_color = { type = "boolean", default = true }\n¦'
    'emblem = "x"\n¦paper = "red"\n¦ink = "red"\n¦accent = "red"\n'
)


class Target(NamedTuple):
    check: Callable[[str], None]
    words: list[str]
    """Pieces of the language, from which samples are made."""
    start: str = ""

    def sample(self, chance):
        """A text that is mostly well formed, and now and then cut or spliced."""
        if self.check is boxes:
            text = _any_boxes(chance) + _any_boxes(chance)
        else:
            text = self.start + "".join(chance.choices(self.words, k=chance.randrange(1, 14)))
        if chance.random() < 0.2:
            text = text[: chance.randrange(len(text))] + text[chance.randrange(len(text)) :]
        return text


TARGETS = {
    "markup": Target(markup, _MARKUP),
    "boxes": Target(boxes, [*ELEMENTS, *ELEMENTS["shape"], *_ATTRIBUTE_VALUES, *_INLINE]),
    "toml": Target(toml, _TOML),
    "wiki": Target(wiki, _WIKI),
    "svg-path": Target(svg_path, _PATH, "M1 1"),
    "json": Target(partial(_card_list, ".json"), _JSON, "["),
    "yaml": Target(partial(_card_list, ".yaml"), _YAML),
    "markdown": Target(partial(_card_list, ".md"), _MARKDOWN),
    "rulebook": Target(rulebook, _RULEBOOK),
    "notation": Target(notation, _NOTATION),
    "translation": Target(translation, _PO),
    "look": Target(look, _LOOK),
}
