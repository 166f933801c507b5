"""Every look takes every list, and a deck restyles it."""

import json
import re

import pypdfium2
import pytest

from printkit.base.findings import Findings
from printkit.base.units import MM
from printkit.deck.loading.load import load_deck, read_deck
from printkit.deck.looks import bundled_looks, with_template
from printkit.layout.faces.renderer import FaceRenderer
from printkit.outputs.pdf.raster import rasterize
from printkit.outputs.pdf.writer import write_pdf
from printkit.outputs.sheets.safe_area import check_safe_area
from printkit.scene.items import Page, Placed

LOOKS = [look for look in bundled_looks() if look.kind == "card"]
NAMES = [look.name for look in LOOKS]
STATS = dict(
    zip(("speed", "luck", "wits", "reach", "noise", "bulk", "guile", "age"), range(71, 79), strict=True)
)
CARDS = [
    {"name": "Pineapple"},
    {"text": "Who among us would be the first to be eaten?"},
    {
        "name": "Ledger",
        "type": "Relic",
        "text": " ".join(["Take one coin from every other rat aboard now."] * 10),
    },
    {"name": "Purser", "type": "Rat", "image": "icon:rat", "text": "Draw.", **STATS},
    {"name": "Only Figures", **STATS},
    {"name": "Brig", "type": "Ship", "image": "sea.svg", "text": "Sail.", "flavor": "No ticket.", "cost": 61}
    | {
        "attack": 62,
        "health": 63,
        "vp": 164,
        "subtype": "Sloop",
        "rarity": "Scarce",
        "rank": 65,
        "suit": "Waves",
    },
    {
        "name": "The Harbourmaster's Long-Lost Key",
        "cost": "2 fish",
        "upkeep": "Feed it on every second turn.",
    },
]
SEA = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><rect width="4" height="3" fill="teal"/></svg>'
)


def deck_text(head, cards=CARDS):
    tables = ("\n".join(f"{key} = {json.dumps(value)}" for key, value in card.items()) for card in cards)
    return f'[deck]\nname = "Rats"\n{head}\n' + "".join(f"[[card]]\n{table}\n" for table in tables)


def letters(text):
    return re.sub(r"\W", "", str(text)).casefold()


def printed(face):
    document = pypdfium2.PdfDocument(write_pdf([Page(face.size, [Placed(face)])], title=""))
    return letters(document[0].get_textpage().get_text_range())


@pytest.fixture
def deck_of(write):
    write("sea.svg", SEA)
    return lambda head, cards=CARDS: load_deck(write("deck.toml", deck_text(head, cards)))


def test_there_are_ten_looks_or_more():
    assert len(LOOKS) >= 10


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "form",
    [
        'size = "poker"',
        'size = "mini"',
        'size = "tarot"',
        'size = "square"',
        'size = "poker landscape"',
        'size = "87x100mm"\nshape = "hexagon"',
    ],
)
def test_every_field_prints_inside_the_safe_area(deck_of, name, form):
    deck, findings = deck_of(f'template = "{name}"\n{form}'), Findings()
    renderer = FaceRenderer(deck, findings)
    for card, typed in zip(deck.cards, CARDS, strict=True):
        face = renderer.front(card, 3 * MM)
        check_safe_area(deck, card, face, findings)
        words = printed(face)
        assert [value for key, value in typed.items() if key != "image" and letters(value) not in words] == []
    check_safe_area(deck, deck.cards[0], renderer.back(deck.cards[0]), findings, "back")
    excused = () if form == 'size = "poker"' else ("text-too-small",)
    assert [(f.card, f.message) for f in findings if f.code not in excused] == []


@pytest.mark.parametrize("look", LOOKS, ids=NAMES)
def test_every_setting_changes_what_is_printed(deck_of, look):
    cards = [CARDS[0], CARDS[5] | {"luck": 9}]

    def pixels(table):
        deck = deck_of(f'template = "{look.name}"\n[look]\n{table}', cards)
        renderer = FaceRenderer(deck, Findings())
        faces = [*map(renderer.front, deck.cards), renderer.back(deck.cards[0])]
        return [rasterize(face, 30).tobytes() for face in faces]

    others = {"color": '"#08f"', "font": '"mono"', "field": '"luck"', "icon": '"anchor"', "number": "6.5"}
    usual = pixels("")
    assert [key for key, s in look.settings.items() if pixels(f"{key} = {others[s.type]}") == usual] == []


@pytest.mark.parametrize("name", NAMES)
def test_a_back_tells_nothing_of_its_front(deck_of, name):
    deck = deck_of(f'template = "{name}"')
    renderer = FaceRenderer(deck, Findings())
    assert len({rasterize(renderer.back(card), 20).tobytes() for card in deck.cards}) == 1


def test_places_are_guessed_and_overruled(deck_of):
    def corner(table):
        deck = deck_of(f'template = "trading"\n[look]\n{table}', [{"name": "A", "Prix": 4, "luck": 9}])
        renderer = FaceRenderer(deck, Findings())
        return "cost" in renderer.parts(deck.cards[0]), printed(renderer.front(deck.cards[0]))

    assert corner("") == (True, "a4luck9")
    assert corner('cost = "luck"') == (True, "a9prix4")
    assert corner('cost = ""') == (False, "aprix4luck9")


@pytest.mark.parametrize("look", ["classic", "trading"])
def test_credits_and_ids_share_the_small_print_and_are_not_set_as_figures(deck_of, look):
    cards = [{"name": "A", "Rarity": "rare", "Artist": "Ann", "card_id": 7}, {"name": "B", "Artist": "Bo"}]
    deck = deck_of(f'template = "{look}"', cards)
    renderer = FaceRenderer(deck, Findings())
    for card, words in zip(deck.cards, ("rarityrare.?artistann.?cardid7", "artistbo"), strict=True):
        assert re.search(words, printed(renderer.front(card)))
        assert "footnote" in renderer.parts(card) and "details" not in renderer.parts(card)


@pytest.mark.parametrize(
    ("line", "code", "hint"),
    [
        ('acent = "red"', "unknown-setting", "accent"),
        ('accent = "rde"', "bad-color", ""),
        ('accent = "Light blue"', "bad-color", "one word: lightblue"),
        ('accent = "7a4b2b"', "bad-color", "#7a4b2b"),
        ('title_font = "slap"', "missing-font", "slab"),
        ('cost = "prise"', "bad-value", "price"),
        ('text_size = "9"', "bad-value", "without quotes"),
    ],
)
def test_a_mistaken_setting_is_told_at_its_line(write, line, code, hint):
    text = deck_text(f'template = "trading"\n[look]\n{line}', [{"name": "A", "price": 1}])
    (finding,) = read_deck(write("deck.toml", text)).findings
    assert (finding.code, finding.position.line) == (code, 5) and hint in (finding.hint or "")


def test_a_template_that_extends_a_look_has_its_settings_and_back(write, deck_of):
    write("mine.j2", '{% extends "tarot" %}{% block footer %}<text>First printing</text>{% endblock %}')
    deck = deck_of('template = "mine.j2"\n[look]\naccent = "pink"')
    mine, tarot = (FaceRenderer(each, Findings()) for each in (deck, with_template(deck, "tarot")))
    assert "firstprinting" in printed(mine.front(deck.cards[0]))
    assert rasterize(mine.back(deck.cards[0]), 30) == rasterize(tarot.back(deck.cards[0]), 30)


def test_the_command_lists_the_looks_and_shows_a_list_in_each(run, write, tmp_path):
    kinds = {look["name"]: look["kind"] for look in json.loads(run("templates", "--format", "json").stdout)}
    assert [name for name, kind in kinds.items() if kind == "card"] == NAMES
    assert "card" not in (kinds["dvorak"], kinds["image"])
    write("cards.csv", "name,text\nStowaway,Hide.\n")
    run("templates", "cards.csv")
    (page,) = pypdfium2.PdfDocument((tmp_path / "output/cards/cards-templates.pdf").read_bytes())
    words = letters(page.get_textpage().get_text_range())
    assert words.count("stowaway") == len(NAMES) and all(letters(name) in words for name in NAMES)


def test_the_flag_chooses_a_look_and_refuses_a_slip(run, write, tmp_path):
    write("cards.csv", "name,text\nStowaway,Hide.\n")
    run("build", "cards.csv", "--template", "scifi")
    assert b"ChakraPetch" in (tmp_path / "output/cards/cards-cards.pdf").read_bytes()
    assert "tarot" in run("build", "cards.csv", "--template", "tarrot", status=1).stderr
