"""The bundled games are clean, and a fault planted in one is found at its line."""

import json
import random
import re
import shutil
from functools import cache

import pytest

from printkit.analysis.checks.catalogue import RULES
from printkit.analysis.checks.run import check_deck
from printkit.base.bundled.resources import DECKS
from printkit.deck.loading.load import load_deck

unplanted = cache(load_deck)

GAMES = ("4-walls", "falling-tower", "solitaire-roguelike")
HERE = "@@"
"""Marks the line of a plant at which its finding belongs."""


class Planter:
    """Each method named for a code returns the text to add to deck.toml, and to rules.md."""

    def __init__(self, deck, rng):
        self.deck, self.rng = deck, rng
        self.cards = [card for card in deck.cards if card.count and not card.given_only]
        self.host = rng.choice(self.cards)

    def card(self, text, name="Planted Stranger", kind=None, mark="text"):
        keys = {"name": name, "type": kind or self.host.type, "text": text, "pile": "planted"}
        lines = [f"{key} = {json.dumps(value)}" + HERE * (key == mark) for key, value in keys.items()]
        return "[[card]]\n" + "\n".join(lines) + "\n"

    def slip_in(self, words):
        at = self.rng.choice([match.start() + 1 for match in re.finditer(r"(?=[a-z]{4})", words)])
        return words[:at] + words[at] + words[at:]

    def unknown_card(self):
        name = self.rng.choice([card.name for card in self.cards if re.search("[a-z]{4}", card.name)])
        return self.card(f'Discard "{self.slip_in(name)}".'), ""

    def never_given(self):
        return "[types.Gift]\ngiven_only = true\n" + self.card("Draw a card.", kind="Gift", mark="name"), ""

    def short_supply(self):
        givers = [self.card("Take [[Planted Stranger]].", f"Giver {n}", mark=None) for n in (1, 2)]
        return self.never_given()[0] + "".join(givers), ""

    def duplicate_name(self):
        return self.card("Nothing at all happens.", self.host.name).replace("pile", 'id = "twin"\npile'), ""

    def unknown_type(self):
        kind = self.rng.choice(sorted({card.type for card in self.cards if re.search("[a-z]{4}", card.type)}))
        return self.card("Draw a card.", kind=self.slip_in(kind), mark="type"), ""

    def number_mismatch(self):
        total = sum(card.count for card in self.deck.cards)
        claims = [
            f"The deck has {total + self.rng.randint(1, 9)} cards.",
            f"There are {self.host.count + 70} copies of [[{self.host.id}]].",
        ]
        return "", self.rng.choice(claims) + HERE

    def term_drift(self):
        words = self.rng.choice(
            [words for term in self.deck.terms.values() for words in term.instead_of] or ["loot"]
        )
        term = '[terms.treasure]\nmeans = "Gold."\ninstead_of = ["loot"]\n' * (words == "loot")
        return term + self.card(f"Choose one that is {words}."), ""

    def undefined_term(self):
        return self.card(self.rng.choice(["**Ambush:** draw a card.", "Gain 2 QZ."])), ""

    def missing_component(self):
        return self.card(self.rng.choice(["Roll a d20.", "Flip a coin.", "Add 2 venom counters."])), ""

    def odd_one_out(self):
        name = self.rng.choice(["planted stranger", "stranger"])
        return self.card("Draw a card.", name, mark="name"), ""

    def spelling(self):
        sentence = self.rng.choice(["You recieve a card.", "Draw the the card.", "Lay it on it's side."])
        return self.rng.choice([(self.card(sentence), ""), ("", sentence + HERE)])

    def requirement(self):
        keys = f'where = "{self.host.id}"\ncount = {self.host.count + 1}{HERE}\n'
        return f'[[require]]\nmessage = "Planted"\n{keys}', ""

    def unused_term(self):
        return f'[terms.marooned]{HERE}\nmeans = "Stuck."\n', ""

    def unused_waiver(self):
        return f'[[waive]]\ncode = "duplicate-name"{HERE}\nreason = "None."\n', ""

    def broken_reference(self):
        return "", f"See [[Planted Stranger]].{HERE}"


CODES = sorted({rule.CODE for rule in RULES if hasattr(Planter, rule.CODE.replace("-", "_"))})
CODES += ["requirement", "unused-waiver", "broken-reference"]


def insert(path, plant, offset):
    """Put the plant into the file, and give the line of its mark."""
    text = path.read_text(encoding="utf-8")
    text = f"{text[:offset]}\n{plant}\n\n{text[offset:]}"
    path.write_text(text.replace(HERE, ""), encoding="utf-8")
    return text.count("\n", 0, text.index(HERE)) + 1


@pytest.mark.parametrize("game", GAMES)
def test_unplanted_the_games_pass_strictly(game):
    assert [f for f in check_deck(game).findings if f.severity != "notice"] == []


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("game", GAMES)
def test_a_planted_fault_is_found_at_its_line(tmp_path, game, code):
    rng = random.Random(f"{game} {code}")
    folder = shutil.copytree(DECKS / game, tmp_path / game)
    in_deck, in_rules = getattr(Planter(unplanted(DECKS / game), rng), code.replace("-", "_"))()
    path = folder / ("deck.toml" if in_deck else "rules.md")
    text = path.read_text(encoding="utf-8")
    if in_deck:
        # A twin is the odd one by coming last; any other card may stand before any card.
        places = [len(text)] + [
            m.start() for m in re.finditer(r"^\[\[card]]", text, re.M) if code != "duplicate-name"
        ]
    else:
        headings = list(re.finditer(r"^## (.*)\n", text, re.M))
        places = [heading.end() for heading in headings if "example" not in heading[1].lower()]
    line = insert(path, in_deck or in_rules, rng.choice(places))
    findings = check_deck(folder, draw=False, all_rules=True).findings
    assert (path, line) in [(f.position.file, f.position.line) for f in findings if f.code == code]
