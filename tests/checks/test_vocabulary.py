"""What is learnt of a game, where each mention stands, and `printkit terms`."""

import json
import random

import pytest

from benchmarks.proofreading.measure import GAMES
from printkit.analysis.vocabulary.vocabulary import learn_vocabulary
from printkit.base.bundled.resources import DECKS
from printkit.deck.loading.load import load_deck


def learnt(path):
    return learn_vocabulary(load_deck(path))


def source_at(position):
    line = position.file.read_text(encoding="utf-8").split("\n")[position.line - 1]
    return line[position.column - 1 :][: position.length]


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("keyword", {"Magnetic", "Shielded", "Nimble", "Tethered"}),
        ("type", {"drone", "hack", "wreck"}),
        ("zone", {"discard pile", "draw pile", "hangar", "hand"}),
        ("phase", {"Launch step", "Salvage step", "Drift step"}),
        ("resource", {"power", "scrap"}),
        ("symbol", {"⚡", "🔩"}),
        ("component", {"power cubes"}),
        ("number", {"starting hand", "hand limit", "starting power"}),
        ("value", {"Halcyon", "Vexcorp"}),
    ],
)
def test_terms_are_learnt_with_no_set_up(kind, names):
    found = {term.name for term in learnt(GAMES / "orbit-scrappers").of_kind(kind)}
    assert names <= found and len(found) <= len(names) + 4


def test_each_mention_has_its_form_and_its_exact_place(make_deck):
    cards = [
        {"name": "Bilge Rat", "text": 'Feed **Bilge Rats** to [[bilge-rat]], or "bilge rat"\'s kin.'},
        {"name": "Bilge Rat King", "text": "The Bilge Rat King spares a Bilge Rat's life."},
    ]
    rules = (
        "See [Bilge Rat](#bilge-rat) <!-- Bilge Rat --> and *Bilge Rat*.\n\n## Bilge Rat\n\n| a | b "
        "|\n|-|-|\n| Bilge Rat | Bilge Rat |"
    )
    (term,) = learnt(make_deck(*cards, rules=rules)).named("bilge rats", "card")
    places = [(m.position().line, m.position().column, source_at(m.position())) for m in term.mentions]
    assert places == [
        (6, 9, "Bilge Rat"),
        (7, 16, "Bilge Rats"),
        (7, 34, "bilge-rat"),
        (7, 52, "bilge rat"),
        (10, 37, "Bilge Rat"),
        (1, 6, "Bilge Rat"),
        (1, 53, "Bilge Rat"),
        (3, 4, "Bilge Rat"),
        (7, 3, "Bilge Rat"),
        (7, 15, "Bilge Rat"),
    ]
    assert [mention.is_generated for mention in term.mentions].count(True) == 1
    assert term.forms == ["Bilge Rat", "Bilge Rats", "bilge rat"]


def test_a_keyword_is_found_in_any_tense_and_an_everyday_word_is_marked(make_deck):
    cards = [{"name": "Nothing", "text": "Moor: nothing moves a moored ship."}]
    vocabulary = learnt(make_deck(*cards, rules="- **Moor:** tie up. Mooring is free."))
    assert vocabulary.named("moor", "keyword")[0].forms == ["Moor", "moored", "Mooring"]
    assert [mention.is_ordinary for mention in vocabulary.named("Nothing")[0].mentions] == [False, True]


@pytest.mark.parametrize("game", [*sorted(GAMES.iterdir()), DECKS / "4-walls"], ids=lambda game: game.name)
def test_every_mention_is_typed_where_it_says(game):
    mentions = [mention for found in learnt(game).mentions.values() for mention in found]
    exact = [mention for mention in mentions if mention.position().length and mention.typed]
    assert len(exact) > 0.95 * len(mentions) > 50
    assert [m.typed for m in exact if source_at(m.position()) != m.typed.partition("\n")[0].strip()] == []


def test_places_stay_exact_among_any_markup(make_deck):
    rng = random.Random(3)
    pieces = [
        "Crate",
        "Crates",
        "**Crate**",
        "*Crate*",
        "[[Crate]]",
        "Crated",
        "{icon:heart}",
        "{n}",
        "é",
        '"',
        "x",
    ]
    for _ in range(25):
        text = " ".join(rng.choices(pieces, k=12))
        deck = make_deck({"name": "Crate", "text": text}, rules=text, more="[values]\nn = 4")
        mentions = learnt(deck).named("Crate")[0].mentions
        assert len(mentions) == 1 + 2 * (text.count("Crate") - text.count("Crated"))
        assert len({mention.position() for mention in mentions}) == len(mentions)
        assert {source_at(mention.position()) for mention in mentions} <= {"Crate", "Crates"}


def test_terms_lists_the_vocabulary_and_each_use(run):
    game = str(GAMES / "orbit-scrappers")
    assert "Keywords\n  Magnetic" in run("terms", game).stdout
    uses = run("terms", game, "hangars").stdout
    assert "cards.csv:13  Remote Hijack, text: Destroy a drone in an opponent's hangar." in uses
    assert "Launch step: Then play drones from your hand into your hangar." in uses
    (term,) = json.loads(run("terms", game, "nimble", "--kind", "keyword", "--format", "json").stdout)
    assert term["definition"]["text"] == "You may reroll the die once for this drone."
    assert [(use["card"], use["in"]) for use in term["uses"]] == [
        ("Gnat", "keywords"),
        ("Yo-Yo Probe", "keywords"),
        (None, "rules"),
    ]
    assert "Did you mean 'Nimble'?" in run("terms", game, "nimbel", status=1).stderr
    assert "Did you mean 'keyword'?" in run("terms", game, "--kind", "keywords", status=2).stderr
