import pytest

from printkit.analysis.checks.run import check_deck

SLIP = "You recieve a card."


def waive(code, **keys):
    return {"code": code, "reason": "It is meant.", **keys}


def codes(result):
    return [(finding.code, finding.card) for finding in result.findings]


def test_a_cards_waiver_covers_that_card_only(make_deck):
    result = check_deck(make_deck({"text": SLIP, "printkit": {"waive": waive("spelling")}}, SLIP))
    assert codes(result) == [("spelling", "Item 1")]
    assert [finding.card for finding in result.waived] == ["Item 0"]


def test_a_card_may_waive_a_slip_that_many_others_share(make_deck):
    result = check_deck(make_deck({"text": SLIP, "printkit": {"waive": waive("spelling")}}, *[SLIP] * 12))
    (finding,) = result.findings
    assert [place.card for place in finding.places] == [f"Item {number}" for number in range(1, 13)]


def test_a_decks_waiver_can_be_narrowed_by_words(make_deck):
    more = '[[waive]]\ncode = "spelling"\nwords = "RECIEVE"\nreason = "Dialect."'
    assert codes(check_deck(make_deck(SLIP, "Wait untill dawn.", more=more))) == [("spelling", "Item 1")]


def test_an_idle_waiver_is_reported_at_its_line(make_deck, underlined):
    _, idle = check_deck(make_deck({"text": SLIP, "printkit": {"waive": waive("speling")}})).findings
    assert (idle.code, idle.hint) == ("unused-waiver", "Did you mean 'spelling'?")
    assert underlined(idle) == '"waive"'


def test_a_warning_of_build_can_be_waived_and_is_not_missed_when_nothing_is_drawn(make_deck):
    assert codes(check_deck(make_deck("A rune: \u16a0"))) == [("missing-glyph", "Item 0")]
    deck = make_deck({"text": "A rune: \u16a0", "printkit": {"waive": waive("missing-glyph")}})
    assert check_deck(deck).findings == check_deck(deck, draw=False).findings == ()


def test_an_error_that_spoils_the_print_cannot_be_waived(make_deck):
    result = check_deck(
        make_deck({"text": "Take [[Gone]].", "printkit": {"waive": waive("broken-reference")}})
    )
    assert codes(result) == [("broken-reference", "Item 0")]
    assert not result.passes()


def test_a_requirement_can_be_waived(make_deck):
    more = '[[require]]\nmessage = "Cheap"\neach = "cost<3"'
    assert check_deck(make_deck({"cost": 9, "printkit": {"waive": waive("requirement")}}, more=more)).passes()


def test_inherited_text_is_at_fault_once(make_deck):
    deck = make_deck(*[{"type": "Rat"}] * 3, more=f'[types.Rat]\ntext = "{SLIP}"')
    assert [(f.code, f.position.line) for f in check_deck(deck).findings] == [("spelling", 4)]


@pytest.mark.parametrize(("newline", "mark"), [("\n", ""), ("\r\n", "\ufeff")])
def test_fixes_change_nothing_else(write, newline, mark):
    deck = '''# the the comment
[deck]
name   = "Café"
rules = "rules.md"

[[card]]
name = 'Raft'   # aligned
text = """
Bathe the théâtre in \\"it's own\\" light, the the the end.
You recieve **a** a card."""
'''
    rules = "Draw from from the pile.\n\n`the the` stays.\n"
    paths = [
        write(name, mark + text.replace("\n", newline))
        for name, text in (("deck.toml", deck), ("rules.md", rules))
    ]
    result = check_deck(paths[0], fix=True)
    mended = deck.replace("it's", "its").replace("the the the", "the"), rules.replace("from from", "from")
    assert [path.read_bytes().decode() for path in paths] == [
        mark + text.replace("\n", newline) for text in mended
    ]
    assert len(result.fixed) == 4
    assert [f.message for f in result.findings] == [
        "'recieve' may be misspelled",
        "the word 'a' is doubled in 'a a'",
    ]
    assert check_deck(paths[0], fix=True).fixed == ()


def test_neither_a_card_list_nor_a_waived_finding_is_fixed(write, make_deck):
    sheet = write("cards.csv", "Name,Text\nRaft,Draw the the card.\n")
    deck = make_deck({"text": "Draw the the card.", "printkit": {"waive": waive("spelling")}})
    for path in (sheet, deck):
        assert check_deck(path, fix=True).fixed == ()
        assert "the the" in path.read_text()


@pytest.mark.parametrize(
    "text",
    [
        "Swap the card you started with with another.",
        "Return it to the pile you drew from from your hand.",
        "Give player A a card.",
        "Hand it in in the morning.",
        "Give each each turn.",
        'Say "the the" aloud.',
        "It's own-goal time.",
    ],
)
def test_what_may_be_right_is_never_fixed(make_deck, text):
    deck = make_deck(text)
    before = deck.read_bytes()
    assert check_deck(deck, fix=True, draw=False).fixed == ()
    assert deck.read_bytes() == before


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_fix_keeps_each_lines_own_ending(make_deck, tmp_path, encoding):
    deck = make_deck("Float.", rules="")
    rules = "Café rules.\r\n\nDraw the the card.\r\rPay and and pass.\n\r\nEnd.\x1a"
    (tmp_path / "rules.md").write_bytes(rules.encode(encoding))
    assert len(check_deck(deck, fix=True, draw=False).fixed) == 2
    mended = rules.replace("the the", "the").replace("and and", "and")
    assert (tmp_path / "rules.md").read_bytes() == mended.encode(encoding)


def test_a_waiver_of_what_only_all_shows_is_not_unused(make_deck):
    cards = [{"text": "Gain 2 QZ.", "printkit": {"waive": [waive("undefined-term"), waive("odd-one-out")]}}]
    deck = make_deck(*cards, rules="Draw a card.")
    assert (
        check_deck(deck, draw=False).findings == check_deck(deck, draw=False, all_rules=True).findings == ()
    )
