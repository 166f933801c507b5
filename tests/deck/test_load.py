import codecs
import itertools
import json
import random
import re
import tomllib
from pathlib import Path

import jsonschema
import pytest

from printkit.base.bundled.resources import ASSETS, DECKS
from printkit.base.colors import WHITE, parse_color
from printkit.base.findings import PrintkitError
from printkit.base.sources import ReadOptions
from printkit.base.units import CARD_SIZES
from printkit.deck.keys import DOCUMENT
from printkit.deck.loading.load import load_deck, read_deck
from printkit.deck.loading.palette import type_colors
from printkit.jobs.starter.schema import SCHEMA_FILE, deck_schema, schema_text

CARD = '[[card]]\nname = "A"\n'
MANUAL = (Path(__file__).parents[2] / "docs" / "deck-file.md").read_text("utf-8")
OTHER_PAGES = "".join(
    (Path(__file__).parents[2] / "docs" / name).read_text("utf-8")
    for name in ("symbols.md", "translations.md")
)


def test_all_mistakes_come_in_one_run(run, write):
    lines = [
        "[deck]",
        'name = "G"',
        'desiner = "Me"',
        "[fonts]",
        'body = "gone.ttf"',
        "[[card]]",
        "name = Rat",
    ]
    lines += ["count = 1.5", "cuont = 2", 'text = "[[Rat]] [[Bat]]"', 'size = "pokr"']
    write("deck.toml", "\n".join(lines))
    report = run("cards", status=1).stderr
    assert re.findall(r"\[([\w-]+)\]: .*\n  --> deck.toml:(\d+)", report) == [
        ("unknown-key", "3"),
        ("missing-font", "5"),
        ("syntax", "7"),
        ("bad-value", "8"),
        ("misspelt-key", "9"),
        ("broken-reference", "10"),
        ("bad-size", "11"),
    ]
    assert re.findall(r"Did you mean '(\w+)'", report) == ["designer", "count", "Rat", "poker"]


@pytest.mark.parametrize("count", ["-1", "1.5", '"3"', "true", "nan", "[1]", "0x" + "f" * 5000])
def test_a_count_is_a_whole_number(faults, count):
    assert faults(f"{CARD}count = {count}") == [("bad-value", 5)]


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"), (b"", "utf-16-be"), (b"", "cp1252")],
)
def test_notepad_files_load_like_clean_ones(write, mark, encoding):
    text = '[deck]\r\nname = "Café"\r\n[[card]]\r\nname = "Épée"\r\ntext = """\r\n5 €\r\n“go”\r\n"""\r\n'
    deck = load_deck(write("deck.toml", mark + text.encode(encoding)))
    assert (deck.name, deck.cards[0].id, deck.cards[0].text) == ("Café", "epee", "5 €\n“go”")


def test_a_card_beats_its_type_which_beats_the_deck(deck_of):
    deck = deck_of(
        'size = "mini"\nback = "b.png"\ntemplate = "dvorak"\n[fields.cost]\ndefault = 1\n'
        '[types.T]\nsize = "tarot"\ntext = "Pay {card.cost}"\nfields.cost = 2\ngiven_only = true\n'
        f'{CARD}[[card]]\nname = "B"\ntype = "T"\n'
        '[[card]]\nname = "C"\ntype = "T"\nsize = "square"\ncost = 3\n'
        '[[piece]]\nname = "A"\nprintkit.shape = "round"'
    )
    a, b, c = deck.cards
    assert [card.size for card in deck.cards] == [CARD_SIZES[name] for name in ("mini", "tarot", "square")]
    assert [(card.text, card.pile) for card in deck.cards] == [
        ("", "draw"),
        ("Pay 2", "extras"),
        ("Pay 3", "extras"),
    ]
    assert [card.where("cost").line for card in (a, b, c)] == [7, 11, 22]
    assert (b.where("text").line, b.where("back").line) == (10, 4)
    [piece] = deck.pieces
    assert (piece.id, piece.shape, piece.back, piece.template, piece.fields) == (
        "a-piece",
        "round",
        "",
        "",
        {},
    )


def test_identity(deck_of):
    entries = [
        'name = "Big Rat"',
        'name = "Box"\ncount = 2',
        'name = "Box"\nx = 1',
        'name = "Box"\ncount = 3',
    ]
    entries += [
        'name = "Box"\nx = true',
        'name = ""',
        'name = ""\ntext = "a"',
        'name = "Box 2"',
        'name = "Z"\nid = "y"',
    ]
    deck = deck_of("".join(f"[[card]]\n{entry}\n" for entry in entries))
    ids = ["big-rat", "box-1", "box-3", "box-4", "card-1", "card-2", "box-2", "y"]
    assert [card.id for card in deck.cards] == ids
    assert (deck.cards[1].count, len(deck.findings)) == (5, 0)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f'{CARD}id = "x"\n[[card]]\nname = "B"\nid = "X"', [("duplicate-id", 8)]),
        (f'{CARD}id = "../x"', [("bad-value", 5)]),
        (f"{CARD}flavour = 'x'\nCount = 2\ncopies = 2", [("misspelt-key", n) for n in (5, 6, 7)]),
        (f"{CARD}cost = 1\nside = 1\nhp = 1\ntitle = 1\ntime = 1\nfields.cuont = 1", []),
        (f"{CARD}printkit.shap = 'round'", [("unknown-key", 5)]),
        (f'{CARD}image = "art\\new.png"', [("bad-value", 5)]),
        ('[card]\nname = "A"', [("bad-value", 3)]),
        ('[[cards]]\nname = "A"', [("unknown-key", 3)]),
        (f"[types.T]\ncost = 1\n{CARD}", [("unknown-key", 4)]),
        (f"[[waive]]\ncode = 'spelling'\n{CARD}", [("missing-key", 3)]),
        (f'rules = "../rules.md"\nart = "/etc"\n{CARD}', [("outside-root", 3), ("outside-root", 4)]),
        (f'[[source]]\nfile = "gone.csv"\n{CARD}text = "[[In the sheet]]"', [("missing-file", 4)]),
        ("", [("no-cards", 1)]),
        (f"{CARD}bonus = +1\nprice = 1.50\nx = 2.0\ncount = +1", [("number-as-typed", n) for n in (5, 6)]),
        (f"[values]\nv = '{{oops}}'\n{CARD}text = '{{v}}'", [("unknown-value", 4)]),
        (f"components = ['{{v}}']\n[values]\nv = '{{card.x}}'\n{CARD}", [("unknown-value", 5)]),
        (f"[fields.n]\ntype = 'integer'\n{CARD}n = 'two'", [("field-type", 7)]),
        (f"[fields.n]\nmin = 1\nmax = 3\n{CARD}n = 4", [("field-range", 8)]),
        (f"[fields.n]\nmin = 1\nmax = 3\n{CARD}n = [1, 3]", []),
        (f"[fields.n]\nchoices = ['up']\n{CARD}n = ['up', 'pu']", [("field-choice", 7)]),
        (f"[fields.n]\nrequired = true\n{CARD}", [("missing-field", 6)]),
        (f"[fields.n]\nmax = 1\ndefault = 2\n{CARD}[[card]]\nname = 'B'", [("field-range", 5)]),
    ],
)
def test_findings(faults, body, expected):
    assert faults(body) == expected


def test_a_numeric_field_can_come_from_a_value(deck_of):
    deck = deck_of(f'[values]\nbase = 3\n[fields.n]\ntype = "integer"\n{CARD}n = "{{base}}"')
    assert (deck.cards[0].fields, list(deck.findings)) == ({"n": 3}, [])


def test_a_newer_format_is_refused_before_its_keys_are(write):
    with pytest.raises(PrintkitError, match="made by a newer printkit") as caught:
        read_deck(write("deck.toml", "format = 2\n[hologram]\n"))
    assert len(caught.value.findings) == 1


def test_a_source_joins_the_cards(deck_of, write):
    write("game/more.csv", "Titre,Type,Count,Text,Ways\nB,T,2,**{n}** [[A]],up; left\n")
    body = '[values]\nn = 4\n[types.T]\npile = "p"\n[fields.ways]\ntype = "list"\n'
    body += f'{CARD}text = "[[B]]"\n[[source]]\nfile = "more.csv"\nmap = {{ name = "Titre" }}\n'
    deck = deck_of(body)
    row = deck.cards[1]
    assert not deck.findings.has_errors
    assert (row.name, row.count, row.pile, row.text) == ("B", 2, "p", "**{n}** [[A]]")
    assert (row.fields, row.where("text").file.name, row.where("text").line) == (
        {"ways": ["up", "left"]},
        "more.csv",
        2,
    )
    assert deck_of(body + "markup = true").cards[1].text == "4 A"


def test_root_widens_where_paths_may_lead(write, tmp_path):
    write("rules.md", "Play.")
    path = write("game/deck.toml", f'[deck]\nname = "G"\nrules = "../rules.md"\n{CARD}')
    assert load_deck(path, ReadOptions(root=tmp_path)).rules.text == "Play."


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        (f"{CARD}count = 100001", "100,000 copies"),
        (f"{CARD}count = 60000\n[[piece]]\nname = 'B'\ncount = 60000", "100,000 copies"),
        (f"{CARD}count = 3\n" * 33_334, "100,000 copies"),
        (f"{CARD}count = 1e30", "100,000 copies"),
        (f"[fields.x]\ndefault = '{'a' * 100_000}'\n{CARD * 600}", "50 MB"),
        (f"[[combination]]\ntext = '{'a' * 100_000}'\neach.n = {list(range(600))}", "50 MB"),
        (CARD * 100_001, "100,000 copies"),
        ("[[combination]]\n" + "".join(f"each.a{n} = [1, 2, 3, 4]\n" for n in range(30)), "100,000 copies"),
        ("[[combination]]\ncount = 60000\neach.a = [1, 2]", "100,000 copies"),
        (f"{CARD}x = {'[' * 101}{']' * 101}", "100 levels"),
        (f"{CARD}x = {'{a=' * 5000}1{'}' * 5000}", "100 levels"),
        (f"{CARD}{'a.' * 100_000}a = 1", "100 levels"),
    ],
    ids=lambda value: value[-24:],
)
def test_limits_are_named(deck_of, body, limit):
    with pytest.raises(PrintkitError, match=f"the limit is {limit}"):
        deck_of(body)


def test_a_deck_at_the_limits_loads(faults):
    assert faults(f"{CARD}count = 100000\nx = {'[' * 100}{']' * 100}\ntext = '{'[.' * 200}'") == []


def test_a_long_file_is_counted_rightly(deck_of):
    decoy = "[[card]]\ncount = 999999\n" * 25_000
    deck = deck_of(f'{CARD}count = 100000\nid = """\n{decoy}"""\n{CARD}count = 0\n[values]\ncount = 5')
    assert [card.count for card in deck.cards] == [100_000, 0]


def test_types_get_distinct_readable_colours_whatever_their_order():
    names = [f"Type {n}" for n in range(40)]
    colors = type_colors(names, {"Mine": "#b5342c"})
    assert len(set(colors.values())) == 41
    assert colors == type_colors(reversed(names), {"Mine": "#b5342c"})
    assert all(parse_color(color).contrast(WHITE) >= 3 for color in colors.values())
    for start in range(30):
        few = map(parse_color, type_colors(names[start : start + 4], {}).values())
        for one, other in itertools.combinations(few, 2):
            assert sum(abs(a - b) for a, b in zip(one, other, strict=True)) > 0.35


def _keys(schema):
    for name, inner in schema.items() if isinstance(schema, dict) else enumerate(schema):
        if name == "properties":
            yield from inner
        if isinstance(inner, dict | list):
            yield from _keys(inner)


def test_any_value_under_any_key_is_read_or_reported(write):
    """Seeded: whatever the schema refuses, the loader refuses too, and nothing crashes."""
    from printkit.documents.toml_text import toml_value

    chance = random.Random(5)
    validator = jsonschema.Draft7Validator(DOCUMENT.schema())
    names = sorted(set(_keys(deck_schema())))

    def junk():
        return chance.choice(
            ["", "a", "{card.a}", "[[a]]", "icon:x", 0, 2, -1.5, True, [], ["a", 1], [[]], {}]
        )

    def like(schema, depth=0):
        schema = chance.choice(schema["anyOf"]) if "anyOf" in schema else schema
        if chance.random() < 0.03 or schema.get("type") not in ("object", "array"):
            return junk()
        if schema["type"] == "array":
            return [like(schema["items"], depth + 1) for _ in range(chance.randrange(3))]
        known, others = schema.get("properties", {}), schema["additionalProperties"]
        keys = [*chance.sample(list(known), min(len(known), 3)), *schema.get("required", ())]
        keys += ["a", chance.choice(names)] if others else []
        return {
            key: like(known.get(key, others if isinstance(others, dict) else {}), depth + 1) for key in keys
        }

    for _ in range(400):
        data = like(deck_schema())
        if isinstance(data, dict) and data.get("format") != 2:
            text = "\n".join(f"{key} = {toml_value(value)}" for key, value in data.items())
            deck = read_deck(write("deck.toml", text))
            assert validator.is_valid(data) or deck.findings.has_errors, text
            assert all(finding.position.line for finding in deck.findings), text


def test_the_schema_accepts_the_games_and_is_shipped(run):
    schema = json.loads(run("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    for path in DECKS.glob("*/deck.toml"):
        jsonschema.validate(tomllib.loads(path.read_text("utf-8")), schema)
    assert (ASSETS / SCHEMA_FILE).read_text() == schema_text(), "write it again with `printkit schema`"


def test_the_manual_names_every_key_and_its_examples_load(write):
    keys = {name: key for name, key in DOCUMENT.keys.items() if name != "require"}
    for name in (*keys, *_keys([key.kind.schema() for key in keys.values()])):
        assert re.search(rf"`\[*{name}\b", MANUAL + OTHER_PAGES), name
    for name in ("Body.ttf", "Body-Bold.ttf", "Japanese.otf"):
        write(f"fonts/{name}", "")
    deck = load_deck(write("deck.toml", "\n".join(re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL))))
    assert (len(deck.cards), len(deck.pieces), list(deck.findings)) == (7, 1, [])


def test_the_schema_lists_the_keys_of_a_requirement():
    keys = deck_schema()["properties"]["require"]["items"]["properties"]
    assert set(keys) == {"message", "where", "each", "count", "per", "every", "odds"}
