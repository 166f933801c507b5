"""The VirtualTabletop.io file, held to what that program's loader and widgets need."""

import io
import itertools
import json
import re
import struct
import zipfile
from collections import Counter

import pytest
from PIL import Image

from printkit import export_deck, load_deck
from tests.sheets.paper import write_deck


def table_of(deck, out):
    result = export_deck(deck, to="vtt", out=out, dpi=30)
    with zipfile.ZipFile(result.files[0]) as archive:
        text = archive.read("0.json").decode()
        # The server renames each asset, whatever the zip calls it.
        assets = {
            f"/assets/{struct.unpack('i', struct.pack('I', entry.CRC))[0]}_{entry.file_size}": archive.read(
                entry
            )
            for entry in archive.infolist()
            if entry.filename.startswith("assets/")
        }
    assert set(re.findall(r'"(/assets/[^"]*)"', text)) == set(assets)
    widgets = json.loads(text)
    assert widgets.pop("_meta")["version"] == 16
    assert all(
        key == widget["id"] and widget.get("parent", key) in widgets for key, widget in widgets.items()
    )
    return widgets, assets, result


def assert_all_lie_apart_on_the_table(widgets):
    boxes = [
        (w["x"], w["y"], w["x"] + w["width"], w["y"] + w["height"])
        for key, w in widgets.items()
        if "parent" not in w and not re.fullmatch(r"piece-\d+-(?!1$)\d+", key)
    ]
    assert all(min(box) >= 0 and box[2] <= 1600 and box[3] <= 1000 for box in boxes)
    for one, other in itertools.combinations(boxes, 2):
        assert not all(one[i] < other[i + 2] - 0.2 and other[i] < one[i + 2] - 0.2 for i in (0, 1))


def test_every_copy_and_piece_of_a_game_is_on_the_table(out):
    deck = load_deck("4-walls")
    widgets, _, _ = table_of(deck, out)
    cards = [widget for widget in widgets.values() if widget.get("type") == "card"]
    assert Counter(card["cardType"] for card in cards) == {
        card.id: card.count for card in deck.cards if card.count
    }
    assert all(card["cardType"] in widgets[card["deck"]]["cardTypes"] for card in cards)
    assert {card["cardType"] for card in cards if card["activeFace"]} == {
        c.id for c in deck.cards if c.given_only
    }
    drawn = [card["cardType"] for card in cards if not card["activeFace"]]
    assert len(list(itertools.groupby(drawn))) > len(set(drawn)) + 3
    pieces = [widget for key, widget in widgets.items() if key.startswith("piece-")]
    assert len(pieces) == sum(piece.count for piece in deck.pieces)
    assert [piece["movable"] for piece in pieces].count(False) == 1
    assert widgets["hand"]["childrenPerOwner"] and len(widgets["rulebook"]["faces"]) > 4
    assert_all_lie_apart_on_the_table(widgets)


def test_a_card_shows_its_own_sides_with_clear_corners(tmp_path, out):
    widgets, assets, _ = table_of(write_deck(tmp_path / "trial", [""]), out)
    (kind,) = widgets["pile-1-deck"]["cardTypes"].values()
    sides = (
        template["objects"][0]["dynamicProperties"]["value"]
        for template in widgets["pile-1-deck"]["faceTemplates"]
    )
    for side, color in zip(sides, [(0, 102, 204, 255), (255, 204, 0, 255)], strict=True):
        image = Image.open(io.BytesIO(assets[kind[side]]))
        assert image.getpixel((20, 20)) == pytest.approx(color, abs=4) and image.getpixel((0, 0))[3] < 60


def test_many_piles_pieces_and_dice_find_room(tmp_path, out):
    extra = 'components = ["two six-sided dice", "a d20", "a pencil"]'
    piles = [f'pile = "pile {number}"\ncount = 2' for number in range(20)]
    widgets, _, result = table_of(
        write_deck(tmp_path / "trial", piles, pieces=['size = "40x40mm"'] * 60, extra=extra), out
    )
    assert [len(widget["faces"]) for widget in widgets.values() if widget.get("type") == "dice"] == [6, 6, 20]
    assert ["a pencil" in finding.message for finding in result.findings] == [True]
    assert_all_lie_apart_on_the_table(widgets)
