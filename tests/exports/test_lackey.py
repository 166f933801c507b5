import datetime
import re
from collections import Counter
from random import Random

import pytest
from PIL import Image

from printkit.outputs.exports.lackey_update import checksum
from printkit.outputs.exports.run import export_deck
from tests.exports.decks import codes, deck_of
from tests.exports.lackey_plugin import card_rows, check_plugin, deck_zones, lines_of, reference_checksum

ONLINE = {"base_url": "https://example.org/my rats", "date": datetime.date(2025, 3, 24)}


def plugin_of(deck, out, **options):
    result = export_deck(deck, to="lackey", out=out, dpi=30, **options)
    return next(path.parent for path in result.files if path.name == "plugininfo.txt"), result


@pytest.mark.parametrize(
    ("data", "value"),
    [
        (b"A", 64),
        (b"abc\r\n", 293),
        (b"<plugin></plugin>\n", 1600),
        (b"\xff\x80", -130),
        ("é".encode(), -149),
    ],
)
def test_checksum(data, value):
    assert checksum(data) == value


@pytest.mark.parametrize("bytes_used", [range(120, 128), range(128, 136)])
def test_checksum_of_a_file_large_enough_to_wrap(bytes_used):
    data = bytes(Random(1).choices(bytes_used, k=900_000)) + bytes(range(256)) * 20
    assert checksum(data) == reference_checksum(data)


def test_real_plugins_pass_the_check_and_give_their_published_checksums(shared):
    samples = shared / "samples" / "lackey"
    for plugin in ("lackey-example", "tribbles"):
        check_plugin(samples / plugin, with_images=False)
    published = {"tribbles/setlist.txt": 3828, "tribbles/sets/tribbles.txt": 1876789}
    published["lackey-example/sets/carddata.txt"] = 58233
    assert {name: checksum((samples / name).read_bytes()) for name in published} == published


def test_a_whole_plugin_with_a_zone_for_each_pile(harbour, out):
    plugin, _ = plugin_of(harbour, out)
    check_plugin(plugin, with_images=True)
    assert [line.split("\t") for line in lines_of(plugin / "sets/carddata.txt")[:2]] == [
        ["Name", "Set", "ImageFile", "Type", "CornerValue", "Text", "FlavorText", "Creator", "cost"],
        [
            "Stowaway",
            "core",
            "stowaway",
            "Thing - Rat",
            "",
            "Squeak: take Whistle. Then hide.",
            "No ticket.",
            "",
            "2",
        ],
    ]
    zones = deck_zones(plugin / "decks/harbour.dek")
    assert {zone: Counter(card[0] for card in cards) for zone, cards in zones.items()} == {
        "Deck": {"Stowaway": 3, "High Tide": 2},
        "Extras": {"Whistle": 1},
    }
    faces = list(plugin.glob("sets/setimages/core/*"))
    assert len({path.read_bytes() for path in faces}) == 3
    with Image.open(faces[0]) as image:
        assert (image.format, image.mode, image.size) == ("JPEG", "RGB", (75, 105))
    assert not (plugin / "updatelist.txt").exists()


def test_an_update_list_names_every_file_at_its_address(harbour, out):
    plugin, result = plugin_of(harbour, out, **ONLINE)
    check_plugin(plugin, with_images=True)
    first, *rows = (line.split("\t") for line in lines_of(plugin / "updatelist.txt"))
    assert first == ["harbour", "03-24-25"]
    names = {path.relative_to(plugin).as_posix() for path in result.files} - {"updatelist.txt"}
    base = "https://example.org/my%20rats/"
    assert {(*row[:2],) for row in rows if len(row) == 3} == {
        (f"plugins/harbour/{n}", base + n) for n in names if not n.startswith("sets/setimages/core/")
    }
    assert ["core/whistle.jpg", base + "sets/setimages/core/whistle.jpg"] in rows
    assert base + "updatelist.txt" in result.instructions


def test_todays_date_is_announced(harbour, out):
    assert "lackey-date" in codes(plugin_of(harbour, out, base_url="https://example.org/")[1])


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("sets/carddata.txt", "High Tide\t", "High\nTide\t", "a broken row"),
        ("decks/harbour.dek", "Whistle", "Flute", "unknown card"),
        ("decks/harbour.dek", "Extras", "Spares", "no such deck zone"),
        ("sets/carddata.txt", "Blow", "Suck", "checksum"),
    ],
)
def test_the_check_notices_damage(harbour, out, name, old, new, complaint):
    plugin, _ = plugin_of(harbour, out, **ONLINE)
    (plugin / name).write_text((plugin / name).read_text().replace(old, new))
    with pytest.raises(AssertionError, match=complaint):
        check_plugin(plugin, with_images=True)


def test_colliding_and_unsafe_names_lose_no_card(tmp_path, out):
    names = [
        "Rat",
        "rat",
        "Rat (2)",
        "Rat!",
        "",
        "CON",
        "cardback",
        "../up",
        "a,b",
        '"Q" & <A>',
        "Крыса",
        "Мышь",
    ]
    names += ["x" * 50 + "1", "x" * 50 + "2", "Tab\there"]
    cards = [
        {"name": name, "text": f"No. {n}", "script": "/roll", "pile": "hand"} for n, name in enumerate(names)
    ]
    plugin, result = plugin_of(deck_of(tmp_path, cards), out)
    check_plugin(plugin, with_images=True)
    rows = card_rows(plugin)
    assert [row["Text"] for row in rows] == [card["text"] for card in cards]
    assert [row["Name"] for row in rows[:3]] == ["Rat", "rat (3)", "Rat (2)"]
    assert codes(result).count("lackey-name") == 2
    stems = {row["ImageFile"] for row in rows}
    assert len(stems) == len(names) and not stems & {"con", "cardback"}
    assert all(re.fullmatch(r"[a-z0-9-]{1,40}", stem) for stem in stems)
    assert "script" not in map(str.lower, rows[0])


def test_a_card_with_its_own_back_or_shape(tmp_path, out, write):
    write("red.j2", '<card fill="red"/>')
    cards = [{"name": "A", "count": 2}, {"name": "B", "back": "red.j2"}, {"name": "C", "size": "square"}]
    plugin, result = plugin_of(deck_of(tmp_path, cards), out)
    check_plugin(plugin, with_images=True)
    a, b, _ = (row["ImageFile"].split(",") for row in card_rows(plugin))
    assert len(a) == 1
    with Image.open(plugin / f"sets/setimages/core/{b[1]}.jpg") as back:
        assert back.getpixel((30, 50)) == pytest.approx((255, 0, 0), abs=4)
    assert "ISALLOWINGMULTIPLECARDBACKS" in (plugin / "plugininfo.txt").read_text()
    assert "lackey-size" in codes(result)


@pytest.mark.parametrize(("own", "sets"), [("Beta", ["Alpha", "Beta", "core"]), ("../x", ["core"] * 3)])
def test_a_field_named_set_is_lackeys_set_where_it_can_name_a_folder(tmp_path, out, own, sets):
    deck = deck_of(tmp_path, [{"name": "A", "set": "Alpha"}, {"name": "B", "set": own}, {"name": "C"}])
    plugin, _ = plugin_of(deck, out, **ONLINE)
    check_plugin(plugin, with_images=True)
    rows = card_rows(plugin)
    assert [row["Set"] for row in rows] == sets
    assert rows[1].get("fields.set", rows[1]["Set"]) == own
