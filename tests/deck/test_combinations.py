import pytest

PACK = """[[card]]
name = "First"
[[combination]]
name = "{card.rank} of {card.suit}"
image = "art/{card.suit}.png"
text = "Strength {card.strength}"
strength = "{card.rank}"
each.suit = ["Clubs", "Spades", { suit = "Hearts", ink = "red" }, { suit = "Diamonds", ink = "red" }]
each.rank = [2, 3, 4, 5, 6, 7, 8, 9, 10,
  { rank = "J", strength = 11 }, { rank = "Q", strength = 12 },
  { rank = "K", strength = 13 }, { rank = "A", strength = 14 }]
special = [
  { rank = "A", count = 2, image = "ace.png" },
  { suit = "Spades", rank = "A", name = "Dragon", image = "icon:dragon-head" },
]
[[card]]
name = "Last"
text = "[[a-of-clubs]] [[10 of Hearts]]"
"""


def test_a_pack_is_ranks_times_suits_in_file_order(deck_of):
    deck = deck_of(PACK)
    first, *pack, last = deck.cards
    assert (first.name, last.text, list(deck.findings)) == ("First", "A of Clubs 10 of Hearts", [])
    assert [card.fields["strength"] for card in pack] == [*range(2, 15)] * 4
    assert (pack[0].id, pack[0].image, pack[0].text) == ("2-of-clubs", "art/Clubs.png", "Strength 2")
    assert [(card.name, card.count, card.image) for card in pack[12:26:13]] == [
        ("A of Clubs", 2, "ace.png"),
        ("Dragon", 2, "icon:dragon-head"),
    ]
    assert sum(card.fields.get("ink") == "red" for card in pack) == 26
    assert [pack[25].where(key).line for key in ("name", "count", "text", "strength", "suit")] == [
        16,
        15,
        8,
        13,
        10,
    ]


def test_a_list_may_be_named_like_a_reserved_key(deck_of):
    deck = deck_of('[types.B]\npile = "b"\n[[combination]]\neach.type = ["A", "B"]\neach.count = [2]')
    assert [(c.name, c.type, c.count, c.pile) for c in deck.cards] == [
        ("A 2", "A", 2, "draw"),
        ("B 2", "B", 2, "b"),
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ('suit = "Spades", rank', 'suit = "Spade", rank', ("bad-value", 16)),
        ('{ rank = "A", count', "{ count", ("missing-key", 15)),
        ('{ rank = "Q", ', "{ ", ("missing-key", 12)),
        ("art/{card.suit}", "art/{card.siut}", ("unknown-value", 7)),
        ("count = 2", "cuont = 2", ("misspelt-key", 15)),
        ("Strength {", "[[Nobody]] {", ("broken-reference", 8)),
    ],
)
def test_a_mistake_is_reported_once_at_its_line(faults, right, wrong, fault):
    assert faults(PACK.replace(right, wrong)) == [fault]
