"""The edit layer, read back with the standard library."""

import csv
import io
import random
import tomllib

import pytest

from printkit import PrintkitError, load_deck
from printkit.documents.document import Document, Splice, spliced
from printkit.documents.edit import Draft
from printkit.jobs.editing import cards
from printkit.jobs.editing.deck_draft import DeckDraft

WORDS = ["a", "é", '"', "'", ",", ";", "\n", " b ", "#", "x"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_only_the_replaced_bytes_change_whatever_the_line_ends(tmp_path, encoding):
    for seed in range(100):
        chance = random.Random(seed)
        lines = [f"é{n}é" + chance.choice(["\n", "\r\n"]) for n in range(6)]
        document = Document(tmp_path / "a.txt", "".join(lines).encode(encoding))
        row = chance.randrange(6)
        at = document.text.index(str(row))
        edited = document.edited([splice := Splice(at, at + 1, "ü!")])
        assert edited.text == spliced(document.text, [splice])
        assert edited.data == "".join(lines).replace(str(row), "ü!").encode(encoding)


def test_undo_keeps_what_was_changed_elsewhere_and_stops_where_they_meet(write):
    path = write("a.md", "".join(f"line number {n}\n" for n in range(20)))
    draft = Draft()
    draft.rewrite(path, path.read_text().replace("number 10", "ten"))
    done = draft.edit.apply()
    path.write_text("new top\n" + path.read_text())
    undone = done.inverse().apply()
    assert path.read_text() == "new top\n" + "".join(f"line number {n}\n" for n in range(20))
    path.write_text(mine := path.read_text().replace("number 10", "mine"))
    with pytest.raises(PrintkitError, match="changed on disk"):
        undone.inverse().apply()
    assert path.read_text() == mine


def read_toml(path):
    return [(card["name"], card.get("text", "")) for card in tomllib.loads(path.read_text("utf-8"))["card"]]


def read_csv(path):
    rows = csv.DictReader(io.StringIO(path.read_text("utf-16")), delimiter=";")
    return [(row["Name"], row["Text"]) for row in rows]


@pytest.mark.parametrize(
    ("name", "start", "read"),
    [
        (
            "deck.toml",
            b'[deck]\nname = "D"\n\n# one\n[[card]]\nname = "A"\n\n[[card]]\nname = "B" # two',
            read_toml,
        ),
        ("deck.toml", b'card = [\n  { name = "A" },\n  { name = "B" },\n]\n[deck]\nname = "D"\n', read_toml),
        ("cards.csv", 'Name;Text;Cost\r\nA;;1\r\n"B";"";2'.encode("utf-16"), read_csv),
    ],
)
def test_random_edits_of_cards_read_back_and_undo_to_the_byte(write, name, start, read):
    for seed in range(12):
        chance, path = random.Random(seed), write(name, start)
        wanted, edits = [("A", ""), ("B", "")], []
        for step in range(12):
            draft = DeckDraft(deck := load_deck(path))
            n, text = chance.randrange(len(wanted)), "w" + "".join(chance.choices(WORDS, k=4)) + "w"
            match chance.randrange(5):
                case 0:
                    cards.set_cards(draft, {deck.cards[n]: {"text": text}})
                    wanted[n] = (wanted[n][0], text)
                case 1:
                    cards.add_cards(draft, [{"name": f"N{step}", "text": text}], deck.cards[n])
                    wanted.insert(n + 1, (f"N{step}", text))
                case 2:
                    cards.duplicate_cards(draft, {deck.cards[n]: f"C{step}"})
                    wanted.insert(n + 1, (f"C{step}", wanted[n][1]))
                case 3 if len(wanted) > 2:
                    gone = sorted(chance.sample(range(len(wanted)), min(2, len(wanted) - 2)), reverse=True)
                    cards.delete_cards(draft, [deck.cards[each] for each in gone])
                    wanted = [card for each, card in enumerate(wanted) if each not in gone]
                case _:
                    order = chance.sample(range(len(wanted)), len(wanted))
                    cards.reorder_cards(draft, [deck.cards[each] for each in order])
                    wanted = [wanted[each] for each in order]
            edits.append(draft.edit.apply())
            assert read(path) == wanted
        for edit in reversed(edits):
            edit.inverse().apply()
        assert path.read_bytes() == start


def test_a_new_field_is_a_new_column_and_a_formula_stays_text(write):
    path = write("cards.csv", "Name,Text\nA,One.\nB,Two.\n")
    draft = DeckDraft(deck := load_deck(path))
    cards.set_cards(draft, {deck.cards[1]: {"speed": 2, "text": "=1+1"}})
    draft.edit.apply()
    assert path.read_text() == "Name,Text,speed\nA,One.\nB,'=1+1,2\n"
    assert [(card.text, card.fields) for card in load_deck(path).cards][1] == ("=1+1", {"speed": 2})
