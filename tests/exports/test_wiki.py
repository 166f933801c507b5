import html
import re
from random import Random

from printkit.base.richtext import Span
from printkit.deck.loading.load import load_deck
from printkit.outputs.exports.run import export_deck
from printkit.outputs.exports.wiki_text import escape, styled
from tests.exports.decks import HARBOUR, awkward_text, codes

RULES = """# Harbour Rats

## Setup

Deal **five** cards; [[Whistle]] stays out.

1. Draw
   - quickly
2. Play

| Roll | Result |
|---|---|
| 1 | a \\| b |

### Cards in play

```printkit cards
cards = ["Whistle"]
caption = "A whistle."
```
"""


def test_a_page_with_an_infobox_and_a_call_for_every_copy(harbour, out):
    result = export_deck(harbour, to="wiki", out=out)
    page = result.files[0].read_text("utf-8")
    assert page.startswith("{{Infobox|title=Harbour Rats|designer=Example Games|players=2-4}}\n")
    call = "{{card|title=Stowaway|type=Thing - Rat|text="
    call += "'''Squeak:''' take Whistle.<br>Then ''hide''.|flavortext=No"
    assert (page.count(call), page.count("{{card|")) == (3, 6)
    assert "===Pile: extras===\n{{card|title=Whistle" in page
    assert "fields-left-out" in codes(result)
    again = load_deck(result.files[0])
    assert (again.name, again.designer, again.players) == ("Harbour Rats", "Example Games", "2-4")
    assert [span.text for span in again.cards[0].text.spans if span.bold or span.italic] == [
        "Squeak:",
        "hide",
    ]


def test_the_rules_are_on_the_page(write, out):
    write("harbour/rules.md", RULES)
    deck = write("harbour/deck.toml", HARBOUR.replace("[deck]", '[deck]\nrules = "rules.md"'))
    result = export_deck(deck, to="wiki", out=out)
    assert result.files[0].read_text("utf-8").split("\n\n")[1:8] == [
        "==Setup==",
        "Deal '''five''' cards; Whistle stays out.",
        "# Draw\n#* quickly\n# Play",
        '{| class="wikitable"\n! Roll\n! Result\n|-\n| 1\n| a &#124; b\n|}',
        "===Cards in play===",
        "A whistle.",
        "==Cards==",
    ]
    assert "wiki-figures" in codes(result)


def test_typed_text_never_becomes_markup():
    rng = Random(3)
    for text in (awkward_text(rng) for _ in range(3000)):
        source = escape(text)
        assert not re.search(r"[\[\]{}|\n]|<(?!br>)|''|~~~|__|^[*#:;= ]", source)
        assert html.unescape(source.replace("<br>", "\n")) == text


def test_neighbouring_styles_do_not_merge():
    assert styled([Span("a", bold=True), Span("b", italic=True), Span("'s")]) == "'''a'''<i>b</i>&#39;s"
