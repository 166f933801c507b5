"""Positions, edits and syntax errors, on documents made at random in every spelling that TOML has."""

import json
import random
import tomllib
from pathlib import Path

import pytest

from printkit.base.findings import Findings, PrintkitError
from printkit.deck.loading.load import read_deck
from printkit.documents.toml_places import TomlPlaces
from printkit.documents.toml_syntax import parse_toml
from printkit.documents.writers.toml import set_values
from printkit.jobs.editing.cards import set_cards
from printkit.jobs.editing.deck_draft import DeckDraft

DECOYS = ["[[card]]", "# no", "a = 1", "é字😀", "]", "}", ",", "\\", '"', "'", "\n", "\t", " "]


class Author:
    """Writes TOML in which each string holds a word of its own, such as W12W."""

    def __init__(self, seed):
        self.chance, self.count = random.Random(seed), 0

    def pick(self, *choices):
        return self.chance.choice(choices)

    def key(self):
        self.count += 1
        return self.pick("k{}", '"k.{} \\u00e9"', "'k]{}='", "{}", "d{} . e").format(self.count)

    def string(self):
        self.count += 1
        text = f"W{self.count}W".join("".join(self.chance.choices(DECOYS, k=3)) for _ in range(2))
        basic = json.dumps(text, ensure_ascii=False).replace("é", self.pick("é", "\\u00e9"))
        literal = text.replace("'", "")
        return self.pick(
            basic,
            "'" + literal.replace("\n", "") + "'",
            f"'''\n{literal}'''''",
            '"""\\\n   ' + basic[1:-1] + '\n""""',
        )

    def value(self, depth=0):
        kind = self.chance.randrange(6 if depth < 3 else 4)
        if kind == 4:
            items = [self.value(depth + 1) + self.pick(",", " , # ]\n") for _ in range(self.pick(0, 1, 3))]
            return f"[ {''.join(items)}]"
        if kind == 5:
            return "{" + ", ".join(self.pair(depth + 1) for _ in range(self.pick(0, 1, 3))) + " }"
        return self.string() if kind else self.pick("1_000", "-2.5e3", "true", "2024-05-01 10:00:00Z")

    def pair(self, depth=0):
        return self.key() + self.pick("=", " = ", "\t= ") + self.value(depth)

    def document(self):
        lines = []
        for _ in range(5):
            lines += [self.pick("", "  ") + self.pair() + self.pick("", " # it's [x]") for _ in range(3)]
            lines += self.pick(["[[card]]"], [" [[ card ]] # x", f"[card.{self.key()}]"], [f"[{self.key()}]"])
        return "\n".join(lines)


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    else:
        yield path, value


def test_every_value_and_word_is_found_where_it_stands():
    for seed in range(150):
        text = Author(seed).document()
        places, lines = TomlPlaces(None, text), text.split("\n")
        for path, value in leaves(tomllib.loads(text)):
            place = places.places[path]
            assert tomllib.loads("v=" + text[place.start : place.end])["v"] == value
            if isinstance(value, str):
                word = value[value.index("W") : value.rindex("W") + 1]
                at = places.locate(path, word, 0)
                assert lines[at.line - 1][at.column - 1 :][: at.length] == word


def test_an_edit_changes_one_value_and_no_comment():
    for seed in range(150):
        author = Author(seed)
        text = author.document()
        expected = dict(leaves(tomllib.loads(text)))
        paths = [path for path in expected if isinstance(path[-1], str)]
        changed, removed, beside = author.chance.sample(paths, 3)
        words = "".join(author.chance.choices([*DECOYS, "\x7f", "\x1b", '"""'], k=5))
        changes = {changed: words, (*beside[:-1], "new key"): 4, removed: None}
        edited = set_values(text, changes)
        expected = {path: value for path, value in (expected | changes).items() if value is not None}
        assert dict(leaves(tomllib.loads(edited))) == expected
        assert edited.count("# it's [x]") == text.count("# it's [x]")


def test_damaged_documents_are_reported_at_a_line():
    reported = 0
    for seed in range(300):
        author = Author(seed)
        text = author.document()
        at = author.chance.randrange(len(text))
        text = text[:at] + author.pick(*DECOYS, "") + text[at + author.pick(0, 1, 9, 9999) :]
        findings = Findings()
        try:
            data, origin = parse_toml(text, Path("deck.toml"), findings)
            assert all(path in origin.locator.places for path, _ in leaves(data))
        except PrintkitError:
            assert findings.has_errors
        assert all(1 <= finding.position.line <= text.count("\n") + 1 for finding in findings)
        reported += findings.has_errors
    assert reported > 100


def test_editing_a_card_keeps_the_layout(deck_of, write):
    card = "[[card]]\n  name  = 'A'  # first\n  fields.cost = 1\n  count = 2\n\n# next\n"
    deck = deck_of(card * 2)
    draft = DeckDraft(deck)
    set_cards(draft, {deck.cards[0]: {"name": "B", "cost": 3, "count": 5, "text": "x"}})
    edited = draft.open(deck.path).text
    assert "  name  = 'B'  # first\n  fields.cost = 3\n  count = 5\n  text = \"x\"\n\n# next\n" in edited
    [after] = read_deck(deck.path, text=edited).cards
    assert (after.name, after.count, after.text, after.fields) == ("B", 5, "x", {"cost": 3})


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("text = “Draw”", "curly quotes"),
        ("text = Draw a card", "value cannot be read"),
        ("text =", "value is missing"),
        ('text = "Draw', "never closed"),
        ("text = 'Draw", "never closed"),
        ('text = "Draw\ntwo"', "never closed"),
        ('text = """Draw', "never closed"),
        ('text = "Say "hi""', "quotes end"),
        ("text = 'it's'", "quotes end"),
        (r'image = "art\cat.png"', "backslash"),
        ('name = "B"', "twice"),
        ("text\u00a0= 1", "U+00A0"),
        ('tags = ["a",', "never closed"),
        ('tags = ["a" "b"]', "comma"),
        ("[card]", "twice"),
        ("hit points = 3", "not valid TOML"),
        ("<<<<<<< HEAD", "conflict"),
    ],
)
def test_a_syntax_error_is_explained_once_at_its_line(deck_of, line, words):
    try:
        findings = list(deck_of(f'[[card]]\nname = "A"\n{line}\n\n[[card]]\nname = "C"\n').findings)
    except PrintkitError as error:
        findings = error.findings
    assert [(f.code, f.position.line) for f in findings] == [("syntax", 5)]
    assert words in findings[0].message
