import json

import pytest

from printkit.analysis.checks.run import check_deck


def as_toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{json.dumps(key)} = {as_toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


@pytest.fixture
def make_deck(write):
    """Write a deck of `cards`, each a dict or just a text; `more` is TOML that follows [deck]'s keys."""

    def make(*cards, rules=None, more=""):
        lines = ["[deck]", 'name = "Harbour"']
        if rules is not None:
            write("rules.md", rules)
            lines.append('rules = "rules.md"')
        lines.append(more)
        for number, card in enumerate(cards):
            card = {"name": f"Item {number}"} | ({"text": card} if isinstance(card, str) else card)
            lines += ["[[card]]", *(f"{key} = {as_toml(value)}" for key, value in card.items())]
        return write("deck.toml", "\n".join(lines) + "\n")

    return make


@pytest.fixture
def found(make_deck):
    """The findings of one code in a deck that reads without error."""

    def find(code, *cards, draw=False, all_rules=False, **keys):
        findings = check_deck(make_deck(*cards, **keys), draw=draw, all_rules=all_rules).findings
        assert not [f for f in findings if f.severity == "error" and f.code != code]
        return [finding for finding in findings if finding.code == code]

    return find


@pytest.fixture
def underlined():
    """The characters that a finding, or its related place, points at."""

    def read(finding):
        place = finding.position
        line = place.file.read_text(encoding="utf-8").split("\n")[place.line - 1]
        return line[place.column - 1 :][: place.length]

    return read
