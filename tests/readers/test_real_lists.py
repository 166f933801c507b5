"""Other people's files, where they lie beside the checkout."""

import csv

from printkit.deck.loading.load import load_deck


def counts(deck):
    return len(deck.cards), sum(card.count for card in deck.cards)


def test_the_corpus(shared):
    with (shared / "corpus" / "index.tsv").open(encoding="utf-8") as index:
        rows = list(csv.DictReader(index, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert rows
    for row in rows:
        deck = load_deck(shared / "corpus" / row["file"])
        if row["distinct"] == "ambiguous":
            doubts = [f.hint for f in deck.findings if f.code == "ambiguous-column"]
            assert any(card.name for card in deck.cards) or "--map name=" in doubts[0], row["file"]
        else:
            assert counts(deck) == (int(row["distinct"]), int(row["total"])), row["file"]


def test_the_page_of_4_walls(shared):
    deck = load_deck(shared / "sources" / "4-walls.txt")
    assert (counts(deck), deck.designer, deck.players) == ((22, 38), "Fizzybobnewt", "2-4")
    assert sum(card.given_only for card in deck.cards) == 4
    assert deck.rules.text.count("\n## ") == 8


def test_lackey_plugins(shared):
    plugins = shared / "samples" / "lackey"
    assert counts(load_deck(plugins / "lackey-example" / "decks" / "sample.dek")) == (4, 12)
    assert len(load_deck(plugins / "tribbles").cards) > 127
