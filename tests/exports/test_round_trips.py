"""What is exported imports as the same cards, as far as the format can carry them."""

import csv
import io
from collections import Counter
from random import Random

import pytest

from printkit.base.files.csv_guard import guard_cell, unguard_cell
from printkit.deck.csv_table import cell_text
from printkit.deck.loading.load import load_deck
from printkit.jobs.importing.run import import_list
from printkit.outputs.exports.run import export_deck
from tests.exports.decks import awkward_text, deck_of


def random_cards(rng):
    def text(most):
        return awkward_text(rng, most).strip()

    return [
        {
            "name": f"{text(2)} n{number} {text(2)}".strip(),
            "type": rng.choice(["Thing", "Action", "Action - Odd", "+1 | [x]", ""]),
            "count": rng.randint(1, 4),
            "pile": rng.choice(["draw", "draw", "extras", "side quests"]),
            "text": text(12),
            "flavor": text(4),
            **{key: text(3) for key in ("note", "title", "fields.size", "creator") if rng.random() < 0.5},
            **({"cost": rng.randint(-3, 9)} if rng.random() < 0.7 else {}),
        }
        for number in range(rng.randint(1, 12))
    ]


def contents(deck, fields=None, carried=lambda text: text):
    cards = Counter()
    for card in deck.cards:
        own = {k: carried(cell_text(v)) for k, v in card.fields.items() if fields is None or k in fields}
        texts = map(carried, map(str, [card.name, card.type, card.text, card.flavor]))
        cards[*texts, card.pile, *sorted(item for item in own.items() if item[1])] += card.count
    return cards


def imported(path, tmp_path):
    import_list(path, out=tmp_path / "again")
    return load_deck(tmp_path / "again")


@pytest.mark.parametrize("seed", range(25))
def test_csv(tmp_path, out, seed):
    deck = deck_of(tmp_path, random_cards(Random(seed)))
    (path,) = export_deck(deck, to="csv", out=out).files
    again = imported(path, tmp_path)
    assert contents(again) == contents(deck)
    assert [card.id for card in again.cards] == [card.id for card in deck.cards]


@pytest.mark.parametrize("seed", range(25))
def test_wiki(tmp_path, out, seed):
    deck = deck_of(tmp_path, random_cards(Random(seed)))
    (path,) = export_deck(deck, to="wiki", out=out).files
    assert contents(imported(path, tmp_path), ["creator"]) == contents(deck, ["creator"])


@pytest.mark.parametrize("seed", range(12))
def test_lackey(tmp_path, out, write, seed):
    def one_line(text):
        return " ".join(text.split())

    write("blank.j2", '<card fill="teal"/>')
    deck = deck_of(tmp_path, random_cards(Random(seed)), 'name = "Odd"\ntemplate = "blank.j2"')
    plugin = export_deck(deck, to="lackey", out=out, dpi=10).folder / "odd"
    again = imported(plugin, tmp_path)
    assert {card.fields.pop("set") for card in again.cards} == {"core"}
    assert contents(again, carried=one_line) == contents(deck, carried=one_line)


def test_no_cell_is_a_formula_or_turns_into_a_date(tmp_path, out):
    texts = ["=1+1", "+1 Attack", "-2", "@home", "'=", "007", "1/2", "2-4", "'Tis", "12", "Café"]
    deck = deck_of(tmp_path, [{"name": f"c{n}", "text": text, "cost": -n} for n, text in enumerate(texts)])
    data = export_deck(deck, to="csv", out=out).files[0].read_bytes()
    assert data.startswith(b"\xef\xbb\xbfname,type,count,text,flavor,cost\r\n")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [row["text"] for row in rows] == [
        *["'=1+1", "'+1 Attack", "'-2", "'@home", "''="],
        *["\t007", "\t1/2", "\t2-4"],
        *["'Tis", "12", "Café"],
    ]
    assert rows[3]["cost"] == "-3"


def test_the_guard_comes_off_again():
    rng = Random(0)
    for text in (awkward_text(rng, 3).strip() for _ in range(5000)):
        assert unguard_cell(guard_cell(text)) == text
