import io
from dataclasses import dataclass

import pytest

from printkit.base.findings import Findings
from printkit.base.units import PAPERS
from printkit.deck.loading.load import load_deck
from printkit.layout.rulebook.reading.parse import parse_rules
from printkit.scene.items import Text
from printkit.scene.walk import leaves

DECK = """
[deck]
name = "Harbour Rats"
rules = "rules.md"
components = ["a six-sided die"]

[values]
hand_size = 5

[terms."next to"]
means = "One space away."

[terms.Aboard]
means = "On the ship."

[[card]]
name = "Stowaway"
type = "Rat"
count = 3
text = "Hide below."
cost = 2

[[card]]
name = "Captain"
type = "Rat"
cost = 4

[[card]]
name = "Whistle"
type = "Tool"
count = 2

[[card]]
name = "Shelved"
count = 0

[[piece]]
name = "Cheese counter"
size = "20x20mm"
count = 7
"""


@dataclass
class Typeset:
    pages: list
    findings: Findings

    def texts(self, index):
        """Each run of text on a page, with its box."""
        runs = leaves(self.pages[index].items)
        return [
            (item.plain.strip(), at.bounds_of(item.bounds)) for item, at in runs if isinstance(item, Text)
        ]

    def text(self, index):
        return " ".join(" ".join(words for words, _ in self.texts(index)).split())

    @property
    def body(self):
        return " ".join(self.text(index) for index in range(1, len(self.pages)))

    def box(self, words, index=1):
        (found,) = [box for text, box in self.texts(index) if text == words]
        return found

    def pdf(self):
        from printkit.outputs.pdf.writer import write_pdf

        return io.BytesIO(write_pdf(self.pages, title="Rules"))


@pytest.fixture
def deck_with(write):
    def load(rules, edit=("", "")):
        write("rules.md", rules)
        return load_deck(write("deck.toml", DECK.replace(*edit)))

    return load


@pytest.fixture
def parse(deck_with):
    def parsed(rules):
        findings = Findings()
        return parse_rules(deck_with(rules), findings), list(findings)

    return parsed


@pytest.fixture
def typeset(deck_with):
    """Lay a rulebook out. Any finding that the test does not expect fails it."""

    def laid_out(rules, *, paper="a4", edit=("", ""), expect=()):
        from printkit.layout.faces.renderer import FaceRenderer
        from printkit.layout.rulebook.pages import rulebook_pages

        deck, findings = deck_with(rules, edit), Findings()
        renderer = FaceRenderer(deck, findings)
        pages = rulebook_pages(deck, renderer, PAPERS[paper], findings)
        renderer.finish()
        assert {finding.code for finding in findings} == set(expect), list(findings)
        return Typeset(pages, findings)

    return laid_out
