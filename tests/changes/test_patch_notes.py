import base64
import io
import json
import re

import pytest
from PIL import Image

import printkit

DECK = (
    '[deck]\nname = "G"\nrules = "rules.md"\n[values]\nhand = 5\n[[card]]\nname = "Rat"\ntext = "Bite <b>."\n'
)
RULES = "# G\n\n## Setup\n\nDeal {hand} cards to each player.\n\n## Turn\n\n1. Draw one.\n2. Play some.\n"


@pytest.fixture
def versions(write):
    def pair(deck=DECK, rules=RULES):
        write("old/rules.md", RULES)
        write("new/rules.md", rules)
        return write("old/deck.toml", DECK), write("new/deck.toml", deck)

    return pair


def test_a_value_that_changes_a_rule_is_told_also_since_a_mark(versions, run, write):
    old, new = versions(DECK.replace("5", "6"))
    run("build", old, "--mark", "one")
    write("old/deck.toml", new.read_text())
    (rule,) = json.loads(run("diff", "mark:one", old, "--format", "json").stdout)["rules"]
    assert (rule["section"], rule["old"], rule["new"][:6]) == (
        "Setup",
        "Deal 5 cards to each player.",
        "Deal 6",
    )
    assert "Deal ~~5~~ **6** cards" in run("diff", "mark:one", old, "--format", "markdown").stdout


def test_wrapping_and_moving_a_section_change_nothing_but_the_order_of_steps_does(versions):
    moved = (
        "# G\n\n## Turn\n\n1. Draw one.\n2. Play some.\n\n## Setup\n\nDeal {hand} cards\nto each player.\n"
    )
    assert printkit.diff_decks(*versions(rules=moved)).rules == ()
    swapped = RULES.replace("1. Draw one.\n2. Play some.", "1. Play some.\n2. Draw one.")
    assert {change.section for change in printkit.diff_decks(*versions(rules=swapped)).rules} == {"Turn"}


def test_the_page_shows_a_card_before_and_after(versions, run, tmp_path):
    old, new = versions(DECK.replace("Bite", "Gnaw"))
    run("diff", old, new, "--out", "notes.html")
    page = (tmp_path / "notes.html").read_text("utf-8")
    before, after = (
        Image.open(io.BytesIO(base64.b64decode(data))) for data in re.findall('base64,([^"]+)', page)
    )
    assert before.size == after.size and before.tobytes() != after.tobytes()
    assert "<del>Bite</del><ins>Gnaw</ins> &lt;b&gt;." in page
    assert "would-overwrite" in run("diff", old, new, "--out", "notes.html", status=1).stderr
