import pytest

from printkit import check_deck

DECK = '[deck]\nname = "G"\n[[card]]\nname = "A"\ntype = "Rat"\n[[card]]\nname = "B"\ntype = "Owl"\n'


@pytest.mark.parametrize(
    ("keys", "hints"),
    [
        ('where = "type=Rats"\ncount = "<=3"', ["Did you mean 'Rat'?"]),
        ('where = "type=Junk"\ncount = "<=3"', ["The cards have Rat and Owl."]),
        ('where = "type=Rats"\ncount = 0', ["Did you mean 'Rat'?"]),
        ('each = "type!=Rats"', ["Did you mean 'Rat'?"]),
        ('where = "type=Junk"\ncount = 0', []),
        ('each = "type=Rat|Owl|Weasel"', []),
    ],
)
def test_a_requirement_on_a_value_that_no_card_has(write, keys, hints):
    result = check_deck(write("deck.toml", f'{DECK}[[require]]\nmessage = "So"\n{keys}\n'), draw=False)
    assert [finding.hint for finding in result.findings] == hints


@pytest.mark.parametrize("command", ["build --only", "cards --only", "odds --where"])
def test_every_command_doubts_such_a_value(run, write, command):
    write("deck.toml", DECK)
    assert "Did you mean 'Rat'?" in run(*command.split(), "type=Owl|Rats").stderr
