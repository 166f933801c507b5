from printkit.readers.lists import is_list


def folder_of(write, *names):
    return [write(f"my_deck/{name}", b"") for name in names][-1].parent


def test_each_picture_is_a_card_in_natural_order(read, write):
    result = read(folder_of(write, "rat 10.png", "rat 2.JPG", "cold_front.png", ".hidden.png", "Thumbs.db"))
    assert result.each("name") == ["Cold Front", "Rat 2", "Rat 10"]
    assert (result.list.data["deck"], result.codes) == ({"name": "My Deck", "template": "image"}, [])


def test_backs_and_copies(read, write):
    names = ("back.png", "Ace-front.png", "Ace-back.png", "Coin x4.png", "Fight back.png", "Gem[face,2].png")
    result = read(folder_of(write, *names))
    assert result.list.data["deck"]["back"] == "back.png"
    assert [(c["name"], c["count"], c.get("back")) for c in result.cards] == [
        ("Ace", 1, "Ace-back.png"),
        ("Coin", 4, None),
        ("Fight back", 1, None),
        ("Gem", 2, None),
    ]


def test_what_is_left_unread_is_named(read, write):
    result = read(folder_of(write, "more/b.png", "cards.csv", "a.png"))
    assert "cards.csv and more" in result.warnings[0].message


def test_which_folders_are_lists(write, tmp_path):
    assert not is_list(tmp_path)
    assert is_list(folder_of(write, "a.png"))
    assert not is_list(folder_of(write, "deck.toml"))
