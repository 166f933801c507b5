"""What only drawing the cards can show."""

import pytest

from printkit.analysis.checks.run import check_deck


@pytest.mark.parametrize(
    ("boxes", "is_faint"),
    [
        ('<text color="#ddd">Ahoy</text>', True),
        ('<text color="#333">Ahoy</text>', False),
        ('<column fill="navy" radius="3"><text color="black">Ahoy</text></column>', True),
        ('<column fill="navy" radius="3"><text color="white">Ahoy</text></column>', False),
        ('<column fill="#00008020"><text color="white">Ahoy</text></column>', True),
        ('<text opacity="0.15">Ahoy</text>', True),
        ('<column grow="1" fill="linear(180, black, white)"><text>Ahoy</text></column>', True),
        ('<column grow="1" fill="linear(180, white, black)"><text>Ahoy</text></column>', False),
        ('<stack height="50"><shape kind="diamond" fill="black"/><text>Ahoy</text></stack>', False),
        ('<shape kind="diamond" height="50" fill="black"><text>Ahoy</text></shape>', True),
        ('<column rotate="90" height="50" fill="black"><text color="white">Ahoy</text></column>', False),
        ('<stack><text color="white">Ahoy</text><text>Ahoy</text></stack>', False),
        ('<stack grow="1"><image src="sea.png"/><text color="white">Ahoy</text></stack>', False),
    ],
)
def test_low_contrast(found, write, tmp_path, boxes, is_faint):
    from PIL import Image

    Image.new("RGB", (600, 800), "navy").save(tmp_path / "sea.png")
    write("face.j2", f'<card fill="white" padding="5">{boxes}</card>')
    findings = found("low-contrast", "", "", more='template = "face.j2"', draw=True)
    assert len(findings) == is_faint


def test_unused_value(found, write):
    write("face.j2", '<card padding="5"><text>{{ values.drawn }} {{ card.text }}</text></card>')
    more = 'template = "face.j2"\n[values]\ndrawn = 1\non_card = 2\nin_rules = 3\nidle = 4'
    (finding,) = found("unused-value", "Draw {on_card}.", rules="Hold {in_rules}.", more=more, draw=True)
    assert "'idle'" in finding.message


def test_what_build_would_report_comes_with_the_rest(make_deck):
    deck = make_deck("Draw a card. " * 150, "Draw a card. " * 2000, "Take [[Gone]] untill dawn.")
    codes = {finding.code for finding in check_deck(deck).findings}
    assert codes == {"text-too-small", "text-overflow", "broken-reference", "spelling"}
