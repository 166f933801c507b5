"""The `png` and `tts` targets."""

import csv
import json
import math
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image

from printkit.base.findings import PrintkitError
from printkit.outputs.exports.run import export_deck
from tests.exports.decks import codes, deck_of

RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def coloured(write, tmp_path):
    """Makes decks whose cards are filled with their `paint`, and whose backs have their `reverse`."""
    write("front.j2", '<card fill="{{ card.paint }}"/>')
    write("back.j2", '<card fill="{{ card.reverse }}"/>')
    head = 'name = "Paints"\ntemplate = "front.j2"\nback = "back.j2"'
    return lambda cards: deck_of(tmp_path, [{"paint": "red", "reverse": "blue"} | c for c in cards], head)


def picture(path):
    with Image.open(path) as image:
        return image.copy()


def quantities(result):
    with (result.folder / "quantities.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_file_for_each_face_and_back_with_quantities(harbour, out):
    steps = []
    result = export_deck(harbour, to="png", out=out, dpi=100, progress=lambda *step: steps.append(step))
    assert quantities(result)[0]["size"] == "63.5 x 88.9 mm"
    assert [(row["name"], row["quantity"], row["face"], row["back"]) for row in quantities(result)] == [
        ("Stowaway", "3", "faces/stowaway.png", "backs/back.png"),
        ("High Tide", "2", "faces/high-tide.png", "backs/back.png"),
        ("Whistle", "1", "faces/whistle.png", "backs/back.png"),
        ("Cheese", "2", "pieces/cheese.png", "pieces/cheese.png"),
    ]
    face = picture(result.folder / "faces/stowaway.png")
    assert face.size == (250, 350) and face.info["dpi"] == pytest.approx((100, 100), abs=0.1)
    assert len({path.read_bytes() for path in result.files}) == 6
    assert steps[-1] == ("Drawing", 5, 5)


@pytest.mark.parametrize(
    ("options", "sizes"),
    [
        ({}, {"poker": (750, 1050), "63x88mm": (744, 1039)}),
        ({"bleed": "0.1in"}, {"poker": (810, 1110)}),
        (
            {"preset": "game-crafter"},
            {"poker": (825, 1125), "bridge": (750, 1125), "tarot": (900, 1500), "mini": (600, 825)}
            | {"large-square": (1125, 1125), "square": (825, 825), "63x88mm": (825, 1125)}
            | {
                "jumbo": (1125, 1725),
                "business": (675, 1125),
                "3.75x3.25in": (1200, 1050),
                "70x70mm": (900, 900),
            },
        ),
        (
            {"preset": "makeplayingcards"},
            {"poker": (822, 1122), "bridge": (747, 1122), "tarot": (897, 1497), "mini": (597, 822)}
            | {"large-square": (1122, 1122), "poker landscape": (822, 1122)},
        ),
    ],
)
def test_exact_sizes_painted_to_the_very_edge(coloured, out, options, sizes):
    result = export_deck(coloured([{"name": s, "size": s} for s in sizes]), to="png", out=out, **options)
    for row in quantities(result):
        width, height = sizes[row["name"]]
        for side, color in (("face", RED), ("back", BLUE)):
            image = picture(result.folder / row[side])
            assert (image.size, image.getcolors()) == ((width, height), [(width * height, color)])
    assert "preset-size" not in codes(result)


def test_the_trim_is_centred_and_a_landscape_cards_sides_meet_at_one_edge(tmp_path, write, out):
    write("top.j2", '<card fill="red" padding="0.1in"><space height="0.5in" fill="blue"/></card>')
    cards = [{"name": "Tall"}, {"name": "Wide", "size": "poker landscape"}]
    deck = deck_of(tmp_path, cards, 'name = "x"\ntemplate = "top.j2"\nback = "top.j2"')
    result = export_deck(deck, to="png", out=out, preset="makeplayingcards")
    tall, wide = quantities(result)

    def blue(name):
        return picture(result.folder / name).getchannel("B").point(lambda level: level > 127).getbbox()

    assert blue(tall["face"]) == (66, 66, 756, 216)
    assert blue(wide["face"]) == (606, 66, 756, 1056)
    assert blue(wide["back"]) == (66, 66, 216, 1056)


def test_a_size_that_the_service_does_not_make_is_reported(coloured, out):
    result = export_deck(coloured([{"name": "A", "size": "1x2in"}]), to="png", out=out, preset="game-crafter")
    assert "preset-size" in codes(result)
    assert picture(result.folder / "faces/a.png").size == (375, 675)


@pytest.mark.parametrize("target", ["png", "tts", "lackey"])
def test_text_that_cannot_fit_stops_the_export(tmp_path, out, target):
    with pytest.raises(PrintkitError) as error:
        export_deck(deck_of(tmp_path, [{"name": "Saga", "text": "word " * 6000}]), to=target, out=out)
    assert "text-overflow" in codes(error.value)
    assert not out.exists()


def saved_objects(result):
    return json.loads(next(p for p in result.files if p.suffix == ".json").read_bytes())["ObjectStates"]


def test_tts_has_a_stack_for_each_pile_and_searchable_cards(harbour, out):
    result = export_deck(harbour, to="tts", out=out)
    objects = saved_objects(result)
    assert [thing["Name"] for thing in objects] == ["DeckCustom", "CardCustom", "Custom_Tile", "Custom_Tile"]
    cards = objects[0]["ContainedObjects"]
    assert Counter(card["Nickname"] for card in cards) == {"Stowaway": 3, "High Tide": 2}
    assert objects[0]["DeckIDs"] == [card["CardID"] for card in cards] == [100, 100, 100, 101, 101]
    assert "Squeak: take Whistle.\nThen hide." in cards[0]["Description"]
    assert len({(t["Transform"]["posX"], t["Transform"]["posY"]) for t in objects}) == 4
    url = objects[0]["CustomDeck"]["1"]["FaceURL"]
    assert Path(url.removeprefix("file:///")).name in [path.name for path in result.files]
    assert url.startswith("file:///") and "tts-local-pictures" in codes(result)


def test_tts_cuts_every_card_and_its_back_from_the_right_cell(coloured, out):
    paints = {f"c{n}": (n % 9 * 30, n // 9 * 30, 90) for n in range(75)}
    backs = dict.fromkeys(paints, BLUE) | {"c3": (0, 200, 0), "c40": (200, 200, 0)}
    deck = coloured([{"name": n, "paint": f"rgb{paints[n]}", "reverse": f"rgb{backs[n]}"} for n in paints])
    result = export_deck(deck, to="tts", out=out, base_url="https://example.org/p")
    images = {
        f"https://example.org/p/images/{p.name}": picture(p) for p in result.files if p.suffix == ".jpg"
    }
    assert max(max(image.size) for image in images.values()) <= 4096
    (stack,) = saved_objects(result)
    assert [card["Nickname"] for card in stack["ContainedObjects"]] == list(paints)
    assert len(stack["CustomDeck"]) == 3
    for card in stack["ContainedObjects"]:
        key, cell = divmod(card["CardID"], 100)
        sheet = card["CustomDeck"][str(key)]
        assert sheet == stack["CustomDeck"][str(key)]
        columns, rows = sheet["NumWidth"], sheet["NumHeight"]
        assert 2 <= columns <= 10 and 2 <= rows <= 7
        for url, expected in ((sheet["FaceURL"], paints), (sheet["BackURL"], backs)):
            width, height = images[url].size
            for share in (0.03, 0.97):
                spot = (cell % columns + share) * width / columns, (cell // columns + share) * height / rows
                assert images[url].getpixel(spot) == pytest.approx(expected[card["Nickname"]], abs=5)


def test_tts_gets_a_new_address_for_a_changed_picture_and_finds_no_tags(coloured, out):
    def card(paint):
        deck = coloured([{"name": "[b]old [heart]", "paint": paint}])
        return saved_objects(export_deck(deck, to="tts", out=out))[0]

    before, after = card("red"), card("green")
    assert before["CustomDeck"]["1"]["FaceURL"] != after["CustomDeck"]["1"]["FaceURL"]
    assert len(list(out.glob("odd/tts/images/faces-*"))) == 1
    assert after["Nickname"] == "[ b]old [heart]"


def test_backs_with_the_same_pixels_are_written_once(tmp_path, out):
    for name, level in (("a", 1), ("b", 9)):
        Image.new("RGB", (750, 1050), "teal").save(tmp_path / f"{name}.png", compress_level=level)
    Image.new("RGB", (750, 1050), "navy").save(tmp_path / "c.png")
    deck = deck_of(tmp_path, [{"name": name, "back": f"{name}.png"} for name in "acb"])
    result = export_deck(deck, to="png", out=out, dpi=30)
    assert [row["back"] for row in quantities(result)] == [
        "backs/back.png",
        "backs/back-2.png",
        "backs/back.png",
    ]
    assert len(list((result.folder / "backs").iterdir())) == 2


def test_clear_corners_follow_the_shape(coloured, out):
    deck = coloured([{"name": "plain"}, {"name": "round", "size": "square", "printkit.shape": "round"}])
    result = export_deck(deck, to="png", out=out, dpi=100, clear_corners=True)
    for row, clear in zip(quantities(result), ((4 - math.pi) * 11.8**2, (4 - math.pi) * 125**2), strict=True):
        for side, color in (("face", RED), ("back", BLUE)):
            colors = picture(result.folder / row[side]).getcolors(9999)
            assert sum(count * (1 - pixel[3] / 255) for count, pixel in colors) == pytest.approx(
                clear, rel=0.03
            )
            assert {pixel[:3] for _, pixel in colors if pixel[3]} == {color}
