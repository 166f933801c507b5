import pytest

from printkit.base.findings import Problem

DATA = "Name\tSet\tImageFile\tScript\tText\r"
DATA += "Rat & Co\tcore\trat,red\t<s/>\tBite.\rCat\tcore\tcat\rCat\tmore\tcat2\r"
RAT = '<card><name id="rat,red">Rat &amp; Co</name><set>core</set></card>\n'
CAT = '<card><name id="cat2">Cat</name><set>more</set></card>\n'


def dek(main, side=""):
    return (
        f'<deck><superzone name="Deck">\n{main}</superzone><superzone name="Side">{side}</superzone></deck>'
    )


@pytest.fixture
def plugin(write):
    write("rats/sets/carddata.txt", DATA)
    write("rats/decks/starter.dek", dek(RAT * 3, CAT))
    return write("rats/plugininfo.txt", "<plugin><pluginname>harbour_rats</pluginname></plugin>").parent


def test_card_data_alone(read):
    result = read(DATA, "carddata.txt")
    assert result.cards[0] == {
        "name": "Rat & Co",
        "count": 1,
        "text": "Bite.",
        "image": "rat",
        "back": "red.jpg",
        "fields": {"set": "core", "script": "<s/>"},
    }
    assert result.list.data["fields"]["script"]["show"] is False


def test_the_wikis_export_is_a_dvorak_deck(read):
    header = "Name\tSet\tImageFile\tType\tCornerValue\tText\tFlavorText\tCreator\n"
    rope = '"Rope"\tsea_rats\tthing_tool\tThing - Tool\t2\tTie it.\t"Long, too."\tAnn\n'
    data = read(header + rope + "Key\tsea_rats\textra\tExtra\t\tOpen.\t\n" + rope, "a.txt").list.data
    assert data["deck"] == {"name": "Sea Rats", "template": "dvorak"}
    assert data["types"] == {
        "Thing - Tool": {"color": "#000066"},
        "Extra": {"pile": "extras", "given_only": True},
    }
    assert data["card"][0] == {
        "name": '"Rope"',
        "type": "Thing - Tool",
        "count": 2,
        "text": "Tie it.",
        "flavor": '"Long, too."',
        "fields": {"corner": 2, "set": "sea_rats", "creator": "Ann"},
    }


def test_a_plugin_takes_the_copies_of_its_one_deck(read, plugin):
    for path in (plugin, plugin / "plugininfo.txt"):
        result = read(path)
        assert (result.each("count"), result.each("pile")) == ([3, 0, 1], [None, None, "side"])
        assert result.list.data["deck"]["name"] == "Harbour Rats"


def test_of_several_decks_one_must_be_named(read, plugin, write):
    other = write("rats/decks/cats.dek", dek(CAT * 2))
    assert (read(plugin).each("count"), read(plugin).codes) == ([1, 1, 1], ["ambiguous-deck"])
    assert (read(other).each("image"), read(other).each("count")) == (["cat2"], [2])


def test_the_plugins_pictures_are_whole_cards(read, plugin, write):
    for name in ("Core/Rat.JPG", "general/red.jpg", "general/cardback.jpg"):
        write(f"rats/sets/setimages/{name}", b"")
    result = read(plugin / "sets" / "carddata.txt")
    rat = result.cards[0]
    assert (rat["image"], rat["template"]) == ("sets/setimages/Core/Rat.JPG", "image")
    assert rat["back"] == "sets/setimages/general/red.jpg"
    assert result.list.data["deck"]["back"] == "sets/setimages/general/cardback.jpg"
    assert result.list.folder == plugin


def test_a_card_that_the_plugin_lacks_is_an_error_at_its_line(read, plugin, write):
    (error,) = read(write("rats/decks/starter.dek", dek(RAT + CAT.replace(">Cat<", ">Catt<")))).warnings
    assert (error.severity, error.position.line, error.hint) == ("error", 3, "Did you mean 'Cat'?")


def test_a_cut_off_deck_is_refused(read, plugin, write):
    with pytest.raises(Problem, match="cut off"):
        read(write("rats/decks/starter.dek", dek(RAT * 3)[:150]))


def test_a_deck_reads_no_plugin_outside_the_root(read, plugin):
    with pytest.raises(Problem, match="no Lackey card data"):
        read(plugin / "decks" / "starter.dek", root=plugin / "decks")
