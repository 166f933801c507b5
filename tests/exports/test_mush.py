import pytest

from printkit.base.findings import PrintkitError
from printkit.outputs.exports.run import export_deck
from tests.exports.decks import codes, deck_of


def lines(result):
    return result.files[0].read_text("ascii").splitlines()


def test_a_line_for_every_copy(harbour, out):
    result = export_deck(harbour, to="mush", out=out)
    assert lines(result) == [
        "cleardeck",
        *['loadcard Stowaway/T/Squeak: take Whistle.%rThen hide. ("No ticket.")'] * 3,
        *["loadcard High Tide/A/Discard 50\\% of your hand."] * 2,
        "loadcard Whistle/T/Blow it.",
        "@emit Harbour Rats deck loaded.",
    ]
    assert {"mush-one-pile", "fields-left-out", "pieces-left-out", "mush-types"} == set(codes(result))


def test_dvorax_spells_out_types_and_colours_them(harbour, out):
    heads = {line.rpartition("/")[0] for line in lines(export_deck(harbour, to="dvorax", out=out))[1:-1]}
    assert heads == {
        "loadcard hb/Stowaway/Thing - Rat",
        "loadcard hr/High Tide/Action",
        "loadcard hw/Whistle/Extra",
    }


def test_fields_and_action_types_on_request(harbour, out):
    result = export_deck(harbour, to="mush", out=out, fields_in_text=True, action_types=["extra"])
    assert lines(result)[1].lower().startswith("loadcard stowaway/t/thing - rat; cost: 2%rsqueak")
    assert "loadcard Whistle/A/Extra%rBlow it." in lines(result)
    assert "fields-left-out" not in codes(result)
    with pytest.raises(PrintkitError, match="'Extar', which is not a type"):
        export_deck(harbour, to="mush", out=out, action_types=["Extar"])


def test_what_cannot_be_carried_is_reported_at_its_line(tmp_path, out):
    cards = [
        {"name": "Either/Or", "type": "Thing/Action", "count": 200},
        {"name": "Smile", "text": "Be 😀"},
        {"name": "Epic", "text": "é" * 900},
    ]
    deck = deck_of(tmp_path, cards)
    result = export_deck(deck, to="dvorax", out=out)
    source = deck.path.read_text("utf-8").splitlines()
    said = [(f.code, source[f.position.line - 1][:12]) for f in result.findings if f.card]
    assert said == [
        ("mush-slash", 'name = "Eith'),
        ("mush-slash", 'type = "Thin'),
        ("mush-character", 'text = "Be 😀'),
        ("mush-line-too-long", 'text = "éééé'),
    ]
    assert "mush-deck-size" in codes(result)
    assert lines(result)[1] == "loadcard hb/Either-Or/Thing-Action/"
    assert lines(result)[-2].endswith("[chr(233)] (cut)")
    assert 7975 < len(lines(result)[-2]) <= 7990
