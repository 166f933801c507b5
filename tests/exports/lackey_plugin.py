"""A structural check of a LackeyCCG plugin, written from the format and not from our export."""

import re
from xml.etree import ElementTree


def reference_checksum(data):
    total = 0
    for byte in [*(byte for byte in data if byte not in (10, 13)), 255]:
        total += byte - 256 if byte > 127 else byte
        total = abs(total) % 100_000_000 * (-1 if total < 0 else 1)
    return total


def lines_of(path):
    return [line for line in re.split(r"\r\n|\r|\n", path.read_bytes().decode()) if line]


def card_rows(plugin):
    rows = []
    for path in sorted(plugin.glob("sets/*.txt")):
        header, *cells = (line.split("\t") for line in lines_of(path))
        assert header[:3] == ["Name", "Set", "ImageFile"], f"{path.name}: header"
        assert len({name.casefold() for name in header}) == len(header), f"{path.name}: a column repeats"
        assert all(3 <= len(row) <= len(header) and all(row[:3]) for row in cells), (
            f"{path.name}: a broken row"
        )
        rows += [dict(zip(header, row, strict=False)) for row in cells]
    return rows


def deck_zones(path):
    """Each zone's cards, as (name, set, image)."""
    return {
        zone.get("name"): [(c.findtext("name"), c.findtext("set"), c.find("name").get("id")) for c in zone]
        for zone in ElementTree.parse(path).iter("superzone")
    }


def check_plugin(plugin, *, with_images):
    """Assert that the plugin hangs together. Published samples come without their images."""
    info = ElementTree.parse(plugin / "plugininfo.txt").getroot()
    assert info.tag == "plugin"
    game_zones = [zone.findtext("label") for zone in info.iter("gamezone")]
    assert len(set(game_zones)) == len(game_zones), "a zone repeats"
    for tag in ("gamezonetoloadto", "sourcegamezone", "destinationgamezone"):
        assert {use.text for use in info.iter(tag)} <= {*game_zones, "Table"}, f"{tag} names no zone"

    rows = card_rows(plugin)
    cards = {(row["Name"], row["Set"], row["ImageFile"]) for row in rows}
    assert len({card[:2] for card in cards}) == len(rows) > 0, "a name repeats in a set"
    if (plugin / "setlist.txt").exists():
        count, *names = lines_of(plugin / "setlist.txt")
        assert all((plugin / "sets" / name).is_file() for name in names[: int(count)]), "a set is missing"
    for path in plugin.glob("decks/*.dek"):
        for zone, held in deck_zones(path).items():
            assert zone in [zone.findtext("label") for zone in info.iter("deckzone")], "no such deck zone"
            assert set(held) <= cards, "the deck holds an unknown card"

    if with_images:
        images = plugin / "sets" / "setimages"
        assert (images / "general" / "cardback.jpg").is_file(), "no back"
        for _, set_name, stems in cards:
            assert all((images / set_name / f"{stem}.jpg").is_file() for stem in stems.split(",")), "no image"
    if (plugin / "updatelist.txt").exists():
        _check_update_list(plugin, with_images)


def _check_update_list(plugin, with_images):
    (name, date), *rows = (line.split("\t") for line in lines_of(plugin / "updatelist.txt"))
    month, day, year = date.split("-")
    version = ElementTree.parse(plugin / "version.txt").getroot()
    assert version.findtext("lastupdateYYMMDD") == year + month + day, "the dates differ"
    files = [row for row in rows if row[0].startswith("plugins/")]
    listed = {path.removeprefix(f"plugins/{name}/"): int(stated) for path, _, stated in files}
    assert {"plugininfo.txt", "version.txt"} <= set(listed)
    for path, stated in listed.items():
        if with_images or (plugin / path).exists():
            assert reference_checksum((plugin / path).read_bytes()) == stated, f"checksum of {path}"
