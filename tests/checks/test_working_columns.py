"""A designer's working columns are never printed, so they are not proofread."""

import pytest

from printkit.analysis.checks.run import check_deck

CARDS = """\
Name,Type,Text,Scratch,Balance,Ref
Raft,Ship,Draw a card.,TODO: ask abuot the the Stone Giant before it is played.,1,A1
Sloop,Ship,Draw two cards.,,2,A2
Cutter,Ship,Discard a card.,,3,A3
Brig,Ship,Discard two cards.,,4,A4
Galley,Ship,Take another turn.,,,A4
"""


@pytest.mark.parametrize(
    ("key", "codes"),
    [
        ("show = true", {"unfinished-text", "spelling", "missing-stat", "duplicate-number"}),
        ('role = "working"', set()),
    ],
)
def test_only_the_columns_of_the_game_are_proofread(write, key, codes):
    write("cards.csv", CARDS)
    fields = "".join(f"[fields.{name}]\n{key}\n" for name in ("scratch", "balance", "ref"))
    deck = write("deck.toml", f'[deck]\nname = "Harbour"\n[[source]]\nfile = "cards.csv"\n{fields}')
    found = {f.code for f in check_deck(deck, draw=False, all_rules=True).findings if f.severity != "notice"}
    assert found - {"unknown-card"} == codes and (codes or not found)
