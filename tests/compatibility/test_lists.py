"""A card read from a bare list keeps the keys, id and fields that it was released with."""

import json
from pathlib import Path

import pytest

from printkit import load_deck
from printkit.deck.records import card_record
from tests.compatibility.promises import FROZEN

LISTS = sorted(Path(__file__).with_name("lists").iterdir())


@pytest.mark.parametrize("path", LISTS, ids=lambda path: path.name)
def test_a_frozen_list_reads_as_it_did(path):
    released = json.loads((FROZEN / f"list-{path.name}.json").read_text("utf-8"))
    assert released
    assert [card_record(card) for card in load_deck(path).cards] == released
