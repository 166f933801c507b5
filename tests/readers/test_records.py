"""Card lists in JSON and YAML."""

import json
import random

import pytest
import yaml

from printkit import PrintkitError, import_list, load_deck
from printkit.base.findings import Problem
from printkit.deck.records import card_record

RAT, CAT = {"hp": 3, "text": "Bite a foe."}, {"hp": 5, "text": "Pounce on it."}
NAMED = [{"name": "Rat", **RAT}, {"name": "Cat", **CAT}]
SHAPES = {
    "a list": NAMED,
    "under a key": {"version": 2, "name": "Cellar", "animals": NAMED},
    "deep down": {"data": {"game": {"cards": NAMED}}},
    "beside settings": {"settings": {"hand": 5, "title": "Cellar"}, "cards": NAMED},
    "beside keywords": {"cards": NAMED, "keywords": [{"name": "Fast", "text": "Acts first."}]},
    "by name": {"Rat": RAT, "Cat": CAT},
    "by lower-case name": {"cards": {"rat": RAT, "cat": CAT}},
    "by id": {"c1": NAMED[0], "c2": NAMED[1]},
    "each under its name": [{"Rat": RAT}, {"Cat": CAT}],
    "with stats": [{"name": c["name"], "text": c["text"], "stats": {"hp": c["hp"]}} for c in NAMED],
    "rows": [["Name", "HP", "Text"], ["Rat", 3, RAT["text"]], ["Cat", 5, CAT["text"]]],
    "unlike keys": [NAMED[0], {"title": "Cat", "HP": 5, "effect": CAT["text"]}],
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("name", "dump"), [("a.json", json.dumps), ("a.yaml", yaml.safe_dump)])
def test_every_shape_gives_the_same_cards(read, shape, name, dump):
    result = read(dump(SHAPES[shape], sort_keys=False), name)
    assert result.each("name") == ["Rat", "Cat"]
    assert (result.each("hp"), result.each("text")) == ([3, 5], [RAT["text"], CAT["text"]])
    assert result.codes == []


@pytest.mark.parametrize(
    "data",
    [
        {"pests": NAMED[:1], "pets": NAMED[1:]},
        {"pests": {"Rat": RAT}, "pets": {"Cat": CAT}},
        [{"name": "Pests", "cards": NAMED[:1]}, {"name": "Pets", "cards": NAMED[1:]}],
        {"decks": {"pests": {"cards": NAMED[:1]}, "pets": {"cards": NAMED[1:]}}},
    ],
)
def test_groups_are_types_and_can_be_chosen(read, data):
    result = read(json.dumps(data), "a.json")
    assert (result.each("name"), result.each("type")) == (["Rat", "Cat"], ["Pests", "Pets"])
    assert read(json.dumps(data), "a.json", sheet="pets").each("name") == ["Cat"]


def test_names_with_texts_or_counts(read):
    assert read("Rat: 4\nCat: 2\n", "a.yaml").each("count") == [4, 2]
    assert read("- Rat: Bite a foe.\n- Cat: Pounce.\n", "a.yaml").each("text") == ["Bite a foe.", "Pounce."]
    assert read('["3x Rat", "Cat"]', "a.json").each("count") == [3, 1]


def test_lists_of_bare_words(read):
    deck = "deck:\n  name: Cellar\n  cards: [Rat, Rat, Cat]\n"
    assert read(deck, "a.yaml").each("count") == [2, 1]
    party = {"asks": [{"text": "Who ate it?", "pick": 1}], "answers": ["A small rat.", "The cat."]}
    assert read(json.dumps(party), "a.json").each("type") == ["Asks", "Answers", "Answers"]


def test_a_hero_that_holds_cards_is_not_dropped_in_silence(read):
    result = read(json.dumps({"heroes": [{"name": "Cook", "hp": 9, "cards": NAMED}]}), "a.json")
    assert (result.each("name"), result.codes) == (["Rat", "Cat"], ["row-skipped"])


def test_a_part_that_is_passed_over_is_named(read):
    result = read(json.dumps({"cards": NAMED, "spare": [{"a": 1, "b": 2}]}), "a.json")
    assert (result.codes, "spare" in result.said) == (["row-skipped"], True)


@pytest.mark.parametrize("typed", ["no", "007", "1:2", "1.50", "+1", "on", "2024-01-02", "0x1F", "1e3"])
def test_yaml_values_stay_as_typed(read, typed):
    result = read(f"- name: {typed}\n  mark: {typed}\n", "a.yaml")
    assert (result.each("name"), result.each("mark")) == ([typed], [typed])


def test_yaml_aliases_documents_and_comments_that_were_not_meant(read):
    text = "_base: &b {hp: 1, type: Pest}\ncards:\n- {<<: *b, name: Rat, hp: 2}\n- {<<: *b, name: Bat}\n"
    assert read(text, "a.yaml").each("hp") == [2, 1]
    assert read("name: Rat\nhp: 1\n---\nname: Cat\nhp: 2\n", "a.yml").each("name") == ["Rat", "Cat"]
    result = read("- name: Rat\n  color: #112233\n  text: Take slot #2 now\n", "a.yaml")
    assert (result.each("color"), result.warnings[0].position.line) == (["#112233"], 3)
    assert read("- !!python/object:os.system {name: Rat}", "a.yaml").each("name") == ["Rat"]


def test_json_as_people_leave_it(read):
    text = '// cards\n[{"name": "Rat", "price": 1.50, "fast": true, "note": null, /* x */},]'
    assert read(text, "a.json").cards == [
        {"name": "Rat", "count": 1, "fields": {"price": "1.50", "fast": True}}
    ]
    assert read('{"name": "Rat"}\n{"name": "Cat"}\n', "a.txt").each("name") == ["Rat", "Cat"]
    assert read('```json\n[{"name": "Rat", "hp": 3.0, "mp": NaN}]\n```\n', "a.json").cards[0]["fields"] == {
        "hp": 3
    }
    twice = read('[{"name": "Rat",\n"hp": 1,\n"hp": 2}]', "a.json")
    assert (twice.each("hp"), twice.warnings[0].position.line) == ([2], 3)


def test_nested_values_and_their_import(write):
    card = {
        "name": {"en": "Rat", "de": "Ratte"},
        "tags": ["small", "*sly*"],
        "cost": {"gold": 2},
        "abilities": [{"name": "Bite", "text": "Deal 1."}, {"name": "Hide", "text": "Skip a turn."}],
        "effects": [{"type": "damage", "amount": 1}],
    }
    path = write("a.json", json.dumps([card]))
    for deck in (load_deck(path), load_deck(import_list(path).deck_file)):
        (rat,) = deck.cards
        assert (rat.name, rat.text) == ("Rat", "Bite: Deal 1.\nHide: Skip a turn.")
        assert [span.text for span in rat.text.spans if span.bold] == ["Bite", "Hide"]
        assert (rat.fields["tags"], rat.fields["cost_gold"]) == (["small", "*sly*"], 2)
        assert deck.working_fields == {"name_de", "effects"}


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.json", '[{"name": "A"},\n{"name": "B"\n"hp": 1}]', 3),
        ("a.json", '[{"name": "A"},\n{"name": "B\\x"}]', 2),
        ("a.json", '[\n{"name": "A"', 2),
        ("a.yaml", "- name: A\n  text: On play: draw\n", 2),
        ("a.yaml", "- name: A\n  text: *bold*\n", 2),
        ("a.yaml", "a: &a [*a]\n", 1),
    ],
)
def test_mistakes_have_a_line_and_a_hint(read, name, text, line):
    with pytest.raises(Problem) as caught:
        read(text, name)
    assert (caught.value.position.line, bool(caught.value.hint)) == (line, True)


_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
_CHAIN = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(200))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", "[" * 5000),
        ("a.yaml", "[" * 5000),
        ("a.yaml", _BOMB),
        ("a.yaml", _CHAIN),
        ("a.md", "# Cards\n" + ">" * 5000 + " x"),
        ("a.md", "# Cards\n" + "x" * 2_000_000),
        ("a.md", "|Name|\n|-|\n" + "|A|\n" * 100_001),
        ("a.md", "# Cards\n\n" + "- A: Bite.\n" * 100_001),
        ("a.json", json.dumps([{f"key{n}": 1} | {"name": "A"} for n in range(2001)])),
    ],
    ids=range(9),
)
def test_limits(read, name, text):
    with pytest.raises(Problem, match="the limit is"):
        read(text, name)


def _words(chance):
    return " ".join("".join(chance.choices("abcé日\"'\\:#-{[*&,", k=chance.randint(1, 6))) for _ in range(3))


@pytest.mark.parametrize("seed", range(20))
def test_any_words_come_back_with_their_lines(write, seed):
    chance = random.Random(seed)
    cards = [
        {"name": f"N{n} {_words(chance)}", "count": n, "text": f"T{n} {_words(chance)}"} for n in range(5)
    ]
    texts = {
        "a.json": json.dumps(cards, indent=chance.choice([None, 1]), ensure_ascii=seed % 2),
        "a.yaml": yaml.safe_dump(cards, allow_unicode=seed % 2, default_flow_style=seed % 3 == 0),
    }
    for name, text in texts.items():
        deck = load_deck(write(name, text))
        assert [{key: card_record(card)[key] for key in cards[0]} for card in deck.cards] == cards
        for number, card in enumerate(deck.cards):
            place = card.where("text", f"T{number}")
            assert text.split("\n")[place.line - 1][place.column - 1 :].startswith(f"T{number}")


_MARKDOWN = (
    "# A\n## Pests\n| Card | Qty |\n|-|-|\n| **Rat** | 2 |\n- Cat (x2) - Eat.\n  - HP: 2\n"
    "### Dog\n> Woof\n\nCost: 2 | HP: 1\n"
)


@pytest.mark.parametrize("name", ["a.json", "a.yaml", "a.md"])
def test_damaged_files_are_read_or_refused(write, name):
    chance, outcomes = random.Random(7), set()
    whole = (
        [_MARKDOWN]
        if name == "a.md"
        else list(map(json.dumps if name == "a.json" else yaml.safe_dump, SHAPES.values()))
    )
    for _ in range(200):
        text = chance.choice(whole)
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text) + 1)
            added = chance.choice([*'[]{}:,"-|#*>\n ', "", "{}", "[]", "null", "\n- ", "**", "\n#"])
            text = text[:at] + added + text[at + chance.choice([0, 1, 5, 200]) :]
        try:
            outcomes.add(all(card.where("text").file for card in load_deck(write(name, text)).cards))
        except PrintkitError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_cards_under_their_suits_are_not_taken_for_the_suits(read):
    suits = {
        suit: {rank: {"title": f"{suit} {rank}", "text": "Bite."} for rank in "JQ"} for suit in ("Rat", "Cat")
    }
    books = [{"title": "On Cellars", "year": 1901}]
    result = read(json.dumps({"books": books, "suits": suits}), "a.json")
    assert result.each("name") == ["Rat J", "Rat Q", "Cat J", "Cat Q"]
    assert (result.codes, "no cards: books" in result.said) == (["row-skipped"], True)
    assert read(json.dumps({"units": books * 5, "suits": suits}), "a.json").each("count") == [5]
    about = {"Rat": {"title": "Rats", "text": "They bite."}, "Cat": {"title": "Cats", "text": "They nap."}}
    assert read(json.dumps({"books": books, "suits": about}), "a.json").each("name") == ["On Cellars"]
