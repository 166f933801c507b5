import io
import os
import random
import shutil
from pathlib import Path

import pdfplumber
import pypdfium2
import pytest

from printkit.base.bundled.resources import ASSETS
from printkit.base.findings import Findings
from printkit.base.richtext import Span
from printkit.base.units import Size
from printkit.deck.loading.load import load_deck
from printkit.layout.art.library import ArtLibrary
from printkit.layout.text.style import TextStyle
from printkit.layout.text.system_fonts import SystemFonts
from printkit.layout.text.typesetter import Typesetter
from printkit.outputs.pdf.raster import rasterize
from printkit.outputs.pdf.writer import write_pdf
from printkit.scene.items import Page, Placed

CJK_FONT = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")


@pytest.fixture(autouse=True)
def no_system_fonts(monkeypatch):
    monkeypatch.setenv("PRINTKIT_FONT_DIRS", "")


@pytest.fixture
def cjk_font():
    if not CJK_FONT.is_file() and not os.environ.get("PRINTKIT_REQUIRE_TOOLS"):
        pytest.skip("Debian's fonts-noto-cjk is not installed")
    return CJK_FONT


class Typeset:
    def __init__(self, text, width=400, deck=None, **style):
        self.findings = Findings()
        art = deck and ArtLibrary(deck, self.findings)
        spans = [Span(text)] if isinstance(text, str) else text
        self.block = Typesetter(deck, self.findings, art).paragraph(spans, TextStyle(**style), width)
        self.page = Page(Size(width + 20, self.block.height + 20), self.block.draw(10, 10))
        self.pdf = write_pdf([self.page], title="")
        self.codes = [finding.code for finding in self.findings]

    @property
    def chars(self):
        return pdfplumber.open(io.BytesIO(self.pdf)).pages[0].chars

    @property
    def lines(self):
        """Each line's characters, from left to right."""
        rows = {}
        for char in sorted(self.chars, key=lambda char: char["x0"]):
            rows.setdefault(round(-char["matrix"][5], 1), []).append(char["text"])
        return ["".join(row).strip() for _, row in sorted(rows.items())]

    @property
    def copied(self):
        return pypdfium2.PdfDocument(self.pdf)[0].get_textpage().get_text_range()

    @property
    def is_inked(self):
        return rasterize(self.page, 100).convert("L").getextrema()[0] < 128


def deck_with(write, fonts=""):
    return load_deck(write("deck.toml", f'[deck]\nname = "D"\n{fonts}\n[[card]]\nname = "A"'))


@pytest.mark.parametrize("font", ["sans", "serif", "display", "mono"])
@pytest.mark.parametrize(
    "text",
    ["office fluffy 1/2 (a) \\", "Zażółć crème Ærø tiếng", "Ελληνικά Кириллица", "♠♥♦♣ → ★ ⚄", "🔥 ❤️ 👍🏽"],
)
def test_text_copies_out_as_typed_with_the_bundled_fonts_alone(font, text):
    typeset = Typeset(text, font=font)
    assert (typeset.copied, typeset.codes) == (text, [])
    assert typeset.is_inked


def test_a_glyph_that_serves_two_texts_copies_out_as_each():
    assert Typeset("Aa Straße", case="upper").copied == "Aa Straße"
    assert Typeset("e\u0301 é q\u0323\u0307").copied.split() == ["e\u0301", "é", "q\u0323\u0307"]


def test_pairs_are_kerned_in_the_file():
    def start_of_v(text):
        return next(char["x0"] for char in Typeset(text, size=50).chars if char["text"] == "V")

    assert start_of_v("AV") < 10 + Typeset("A", size=50).block.width - 0.3


def test_wrapping_keeps_every_letter_within_the_measure():
    rng = random.Random(4)
    for _ in range(25):
        lengths = (rng.choice([1, 2, 5, 9, 60]) for _ in range(rng.randint(1, 25)))
        text = " ".join("".join(rng.choices("abcWmé-/ж", k=length)) for length in lengths)
        cuts = sorted(rng.sample(range(len(text) + 1), 2))
        spans = [Span(text[: cuts[0]]), Span(text[cuts[0] : cuts[1]], bold=True), Span(text[cuts[1] :])]
        width = rng.uniform(15, 200)
        chars = Typeset(spans, width, align=rng.choice(["start", "center", "right", "justify"])).chars
        inked = [char for char in chars if char["text"] != " "]
        assert "".join(char["text"] for char in inked) == text.replace(" ", "")
        assert all(char["x0"] >= 9.9 and char["x1"] <= width + 10.9 for char in inked)


def test_a_change_of_style_inside_a_word_is_no_place_to_break():
    assert Typeset([Span("aaaa "), Span("bbb", bold=True), Span("ccc.")], 40).lines == ["aaaa", "bbbccc."]


def test_a_long_word_breaks_at_its_hyphen_first():
    assert Typeset("Thing-Object-Fragile", 62).lines == ["Thing-Object-", "Fragile"]


def test_justified_lines_reach_the_margin_but_for_the_last():
    chars = [
        char
        for char in Typeset("one two three four five six", 70, align="justify").chars
        if char["text"] != " "
    ]
    first_line = [char for char in chars if char["top"] == chars[0]["top"]]
    assert first_line[-1]["x1"] == pytest.approx(80, abs=0.3) and chars[-1]["x1"] < 78


def test_hebrew_runs_from_the_right_with_numbers_and_latin_in_order():
    typeset = Typeset("אבג 12 ab דה", 200)
    assert typeset.lines == ["הד ab 12 גבא"]
    assert max(char["x1"] for char in typeset.chars) == pytest.approx(210, abs=0.1)
    assert Typeset("אבג דהו זחט", 35).lines == ["והד גבא", "טחז"]
    assert Typeset("say \u2067אבג\u2069 now").codes == []


def test_arabic_letters_join():
    (word,) = Typeset("ببب").page.items[0].words
    assert len({glyph.id for glyph in word.glyphs}) == 3


def test_a_character_that_no_font_has_is_named_and_drawn_as_a_box():
    typeset = Typeset("龍")
    (finding,) = typeset.findings
    assert finding.code == "missing-glyph" and "'龍' (U+9F8D" in finding.message
    assert typeset.is_inked


def test_a_system_font_is_announced_and_japanese_wraps_by_its_rules(monkeypatch, cjk_font):
    monkeypatch.setenv("PRINTKIT_FONT_DIRS", str(cjk_font.parent))
    typeset = Typeset("日本語の、文章「です」。", 41, size=10)
    assert typeset.lines == ["日本語", "の、文章", "「で", "す」。"]
    assert typeset.codes == ["system-font"] and typeset.is_inked


def test_the_decks_own_fonts_ttf_and_otf(write, tmp_path, cjk_font):
    shutil.copy(ASSETS / "fonts" / "LilitaOne_400Regular.ttf", tmp_path / "own.ttf")
    shutil.copy(cjk_font, tmp_path / "cjk.otf")
    deck = deck_with(write, '[fonts]\nbody = "own.ttf"\nfallback = ["cjk.otf"]')
    typeset = Typeset([Span("a龍"), Span("b", bold=True, italic=True)], deck=deck)
    fonts = [char["fontname"].partition("+")[2][:8] for char in typeset.chars]
    assert (fonts, typeset.codes) == (["LilitaOn", "NotoSans", "LilitaOn"], [])
    assert typeset.chars[2]["matrix"][2] > 0, "a missing italic is imitated"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [(lambda data: data[:9000], "damaged"), (lambda data: b"junk" * 99, "damaged"), (b"wOF2".__add__, "web")],
)
def test_a_bad_font_is_an_error_at_its_line(write, damage, cause):
    write("own.ttf", damage((ASSETS / "fonts" / "LilitaOne_400Regular.ttf").read_bytes()))
    (finding,) = Typeset("a", deck=deck_with(write, '[fonts]\nbody = "own.ttf"')).findings
    assert (finding.code, finding.severity, finding.position.line) == ("bad-font", "error", 4)
    assert cause in finding.message


def test_an_icon_stands_between_its_words_astride_the_baseline(write):
    typeset = Typeset([Span("H"), Span("[heart]", icon="heart"), Span("H")], deck=deck_with(write), size=20)
    before, icon, after = typeset.page.items
    assert isinstance(icon, Placed)
    box = icon.transform.bounds_of(icon.drawing.items[0].outline.bounds)
    assert before.x + before.width < box.x < box.right < after.x
    assert before.y - 20 < box.y < before.y - 10 and before.y - 1 < box.bottom < before.y + 4


def test_a_soft_hyphen_shows_only_where_the_line_breaks():
    typeset = Typeset("Kapi\xadtäns\xadmüt\xadzen\xadhalter", 50)
    assert [line.replace("\xad", "") for line in typeset.lines] == ["Kapitäns-", "mützen-", "halter"]
    assert max(char["x1"] for char in typeset.chars) <= 60


def test_greek_capitals_lose_their_accents():
    def glyphs(text, **style):
        return [glyph.id for glyph in Typeset(text, **style).page.items[0].words[0].glyphs]

    assert glyphs("Δράση", case="upper") == glyphs("ΔΡΑΣΗ")


@pytest.mark.parametrize(
    ("language", "region"),
    [("ko_KR", "kr"), ("zh-CN", "sc"), ("zh_TW", "tc"), ("zh-Hant-TW", "tc"), ("zh-Hant-HK", "hk")],
)
@pytest.mark.usefixtures("cjk_font")
def test_the_machines_font_has_the_characters_of_the_decks_region(monkeypatch, language, region):
    monkeypatch.setenv("PRINTKIT_FONT_DIRS", str(CJK_FONT.parent))
    font, _ = SystemFonts(language).find("骨", bold=False)
    assert f"CJK{region}-" in font.name
