import random
from fractions import Fraction
from itertools import combinations

import pytest

from printkit.analysis.checks.run import check_deck
from printkit.base.chance import chance_of_at_least, chance_of_exactly, percent

TOWER = [
    {"name": "Hall", "type": "Room", "zone": 1, "count": 3, "ladder": 2},
    {"name": "Loft", "type": "Room", "zone": 2, "count": 3, "ladder": 6},
    {"name": "Ogre", "type": "Boss", "zone": 1},
    {"name": "Draft", "type": "Boss", "zone": 2, "count": 0},
]


def require(keys):
    return '[[require]]\nmessage = "It must be so."\n' + keys.replace("; ", "\n")


@pytest.mark.parametrize(
    ("keys", "breach"),
    [
        ("count = 7", None),
        ('count = "2-6"', "there are 7 cards"),
        ('where = "type=Room"; per = "zone"; count = 3', None),
        ('where = "type=Boss"; per = "zone"; count = 1', "there are 0 cards with zone 2"),
        ('where = "type=Key"; count = ">=1"', "there are 0 cards"),
        ('where = "ladder>0"; each = "ladder<=6"', None),
        ('where = "ladder>0"; each = "ladder<=5"', "'Loft' has ladder 6, which fails ladder<=5"),
        ('where = "type=Rom"; each = "ladder<=5"', "no card is picked, so nothing is tested"),
        ("every = { zone = [1, 2] }", None),
        ("every = { zone = [1, 2, 3] }", "there are 0 cards with zone 3"),
        ("every = { zone = [1] }", "'Loft' has zone 2, which is not listed"),
        ('per = ["zone", "type"]; count = ">0"', "there are 0 cards with zone 2 and type Boss"),
        ('where = "Ogre"; odds = { hand = 2, chance = "28-29%" }', None),
        (
            'where = "Ogre"; odds = { hand = 2, chance = ">=50%" }',
            "the chance of at least 1 in a hand of 2 is 28.6%",
        ),
        ('where = "Hall"; odds = { hand = 7, at_least = 3, chance = ">=100%" }', None),
    ],
)
def test_requirement(found, keys, breach):
    findings = found("requirement", *TOWER, more=require(keys))
    assert [(f.severity, f.message) for f in findings] == (
        [("error", f"It must be so: {breach}")] if breach else []
    )


@pytest.mark.parametrize(
    ("keys", "code", "line"),
    [
        ("cuont = 1", "unknown-key", 5),
        ('count = "lots"', "bad-value", 5),
        ('where = "type=Room"', "missing-key", 3),
        ('count = 1; where = "zoen=1"', "bad-filter", 6),
        ('count = 1; per = "zoen"', "bad-filter", 6),
        ('count = 1; where = ""', "bad-filter", 6),
        ("odds = { hand = 5, chance = 0.7 }", "bad-value", 5),
        ('odds = { hand = 5, chance = ">1%", pile = "drw" }', "bad-value", 5),
    ],
)
def test_a_faulty_requirement_is_an_error_at_its_line(make_deck, keys, code, line):
    findings = check_deck(make_deck(*TOWER, more=require(keys)), draw=False).findings
    assert [(f.code, f.position.line) for f in findings] == [(code, line)]


def test_odds_agree_with_counting_every_hand():
    rng = random.Random(9)
    for _ in range(200):
        pile = rng.randint(0, 9)
        matching, drawn, wanted = rng.randint(0, pile), rng.randint(0, 10), rng.randint(0, 6)
        hits = [sum(card < matching for card in hand) for hand in combinations(range(pile), min(drawn, pile))]
        keys = {"matching": matching, "pile": pile, "drawn": drawn}
        assert chance_of_exactly(wanted, **keys) == Fraction(hits.count(wanted), len(hits))
        assert chance_of_at_least(wanted, **keys) == Fraction(sum(n >= wanted for n in hits), len(hits))


def test_percent_never_rounds_to_certainty():
    assert [percent(p) for p in (0, 1e-9, 0.5, 1 - 1e-9, 1)] == ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]
