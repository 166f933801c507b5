"""The MUSH exports, pasted into a real TinyMUX server."""

import unicodedata
from random import Random

import pytest

from printkit.deck.loading.load import load_deck
from printkit.outputs.exports.mush_text import unsendable
from printkit.outputs.exports.run import export_deck
from tests.exports.decks import awkward_text, codes, deck_of
from tests.exports.tinymux import INSTALLER, running_server

pytestmark = pytest.mark.skipif(not INSTALLER.exists(), reason="Debian's tinymux package is not installed")


@pytest.fixture(scope="module")
def mush(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("mush")) as session:
        yield session


def loaded(mush, deck, target, out):
    result = export_deck(deck, to=target, out=out)
    return mush.load(result.files[0].read_text("ascii"), 3 if target == "mush" else 4), result


def as_typed(deck):
    def text(card):
        return " ".join(filter(None, [card.text, card.flavor and f'("{card.flavor}")']))

    return [(card.name, card.type, text(card)) for card in deck.cards for _ in range(card.count)]


@pytest.mark.parametrize("game", ["4-walls", "falling-tower", "solitaire-roguelike"])
def test_the_bundled_games_arrive_as_typed(mush, out, game):
    deck = load_deck(game)
    cards, _ = loaded(mush, deck, "mush", out)
    assert cards == [(name, "A" if kind == "Action" else "T", text) for name, kind, text in as_typed(deck)]
    assert f"{deck.name} deck loaded." in mush.heard


@pytest.mark.parametrize("target", ["mush", "dvorax"])
def test_awkward_texts_arrive_as_typed(mush, tmp_path, out, target):
    rng = Random(target)
    cards = [
        {
            "name": awkward_text(rng, 4, "/") + f"{number}" + awkward_text(rng, 2, "/"),
            "type": awkward_text(rng, 2, "/"),
            "text": awkward_text(rng, 14),
            "flavor": awkward_text(rng, 2),
        }
        for number in range(150)
    ]
    deck = deck_of(tmp_path, cards)
    arrived, _ = loaded(mush, deck, target, out)
    if target == "mush":
        assert arrived == [(name, "T", text) for name, _, text in as_typed(deck)]
    else:
        assert [card[1:] for card in arrived] == as_typed(deck)


def test_code_on_a_card_is_not_run(mush, tmp_path, out):
    code = "[set(me,RAN:1)];&RAN me=1\n&RAN me=1"
    arrived, _ = loaded(mush, deck_of(tmp_path, [{"name": "Trap", "text": code}]), "mush", out)
    assert arrived == [("Trap", "T", code)]
    assert mush.ask("get(me/RAN)", "get(Engine/RAN)") == ["", ""]
    mush.load(f"cleardeck\nloadcard Trap/T/{code.partition(';')[0]}", 3)
    assert mush.ask("get(me/RAN)") == ["1"], "sent raw, the same text does run"


def test_the_longest_line_arrives_whole_and_a_longer_one_says_that_it_was_cut(mush, tmp_path, out):
    fits = "é" * 797 + "x" * (7990 - len("loadcard A/T/") - 7970)
    deck = deck_of(tmp_path, [{"name": "A", "text": fits}, {"name": "B", "text": fits + "x"}])
    arrived, result = loaded(mush, deck, "mush", out)
    assert [text for _, _, text in arrived] == [fits, "é" * 797 + "x (cut)"]
    assert codes(result).count("mush-line-too-long") == 1


def test_every_character_that_we_send_is_one_that_the_server_takes(mush):
    refused = set()
    for start in range(0x80, 0x10000, 0x200):
        (answer,) = mush.ask(f"iter(lnum({start},{start + 0x1FF}),if(strmatch(ord(chr(##)),##),,##))")
        refused |= {chr(int(point)) for point in answer.split()}
    # Only those that Unicode 3.2 had mean the same to every version of Python.
    old = {c for c in refused if unicodedata.ucd_3_2_0.category(c) != "Cn"}
    assert "\u0301" in old
    assert [c for c in old if not unsendable(c) and unicodedata.normalize("NFC", c) == c] == []
    assert unsendable("\u20bf\u0560") == ["\u20bf", "\u0560"]
