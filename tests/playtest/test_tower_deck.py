"""The engine plays what the deck file says, or refuses."""

import pytest

from printkit.analysis.playtest.simulate import playtest_deck
from printkit.base.bundled.resources import DECKS
from printkit.base.findings import PrintkitError
from printkit.deck.loading.load import read_deck

FILE = DECKS / "falling-tower" / "deck.toml"
TEXT = FILE.read_text(encoding="utf-8")
RATS = 'name = "Cellar Rats"\ntype = "Monster"\nzone = 1\n'


def play(old, new, **options):
    assert old in TEXT
    deck = read_deck(FILE, text=TEXT.replace(old, new))
    return playtest_deck(deck, games=60, strategies=["sensible"], **options).results[0]


@pytest.fixture(scope="module")
def usual():
    return play(RATS, RATS)


@pytest.mark.parametrize(
    ("old", "new", "better"),
    [
        ("power = 9\nrounds = 3", "power = 12\nrounds = 3", False),
        ("power = 9\nrounds = 3", "power = 9\nrounds = 6", False),
        ("full_health = 10", "full_health = 20", True),
        ("luck_cost = 3", "luck_cost = 50", False),
        ('arrows = ["left", "up", "right"]', 'arrows = ["left"]', False),
        (RATS, RATS + "attack = 4\n", True),
    ],
)
def test_an_edit_changes_the_result(usual, old, new, better):
    assert (play(old, new).wins - usual.wins) * (1 if better else -1) > 0


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("teleport = 2", "the effect 'teleport'"),
        ("rounds = 2", "the effect 'rounds'"),
        ('push = "down"', "push = 'down'"),
        ('hates = "Nobody"', "hates = 'Nobody'"),
        ('text = "Win the game."', "own text"),
        ("ladder = 6", "from 0 to 5"),
        ("chute = 1\nladder = 1", "both ladder and chute"),
    ],
)
def test_an_unknown_effect_is_refused_at_its_line(line, words):
    with pytest.raises(PrintkitError) as raised:
        play(RATS, f"{RATS}{line}\n")
    (error,) = [finding for finding in raised.value.findings if finding.severity == "error"]
    assert words in error.message
    assert (error.card, error.position.line) == ("Cellar Rats", TEXT[: TEXT.index(RATS)].count("\n") + 4)


@pytest.mark.parametrize(
    ("old", "new", "variant", "words"),
    [
        (RATS, RATS.replace("Monster", "Portal"), "basic", "the type 'Portal'"),
        (RATS, RATS + "count = 0\n", "basic", "from the 14 rooms"),
        ('arrows = ["up"]', 'arrows = ["down"]', "basic", "arrows = 'down'"),
        ("rounds = 5", "rounds = 5\nheal = 1", "basic", "the effect 'heal'"),
        ("rounds = 5", "rounds = 5\ncount = 2", "zones", "needs one boss"),
        ("wide_width = 4", "wide_width = 9", "wide", "9 wide"),
        ("climbs = 3", 'climbs = "three"', "keys", "values.climbs"),
        ('set = "ladders"', 'set = "annex"', "ladders", "the set 'ladders'"),
    ],
)
def test_a_deck_that_cannot_be_played_is_refused(old, new, variant, words):
    with pytest.raises(PrintkitError, match=words):
        play(old, new, variant=variant)


def test_a_field_declared_as_unprinted_is_no_effect(usual):
    text = TEXT.replace(RATS, RATS + 'artist = "Someone"\n') + "\n[fields.artist]\nshow = false\n"
    assert play(TEXT, text) == usual
