import json
import random

import pytest
from markdown_it import MarkdownIt

from printkit.analysis.changes.diff import diff_decks
from printkit.analysis.changes.notes import as_markdown, as_text
from printkit.analysis.changes.words import word_changes


def summary(write, old, new):
    paths = [
        write(f"{n}.toml", f'card = [{cards}]\n[deck]\nname = "G"') for n, cards in enumerate((old, new))
    ]
    diff = diff_decks(*paths)
    changed = {card.name: [change.key for change in card.changes] for card in diff.changed}
    return [card.name for card in diff.added], [card.name for card in diff.removed], changed


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('{name="A"}, {name="B"}', '{name="B"}, {name="A"}', ([], [], {})),
        ('{name="Rat"}', '{name="Owl"}', (["Owl"], ["Rat"], {})),
        ('{name="Rat", text="Go."}', '{name="Owl", text="Go."}', ([], [], {"Owl": ["name"]})),
        (
            '{name="Rat", text="Rat hides."}',
            '{name="Owl", text="Owl hides."}',
            ([], [], {"Owl": ["name", "text"]}),
        ),
        (
            '{name="Rat", text="Go."}',
            '{name="Owl", id="rat", text="Stop!"}',
            ([], [], {"Owl": ["name", "text"]}),
        ),
        (
            '{name="Stowway", text="Go 1."}',
            '{name="Stowaway", text="Go 2."}',
            ([], [], {"Stowaway": ["name", "text"]}),
        ),
        ('{name="Room 4", text="Go 4."}', '{name="Room 5", text="Go 5."}', (["Room 5"], ["Room 4"], {})),
        ('{name="A", text="x"}', '{name="A", text="new"}, {name="A", text="x"}', (["A"], [], {})),
        ('{name="", text="one"}, {name="", text="two"}', '{name="", text="two"}', ([], [""], {})),
        ('{name="A", hp=1, x=2}', '{name="A", hp=2, count=2}', ([], [], {"A": ["count", "hp", "x"]})),
    ],
)
def test_cards_are_followed(write, old, new, expected):
    assert summary(write, old, new) == expected


def test_json_tells_words_values_and_looks(game, run):
    game.mark()
    assert json.loads(run("diff", "mark:one", "game", "--format", "json").stdout) == {
        "added": [],
        "removed": [],
        "changed": [],
    }
    game.edit("hand = 5", "hand = 12")
    game.paint("navy")
    game.mark("two")
    game.edit("[deck]", "broken [deck]")
    rat, chart = json.loads(run("diff", "mark:one", "mark:two", "--format", "json", cwd=game.folder).stdout)[
        "changed"
    ]
    assert [(run["change"], run["text"]) for run in rat["changes"][0]["words"]] == [
        ("same", "Draw up to "),
        ("removed", "5"),
        ("added", "12"),
        ("same", " cards."),
    ]
    assert rat["values"] == [{"name": "hand", "old": "5", "new": "12"}]
    assert (chart["name"], chart["changes"], chart["redrawn"]) == ("Map", [], ["front"])


def test_notes(game):
    game.mark()
    game.edit("a rodent from any crew.", "two big rodents from any <crew>!")
    game.edit(
        'name = "Rat"\ncount = 3\ntext = "Draw up to {hand} cards."', 'name = "*Owl*"\ntext = "1. [Hoot](x)"'
    )
    game.paint("navy")
    diff = diff_decks("mark:one", game.path)
    assert as_text(diff).splitlines() == [
        "Game: 1 added, 1 removed, 2 changed; the deck goes from 6 to 4 cards",
        *("", "Added", "  + *Owl* (1 copy)", "      1. [Hoot](x)"),
        *("", "Removed", "  - Rat (3 copies)"),
        *("", "Changed", "  ~ Cat"),
        "      text: Discard [-a rodent-]{+two big rodents+} from any {+<+}crew[-.-]{+>!+}",
        "  ~ Same words, redrawn front: Map",
    ]
    page = MarkdownIt("commonmark").enable("strikethrough").render(as_markdown(diff))
    assert "<s>a rodent</s> <strong>two big rodents</strong> from" in page
    assert "<strong>*Owl*</strong>" in page
    assert "<li>1. [Hoot](x)</li>" in page
    assert "<crew>" not in page


def test_word_changes_give_back_both_texts():
    chance = random.Random(4)
    bits = ["draw", "a", "card", " ", " ", " ", "\n", ".", "-1", "2.5", "don't", "字", "[heart]", "é"]
    for _ in range(2000):
        old, new = ("".join(chance.choices(bits, k=chance.randrange(12))) for _ in range(2))
        runs = word_changes(old, new)
        assert "".join(run.text for run in runs if run.change != "added") == old
        assert "".join(run.text for run in runs if run.change != "removed") == new
