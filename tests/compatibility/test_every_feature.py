"""The frozen decks use all of format 1. For a new feature, add a deck beside them: theirs never change."""

import inspect
import re
import tomllib
from xml.etree.ElementTree import fromstring

import pytest
from jinja2 import nodes

from printkit.analysis.checks.rules.requirement import REQUIREMENT
from printkit.base.findings import Findings
from printkit.deck.keys import DOCUMENT
from printkit.deck.kinds import ListOf, Table, TableOr
from printkit.deck.loading.load import load_deck
from printkit.layout.boxes.attributes import ELEMENTS, INLINE
from printkit.layout.rulebook.reading.directives import DIRECTIVES
from printkit.layout.rulebook.reading.parse import parse_rules
from printkit.layout.rulebook.reading.settings import DirectiveSettings
from printkit.layout.templates.sandbox import _METHODS, Sandbox
from printkit.layout.templates.scope import Scopes
from printkit.layout.templates.templates import Templates
from tests.compatibility.printed import DECKS


def keys_of(kind):
    """Each key that the kind may hold at any depth, with the table that has it."""
    if isinstance(kind, ListOf | TableOr):
        yield from keys_of(kind.item if isinstance(kind, ListOf) else kind.table)
    elif isinstance(kind, Table):
        for name, key in kind.keys.items():
            yield id(kind), name
            yield from keys_of(key.kind)
        yield from keys_of(kind.others)


def keys_in(value, kind):
    if isinstance(kind, ListOf):
        for item in value if isinstance(value, list) else [value]:
            yield from keys_in(item, kind.item)
    elif isinstance(kind, TableOr):
        yield from keys_in(value, kind.table)
    elif isinstance(kind, Table) and isinstance(value, dict):
        for name, inner in value.items():
            yield id(kind), name
            yield from keys_in(inner, kind.keys[name].kind if name in kind.keys else kind.others)


def test_every_key_of_a_deck_file():
    used = set()
    for deck in DECKS:
        document = tomllib.loads((deck / "deck.toml").read_text("utf-8"))
        used.update(
            keys_in(document, DOCUMENT), keys_in(document.get("require", []), ListOf(REQUIREMENT, ""))
        )
    assert {*keys_of(DOCUMENT), *keys_of(REQUIREMENT)} - used == set()


@pytest.fixture(scope="module")
def boxes():
    """Each element that the decks' own templates write, and whether it stands inside a text."""
    found = []
    for deck in map(load_deck, DECKS):
        templates, scopes = Templates(deck.root, Findings()), Scopes(deck)
        for card in (card for card in deck.cards if card.template.endswith(".j2")):
            if '"classic"' not in (deck.root.folder / card.template).read_text("utf-8"):
                face = fromstring(templates.render(card.template, scopes.of(card, card.image))[0])
                inline = {inner for text in face.iter("text") for child in text for inner in child.iter()}
                found += [(element, element in inline) for element in face.iter()]
    return found


@pytest.mark.parametrize("is_inline", [False, True])
def test_every_element_attribute_and_choice(boxes, is_inline):
    elements = INLINE if is_inline else ELEMENTS
    written = [element for element, inside in boxes if inside == is_inline]
    assert {element.tag for element in written} == set(elements)
    # An attribute that several elements read in the same way is one feature.
    used = {
        (name, elements[element.tag].get(name), value)
        for element in written
        for name, typed in element.attrib.items()
        if typed
        for value in (typed, None)
    }
    wanted = {
        (name, parse, value)
        for attributes in elements.values()
        for name, parse in attributes.items()
        for value in (None, *choices_of(parse))
    }
    assert wanted - used == set()


def choices_of(parse):
    return inspect.getclosurevars(parse).nonlocals.get("choices", ()) if inspect.isfunction(parse) else ()


def test_every_filter_function_method_and_name_of_templates():
    sandbox, deck = Sandbox(), next(load_deck(deck) for deck in DECKS if deck.name == "lighthouse")
    trees = [sandbox.parse(path.read_text("utf-8")) for folder in DECKS for path in folder.rglob("*.j2")]

    def used(kind, attribute="name"):
        return {getattr(node, attribute) for tree in trees for node in tree.find_all(kind)}

    scope = Scopes(deck).of(deck.cards[0], "")
    methods = {name for _, names in _METHODS for name in names}
    assert set(sandbox.filters) - used(nodes.Filter) == set()
    assert "color" in used(nodes.Test)
    assert {*sandbox.globals, *scope} - used(nodes.Name) == set()
    own = {*scope["deck"], *scope["deck"]["types"][0], *scope["card"]} - set(deck.cards[0].fields)
    assert (methods | own) - used(nodes.Getattr, "attr") == set()
    assert all(used(kind, "lineno") for kind in (nodes.Extends, nodes.Include, nodes.Import, nodes.Macro))


def test_every_directive_and_each_of_its_keys(monkeypatch):
    wanted, used = {(f"'{name}'", None) for name in DIRECTIVES} | {("a cell", None), ("a step", None)}, set()

    def allow(settings, what, keys):
        wanted.update((what, key) for key in keys)
        used.update((what, key) for key in (None, *settings.table))

    monkeypatch.setattr(DirectiveSettings, "allow", allow)
    for deck in DECKS:
        parse_rules(load_deck(deck), Findings())
    assert wanted - used == set()


def test_every_mark_of_card_text_and_rulebooks():
    cards, rules = (
        "".join((deck / name).read_text("utf-8") for deck in DECKS) for name in ("deck.toml", "rules.md")
    )
    shared = [r"\*\*\w", r" \*\w", r"\[\[\w+\]\]", r"\[\[[\w-]+\|", r"\{hand_size\}", r"\{icon:"]
    in_cards = [r"\*\*\*[\w{]", r"\{card\.\w+\}", r"\{card\.\w+\.\w+\}", r"\\\*", r"\\\[", r"\\\{", r"\\\\"]
    in_rules = [
        r"\{card:",
        r"\{count:",
        r"\{data\.",
        r"\[\[\{data\.",
        r"\]\(#",
        r"\]\(http",
        r"!\[",
        r"> \[!",
    ]
    assert [mark for mark in shared + in_cards if not re.search(mark, cards)] == []
    assert [mark for mark in shared + in_rules if not re.search(mark, rules)] == []
