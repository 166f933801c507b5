"""Other people's decks, where they lie beside the checkout."""

from collections import Counter

import pytest

from printkit.analysis.checks.run import check_deck


def test_the_original_4_walls(shared):
    findings = check_deck(shared / "sources" / "4-walls.txt", draw=False).findings
    assert [(f.code, f.card) for f in findings if f.code != "spelling" and f.severity != "notice"] == [
        ("odd-one-out", "Turn right"),
        ("odd-one-out", "Turn left"),
        ("odd-one-out", "turn over"),
        ("odd-one-out", "Jill of the cheese cracker"),
        ("undefined-term", "Sensitive Motion Bomb"),
        ("odd-one-out", "Trigger Bomb"),
        ("missing-component", "Bazooka"),
        ("short-supply", "Sleep"),
        ("term-drift", "Sleep"),
        ("never-given", "Nothing"),
    ]
    slips = [f.message.split()[0].strip("'") for f in findings if f.code == "spelling"]
    assert sorted(slips) == ["effected", "f", "it's", "it's", "tun"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("all_your_base.csv", {}),
        ("barricades.txt", {"spelling": 10, "duplicate-name": 1}),
        ("programming.txt", {"missing-component": 2, "spelling": 1}),
    ],
)
def test_dvorak_decks(shared, name, expected):
    findings = check_deck(shared / "corpus" / "dvorak" / name, draw=False).findings
    assert Counter(f.code for f in findings if f.severity != "notice") == expected
