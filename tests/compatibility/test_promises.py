"""Holds printkit to what it has released. If a test fails, mend the product, and not the frozen file."""

import pytest
from PIL import Image

import printkit
from tests.compatibility.printed import DECKS, Printed, expected, words_of
from tests.compatibility.promises import FROZEN, LISTS, frozen
from tests.faces.reference_pictures import look_alike


def lost(name, lines):
    assert frozen(name)
    return sorted(set(frozen(name)) - set(lines))


@pytest.mark.parametrize("name", LISTS)
def test_nothing_released_is_gone_or_changed(name):
    assert lost(name, LISTS[name]()) == []


@pytest.fixture(scope="module", params=DECKS, ids=lambda deck: deck.name)
def printed(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PRINTKIT_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        return Printed(request.param, tmp_path_factory.mktemp("output"))


def test_a_frozen_deck_reads_and_prints_as_it_did(printed):
    assert lost(printed.deck.name, printed.lines()) == []


def test_its_own_templates_look_as_they_did(printed):
    for face in expected(printed.deck)["pictures"]:
        with Image.open(FROZEN / f"{printed.deck.name}-{face}.png") as picture:
            assert look_alike(printed.picture(face), picture), face


def test_its_rulebook_and_bundled_templates_say_what_they_did(printed):
    for name, phrases in expected(printed.deck)["says"].items():
        pages = [printed.faces[name]] if name in printed.faces else printed.pdf(name)
        letters = "".join("".join(line for page in pages for line in words_of(page)).split()).casefold()
        assert [phrase for phrase in phrases if "".join(phrase.split()).casefold() not in letters] == []


@pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.name)
def test_its_requirements_and_waivers_hold(deck):
    result = printkit.check_deck(deck)
    assert result.passes()
    assert "unused-waiver" not in [finding.code for finding in result.findings]
