import random
import subprocess
import sys
from itertools import accumulate

import pytest

from printkit.base.bundled.resources import ASSETS
from printkit.base.findings import Findings
from printkit.base.richtext import Span
from printkit.deck.loading.load import load_deck
from printkit.layout.art.library import ArtLibrary
from printkit.layout.text.direction import embedding_levels
from printkit.layout.text.line_breaks import ICON, unbreakable_parts
from printkit.layout.text.style import TextStyle
from printkit.layout.text.typesetter import Typesetter
from printkit.scene.items import Text


@pytest.mark.parametrize(
    "marked",
    [
        "Play |it |face-|down.",
        "attack/|defend",
        "Gain |+1/+1 |or |-2, |for |2-4 |or |2–4 |X-ray |3/4",
        "wait—|then |go",
        "« Piochez » |une |carte !",
        "hit / |miss |( twice )",
        "จั่ว|การ์ด|สอง|ใบ",
        "カー|ド|を|引|く。",
        "pay |@@@ |or |lose |2 @ |and |@ 3 |now",
        "2 @ |3 @",
        "@@@@@|@@@@@|@@",
        "gain |2 💰",
    ],
)
def test_where_a_line_may_end(marked):
    marked = marked.replace("@", ICON)
    assert unbreakable_parts(marked.replace("|", "")) == marked.split("|")


def test_no_text_is_lost_and_words_break_only_where_icu_allows():
    from icu4py.breakers import LineBreaker

    chance = random.Random(14)
    parts = ["draw", "ré", "a", "2", "10", " ", " ", "-", "/", "—", "–", ", ", ". ", "ใบ", "引"]
    for _ in range(500):
        text = "x" + "".join(chance.choices(parts, k=8))
        found = unbreakable_parts(text)
        assert "".join(found) == text and all(found)
        allowed = set(accumulate(map(len, LineBreaker(text, "en"))))
        inside_words = {end for end in accumulate(map(len, found)) if text[end - 1] != " "}
        assert inside_words <= allowed, text


def test_the_quick_path_for_english_agrees_with_the_full_one():
    chance = random.Random(9)
    for _ in range(20000):
        text = "".join(chance.choices(["ab", "ab", "c", "12", " ", " ", ICON, ICON, *"-/()[].,!xX×’"], k=8))
        assert unbreakable_parts(f"x{text}")[1:] == unbreakable_parts(f"é{text}")[1:]


def test_english_loads_no_library():
    code = (
        "import sys; from printkit.layout.text.typesetter import *;"
        "Typesetter(None, Findings()).paragraph([Span('“Face-down”—draw 2–4 ♠.')], TextStyle(), 30);"
        "assert not {'icu4py', 'pyphen', 'bidi'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.fixture
def set_text(write):
    def lines(text, width, settings="", **style):
        deck = load_deck(write("deck.toml", f'[deck]\nname = "D"\n{settings}\n[[card]]\nname = "A"'))
        findings, rows = Findings(), {}
        spans = [Span(text)] if isinstance(text, str) else text
        block = Typesetter(deck, findings, ArtLibrary(deck, findings)).paragraph(
            spans, TextStyle(**style), width
        )
        assert block.width <= width + 0.01
        for item in block.draw(0, 0):
            if isinstance(item, Text):
                rows.setdefault(round(item.y), []).append(item)
        return ["".join(item.plain for item in row).strip() for row in rows.values()], list(findings)

    return lines


def test_a_word_in_two_styles_is_one_word(set_text):
    spans = [Span("Turn it fa"), Span("ce-do", bold=True), Span("wn now")]
    assert set_text(spans, 50)[0] == ["Turn it face-", "down now"]


@pytest.mark.parametrize(
    ("settings", "style", "first"),
    [
        ('language = "en"', {}, "Draw"),
        ('language = "en"', {"hyphenate": True}, "Draw immedi-"),
        ('language = "en"\nhyphenate = true', {}, "Draw immedi-"),
        ('language = "en"\nhyphenate = true', {"hyphenate": False}, "Draw"),
        ('language = "en"\nhyphenate = true', {"font": "title"}, "Draw"),
    ],
)
def test_cards_are_hyphenated_when_they_ask(set_text, settings, style, first):
    assert set_text("Draw immediately or pass", 60, settings, **style)[0][0] == first


def test_hyphenation_follows_the_language_and_spares_names(set_text):
    assert (
        set_text("Der Nachziehstapel ist leer", 60, 'language = "de"', hyphenate=True)[0][0]
        == "Der Nachzieh-"
    )
    assert set_text("Draw Immediately or pass", 60, 'language = "en"', hyphenate=True)[0][0] == "Draw"


def test_hyphenation_loses_no_letter_at_any_width(set_text):
    text = "Whenever another creature (including Leviathans) is discarded, immediately reshuffle everything."
    for width in range(8, 150, 7):
        lines, _ = set_text(text, width, 'language = "en"', hyphenate=True)
        assert "".join(lines).replace("-", "").replace(" ", "") == text.replace(" ", "")


def test_asking_without_a_language_is_noted(set_text):
    assert [finding.code for finding in set_text("Draw", 60, "hyphenate = true")[1]] == ["no-hyphenation"]


def test_brackets_take_the_direction_of_their_words():
    text = "קח Frost Axe (old) עכשיו"
    base, levels = embedding_levels(text)
    assert (base, len(levels)) == (1, len(text))
    assert set(levels[text.index("F") : text.index(")") + 1]) == {2}


def test_an_isolate_keeps_its_number_apart():
    assert embedding_levels("a \u2067קח\u2069 3")[1][-1] == 0


def test_digits_that_a_font_leaves_blank_are_printed_in_another(set_text, tmp_path):
    import struct

    import uharfbuzz as hb

    data = bytearray(next((ASSETS / "fonts").glob("Lilita*.ttf")).read_bytes())
    face = hb.Face(hb.Blob(bytes(data)))
    glyph = hb.Font(face).get_nominal_glyph(ord("3"))
    (start,) = struct.unpack_from(">I", data, data.index(b"loca") + 8)
    size = 4 if face.reference_table("head").data[51] else 2
    at = start + size * glyph
    data[at : at + size] = data[at + size : at + 2 * size]
    (tmp_path / "trial.ttf").write_bytes(data)
    lines, (finding,) = set_text("Deal 3", 100, '[fonts]\nbody = "trial.ttf"')
    assert lines == ["Deal 3"]
    assert "trial.ttf draws nothing for '3'" in finding.message
