"""A PDF of finished cards as a card list."""

import pypdf
import pytest
from reportlab.pdfgen.canvas import Canvas

from printkit import PrintkitError, ReadOptions, build_deck, export_deck, import_list, load_deck
from printkit.base.units import CARD_SIZES, MM
from tests.sheets.paper import build, picture

COLORS = {"A": "red", "B": "lime", "C": "blue", "D": "yellow", "x": "teal", "y": "purple", " ": "white"}


def pdf_of(path, pages, bleed=0, slug=0, **options):
    """A page for each letter, in its colour. Its bleed is black, and `slug` is a magenta border for marks."""
    edge = bleed + slug
    boxes = {"trimBox": (edge, edge, 180 + edge, 252 + edge)} if slug else {}
    canvas = Canvas(str(path), (180 + 2 * edge, 252 + 2 * edge), **boxes, **options)
    for letter in pages:
        for color, inset in (("magenta", 0), ("black", slug), (COLORS[letter], edge)):
            canvas.setFillColor(color)
            canvas.rect(inset, inset, 180 + 2 * (edge - inset), 252 + 2 * (edge - inset), stroke=0, fill=1)
        canvas.showPage()
    canvas.save()
    return path


def cards_of(path, pages, back=None):
    deck = load_deck(path, ReadOptions(columns={"back": back} if back else {}))

    def letter(typed):
        return pages[int(typed.partition("=")[2]) - 1] if "=" in typed else typed

    return " ".join(f"{card.count}{letter(card.image)}{letter(card.back)}" for card in deck.cards)


@pytest.mark.parametrize(
    ("pages", "back", "cards"),
    [
        ("ABCD", None, "1A 1B 1C 1D"),
        ("AABBCA", None, "3A 2B 1C"),
        ("AxBxAxCx", None, "2Ax 1Bx 1Cx"),
        ("xAxBxCyD", None, "1Ax 1Bx 1Cx 1Dy"),
        ("AxBxC Dx", None, "1Ax 1Bx 1Cnone 1Dx"),
        ("AxBx", "none", "1A 2x 1B"),
        ("AxAy", "even", "1Ax 1Ay"),
        ("ABx", "last", "1Ax 1Bx"),
        ("AxB", "2", "1Ax 1Bx"),
        ("A B", None, "1A 1B"),
    ],
)
def test_fronts_backs_and_copies(tmp_path, pages, back, cards):
    assert cards_of(pdf_of(tmp_path / "cards.pdf", pages), pages, back) == cards


@pytest.mark.parametrize(
    ("bleed", "slug", "turn"), [(0, 0, 0), (9, 0, 0), (3 * MM, 0, 90), (9, 30, 0), (9, 30, 270)]
)
def test_each_side_prints_at_its_size_without_its_bleed(tmp_path, bleed, slug, turn):
    writer = pypdf.PdfWriter(clone_from=pdf_of(tmp_path / "made.pdf", "AxBx", bleed, slug))
    for page in writer.pages:
        page.rotate(turn)
    writer.write(tmp_path / "cards.pdf")
    result = build_deck(tmp_path / "cards.pdf", out=tmp_path, layout="single", bleed=0, dpi=100)
    poker = CARD_SIZES["poker"]
    assert {card.size for card in result.deck.cards} == {poker.turned() if turn else poker}
    assert [finding.code for finding in result.findings] == ["list-read"]
    for page, color in enumerate([(255, 0, 0), (0, 128, 128), (0, 255, 0)]):
        image = picture(result.files[0].path, page)
        inside = image.crop((3, 3, image.width - 3, image.height - 3))
        assert [pixel for _, pixel in inside.getcolors()] == [color]


def test_printkits_own_files_for_a_press_read_back(tmp_path):
    made = build(tmp_path, ["count = 2", "", 'size = "tarot"'], layout="single", marks="margin")
    cards = load_deck(made.files[0].path).cards
    assert [(card.count, card.size) for card in cards] == [
        (card.count, card.size) for card in made.deck.cards
    ]
    poker = export_deck(made.deck, to="pdfx", out=tmp_path, dpi=30).files[0]
    assert len(load_deck(poker, ReadOptions(columns={"back": "odd"})).cards) == 2


def test_it_can_be_imported_or_be_a_source(tmp_path, write):
    (tmp_path / "in").mkdir()
    path = pdf_of(tmp_path / "in/cards.pdf", "AxBx", 9)
    source = write("deck.toml", '[deck]\nname = "Mine"\n[[source]]\nfile = "in/cards.pdf"')
    for deck in (import_list(path, out=tmp_path / "game").deck_file, source):
        result = build_deck(deck, out=tmp_path / "out", layout="single", bleed=0, dpi=100)
        colors = [picture(result.files[0].path, page).getpixel((4, 4)) for page in (2, 3)]
        assert colors == [(0, 255, 0), (0, 128, 128)]


def test_what_cannot_be_read_says_why(tmp_path, write):
    sheets = build(tmp_path, ["count = 9"]).files[0].path
    faults = {
        sheets: "not a card on each page",
        write("cut.pdf", "%PDF-1.7\n"): "is damaged",
        pdf_of(tmp_path / "locked.pdf", "AB", encrypt="secret"): "password",
        pdf_of(tmp_path / "blank.pdf", "  "): "no fronts",
    }
    for path, words in faults.items():
        with pytest.raises(PrintkitError) as raised:
            load_deck(path)
        assert words in raised.value.findings[-1].message
    pdf_of(tmp_path / "cards.pdf", "AB")
    with pytest.raises(PrintkitError, match="has no page 3"):
        build_deck(
            write("deck.toml", '[deck]\nname = "A"\n[[card]]\nname = "B"\nimage = "cards.pdf#page=3"'),
            out=tmp_path,
        )
